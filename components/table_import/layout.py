"""From a file's rows to a grid of cells, without the rows that are not data."""

import re
from collections.abc import Collection, Iterable
from itertools import groupby
from typing import NamedTuple

import numpy as np

from components.table_import.blocks import Block
from components.table_import.cells import Row, text_of
from components.table_import.grid import Grid, Stored
from components.table_import.header import Profile
from components.table_import.limits import MARGIN, MAX_COLUMNS, TOO_MANY_COLUMNS, Limits, TableError
from components.table_import.questions import Answer, Report
from components.text import named

SAMPLE_ROWS = 80
FOOTER_ROWS = 40
TOTAL = re.compile(
    r"(?i)((grand |sub)?tota(l|le|ls|al)|sum|summe|summa|suma|somme|gesamt|average|mean|median"
    r"|count|rows|records|sd|std|stdev|minimum|maximum|合计|合計)( \d{4}| ?\(.*\))? ?:?"
)


class Source(NamedTuple):
    rows: Iterable[Row | Block]  # those that may be names or footnotes are never in a block
    separator: str = ""
    nominal: Collection[str] = ()  # the columns that the file itself calls categories
    hidden: Collection[int] = ()  # columns, by position


def lay_out(source: Source, header_row: int | None, report: Report, limits: Limits) -> Grid:
    rows, blocks = _filled_rows(source.rows, limits)
    given = [at for at, row in enumerate(rows) if row.number == header_row]
    if header_row and not given:
        raise TableError(f"Row {header_row} is empty or past the end, so it cannot hold the names.")
    sample = [row.cells for row in rows[given[0] if given else 0 :][:SAMPLE_ROWS]]
    profile = Profile(sample)
    top, is_header = (given[0], True) if given else profile.header(sample)
    if header_row is None and is_header is None:
        number, cells = rows[top].number, named([text_of(cell) for cell in rows[top].cells], 4)
        answers = Answer("Names", "header_row", [str(number)]), Answer("Data", "header_row", ["0"])
        report.ask(f"Row {number} has {cells}. Are these the columns' names, or data?", *answers)
        report.require_answers()  # every later step needs the columns' names
    titles = [] if header_row == 0 or is_header is False else rows[top].cells
    if not titles:
        top = next((at for at in range(top) if profile.is_data(sample[at])), top)
    first, end = top + bool(titles), len(rows)
    while titles and first < min(end, top + SAMPLE_ROWS) and _is_remark(rows[first], profile):
        first += 1
    while end > max(first, len(rows) - FOOTER_ROWS) and _ends_in_footer(rows[first:end], profile):
        end -= 1
    body = [row for row in rows[first:end] if row.cells != titles]
    if not body:
        raise TableError("The file has no rows of data below its first row.")

    usual = sorted(body[:SAMPLE_ROWS], key=lambda row: row.fields)[min(len(body), SAMPLE_ROWS) // 2]
    model = _with_index_column(rows[top], body[:SAMPLE_ROWS], profile) if titles else usual

    def is_long(row: Row | Block) -> bool:
        return row.fields > model.fields and len(row.cells) > len(model.cells)

    regular, inner = [], rows[first:end]
    for block in blocks:
        if is_long(block) or block.fields < len(model.cells) or block.may_repeat(titles):
            inner += block.rows()
        else:
            regular.append(block)
    body = sorted((row for row in inner if row.cells != titles), key=_start)
    for row in body:
        if is_long(row):
            raise TableError(
                f"Row {row.number} has {row.fields} cells, but row {model.number} has "
                f"{model.fields}. Put quotation marks around any value that contains the "
                "separator, or choose another row of names."
            )
    for what, some in {
        "Skipped {} above the table": rows[:top],
        "Skipped {} of units or other text below the names": rows[top + 1 : first],
        "Skipped {} repeating the names": [row for row in inner if row.cells == titles],
        "Skipped {} of totals or notes below the table": rows[end:],
        "Found {} with fewer cells than the others, and took the last cells as missing": [
            row for row in body if 0 < row.fields < len(model.cells)
        ],
    }.items():
        report.note_rows(what, sorted(row.number for row in some))
    if header_row is None and not titles:
        report.notes.append("No row of names was found, so the columns are numbered.")
    elif header_row is None and profile.values(titles):
        report.notes.append(f"Row {model.number} was read as the names, though it holds numbers.")

    width = max([len(row.cells) for row in (model, *body)] + [len(b.cells) for b in regular])
    limits.check_rows(height := len(body) + sum(len(block.numbers) for block in regular))
    limits.check_cells(height * width)
    for row in (model, *body):
        row.cells.extend([""] * (width - len(row.cells)))
    names = [text_of(cell) if titles else None for cell in model.cells]
    numbers = np.sort(np.concatenate([[row.number for row in body], *(b.numbers for b in regular)]))
    about = model.number if titles else 0, source.separator, source.nominal, source.hidden
    return Grid(names, _columns(body, regular, width), numbers, *about)


def _start(row: Row | Block) -> int:
    return row.number if isinstance(row, Row) else int(row.numbers[0])


def _columns(rows: list[Row], blocks: list[Block], width: int) -> list[Stored]:
    if not blocks:
        return list(np.array([row.cells for row in rows], object).T)
    import pyarrow as pa

    chunks: list[list[pa.Array]] = [[] for _ in range(width)]
    both: list[Row | Block] = [*rows, *blocks]
    for kind, run in groupby(sorted(both, key=_start), type):
        if kind is Row:
            for own, cells in zip(chunks, zip(*(r.cells for r in run), strict=True), strict=True):
                own.append(pa.array(cells, pa.string()))
            continue
        for columns in (block.cells for block in run if isinstance(block, Block)):
            empty = [pa.repeat("", len(columns[0]))]
            for at, own in enumerate(chunks):
                own += columns[at].chunks if at < len(columns) else empty
    return list(map(pa.chunked_array, chunks))


def _filled_rows(found: Iterable[Row | Block], limits: Limits) -> tuple[list[Row], list[Block]]:
    rows, blocks, height, cells = [], [], 0, 0
    for row in found:
        if isinstance(row, Block):
            blocks += [row] if row.cells else []
            height += len(row.numbers)
            cells += 2 * len(row.numbers) * len(row.cells)
        elif row.trimmed().cells:
            if len(row.cells) > MAX_COLUMNS + MARGIN:
                raise TableError(TOO_MANY_COLUMNS.format(row.number))
            rows.append(row)
            height, cells = height + 1, cells + len(row.cells)
        limits.check_rows(height - MARGIN)
        limits.check_cells(cells // 2)  # single rows count half, as some may yet be left out
    if not rows:
        raise TableError("The file is empty.")
    return rows, blocks


def _is_remark(row: Row, profile: Profile) -> bool:
    return bool(profile.words(row.cells)) and not profile.values(row.cells)


def _ends_in_footer(rows: list[Row], profile: Profile) -> bool:
    last = rows[-1].cells
    if profile.numeric and not profile.values(last):
        return bool(profile.words(last)) or not profile.is_wide(last)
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
