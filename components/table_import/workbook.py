"""The rows of an xlsx workbook, once it is known that they fit into memory."""

import io
import posixpath
import re
import zipfile
from functools import reduce
from itertools import pairwise
from typing import TYPE_CHECKING, Any
from xml.etree import ElementTree

from components.table_import import limits
from components.table_import.cells import UNCOMPUTED, Cell, Row
from components.table_import.layout import Source
from components.table_import.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, TableError
from components.table_import.questions import Answer, Report
from components.text import named, quoted

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

MAX_UNPACKED_BYTES = limits.SERVER.unpacked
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
HIDDEN = re.compile(rb'<col (?=[^<>]*hidden="[1t])(?=[^<>]*min="(\d+))[^<>]*max="(\d+)')
FORMULA = re.compile(
    rb'<c r="([A-Z]{1,3})(\d+)"(?![^<>]*"str")[^<>]*><f[^<]*(?:</f>)?(?:<v>([^<]*))?'
)
DAMAGED = "The file is damaged, or is not an xlsx workbook. Save it again as xlsx or CSV."
TOO_LARGE = (
    "The workbook unpacks to far more than its size, and is too large to read. "
    "Copy the table alone to a new workbook, or save it as CSV."
)


def read_workbook(content: bytes, wanted: str | None, report: Report, most_cells: int) -> Source:
    """By default the visible sheet with the most values. Formulas count as their saved results."""
    import python_calamine as calamine

    try:
        marks = _inspect(archive := zipfile.ZipFile(io.BytesIO(content)), most_cells)
        book = calamine.load_workbook(io.BytesIO(content))
        about = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
        report.sheets = names = [s.name for s in about]
        shown = [s.name for s in about if s.visible == calamine.SheetVisibleEnum.Visible] or names
        if wanted is not None and not (
            shown := [n for n in names if n.lower().split() == wanted.lower().split()]
        ):
            raise TableError(
                f"There is no sheet {quoted(wanted)}. The sheets are {named(names, 12)}."
            )
        values, area = dict.fromkeys(shown, 0), 0
        for other in map(book.get_sheet_by_name, shown if len(shown) > 1 else []):
            if (area := area + other.height * other.width) > 4 * MAX_CELLS:
                raise TableError(TOO_LARGE)
            values[other.name] = sum(len(row) - row.count("") for row in other.to_python())
        report.sheet = max(shown, key=values.__getitem__)
        hidden, formulas = marks[_part_of(archive, report.sheet)]
        grid = _grid(book.get_sheet_by_name(report.sheet), formulas, report)
    except (TableError, KeyboardInterrupt):
        raise
    except BaseException:  # zipfile, zlib and calamine have many, and a panic is no Exception
        raise TableError(DAMAGED) from None
    if len(rivals := [name for name in shown if values[name] > values[report.sheet] / 2]) > 1:
        answers = (Answer(f"Read {quoted(name)}", "sheet", [name]) for name in rivals)
        report.ask(f"The sheets {named(rivals)} are about as large. Which is the table?", *answers)
        report.require_answers()  # all else is about one sheet
    elif wanted is None and len(names) > 1:
        report.notes.append(f"Only the sheet {quoted(report.sheet)} was read: it has most values.")
    return Source((Row(n, _cells(row), 0) for n, row in enumerate(grid, 1)), hidden=hidden)


def _grid(
    sheet: "CalamineSheet", formulas: list[tuple[bytes, bytes]], report: Report
) -> list[list[Any]]:
    """From A1 on. A merged cell fills its range, unless it is a title across the table."""
    grid: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    for letters, row in formulas:
        at = reduce(lambda before, letter: 26 * before + letter - ord("@"), letters, 0) - 1
        for cells in grid[int(row) - 1 : int(row)]:
            cells += [""] * (at + 1 - len(cells))
            cells[at] = UNCOMPUTED
    filled = 0
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or []:
        for cells in grid[top : bottom + 1] if right - left + 1 < sheet.width else []:
            width = len(cells[left : right + 1])
            cells[left : right + 1] = grid[top][left : left + 1] * width
            if (filled := filled + 1 + width) > 2 * MAX_CELLS:
                raise TableError(TOO_LARGE)
    if filled:
        report.notes.append("Gave each cell of a merged range the value of that range.")
    return grid


def _cells(row: list[Any]) -> list[Cell]:
    if {float}.issuperset(map(type, row)):
        return row
    return [cell if type(cell) is float else str(cell).strip() for cell in row]


def _part_of(archive: zipfile.ZipFile, name: str) -> str:
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    (own,) = (v for s in sheets if s.get("name") == name for k, v in s.items() if k[-3:] == "}id")
    (target,) = (link.attrib["Target"] for link in links if link.get("Id") == own)
    return posixpath.join("/xl", target)[1:].lower()


def _inspect(
    archive: zipfile.ZipFile, most_cells: int
) -> dict[str, tuple[set[int], list[tuple[bytes, bytes]]]]:
    """Checks the sizes. Gives each sheet's hidden columns and formulas without a saved result."""
    parts = {part.filename.lower(): part for part in archive.infolist()}
    # zipfile never unpacks more than a part declares, so these sizes can be trusted.
    if len(parts) > 2_000 or sum(p.file_size for p in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise TableError(TOO_LARGE)
    if parts.keys() & {"content.xml", "xl/workbook.bin"} or len(parts) < len(archive.infolist()):
        raise TableError(DAMAGED)
    strings = b"".join(archive.read(p) for name, p in parts.items() if "sharedstrings" in name)
    lengths, copied = [len(item) for item in re.split(rb"</(?:\w+:)?si>", strings)], 0
    marks = {}
    for name, part in parts.items():
        if b"<!DOCTYPE" in (xml := archive.read(part)):
            raise TableError(DAMAGED)
        if (end := xml.rfind(b"sheetData")) >= 0:
            _check_sheet(xml, end)
            if xml.count(b"v>") + xml.count(b"is>") > 2 * most_cells:  # each opens and closes
                raise TableError(
                    f"A sheet has more than {most_cells:,} values, which is too many to read from "
                    "a workbook here. Save it as CSV."
                )
            if max(lengths) > 200:  # each cell gets its own copy of a shared string
                copied += sum(lengths[int(i) % len(lengths)] for i in SHARED_STRING.findall(xml))
            spans = HIDDEN.findall(xml, 0, xml.find(b"sheetData"))[: 2 * MAX_COLUMNS]
            hidden = {
                at for a, b in spans for at in range(int(a) - 1, min(int(b), 2 * MAX_COLUMNS))
            }
            formulas = FORMULA.findall(xml) if b"<f" in xml else []
            # Programs that cannot compute leave the results out, or save them all as 0.
            computed = any(result not in (b"", b"0") for *_, result in formulas)
            marks[name] = hidden, [cell[:2] for cell in formulas if not (cell[2] and computed)]
    if copied > 2 * MAX_UNPACKED_BYTES:
        raise TableError(TOO_LARGE)
    return marks


def _check_sheet(xml: bytes, end: int) -> None:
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
    limits.SERVER.check_rows(filled - limits.MARGIN)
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
