"""From a table of inputs and a target to the arrays of a forecast."""

import numpy as np

from components.table_import import preparation as steps
from components.table_import.columns import Column
from components.table_import.judging import arranged
from components.table_import.leaks import leaking_columns
from components.table_import.limits import MAX_CELLS, MAX_COLUMNS, TableError
from components.table_import.questions import Report
from components.table_import.reading import Table
from components.table_import.target import forecast_target
from components.table_import.task import require_earlier_classes, target_values
from components.text import counted, listed, quoted
from theory.tabular import copies
from theory.types import Array, Rows


def prepare(table: Table) -> steps.Prepared:
    """The target is predicted from all other numbers and categories."""
    report, doubts = table.report, len(table.report.questions)
    goal = forecast_target(table)
    is_sure = len(report.questions) == doubts
    chosen = steps.chosen_inputs(table, [goal], ("number", "category"))
    lack = f"with no {'class' if goal.levels else 'number'} for the target"
    rows = steps.complete_rows(table, [goal], lack)
    y, classes = target_values(table, goal, rows, may_ask=is_sure)
    widths = {column: _width(column, rows) for column in chosen}
    flat, bulky = [column.name for column in chosen if not widths[column]], []
    while sum(widths.values()) > min(MAX_COLUMNS, MAX_CELLS // len(y)):
        widths[widest := max(widths, key=widths.__getitem__)] = 0
        bulky.append(widest.name)
    report.note_columns("Set aside {} with one value in the rows that remain", flat)
    report.note_columns("Set aside {} of categories that would make the table too wide", bulky)
    if not (used := [column for column in chosen if widths[column]]):
        nothing = f"No column is left to predict {quoted(goal.name)} from."
        raise TableError(" ".join([nothing, *report.notes[-3:]]))
    steps.question_cells(table, goal, used)

    X, owners = _encoded({column: widths[column] for column in used}, rows, report)
    if is_sure:
        # Leaks are sought in complete rows only, since a filled gap would break an exact formula.
        whole = ~np.any([np.isnan(c.values[rows]) for c in used if not c.levels], axis=0)
        tried = np.flatnonzero(whole) if 0.5 < whole.mean() < 1 else np.arange(len(y))
        leak = (
            "The target follows exactly from {}, which suggests a leak: something computed from "
            "the target, or not known when you predict"
        )
        found = leaking_columns(X, y, tried, bool(classes))
        steps.ask_to_keep(table, leak, [owners[at] for at in found])
    weights = [column for column in used if steps.ROW_WEIGHTS.fullmatch(column.name)]
    steps.ask_to_keep(table, "A forecast cannot weigh its rows by {}", weights)
    prepared = steps.Prepared(X, y, goal.name, [column.name for column in used], classes=classes)
    prepared = arranged(
        table, prepared, rows, copies(X if classes else X[:, _steady_columns(X, y)], y)
    )
    require_earlier_classes(prepared, report)
    return prepared


def _steady_columns(X: Array, y: Array) -> Rows | slice:
    """The columns by which to recognise copies of a row.

    They are those that repeat whenever a many-valued target does, which leaves out a row counter.
    """
    _, first, value_of_row = np.unique(y, return_index=True, return_inverse=True)
    again = np.flatnonzero(first[value_of_row] != np.arange(len(y)))[:200]
    if len(first) < max(len(y) / 20, 20) or len(again) < 10:
        return slice(None)
    steady = (X[again] == X[first[value_of_row[again]]]).mean(axis=0) > 0.9
    return np.flatnonzero(steady) if 0.5 < steady.mean() < 1 else slice(None)


def _encoded(widths: dict[Column, int], rows: Rows, report: Report) -> tuple[Array, list[Column]]:
    """The inputs, and the column that each comes from."""
    X, owners = np.empty((len(rows), sum(widths.values()))), list[Column]()
    for column in widths:
        values = column.values[rows]
        if column.levels:  # one-hot, with missing as a level; two levels need one column
            codes = np.nan_to_num(values, nan=-1)
            block = codes[:, None] == np.unique(codes)[-widths[column] :]
        else:
            block = np.where(np.isnan(values), np.nanmedian(values), values)[:, None]
        X[:, len(owners) : len(owners) + widths[column]] = block
        owners += [column] * widths[column]
    total = counted(sum(widths[column] for column in widths if column.levels), "input")
    report.note_columns(
        f"Encoded {{}} of categories as {total} of 0 or 1", [c.name for c in widths if c.levels]
    )
    for filler, labels in (("the column's median", False), ("a category of their own", True)):
        gaps = {c.name: np.isnan(c.values[rows]).sum() for c in widths if bool(c.levels) == labels}
        if where := [f"{count:,} in {quoted(name)}" for name, count in gaps.items() if count]:
            filled = counted(sum(gaps.values()), "missing value")
            report.notes.append(f"Filled {filled} with {filler}: {listed(where)}.")
    return X, owners


def _width(column: Column, rows: Rows) -> int:
    values = np.unique(column.values[rows])
    count = len(values) if column.levels else np.isfinite(values).sum()
    return int(count if column.levels and count > 2 else count > 1)
