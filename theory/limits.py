"""Arithmetic that takes the limits this theory needs, where floats would give NaN."""

import numpy as np

from theory.types import Array


@np.errstate(invalid="ignore", over="ignore")
def times(a: Array, b: Array) -> Array:
    """a·b, with 0·∞ = 0: what has no weight, or no noise, contributes nothing."""
    product = np.asarray(a * b)
    np.copyto(product, 0.0, where=np.isnan(product))
    return product


@np.errstate(divide="ignore", invalid="ignore", over="ignore")
def over(a: Array | float, b: Array) -> Array:
    """a/b for a, b ≥ 0, with a/0 = ∞ and 0/0 = 0."""
    return np.fmax(a / b, 0.0)
