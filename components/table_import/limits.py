"""How large a table may be, and the error that refuses one."""

MAX_BYTES = 10 * 2**20
MAX_ROWS = 50_000
MAX_COLUMNS = 1_000
MAX_CELLS = 5_000_000  # rows × columns; about all that fits into 10 MB of text
MAX_LEVELS = 50  # of one category
MARGIN = 100  # rows or columns for titles, notes and empty borders, while these are still mixed in

TOO_MANY_ROWS = f"The table has more than {MAX_ROWS:,} rows. Save a sample of them."
TOO_MANY_CELLS = f"The table has more than {MAX_CELLS:,} cells. Save fewer of them."
TOO_MANY_COLUMNS = f"Row {{}} has more than {MAX_COLUMNS:,} columns. Save fewer of them."


class TableError(ValueError):
    """Its message is one plain-text sentence or two, fit to show the user."""
