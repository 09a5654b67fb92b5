"""The answer sheet, version 1, which a student's browser writes. Later releases must read it."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError

from components.lessons.lesson import MAX_CHOICES
from components.lessons.toml_text import UnreadableFile, parsed, text_in
from components.text import quoted

VERSION = 1
MAX_BYTES = 2_000_000

_SIGN_OF_A_SHEET = re.compile(r"^[ \t]*+(# Ensemble Lab answer|sheet ?=|\[\[answer]])", re.M)
_SIGN_OF_A_LESSON = re.compile(r"^[ \t]*+\[\[ *+step *+]]", re.M)
_VERSION = re.compile(r"^sheet = ([0-9]{1,9})$", re.M)
_CUT_SHORT = "It is cut short."


class SheetError(ValueError):
    """Its message is the cause, in a sentence about "it"."""


class IsALesson(SheetError):
    def __init__(self) -> None:
        super().__init__("It is a lesson, not an answer sheet.")


def _in_utc(time: datetime) -> datetime:
    return (
        time.astimezone(UTC) if time.tzinfo and 1 < time.year < 9999 else time.replace(tzinfo=UTC)
    )


@dataclass(frozen=True)
class Answer:
    answer: Annotated[str, Field(max_length=4000)]
    picture: Annotated[str, Field(max_length=30_000)]  # the last key, so a cut never goes unseen
    choice: Annotated[int, Field(ge=1, le=MAX_CHOICES, strict=True)] | None = None


@dataclass(frozen=True)
class Sheet:
    lesson: str  # its title
    digest: Annotated[str, Field(pattern="^[0-9a-f]{16}$")]
    name: Annotated[str, Field(max_length=120)]
    saved: Annotated[datetime, AfterValidator(_in_utc)]
    answer: Annotated[tuple[Answer, ...], Field(fail_fast=True)]


_SHEET = TypeAdapter(Sheet)


def read_sheet(content: bytes) -> Sheet:
    try:
        text = text_in(content)
    except UnreadableFile as problem:
        raise SheetError(str(problem)) from None
    if not text.strip():
        raise SheetError("It is empty.")
    if not _SIGN_OF_A_SHEET.search(text):
        raise IsALesson if _SIGN_OF_A_LESSON.search(text) else SheetError("It is no answer sheet.")
    if stated := _VERSION.search(text[:200]):  # a later version need not even be TOML
        _check_version(int(stated[1]))
    table = _table_in(text)
    if not table:
        raise SheetError(_CUT_SHORT)
    _check_version(table.get("sheet"))
    try:
        return _SHEET.validate_python(table)
    except ValidationError as invalid:
        raise _explained(invalid, table) from None


def _check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise SheetError(f"It is damaged: the line “sheet = {VERSION}” is missing or changed.")
    if version > VERSION:
        raise SheetError(
            f"It is a sheet of version {version}, and this release reads version {VERSION}. "
            "Mark it with a newer Ensemble Lab."
        )


def _table_in(text: str) -> dict[str, Any]:
    try:
        return parsed(text)
    except UnreadableFile as problem:
        raise SheetError(str(problem)) from None
    except ValueError as problem:
        lines, at = text.split("\n"), re.search(r"at line (\d+)", str(problem))
        if "at end of document" in str(problem) or (at and int(at[1]) == len(lines)):
            raise SheetError(_CUT_SHORT) from None
        line = lines[int(at[1]) - 1] if at else ""
        where = f" in line {at[1]}, {quoted(line)}" if at else ""
        is_pasted = "\N{NO-BREAK SPACE}" in line.partition('"')[0]
        cause = " It has a no-break space, as text pasted from a mail may." if is_pasted else ""
        raise SheetError(f"It is damaged{where}.{cause}") from None


def _explained(invalid: ValidationError, table: dict[str, Any]) -> SheetError:
    error = invalid.errors(include_input=False)[0]
    place = error["loc"]
    is_in_answer = len(place) > 2
    key = f"the key {place[-1]} of answer {int(place[1]) + 1}" if is_in_answer else ""
    key = key or f"the key {place[0]}"
    if error["type"] == "missing":
        is_last = place[1] == len(table["answer"]) - 1 if is_in_answer else "answer" not in table
        return SheetError(f"It is {'cut short' if is_last else 'damaged'}: {key} is missing.")
    if error["type"] == "string_too_long":
        most = error["ctx"]["max_length"]
        return SheetError(f"It is damaged: {key} has more than {most:,} characters.")
    return SheetError(f"It is damaged: {key} has a value that the page never writes.")
