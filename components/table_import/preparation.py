"""From typed columns to the arrays that a model takes, with a note on every change."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from components.table_import.columns import Column, Kind
from components.table_import.errors import TableError
from components.table_import.limits import MAX_CELLS, MAX_COLUMNS, MAX_LEVELS
from components.table_import.reading import Table
from components.text import counted, listed, quoted, rows_at
from theory.checks import Array
from theory.tabular import MAX_MODELS, MIN_ROWS

Mask = NDArray[np.bool_]

HOLDS: dict[Kind, str] = {
    "number": "numbers",
    "category": "categories",
    "identifier": "identifiers",
    "date": "dates or times",
    "constant": "a constant",
    "empty": "no values",
    "text": f"text that is neither numbers nor up to {MAX_LEVELS} repeated categories",
}
TRUTH_NAMES = {
    "y",
    "y_true",
    "true",
    "truth",
    "true value",
    "actual",
    "observed",
    "target",
    "label",
}


@dataclass(frozen=True, eq=False)
class Prepared:
    X: Array  # for predictions, one column for each of `inputs`
    y: Array
    target: str
    inputs: list[str]
    columns: tuple[Column, ...]  # all of the table's
    notes: list[str]


def prepare(
    table: Table, target: str | None = None, inputs: Sequence[str] | None = None
) -> Prepared:
    """By default the last column of numbers is predicted from all other numbers and categories."""
    goal = _target(table, target)
    chosen = _chosen(table, goal, inputs, ("number", "category"))
    notes = list(table.notes)
    kept = _complete_rows(table, [goal], "with no number for the target", notes)
    y = _values(goal, kept)
    if y.min() == y.max():
        raise TableError(f"The target {quoted(goal.name)} has the same value in every row.")

    widths = {column: _width(column, kept) for column in chosen}
    flat = [column for column in chosen if not widths[column]]
    bulky = _bulky_categories(widths, min(MAX_COLUMNS, MAX_CELLS // len(y)))
    used = [column for column in chosen if widths[column] and column not in bulky]
    notes += _aside_notes(table, {goal, *chosen}, by_choice=inputs is not None)
    notes += _note("Set aside {} with one value in the rows that remain: {}.", flat)
    notes += _note("Set aside {} of categories that would make the table too wide: {}.", bulky)
    if not used:
        raise TableError(
            " ".join([f"No column is left to predict {quoted(goal.name)} from.", *notes[-3:]])
        )

    X = np.empty((len(y), sum(widths[column] for column in used)))
    start = 0
    for column in used:
        X[:, start : start + widths[column]] = _encoded(column, kept)
        start += widths[column]
    notes += _cell_notes([goal, *used]) + _input_notes(used, widths, kept)
    return Prepared(X, y, goal.name, [column.name for column in used], table.columns, notes)


def prepare_predictions(
    table: Table, target: str | None = None, inputs: Sequence[str] | None = None
) -> Prepared:
    """`target` holds the true values and each of `inputs` one model's predictions of them.

    Nothing is filled in, which would blame a model for a guess that it never made.
    """
    truths = (c.name for c in table.columns if c.can_be_target and c.name.lower() in TRUTH_NAMES)
    goal = _target(table, next(truths, None) if target is None else target)
    models = _chosen(table, goal, inputs, ("number",))
    for model in models:
        if model.levels:
            raise _unusable(model, "a model's predictions")
    if not 2 <= len(models) <= MAX_MODELS:
        raise TableError(
            f"Blending takes 2 to {MAX_MODELS} columns of predictions beside the true values "
            f"{quoted(goal.name)}, not {len(models):,}."
        )
    notes = table.notes + _aside_notes(table, {goal, *models}, by_choice=inputs is not None)
    kept = _complete_rows(table, [goal, *models], "without a true value or a prediction", notes)
    notes += _cell_notes([goal, *models])
    X = np.empty((int(kept.sum()), len(models)))
    for index, model in enumerate(models):
        X[:, index] = _values(model, kept)
    names = [model.name for model in models]
    return Prepared(X, _values(goal, kept), goal.name, names, table.columns, notes)


def _target(table: Table, name: str | None) -> Column:
    if name is not None:
        column = table.column(name)
        if not column.can_be_target:
            raise _unusable(column, "the target")
        return column
    for column in reversed(table.columns):
        if column.kind == "number":
            return column
    last = table.columns[-1]
    raise TableError(f"The table has no column of numbers to predict. {_unusable(last, 'used')}")


def _chosen(
    table: Table, goal: Column, names: Sequence[str] | None, kinds: tuple[Kind, ...]
) -> list[Column]:
    """In the table's order, and never the target itself."""
    others = [column for column in table.columns if column is not goal]
    if names is None:
        return [column for column in others if column.kind in kinds]
    wanted = set(table.select(list(names)))
    for column in others:
        if column in wanted and column.values is None and column.kind != "constant":
            raise _unusable(column, "an input")
    return [column for column in others if column in wanted and column.values is not None]


def _unusable(column: Column, role: str) -> TableError:
    message = f"Column {quoted(column.name)} cannot be {role}: it holds {HOLDS[column.kind]}"
    if place := column.first_unreadable:
        message += f", and {quoted(place.text)} in row {place.row} was not read as a number"
    return TableError(message + ".")


def _complete_rows(table: Table, columns: list[Column], lack: str, notes: list[str]) -> Mask:
    kept = np.ones(len(table.row_numbers), dtype=bool)
    for column in columns:
        kept &= ~np.isnan(_values(column, slice(None)))
    dropped = [table.row_numbers[index] for index in np.flatnonzero(~kept)]
    about = [f"Dropped {counted(len(dropped), 'row')} {lack}: {rows_at(dropped)}."] * bool(dropped)
    if kept.sum() < MIN_ROWS:
        too_few = f"The table has {counted(int(kept.sum()), 'usable row')}, and needs {MIN_ROWS}."
        raise TableError(" ".join([too_few, *about]))
    notes += about
    return kept


def _values(column: Column, rows: Mask | slice) -> Array:
    assert column.values is not None
    return column.values[rows].astype(np.float64)


def _indicated_levels(values: Array) -> Array:
    """Missing is a level of its own, −1. Of two levels, one says it all."""
    levels = np.unique(np.nan_to_num(values, nan=-1))
    return levels if len(levels) > 2 else levels[1:]


def _width(column: Column, kept: Mask) -> int:
    values = _values(column, kept)
    if column.levels:
        return len(_indicated_levels(values))
    return int(np.nanmin(values, initial=np.inf) < np.nanmax(values, initial=-np.inf))


def _encoded(column: Column, kept: Mask) -> Array | Mask:
    values = _values(column, kept)
    if column.levels:
        return np.equal.outer(np.nan_to_num(values, nan=-1), _indicated_levels(values))
    return np.nan_to_num(values, nan=float(np.nanmedian(values)))[:, None]


def _bulky_categories(widths: dict[Column, int], room: int) -> list[Column]:
    """The widest columns, as many as must go for the rest to fit."""
    bulky, total = [], sum(widths.values())
    for column in sorted(widths, key=widths.__getitem__, reverse=True):
        if total <= room:
            break
        bulky.append(column)
        total -= widths[column]
    return bulky


def _note(template: str, columns: list[Column]) -> list[str]:
    names = listed([quoted(column.name) for column in columns])
    return [template.format(counted(len(columns), "column"), names)] if columns else []


def _aside_notes(table: Table, taken: set[Column], *, by_choice: bool) -> list[str]:
    notes = []
    for kind, holds in HOLDS.items():
        aside = [c for c in table.columns if c.kind == kind and c not in taken]
        if by_choice and kind in ("number", "category"):
            notes += _note(f"Left out {{}} of {holds}, as chosen: {{}}.", aside)
        else:
            notes += _note(f"Set aside {{}} holding {holds}: {{}}.", aside)
        if kind == "text" and aside and aside[0].first_unreadable:
            notes[-1] += f" See {aside[0].first_unreadable}."
    return notes


def _cell_notes(columns: list[Column]) -> list[str]:
    notes = []
    if units := [f"{quoted(c.unit)} in {quoted(c.name)}" for c in columns if c.unit]:
        notes.append(f"Read {counted(len(units), 'column')} without a unit: {listed(units)}.")
    if faulty := [column for column in columns if column.unreadable]:
        cells = counted(sum(column.unreadable for column in faulty), "cell")
        firsts = listed([str(column.first_unreadable) for column in faulty], most=4)
        notes.append(f"Could not read {cells} as numbers, and took them as missing: see {firsts}.")
    return notes


def _input_notes(used: list[Column], widths: dict[Column, int], kept: Mask) -> list[str]:
    notes = []
    categories = [column for column in used if column.levels]
    if categories:
        total = counted(sum(widths[column] for column in categories), "input")
        notes += _note(f"Encoded {{}} of categories as {total} of 0 or 1: {{}}.", categories)
    numbers = [column for column in used if not column.levels]
    for columns, filler in (
        (numbers, "the column's median"),
        (categories, "a category of their own"),
    ):
        gaps = {column.name: int(np.isnan(_values(column, kept)).sum()) for column in columns}
        where = [f"{count:,} in {quoted(name)}" for name, count in gaps.items() if count]
        if where:
            cells = counted(sum(gaps.values()), "missing value")
            notes.append(f"Filled {cells} with {filler}: {listed(where)}.")
    return notes
