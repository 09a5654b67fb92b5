"""How much each row of a blend counts, and the folds that judge it."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from re import Pattern

import numpy as np

from components.table_import.columns import Column
from components.table_import.judging import group_means
from components.table_import.limits import TableError
from components.table_import.preparation import PreparedBlend
from components.table_import.questions import Answer
from components.table_import.reading import Table, name_key
from components.text import quoted
from theory.tabular import count, numbered
from theory.types import Array, Rows


def column_for(table: Table, given: str | None, usual: Pattern[str]) -> Column | None:
    """The column that an option names, or else the first with the usual name."""
    if given is not None:
        return table.chosen(given)
    ignored = set(map(name_key, table.options.ignore))
    found = (column for column in table.columns if usual.fullmatch(column.name))
    return next((column for column in found if name_key(column.name) not in ignored), None)


def row_weights(table: Table, column: Column, rows: Rows, errors: Callable[[], Array]) -> Array:
    """From a column of numbers, or so that each series that a column names counts equally."""
    name, weights = quoted(column.name), column.values[rows]
    if column.levels or column.kind == "identifier":
        table.report.notes.append(f"Each {name} counts equally, whatever the size of its errors.")
        own = group_means(errors(), labels := numbered(weights))
        return np.divide(1, own, out=np.zeros_like(own), where=own > 0)[labels]
    if weights.min() < 0 or not weights.any():
        raise TableError(f"{name} cannot weigh the rows: it is negative, or all 0.")
    table.report.notes.append(f"Weighted the rows by {name}.")
    return weights


def ask_about_scales(table: Table, rows: Rows, errors: Callable[[], Array], y: Array) -> None:
    errors, distinct = cache(errors), cache(lambda: len(np.unique(y)))
    for series in (column for column in table.columns if column.kind in ("identifier", "category")):
        if (np.diff(values := series.values[rows]) > 0).all():
            continue
        if distinct() < 4 * count(labels := numbered(values)):  # one row's repeats are no series
            continue
        own = group_means(errors(), labels)
        if own.max() > 50 * np.quantile(own, 0.25, method="lower"):
            table.report.ask(
                f"Errors differ so much in size between the series in {quoted(series.name)} that "
                "the largest would decide the weights. How should the series count?",
                Answer("All equally", "weigh_by", [series.name]),
                Answer("By the size of their errors", "weigh_by", ["none"]),
            )
            return


def with_folds(table: Table, data: PreparedBlend, column: Column, rows: Rows) -> PreparedBlend:
    """The user's folds judge the weights, unless they would part groups or mix up the times."""
    name, values = quoted(column.name), column.values[rows]
    folds = numbered(np.nan_to_num(values, nan=-np.inf))
    groups = np.arange(len(rows)) if data.groups is None else data.groups
    of_group = np.empty(count(groups), np.intp)
    of_group[groups[::-1]] = folds[::-1]
    if np.isnan(values).any():
        fault = f"it is missing in row {table.row_numbers[rows[np.isnan(values).argmax()]]}"
    elif count(folds) < 2:
        fault = "it holds only one fold"
    elif data.ordered and (np.diff(folds) < 0).any():
        fault = "its folds do not follow each other in time"
    elif not np.ptp(of_group):
        fault = "every group of rows starts in the same fold"
    else:
        words = f"The {count(folds):,} folds in {name} judge the weights."
        if (of_group[groups] != folds).any():
            words += " A group that spans several counts to its first."
        return replace(data, folds=folds, judging=f"{data.judging} {words}".strip())
    if table.options.fold is not None:
        raise TableError(f"{name} cannot judge the weights: {fault}.")
    table.report.notes.append(f"{name} does not judge the weights, since {fault}.")
    return data
