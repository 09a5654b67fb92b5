"""From the bytes of a file to a table of typed columns."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from components.table_import import limits
from components.table_import.cells import MISSING, number
from components.table_import.columns import Cells, Column, Type, decimal_mark, read_column
from components.table_import.delimited import read_text
from components.table_import.layout import Source, lay_out
from components.table_import.limits import TableError
from components.table_import.workbook import read_workbook
from components.text import counted, listed, printable, quoted, shortened

OTHER_FORMS = {
    (b"\xd0\xcf\x11\xe0",): "an old Excel workbook (xls), or one with a password",
    (b"%PDF-",): "a PDF document",
    (b"\x1f\x8b",): "compressed",
    (b"\x89PNG", b"\xff\xd8\xff"): "an image",
    (b"<?xml", b"<!DOCTYPE", b"<html"): "XML or a web page",
}


@dataclass(frozen=True)
class Options:
    """How to read a file. Whatever is left open is worked out from it."""

    decimal: Literal["auto", "point", "comma"] = "auto"
    separator: Literal["auto", "comma", "semicolon", "tab", "bar", "space"] = "auto"
    encoding: Literal["auto", "utf-8", "utf-16", "windows-1252"] = "auto"
    sheet: str | None = None
    header_row: int | None = None  # 0 if there is none
    missing: Sequence[str] = ()  # codes for a missing value, beside the usual ones
    not_missing: Sequence[str] = ()  # usual codes that are values here, such as "None"
    types: Mapping[str, Type] = field(default_factory=dict)  # by column


GUESSED = Options()


@dataclass(frozen=True, eq=False)
class Table:
    columns: list[Column]
    row_numbers: list[int]  # of each row of data, in the file
    header_row: int
    sheets: Sequence[str]
    sheet: str
    gaps: list[str]  # the spellings of "missing" that occur in it
    notes: list[str]

    def select(self, names: Iterable[str]) -> list[Column]:
        return [self.columns[at] for at in _positions(names, [c.name for c in self.columns])]


def read_table(content: bytes, options: Options = GUESSED) -> Table:
    """Read text or an xlsx workbook. The bytes decide which it is, since names often mislead."""
    if len(content) > limits.MAX_BYTES:
        raise TableError("The file is larger than 10 MB. Save fewer rows or columns.")
    for starts, form in OTHER_FORMS.items():
        if content.startswith(starts):
            raise TableError(f"The file is {form}. Save the table as CSV, TSV or plain xlsx.")
    if content.startswith(b"PK\x03\x04"):
        source = read_workbook(content, options.sheet)
    elif options.sheet is not None:
        raise TableError(f"The file is not a workbook, so it has no sheet {quoted(options.sheet)}.")
    else:
        source = read_text(content, options.separator, options.encoding)
    try:
        return _table(source, options)
    except TableError as problem:
        problem.sheets = tuple(source.sheets)
        raise


def _table(source: Source, options: Options) -> Table:
    frame, header_row = lay_out(source, options.header_row)
    filled = [column for title, column in frame.items() if title or any(c != "" for c in column)]
    if len(filled) > limits.MAX_COLUMNS:
        raise TableError(limits.TOO_MANY_COLUMNS.format(header_row or frame.index[0]))
    if len(filled) < 2:
        raise TableError(
            "The file has only one column. It needs a target and at least one more, "
            "separated by commas, semicolons, tabs or spaces."
        )
    names, notes = _distinct_names([c.name or "" for c in filled], source.notes), source.notes
    missing = MISSING - {code.strip().lower() for code in options.not_missing if code.strip()}
    missing |= {code.strip().lower() for code in options.missing}
    every = [Cells(*named, missing) for named in zip(names, filled, strict=True)]

    types: dict[int, Type] = {at: "category" for at, n in enumerate(names) if n in source.nominal}
    types |= zip(_positions(options.types, names), options.types.values(), strict=True)
    mark = "," if options.decimal == "comma" else "."
    if options.decimal == "auto":
        numeric = [c for at, c in enumerate(every) if types.get(at, c.numeric) in ("number", True)]
        mark = decimal_mark(numeric, source.separator, notes)
    found = (number(code.strip(), mark) or number(code.strip(), ".") for code in options.missing)
    codes = [value for value, unit in filter(None, found) if not unit]
    columns = [read_column(cells, mark, codes, types.get(at)) for at, cells in enumerate(every)]
    gaps = sorted({gap for cells in every for gap in cells.gaps if gap and gap.lower() in MISSING})[
        :40
    ]
    rows = frame.index.tolist()
    return Table(columns, rows, header_row, source.sheets, source.sheet, gaps, notes)


def _key(name: str) -> str:
    """Names match whatever their spaces, underscores or letter case."""
    return "".join(
        unicodedata.normalize("NFKC", printable(name)).casefold().replace("_", " ").split()
    )


def _positions(wanted: Iterable[str], names: list[str]) -> list[int]:
    by_key = {_key(name): at for at, name in enumerate(names)}
    for name in wanted:
        if _key(name) not in by_key:
            known = listed([quoted(name) for name in names], most=12)
            raise TableError(f"There is no column {quoted(name)}. The columns are {known}.")
    return [by_key[_key(name)] for name in wanted]


def _distinct_names(titles: list[str], notes: list[str]) -> list[str]:
    names, renamed, taken = [], [], Counter[str]()
    for position, title in enumerate(titles, start=1):
        name = stem = shortened(title, 120) or f"column {position}"
        while taken[_key(name)]:
            taken[_key(stem)] += 1
            name = f"{stem} ({taken[_key(stem)]})"
        taken[_key(name)] += 1
        names.append(name)
        renamed += [quoted(name)] * (name != stem)
    if renamed:
        count = counted(len(renamed), "column")
        notes.append(f"Renamed {count} whose name was taken: {listed(renamed)}.")
    return names
