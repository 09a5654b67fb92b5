"""Subsets, rotated blocks and bootstrap samples, chosen by Gaussian random keys."""

import numpy as np
from scipy.special import ndtr

from theory.types import Array


def whole_count(amount: Array | float) -> Array:
    """The nearest whole number, which is what can really be drawn."""
    return np.asarray(np.floor(amount + 0.5))


def random_subsets(keys: Array, taken: Array) -> Array:
    """1 at the `taken` smallest keys of each row, 0 elsewhere."""
    chosen = np.empty(keys.shape)
    np.put_along_axis(chosen, np.argsort(keys), np.arange(keys.shape[-1]) < taken, axis=-1)
    return chosen


def example_counts(keys: Array, test_fraction: Array, sampling: str, infinite: bool) -> Array:
    """How often each student sees each example, in the shape of `keys`: (trials, K, p)."""
    trials, students, p = keys.shape
    taken = whole_count((1 - test_fraction) * p)[:, None]
    place = np.arange(p)
    if sampling == "random":
        return random_subsets(keys, taken)
    if sampling == "rotated":
        # An infinite ensemble has arcs at every offset, so a sample of it has random ones.
        offset = ndtr(keys[..., :1]) if infinite else np.arange(students)[:, None] / students
        outside = (place - np.floor(offset * p + 1e-9)) % p >= p - taken
        return np.broadcast_to(outside, keys.shape).astype(np.float64)
    drawn = np.minimum(ndtr(keys) * p, p - 1).astype(int)
    drawn += p * np.arange(trials * students).reshape(trials, students, 1)
    counts = np.bincount(drawn[:, place < taken].ravel(), minlength=keys.size)
    return counts.reshape(keys.shape).astype(np.float64)
