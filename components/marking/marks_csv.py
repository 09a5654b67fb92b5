"""The marks as CSV, in which whatever a student wrote stays text."""

import csv
import io
import re
from collections.abc import Sequence
from string import ascii_uppercase

from components.marking.marks import MarkedSheet, Marks
from components.marking.sheet import Answer
from components.table_report.download import without_formulas
from components.views.catalog import VIEWS

Cell = str | int

_FIRST, _LAST = ["Name", "Score", "Out of"], ["Saved (UTC)", "File", "Note"]
_STEERING = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# What a spreadsheet may take for a number, a date, a truth value or an error: 1/9, May 3, TRUE.
_CONVERTED = re.compile(
    r"[\W\d]|(?:true|false)\s*\Z"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\W*+\d[\W\d]*+\Z",
    re.IGNORECASE,
)
_LINK = re.compile(r"(?:https?://[^\s?#]*/)?([\w-]+)(?:\?\S*)?")


def marks_csv(marks: Marks) -> str:
    """A refused file has a row too, so that its student is not overlooked."""
    header = [*_FIRST]
    for number, question in enumerate(marks.key.questions, 1):
        header += [_text(f"Q{number}: {question.title}"), f"Q{number} mark", f"Q{number} picture"]
    rows = [_row(one, marks.key.out_of) for one in marks.marked]
    for one in marks.refused:
        rows.append([*[""] * (len(header) + 1), _text(one.file), _text(f"Not marked. {one.cause}")])
    return _written([[*header, *_LAST], *rows])


def _written(rows: Sequence[Sequence[Cell]]) -> str:
    csv.writer(stream := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return "\ufeff" + stream.getvalue()  # which tells Excel that this is UTF-8


def _row(one: MarkedSheet, out_of: int) -> list[Cell]:
    row: list[Cell] = [_text(one.name), one.score if out_of else "", out_of or ""]
    for answer, mark in zip(one.sheet.answer, one.marks, strict=True):
        row += [_answer(answer), "" if mark is None else mark, _picture(answer.picture)]
    return [*row, f"{one.sheet.saved:%Y-%m-%d %H:%M:%S}", _text(one.file), _text(one.note)]


def _answer(answer: Answer) -> str:
    """A choice is scored by its place, so its letter is shown too."""
    chosen = f"Choice {ascii_uppercase[answer.choice - 1]}: " if answer.choice else ""
    return _text(chosen + answer.answer)


def _picture(picture: str) -> str:
    """Any other address gets an apostrophe, so that no spreadsheet makes a link of it."""
    link = _LINK.fullmatch(picture)
    return _text(picture, is_suspect=bool(picture) and not (link and link[1] in VIEWS))


def _text(text: str, *, is_suspect: bool = False) -> str:
    text = _STEERING.sub("\N{REPLACEMENT CHARACTER}", re.sub("\r\n?", "\n", text))
    return without_formulas(f"'{text}" if is_suspect or _CONVERTED.match(text) else text)


def is_unedited(content: bytes) -> bool:
    """Whether `marks_csv` wrote this, and nobody has saved it from a spreadsheet or added marks."""
    try:
        stream = io.StringIO(content.decode("utf-8-sig"), newline="")
        read = csv.reader(stream, quoting=csv.QUOTE_NONNUMERIC)
        rows = [[cell if isinstance(cell, str) else int(cell) for cell in row] for row in read]
        if rows[0][:3] + rows[0][-3:] != _FIRST + _LAST or _written(rows).encode() != content:
            return False
        return all(len(row) == len(rows[0]) and _adds_up(row) for row in rows[1:])
    except (ValueError, OverflowError, IndexError, csv.Error):
        return False


def _adds_up(row: Sequence[Cell]) -> bool:
    marks = [int(mark) for mark in row[4:-3:3] if mark != ""]
    return [*row[1:3]] == ([sum(marks), len(marks)] if marks else ["", ""])
