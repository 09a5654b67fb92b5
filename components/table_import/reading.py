"""From the bytes of a file to a table of typed columns."""

from dataclasses import dataclass
from importlib.resources import files

from components.table_import.columns import Column, looks_numeric, present_cells, read_column
from components.table_import.decimals import decimal_mark
from components.table_import.delimited import DelimitedText
from components.table_import.errors import TableError
from components.table_import.layout import lay_out
from components.table_import.limits import MAX_BYTES, too_large
from components.table_import.names import name_key
from components.table_import.workbook import Workbook
from components.text import listed, quoted, shortened

DECIMALS = ("auto", "point", "comma")
OTHER_FORMS = {
    b"\xd0\xcf\x11\xe0": "an old Excel workbook (xls), or one with a password",
    b"%PDF-": "a PDF document",
    b"\x1f\x8b": "compressed",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"<?xml": "XML",
    b"<!DOCTYPE": "a web page",
    b"<html": "a web page",
}
SAMPLE = files("components.table_import") / "sample"


@dataclass(frozen=True, eq=False)
class Table:
    filename: str
    columns: tuple[Column, ...]
    row_numbers: list[int]  # of each row of data, in the file
    notes: list[str]

    def column(self, name: str) -> Column:
        """The column of that name, whatever its spaces or letter case."""
        return self.select([name])[0]

    def select(self, names: list[str]) -> list[Column]:
        by_key = {name_key(column.name): column for column in self.columns}
        for name in names:
            if name_key(name) not in by_key:
                known = listed([quoted(column.name) for column in self.columns], most=12)
                raise TableError(f"There is no column {quoted(name)}. The columns are {known}.")
        return [by_key[name_key(name)] for name in names]


def read_table(content: bytes, filename: str, decimal: str = "auto") -> Table:
    """Read a CSV, TSV or xlsx file. Its bytes decide which it is, since names often mislead."""
    if decimal not in DECIMALS:
        raise TableError(f"The decimal mark must be one of {', '.join(DECIMALS)}.")
    if len(content) > MAX_BYTES:
        raise too_large()
    for start, form in OTHER_FORMS.items():
        if content.startswith(start):
            raise TableError(f"The file is {form}. Save the table as CSV, TSV or plain xlsx.")
    source = Workbook(content) if content.startswith(b"PK\x03\x04") else DelimitedText(content)
    grid = lay_out(source.rows())
    notes = source.notes + grid.notes
    if len(grid.columns) < 2:
        raise TableError(
            "The file has only one column. It needs a target and at least one more, "
            "separated by commas, semicolons or tabs."
        )

    mark = "," if decimal == "comma" else "."
    if decimal == "auto":
        every = ((column.name, present_cells(column)) for column in grid.columns)
        numeric = ((name, cells) for name, cells in every if looks_numeric(cells))
        separator = source.separator if isinstance(source, DelimitedText) else None
        mark, about_mark = decimal_mark(numeric, grid.row_numbers, separator)
        notes += about_mark
    columns = (read_column(c, grid.row_numbers, mark, len(grid.columns)) for c in grid.columns)
    return Table(shortened(filename, 80), tuple(columns), grid.row_numbers, notes)


def sample_table() -> Table:
    """Tecator: the fat content of 215 meat samples, and their near-infrared spectra."""
    return read_table((SAMPLE / "tecator.csv").read_bytes(), "tecator.csv")


def sample_note() -> str:
    """The permission note that must go with the sample."""
    lines = (SAMPLE / "README.md").read_text(encoding="utf-8").splitlines()
    return " ".join(line.removeprefix("> ") for line in lines if line.startswith("> "))
