"""From a stream of rows to named columns of text, leaving out the rows that are not data."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, zip_longest

from components.table_import import limits
from components.table_import.cells import JOINT, NATIVE
from components.table_import.errors import TableError
from components.table_import.header import SAMPLE_ROWS, Profile, find_start
from components.table_import.names import distinct_names
from components.table_import.rows import Row
from components.text import counted, rows_at

BATCH_CELLS = 100_000
FOOTER_ROWS = 40
TOTAL = re.compile(
    r"((grand |sub)?tota(l|le|ls|al)|sum|summe|summa|suma|somme|gesamt|average|mean|median|count"
    r"|rows|records|合计|合計) ?:?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class TextColumn:
    """The cells are kept joined, which takes a tenth of the memory of separate strings."""

    name: str
    unnamed: bool  # though the other columns have names
    pieces: list[str]

    def cells(self) -> list[str]:
        return JOINT.join(self.pieces).split(JOINT)


@dataclass(frozen=True)
class Grid:
    columns: list[TextColumn]
    row_numbers: list[int]
    notes: list[str]


def lay_out(rows: Iterator[Row]) -> Grid:
    sample = list(islice(rows, SAMPLE_ROWS))
    if not sample:
        raise TableError("The file is empty.")
    start = find_start(sample)
    header = start.header
    body = _Body(header or _usual_row(start.data), start.profile)
    repeats = []
    for row in chain(start.data, rows):
        if header and row.cells == header.cells:
            repeats.append(row.number)
        else:
            body.add(row)
    footer = body.finish()
    if not body.row_numbers:
        raise TableError("The file has no rows of data below its first row.")

    skipped = {
        "above the table": [row.number for row in start.above],
        "of units or other text below the names": [row.number for row in start.below],
        "repeating the names": repeats,
        "of totals or notes below the table": footer,
    }
    notes = [
        f"Skipped {counted(len(numbers), 'row')} {what}: {rows_at(numbers)}."
        for what, numbers in skipped.items()
        if numbers
    ]
    if body.short:
        notes.append(
            f"Found {counted(len(body.short), 'row')} with fewer cells than the others, and took "
            f"the last cells as missing: {rows_at(body.short)}."
        )
    if header is None:
        notes.append("No row of names was found, so the columns are numbered.")
    elif start.profile.values(header):
        notes.append(f"Row {header.number} was read as the names, though it holds numbers.")
    columns = _named_columns(header.cells if header else [], body, notes)
    if len(columns) > limits.MAX_COLUMNS:
        raise limits.too_many_columns((header or start.data[0]).number)
    return Grid(columns, body.row_numbers, notes)


class _Body:
    """Gathers rows into columns, holding the latest back in case they are a footer."""

    def __init__(self, model: Row, profile: Profile) -> None:
        self._model, self._profile = model, profile
        self._waiting: list[Row] = []
        self._width = len(model.cells)
        self.pieces: list[list[str]] = [[] for _ in model.cells]
        self.row_numbers: list[int] = []
        self.short: list[int] = []

    def add(self, row: Row) -> None:
        self._waiting.append(row)
        self._width = max(self._width, len(row.cells))
        if len(self.row_numbers) + len(self._waiting) > limits.MAX_ROWS + FOOTER_ROWS:
            raise limits.too_many_rows()
        if (len(self._waiting) - FOOTER_ROWS) * self._width > BATCH_CELLS:
            self._store(self._waiting[:-FOOTER_ROWS])
            del self._waiting[:-FOOTER_ROWS]

    def finish(self) -> list[int]:
        """Store the last rows, and return the numbers of those that were a footer."""
        footer: list[int] = []
        while self._waiting and len(footer) < FOOTER_ROWS and self._ends_in_footer():
            footer.insert(0, self._waiting.pop().number)
        if self._waiting:
            self._store(self._waiting)
        if len(self.row_numbers) > limits.MAX_ROWS:
            raise limits.too_many_rows()
        return footer

    def _ends_in_footer(self) -> bool:
        last, profile = self._waiting[-1], self._profile
        if profile.numeric and not profile.values(last):
            return profile.words(last) > 0 or not profile.is_wide(last)
        # "Average" among other rows of "Average" is a category, not a total.
        return any(
            TOTAL.fullmatch(cell) and not any(cell in row.cells for row in self._waiting[:-1])
            for cell in last.cells
        )

    def _store(self, rows: list[Row]) -> None:
        model = self._model
        for row in rows:
            if row.fields > model.fields and len(row.cells) > len(model.cells):
                raise TableError(
                    f"Row {row.number} has {row.fields} cells, but row {model.number} has "
                    f"{model.fields}, so column {len(model.cells) + 1} has no place. Put quotation "
                    "marks around any value that contains the separator."
                )
            if 0 < row.fields < len(model.cells):
                self.short.append(row.number)
        width = max(len(self.pieces), *(len(row.cells) for row in rows))
        stored = len(self.row_numbers)
        if (stored + len(rows)) * width > limits.MAX_CELLS:
            raise limits.too_many_cells()
        while len(self.pieces) < width:
            self.pieces.append([JOINT * (stored - 1)] if stored else [])
        columns = zip_longest(*(row.cells for row in rows), fillvalue="")
        for pieces in self.pieces:
            pieces.append(JOINT.join(next(columns, [""] * len(rows))))
        self.row_numbers += [row.number for row in rows]


def _usual_row(rows: list[Row]) -> Row:
    return sorted(rows, key=lambda row: row.fields)[len(rows) // 2]


def _named_columns(header: list[str], body: _Body, notes: list[str]) -> list[TextColumn]:
    titles = header + [""] * (len(body.pieces) - len(header))
    kept = [
        (title.lstrip(NATIVE), pieces)
        for title, pieces in zip(titles, body.pieces, strict=True)
        if title or any(piece.strip(JOINT) for piece in pieces)
    ]
    names, renamed = distinct_names([title for title, _ in kept])
    notes += renamed
    return [
        TextColumn(name, bool(header) and not title, pieces)
        for name, (title, pieces) in zip(names, kept, strict=True)
    ]
