"""Whether a table is sorted by time, and each row's time."""

import re

import numpy as np

from components.table_import.columns import Column
from components.table_import.questions import Answer
from components.table_import.reading import Table
from components.text import named, quoted
from theory.tabular import numbered
from theory.types import Array, Rows

YEAR = re.compile(r"(?i)(.*[ _.-])?(year|jahr)")
TIME_NAME = re.compile(r"(?i)(.*[ _.-])?(time|t|day|week|month|period|date|ds|step)")
DAY_FIRST = re.compile(r"(?<![\d/-])((1[3-9]|[23]\d)[-/]\d|\d\d?\.\d\d?\.\d)")
Clock = tuple[Column, Array]  # with each row's time, which is slow to read


def find_clock(table: Table, target: str, rows: Rows, series: list[Rows]) -> Clock | None:
    """The dates that the rows are sorted by. Values that only may be times are asked about."""
    found, doubtful = list[Clock](), list[Clock]()
    for column in table.columns:
        is_date = column.kind == "date" or is_year(column)
        if column.name != target and (is_date or _may_be_time(column)):
            times, is_read = times_of(column)
            if any(_is_sorted(times[rows], labels) for labels in [np.zeros_like(rows), *series]):
                (found if is_date and is_read else doubtful).append((column, times))
    if doubtful and not found:
        table.report.ask(
            f"The rows may follow {named([c.name for c, _ in doubtful])}. Is that time, so that "
            "later rows are to be predicted from earlier ones?",
            *(Answer(f"{quoted(c.name)} is time", "order", [c.name]) for c, _ in doubtful[:6]),
            Answer("The order means nothing", "order", ["none"]),
        )
    return max(found, key=lambda clock: len(np.unique(clock[0].values)), default=None)


def is_year(column: Column) -> bool:
    low, high = np.fmin.reduce(column.values), np.fmax.reduce(column.values)
    return bool(YEAR.fullmatch(column.name) and 1500 < low < high < 2200)


def _may_be_time(column: Column) -> bool:
    """Whether it is named like a time, or holds a spreadsheet's days at most a month apart."""
    low, high = np.fmin.reduce(column.values), np.fmax.reduce(column.values)
    are_days = 30_000 < low < high < min(50_000, low + 31 * len(column.values))
    return column.kind == "number" and bool(are_days or TIME_NAME.fullmatch(column.name))


def times_of(column: Column) -> tuple[Array, bool]:
    """Each row's time, and whether it was read. Unread labels count in order of appearance."""
    from pandas import to_datetime
    from pandas.tseries.api import guess_datetime_format

    if not column.levels:
        return column.values, True
    day_first = any(map(DAY_FIRST.search, column.levels))
    for form in (guess_datetime_format(column.levels[0], day_first) or "mixed", "mixed"):
        dates = to_datetime(column.levels, "coerce", day_first, utc=True, format=form)
        if not dates.hasnans:
            break
    ranks = np.append(dates.to_series().rank(method="dense"), np.nan)
    times = ranks[np.nan_to_num(column.values, nan=-1).astype(int)]
    # Without its full year, a date that breaks the order may be misread, as "Jan-10" is.
    steps = np.diff(times)
    goes_both_ways = (steps > 0).any() and (steps < 0).any()
    breaks_order = goes_both_ways and _is_sorted(times, np.zeros(len(times)))
    if dates.isna().mean() > 0.2 or (breaks_order and not re.search(r"\d{4}", column.levels[0])):
        return np.where(np.isnan(column.values), np.nan, numbered(column.values)), False
    return times, True


def _is_sorted(times: Array, series: Rows | Array) -> bool:
    """Whether times mostly rise, or mostly fall, within each series. A few may be out of order."""
    order = np.argsort(series, kind="stable")
    steps = np.sign(np.diff(times[order]))[np.diff(series[order]) == 0]
    lead, moves = abs(np.nansum(steps)), np.nansum(np.abs(steps))
    beyond_chance = lead > 3 * np.sqrt(moves) or (lead == moves and not series.any())
    return bool(len(np.unique(times)) > 2 and lead >= moves / 2 and beyond_chance)
