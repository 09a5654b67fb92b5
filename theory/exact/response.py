"""The response function G of one student (Eqs. 13 and 14)."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from theory.checks import common_shape, within
from theory.limits import over
from theory.types import Array


def response(alpha: ArrayLike, weight_decay: ArrayLike) -> Array:
    """The response function G: how strongly a student's weights respond to noise.

    G is the mean eigenvalue of (λ + XᵀX/N)⁻¹ for N → ∞, and the positive solution of::

        1/G = α/(1 + G) + λ

    Parameters
    ----------
    alpha : array_like
        α ≥ 0, the number of the student's examples for each input.
    weight_decay : array_like
        λ ≥ 0, the ridge penalty.

    Returns
    -------
    ndarray
        G, in the shape that the arguments broadcast to. It is ``inf`` for λ = 0 and α ≤ 1.

    Raises
    ------
    ValueError
        If an argument is out of range, or the shapes do not broadcast together.

    References
    ----------
    A. Krogh and P. Sollich, Phys. Rev. E 55, 811 (1997), Eqs. 13 and 14.

    Examples
    --------
    >>> import theory
    >>> print(theory.response(alpha=[0.5, 3], weight_decay=0))
    [inf 0.5]
    """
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
