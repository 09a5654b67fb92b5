"""Rows of a table that are copies of each other, beyond what chance explains."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from theory.types import Array

Keys = NDArray[np.uint64]  # one for each row, and equal for equal rows

NEGLIGIBLE = 0.01  # a smaller share of copies moves no error noticeably
FEWEST_DISTINCT = 8  # fewer different rows are levels, not specimens
BEYOND_CHANCE = 4  # columns that depend on each other agree more often than independent ones
COARSE = 50  # a target with fewer values than this often agrees where the inputs do
CUTS = 16


def copies(X: Array, y: Array) -> NDArray[np.intp] | None:
    """A number for each row, shared by its copies; None if chance explains them, as in dice rolls.

    The columns are cut in two. How often two rows agree in one part only then says how often
    they would agree in both by chance.
    """
    rows = len(y)
    if rows - len(np.unique(y)) <= NEGLIGIBLE * rows:
        return None
    inputs, parts = np.zeros(rows, np.uint64), []
    for column in range(X.shape[1]):
        if column and column % (1 + X.shape[1] // CUTS) == 0:
            parts.append(inputs)
        inputs = inputs + _keys(X[:, column], column)
    target = _keys(y, X.shape[1])
    whole = inputs + target
    _, first, groups, counts = np.unique_all(whole)
    # One row that comes again and again, such as all zeros, will be among new rows too.
    repeated = np.count_nonzero(counts > 1)
    if len(first) < FEWEST_DISTINCT or repeated <= max(1, NEGLIGIBLE * len(first)):
        return None
    if _by_chance(whole, [*parts, inputs]):
        return None
    fixed = _pairs(whole) > 0.9 * _pairs(inputs)
    coarse = COARSE * (_pairs(target) - _pairs(whole)) > rows * (rows - 1) / 2
    if (fixed or coarse) and _by_chance(inputs, parts):
        return None
    # Inputs that mostly come with several targets are levels, even if no cut shows it.
    _, levels, sizes = np.unique(inputs, return_inverse=True, return_counts=True)
    mixed = np.mean(sizes[levels] > counts[groups]) > 0.5
    if mixed and (coarse or _as_often_next(inputs, y)):
        return None
    return numbered(whole)


def numbered(labels: ArrayLike) -> NDArray[np.intp]:
    """Equal labels get equal numbers: 0, 1, 2, … in the order of their first rows."""
    labels = np.asarray(labels)
    if labels.ndim == 1 and labels.dtype.kind in "iuf":
        # That no label repeats is the usual case, and far quicker to see.
        ranked = labels if (labels[1:] > labels[:-1]).all() else np.sort(labels)
        if (ranked[1:] > ranked[:-1]).all():
            return np.arange(len(labels))
    _, first, groups = np.unique(labels, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[groups]


def _keys(values: Array, column: int) -> Keys:
    """Scrambled bits, so that the sum over some columns tells rows apart by those columns."""
    keys = (np.asarray(values, np.float64) + 0.0).view(np.uint64) + np.uint64(column + 1)
    for _ in range(3):
        keys = (keys ^ (keys >> np.uint64(31))) * np.uint64(0x9E3779B97F4A7C15)
    return keys


def _pairs(keys: Keys) -> float:
    counts = np.unique(keys, return_counts=True)[1]
    return float(counts @ (counts - 1) / 2)


def _as_often_next(inputs: Keys, y: Array) -> bool:
    """Whether, of rows with equal inputs, about as many have neighbouring targets as equal ones."""
    ranks = np.unique(y, return_inverse=True)[1].astype(np.uint64)
    own = inputs + ranks
    equal = _pairs(own)
    if _pairs(ranks) < 1.5 * equal:  # only copies share a target, so it has no steps
        return False
    neighbouring = _pairs(np.concatenate([own, own + np.uint64(1)])) - 2 * equal
    return equal < BEYOND_CHANCE * neighbouring / 2  # a value has two neighbours


def _by_chance(whole: Keys, parts: list[Keys]) -> bool:
    both, every = _pairs(whole), len(whole) * (len(whole) - 1) / 2
    for part in parts:
        left, right = _pairs(part) - both, _pairs(whole - part) - both
        if both * (every - both - left - right) < BEYOND_CHANCE * left * right:
            return True
    return False
