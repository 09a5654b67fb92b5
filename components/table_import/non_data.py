"""Numbers that are not data: codes for a missing value, and totals."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from components.table_import.columns import Cells, Column, Numbers
from components.table_import.questions import Report
from components.text import counted, quoted
from theory.types import Array, Rows

NINES = re.compile(r"-9|-?99+(\.9+|[78])?|-?888+")
SAMPLE = 2_000  # rows that settle most matters in a long table
TOTAL_WORD = re.compile(r"(?i)total|sum|gesamt|\ball\b|合[计計]")


def without_codes(column: Column, values_here: list[float], report: Report) -> Column:
    """Negative nines far from the rest are missing. Other numbers like codes are only suspects."""
    column = replace(column, confirmed=values_here)
    if column.kind != "number":
        return column
    ends = _ends(column.values)
    nines = {code for code in ends if NINES.fullmatch(f"{code:.15g}")}
    repeated = {code for code, count in ends.items() if code < 0 and code % 1 == 0 and count > 2}
    if not nines | repeated:
        return column
    distinct, counts = np.unique(column.values[~np.isnan(column.values)], return_counts=True)
    codes = nines | repeated if len(distinct) > 7 else nines
    if len(rest := distinct[~np.isin(distinct, list(codes))]) < 2:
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


def _ends(values: Array) -> dict[float, int]:
    """How often the three lowest and highest values come, without sorting those between."""
    sample = np.unique(values[:: 1 + len(values) // SAMPLE])
    sample = sample[~np.isnan(sample)]
    low, high = sample[[2, -3]] if len(sample) > 2 else (np.inf, -np.inf)
    distinct, counts = np.unique(values[(values <= low) | (values >= high)], return_counts=True)
    return {distinct[at]: counts[at] for at in (0, 1, 2, -3, -2, -1) if len(distinct) > 2}


def total_rows(every: list[Cells | Numbers], columns: list[Column]) -> list[int]:
    """The first, last or labelled rows whose numbers are mostly sums of the rows beside them."""
    numbers = [column.values for column in columns if column.kind == "number"][:9]
    labelled = np.zeros(len(columns[0].values), bool)
    for cells, column in zip(every, columns, strict=True):
        if column.first_unreadable and isinstance(cells, Cells) and _may_say_total(cells.joined):
            found = [bool(TOTAL_WORD.search(str(one))) for one in cells.distinct]
            labelled |= np.array(found)[cells.codes]

    def adds_up(at: int, rows: Rows) -> bool:
        total = np.array([values[at] for values in numbers])
        own = np.abs(total)
        needed = max(1 if labelled[at] else 2, np.isfinite(own).sum() / 2)
        for some in (rows[:: 1 + len(rows) // SAMPLE], rows):
            parts = np.array([values[some] for values in numbers])
            if (is_largest := own > np.fmax.reduce(np.abs(parts), 1, initial=0)).sum() < needed:
                return False
        sums = np.abs(np.nansum(parts, axis=1) - total) <= own / 200
        return bool((sums & is_largest).sum() >= needed)

    if not numbers or labelled.mean() > 0.4:
        return []
    rows = np.arange(len(labelled))
    edges = [-1, *np.flatnonzero(labelled).tolist(), len(rows)]
    runs = [rows[start + 1 : stop] for start, stop in pairwise(edges)]
    totals = {
        at for k, at in enumerate(edges[1:-1]) if any(adds_up(at, r) for r in runs[k : k + 2])
    }
    for at in {0, len(rows) - 1, *edges[1:-1][-3:]}:
        if adds_up(at, np.delete(rows, [*totals, at])):
            totals.add(at)
    return sorted(totals)


def _may_say_total(texts: str) -> bool:
    """Many times faster than `TOTAL_WORD` on a million identifiers."""
    return any(map(texts.lower().__contains__, ("total", "sum", "gesamt", "all", "合")))
