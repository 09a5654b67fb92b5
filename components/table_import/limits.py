"""How large a table may be, and the refusals of larger ones."""

from components.table_import.errors import TableError

MAX_BYTES = 10 * 2**20
MAX_ROWS = 50_000
MAX_COLUMNS = 1_000
MAX_CELLS = 5_000_000  # rows × columns; about all that fits into 10 MB of text
MAX_LEVELS = 50  # of one category
MAX_UNPACKED_BYTES = 8 * MAX_BYTES
MARGIN = 100  # rows or columns for titles, notes and empty borders, while these are still mixed in


def too_large() -> TableError:
    return TableError(
        f"The file is larger than {MAX_BYTES // 2**20} MB. Save fewer rows or columns."
    )


def too_many_rows() -> TableError:
    return TableError(f"The table has more than {MAX_ROWS:,} rows. Save a sample of them.")


def too_many_columns(row: int) -> TableError:
    return TableError(f"Row {row} has more than {MAX_COLUMNS:,} columns. Save fewer of them.")


def too_many_cells() -> TableError:
    return TableError(f"The table has more than {MAX_CELLS:,} cells. Save fewer rows or columns.")
