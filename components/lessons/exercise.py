"""The number that a typed answer is checked against."""

from dataclasses import dataclass

from components.lessons.lesson import LessonStep
from components.lessons.step_values import StepValues
from components.text import given, number_or_count

USUAL_PERCENT = 2


@dataclass(frozen=True)
class Exercise:
    value: float
    within: float
    shown: str


def exercise_of(step: LessonStep, values: StepValues) -> Exercise | None:
    """What a typed number is checked against, if anything."""
    checked = (values.at(other)[name] for key, other, name in step.quotes() if key == "check")
    if (value := next(checked, step.expected)) is None:
        return None
    percent = USUAL_PERCENT if step.within_percent is None else step.within_percent
    rounding = 1e-9 if step.check else 0  # a computed zero is seldom exact
    within = percent / 100 * abs(value) + rounding if step.within is None else step.within
    return Exercise(value, within, number_or_count(value) if step.check else given(value))
