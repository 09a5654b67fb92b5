"""What forecasts and blends share: from the chosen columns to rows of numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from components.table_import.columns import Column, Kind
from components.table_import.limits import MAX_LEVELS, TableError
from components.table_import.questions import Answer
from components.table_import.reading import Table
from components.text import counted, named, quoted
from theory.tabular import MIN_ROWS
from theory.types import Array, Rows

ROW_WEIGHTS = re.compile(r"(?i)(sample|row|case|obs)[ _.-]?weights?")
HOLDS: dict[Kind, str] = {
    "number": "numbers",
    "category": "categories",
    "identifier": "identifiers",
    "date": "dates or times",
    "constant": "a constant",
    "empty": "no values",
    "text": f"text that is neither numbers nor up to {MAX_LEVELS} repeated categories",
    "hidden": "values that the workbook hides",
}


@dataclass(frozen=True, eq=False)
class Prepared:
    X: Array  # for predictions, one column for each of `inputs`
    y: Array
    target: str
    inputs: list[str]
    row_numbers: Sequence[int] = ()  # in the file
    groups: Rows | None = None  # None leaves it to the engine to find copies
    ordered: bool = False
    judging: str = ""  # which rows are held out, in words, unless that is at random
    classes: Sequence[str] = ()  # `y`, and a blend's predicted labels, are positions in these


@dataclass(frozen=True)
class Model:
    name: str
    columns: Sequence[Column]  # one, or one for each class
    opposite: bool = False  # it gives the probability of the first of two classes


@dataclass(frozen=True)
class Models:
    kind: Literal["numbers", "probabilities", "labels"]
    each: Sequence[Model]
    labels: Sequence[str] = ()  # the classes, spelled as by `labels_of`


@dataclass(frozen=True, eq=False, kw_only=True)
class PreparedBlend(Prepared):
    """`inputs` names the models. `X` has a last axis of classes if each has a probability."""

    models: Models
    folds: Rows | None = None
    sample_weight: Array | None = None


def chosen_inputs(table: Table, taken: Sequence[Column], kinds: Sequence[Kind]) -> list[Column]:
    """In the table's order, with notes on the others."""
    # Checked here, since each of several files may lack some of the columns.
    if both := set(table.select(table.options.numbers)) & set(
        table.select(table.options.categories)
    ):
        raise TableError(f"{quoted(both.pop().name)} cannot be both numbers and categories.")
    names, ignored = table.options.inputs, table.select(table.options.ignore)
    usual = [column for column in table.columns if column.kind in kinds]
    wanted = set(usual if names is None else table.select(names)) - {*taken, *ignored}
    for column in wanted:
        if column.levels and (column.kind in ("text", "date") or len(column.levels) > MAX_LEVELS):
            raise unusable(column, "an input")
    left = [column for column in table.columns if column not in wanted and column not in taken]
    for kind, holds in HOLDS.items():
        aside = [c.name for c in left if c.kind == kind]
        words = "Left out {} of %s, as chosen" if kind in kinds else "Set aside {} holding %s"
        table.report.note_columns(words % holds, aside)
    return [column for column in table.columns if column in wanted]


def unusable(column: Column, role: str) -> TableError:
    fault = column.first_unreadable and f", and {column.first_unreadable} was not read as a number"
    return TableError(
        f"Column {quoted(column.name)} cannot be {role}: it holds {HOLDS[column.kind]}{fault}."
    )


def question_cells(table: Table, goal: Column, inputs: list[Column]) -> None:
    """A written value is never replaced, or dropped, unless it is known to be no number."""
    report, suspects = table.report, dict[str, list[str]]()
    for column in (goal, *inputs):
        for code in column.suspects:
            suspects.setdefault(code, []).append(column.name)
        if column.unit:
            report.notes.append(f"Read {quoted(column.name)} without its {quoted(column.unit)}.")
        if not column.unreadable:
            continue
        found = f"{column.first_unreadable} was not read as a number"
        if column.unit:
            found += f" in {quoted(column.unit)}"
        if column.declared or (column is goal and not re.search(r"\d", "".join(column.unreadable))):
            report.notes.append(f"{found}, so it and any like it are missing.")
            continue
        answers = [Answer("Take such cells as missing", "numbers", [column.name])]
        if column is not goal:
            answers.append(Answer("Leave the column out", "ignore", [column.name]))
            if len(np.unique(column.values)) + len(column.unreadable) <= MAX_LEVELS / 2:
                answers.append(Answer("Read it as categories", "categories", [column.name]))
        report.ask(f"{found}. Correct the file, or say what to do.", *answers)
    for code, names in suspects.items():
        ask_about_code(table, code, names, "lies apart from the other values")
    if goal.levels and "None" in goal.gaps:
        ask_about_code(table, "None", [goal.name], "may be one of the classes")


def ask_about_code(table: Table, code: str, names: list[str], oddity: str) -> None:
    codes = [f"{name}={code}" for name in names]
    table.report.ask(
        f"{code.replace('-', '−')} {oddity} in {named(names)}. Does it stand for a missing value?",
        Answer("It means missing", "missing", codes),
        Answer("It is a value", "not_missing", codes),
    )


def ask_to_keep(table: Table, doubt: str, columns: list[Column]) -> None:
    confirmed = table.select(table.options.keep) if columns else []
    if names := [column.name for column in dict.fromkeys(columns) if column not in confirmed]:
        answers = Answer("Leave out", "ignore", names), Answer("Keep", "keep", names)
        table.report.ask(f"{doubt.format(named(names))}. What should be done?", *answers)


def complete_rows(table: Table, columns: list[Column], lack: str) -> Rows:
    """The positions of the rows without a gap in `columns`, of which the first is the target."""
    gaps, goal = np.any([np.isnan(column.values) for column in columns], axis=0), columns[0]
    table.report.note_rows(f"Dropped {{}} {lack}", table.row_numbers[gaps].tolist())
    if (left := int((~gaps).sum())) < MIN_ROWS:
        dropped = f" The others are {lack}." if gaps.any() else ""
        raise TableError(
            f"The table has {counted(left, 'usable row')}, and needs {MIN_ROWS}.{dropped}"
        )
    if len(goal.levels) == 2:
        low, high = map(quoted, goal.levels)
        table.report.notes.append(
            f"Coded the target {quoted(goal.name)} as 0 for {low} and 1 for {high}."
        )
    return np.flatnonzero(~gaps)
