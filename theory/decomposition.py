"""ε = ε̄ − ā (Eq. 3), for any matrix of error products."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from theory.arrays import numbers
from theory.checks import common_shape, within
from theory.limits import times
from theory.types import Array


@dataclass(frozen=True)
class Decomposition:
    """An ensemble's error as ε = ε̄ − ā, from `decompose`.

    Attributes
    ----------
    error : ndarray
        ε, the error of the weighted average of the members.
    mean_error : ndarray
        ε̄, the weighted mean of the members' own errors.
    ambiguity : ndarray
        ā, the weighted variance of the members' outputs around their average.

    Examples
    --------
    >>> import theory
    >>> parts = theory.decompose([[1, 0], [0, 1]])
    >>> print(parts.error, parts.mean_error, parts.ambiguity)
    0.5 1.0 0.5
    """

    error: Array
    mean_error: Array
    ambiguity: Array


def decompose(matrix: ArrayLike, weights: ArrayLike | None = None) -> Decomposition:
    """Split an ensemble's error into its members' mean error and their ambiguity.

    It holds for any predictors::

        ε = Σ ω_k ω_l ε_kl = ε̄ − ā,    ε̄ = Σ ω_k ε_kk

    Parameters
    ----------
    matrix : array_like, shape (..., K, K)
        ε_kl, the mean product of the errors of members k and l.
    weights : array_like, shape (..., K), optional
        ω_k, at least 0 and with sum 1. They are uniform by default.

    Returns
    -------
    Decomposition
        ε, ε̄ and ā. A member without weight does not count, even if its error is infinite.

    Raises
    ------
    ValueError
        If `matrix` is not square or holds NaN, or `weights` are not K shares with sum 1.

    References
    ----------
    A. Krogh and P. Sollich, Phys. Rev. E 55, 811 (1997), Eqs. 3 and 15.

    Examples
    --------
    >>> import theory
    >>> e = theory.Ensemble(alpha=1, noise=0.2, weight_decay=0.05, test_fraction=0.3, size=10)
    >>> parts = theory.decompose(theory.error_matrix(e))
    >>> print(f"{parts.mean_error:.4f} - {parts.ambiguity:.4f} = {parts.error:.4f}")
    0.5623 - 0.1825 = 0.3799
    """
    errors = checked_matrix(matrix)
    omega = checked_weights(weights, errors.shape[:-1])
    own = np.diagonal(errors, axis1=-2, axis2=-1)
    # ā is half the mean squared distance between members, which avoids ∞ − ∞.
    with np.errstate(invalid="ignore"):
        distance = own[..., :, None] + own[..., None, :] - 2 * errors
    distance[np.isinf(errors)] = 0  # members that diverge together
    return Decomposition(
        error=quadratic_form(errors, omega),
        mean_error=times(omega, own).sum(axis=-1),
        ambiguity=quadratic_form(distance, omega) / 2,
    )


def quadratic_form(matrix: Array, weights: Array) -> Array:
    """ωᵀMω, in which a member without weight may be infinite."""
    pairs = weights[..., :, None] * weights[..., None, :]
    return times(pairs, matrix).sum(axis=(-2, -1))  # type: ignore[no-any-return]


def checked_matrix(matrix: ArrayLike) -> Array:
    errors = numbers("matrix", matrix)
    if errors.ndim < 2 or errors.shape[-1] != errors.shape[-2] or errors.shape[-1] == 0:
        raise ValueError(f"matrix must have shape (..., K, K), not {errors.shape}")
    if not (errors > -np.inf).all():
        raise ValueError("matrix must not contain NaN or -inf")
    return errors


def checked_weights(weights: ArrayLike | None, shape: tuple[int, ...]) -> Array:
    """Weights on the simplex, for members laid out as `shape`. None means uniform."""
    count = shape[-1]
    if weights is None:
        return np.full(count, 1 / count)
    omega = within("weights", weights)
    if omega.shape[-1:] != (count,):
        raise ValueError(f"weights must have shape (..., {count}), not {omega.shape}")
    common_shape(weights=omega.shape, members=shape)
    if np.abs(omega.sum(axis=-1) - 1).max() > 1e-6:
        raise ValueError("weights must sum to 1")
    return omega
