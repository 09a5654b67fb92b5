"""A lesson for marked homework: the same questions, and nothing to check them against."""

from dataclasses import replace

from components.lessons.giveaways import hides_readouts
from components.lessons.lesson import Lesson, LessonStep
from components.lessons.readouts import ComputeValues, view_values
from components.lessons.step_values import StepValues


def student_copy(lesson: Lesson, compute: ComputeValues = view_values) -> Lesson:
    """An ordinary lesson with the same digest, so its sheets are marked with the original."""
    steps = []
    for number, step in enumerate(lesson.step, 1):
        values = StepValues(step, compute)
        values.check(number)
        # Once the answer is gone, the page can no longer tell what would give it away.
        hidden = hides_readouts(step, values) or step.hide_readouts
        steps.append(replace(_without_answer(step), hide_readouts=hidden))
    return replace(lesson, step=steps)


def _without_answer(step: LessonStep) -> LessonStep:
    asked = replace(
        step,
        takes="number" if step.answer_kind == "number" else step.takes,
        answer="",
        check="",
        expected=None,
        correct=None,
        within=None,
        within_percent=None,
    )
    quoted = {other for _, other, _ in asked.quotes()}
    return replace(asked, compare={k: link for k, link in step.compare.items() if k in quoted})
