"""The rows of an xlsx workbook, read as a stream after its size has been checked."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from components.table_import.cells import NATIVE
from components.table_import.errors import TableError
from components.table_import.limits import (
    MARGIN,
    MAX_CELLS,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    too_many_rows,
)
from components.table_import.rows import Row, trimmed_row
from components.text import counted, quoted

MAX_PARTS = 2_000
MAX_HELD_TAGS = 100_000  # openpyxl holds a whole row, shared string or style sheet as a tree
MAX_HELD_BYTES = 8 * 2**20
MAX_STRINGS = 500_000
MAX_TEXT = 200  # characters kept of a cell, since many cells can share one long string
LAST_ROW = 2 * (MAX_ROWS + MARGIN)  # room for an empty row after each
SHEET_ROWS = 2**20
ITEM_END = re.compile(rb"</(?:\w+:)?(?:row|si)>|<(?:\w+:)?row\b[^<>]*/>")
VALUE_END = re.compile(rb"</(?:\w+:)?(?:v|is)>")

# openpyxl warns of features that it would lose on saving, and may quote cells while doing so.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


class Workbook:
    """The visible sheet with the most values. Formulas count as their last saved results."""

    def __init__(self, content: bytes) -> None:
        self._content = content
        self.notes: list[str] = []

    def rows(self) -> Iterator[Row]:
        try:
            yield from self._rows()
        except TableError:
            raise
        except Exception:  # zipfile, zlib, the XML parser and openpyxl each have many of their own
            raise TableError(
                "The file is damaged, or is not an xlsx workbook. Save it again as xlsx or CSV."
            ) from None

    def _rows(self) -> Iterator[Row]:
        import openpyxl  # only workbooks pay for its import, in time and memory

        values = _values_by_part(self._content)
        stream = io.BytesIO(self._content)
        book = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
        with closing(book):
            sheets: list[Any] = book.worksheets
            sheet = max(
                sheets, key=lambda s: (s.sheet_state == "visible", values[s._worksheet_path])
            )
            if len(sheets) > 1:
                self.notes.append(
                    f"Of the workbook's {counted(len(sheets), 'sheet')}, only "
                    f"{quoted(sheet.title)} was read: the visible one with the most values."
                )
            sheet.reset_dimensions()  # some programs state them wrongly
            yield from _sheet_rows(sheet.iter_rows(values_only=True))


def _sheet_rows(sheet: Iterator[tuple[object, ...]]) -> Iterator[Row]:
    visited = 0
    for number, values in enumerate(sheet, start=1):
        visited += len(values)
        filled = values.count(None) < len(values)
        if visited > 2 * MAX_CELLS or number > (LAST_ROW if filled else SHEET_ROWS):
            raise TableError(
                f"The sheet reaches too far: to row {number:,}, column {max(len(values), 1):,}. "
                f"Copy the table alone, with at most {MAX_ROWS:,} rows, to a new workbook."
            )
        if filled and (row := trimmed_row(number, list(map(_text, values)), 0)):
            yield row


def _text(value: object) -> str:
    if value is None:
        return ""
    if type(value) in (int, float):
        return f"{NATIVE}{value}"
    return str(value)[:MAX_TEXT].strip()


def _values_by_part(content: bytes) -> dict[str, int]:
    """Count each part's values, and refuse what would cost too much to parse."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = archive.infolist()
        # zipfile never unpacks more than a part declares, so these sizes can be trusted.
        if len(parts) > MAX_PARTS or sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise _unpacks_too_far()
        return {part.filename: _count_values(archive, part) for part in parts}


def _count_values(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> int:
    if part.filename.startswith(("xl/media/", "xl/pivotCache/", "xl/calcChain.xml")):
        return 0  # large at times, and never parsed
    values = filled_rows = strings = 0
    unfinished = b""
    with archive.open(part) as stream:
        while chunk := stream.read(2**18):
            *items, unfinished = ITEM_END.split(unfinished + chunk)
            counts = [len(VALUE_END.findall(item)) for item in items]
            values += sum(counts)
            filled_rows += len(counts) - counts.count(0)
            strings += chunk.count(b"si>") // 2
            if filled_rows > MAX_ROWS + MARGIN:
                raise too_many_rows()
            held = max(item.count(b"<") for item in [*items[:1], unfinished])
            if held > MAX_HELD_TAGS or len(unfinished) > MAX_HELD_BYTES or strings > MAX_STRINGS:
                raise _unpacks_too_far()
    return values


def _unpacks_too_far() -> TableError:
    return TableError(
        "The workbook unpacks to far more than its size, and is too large to read. "
        "Copy the table alone to a new workbook, or save it as CSV."
    )
