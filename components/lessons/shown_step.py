"""A step as the page shows it: its words with their values filled in, and the way on."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from urllib.parse import quote

from components.framework.links import to_link
from components.lessons.lesson import Lesson, LessonStep, in_step
from components.lessons.quotes import QUOTE, names_in
from components.lessons.readouts import readouts
from components.lessons.step_links import read_step_link
from components.text import given, listed, number, percent, quoted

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
    values = _Values(number, step)
    return ShownStep(
        lesson.title,
        number,
        [short_address(name, n) for n in range(1, len(lesson.step) + 1)],
        "?".join(full_link(name, lesson, number)),
        step.title,
        values.filled("says"),
        values.filled("asks"),
        values.filled("answer"),
        values.exercise(),
        step.action,
        step.panel,
        step.controls,
    )


class _Values:
    """A link is computed only if the step names one of its readouts."""

    def __init__(self, number: int, step: LessonStep) -> None:
        self._number, self._step = number, step
        self._links = {
            other: read_step_link(link) for other, link in ({"": step.link} | step.compare).items()
        }
        self._readouts = cache(lambda other: readouts(*self._links[other]))

    def _value(self, key: str, other: str, name: str) -> float:
        if name not in (known := self._readouts(other)):
            view, offered = self._links[other][0].name, listed([*known], 60) or "none"
            problem = f"/{view} has no readout {quoted(name)} at these settings; it has {offered}."
            raise in_step(self._number, key, problem)
        return known[name]

    def filled(self, key: str) -> str:
        def written(found: re.Match[str]) -> str:
            other, name, as_percent = found.groups("")
            value = self._value(key, other, name)
            is_setting = name in self._links[other][0].own
            return (percent if as_percent else given if is_setting else number)(value)

        return QUOTE.sub(written, getattr(self._step, key))

    def exercise(self) -> Exercise | None:
        for other, name in names_in(self._step, "check"):
            if not math.isfinite(value := self._value("check", other, name)):
                raise in_step(self._number, "check", f"{name} is not finite at these settings.")
            within = self._step.within
            within = USUAL_TOLERANCE * abs(value) + 1e-9 if within is None else within
            return Exercise(value, within, number(value))
        return None
