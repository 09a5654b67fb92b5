"""A user's file as numbers to learn from. Nothing here stores or logs any of it.

pandas and calamine are imported inside the functions that use them, so a server starts without.
"""

from components.table_import.limits import (
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_ROWS,
    DecimalMarkError,
    TableError,
)
from components.table_import.predictions import prepare_predictions
from components.table_import.preparation import Prepared, prepare
from components.table_import.reading import Options, Table, read_table
from components.table_import.samples import sample_note, sample_table

__all__ = [
    "MAX_BYTES",
    "MAX_COLUMNS",
    "MAX_ROWS",
    "DecimalMarkError",
    "Options",
    "Prepared",
    "Table",
    "TableError",
    "prepare",
    "prepare_predictions",
    "read_table",
    "sample_note",
    "sample_table",
]
