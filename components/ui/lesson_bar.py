"""The words and buttons of a lesson's step, above the view that it is about."""

from dash.development.base_component import Component

from components.model.view import S, View
from components.teaching.tours import address, tours
from components.ui.elements import button, site_link, tag


def lesson_bar(view: View[S], settings: S) -> Component | None:
    key, step = settings.lesson, settings.step
    if not key:
        # A clicker's first press starts the lecture.
        start = site_link("Start the lecture", address("tour", 1), rel="next")
        return tag("div.lesson", start, hidden=True) if view.name == "lessons" else None
    tour = tours()[key]
    count = len(tour.stops)
    if step > count:
        return tag("p", f"Lesson step (step) must be from 1 to {count}, not {step}.", role="alert")
    stop = tour.stops[step - 1]
    onward = ("Next ›", address(key, step + 1)) if step < count else ("Finish ›", "lessons")
    prediction = [
        tag("p.prediction", stop.asks, " ", button("Reveal", "reveal", "button.primary")),
        tag("p.answer", stop.answer, tabIndex=-1),
    ]
    return tag(
        "section.lesson",
        tag("b", f"{tour.title}, step {step} of {count}: {stop.title}"),
        tag(
            "div.steps",
            site_link("‹ Back", address(key, step - 1), rel="prev") if step > 1 else None,
            site_link(*onward, rel="next"),
            site_link("Leave", stop.link),
        ),
        tag("div.words", tag("p", stop.says), *(prediction if stop.asks else ())),
        data_hidden="true" if stop.asks else "false",
        aria_label="Lesson",
    )
