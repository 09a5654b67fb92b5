"""The rows of an xlsx workbook, once it is known that they fit into memory."""

import io
import re
import zipfile
from itertools import pairwise
from typing import Any

from components.table_import import limits
from components.table_import.cells import Cell
from components.table_import.layout import Row, Source
from components.table_import.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, TableError
from components.text import counted, listed, quoted

MAX_UNPACKED_BYTES = 8 * limits.MAX_BYTES
# calamine fills the rectangle around a sheet's values. These hold about 2 × MAX_CELLS each.
RECTANGLES = {
    109_999: rb"[A-C]?[A-Z](?:\d{1,5}+|10\d{4})",
    39_999: rb"[A-I]?[A-Z][1-3]?\d{1,4}",
    9_999: rb"(?:A[A-Q]|[A-Z])?[A-Z]\d{1,4}",
}
STRAY = rb'<c(?! r="(?:%b)"(?:>|(?: [st]="\w*")++/?>))'  # a cell that is not plainly inside
OUTSIDE = rb"""r\s*=\s*["'](?!(?:%b)["'])([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>(?!</)"""
ROW_START = re.compile(rb"""row(?=[\s/>])(?<=[<:]row)(?:[^<>]*?\sr\s*=\s*["'](\d{1,9}))?""")
SHARED_STRING = re.compile(rb"""["']s["'][^<>]*>\s*<[^<>]*>\s*(\d{1,9})""")
FLOAT = frozenset({float})
DAMAGED = "The file is damaged, or is not an xlsx workbook. Save it again as xlsx or CSV."
TOO_LARGE = (
    "The workbook unpacks to far more than its size, and is too large to read. "
    "Copy the table alone to a new workbook, or save it as CSV."
)


def read_workbook(content: bytes, wanted: str | None) -> Source:
    """By default the visible sheet with the most values. Formulas count as their saved results."""
    import python_calamine as calamine

    try:
        _check_size(zipfile.ZipFile(io.BytesIO(content)))
        book = calamine.load_workbook(io.BytesIO(content))
        about = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
        names = [s.name for s in about]
        shown = [s.name for s in about if s.visible == calamine.SheetVisibleEnum.Visible] or names
        if wanted is not None and not (shown := [n for n in names if n.lower() == wanted.lower()]):
            known = listed([quoted(name) for name in names], most=12)
            raise TableError(f"There is no sheet {quoted(wanted)}. The sheets are {known}.")
        values, area = dict.fromkeys(shown, 0), 0
        for other in map(book.get_sheet_by_name, shown if len(shown) > 1 else []):
            if (area := area + other.height * other.width) > 4 * MAX_CELLS:
                raise TableError(TOO_LARGE)
            values[other.name] = sum(len(row) - row.count("") for row in other.to_python())
        sheet = book.get_sheet_by_name(max(shown, key=values.__getitem__))
        grid, first = sheet.to_python(), (sheet.start or (0, 0))[0] + 1
    except (TableError, KeyboardInterrupt):
        raise
    except BaseException:  # zipfile, zlib and calamine have many, and a panic is no Exception
        raise TableError(DAMAGED) from None
    note = (
        f"Of the workbook's {counted(len(names), 'sheet')}, only {quoted(sheet.name)} was read: "
        "the visible one with the most values."
    )
    rows = (Row(number, _cells(row), 0) for number, row in enumerate(grid, first))
    notes = [note] * (wanted is None and len(names) > 1)
    return Source(rows, notes, sheets=names, sheet=sheet.name)


def _cells(row: list[Any]) -> list[Cell]:
    if FLOAT.issuperset(map(type, row)):
        return row
    return [cell if type(cell) is float else str(cell).replace("\0", "").strip() for cell in row]


def _check_size(archive: zipfile.ZipFile) -> None:
    parts = {part.filename.lower(): part for part in archive.infolist()}
    # zipfile never unpacks more than a part declares, so these sizes can be trusted.
    if len(parts) > 2_000 or sum(p.file_size for p in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise TableError(TOO_LARGE)
    if parts.keys() & {"content.xml", "xl/workbook.bin"} or len(parts) < len(archive.infolist()):
        raise TableError(DAMAGED)
    strings = b"".join(archive.read(p) for name, p in parts.items() if "sharedstrings" in name)
    lengths, copied = [len(item) for item in re.split(rb"</(?:\w+:)?si>", strings)], 0
    for xml in map(archive.read, parts.values()):
        if (end := xml.rfind(b"sheetData")) >= 0:
            _check_sheet(xml, end)
            if max(lengths) > 200:  # each cell gets its own copy of a shared string
                copied += sum(lengths[int(i) % len(lengths)] for i in SHARED_STRING.findall(xml))
    if copied > 2 * MAX_UNPACKED_BYTES:
        raise TableError(TOO_LARGE)


def _check_sheet(xml: bytes, end: int) -> None:
    if b"<!DOCTYPE" in xml:
        raise TableError(DAMAGED)
    cells = xml.find(b"sheetData"), end
    strays = (re.compile(STRAY % inside).search(xml, *cells) for inside in RECTANGLES.values())
    if not re.compile(b":c").search(xml, *cells) and not all(strays):
        return
    # Cells may also be empty, or name no place and follow the one before.
    number = last = filled = widest = 0
    starts = [(row.start(), row[1]) for row in ROW_START.finditer(xml, *cells)]
    for (start, stated), (stop, _) in pairwise([*starts, (end, None)]):
        number, row = int(stated or number + 1), xml[start:stop]
        if b"v>" in row or b"is>" in row:
            last, filled = max(last, number), filled + 1
            widest = max(widest, row.count(b"<c") + row.count(b":c"))
    if filled > MAX_ROWS + limits.MARGIN:
        raise TableError(limits.TOO_MANY_ROWS)
    far = f"row {last:,}"
    for rows, inside in RECTANGLES.items():
        if cell := re.search(OUTSIDE % inside, xml):
            far = f"row {int(cell[2]):,}, column {cell[1][:9].decode()}"
        elif last <= rows:
            if widest > 2**14 or last * widest > 4 * MAX_CELLS:
                raise TableError(TOO_LARGE)
            return
    raise TableError(
        f"The sheet reaches too far: to {far}. Copy the table alone, with at most {MAX_ROWS:,} "
        f"rows and {MAX_COLUMNS:,} columns, to a new workbook."
    )
