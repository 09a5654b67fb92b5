"""The generalization error of an ensemble (Eqs. 15, 16 and 21). It leaves out σ²."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from theory.checks import Array
from theory.decomposition import checked_weights, quadratic_form
from theory.ensemble import Ensemble, checked_ensemble, shape_of
from theory.exact import pairs
from theory.exact.coverage import require_finite_size
from theory.exact.students import Students, solve_students
from theory.limits import over, times

Term = Callable[[Array, Array, Array], Array]  # of the bias B, the amplification and σ²


@dataclass(frozen=True)
class ErrorSources:
    """The parts of the generalization error, from `error_sources`. They add up to it.

    Attributes
    ----------
    bias : ndarray
        The squared bias: the error of the mean prediction over all training sets.
    input_variance : ndarray
        The variance that comes from which inputs were drawn.
    noise_variance : ndarray
        The variance that comes from the label noise.
    learning_variance : ndarray
        The variance that comes from the learning noise.

    Examples
    --------
    >>> import theory
    >>> parts = theory.error_sources(theory.Ensemble(alpha=3, noise=0.2, weight_decay=0, size=1))
    >>> print(f"{parts.bias:.2f} {parts.noise_variance:.2f}")
    0.00 0.10
    """

    bias: Array
    input_variance: Array
    noise_variance: Array
    learning_variance: Array


def error_matrix(ensemble: Ensemble) -> Array:
    """The mean product of the errors of each pair of students, without the label noise σ².

    With ρ_k = λ_k G(α_k, λ_k), and α_kl N examples that students k and l share::

        ε_kl = (ρ_k ρ_l + σ² γ_kl)/(1 − γ_kl) + δ_kl T_k G_k
        γ_kl = (1 − ρ_k)(1 − ρ_l) α_kl/(α_k α_l)

    It is exact for N → ∞. The kinds of ensemble beyond the paper's keep this form.

    Parameters
    ----------
    ensemble : Ensemble
        The task and its students. Its size must be finite.

    Returns
    -------
    ndarray, shape (..., K, K)
        ε_kl at each point of the sweep, and ``inf`` where it diverges.

    Raises
    ------
    ValueError
        If `ensemble` is not an `Ensemble` of finite size.

    References
    ----------
    A. Krogh and P. Sollich, Phys. Rev. E 55, 811 (1997), Eqs. 16 and 17.

    Examples
    --------
    >>> import theory
    >>> e = theory.Ensemble(alpha=1, noise=0.2, weight_decay=0.05, test_fraction=0.3, size=2)
    >>> print(theory.error_matrix(e).round(4))
    [[0.5623 0.3596]
     [0.3596 0.5623]]
    """
    e = checked_ensemble(ensemble)
    students = solve_students(e)
    require_finite_size(e, "error_matrix")
    own = _diagonal(e, students, _error) + _learning_noise(e, students)
    return assemble(e, own, _off_diagonal(e, students, _error))


def generalization_error(ensemble: Ensemble, weights: ArrayLike | None = None) -> Array:
    """The mean squared error of the students' weighted average, without the label noise σ².

    With ε_kl from `error_matrix`::

        ε = Σ ω_k ω_l ε_kl

    In an infinite ensemble only pairs of different students count.

    Parameters
    ----------
    ensemble : Ensemble
        The task and its students.
    weights : array_like, shape (..., K), optional
        ω_k, at least 0 and with sum 1. They are uniform by default. With ``size=math.inf`` they
        are the weights of the kinds of student.

    Returns
    -------
    ndarray
        ε at each point of the sweep, and ``inf`` where it diverges.

    Raises
    ------
    ValueError
        If `ensemble` is not an `Ensemble`, or `weights` are not K shares with sum 1.

    References
    ----------
    A. Krogh and P. Sollich, Phys. Rev. E 55, 811 (1997), Eqs. 15 and 21.

    Examples
    --------
    >>> import theory
    >>> e = theory.Ensemble(alpha=1, noise=0.2, weight_decay=0.05, test_fraction=0.3, size=10)
    >>> print(f"{theory.generalization_error(e):.6f}")
    0.379860
    """
    e = checked_ensemble(ensemble)
    students = solve_students(e)
    return _weigh(e, students, weights, _error, _learning_noise(e, students))


def error_sources(ensemble: Ensemble, weights: ArrayLike | None = None) -> ErrorSources:
    """Split the generalization error into the squared bias and the variance from each source.

    With B_kl = ρ_k ρ_l, and γ_kl as in `error_matrix`::

        ε = ωᵀBω + ωᵀ[Bγ/(1 − γ)]ω + σ² ωᵀ[γ/(1 − γ)]ω + Σ ω_k² T_k G_k

    Parameters
    ----------
    ensemble : Ensemble
        The task and its students.
    weights : array_like, shape (..., K), optional
        ω_k, at least 0 and with sum 1. They are uniform by default. With ``size=math.inf`` they
        are the weights of the kinds of student.

    Returns
    -------
    ErrorSources
        The terms above, in order, at each point of the sweep.

    Raises
    ------
    ValueError
        If `ensemble` is not an `Ensemble`, or `weights` are not K shares with sum 1.

    References
    ----------
    A. Krogh and P. Sollich, Phys. Rev. E 55, 811 (1997), Eqs. 5 and 16.

    Examples
    --------
    >>> import theory
    >>> e = theory.Ensemble(alpha=1, noise=0.2, weight_decay=0.05, test_fraction=0.3, size=10)
    >>> parts = theory.error_sources(e)
    >>> print(f"{parts.bias:.4f} {parts.input_variance:.4f} {parts.noise_variance:.4f}")
    0.1453 0.0987 0.1359
    """
    e = checked_ensemble(ensemble)
    students = solve_students(e)
    return ErrorSources(
        _weigh(e, students, weights, lambda bias, _, noise: bias),
        _weigh(e, students, weights, lambda bias, gain, noise: times(bias, gain)),
        _weigh(e, students, weights, lambda bias, gain, noise: times(noise, gain)),
        _weigh(e, students, weights, lambda bias, _, noise: 0 * bias, _learning_noise(e, students)),
    )


def assemble(ensemble: Ensemble, own: Array, cross: Array) -> Array:
    """The full (..., K, K) matrix with the diagonal `own`."""
    size = int(ensemble.size)
    matrix = np.empty((*shape_of(ensemble)[:-1], size, size))
    matrix[...] = cross
    np.einsum("...kk->...k", matrix)[...] = own
    return matrix


def _error(bias: Array, amplification: Array, noise: Array) -> Array:
    return bias + times(bias + noise, amplification)  # Eq. 16 at T = 0


def _learning_noise(ensemble: Ensemble, students: Students) -> Array:
    return over(ensemble.temperature, students.inverse_G)  # T_k G_k


def _diagonal(e: Ensemble, students: Students, term: Term) -> Array:
    alone, amplification = pairs.with_itself(e, students)
    return term(alone.bias, amplification, e.noise[..., None])


def _off_diagonal(e: Ensemble, students: Students, term: Term, alike: bool = False) -> Array:
    pair = pairs.with_another(e, students)
    amplification = pairs.between_students(e, students, pair, alike)
    return term(pair.bias, amplification, e.noise[..., None, None])


def _weigh(
    e: Ensemble, students: Students, weights: ArrayLike | None, term: Term, own: Array | float = 0
) -> Array:
    """Σ ω_k ω_l (term_kl + δ_kl own_k), with no K×K matrix unless the students differ."""
    *sweep, kinds = shape_of(e)
    if e.size == math.inf:
        omega = checked_weights(weights, (*sweep, kinds))
        return quadratic_form(_off_diagonal(e, students, term), omega) + np.zeros(sweep)

    diagonal = _diagonal(e, students, term) + own
    if weights is None and kinds == 1:
        total: Array = diagonal[..., 0] / e.size + np.zeros(sweep)
        if e.size == 1:
            return total
        return total + (1 - 1 / e.size) * _off_diagonal(e, students, term, alike=True)[..., 0, 0]

    omega = checked_weights(weights, (*sweep, int(e.size)))
    return quadratic_form(assemble(e, diagonal, _off_diagonal(e, students, term)), omega)
