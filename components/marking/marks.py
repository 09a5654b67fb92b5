"""Each sheet's marks, and what a lecturer should know about them."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from components.marking.answer_key import AnswerKey, KeyedQuestion
from components.marking.handed_in import HandedIn, Refused
from components.marking.sheet import Answer, Sheet, SheetError
from components.marking.typed_numbers import judged
from components.text import counted, listed, printable, quoted

_NOTHING_SCORED = (
    "Nothing is scored, because this lesson holds no right answers, as in a student’s copy. "
    "To score the sheets, mark them with the lecturer’s file."
)
_REMARKS = {
    "percent": "would be right with a percent sign",
    "no percent": "would be right without its percent sign",
    "no number": "is not a number",
}


@dataclass(frozen=True)
class MarkedSheet:
    file: str
    name: str
    sheet: Sheet
    marks: Sequence[int | None]  # None where there is nothing to check against
    note: str

    @property
    def score(self) -> int:
        return sum(mark or 0 for mark in self.marks)


@dataclass(frozen=True)
class Marks:
    key: AnswerKey
    marked: Sequence[MarkedSheet]  # by name, and then by time
    refused: Sequence[Refused]
    warnings: Sequence[str]


def mark(key: AnswerKey, handed_in: HandedIn) -> Marks:
    files: dict[Sheet, list[str]] = defaultdict(list)
    refused = [*handed_in.refused]
    for file, sheet in handed_in.sheets:
        try:
            _check_fit(sheet, key)
            files[sheet].append(file)
        except SheetError as problem:
            refused.append(Refused(file, str(problem)))
    by_name: dict[str, list[Sheet]] = defaultdict(list)
    for sheet in sorted(files, key=lambda sheet: (_comparable(sheet.name), sheet.saved)):
        by_name[_comparable(sheet.name)].append(sheet)
    marked = [
        _marked(key, sheet, sorted(set(files[sheet])), place, len(namesakes))
        for namesakes in by_name.values()
        for place, sheet in enumerate(namesakes, 1)
    ]
    warnings = [
        f"{len(namesakes)} sheets have the name {quoted(namesakes[0].name)}. Each has its row."
        for namesakes in by_name.values()
        if len(namesakes) > 1
    ]
    if not (key.out_of or all(question.is_free_text for question in key.questions)):
        warnings.insert(0, _NOTHING_SCORED)
    return Marks(key, marked, sorted(set(refused), key=lambda one: (one.file, one.cause)), warnings)


def summary(marks: Marks) -> str:
    refused = len(marks.refused)
    rest = f" {counted(refused, 'file')} could not be marked." if refused else ""
    return f"Marked {counted(len(marks.marked), 'sheet')}.{rest}"


def _check_fit(sheet: Sheet, key: AnswerKey) -> None:
    whose = f"the sheet of {quoted(sheet.name)}"
    if sheet.digest != key.digest and sheet.lesson == key.title:
        raise SheetError(
            f"It is {whose} for another version of {quoted(key.title)}, whose questions differ."
        )
    if sheet.digest != key.digest:
        raise SheetError(f"It is {whose} for another lesson, {quoted(sheet.lesson)}.")
    if (answers := len(sheet.answer)) != (questions := len(key.questions)):
        raise SheetError(
            f"It is {'cut short' if answers < questions else 'damaged'}: {whose} has "
            f"{counted(answers, 'answer')} for {counted(questions, 'question')}."
        )
    for number, (answer, question) in enumerate(zip(sheet.answer, key.questions, strict=True), 1):
        if (answer.choice or 0) > question.choices:
            raise SheetError(f"It is damaged: question {number} has no choice {answer.choice}.")


def _comparable(name: str) -> str:
    """Without case and accents, which one student may type in two ways."""
    letters = unicodedata.normalize("NFKD", printable(name).casefold())
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")


def _marked(
    key: AnswerKey, sheet: Sheet, files: list[str], place: int, namesakes: int
) -> MarkedSheet:
    notes = [] if (name := printable(sheet.name)) else ["The sheet has no name."]
    if namesakes > 1:
        notes.append(f"Sheet {place} of {namesakes} with this name, in the order of saving.")
    if files[1:]:
        notes.append(f"The same sheet is also in {listed(files[1:])}.")
    notes += _remarks(key, sheet)
    marks = list(map(_mark, key.questions, sheet.answer))
    return MarkedSheet(files[0], name, sheet, marks, " ".join(notes))


def _mark(question: KeyedQuestion, answer: Answer) -> int | None:
    if question.expected:
        return int(judged(answer.answer, *question.expected) == "right")
    return int(answer.choice == question.correct) if question.correct else None


def _remarks(key: AnswerKey, sheet: Sheet) -> Iterator[str]:
    """On the numbers that get no mark, and that a lecturer may want to accept."""
    for number, (question, answer) in enumerate(zip(key.questions, sheet.answer, strict=True), 1):
        if question.expected and answer.answer.strip():
            verdict = judged(answer.answer, *question.expected)
            if verdict in _REMARKS:
                yield f"Q{number} {_REMARKS[verdict]}."
