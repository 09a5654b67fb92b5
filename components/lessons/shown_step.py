"""A step as the page shows it: its words with their values filled in, and the way on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from components.framework.links import to_link
from components.framework.settings import BaseSettings
from components.framework.view import View
from components.lessons.lesson import Lesson, LessonStep, in_step
from components.lessons.readouts import readouts
from components.lessons.step_links import read_step_link
from components.lessons.step_values import Readouts, StepValues
from components.text import number

USUAL_TOLERANCE = 0.02


@dataclass(frozen=True)
class Exercise:
    value: float
    within: float
    shown: str


@dataclass(frozen=True)
class ShownStep:
    lesson: str  # its title
    number: int
    addresses: Sequence[str]  # of every step, from the site's root
    link: str  # this step's view and query, as its address opens them
    title: str
    says: str
    asks: str
    answer: str
    exercise: Exercise | None
    action: str
    panel: str
    controls: Sequence[str] | None


def short_address(name: str, number: int) -> str:
    """It opens the step's own view and settings, whatever they are by then."""
    return f"?lesson={quote(name)}&step={number}"


def step_settings(name: str, lesson: Lesson, number: int) -> tuple[View[Any], BaseSettings]:
    """What a short address stands for."""
    view, settings = read_step_link(lesson.step[number - 1].link)
    return view, settings.updated({BaseSettings.lesson: name, BaseSettings.step: number})


def show_step(name: str, lesson: Lesson, number: int, computed: Readouts = readouts) -> ShownStep:
    step = lesson.step[number - 1]
    values = StepValues(step, computed)
    for key, problem in values.problems().items():
        raise in_step(number, key, problem)
    view, settings = step_settings(name, lesson, number)
    return ShownStep(
        lesson.title,
        number,
        [short_address(name, n) for n in range(1, len(lesson.step) + 1)],
        f"{view.name}?{to_link(view, settings)}",
        step.title,
        values.filled("says"),
        values.filled("asks"),
        values.filled("answer"),
        _exercise(step, values) if step.check else None,
        step.action,
        step.panel,
        step.controls,
    )


def _exercise(step: LessonStep, values: StepValues) -> Exercise:
    (value,) = (values.at(other)[name] for key, other, name in step.quotes() if key == "check")
    within = USUAL_TOLERANCE * abs(value) + 1e-9 if step.within is None else step.within
    return Exercise(value, within, number(value))
