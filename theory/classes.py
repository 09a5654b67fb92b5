"""Classes as columns of 0 and 1, in which the Brier score is a squared error like any other."""

from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from theory.types import Array, Rows

Task = Literal["auto", "numbers", "classes"]
Labels = NDArray[Any]

MAX_CLASSES = 100
LEAST_PROBABILITY = 1e-15  # in the log loss, which a probability of 0 would make infinite
_TIE = 1e-12


def texts(value: ArrayLike) -> NDArray[np.str_] | None:
    """`value` as an array if it holds nothing but text, whatever is under a mask."""
    try:
        cells = np.asarray(value, dtype=object if isinstance(value, list | tuple) else None)
    except (TypeError, ValueError):
        return None
    if cells.dtype.kind == "O":
        is_text = cells.size > 0 and all(isinstance(cell, str) for cell in unmasked(cells, value))
    else:
        is_text = cells.dtype.kind in "UST"
    return np.array(cells.tolist(), np.str_) if is_text and cells.ndim else None


def unmasked(cells: Labels, given: ArrayLike) -> Labels:
    """In a flat array, the cells that have no mask in the argument that they came from."""
    return np.ma.array(cells, mask=np.ma.getmask(given)).compressed()


def one_hot(positions: Array | Rows, classes: int) -> Array:
    """Adds a last axis, with a 1 for the class and 0 for the others."""
    return np.asarray(positions[..., None] == np.arange(classes), np.float64)


def mistakes(probabilities: Array, truth: Array) -> Array:
    """0 where the likeliest class is the true one, and else 1. Tied classes share the answer.

    Both have the classes on their last axis. A single column stands for the second of two.
    """
    probabilities, truth = _with_first_class(probabilities), _with_first_class(truth)
    likeliest = probabilities >= probabilities.max(axis=-1, keepdims=True) - _TIE
    return np.asarray(1 - (likeliest * truth).sum(axis=-1) / likeliest.sum(axis=-1))


def log_loss(probabilities: Array, truth: Array) -> Array:
    """−ln of the true class's probability, for arguments as in `mistakes`."""
    given = (_with_first_class(probabilities) * _with_first_class(truth)).sum(axis=-1)
    return np.asarray(-np.log(given.clip(LEAST_PROBABILITY, 1)))


def _with_first_class(columns: Array) -> Array:
    return np.concatenate([1 - columns, columns], axis=-1) if columns.shape[-1] == 1 else columns
