"""What each student learns on its own: G_k, and how far the data fix each of its parameters.

A student sees an example m times and a share f of the inputs, whose variances are s. With
κ = λ(1 + G)/α_k for plain subsets, the data fix a share h = s/(s + κ) of a parameter, and

    f⟨h⟩ = α E[mG/(1 + mG)],    λG = κ f⟨h⟩.

For m ∈ {0, 1} and s = 1 this is Eq. 13, with h = 1 − ρ.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize.elementwise import find_root
from scipy.special import factorial

from theory.checks import Array
from theory.ensemble import Ensemble, shape_of
from theory.exact.response import roots
from theory.limits import over

_REPEATS = np.arange(1.0, 19)  # a Poisson count of mean ≤ 1 exceeds 18 once in 10¹⁷
_TINY = 1e-120  # stands in for 0 inside logarithms; the limit is put back afterwards
_ONE = np.ones(1)


@dataclass(frozen=True)
class Students:
    """Arrays over (..., kinds); `fixed` and `free` have a last axis over `variances`."""

    inverse_G: Array  # 1/G
    fixed: Array  # h, the paper's 1 − ρ
    free: Array  # 1 − h, computed without cancellation
    effective_examples: Array  # α E[u]²/E[u²] with u = m/(1 + mG); α_k for subsets
    test_fraction: Array
    features: Array  # f
    variances: Array  # s


def solve_students(ensemble: Ensemble) -> Students:
    e = ensemble
    kinds = np.zeros(shape_of(e)[-1])
    alpha, c, f = e.alpha[..., None], e.test_fraction + kinds, e.feature_fraction + kinds
    if e.spectrum is None and e.sampling != "bootstrap":
        examples = _snapped(alpha * (1 - c), f, alpha)
        rho, inverse_G = roots(examples / f, e.weight_decay / f)  # Eq. 14, on the f·N inputs seen
        fixed = examples / (f * (1 + inverse_G))  # Eq. 13
        return Students(inverse_G, fixed[..., None], rho[..., None], examples, c, f, _ONE)

    variances = _ONE if e.spectrum is None else e.spectrum
    alpha, c, f, lam = np.broadcast_arrays(alpha, c, f, e.weight_decay)
    seen = np.maximum(1 - c, 1e-30)[..., None]
    repeats = _REPEATS if e.sampling == "bootstrap" else _ONE
    chance = seen**repeats * np.exp(-seen) / factorial(repeats) if repeats.size > 1 else seen
    density = alpha[..., None] * chance  # examples for each input that are seen m times
    distinct = _snapped(density.sum(axis=-1), f, alpha)
    kappa, inverse_G = _fixed_point(density, repeats, distinct - f, f, lam, variances)

    u = repeats / (inverse_G[..., None] + repeats) * (inverse_G[..., None] + 1)
    share = chance / chance.sum(axis=-1, keepdims=True)
    effective = distinct * (share * u).sum(axis=-1) ** 2 / (share * u * u).sum(axis=-1)
    total = variances + kappa[..., None]
    return Students(
        inverse_G, variances / total, kappa[..., None] / total, effective, c, f, variances
    )


def _snapped(examples: Array, features: Array, alpha: Array) -> Array:
    """α(1 − c) for α = 10, c = 0.9 must land on the threshold, not a rounding error beside it."""
    rounding = 3e-16 * np.minimum(alpha, 1e6)
    return np.where(np.abs(examples - features) < rounding, features, examples)


def _fixed_point(
    density: Array, repeats: Array, surplus: Array, features: Array, decay: Array, s: Array
) -> tuple[Array, Array]:
    """κ and 1/G. `surplus` is the number of distinct examples less that of inputs, over N."""
    n = density.reshape(-1, repeats.size)
    gap, f, lam = surplus.ravel(), features.ravel(), np.maximum(decay.ravel(), _TINY)

    def shares(kappa: Array, at: NDArray[np.intp]) -> tuple[Array, Array]:
        inverse = 1 / (s + kappa[:, None])
        return f[at] * (inverse @ s) / s.size, f[at] * kappa * inverse.mean(axis=1)

    def imbalance(log_kappa: Array, at: NDArray[np.intp]) -> Array:
        kappa = np.exp(log_kappa)
        fixed, free = shares(kappa, at)
        mG = repeats * (kappa * fixed / lam[at])[:, None]
        unused = n[at] / (1 + mG)
        # The same equation twice: the first form is precise for large λ, the second for small.
        first = np.log((unused * mG).sum(axis=1)) - np.log(fixed)
        supply, demand = free + np.maximum(gap[at], 0), unused.sum(axis=1) + np.maximum(-gap[at], 0)
        return first + np.log(supply) - np.log(demand)  # type: ignore[no-any-return]

    # κ = λ/(α E[u]), and u is largest at G = 0 and smallest at G = f/λ.
    low = lam / (n @ repeats)
    high = lam / (n * repeats / (1 + repeats * (f / lam)[:, None])).sum(axis=1)
    every = np.arange(f.size)
    bracket = (np.log(low) - 1, np.log(high) + 1)
    kappa = np.exp(find_root(imbalance, bracket, args=(every,), tolerances={"xatol": 1e-14}).x)
    inverse_G = over(lam, kappa * shares(kappa, every)[0])
    bare = decay.ravel() == 0
    kappa[bare & (gap >= 0)] = 0
    inverse_G[bare & (gap <= 0)] = 0
    return kappa.reshape(features.shape), inverse_G.reshape(features.shape)
