"""The generalization error of an ensemble (Eqs. 15, 16 and 21). It leaves out σ²."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from theory.decomposition import checked_weights, quadratic_form
from theory.ensemble import Ensemble, checked_ensemble, shape_of
from theory.exact import pairs
from theory.exact.chunked import in_chunks
from theory.exact.hidden_layer import layer_variance
from theory.exact.scope import matrix_size, require_covered_layer
from theory.exact.students import Students, solve_students
from theory.limits import over, times
from theory.types import Array

_NOTHING = np.zeros((1, 1))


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
    layer_variance : ndarray
        The variance that comes from the random hidden layers. It is 0 without a finite width.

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
    layer_variance: Array


def error_matrix(ensemble: Ensemble) -> Array:
    """The mean product of the errors of each pair of students, without the label noise σ².

    With ρ_k = λ_k G(α_k, λ_k), and α_kl N examples that students k and l share::

        ε_kl = (ρ_k ρ_l + σ² γ_kl)/(1 − γ_kl) + δ_kl T_k G_k
        γ_kl = (1 − ρ_k)(1 − ρ_l) α_kl/(α_k α_l)

    It is exact for N → ∞. The kinds of ensemble beyond the paper's keep this form. Three are not
    covered: a hidden layer on a feature subset, a nonlinear activation with a spectrum, and the
    ReLU activation with the ReLU teacher.

    Parameters
    ----------
    ensemble : Ensemble
        The task and its students. Its size must be one finite number.

    Returns
    -------
    ndarray, shape (..., K, K)
        ε_kl at each point of the sweep, and ``inf`` where it diverges.

    Raises
    ------
    ValueError
        If `ensemble` is not an `Ensemble` of one finite size, or is of a kind that is not covered.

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
    require_covered_layer(checked_ensemble(ensemble))
    return in_chunks(_matrix, ensemble, None, matrix_size(ensemble, "error_matrix"))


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
        If `ensemble` is not an `Ensemble` of a kind that `error_matrix` covers, or `weights` are
        not K shares with sum 1. A swept size takes no weights.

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
    require_covered_layer(checked_ensemble(ensemble))
    return in_chunks(_error, ensemble, *weights_and_rows(ensemble, weights))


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
        The terms above, in order, and the variance from hidden layers, at each point of the sweep.

    Raises
    ------
    ValueError
        If `ensemble` is not an `Ensemble` of a kind that `error_matrix` covers, or `weights` are
        not K shares with sum 1. A swept size takes no weights.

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
    require_covered_layer(checked_ensemble(ensemble))
    parts = in_chunks(_sources, ensemble, *weights_and_rows(ensemble, weights))
    return ErrorSources(*np.moveaxis(parts, -1, 0))


def assemble(ensemble: Ensemble, own: Array, cross: Array) -> Array:
    """The full (..., K, K) matrix with the diagonal `own`."""
    size = int(ensemble.size)
    matrix = np.empty((*shape_of(ensemble)[:-1], size, size))
    matrix[...] = cross
    np.einsum("...kk->...k", matrix)[...] = own
    return matrix


def weights_and_rows(e: Ensemble, weights: ArrayLike | None) -> tuple[Array | None, int]:
    """The weights and their number. Like students with equal weights need none, and no matrix."""
    *sweep, kinds = shape_of(e)
    if weights is None and kinds == 1:
        return None, 1
    infinite = np.ndim(e.size) == 0 and e.size == math.inf
    rows = kinds if infinite else matrix_size(e, "a choice of weights")
    return checked_weights(weights, (*sweep, rows)), rows


def _matrix(e: Ensemble, _: Array | None) -> Array:
    students = solve_students(e)
    return assemble(e, _own_error(e, students), _cross_error(e, students, alike=False))


def _error(e: Ensemble, weights: Array | None) -> Array:
    students, size = solve_students(e), None if isinstance(e.size, np.ndarray) else e.size
    own = _NOTHING[0] if size == math.inf else _own_error(e, students)
    cross = _NOTHING if size == 1 else _cross_error(e, students, alike=weights is None)
    return weigh(e, weights, own, cross)


def _sources(e: Ensemble, weights: Array | None) -> Array:
    """The fields of `ErrorSources`, along a last axis."""
    students, noise = solve_students(e), e.noise[..., None]
    alone, own = pairs.with_itself(e, students)
    pair = pairs.with_another(e, students)
    cross = pairs.between_students(e, students, pair, alike=weights is None)
    parts = [
        (alone.bias, pair.bias),
        (times(alone.bias, own), times(pair.bias, cross)),
        (times(noise, own), times(noise[..., None], cross)),
        (over(e.temperature, students.inverse_G), _NOTHING),
        (layer_variance(e, students, alone.bias, own), _NOTHING),
    ]
    return np.stack([weigh(e, weights, *part) for part in parts], axis=-1)


def _own_error(e: Ensemble, students: Students) -> Array:
    alone, amplification = pairs.with_itself(e, students)
    error = alone.bias + times(alone.bias + e.noise[..., None], amplification)  # Eq. 16 at T = 0
    error = error + over(e.temperature, students.inverse_G)
    return (
        error + layer_variance(e, students, alone.bias, amplification) if students.layer else error
    )


def _cross_error(e: Ensemble, students: Students, alike: bool) -> Array:
    pair = pairs.with_another(e, students)
    amplification = pairs.between_students(e, students, pair, alike)
    return pair.bias + times(pair.bias + e.noise[..., None, None], amplification)


def weigh(e: Ensemble, weights: Array | None, own: Array, cross: Array) -> Array:
    """Σ ω_k ω_l ε_kl, from the diagonal and from the rest of the matrix."""
    size, total = e.size, np.zeros(shape_of(e)[:-1])
    if weights is not None:
        return total + quadratic_form(
            cross if size == math.inf else assemble(e, own, cross), weights
        )
    own, cross = own[..., 0], cross[..., 0, 0]
    # A part without weight may diverge.
    if isinstance(size, np.ndarray):
        own, cross = np.where(size < math.inf, own, 0), np.where(size > 1, cross, 0)
    elif size in (1, math.inf):
        return total + (own if size == 1 else cross)
    return total + own / size + (1 - 1 / size) * cross
