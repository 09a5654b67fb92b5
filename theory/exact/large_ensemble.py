"""The best hold-out for a large ensemble, and what a finite one loses (§IV)."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from theory.checks import common_shape, within
from theory.decomposition import checked_weights
from theory.ensemble import Ensemble, checked_ensemble, shape_of
from theory.exact.response import roots
from theory.exact.scope import require_plain_students
from theory.limits import over, times
from theory.types import Array


@dataclass(frozen=True)
class FiniteSize:
    """What a finite ensemble loses at the best hold-out, from `finite_size_correction`.

    Attributes
    ----------
    limit : ndarray
        σ² G(α, σ²), the error of infinitely many students.
    error : ndarray
        The limit plus the correction for finite K.
    bound : ndarray
        An upper bound on that error.
    effective_size : ndarray
        K_eff = 1/Σ ω_k².

    Examples
    --------
    >>> import theory
    >>> e = theory.Ensemble(alpha=1, noise=0.2, weight_decay=0.05, size=3)
    >>> print(theory.finite_size_correction(e, weights=[0.5, 0.5, 0]).effective_size)
    2.0
    """

    limit: Array
    error: Array
    bound: Array
    effective_size: Array


def optimal_test_fraction(alpha: ArrayLike, noise: ArrayLike, weight_decay: ArrayLike) -> Array:
    """The share of the examples that each student of a large ensemble should hold out.

    With it, infinitely many students reach the least possible error, σ² G(α, σ²)::

        c = (1 − λ/σ²)/(1 + G(α, σ²))

    Parameters
    ----------
    alpha : array_like
        α > 0, the number of examples for each input.
    noise : array_like
        σ² ≥ 0, the variance of the label noise.
    weight_decay : array_like
        λ ≥ 0, the ridge penalty.

    Returns
    -------
    ndarray
        c, in the shape that the arguments broadcast to. It is 0 where λ ≥ σ².

    Raises
    ------
    ValueError
        If an argument is out of range, or the shapes do not broadcast together.

    References
    ----------
    A. Krogh and P. Sollich, Phys. Rev. E 55, 811 (1997), Eq. 23.

    Examples
    --------
    >>> import theory
    >>> print(theory.optimal_test_fraction(alpha=1, noise=0.2, weight_decay=[0.05, 0.5]).round(4))
    [0.2687 0.    ]
    """
    a = within("alpha", alpha, positive=True)
    sigma2, lam = within("noise", noise), within("weight_decay", weight_decay)
    common_shape(alpha=a.shape, noise=sigma2.shape, weight_decay=lam.shape)
    z = roots(a, sigma2)[1]
    return over(np.maximum(sigma2 - lam, 0), sigma2) * z / (1 + z)


def finite_size_correction(ensemble: Ensemble, weights: ArrayLike | None = None) -> FiniteSize:
    """The error of K students who each hold out the share that is best for infinitely many.

    That share is `optimal_test_fraction`, whatever the ensemble's `test_fraction` says::

        ε = ρ + ρ Σ ω_k² [(1 − ρ)(σ² − λ_k)/(ρ² + λ_k) + T_k/λ_k],   ρ = σ² G(α, σ²)
        ε ≤ ρ [1 + ((σ² + T_max)/λ_min − 1)/K_eff],                  K_eff = 1/Σ ω_k²

    Parameters
    ----------
    ensemble : Ensemble
        The task and its students. It must be of the paper's kind, with σ² > 0 and every λ_k ≤ σ².
    weights : array_like, shape (..., K), optional
        ω_k, at least 0 and with sum 1. They are uniform by default.

    Returns
    -------
    FiniteSize
        ρ, ε, its bound and K_eff at each point of the sweep.

    Raises
    ------
    ValueError
        If the ensemble is not of that kind, or `weights` are not K shares with sum 1.

    References
    ----------
    A. Krogh and P. Sollich, Phys. Rev. E 55, 811 (1997), Sec. IV, after Eq. 23.

    Examples
    --------
    >>> import theory
    >>> e = theory.Ensemble(alpha=1, noise=0.2, weight_decay=0.05, size=10)
    >>> finite = theory.finite_size_correction(e)
    >>> print(f"{finite.limit:.4f} < {finite.error:.4f} < {finite.bound:.4f}")
    0.3583 < 0.3776 < 0.4657
    """
    e = checked_ensemble(ensemble)
    require_plain_students(e, "finite_size_correction")
    if e.sampling != "random" or e.teacher != "linear":
        raise ValueError('finite_size_correction needs sampling="random" and teacher="linear"')
    shape = shape_of(e)
    sigma2, lam, T = e.noise[..., None], e.weight_decay + np.zeros(shape), e.temperature
    if (lam > sigma2).any() or (sigma2 == 0).any():
        raise ValueError("finite_size_correction needs noise above 0 and weight_decay ≤ noise")
    rho = roots(e.alpha[..., None], sigma2)[0]
    if weights is not None and np.ndim(e.size):
        raise ValueError("a choice of weights needs a single size, not a sweep")
    if weights is None or e.size == math.inf:
        checked_weights(weights, shape)  # no choice of them matters in an infinite ensemble
        squares = np.ones(shape[-1]) / (np.asarray(e.size, dtype=float)[..., None] * shape[-1])
    else:
        squares = checked_weights(weights, (*shape[:-1], int(e.size))) ** 2
    each = (1 - rho) * over(sigma2 - lam, rho**2 + lam) + over(T, lam)
    worst = over(e.noise + (T + np.zeros(shape)).max(axis=-1), lam.min(axis=-1)) - 1
    limit, concentration = rho[..., 0] + np.zeros(shape[:-1]), squares.sum(axis=-1)
    return FiniteSize(
        limit=limit,
        error=limit * (1 + times(squares, each).sum(axis=-1)),
        bound=limit * (1 + times(concentration, worst)),
        effective_size=over(1, concentration),
    )
