"""The response function G of one student (Eqs. 13 and 14)."""

import numpy as np
from numpy.typing import ArrayLike

from theory.checks import Array, common_shape, within
from theory.limits import over


def response(alpha: ArrayLike, weight_decay: ArrayLike) -> Array:
    """G(α, λ), the positive solution of 1/G = α/(1 + G) + λ. It is ∞ for λ = 0 and α ≤ 1."""
    a, lam = within("alpha", alpha), within("weight_decay", weight_decay)
    common_shape(alpha=a.shape, weight_decay=lam.shape)
    return over(1, roots(a, lam)[1])


def roots(alpha: Array, lam: Array) -> tuple[Array, Array]:
    """ρ = λG and 1/G, which are finite at λ = 0.

    Their product is λ and their difference b. Eq. 14 as printed cancels for the smaller one.
    """
    b = 1 - alpha - lam
    larger = (np.sqrt(b * b + 4 * lam) + np.abs(b)) / 2
    smaller = lam / np.maximum(larger, 1e-300)
    short_of_data = b > 0
    return np.where(short_of_data, larger, smaller), np.where(short_of_data, smaller, larger)
