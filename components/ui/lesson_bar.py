"""The words and buttons of a lesson's step. `assets/scripts/lesson.js` brings them to life."""

from dash.development.base_component import Component

from components.lessons.shown_step import ShownStep
from components.ui.elements import button, site_link, tag
from components.views.catalog import LESSON_EDITOR


def lesson_bar(step: ShownStep, leave: str) -> Component:
    place = f", step {step.number} of {len(step.addresses)}"
    return tag(
        "section.lesson",
        tag(
            "div.place",
            tag("span", tag("span.lesson-title", step.lesson), place),
            button("Reset", "reset-step", "button.quiet", title="Back to this step’s settings"),
            site_link("Leave", leave, data_without="lesson step"),
        ),
        tag(
            "div.words",
            tag("p", step.says) if step.says else None,
            tag("p.question", step.asks) if step.asks else None,
            tag("div.exercise") if step.exercise else None,
            tag("p.answer", _answer(step), hidden=True, tabIndex=-1) if step.asks else None,
            tabIndex=0,  # long words scroll
            role="group",
            aria_label="This step’s words",
        ),
        _steps(step),
        aria_label="Lesson",
    )


def _answer(step: ShownStep) -> str:
    if step.exercise and step.exercise.shown not in step.answer:
        return f"The answer is {step.exercise.shown}. {step.answer}".strip()
    return step.answer


def _steps(step: ShownStep) -> Component:
    number, count = step.number, len(step.addresses)
    finish = "Finish ›", LESSON_EDITOR.name
    onward = ("Next ›", step.addresses[number]) if number < count else finish
    return tag(
        "div.steps",
        site_link("‹ Back", step.addresses[max(number - 2, 0)], rel="prev", hidden=number == 1),
        # It names what Next would do before it moves on.
        button("Reveal", "forward", "button.primary", hidden=True),
        site_link(*onward, rel="next"),
    )
