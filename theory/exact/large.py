"""The best hold-out for a large ensemble, and what a finite one loses (§IV)."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from theory.checks import Array, common_shape, within
from theory.decomposition import checked_weights
from theory.ensemble import Ensemble, shape_of
from theory.exact.response import roots
from theory.exact.training import require_plain_students
from theory.limits import over, times


@dataclass(frozen=True)
class FiniteSize:
    """`error` is `limit` plus the finite-K correction, and never exceeds `bound`."""

    limit: Array
    error: Array
    bound: Array
    effective_size: Array


def optimal_test_fraction(alpha: ArrayLike, noise: ArrayLike, weight_decay: ArrayLike) -> Array:
    """c = (1 − λ/σ²)/(1 + G(α, σ²)) of Eq. 23, or 0 where λ ≥ σ². The arguments broadcast."""
    a = within("alpha", alpha, positive=True)
    sigma2, lam = within("noise", noise), within("weight_decay", weight_decay)
    common_shape(alpha=a.shape, noise=sigma2.shape, weight_decay=lam.shape)
    z = roots(a, sigma2)[1]
    return over(np.maximum(sigma2 - lam, 0), sigma2) * z / (1 + z)


def finite_size_correction(ensemble: Ensemble, weights: ArrayLike | None = None) -> FiniteSize:
    """The error when each student holds out the share of Eq. 23, whatever `test_fraction` says.

        ε = ρ + ρ Σ ω_k² [(1 − ρ)(σ² − λ_k)/(ρ² + λ_k) + T_k/λ_k],   ρ = σ² G(α, σ²)
        ε ≤ ρ [1 + ((σ² + T_max)/λ_min − 1)/K_eff],                  K_eff = 1/Σ ω_k²

    It covers the paper's own case, with σ² > 0 and every λ_k ≤ σ².
    """
    e = ensemble
    require_plain_students(e, "finite_size_correction")
    if e.sampling != "random" or e.teacher != "linear":
        raise ValueError('finite_size_correction needs sampling="random" and teacher="linear"')
    shape = shape_of(e)
    sigma2, lam, T = e.noise[..., None], e.weight_decay + np.zeros(shape), e.temperature
    if (lam > sigma2).any() or (sigma2 == 0).any():
        raise ValueError("finite_size_correction needs noise above 0 and weight_decay ≤ noise")
    rho = roots(e.alpha[..., None], sigma2)[0]
    if weights is None or e.size == math.inf:
        squares = np.full(shape[-1], 1 / (e.size * shape[-1]))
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
