"""A step as the page shows it: its words with their values filled in, and the way on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from components.framework.links import to_link
from components.framework.settings import BaseSettings
from components.framework.view import View
from components.lessons.exercise import Exercise, exercise_of
from components.lessons.formatting import Node
from components.lessons.giveaways import hides_plot, hides_readouts, reveals
from components.lessons.lesson import AnswerKind, Lesson, LessonStep
from components.lessons.questions import answered_steps, digest
from components.lessons.readouts import ComputeValues, view_values
from components.lessons.step_links import read_step_link
from components.lessons.step_values import StepValues

FINISH = LessonStep("End of the lesson")  # a slide that follows the last step of every lesson


@dataclass(frozen=True)
class FormattedWords:
    """Each is the content of an element of the class `formatted`."""

    says: Sequence[Node]
    asks: Sequence[Node]
    choices: Sequence[Sequence[Node]]
    answer: Sequence[Node]


@dataclass(frozen=True)
class StepQuestion:
    """One that takes the student's answer."""

    kind: AnswerKind
    index: int  # among the lesson's questions, from 0
    correct: int | None


@dataclass(frozen=True)
class ListedQuestion:
    """As the Finish page shows it, and in plain text for the answer sheet."""

    step: int
    title: str
    kind: AnswerKind
    asks: str
    choices: Sequence[str]
    formatted_asks: Sequence[Node]
    formatted_choices: Sequence[Sequence[Node]]


@dataclass(frozen=True)
class ShownStep:
    lesson: str  # its title
    number: int
    addresses: Sequence[str]  # of every step and then of the Finish page, from the site's root
    link: str  # this step's view and query, as its address opens them
    title: str
    says: str  # as plain text, like the next two
    asks: str
    answer: str
    formatted: FormattedWords
    exercise: Exercise | None
    question: StepQuestion | None
    has_view: bool
    reveals: bool
    hides_plot: bool  # until the reveal, like the next
    hides_readouts: bool
    action: str
    panel: str
    controls: Sequence[str] | None
    digest: str  # the lesson's
    is_finish: bool
    listed: Sequence[ListedQuestion]  # on the Finish page

    @property
    def hides_for_good(self) -> bool:
        """As in a student's copy. A plot that is never revealed has its readouts hidden too."""
        return self.hides_readouts and not self.reveals


def pages_of(lesson: Lesson) -> list[LessonStep]:
    return [*lesson.step, FINISH]


def short_address(name: str, number: int) -> str:
    """It opens the step's own view and settings, whatever they are by then."""
    return f"?lesson={quote(name)}&step={number}"


def step_settings(name: str, lesson: Lesson, number: int) -> tuple[View[Any], BaseSettings]:
    """What a short address stands for."""
    view, settings = read_step_link(pages_of(lesson)[number - 1].link)
    return view, settings.updated({BaseSettings.lesson: name, BaseSettings.step: number})


def show_step(
    name: str, lesson: Lesson, number: int, compute: ComputeValues = view_values
) -> ShownStep:
    step, asked = pages_of(lesson)[number - 1], answered_steps(lesson)
    values = StepValues(step, compute)
    values.check(number)
    view, settings = step_settings(name, lesson, number)
    return ShownStep(
        lesson.title,
        number,
        [short_address(name, n) for n in range(1, len(pages_of(lesson)) + 1)],
        f"{view.name}?{to_link(view, settings)}",
        step.title,
        values.plain(step.says),
        values.plain(step.asks),
        values.plain(step.answer),
        FormattedWords(
            values.formatted(step.says),
            values.formatted(step.asks),
            [values.formatted(choice) for choice in step.choices],
            values.formatted(step.answer),
        ),
        exercise_of(step, values),
        StepQuestion(step.answer_kind, [*asked].index(number), step.correct)
        if number in asked
        else None,
        bool(step.link),
        reveals(step),
        hides_plot(step),
        hides_readouts(step, values),
        step.action,
        step.panel,
        step.controls,
        digest(lesson),
        step is FINISH,
        [_listed(n, one, compute) for n, one in asked.items()] if step is FINISH else [],
    )


def _listed(number: int, step: LessonStep, compute: ComputeValues) -> ListedQuestion:
    values = StepValues(step, compute)
    return ListedQuestion(
        number,
        step.title,
        step.answer_kind,
        values.plain(step.asks),
        [values.plain(choice) for choice in step.choices],
        values.formatted(step.asks),
        [values.formatted(choice) for choice in step.choices],
    )
