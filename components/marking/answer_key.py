"""All that marking needs of a lesson. Its values are computed once, however large the class."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from components.lessons.exercise import exercise_of
from components.lessons.lesson import MAX_STEPS, Lesson, LessonError, Title
from components.lessons.questions import answered_steps, digest
from components.lessons.readouts import ComputeValues, view_values
from components.lessons.step_values import StepValues
from components.text import printable


@dataclass(frozen=True)
class KeyedQuestion:
    title: Title
    is_free_text: bool
    choices: int  # how many
    correct: int | None
    expected: tuple[float, float] | None  # a number, and the allowed difference

    @property
    def is_scored(self) -> bool:
        return bool(self.correct or self.expected)


@dataclass(frozen=True)
class AnswerKey:
    title: Title
    digest: str
    questions: Annotated[Sequence[KeyedQuestion], Field(max_length=MAX_STEPS)]

    @property
    def out_of(self) -> int:
        return sum(question.is_scored for question in self.questions)


def answer_key(lesson: Lesson, compute: ComputeValues = view_values) -> AnswerKey:
    questions = []
    for number, step in answered_steps(lesson).items():
        # Values that only the words quote play no part in a mark.
        values = StepValues(replace(step, says="", asks="", answer="", choices=[]), compute)
        values.check(number)
        exercise = exercise_of(step, values)
        expected = (exercise.value, exercise.within) if exercise else None
        is_free_text = step.answer_kind == "text"
        questions.append(
            KeyedQuestion(step.title, is_free_text, len(step.choices), step.correct, expected)
        )
    if not questions:
        raise LessonError(f"“{printable(lesson.title)}” has no question that takes an answer.")
    return AnswerKey(lesson.title, digest(lesson), questions)
