"""Boosting the paper's students: each fits what those before it left unexplained."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import ArrayLike

from theory.checks import common_shape, counts, within
from theory.exact.errors import ErrorSources
from theory.limits import times
from theory.sweeps import CHUNK_FLOATS, chunks, cut
from theory.types import Array

_STEP = 0.24  # on the sinh grid; the midpoint rule then errs by about 1e-9
_TAIL = 1e3  # of tan(φ/2), beyond which lies a share of about 1e-9 of the eigenvalues
_FINEST = 1e-150


def boosting_error(
    alpha: ArrayLike,
    noise: ArrayLike,
    weight_decay: ArrayLike,
    rounds: ArrayLike,
    rate: ArrayLike = 1,
) -> Array:
    """The generalization error, without σ², of the sum of boosted students.

    In each of m rounds a student is fitted to what is still unexplained, on all the examples, and
    ν times its output is added. With ⟨ ⟩ the mean over the eigenvalues x of XᵀX/N::

        ε = ⟨r²⟩ + σ² ⟨(1 − r)²/x⟩,   r = (1 − νx/(x + λ))^m

    This is L₂ boosting. One round at ν = 1 is the student of Krogh and Sollich's paper, and further
    rounds go beyond it. The result is exact for N → ∞.

    Parameters
    ----------
    alpha : array_like
        α ≥ 0, the number of examples for each input.
    noise : array_like
        σ² ≥ 0, the variance of the label noise.
    weight_decay : array_like
        λ ≥ 0, each student's ridge penalty.
    rounds : array_like
        m, whole numbers. After 0 rounds the prediction is 0, and its error is 1.
    rate : array_like, default 1
        The learning rate ν, above 0 and at most 1.

    Returns
    -------
    ndarray
        ε, in the shape that the arguments broadcast to. With noise it is ``inf`` at α = 1, λ = 0.

    Raises
    ------
    ValueError
        If an argument is out of range, or the shapes do not broadcast together.

    Examples
    --------
    >>> import theory
    >>> print(theory.boosting_error(1, 0.2, weight_decay=3, rounds=[1, 10, 200]).round(3))
    [0.664 0.366 1.029]
    """
    bias, of_inputs, of_noise = _sources(alpha, noise, weight_decay, rounds, rate)
    return bias + of_inputs + of_noise


def boosting_sources(
    alpha: ArrayLike,
    noise: ArrayLike,
    weight_decay: ArrayLike,
    rounds: ArrayLike,
    rate: ArrayLike = 1,
) -> ErrorSources:
    """The error of `boosting_error`, split as `error_sources` splits that of an average.

    With r the share of the teacher that is still unlearned along an eigenvector::

        bias = ⟨r⟩²    input variance = ⟨r²⟩ − ⟨r⟩²    noise variance = σ² ⟨(1 − r)²/x⟩

    Parameters
    ----------
    alpha : array_like
        α ≥ 0, the number of examples for each input.
    noise : array_like
        σ² ≥ 0, the variance of the label noise.
    weight_decay : array_like
        λ ≥ 0, each student's ridge penalty.
    rounds : array_like
        m, whole numbers.
    rate : array_like, default 1
        The learning rate ν, above 0 and at most 1.

    Returns
    -------
    ErrorSources
        Each part has the shape that the arguments broadcast to. The learning variance and the
        layer variance are 0.

    Raises
    ------
    ValueError
        If an argument is out of range, or the shapes do not broadcast together.

    Examples
    --------
    >>> import theory
    >>> print(theory.boosting_sources(1, 0.2, weight_decay=3, rounds=[1, 10, 200]).bias.round(3))
    [0.626 0.098 0.005]
    """
    bias, of_inputs, of_noise = _sources(alpha, noise, weight_decay, rounds, rate)
    none = np.zeros(of_noise.shape)
    return ErrorSources(*(part + none for part in (bias, of_inputs, of_noise, 0.0, 0.0)))


def _sources(
    alpha: ArrayLike, noise: ArrayLike, weight_decay: ArrayLike, rounds: ArrayLike, rate: ArrayLike
) -> tuple[Array, Array, Array]:
    a, sigma2 = within("alpha", alpha), within("noise", noise)
    lam, m = within("weight_decay", weight_decay), counts("rounds", rounds)
    nu = within("rate", rate, 1, positive=True)
    shapes = {"alpha": a.shape, "weight_decay": lam.shape, "rounds": m.shape, "rate": nu.shape}
    sweep = common_shape(**shapes)
    common_shape(noise=sigma2.shape, **shapes)

    half_angles = _half_angles(a, np.where(lam > 0, lam, np.inf) / (1 + nu * m.max()))
    if math.prod(sweep) * half_angles[0].size <= CHUNK_FLOATS:
        means = _means_over_eigenvalues(half_angles, *(v[..., None] for v in (a, lam, m, nu)))
    else:
        means = np.empty((3, *sweep))
        for chunk in chunks(sweep, (sweep, half_angles[0].size)):
            own = (cut(values[..., None], chunk) for values in (a, lam, m, nu))
            means[:, *chunk] = _means_over_eigenvalues(half_angles, *own)
    bias, of_inputs, noise_gain = means
    noise_gain = np.where((a == 1) & (lam == 0) & (m > 0), np.inf, noise_gain)
    return bias, of_inputs, times(sigma2, noise_gain)


def _half_angles(alpha: Array, learned_above: Array) -> tuple[Array, Array]:
    """Nodes u = tan(φ/2) and their du, for the eigenvalues x = x₋ + 4√α sin²(φ/2).

    Both the density and r can change within a tiny distance of the lower edge x₋. So u lies on a
    sinh grid, which is as fine there as the sweep needs.
    """
    edge = _lower_edge(alpha)
    narrowest = np.minimum(np.where(edge > 0, edge, np.inf), learned_above)
    finest = min(max(math.sqrt((narrowest / (1 + np.sqrt(alpha)) ** 2).min()), _FINEST), 1)
    t = np.arange(_STEP / 2, math.asinh(_TAIL / finest), _STEP)
    return finest * np.sinh(t), finest * np.cosh(t)


def _lower_edge(alpha: Array) -> Array:
    return np.asarray(((1 - alpha) / (1 + np.sqrt(alpha))) ** 2)


def _means_over_eigenvalues(
    half_angles: tuple[Array, Array], alpha: Array, lam: Array, m: Array, nu: Array
) -> Array:
    """⟨r⟩², the variance of r, and ⟨(1 − r)²/x⟩, under the Marchenko–Pastur law."""
    u, du = half_angles
    sine_squared = u * u / (1 + u * u)
    x = _lower_edge(alpha) + 4 * np.sqrt(alpha) * sine_squared
    weights = sine_squared / x * du / (1 + u * u) ** 2
    weights *= np.minimum(alpha, 1) / weights.sum(axis=-1, keepdims=True)
    at_zero = np.maximum(1 - alpha[..., 0], 0)  # directions without data, where r stays 1

    step = nu * x / (x + lam)
    rest = np.maximum(((1 - nu) * x + lam) / (x + lam), 1e-300)  # 1 − step, without cancelling
    log_r = m * np.where(step < 0.5, np.log1p(-np.minimum(step, 0.5)), np.log(rest))
    r, learned = np.exp(log_r), np.expm1(log_r, out=log_r)  # the second is r − 1

    mean_r, mean_learned = at_zero + np.vecdot(weights, r), np.vecdot(weights, learned)
    r *= r
    learned *= learned
    # Take the variance from whichever of r and 1 − r is smaller, since the other cancels.
    of_r = at_zero + np.vecdot(weights, r) - mean_r**2
    of_learned = np.vecdot(weights, learned) - mean_learned**2
    variance = np.maximum(np.where(mean_r < 0.5, of_r, of_learned), 0)
    return np.array([mean_r**2, variance, np.vecdot(weights / x, learned)])
