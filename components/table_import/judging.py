"""Which rows are held out: groups together, and in a time series the latest."""

import re
from dataclasses import replace

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from components.table_import.columns import Column
from components.table_import.limits import TableError
from components.table_import.preparation import Prepared
from components.table_import.questions import Answer
from components.table_import.reading import Table
from components.text import named, quoted
from theory.checks import Array
from theory.tabular import MIN_ROWS
from theory.tabular.groups import count, numbered
from theory.tabular.inputs import Rows

YEAR = re.compile(r"(?i)(.*[ _.-])?(year|jahr)")
TIME_NAME = re.compile(r"(?i)(.*[ _.-])?(time|t|day|week|month|period|date|ds|step)")
DAY_FIRST = re.compile(r"(1[3-9]|[23]\d)[-/]|\d\d?\.")
MANY_TIMES = 20  # enough to hold out whole dates


def arranged(table: Table, data: Prepared, rows: Rows, copies: Rows | None) -> Prepared:
    """`data`, which holds the table's `rows`, with its groups and order: if nothing is in doubt."""
    options = table.options
    labels = [c for c in table.columns if c.name != data.target and _repeats(c, rows)]
    group, clock = chosen(table, options.group), chosen(table, options.order)
    if options.order is None and not group:
        clock = _clock(table, data.target, rows, labels[:5])
    if options.group is None and not clock:
        group = _group(table, rows, [c for c in labels if _may_group(c, rows, data.y)])
    groups, judging = np.arange(len(rows)), ""
    if group:
        groups = _merged(_labels(group, rows), copies)
        judging = f"Rows with the same {quoted(group.name)} are held out together"
    elif copies is not None and options.group is None:
        groups, judging = copies, "Rows that repeat each other are held out together"
    judging += f": {count(groups):,} groups." if judging else ""
    if clock:
        times = np.nan_to_num(_times(clock)[0][rows], nan=-np.inf)
        order = np.argsort(times, kind="stable")
        if not group and len(np.unique(times)) >= MANY_TIMES:
            groups, judging = numbered(times), ""
        groups, rows = numbered(groups[order]), rows[order]
        data = replace(data, X=data.X[order], y=data.y[order], ordered=True)
        judging = f"The latest rows by {quoted(clock.name)} are held out. {judging}".strip()
    if count(groups) < MIN_ROWS:
        raise TableError(f"{judging} That is too few to judge by: it takes {MIN_ROWS}.")
    table.report.require_answers()
    return replace(
        data, row_numbers=table.row_numbers[rows].tolist(), groups=groups, judging=judging
    )


def chosen(table: Table, name: str | None) -> Column | None:
    return None if name is None or name.lower() == "none" else table.select([name])[0]


def _labels(column: Column, rows: Rows) -> Rows:
    """A row without a label stands alone."""
    labels = numbered(column.values[rows])
    return numbered(np.where(np.isnan(column.values[rows]), -1 - np.arange(len(rows)), labels))


def _repeats(column: Column, rows: Rows) -> bool:
    most = {"identifier": 0.99, "text": 0.5}.get(column.kind)
    return (
        most is not None
        and not column.unreadable
        and count(_labels(column, rows)) <= most * len(rows)
    )


def _may_group(column: Column, rows: Rows, y: Array) -> bool:
    """An identifier does. Other names may, if rows that share one have nearly the same target."""
    labels = _labels(column, rows)
    means = np.bincount(labels, y) / np.bincount(labels)
    scatter = np.sum((y - means[labels]) ** 2) / (len(y) - count(labels))
    return column.kind == "identifier" or bool(scatter < y.var() / 2)


def _merged(groups: Rows, copies: Rows | None) -> Rows:
    if copies is None:
        return groups
    links = coo_array(
        (np.ones(len(groups)), (groups, len(groups) + copies)), (2 * len(groups),) * 2
    )
    return numbered(connected_components(links, directed=False)[1][groups])


def _group(table: Table, rows: Rows, repeated: list[Column]) -> Column | None:
    """The one identifier that repeats. Other names that repeat may be a mere trait of the rows."""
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


def _clock(table: Table, target: str, rows: Rows, series: list[Column]) -> Column | None:
    """The dates that the rows are sorted by. Numbers that may be times are asked about."""
    found, doubtful = list[Column](), list[Column]()
    within = [np.zeros(len(rows), np.intp), *(_labels(column, rows) for column in series)]
    for column in (column for column in table.columns if column.name != target):
        low, high = np.fmin.reduce(column.values), np.fmax.reduce(column.values)
        is_date, days = column.kind == "date" or is_year(column), 3e4 < low < high < 5e4
        if is_date or (column.kind == "number" and (days or TIME_NAME.fullmatch(column.name))):
            times, known = _times(column)
            if any(_is_sorted(times[rows], labels) for labels in within):
                (found if is_date and known else doubtful).append(column)
    if doubtful and not found:
        table.report.ask(
            f"The rows follow {named([c.name for c in doubtful])}. Is that time, so that later "
            "rows are to be predicted from earlier ones?",
            *(Answer(f"{quoted(c.name)} is time", "order", [c.name]) for c in doubtful[:6]),
            Answer("The order means nothing", "order", ["none"]),
        )
    return max(found, key=lambda column: len(np.unique(column.values)), default=None)


def _is_sorted(times: Array, series: Rows) -> bool:
    """Either way, and with room for stragglers or for the jumps from one series to the next."""
    order = np.argsort(series, kind="stable")
    steps = np.sign(np.diff(times[order]))[np.diff(series[order]) == 0]
    lead, moves = abs(np.nansum(steps)), np.nansum(np.abs(steps))
    enough = lead > 3 * np.sqrt(moves) or (lead == moves and not series.any())
    return bool(len(np.unique(times)) > 3 and lead >= moves / 2 and enough)


def _times(column: Column) -> tuple[Array, bool]:
    """And whether they could be read. Other labels count in the order in which they first come."""
    import pandas as pd

    if not column.levels:
        return column.values, True
    day_first = any(map(DAY_FIRST.match, column.levels))
    dates = pd.to_datetime(column.levels, "coerce", day_first, utc=True, format="mixed")
    if dates.isna().mean() > 0.2:
        return np.where(np.isnan(column.values), np.nan, numbered(column.values)), False
    ranks = np.append(dates.to_series().rank(method="dense"), np.nan)
    return ranks[np.nan_to_num(column.values, nan=-1).astype(int)], True


def is_year(column: Column) -> bool:
    low, high = np.fmin.reduce(column.values), np.fmax.reduce(column.values)
    return bool(YEAR.fullmatch(column.name) and 1500 < low < high < 2200)
