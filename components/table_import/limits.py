"""How large a table may be, and the error that refuses one."""

from dataclasses import dataclass, replace

MAX_BYTES = 10 * 2**20
MAX_ROWS = 50_000
MAX_COLUMNS = 1_000
MAX_CELLS = 5_000_000  # rows × columns; about all that fits into 10 MB of text
MAX_LEVELS = 50  # of one category
MARGIN = 100  # rows or columns for titles, notes and empty borders, while these are still mixed in

TOO_MANY_COLUMNS = f"Row {{}} has more than {MAX_COLUMNS:,} columns. Save fewer of them."


class TableError(ValueError):
    """Its message is one plain-text sentence or two, fit to show the user."""


@dataclass(frozen=True)
class Limits:
    bytes: int  # of a file, and of the text that a compressed one holds
    unpacked: int  # the bytes of a Parquet file's or a workbook's contents
    rows: int
    cells: int
    sheet_cells: int = MAX_CELLS  # in any one sheet of a workbook

    def check_bytes(self, size: int, what: str = "The file is") -> None:
        if size > self.bytes:
            raise TableError(f"{what} larger than {_size(self.bytes)}. Save fewer rows or columns.")

    def check_unpacked(self, size: int) -> None:
        if size > self.unpacked:
            most = _size(self.unpacked)
            raise TableError(f"The file unpacks to more than {most}. Save fewer rows or columns.")

    def check_shape(self, rows: int, columns: int) -> None:
        if rows < 1 or columns < 1:
            raise TableError("The file is empty.")
        if columns > MAX_COLUMNS:
            raise TableError(
                f"The table has {columns:,} columns, and may have {MAX_COLUMNS:,}. Save fewer of "
                "them, with a row for each case."
            )
        self.check_rows(rows)
        self.check_cells(rows * columns)

    def check_rows(self, rows: int) -> None:
        if rows > self.rows:
            raise TableError(f"The table has more than {self.rows:,} rows. Save a sample of them.")

    def check_cells(self, cells: int) -> None:
        if cells > self.cells:
            raise TableError(f"The table has more than {self.cells:,} cells. Save fewer of them.")


def _size(size: int) -> str:
    return f"{size >> 30} GB" if size >> 30 else f"{size >> 20} MB"


# Those of every forecast and workbook.
SERVER = Limits(MAX_BYTES, 8 * MAX_BYTES, MAX_ROWS, MAX_CELLS)
# calamine needs 80 bytes for each cell of a sheet, which a small host cannot spare.
UPLOAD = replace(SERVER, sheet_cells=1_500_000)
BLEND_COMMAND = Limits(2 * 2**30, 2 * 2**30, 20_000_000, 100_000_000)
