"""Which rows are held out: groups together, and in a time series the latest."""

from array import array
from dataclasses import replace
from itertools import islice
from typing import TypeVar

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from components.table_import.columns import Column, has_fractions
from components.table_import.limits import TableError
from components.table_import.preparation import Prepared
from components.table_import.questions import Answer
from components.table_import.reading import Table
from components.table_import.time_order import find_clock, times_of
from components.text import named, quoted
from theory.tabular import MIN_ROWS, count, numbered, one_hot
from theory.types import Array, Rows

MANY_TIMES = 20  # enough to hold out whole dates
Data = TypeVar("Data", bound=Prepared)


def arranged(
    table: Table, data: Data, rows: Rows, copies: Rows | None, group: Column | None = None
) -> Data:
    """`data`, which holds the table's `rows`, with its groups and time order added.

    It refuses the table if any question is still open. `group` is used if the table and the user
    name no other.
    """
    options, order_by = table.options, table.chosen(table.options.order)
    clock = (order_by, times_of(order_by)[0]) if order_by else None
    others = [column for column in table.columns if column.name != data.target]
    if options.order is None and not table.chosen(options.group):
        names = (c for c in others if c.kind in ("identifier", "text", "category"))
        clock = find_clock(table, data.target, rows, [_labels(c, rows) for c in islice(names, 9)])
    if options.group is not None or clock:
        group = table.chosen(options.group)
    else:
        repeated = [column for column in others if _may_group(column, rows, data)]
        group = _group(table, rows, repeated) or group
    groups, judging = np.arange(len(rows)), ""
    if group:
        groups = _merged(_labels(group, rows), copies)
        judging = f"Rows with the same {quoted(group.name)} are held out together"
    elif copies is not None and options.group is None:
        groups, judging = copies, "Rows that repeat each other are held out together"
    judging += f": {count(groups):,} groups." if judging else ""
    if clock:
        name, times = clock[0].name, np.nan_to_num(clock[1][rows], nan=-np.inf)
        order = np.argsort(times, kind="stable")
        if not group and len(np.unique(times)) >= MANY_TIMES:
            groups, judging = numbered(times), ""
        groups, rows = numbered(groups[order]), rows[order]
        data = replace(data, X=data.X[order], y=data.y[order], ordered=True)
        judging = f"The latest rows by {quoted(name)} are held out. {judging}".strip()
    if count(groups) < MIN_ROWS:
        raise TableError(f"{judging} That is too few to judge by: it takes {MIN_ROWS}.")
    table.report.require_answers()
    # A list of a million numbers would take four times the memory.
    row_numbers = array("q", table.row_numbers[rows].astype(np.int64).tobytes())
    return replace(data, row_numbers=row_numbers, groups=groups, judging=judging)


def _labels(column: Column, rows: Rows) -> Rows:
    """Each row's group. A row without a label is a group of its own."""
    labels, gaps = numbered(values := column.values[rows]), np.isnan(values)
    return numbered(np.where(gaps, -1 - np.arange(len(rows)), labels)) if gaps.any() else labels


def _may_group(column: Column, rows: Rows, data: Prepared) -> bool:
    """Whether it may mark groups: a repeating identifier, or labels whose rows are much alike."""
    if column.unreadable or column.kind in ("date", "hidden"):
        return False
    if has_fractions(values := column.values[rows]):
        return False
    labels, y = _labels(column, rows), data.y
    if column.kind == "identifier":
        return count(labels) < 0.99 * len(y) and "fold" not in column.name.lower()
    if not MIN_ROWS <= count(labels) <= len(y) / 2:
        return False
    # The numbers that classes go by mean nothing, so each class is a target of its own.
    targets = one_hot(y, len(data.classes)).T if data.classes else y[None]
    if sum(_scatter(t, labels) * t.var() for t in targets) > 0.5 * targets.var(axis=1).sum():
        return False
    if column.kind == "text":
        return True
    # An input marks groups only if the rows that share a value are nearly copies of each other.
    follows = (abs(np.corrcoef(np.nan_to_num(values), t)[0, 1]) for t in targets if t.var())
    is_amount = not column.levels and max(follows, default=0) > 0.7
    apart = [_scatter(x, labels) for x in data.X.T[:: 1 + data.X.shape[1] // 20]]
    varying = [scatter for scatter in apart if scatter > 1e-12]
    return not is_amount and bool(varying) and bool(np.median(varying) < 0.1)


def group_means(values: Array, labels: Rows) -> Array:
    return np.asarray(np.bincount(labels, values) / np.bincount(labels))


def _scatter(values: Array, labels: Rows) -> float:
    """The variance among rows of one label, as a share of that among all rows."""
    within = np.sum((values - group_means(values, labels)[labels]) ** 2) / (
        len(values) - count(labels)
    )
    return float(within / (values.var() or 1))


def _merged(groups: Rows, copies: Rows | None) -> Rows:
    if copies is None:
        return groups
    rows = len(groups)
    links = coo_array((np.ones(rows), (groups, rows + copies)), (2 * rows, 2 * rows))
    return numbered(connected_components(links, directed=False)[1][groups])


def _group(table: Table, rows: Rows, repeated: list[Column]) -> Column | None:
    """The group column, if exactly one identifier repeats. Other candidates lead to a question."""
    repeated = sorted(repeated, key=lambda column: column.kind == "identifier")
    different = list({_labels(column, rows).tobytes(): column for column in repeated}.values())
    usable = [column for column in different if count(_labels(column, rows)) >= MIN_ROWS]
    if [column.kind for column in usable] == ["identifier"]:
        return usable[0]
    if names := [column.name for column in different]:
        few = "" if usable else f", but it takes {MIN_ROWS} groups to hold some out"
        table.report.ask(
            f"Values repeat in {named(names)}{few}. Do such rows belong "
            "together, like one patient's visits?",
            *(Answer(f"By {quoted(c.name)}", "group", [c.name]) for c in usable[:6]),
            *([] if usable else [Answer("Use as categories", "categories", names)]),
            Answer("They are independent", "group", ["none"]),
        )
    return None
