"""ε = ε̄ − ā (Eq. 3), for any matrix of error products."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from theory.checks import Array, common_shape, numbers, within
from theory.limits import times


@dataclass(frozen=True)
class Decomposition:
    """The ensemble's `error` is its members' `mean_error` less their `ambiguity`."""

    error: Array
    mean_error: Array
    ambiguity: Array


def decompose(matrix: ArrayLike, weights: ArrayLike | None = None) -> Decomposition:
    """Split ε = Σ ω_k ω_l ε_kl into ε̄ = Σ ω_k ε_kk and the ambiguity ā (Eqs. 3 and 15).

    `matrix` has shape (..., K, K) and `weights` (..., K); they are uniform by default.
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
