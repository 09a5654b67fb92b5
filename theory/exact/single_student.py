"""One student on all the data, with the best weight decay (Eq. 10)."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from theory.checks import common_shape, within
from theory.ensemble import Ensemble
from theory.exact.errors import generalization_error
from theory.exact.response import roots
from theory.exact.tuning import tune
from theory.limits import over
from theory.types import Array, Teacher


@dataclass(frozen=True)
class BestStudent:
    """One student with the best weight decay, from `best_single_student`.

    Attributes
    ----------
    weight_decay : ndarray
        The best λ. It is ``inf`` where the student does best to learn nothing.
    error : ndarray
        The generalization error with that λ, without σ².

    Examples
    --------
    >>> import theory
    >>> best = theory.best_single_student(alpha=1, noise=0.2, temperature=2)
    >>> print(best.weight_decay, best.error)
    inf 1.0
    """

    weight_decay: Array
    error: Array


def best_single_student(
    alpha: ArrayLike,
    noise: ArrayLike,
    temperature: ArrayLike = 0,
    *,
    spectrum: ArrayLike | None = None,
    teacher: Teacher = "linear",
    teacher_weights: ArrayLike | None = None,
) -> BestStudent:
    """The best weight decay for one student who sees all the examples, and its error.

    It minimizes, over λ::

        ε = (σ² + T) G + λ (σ² − λ) ∂G/∂λ

    At T = 0 the best λ is σ². From T = 2α on it is ∞: the student does best to learn nothing.

    Parameters
    ----------
    alpha : array_like
        α > 0, the number of examples for each input.
    noise : array_like
        σ² ≥ 0, the variance of the label noise.
    temperature : array_like, default 0
        T ≥ 0, the learning noise.
    spectrum : array_like, optional
        The inputs' variances, as in `Ensemble`. With these, λ is found by a search.
    teacher : {"linear", "tanh", "sign", "relu"}, default "linear"
        The true rule, as in `Ensemble`. Unless it is linear, λ is found by a search.
    teacher_weights : array_like, optional
        w₀, as in `Ensemble`. With these the best λ is not σ², and other learners can do better.

    Returns
    -------
    BestStudent
        λ and ε, in the shape that the arguments broadcast to.

    Raises
    ------
    ValueError
        If an argument is out of range, or the shapes do not broadcast together.

    References
    ----------
    A. Krogh and P. Sollich, Phys. Rev. E 55, 811 (1997), Eq. 10.

    Examples
    --------
    >>> import theory
    >>> best = theory.best_single_student(alpha=1, noise=0.2, temperature=0.5)
    >>> print(f"{best.weight_decay:.2f} {best.error:.6f}")
    1.60 0.772497
    """
    a = within("alpha", alpha, positive=True)
    sigma2, T = within("noise", noise), within("temperature", temperature)
    zero = np.zeros(common_shape(alpha=a.shape, noise=sigma2.shape, temperature=T.shape))
    is_linear = isinstance(teacher, str) and teacher == "linear"
    if spectrum is not None or teacher_weights is not None or not is_linear:
        lone = Ensemble(a + zero, sigma2, 0, T[..., None], size=1, teacher=teacher)
        lone = lone.replace(spectrum=spectrum, teacher_weights=teacher_weights)
        best = tune(lone, "weight_decay")
        lam = best.weight_decay.reshape(zero.shape)
        return BestStudent(np.where(lam > 1e90, np.inf, lam)[()], generalization_error(best))
    too_noisy = 2 * a <= T
    t = np.where(too_noisy, 0, T) / (2 * a) + zero
    excess = zero
    if t.any():
        excess = np.where(t > 0, _excess_decay(a, sigma2, np.where(t > 0, t, 0.5)), 0)
    lam = sigma2 + excess
    rho, z = roots(a, lam)
    # With s = ρ + 1/G, ∂G/∂λ = −G(1 + G)/s, and Eq. 13 leaves only positive terms.
    fixed = a / (1 + z)
    error = over(rho * rho * (1 + z) + sigma2 * fixed, rho + z) + over(T, z)
    return BestStudent(np.where(too_noisy, np.inf, lam)[()], np.where(too_noisy, 1.0, error)[()])


def _excess_decay(alpha: Array, sigma2: Array, t: Array) -> Array:
    """λ − σ² where ∂ε/∂λ = 0, which is λ − σ² = t s² G(1 + G) with t = T/2α."""
    excess = t * (sigma2 + alpha + 3) / (1 - t)  # exact at α = 1, and as t → 1
    pole = t * np.maximum(1 - alpha, 0) ** 4  # for α < 1, s²G² grows as (1 − α)⁴/λ²
    excess += over(pole, sigma2**2 + pole ** (2 / 3))
    for _ in range(100):  # Newton's method in log(λ − σ²)
        lam = sigma2 + excess
        rho, z = roots(alpha, lam)
        s = rho + z
        miss = np.log(excess / (t * (1 + z))) - 2 * np.log(s / z)
        if np.abs(miss).max() < 1e-13:
            break
        slope = 1 - excess / s * (2 * (1 + alpha + lam) / s - 1 - 2 / z)
        excess = excess * np.exp(-np.clip(miss / np.maximum(slope, 1e-16), -20, 20))
    return excess
