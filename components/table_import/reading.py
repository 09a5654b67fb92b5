"""From the bytes of a file to a table of typed columns."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from components.table_import.cells import MISSING, UNCOMPUTED, number, text_of
from components.table_import.columns import Cells, Column, decimal_mark, read_column
from components.table_import.delimited import read_text
from components.table_import.layout import lay_out
from components.table_import.limits import MAX_COLUMNS, SERVER, TOO_MANY_COLUMNS, Limits, TableError
from components.table_import.non_data import total_rows, without_codes
from components.table_import.questions import Report, TableOptions
from components.table_import.workbook import read_workbook
from components.text import named, printable, quoted, shortened
from theory.types import Rows

OTHER_FORMS = {
    (b"\xd0\xcf\x11\xe0",): "an old Excel workbook (xls), or one with a password",
    (b"%PDF-",): "a PDF document",
    (b"\x1f\x8b",): "compressed",
    (b"PAR1\x15", b"\x93NUMPY"): "in Parquet's or NumPy's format, which cannot be read yet",
    (b"\x89PNG", b"\xff\xd8\xff"): "an image",
    (b"<?xml", b"<!DOCTYPE", b"<html"): "XML or a web page",
}


@dataclass(frozen=True, eq=False)
class Table:
    columns: list[Column]
    row_numbers: Rows  # in the file
    header_row: int
    by_name: dict[str, Column]  # under the `_key` of each name that it answers to
    options: TableOptions
    report: Report

    def select(self, names: Iterable[str]) -> list[Column]:
        for name in names:
            if _key(name) not in self.by_name:
                known = named([column.name for column in self.columns], most=12)
                raise TableError(f"There is no column {quoted(name)}. The columns are {known}.")
        return [self.by_name[_key(name)] for name in names]

    def chosen(self, name: str | None) -> Column | None:
        return None if name is None or name.lower() == "none" else self.select([name])[0]


NamedTable = tuple[str, Table]  # with the name of its file


def read_table(
    file: bytes | Path, options: TableOptions, report: Report, limits: Limits = SERVER
) -> Table:
    """Read text or an xlsx workbook. The bytes decide which it is, since names often mislead."""
    report.progress("Reading", 0)
    try:
        limits.check_bytes(file.stat().st_size if isinstance(file, Path) else len(file))
        content = file.read_bytes() if isinstance(file, Path) else file
    except OSError as error:
        raise TableError(f"Cannot read {file!s}: {error.strerror}.") from None
    for starts, form in OTHER_FORMS.items():
        if content.startswith(starts):
            raise TableError(f"The file is {form}. Save the table as CSV, TSV or plain xlsx.")
    if content.startswith(b"PK\x03\x04"):
        source = read_workbook(content, options.sheet, report)
    elif options.sheet is not None:
        raise TableError(f"The file is not a workbook, so it has no sheet {quoted(options.sheet)}.")
    else:
        source = read_text(content, options, report)
    frame, header_row = lay_out(source, options.header_row, report, limits)
    filled = [at for at, (title, c) in enumerate(frame.items()) if title or any(c.to_numpy() != "")]
    if len(filled) > MAX_COLUMNS:
        raise TableError(TOO_MANY_COLUMNS.format(header_row or frame.index[0]))
    if len(filled) < 2:
        raise TableError(
            "The file has only one column. It needs a target and at least one more, "
            "separated by commas, semicolons, tabs or spaces."
        )
    names = _distinct_names([frame.columns[at] or "" for at in filled], report)
    firsts = [] if header_row else [text_of(frame.iat[0, at]) for at in filled]
    declared = {_key(name): "category" for name in options.categories}
    declared |= {_key(name): "number" for name in options.numbers}

    missing, not_missing = _by_column([*options.missing, ""]), _by_column(options.not_missing)

    def cells_of(name: str, at: int) -> Cells:
        codes = (MISSING - not_missing[_key(name)]) | missing[_key(name)]
        return Cells(name, frame.iloc[:, at], codes)

    def numbers_in(codes: set[str]) -> list[float]:
        found = (number(code, mark) or number(code, ".") for code in codes if "=" not in code)
        return [value for value, unit in filter(None, found) if not unit]

    def column_of(cells: Cells, at: int) -> Column:
        key = _key(cells.name)
        given, nominal = declared.get(key, ""), cells.title in source.nominal
        column = read_column(cells, mark, numbers_in(missing[key]), given, nominal)
        if UNCOMPUTED in cells.joined and key not in map(_key, options.ignore):
            raise TableError(
                f"The formulas in {quoted(cells.name)} have no saved results. Open the workbook "
                "in a spreadsheet, and save it."
            )
        gaps = [gap for gap in cells.distinct[~cells.known] if gap.lower() not in missing[key]]
        kind = "hidden" if at in source.hidden and not given else column.kind
        are_fractions = kind == "number" and (column.values % 1 > 0).any()
        written = None if are_fractions else cells.distinct[cells.codes]
        return replace(column, kind=kind, gaps=gaps, written=written)

    every, mark = list(map(cells_of, names, filled)), "," if options.decimal == "comma" else "."
    if options.decimal == "auto":
        labels = set(map(_key, [*options.categories, *options.ignore]))
        unlabelled = [c for c in every if _key(c.name) not in labels]
        numeric = [c for c in unlabelled if c.numeric or _key(c.name) in declared]
        mark = decimal_mark(numeric, source.separator, report)
    columns = list(map(column_of, every, filled))
    if totals := frame.index[total_rows(every, columns)].tolist():
        report.note_rows("Skipped {} holding the totals of others", totals)
        frame = frame.drop(totals)
        columns = list(map(column_of, map(cells_of, names, filled), filled))
    columns = [without_codes(c, numbers_in(not_missing[_key(c.name)]), report) for c in columns]
    # Without names, a column also answers to its first cell, which a user may take for its name.
    by_name = {_key(name): columns[at] for at, name in enumerate(firsts) if firsts.count(name) == 1}
    by_name |= {_key(column.name): column for column in columns}
    return Table(columns, frame.index.to_numpy(), header_row, by_name, options, report)


def _by_column(codes: Sequence[str]) -> defaultdict[str, set[str]]:
    """A plain code holds for every column, and "name=code" for one."""
    plain = {code.strip().lower() for code in codes}
    found = defaultdict[str, set[str]](plain.copy)
    for name, _, code in (code.rpartition("=") for code in codes if "=" in code):
        found[_key(name)].add(code.strip().lower())
    return found


def _key(name: str) -> str:
    """Names match whatever their spaces, underscores or letter case."""
    folded = unicodedata.normalize("NFKC", printable(name)).casefold()
    return "".join(folded.replace("_", " ").split()).strip("'")


def _distinct_names(titles: list[str], report: Report) -> list[str]:
    names, renamed, taken = [], [], Counter[str]()
    for position, title in enumerate(titles, start=1):
        name = stem = shortened(title, 120) or f"column {position}"
        while taken[_key(name)]:
            taken[_key(stem)] += 1
            name = f"{stem} ({taken[_key(stem)]})"
        taken[_key(name)] += 1
        names.append(name)
        if name != stem:
            renamed.append(name)
    report.note_columns("Renamed {} whose name was taken", renamed)
    return names
