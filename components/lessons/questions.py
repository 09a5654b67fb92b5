"""The rules for a step's question, and the digest by which an answer sheet names its lesson."""

import hashlib
import json
from collections.abc import Iterator

from components.lessons.lesson import Lesson, LessonStep, Problem

_NEED_A_QUESTION = (
    *("answer", "check", "expected", "within_percent"),
    *("takes", "choices", "correct", "show_plot"),
)

_UNASKED = Problem("asks", "write the question, or choose “No question”.")
_MIXED = Problem("takes", "the step mixes two kinds of question. Choose one.")
_EITHER = {
    ("check", "expected"): Problem("expected", "empty this, or do not check a computed value."),
    ("within", "within_percent"): Problem("within", "the step has two. Type the one you mean."),
}


def question_problems(step: LessonStep) -> Iterator[tuple[str, str, Problem | None]]:
    """Each key that does not go with the others, and why, with any other words for the editor."""
    given = step.given()
    for key in _NEED_A_QUESTION:
        if key in given and not step.asks:
            yield key, "this needs a question, under the key asks.", _UNASKED
    for key in ("check", "expected", "takes"):
        if key in given and step.choices:
            yield key, "a question with choices takes nothing typed.", _MIXED
    for key in ("check", "expected"):
        if key in given and step.takes == "text":
            yield key, "free text is not checked against a number.", _MIXED
    for (first, second), in_editor in _EITHER.items():
        if first in given and second in given:
            yield second, f"a question can have {first} or {second}, but not both.", in_editor
    if len(step.choices) == 1:
        yield "choices", "there must be at least two.", None
    if len({one.strip() for one in step.choices}) < len(step.choices):
        yield "choices", "two of them are the same.", None
    if step.correct is not None and not step.choices:
        yield "correct", "this needs choices to name one of.", _MIXED
    elif step.correct is not None and step.correct > len(step.choices):
        allowed = f"this must be the number of a choice, from 1 to {len(step.choices)}."
        yield "correct", allowed, Problem("correct", "mark the right one again.")


def answered_steps(lesson: Lesson) -> dict[int, LessonStep]:
    """Those that take a student's answer, by their numbers."""
    return {number: step for number, step in enumerate(lesson.step, 1) if step.answer_kind}


def digest(lesson: Lesson) -> str:
    """Answer sheets store it, so it must never change. A student's copy has the same one.

    It leaves out the answers and the other steps, which a lecturer may still correct.
    """
    questions = [
        [step.answer_kind, step.link, step.says, step.asks, step.choices, _posing_links(step)]
        for step in answered_steps(lesson).values()
    ]
    return hashlib.sha256(json.dumps(questions).encode()).hexdigest()[:16]


def _posing_links(step: LessonStep) -> list[tuple[str, str]]:
    """The other links whose values the question itself quotes."""
    quoted = {other for key, other, _ in step.quotes() if key not in ("answer", "check")}
    return sorted((name, link) for name, link in step.compare.items() if name in quoted)
