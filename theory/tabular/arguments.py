"""Checks of the arguments that describe a table."""

from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from theory.arrays import entry, has_masked_values, numbers
from theory.checks import one_of
from theory.classes import MAX_CLASSES, Task, one_hot, texts
from theory.copies import copies, numbered
from theory.tabular.estimate import MIN_ROWS
from theory.tabular.groups import count
from theory.types import Array, Rows

LARGEST_VALUE = 1e40  # standard errors take fourth powers


class Examples(NamedTuple):
    X: Array
    y: Array  # one column of numbers, one of 0 and 1 for two classes, or one for each class
    groups: Rows
    has_classes: bool


def examples(
    X: ArrayLike, y: ArrayLike, groups: ArrayLike | None, fewest: int, task: Task
) -> Examples:
    """The checked rows, with each one's group. By default a row's copies are its group."""
    names = None if one_of("task", task, get_args(Task)) == "numbers" else texts(y)
    if names is not None:
        y = np.ma.array(np.unique(names, return_inverse=True)[1], mask=np.ma.getmask(y))
    table, target = paired_rows("X", X, "y", y, fewest)
    if groups is None:
        labels = copies_or_rows(table, target)
    else:
        labels = row_labels("groups", groups, "X", ~masked_rows(X, y), min(fewest, MIN_ROWS))
    if names is None and task != "classes":
        return Examples(table, target[:, None], labels, has_classes=False)
    classes, positions = np.unique(target, return_inverse=True)
    if not 2 <= len(classes) <= min(MAX_CLASSES, len(target) // 2):
        raise ValueError(
            f"y must hold numbers, or 2 to {MAX_CLASSES} classes with two rows each on average, "
            f"but it has {len(classes):,} labels in {len(target):,} rows"
        )
    columns = one_hot(positions, len(classes))
    return Examples(
        table, columns[:, 1:] if len(classes) == 2 else columns, labels, has_classes=True
    )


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
