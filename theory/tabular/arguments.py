"""Checks of the arguments that describe a table."""

import numpy as np
from numpy.typing import ArrayLike

from theory.arrays import entry, numbers
from theory.checks import Array

LARGEST_VALUE = 1e40  # standard errors take fourth powers


def paired_rows(
    matrix_name: str, matrix: ArrayLike, vector_name: str, vector: ArrayLike, min_rows: int
) -> tuple[Array, Array]:
    """A finite matrix and a finite vector with one entry for each of its rows.

    A row in which either has a masked value is left out.
    """
    table, column = _finite(matrix_name, matrix), _finite(vector_name, vector)
    if table.ndim != 2 or table.shape[1] == 0:
        raise ValueError(f"{matrix_name} must have the shape (rows, columns), not {table.shape}")
    rows = len(table)
    if column.shape not in ((rows,), (rows, 1)):
        raise ValueError(
            f"{vector_name} must have one value for each of the {rows} rows of {matrix_name}, "
            f"not the shape {column.shape}"
        )
    column, which = column.reshape(rows), ""
    masked = np.zeros(rows, dtype=bool)
    for given in (matrix, vector):
        if isinstance(given, np.ma.MaskedArray) and np.ma.is_masked(given):
            masked |= np.ma.getmaskarray(given).reshape(rows, -1).any(axis=1)
    if masked.any():
        table, column, which = table[~masked], column[~masked], " without masked values"
    if len(table) < min_rows:
        raise ValueError(
            f"{matrix_name} must have at least {min_rows} rows{which}, not {len(table)}"
        )
    return table, column


def _finite(name: str, value: ArrayLike) -> Array:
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
