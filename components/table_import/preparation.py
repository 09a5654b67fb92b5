"""From typed columns to the arrays that a model takes, with a note on every change."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from components.table_import import suspicions
from components.table_import.columns import Column, Kind
from components.table_import.limits import MAX_CELLS, MAX_COLUMNS, MAX_LEVELS, TableError
from components.table_import.reading import Table
from components.text import counted, listed, quoted, rows_at
from theory.checks import Array
from theory.tabular import MIN_ROWS

if TYPE_CHECKING:
    from pandas import Series

HOLDS: dict[Kind, str] = {
    "number": "numbers",
    "category": "categories",
    "identifier": "identifiers",
    "date": "dates or times",
    "constant": "a constant",
    "empty": "no values",
    "text": f"text that is neither numbers nor up to {MAX_LEVELS} repeated categories",
}


@dataclass(frozen=True, eq=False)
class Prepared:
    X: Array  # for predictions, one column for each of `inputs`
    y: Array
    target: str
    inputs: list[str]
    row_numbers: list[int]  # in the file
    notes: list[str]
    warnings: list[str]  # reasons to distrust the result


def prepare(
    table: Table,
    target: str | None = None,
    inputs: Sequence[str] | None = None,
    ignore: Sequence[str] = (),
) -> Prepared:
    """By default the last column of numbers is predicted from all other numbers and categories."""
    import pandas as pd

    goal, notes = target_column(table, target, ignore), list(table.notes)
    chosen = input_columns(table, goal, inputs, ignore, ("number", "category"))
    rows, y = complete_rows(table, [goal], "with no number for the target", notes)
    if y.min() == y.max():
        raise TableError(f"The target {quoted(goal.name)} has the same value in every row.")
    notes += aside_notes(table, [goal, *chosen])

    widths = {column: _width(column, rows) for column in chosen}
    flat, bulky = [column for column in chosen if not widths[column]], []
    while sum(widths.values()) > min(MAX_COLUMNS, MAX_CELLS // len(y)):
        bulky.append(max(widths, key=widths.__getitem__))
        widths[bulky[-1]] = 0
    used = [column for column in chosen if widths[column]]
    notes += note("Set aside {} with one value in the rows that remain", flat)
    notes += note("Set aside {} of categories that would make the table too wide", bulky)
    if not used:
        nothing = f"No column is left to predict {quoted(goal.name)} from."
        raise TableError(" ".join([nothing, *notes[-3:]]))

    X, owners = np.empty((len(y), sum(widths.values()))), list[str]()
    gaps: dict[str, dict[str, int]] = {"the column's median": {}, "a category of their own": {}}
    for column in used:
        values, filler = values_in(column, rows), list(gaps)[bool(column.levels)]
        if column.levels:  # missing has the code −1; of two levels, one says it all
            block = pd.get_dummies(values.cat.codes, drop_first=widths[column] == 1)
        else:
            block = values.fillna(values.median()).to_frame()
        X[:, len(owners) : len(owners) + widths[column]] = block
        owners += [column.name] * widths[column]
        gaps[filler][column.name] = int(values.isna().sum())
    notes += cell_notes([goal, *used])
    categories = [column for column in used if column.levels]
    total = counted(sum(widths[column] for column in categories), "input")
    notes += note(f"Encoded {{}} of categories as {total} of 0 or 1", categories)
    for filler, counts in gaps.items():
        if where := [f"{count:,} in {quoted(name)}" for name, count in counts.items() if count]:
            filled = counted(sum(counts.values()), "missing value")
            notes.append(f"Filled {filled} with {filler}: {listed(where)}.")
    notes += suspicions.counters(used)
    warnings = suspicions.codes([goal, *used]) + suspicions.repeats(X, y, rows)
    warnings += suspicions.leaks(X, y, owners, goal.name) + suspicions.days(used)
    return Prepared(X, y, goal.name, [column.name for column in used], rows, notes, warnings)


def target_column(table: Table, name: str | None, ignore: Sequence[str]) -> Column:
    if name is not None:
        (column,) = table.select([name])
        if not column.can_be_target:
            raise unusable(column, "the target")
        return column
    ignored = table.select(ignore)
    if numbers := [c for c in table.columns if c.kind == "number" and c not in ignored]:
        return numbers[-1]
    last = table.columns[-1]
    advice = f"Choose {quoted(last.name)} as the target to code its two values as 0 and 1."
    reason = advice if len(last.levels) == 2 else unusable(last, "used")
    raise TableError(f"The table has no column of numbers to predict. {reason}")


def input_columns(
    table: Table,
    goal: Column,
    names: Sequence[str] | None,
    ignore: Sequence[str],
    kinds: Sequence[Kind],
) -> list[Column]:
    """In the table's order, and never the target itself."""
    usual = [column for column in table.columns if column.kind in kinds]
    wanted = set(usual if names is None else table.select(names)) - {goal, *table.select(ignore)}
    chosen = [column for column in table.columns if column in wanted]
    for column in chosen:
        if column.values is None:
            raise unusable(column, "an input")
    return chosen


def unusable(column: Column, role: str) -> TableError:
    fault = column.first_unreadable and f", and {column.first_unreadable} was not read as a number"
    return TableError(
        f"Column {quoted(column.name)} cannot be {role}: it holds {HOLDS[column.kind]}{fault}."
    )


def values_in(column: Column, rows: list[int]) -> Series:
    assert column.values is not None
    return column.values if len(rows) == len(column.values) else column.values.loc[np.array(rows)]


def complete_rows(
    table: Table, columns: list[Column], lack: str, notes: list[str]
) -> tuple[list[int], Array]:
    """The rows without a gap in `columns`, and the first column's numbers there."""
    numbers, goal = np.array(table.row_numbers), columns[0]
    gaps = np.any([values_in(column, table.row_numbers).isna() for column in columns], axis=0)
    rows, dropped = numbers[~gaps].tolist(), numbers[gaps].tolist()
    about = [f"Dropped {counted(len(dropped), 'row')} {lack}: {rows_at(dropped)}."] * bool(dropped)
    if len(rows) < MIN_ROWS:
        too_few = f"The table has {counted(len(rows), 'usable row')}, and needs {MIN_ROWS}."
        raise TableError(" ".join([too_few, *about]))
    notes += about
    values = values_in(goal, rows)
    if goal.levels:
        low, high = map(quoted, goal.levels)
        notes.append(f"Coded the target {quoted(goal.name)} as 0 for {low} and 1 for {high}.")
    return rows, (values.cat.codes if goal.levels else values).to_numpy(float, copy=True)


def _width(column: Column, rows: list[int]) -> int:
    count = int(values_in(column, rows).nunique(dropna=not column.levels))
    return count if column.levels and count > 2 else int(count > 1)


def note(template: str, columns: list[Column]) -> list[str]:
    names = listed([quoted(column.name) for column in columns])
    return [f"{template.format(counted(len(columns), 'column'))}: {names}."] * bool(columns)


def aside_notes(
    table: Table, taken: list[Column], usual: Sequence[Kind] = ("number", "category")
) -> list[str]:
    notes = []
    for kind, holds in HOLDS.items():
        aside = [c for c in table.columns if c.kind == kind and c not in taken]
        words = (
            f"Left out {{}} of {holds}, as chosen"
            if kind in usual
            else f"Set aside {{}} holding {holds}"
        )
        notes += note(words, aside)
        if kind == "text" and aside and aside[0].first_unreadable:
            notes[-1] += f" See {aside[0].first_unreadable}."
    return notes


def cell_notes(columns: list[Column]) -> list[str]:
    notes = []
    if units := [f"{quoted(c.unit)} in {quoted(c.name)}" for c in columns if c.unit]:
        notes.append(f"Read {counted(len(units), 'column')} without a unit: {listed(units)}.")
    if faulty := [column for column in columns if column.unreadable]:
        cells = counted(sum(column.unreadable for column in faulty), "cell")
        firsts = listed([column.first_unreadable for column in faulty], most=4)
        notes.append(f"Could not read {cells} as numbers, and took them as missing: see {firsts}.")
    return notes
