"""Columns that a blend makes out of those that were read, and their cells as labels."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from components.table_import.cells import any_number, text_of
from components.table_import.columns import Column
from components.table_import.names import PREDICTION, TRUTH
from components.table_import.questions import TableOptions
from components.table_import.reading import Table, name_key
from theory.types import Array, Rows


@dataclass(frozen=True, eq=False)
class Predicted(Column):
    """It holds a model's predictions, whatever its name."""

    title: str = ""  # its name in its own file, before it took the model's


def title_of(column: Column) -> str:
    return column.title if isinstance(column, Predicted) else column.name


def is_prediction(column: Column) -> bool:
    return isinstance(column, Predicted) or bool(PREDICTION.search(column.name))


def is_called_truth(column: Column, options: TableOptions) -> bool:
    is_chosen = name_key(column.name) == name_key(options.target or "")
    return is_chosen or bool(TRUTH.fullmatch(column.name))


def renamed(column: Column, name: str, options: TableOptions) -> Column:
    """The reader could not follow the options that use the new name, so that is done here."""

    def codes(given: Sequence[str]) -> list[float]:
        pairs = (code.rpartition("=") for code in given)
        found = (any_number(code) for of, _, code in pairs if name_key(of) == name_key(name))
        return [value for value, _ in filter(None, found)]

    missing, confirmed = codes(options.missing), [*column.confirmed, *codes(options.not_missing)]
    if missing and not column.levels:
        values = np.where(np.isin(column.values, missing), np.nan, column.values)
        column = replace(column, values=values)
    return replace(
        column,
        name=name,
        confirmed=confirmed,
        suspects=[code for code in column.suspects if float(code) not in missing + confirmed],
        declared=column.declared or name_key(name) in map(name_key, options.numbers),
    )


def at_rows(column: Column, rows: Rows | slice) -> Column:
    written = None if column.written is None else column.written[rows]
    return replace(column, values=column.values[rows], written=written)


def with_columns(table: Table, columns: Iterable[Column]) -> Table:
    columns = list(columns)
    return replace(table, columns=columns, by_name={name_key(c.name): c for c in columns})


def labels_of(column: Column) -> Sequence[str]:
    """Its different values in sorted order, spelled so that those of two columns compare."""
    values = column.values
    return column.levels or [text_of(value) for value in np.unique(values[~np.isnan(values)]) + 0]


def positions_in(column: Column, labels: Sequence[str]) -> Array:
    """Each cell's position in `labels`: −1 for another value, and NaN for a gap."""
    known, places = ~np.isnan(column.values), {label: at for at, label in enumerate(labels)}
    own = np.array([places.get(label, -1) for label in labels_of(column)], float)
    values, found = column.values[known], np.full(len(known), np.nan)
    found[known] = own[
        values.astype(int) if column.levels else np.unique(values).searchsorted(values)
    ]
    return found


def spellings(columns: Iterable[Column]) -> dict[str, str]:
    """How each label is first written, since labels compare without their letter case."""
    found = dict[str, str]()
    for column in columns:
        firsts = np.unique(column.values, return_index=True)[1]
        firsts = firsts[~np.isnan(column.values[firsts])]
        labels = labels_of(column)
        labels = [labels[int(at)] for at in column.values[firsts]] if column.levels else labels
        found = dict(zip(labels, as_written(at_rows(column, firsts)), strict=True)) | found
    return found


def as_written(column: Column) -> NDArray[np.object_]:
    """The cells as texts, such as 007."""
    cells = column.values if column.written is None else column.written
    if column.written is None and column.levels:
        cells = np.array([*column.levels, ""], object)[np.nan_to_num(cells, nan=-1).astype(int)]
    elif (
        column.written is None and (column.values == column.values.round().clip(-1e15, 1e15)).all()
    ):
        return np.array(list(map(str, cells.astype(np.int64).tolist())), object)
    return np.array([c if type(c) is str else _text(c) for c in cells.tolist()], object)


def _text(cell: object) -> str:
    if cell is None or cell != cell:
        return ""
    return str(cell).removesuffix(".0")
