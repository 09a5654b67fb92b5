"""A user's file as numbers to learn from. Nothing here stores or logs any of it."""

from components.table_import.columns import Column, Kind
from components.table_import.download import as_text, csv_text
from components.table_import.errors import DecimalMarkError, TableError
from components.table_import.limits import MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from components.table_import.preparation import Prepared, prepare, prepare_predictions
from components.table_import.reading import DECIMALS, Table, read_table, sample_note, sample_table

__all__ = [
    "DECIMALS",
    "MAX_BYTES",
    "MAX_CELLS",
    "MAX_COLUMNS",
    "MAX_ROWS",
    "Column",
    "DecimalMarkError",
    "Kind",
    "Prepared",
    "Table",
    "TableError",
    "as_text",
    "csv_text",
    "prepare",
    "prepare_predictions",
    "read_table",
    "sample_note",
    "sample_table",
]
