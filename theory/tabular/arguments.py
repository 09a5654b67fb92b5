"""Checks of the arguments that describe a table."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from theory.arrays import entry, has_masked_values, numbers
from theory.copies import copies, numbered
from theory.tabular.estimate import MIN_ROWS
from theory.tabular.groups import count
from theory.types import Array, Rows

LARGEST_VALUE = 1e40  # standard errors take fourth powers


def grouped_rows(
    name: str, matrix: ArrayLike, y: ArrayLike, groups: ArrayLike | None, fewest: int
) -> tuple[Array, Array, Rows]:
    """As `paired_rows`, with each row's group. By default a row's copies are its group."""
    table, target = paired_rows(name, matrix, "y", y, fewest)
    if groups is None:
        return table, target, copies_or_rows(table, target)
    kept = ~masked_rows(matrix, y)
    return table, target, row_labels("groups", groups, name, kept, min(fewest, MIN_ROWS))


def copies_or_rows(table: Array, target: Array) -> Rows:
    found = copies(table.reshape(len(table), -1), target)
    return np.arange(len(target)) if found is None else found


def row_labels(
    name: str, given: ArrayLike, table: str, kept: NDArray[np.bool_], fewest: int
) -> Rows:
    """The labels of the rows that are kept, numbered in the order in which they first come."""
    if has_masked_values(given):
        raise ValueError(f"{name} has masked values: give each such row a label of its own")
    try:
        labels = np.asarray(given)
        if labels.shape != kept.shape or (labels != labels).any():
            raise ValueError
        found = numbered(labels[kept])
    except (TypeError, ValueError):
        raise ValueError(
            f"{name} must be numbers or texts, one for each of the {len(kept)} rows of {table}, "
            "with none missing"
        ) from None
    if count(found) < fewest:
        raise ValueError(f"{name} must have at least {fewest} values, not {count(found)}")
    return found


def paired_rows(
    matrix_name: str,
    matrix: ArrayLike,
    vector_name: str,
    vector: ArrayLike,
    min_rows: int,
    axes: tuple[int, ...] = (2,),
) -> tuple[Array, Array]:
    """A finite matrix and a finite vector with one entry for each of its rows.

    A row in which either has a masked value is left out.
    """
    table, column = finite(matrix_name, matrix), finite(vector_name, vector)
    if table.ndim not in axes or 0 in table.shape[1:]:
        raise ValueError(f"{matrix_name} must have the shape (rows, columns), not {table.shape}")
    rows = len(table)
    if column.shape not in ((rows,), (rows, 1)):
        raise ValueError(
            f"{vector_name} must have one value for each of the {rows} rows of {matrix_name}, "
            f"not the shape {column.shape}"
        )
    column, which = column.reshape(rows), ""
    if (masked := masked_rows(matrix, vector)).any():
        table, column, which = table[~masked], column[~masked], " without masked values"
    if len(table) < min_rows:
        raise ValueError(
            f"{matrix_name} must have at least {min_rows} rows{which}, not {len(table)}"
        )
    return table, column


def masked_rows(matrix: ArrayLike, vector: ArrayLike) -> NDArray[np.bool_]:
    masked = np.zeros(np.shape(vector)[0], dtype=bool)
    for given in (matrix, vector):
        if isinstance(given, np.ma.MaskedArray) and np.ma.is_masked(given):
            masked |= np.ma.getmaskarray(given).reshape(len(masked), -1).any(axis=1)
    return masked


def finite(name: str, value: ArrayLike) -> Array:
    if isinstance(value, np.ma.MaskedArray):
        value = value.filled(0)
    # A table may be the largest thing in memory, so one that is ready is not copied.
    ready = type(value) is np.ndarray and value.dtype == np.float64
    array = np.asarray(value, dtype=np.float64) if ready else numbers(name, value)
    if array.size and not -LARGEST_VALUE <= array.min() <= array.max() <= LARGEST_VALUE:
        index = tuple(np.argwhere(~(np.abs(array) <= LARGEST_VALUE))[0].tolist())
        raise ValueError(
            f"{name} must hold finite numbers within ±{LARGEST_VALUE:g}, "
            f"but {entry(name, value, index)} is {array[index]:g}"
        )
    return array
