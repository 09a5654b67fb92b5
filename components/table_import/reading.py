"""From the bytes of a file to a table of typed columns."""

import io
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from components.table_import.arrays import read_array
from components.table_import.cells import MISSING, UNCOMPUTED, number, text_of
from components.table_import.columns import (
    ID_NAME,
    Cells,
    Column,
    Heading,
    Numbers,
    decimal_mark,
    has_fractions,
    has_long_identifiers,
    read_column,
)
from components.table_import.compressed import ZIP, unpacked
from components.table_import.delimited import read_text
from components.table_import.grid import Grid
from components.table_import.layout import lay_out
from components.table_import.limits import MAX_COLUMNS, SERVER, TOO_MANY_COLUMNS, Limits, TableError
from components.table_import.non_data import total_rows, without_codes
from components.table_import.parquet import read_parquet
from components.table_import.plain_numbers import plain_numbers
from components.table_import.questions import Report, TableOptions
from components.table_import.workbook import read_workbook
from components.text import named, printable, quoted, shortened
from theory.types import Rows

OTHER_FORMS = {
    (b"\xd0\xcf\x11\xe0",): "an old Excel workbook (xls), or one with a password",
    (b"%PDF-",): "a PDF document",
    (b"\x1f\x8b",): "compressed twice",
    (b"7z\xbc\xaf", b"Rar!\x1a"): "a 7z or RAR archive",
    (
        b"\x80\x02",
        b"\x80\x03",
        b"\x80\x04",
        b"\x80\x05",
    ): "a pickle, and loading one could run code",
    (b"ARROW1\0", b"\x89HDF"): "in Feather's or HDF5's format",
    (b"\x89PNG", b"\xff\xd8\xff"): "an image",
    (b"<?xml", b"<!DOCTYPE", b"<html"): "XML or a web page",
}


@dataclass(frozen=True, eq=False)
class Table:
    columns: list[Column]
    row_numbers: Rows  # in the file
    header_row: int
    by_name: dict[str, Column]  # under the `name_key` of each name that it answers to
    options: TableOptions
    report: Report

    def select(self, names: Iterable[str]) -> list[Column]:
        for name in names:
            if name_key(name) not in self.by_name:
                known = named([column.name for column in self.columns], most=12)
                raise TableError(f"There is no column {quoted(name)}. The columns are {known}.")
        return [self.by_name[name_key(name)] for name in names]

    def chosen(self, name: str | None) -> Column | None:
        return None if name is None or name.lower() == "none" else self.select([name])[0]


NamedTable = tuple[str, Table]  # with the name of its file


def read_table(
    file: bytes | Path,
    options: TableOptions,
    report: Report,
    limits: Limits = SERVER,
    alone: bool = True,
) -> Table:
    """A table that is not `alone`, but to be joined with others, may have a single column."""
    report.progress("Reading", 0)
    try:
        with ExitStack() as opened:
            stream = (
                opened.enter_context(file.open("rb"))
                if isinstance(file, Path)
                else io.BytesIO(file)
            )
            grid = _grid(
                unpacked(_sized(stream, limits), report, limits, opened), options, report, limits
            )
    except OSError as error:
        raise TableError(f"Cannot read {file!s}: {error.strerror}.") from None
    return _typed(grid, options, report, alone)


def _sized(file: IO[bytes], limits: Limits) -> IO[bytes]:
    """A pipe or a device tells its size only by being read."""
    if not (file.seekable() and file.seek(0, io.SEEK_END)):
        file = io.BytesIO(file.read(limits.bytes + 1))
    limits.check_bytes(file.seek(0, io.SEEK_END))
    file.seek(0)
    return file


def _grid(file: IO[bytes], options: TableOptions, report: Report, limits: Limits) -> Grid:
    """The bytes decide which form the file has, since names often mislead."""
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    start = file.read(512)
    file.seek(0)
    for starts, form in OTHER_FORMS.items():
        if start.startswith(starts):
            raise TableError(f"The file is {form}. Save the table as CSV, Parquet or plain xlsx.")
    if start.startswith((b"ustar\0", b"ustar  \0"), 257):
        raise TableError("The file is a tar archive. Unpack it, and choose the table.")
    if start.startswith(ZIP):
        SERVER.check_bytes(size, "The workbook is")
        source = read_workbook(file.read(), options.sheet, report, limits.sheet_cells)
        return lay_out(source, options.header_row, report, SERVER)
    if options.sheet is not None:
        raise TableError(f"The file is not a workbook, so it has no sheet {quoted(options.sheet)}.")
    if start.startswith((b"PAR1\x15", b"PAR1\x00")):
        return read_parquet(file, report, limits)
    if start.startswith(b"\x93NUMPY"):
        return read_array(file, report, limits)
    source = read_text(file.read(), options, report, limits)
    return lay_out(source, options.header_row, report, limits)


def _typed(grid: Grid, options: TableOptions, report: Report, alone: bool) -> Table:
    filled = list(filter(grid.is_filled, range(len(grid.columns))))
    if len(filled) > MAX_COLUMNS:
        raise TableError(TOO_MANY_COLUMNS.format(grid.header_row or grid.rows[0]))
    if len(filled) < (2 if alone else 1):
        raise TableError(
            "The file has only one column. It needs a target and at least one more, "
            "separated by commas, semicolons, tabs or spaces."
        )
    names = _distinct_names([grid.titles[at] or "" for at in filled], report)
    firsts = [text_of(grid.first_cell(at)) for at in filled if grid.titles[at] is None]
    declared = {name_key(name): "category" for name in options.categories}
    declared |= {name_key(name): "number" for name in options.numbers}

    missing, not_missing = _by_column([*options.missing, ""]), _by_column(options.not_missing)

    def cells_of(name: str, at: int, may_be_plain: bool = True) -> Cells | Numbers:
        report.progress("Checking the columns", at / len(grid.columns))
        heading, key = Heading(name, grid.titles[at], grid.rows), name_key(name)
        codes = (MISSING - not_missing[key]) | missing[key]
        is_amount = may_be_plain and declared.get(key) != "category"
        plain = plain_numbers(grid.columns[at], codes) if is_amount else None
        if plain and not has_long_identifiers(name, plain.values):
            return Numbers(heading, plain)
        return Cells(heading, grid.columns[at], codes)

    def numbers_in(codes: set[str]) -> list[float]:
        found = (number(code, mark) or number(code, ".") for code in codes if "=" not in code)
        return [value for value, unit in filter(None, found) if not unit]

    def column_of(cells: Cells | Numbers, at: int) -> Column:
        key = name_key(cells.name)
        given, codes = declared.get(key, ""), numbers_in(missing[key])
        if isinstance(cells, Numbers) and cells.plain.mark not in ("", mark):
            cells = cells_of(cells.name, at, may_be_plain=False)
        if isinstance(cells, Numbers):
            column = cells.column(codes, bool(given))
        else:
            column = read_column(cells, mark, codes, given, grid.titles[at] in grid.nominal)
        if UNCOMPUTED in cells.joined and key not in map(name_key, options.ignore):
            raise TableError(
                f"The formulas in {quoted(cells.name)} have no saved results. Open the workbook "
                "in a spreadsheet, and save it."
            )
        gaps = [gap for gap in cells.gaps if gap.lower() not in missing[key]]
        kind = "hidden" if at in grid.hidden and not given else column.kind
        are_fractions = (
            kind == "number" and not ID_NAME.fullmatch(cells.name) and has_fractions(column.values)
        )
        written = None if are_fractions else cells.written()
        return replace(column, kind=kind, gaps=gaps, written=written)

    every, mark = list(map(cells_of, names, filled)), "," if options.decimal == "comma" else "."
    if options.decimal == "auto":
        labels = set(map(name_key, [*options.categories, *options.ignore]))
        unlabelled = [c for c in every if name_key(c.name) not in labels]
        numeric = [c for c in unlabelled if c.numeric or name_key(c.name) in declared]
        mark = decimal_mark(numeric, grid.separator, report)
    columns = list(map(column_of, every, filled))
    if totals := total_rows(every, columns):
        report.note_rows("Skipped {} holding the totals of others", grid.rows[totals].tolist())
        grid = grid.without(totals)
        columns = list(map(column_of, map(cells_of, names, filled), filled))
    columns = [without_codes(c, numbers_in(not_missing[name_key(c.name)]), report) for c in columns]
    # Without names, a column also answers to its first cell, which a user may take for its name.
    by_name = {
        name_key(name): columns[at] for at, name in enumerate(firsts) if firsts.count(name) == 1
    }
    by_name |= {name_key(column.name): column for column in columns}
    return Table(columns, grid.rows, grid.header_row, by_name, options, report)


def _by_column(codes: Sequence[str]) -> defaultdict[str, set[str]]:
    """A plain code holds for every column, and "name=code" for one."""
    plain = {code.strip().lower() for code in codes}
    found = defaultdict[str, set[str]](plain.copy)
    for name, _, code in (code.rpartition("=") for code in codes if "=" in code):
        found[name_key(name)].add(code.strip().lower())
    return found


def name_key(name: str) -> str:
    """Names match whatever their spaces, underscores or letter case."""
    folded = unicodedata.normalize("NFKC", printable(name)).casefold()
    return "".join(folded.replace("_", " ").split()).strip("'")


def _distinct_names(titles: list[str], report: Report) -> list[str]:
    names, renamed, taken = [], [], Counter[str]()
    for position, title in enumerate(titles, start=1):
        name = stem = shortened(title, 120) or f"column {position}"
        while taken[name_key(name)]:
            taken[name_key(stem)] += 1
            name = f"{stem} ({taken[name_key(stem)]})"
        taken[name_key(name)] += 1
        names.append(name)
        if name != stem:
            renamed.append(name)
    report.note_columns("Renamed {} whose name was taken", renamed)
    return names
