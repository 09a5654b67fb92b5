"""The words and buttons of a lesson's step, above the view that it is about."""

from dash.development.base_component import Component

from components.lessons.telling import ToldStep
from components.ui.elements import button, site_link, tag


def lesson_bar(step: ToldStep, leave: str) -> Component:
    number, count = step.number, len(step.addresses)
    onward = ("Next ›", step.addresses[number]) if number < count else ("Finish ›", "lessons")
    prediction = [
        tag("p.prediction", step.asks, " ", button("Reveal", "reveal", "button.primary")),
        tag("p.answer", step.answer, tabIndex=-1),
    ]
    return tag(
        "section.lesson",
        tag("b", f"{step.lesson}, step {number} of {count}: {step.title}"),
        tag(
            "div.steps",
            site_link("‹ Back", step.addresses[number - 2], rel="prev") if number > 1 else None,
            site_link(*onward, rel="next"),
            site_link("Leave", leave),
        ),
        tag("div.words", tag("p", step.says), *(prediction if step.asks else ())),
        data_hidden="true" if step.asks else "false",
        aria_label="Lesson",
    )
