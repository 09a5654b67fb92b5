"""The generalization error of an ensemble (Eqs. 15, 16 and 21). It leaves out σ²."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from theory.checks import Array
from theory.decomposition import checked_weights, quadratic_form
from theory.ensemble import Ensemble, shape_of
from theory.exact import pairs
from theory.exact.students import Students, solve_students
from theory.limits import over, times

Term = Callable[[Array, Array, Array], Array]  # of the bias B, the amplification and σ²


@dataclass(frozen=True)
class ErrorSources:
    """The four parts of the generalization error (Eq. 5), which add up to it."""

    bias: Array
    input_variance: Array
    noise_variance: Array
    learning_variance: Array


def error_matrix(ensemble: Ensemble) -> Array:
    """ε_kl of Eq. 16, with shape (..., K, K)."""
    e, students = ensemble, solve_students(ensemble)
    require_finite_size(e, "error_matrix")
    pair = pairs.with_another(e, students)
    cross = _error(pair.bias, pairs.between_students(e, students, pair), e.noise[..., None, None])
    alone, amplification = pairs.with_itself(e, students)
    own = _error(alone.bias, amplification, e.noise[..., None]) + _learning_noise(e, students)
    return assemble(e, own, cross)


def generalization_error(ensemble: Ensemble, weights: ArrayLike | None = None) -> Array:
    """ε = Σ ω_k ω_l ε_kl (Eq. 15; Eq. 21 for `size=math.inf`, where weights are the kinds')."""
    students = solve_students(ensemble)
    return _weigh(ensemble, students, weights, _error, _learning_noise(ensemble, students))


def error_sources(ensemble: Ensemble, weights: ArrayLike | None = None) -> ErrorSources:
    """The squared bias, and the variance from inputs, from label noise and from learning noise."""
    e, students = ensemble, solve_students(ensemble)
    return ErrorSources(
        _weigh(e, students, weights, lambda bias, _, noise: bias),
        _weigh(e, students, weights, lambda bias, gain, noise: times(bias, gain)),
        _weigh(e, students, weights, lambda bias, gain, noise: times(noise, gain)),
        _weigh(e, students, weights, lambda bias, _, noise: 0 * bias, _learning_noise(e, students)),
    )


def require_finite_size(ensemble: Ensemble, function: str) -> None:
    if ensemble.size == math.inf:
        raise ValueError(f"{function} needs a finite size; use generalization_error for size=inf")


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
    return over(ensemble.temperature, students.stiffness)  # T_k G_k


def _weigh(
    e: Ensemble, students: Students, weights: ArrayLike | None, term: Term, own: Array | float = 0
) -> Array:
    """Σ ω_k ω_l (term_kl + δ_kl own_k), with no K×K matrix unless the students differ."""
    *sweep, kinds = shape_of(e)
    noise = e.noise[..., None, None]
    if e.size == math.inf:
        pair = pairs.with_another(e, students)
        cross = term(pair.bias, pairs.between_students(e, students, pair), noise)
        return quadratic_form(cross, checked_weights(weights, (*sweep, kinds))) + np.zeros(sweep)

    alone, amplification = pairs.with_itself(e, students)
    diagonal = term(alone.bias, amplification, noise[..., 0]) + own
    if weights is None and kinds == 1:
        total: Array = diagonal[..., 0] / e.size + np.zeros(sweep)
        if e.size > 1:
            pair = pairs.with_another(e, students)
            cross = term(pair.bias, pairs.between_alike(e, students, pair), noise)
            total = total + (1 - 1 / e.size) * cross[..., 0, 0]
        return total

    pair = pairs.with_another(e, students)
    cross = term(pair.bias, pairs.between_students(e, students, pair), noise)
    omega = checked_weights(weights, (*sweep, int(e.size)))
    return quadratic_form(assemble(e, diagonal, cross), omega)
