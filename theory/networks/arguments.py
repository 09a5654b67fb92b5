"""The argument checks that only the networks need."""

import numpy as np
from numpy.typing import ArrayLike

from theory.checks import Array, numbers, within

FARTHEST = 1e6  # keeps squared gradients finite in float32


def scalar(name: str, value: ArrayLike, high: float, *, positive: bool = False) -> float:
    """`value` as one float in [0, high], or in (0, high] if `positive`."""
    array = within(name, value, high, positive=positive)
    if array.ndim:
        raise ValueError(f"{name} must be a single number, not an array of shape {array.shape}")
    return float(array)


def in_plane(name: str, value: ArrayLike) -> Array:
    """`value` as an array with one row (x₁, x₂) for each point."""
    array = numbers(name, value)
    if array.shape[1:] != (2,) or not len(array):
        raise ValueError(f"{name} must have shape (n, 2) with n at least 1, not {array.shape}")
    if not np.abs(array).max() <= FARTHEST:
        raise ValueError(f"{name} must be finite and within ±{FARTHEST:g}")
    return array
