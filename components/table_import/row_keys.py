"""The columns that tell one row from another, and the rows that they pair across tables."""

import re
from collections.abc import Sequence

import numpy as np

from components.table_import.columns import COUNTER_NAME, DATE_NAME, ID_NAME, Column, has_fractions
from components.table_import.model_columns import as_written, is_prediction
from components.table_import.names import FOLD, TRUTH, UNNAMED
from components.table_import.reading import Table, name_key
from components.table_import.time_order import TIME_NAME, YEAR
from theory.types import Rows

REPEAT = re.compile(r"(?i)rep(eat|etition)?|resample|seed|run|horizon|h|cutoff")
IDENTIFIER, TIME, PART, LABEL, COUNTER = range(5)


def key_ranks(table: Table) -> dict[Column, int]:
    """The columns that may help to identify a row, the likeliest first."""
    ranks, options = {}, table.options
    for column in table.columns:
        name = column.name
        if name_key(name) == name_key(options.join or "") or name == options.join:
            ranks[column] = IDENTIFIER
        elif column.kind == "empty" or name_key(name) == name_key(options.target or ""):
            continue
        elif FOLD.fullmatch(name) or REPEAT.fullmatch(name):
            ranks[column] = PART
        elif not column.levels and (column.values[:1000] % 1 > 0).any():
            if column.kind == "date" or ID_NAME.fullmatch(name) or TIME_NAME.fullmatch(name):
                ranks[column] = TIME
        elif is_counter(column):
            ranks[column] = COUNTER
        elif column.kind == "identifier" or ID_NAME.fullmatch(name):
            if ID_NAME.fullmatch(name) or not (is_prediction(column) or TRUTH.fullmatch(name)):
                ranks[column] = IDENTIFIER
        elif column.kind == "date" or any(n.fullmatch(name) for n in (DATE_NAME, TIME_NAME, YEAR)):
            ranks[column] = TIME
        elif column.levels and not (is_prediction(column) or TRUTH.fullmatch(name)):
            ranks[column] = LABEL
    if IDENTIFIER not in ranks.values():  # beside one, a counter only numbers a file's own lines
        ranks = {column: IDENTIFIER if r == COUNTER else r for column, r in ranks.items()}
    return dict(sorted(ranks.items(), key=lambda item: item[1]))


def is_counter(column: Column) -> bool:
    if column.levels:
        return False
    if UNNAMED.fullmatch(column.name):
        return column.kind == "identifier"
    return bool(COUNTER_NAME.fullmatch(column.name.lstrip(".")))


def row_codes(keys: Sequence[Sequence[Column]]) -> list[Rows]:
    """A number for each row of each table, the same where all keys agree.

    `keys` holds, for each key, its column in every table. The numbers count up from 0.
    """
    from pandas import factorize

    lengths = [len(column.values) for column in keys[0]]
    codes = np.zeros(sum(lengths), np.intp)
    for columns in keys:
        if all(map(_is_exact, columns)):  # so that 7 finds 7.0 and 007
            cells = np.concatenate([column.values for column in columns]).astype(np.int64)
        elif len(columns) == 1 and columns[0].written is None:
            cells = np.nan_to_num(columns[0].values, nan=np.inf)
        else:
            cells = np.concatenate(list(map(as_written, columns)))
        own, distinct = factorize(cells)
        codes = factorize(codes * len(distinct) + own)[0] if codes.any() else own
    return np.split(codes, np.cumsum(lengths)[:-1])


def are_distinct(codes: Rows) -> bool:
    return bool(np.bincount(codes).max() == 1)


def _is_exact(column: Column) -> bool:
    """Whether it holds whole numbers that tell apart all that its cells do."""
    values, written = column.values, column.written
    if column.levels or has_fractions(values) or not np.abs(values).max() < 2**53:
        return False
    if written is None:
        return True
    distinct = 1 + np.count_nonzero(np.diff(np.sort(values)))
    return bool(distinct == len(values) or distinct == len(set(written.tolist())))
