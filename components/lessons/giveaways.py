"""Whether a step's opening picture prints the answer to its question."""

import math
import re
from collections.abc import Iterator

from components.framework.parameters import Number
from components.lessons.exercise import Exercise, exercise_of
from components.lessons.lesson import QUOTE, LessonStep
from components.lessons.readouts import BELOW, numbers_in
from components.lessons.step_values import StepValues
from components.text import given


def hides_plot(step: LessonStep) -> bool:
    """Until the reveal."""
    return bool(step.link and step.asks) and not step.show_plot and step.answer_kind != "number"


def reveals(step: LessonStep) -> bool:
    """Whether there is anything to reveal. In a student's copy, a question keeps its secrets."""
    if step.answer or step.is_checked:
        return True
    return hides_plot(step) and not (step.answer_kind and step.hide_readouts)


def hides_readouts(step: LessonStep, values: StepValues) -> bool:
    """Unless the author has said, they stay wherever they may be needed for an experiment."""
    if not step.link or "" not in values.links:
        return False
    if step.answer_kind and hides_plot(step):  # a student's copy then keeps its plot hidden
        return bool(step.answer or step.correct or step.hide_readouts)
    if step.hide_readouts is not None:
        return step.hide_readouts
    view, settings = values.links[""]
    if any(not other and name not in view.own for other, name in _answering_readouts(step)):
        return True
    # The sliders show their own values in any case.
    shown = {given(settings[one]) for one in view.own.values() if isinstance(one, Number)}
    return any(
        _prints(spelling, printed, answer) and given(printed) not in shown
        for answer in _answering_numbers(step, values)
        for spelling, printed in values.printed().items()
        if not (spelling.endswith(BELOW) and _is_experiment(step, values, answer))
    )


def reads_picture(step: LessonStep) -> bool:
    """Whether `hides_readouts` may have to compute the step's own link."""
    has_number = step.expected is not None or "." in step.check or _right_choice(step)
    return bool(step.link and has_number) and step.hide_readouts is None


def _is_experiment(step: LessonStep, values: StepValues, answer: Exercise) -> bool:
    """Whether the checked readout opens at another value, and comes to the answer by the sliders.

    The student then needs it, and one of the sections' many numbers may match by chance.
    """
    opening = (values.at("").get(name) for key, _, name in step.quotes() if key == "check")
    return any(one is not None and abs(one - answer.value) > answer.within for one in opening)


def _right_choice(step: LessonStep) -> str:
    """If the plot is in sight while the student chooses."""
    return step.choices[step.correct - 1] if step.correct and step.show_plot else ""


def _answering_readouts(step: LessonStep) -> Iterator[tuple[str, str]]:
    yield from ((other, name) for key, other, name in step.quotes() if key == "check")
    in_choices = [{quote[:2] for quote in QUOTE.findall(choice)} for choice in step.choices]
    for other, name, _ in QUOTE.findall(_right_choice(step)):
        if sum((other, name) in quotes for quotes in in_choices) == 1:
            yield other, name


def _answering_numbers(step: LessonStep, values: StepValues) -> Iterator[Exercise]:
    """The one to type, or those by which the right choice differs from the others."""
    if exercise := exercise_of(step, values):
        yield exercise
    if right := _right_choice(step):
        wrong = numbers_in(" ".join(values.filled(one) for one in step.choices if one != right))
        for spelling, value in numbers_in(values.filled(right)).items():
            if spelling not in wrong:
                yield Exercise(value, math.inf, spelling)


def _prints(spelling: str, printed: float, answer: Exercise) -> bool:
    """Whether it is the answer but for rounding. A number that is merely near is a coincidence."""
    digits = max(min(_digits(spelling), _digits(answer.shown)), 2)
    alike = f"{printed:.{digits}g}" == f"{answer.value:.{digits}g}"
    return alike and abs(printed - answer.value) <= max(answer.within, 5e-3 * abs(answer.value))


def _digits(spelling: str) -> int:
    """The significant ones."""
    return len(re.sub(r"\D", "", spelling.partition("e")[0]).lstrip("0"))
