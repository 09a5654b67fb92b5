"""The check of points in the plane."""

import numpy as np
from numpy.typing import ArrayLike

from theory.arrays import numbers
from theory.types import Array

FARTHEST = 1e6  # keeps squared gradients finite in float32


def in_plane(name: str, value: ArrayLike) -> Array:
    """`value` as an array with one row (x₁, x₂) for each point."""
    array = numbers(name, value)
    if array.shape[1:] != (2,) or not len(array):
        raise ValueError(f"{name} must have shape (n, 2) with n at least 1, not {array.shape}")
    if not np.abs(array).max() <= FARTHEST:
        raise ValueError(f"{name} must be finite and within ±{FARTHEST:g}")
    return array
