"""Numbers that are not data: codes for a missing value, and totals."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from components.table_import.columns import Cells, Column
from components.table_import.questions import Report
from components.text import counted, quoted
from theory.types import Array

NINES = re.compile(r"-9|-?99+(\.9+|[78])?|-?888+")
TOTAL_WORD = re.compile(r"(?i)total|sum|gesamt|\ball\b|合[计計]")


def without_codes(column: Column, values_here: list[float], report: Report) -> Column:
    """Negative nines far from the rest are missing. Other numbers like codes are only suspects."""
    distinct, counts = np.unique(column.values[~np.isnan(column.values)], return_counts=True)
    ends = {distinct[at]: counts[at] for at in (0, 1, 2, -3, -2, -1) if len(distinct) > 2}
    nines = {code for code in ends if NINES.fullmatch(f"{code:.15g}")}
    repeated = {code for code, count in ends.items() if code < 0 and code % 1 == 0 and count > 2}
    codes = nines | repeated if len(distinct) > 7 else nines
    rest, column = distinct[~np.isin(distinct, list(codes))], replace(column, confirmed=values_here)
    if column.kind != "number" or len(rest) < 2:
        return column
    for code in sorted(codes.difference(values_here)):
        text, far = f"{code:.15g}", max(rest[0] - code, code - rest[-1]) / np.ptp(rest)
        only_negative = code < 0 <= distinct[1] and len(rest) > 9
        is_striking = code in nines and code % 1 == 0 and (ends[code] > 2 or code < -99)
        if code in nines and code < -9 and (far > 1 or only_negative):
            values = np.where(column.values == code, np.nan, column.values)
            column = replace(column, values=values, gaps=[*column.gaps, text])
            report.notes.append(
                f"Read −{text[1:]} as missing, since it lies far from the other values: "
                f"{counted(ends[code], 'cell')} in {quoted(column.name)}."
            )
        elif far > (0.25 if is_striking else 1) or (
            only_negative and (code < -1 or ends[code] == counts.max())
        ):
            column = replace(column, suspects=[*column.suspects, text])
    return column


def total_rows(every: list[Cells], columns: list[Column]) -> list[int]:
    """The first, last or labelled rows whose numbers are mostly sums of the rows beside them."""
    numbers = [column.values for column in columns if column.kind == "number"][:9]
    values, labelled = np.array(numbers).T, np.zeros(len(columns[0].values), bool)
    for cells in (c for c, column in zip(every, columns, strict=True) if column.first_unreadable):
        labelled |= np.array([bool(TOTAL_WORD.search(str(c))) for c in cells.distinct])[cells.codes]

    def adds_up(at: int, parts: Array) -> bool:
        own, largest = np.abs(values[at]), np.nan_to_num(np.abs(parts)).max(axis=0, initial=0)
        sums = (np.abs(np.nansum(parts, axis=0) - values[at]) <= own / 200) & (own > largest)
        return bool(sums.sum() >= max(1 if labelled[at] else 2, np.isfinite(own).sum() / 2))

    if not numbers or labelled.mean() > 0.4:
        return []
    edges = [-1, *np.flatnonzero(labelled).tolist(), len(values)]
    runs = [values[start + 1 : stop] for start, stop in pairwise(edges)]
    found = {at for k, at in enumerate(edges[1:-1]) if any(adds_up(at, r) for r in runs[k : k + 2])}
    for at in {0, len(values) - 1, *edges[1:-1][-3:]}:
        if adds_up(at, np.delete(values, [*found, at], axis=0)):
            found.add(at)
    return sorted(found)
