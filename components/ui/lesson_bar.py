"""The words and buttons of a lesson's step. `assets/scripts/lesson.js` brings them to life."""

from dash.development.base_component import Component

from components.lessons.shown_step import ShownStep
from components.ui.elements import button, site_link, tag
from components.ui.questions import finish, question_entry
from components.views.catalog import LESSON_EDITOR


def lesson_bar(step: ShownStep, leave: str, projected: bool) -> Component:
    count = tag("span.step-count", f"step {step.number} of {len(step.addresses) - 1}")
    place = () if step.is_finish else (", ", count)
    reset = button("Reset", "reset-step", "button.quiet", title="Back to this step’s settings")
    words = step.formatted
    return tag(
        "section.lesson.hides-for-good" if step.hides_for_good else "section.lesson",
        tag(
            "div.place",
            tag("span", tag("span.lesson-title", step.lesson), *place),
            None if step.is_finish else reset,
            # Outside the lesson, the same view would print the answer.
            site_link("Leave", LESSON_EDITOR.name)
            if step.hides_for_good
            else site_link("Leave", leave, data_without="lesson step"),
        ),
        tag(
            "div.words",
            tag("div.formatted", *words.says) if step.says else None,
            tag("div.formatted.question", *words.asks) if step.asks else None,
            question_entry(step) if step.question else None,
            *finish(step, projected) if step.is_finish else (),
            _answer(step) if step.asks else None,
            tabIndex=0,  # long words scroll
            role="group",
            aria_label="This step’s words",
        ),
        _steps(step),
        aria_label="Lesson",
    )


def _answer(step: ShownStep) -> Component:
    lead = None
    if step.exercise and step.exercise.shown not in step.answer:
        lead = tag("p", f"The answer is {step.exercise.shown}. ")
    return tag("div.formatted.answer", lead, *step.formatted.answer, hidden=True, tabIndex=-1)


def _steps(step: ShownStep) -> Component:
    number, ahead = step.number, step.addresses[step.number :]
    onward = "Next ›" if len(ahead) > 1 else "Finish ›"
    return tag(
        "div.steps",
        site_link("‹ Back", step.addresses[max(number - 2, 0)], rel="prev", hidden=number == 1),
        # It names what Next would do before it moves on.
        button("Reveal", "forward", "button.primary", hidden=True),
        site_link(onward, ahead[0], rel="next") if ahead else None,
    )
