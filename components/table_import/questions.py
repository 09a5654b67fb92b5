"""What a user can say about a table, and the questions that ask for it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from components.table_import.limits import MAX_COLUMNS, TableError
from components.text import counted, named, rows_at

Texts = Annotated[Sequence[str], Field(max_length=MAX_COLUMNS)]
Progress = Callable[[str, float], None]  # a step's name, and its share done: 0 if that is unknown


@dataclass(frozen=True)
class TableOptions:
    """What is left open is worked out from the file, or asked. The command has a flag for each."""

    decimal: Literal["auto", "point", "comma"] = "auto"
    separator: Literal["auto", "comma", "semicolon", "tab", "bar", "space"] = "auto"
    encoding: Literal["auto", "utf-8", "utf-16", "windows-1252"] = "auto"
    task: Literal["auto", "numbers", "classes"] = "auto"  # what the target holds
    sheet: str | None = None
    header_row: Annotated[int, Field(ge=0, le=10**7)] | None = None  # 0 if there is none
    missing: Texts = ()  # more codes for a missing value; "dose=0" holds for one column
    not_missing: Texts = ()  # codes that are values here, in the same form
    numbers: Texts = ()  # these and all below name columns
    categories: Texts = ()
    target: str | None = None
    inputs: Texts | None = None
    ignore: Texts = ()
    keep: Texts = ()  # although they look like a leak, or not like a model
    group: str | None = None  # this and the next four also take "none"
    order: str | None = None
    weigh_by: str | None = None
    fold: str | None = None
    join: str | None = None  # what pairs the rows of several files; "none" for their order
    positive: str | None = None  # the class whose probability a model's one column holds
    match: Texts = ()  # "oof_a=other" names a model's column in the new rows


@dataclass(frozen=True)
class Answer:
    label: str
    option: str  # a field of `TableOptions`
    values: Sequence[str]  # to add to a list, or the one value to set


@dataclass(frozen=True)
class Question:
    text: str
    answers: Sequence[Answer]


@dataclass
class Report:
    """What was done to a table, and what is in doubt. Reading goes on, to find all the doubts."""

    notes: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    sheets: Sequence[str] = ()  # of a workbook, in case another one is meant
    sheet: str = ""
    progress: Progress = lambda step, share: None

    def ask(self, text: str, *answers: Answer) -> None:
        self.questions.append(Question(text, answers))

    def note_rows(self, template: str, rows: Sequence[int]) -> None:
        if rows:
            self.notes.append(f"{template.format(counted(len(rows), 'row'))}: {rows_at(rows)}.")

    def note_columns(self, template: str, names: Sequence[str]) -> None:
        if names:
            self.notes.append(f"{template.format(counted(len(names), 'column'))}: {named(names)}.")

    def require_answers(self) -> None:
        if self.questions:
            raise TableError(" ".join(question.text for question in self.questions))
