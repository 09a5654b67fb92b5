"""A step as the page shows it: its words with their values filled in, and the way on."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import quote

from components.framework.links import to_link
from components.lessons.lesson import Lesson, LessonStep, in_step
from components.lessons.quotes import names_in
from components.lessons.readouts import readouts
from components.lessons.step_links import read_step_link
from components.lessons.step_values import StepValues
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


def full_link(name: str, lesson: Lesson, number: int) -> tuple[str, str]:
    """The path and the query that a short address stands for."""
    view, settings = read_step_link(lesson.step[number - 1].link)
    within = settings.updated({view.settings.lesson: name, view.settings.step: number})
    return view.name, to_link(view, within)


def show_step(name: str, lesson: Lesson, number: int) -> ShownStep:
    step = lesson.step[number - 1]
    values = StepValues(step, readouts)
    for key, problem in values.problems().items():
        raise in_step(number, key, problem)
    return ShownStep(
        lesson.title,
        number,
        [short_address(name, n) for n in range(1, len(lesson.step) + 1)],
        "?".join(full_link(name, lesson, number)),
        step.title,
        values.filled("says"),
        values.filled("asks"),
        values.filled("answer"),
        _exercise(step, values),
        step.action,
        step.panel,
        step.controls,
    )


def _exercise(step: LessonStep, values: StepValues) -> Exercise | None:
    for other, name in names_in(step, "check"):
        value = values.at(other)[name]
        within = USUAL_TOLERANCE * abs(value) + 1e-9 if step.within is None else step.within
        return Exercise(value, within, number(value))
    return None
