"""A user's file as numbers to learn from. Nothing here stores or logs any of it."""

from components.tables.columns import Column, Kind
from components.tables.download import csv_text
from components.tables.errors import TableError
from components.tables.limits import MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from components.tables.preparation import Prepared, prepare, prepare_predictions
from components.tables.reading import DECIMALS, Table, read_table, sample_note, sample_table

__all__ = [
    "DECIMALS",
    "MAX_BYTES",
    "MAX_CELLS",
    "MAX_COLUMNS",
    "MAX_ROWS",
    "Column",
    "Kind",
    "Prepared",
    "Table",
    "TableError",
    "csv_text",
    "prepare",
    "prepare_predictions",
    "read_table",
    "sample_note",
    "sample_table",
]
