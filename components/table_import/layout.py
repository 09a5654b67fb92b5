"""From a file's rows to a frame of cells, without the rows that are not data."""

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from components.table_import import limits
from components.table_import.cells import Cell, text_of
from components.table_import.header import Profile
from components.table_import.limits import MARGIN, TableError
from components.text import counted, rows_at

if TYPE_CHECKING:
    from pandas import DataFrame

SAMPLE_ROWS = 80
FOOTER_ROWS = 40
TOTAL = re.compile(
    r"(?i)((grand |sub)?tota(l|le|ls|al)|sum|summe|summa|suma|somme|gesamt|average|mean|median"
    r"|count|rows|records|合计|合計) ?:?"
)


class Row(NamedTuple):
    number: int  # as an editor or a spreadsheet shows it
    cells: list[Cell]
    fields: int  # how many the line had, empty ones included; 0 in a workbook


class Source(NamedTuple):
    rows: Iterable[Row]
    notes: list[str]
    separator: str = ""
    sheets: Sequence[str] = ()
    sheet: str = ""
    nominal: Sequence[str] = ()  # the columns that the file itself calls categories


def lay_out(source: Source, header_row: int | None) -> tuple["DataFrame", int]:
    """The cells under their titles, by row number, and the row of the titles: 0 for none."""
    import pandas as pd

    rows, notes = _filled_rows(source.rows), source.notes
    at = next((i for i, row in enumerate(rows) if row.number == header_row), None)
    if header_row and at is None:
        last = rows[-1].number
        why = f"lies past the last row, {last:,}" if header_row > last else "is empty"
        raise TableError(f"Row {header_row} {why}, so it cannot hold the names.")
    sample = [row.cells for row in rows[at or 0 :][:SAMPLE_ROWS]]
    profile = Profile(sample)
    at = profile.header(sample) if header_row is None else at
    top = next((i for i, row in enumerate(sample) if profile.is_data(row)), 0) if at is None else at
    titles, first, end = ([], top, len(rows)) if at is None else (rows[at].cells, at + 1, len(rows))
    while titles and first < min(end, top + SAMPLE_ROWS) and _is_remark(rows[first], profile):
        first += 1
    while end > max(first, len(rows) - FOOTER_ROWS) and _ends_in_footer(rows[first:end], profile):
        end -= 1
    body = [row for row in rows[first:end] if row.cells != titles]
    if not body:
        raise TableError("The file has no rows of data below its first row.")

    model = sorted(body[:SAMPLE_ROWS], key=lambda row: row.fields)[min(len(body), SAMPLE_ROWS) // 2]
    if at is not None:
        model = _with_index_column(rows[at], body[:SAMPLE_ROWS], profile)
    for row in body:
        if row.fields > model.fields and len(row.cells) > len(model.cells):
            other = ", or choose another row of names" if header_row else ""
            raise TableError(
                f"Row {row.number} has {row.fields} cells, but row {model.number} has "
                f"{model.fields}, so column {len(model.cells) + 1} has no place. Put quotation "
                f"marks around any value that contains the separator{other}."
            )
    remarks = {
        "Skipped {} above the table": rows[:top],
        "Skipped {} of units or other text below the names": rows[top + 1 : first],
        "Skipped {} repeating the names": [row for row in rows[first:end] if row.cells == titles],
        "Skipped {} of totals or notes below the table": rows[end:],
        "Found {} with fewer cells than the others, and took the last cells as missing": [
            row for row in body if 0 < row.fields < len(model.cells)
        ],
    }
    for what, some in remarks.items():
        where = rows_at([row.number for row in some])
        notes += [f"{what.format(counted(len(some), 'row'))}: {where}."] * bool(some)
    if header_row is None and not titles:
        notes.append("No row of names was found, so the columns are numbered.")
    elif header_row is None and profile.values(
        [re.sub(r".*[^\W\d].*", "", text_of(t)) for t in titles]
    ):
        notes.append(f"Row {model.number} was read as the names, though it holds numbers.")

    width = max(len(row.cells) for row in (model, *body))
    if len(body) > limits.MAX_ROWS:
        raise TableError(limits.TOO_MANY_ROWS)
    if len(body) * width > limits.MAX_CELLS:
        raise TableError(f"The table has more than {limits.MAX_CELLS:,} cells. Save fewer of them.")
    for row in (model, *body):
        if len(row.cells) < width:
            row.cells.extend([""] * (width - len(row.cells)))
    names = pd.Index([text_of(cell) if titles else None for cell in model.cells], object)
    cells = np.array([row.cells for row in body], object)
    frame = pd.DataFrame(cells, [row.number for row in body], names, dtype=object, copy=False)
    return frame, model.number if titles else 0


def _filled_rows(rows: Iterable[Row]) -> list[Row]:
    kept = []
    for row in rows:
        while row.cells and row.cells[-1] == "":
            row.cells.pop()
        if len(row.cells) > limits.MAX_COLUMNS + MARGIN:
            raise TableError(limits.TOO_MANY_COLUMNS.format(row.number))
        if row.cells:
            kept.append(row)
        if len(kept) > limits.MAX_ROWS + MARGIN:
            raise TableError(limits.TOO_MANY_ROWS)
    if not kept:
        raise TableError("The file is empty.")
    return kept


def _is_remark(row: Row, profile: Profile) -> bool:
    return profile.words(row.cells) and not profile.values(row.cells)


def _ends_in_footer(rows: list[Row], profile: Profile) -> bool:
    last = rows[-1].cells
    if profile.numeric and not profile.values(last):
        return profile.words(last) or not profile.is_wide(last)
    # "Average" among other rows of "Average" is a category, not a total.
    totals = (cell for cell in last if TOTAL.fullmatch(text_of(cell)))
    return any(all(cell not in row.cells for row in rows[-2000:-1]) for cell in totals)


def _with_index_column(header: Row, data: list[Row], profile: Profile) -> Row:
    """R leaves the column of row names out of the header altogether."""
    rows = [row for row in data if profile.is_wide(row.cells)]
    one_short = all(row.fields == header.fields + 1 for row in rows)
    last_is_used = any(len(row.cells) > header.fields for row in rows)
    if one_short and last_is_used and len({row.cells[0] for row in rows}) == len(rows):
        return Row(header.number, ["", *header.cells], header.fields + 1)
    return header
