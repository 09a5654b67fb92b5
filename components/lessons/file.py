"""A lesson as a TOML file, and as the text after the # of a link."""

import base64
import re
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any

import tomli_w
from pydantic import TypeAdapter, ValidationError

from components.lessons.formatting import markup_size
from components.lessons.lesson import (
    FORMAT,
    MAX_BYTES,
    MAX_CHOICES,
    MAX_WORDS,
    Lesson,
    LessonError,
    LessonStep,
    Problem,
    in_step,
)
from components.lessons.step_links import check_step
from components.lessons.toml_text import UnreadableFile, parsed, text_in
from components.text import listed, quoted

MAX_MARKUP = 20_000  # in one lesson, as `markup_size` counts

_LESSON = TypeAdapter(Lesson)
_PERCENTAGE = re.compile(r"\s*±?\s*(\d+(?:[.,]\d*)?|[.,]\d+)\s*%\s*")
_TOO_LARGE = f"A lesson can have at most {MAX_BYTES:,} bytes."
# By the key and the kind of error, where the editor's field asks for something else than the file.
_IN_EDITOR = {
    ("choices", "string_too_short"): "fill in each choice, or remove it.",
    ("choices", "string_pattern_mismatch"): "fill in each choice, or remove it.",
    ("correct", "greater_than_equal"): "mark the right one again.",
    ("expected", "float_type"): "this must be a number, such as 0.18, 18% or 1/9.",
    ("within", "float_type"): "this must be a number such as 0.01, or a percentage such as 5%.",
    ("within_percent", "less_than_equal"): "this can be at most 100%.",
    ("takes", "literal_error"): "choose one.",
    ("action", "literal_error"): "untick this, and tick it again if you want it.",
}


def read_lesson(content: bytes) -> Lesson:
    return checked(table_in(content))


def table_in(content: bytes) -> dict[str, Any]:
    """The keys of a format-1 file, not yet checked."""
    if len(content) > MAX_BYTES:
        raise LessonError(f"The file is too large. {_TOO_LARGE}")
    table = _parsed(content)
    if "format" not in table:
        raise LessonError(f"The key format is missing. A lesson starts with format = {FORMAT}.")
    if (version := table.pop("format")) != FORMAT or isinstance(version, bool):
        if version == str(FORMAT):
            raise LessonError(f"Write format = {FORMAT} without quotes.")
        raise LessonError(
            f"This release reads format = {FORMAT}, and the file has {quoted(repr(version))}."
        )
    return table


def _parsed(content: bytes) -> dict[str, Any]:
    try:
        return parsed(text := text_in(content))
    except UnreadableFile as problem:
        raise LessonError(str(problem)) from None
    except ValueError as problem:
        raise _syntax_error(text, str(problem)) from None


def _syntax_error(text: str, problem: str) -> LessonError:
    """TOML gives a line; the author thinks in steps and keys."""
    at = re.search(r"at line (\d+)", problem)
    *before, line = text.rstrip().split("\n")[: int(at[1]) if at else None]
    step = sum(bool(re.match(r"\s*\[\[\s*step\s*]]", one)) for one in before)
    key = re.match(r"\s*([\w.-]{1,40})\s*=", line)
    advice = 'Put text on one line between straight quotes ("…").' if key else ""
    if re.match(r"\s*within(_percent)?\s*=[^#]*%", line):
        advice = "For 5% of the answer, write within_percent = 5."
    if "\\" in line:
        advice = "Write a backslash as \\\\, or put the text between single quotes."
    if "\N{NO-BREAK SPACE}" in re.split("[\"']", line)[0]:
        advice = "It has a no-break space, as text pasted from a mail may. Type its spaces again."
    said = f"{quoted(line)} is not valid TOML. {problem[:200]}. {advice}".strip()
    if step:
        return in_step(step, key[1] if key else f"line {len(before) + 1}", said)
    return LessonError(said)


def checked(table: Mapping[str, Any]) -> Lesson:
    """The lesson that `table` describes, if every step of it would open."""
    try:
        lesson = _LESSON.validate_python(table)
    except ValidationError as invalid:
        # A misspelt key also goes missing, and the misspelling says more.
        errors = sorted(invalid.errors(), key=lambda error: error["type"] == "missing")
        raise _explained(errors[0]) from None
    check_markup(lesson.step)
    for number, step in enumerate(lesson.step, 1):
        check_step(number, step)
    return lesson


def check_markup(steps: Sequence[LessonStep]) -> None:
    """It bounds the time to format them. A draft's surplus texts are never formatted."""
    size = 0
    for number, step in enumerate(steps, 1):
        texts = replace(step, choices=step.choices[:MAX_CHOICES]).texts() if step.markdown else []
        size += sum(markup_size(words) for _, words in texts if 0 < len(words) <= MAX_WORDS)
        if size > MAX_MARKUP:
            problem = "the lesson has too many formulas, lists and tables. Split it here."
            raise in_step(number, "markdown", problem)


def _explained(error: Mapping[str, Any]) -> LessonError:
    place, limits = error["loc"], error.get("ctx", {})
    within_step = place[0] == "step" and len(place) > 2
    key = str(place[2 if within_step else 0])[:40]
    known = listed([one.name for one in fields(LessonStep if within_step else Lesson)], 30)
    problem = {
        "missing": "this key is missing.",
        "unexpected_keyword_argument": f"there is no such key. The keys are {known}.",
        "string_type": 'this must be text between quotes ("…").',
        "bool_type": "this must be true or false, without quotes.",
        "string_too_short": "this must not be empty.",
        "string_pattern_mismatch": "this must not be empty.",
        "string_too_long": f"this can have at most {limits.get('max_length', 0):,} characters.",
        "too_long": f"there can be at most {limits.get('max_length')}.",
    }.get(error["type"], f"{error['msg'].replace('Input should', 'this must')}.")
    in_editor = Problem(key, _IN_EDITOR.get((key, error["type"]), problem))
    if within_step and key == "compare" and len(place) > 3:
        in_editor = Problem(f"compare.{place[3]}", problem)
    if key in ("within", "within_percent") and (share := percentage_in(error["input"])) is not None:
        problem = f"for a percentage of the answer, write within_percent = {share:g} in its place."
    if within_step:
        return in_step(place[1] + 1, key, problem, in_editor)
    if key == "step" and error["type"] != "too_long":
        return LessonError("A lesson needs at least one step, each under a line [[step]].")
    return LessonError(f"The lesson’s {key}: {problem}", in_editor)


def percentage_in(value: object) -> float | None:
    """5 for the text "5%"."""
    found = _PERCENTAGE.fullmatch(value) if isinstance(value, str) and len(value) < 40 else None
    return float(found[1].replace(",", ".")) if found else None


def write_lesson(lesson: Lesson) -> str:
    head = {"format": FORMAT, "title": lesson.title}
    if lesson.about:
        head["about"] = lesson.about
    return tomli_w.dumps(head) + "".join(f"\n[[step]]\n{_written(step)}" for step in lesson.step)


def _written(step: LessonStep) -> str:
    given = step.given()
    others = tomli_w.dumps(given.pop("compare", {}))
    return tomli_w.dumps(given) + (others and f"\n[step.compare]\n{others}")


def packed(lesson: Lesson) -> str:
    """The lesson file, compressed, in letters that a link can hold."""
    if len(content := write_lesson(lesson).encode()) > MAX_BYTES:
        raise LessonError(f"This lesson has {len(content):,} bytes. {_TOO_LARGE}")
    return base64.urlsafe_b64encode(zlib.compress(content, 9)).decode().rstrip("=")


def unpacked(text: str) -> Lesson:
    inflater, content = zlib.decompressobj(), b""
    with suppress(ValueError, zlib.error):
        content = inflater.decompress(base64.urlsafe_b64decode(text + "=="), MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise LessonError(_TOO_LARGE)
    if not inflater.eof:
        raise LessonError(
            "This link’s lesson, the part after the #, is missing or cut short. Ask for the whole "
            "link, or for the lesson’s file."
        )
    return read_lesson(content)
