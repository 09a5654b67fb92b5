"""Kinds of ensemble, their errors, and the single students that they are compared with."""

from inspect import signature

import numpy as np
from numpy.typing import ArrayLike

import theory
from components.calculations.tables import Array

# The arguments after `size` go beyond the paper, unless they are at these defaults.
USUAL = {
    name: argument.default
    for name, argument in signature(theory.Ensemble).parameters.items()
    if argument.kind == argument.KEYWORD_ONLY and name != "size"
}


def extensions(e: theory.Ensemble) -> set[str]:
    """The arguments with which the ensemble goes beyond the paper."""
    return {name for name, usual in USUAL.items() if np.count_nonzero(getattr(e, name) != usual)}


def has_plain_students(e: theory.Ensemble) -> bool:
    """Whether students see subsets of the examples and all of the equal inputs, as in the paper."""
    return extensions(e) <= {"teacher", "sampling"} and e.sampling != "bootstrap"


def lone_student(e: theory.Ensemble, lam: ArrayLike, T: ArrayLike) -> theory.Ensemble:
    """One linear student of the same task, with this λ and T, who sees all examples and inputs."""
    lone = theory.Ensemble(e.alpha, e.noise, lam, T, size=1, teacher=e.teacher)
    return lone.replace(spectrum=e.spectrum, teacher_weights=e.teacher_weights)


def best_possible(e: theory.Ensemble) -> Array:
    """The least error of any linear learner; for a linear teacher, of any learner."""
    if e.teacher == "linear" and e.spectrum is None:  # in closed form, which is quicker
        return theory.best_single_student(e.alpha, e.noise).error
    # This λ suits any α and inputs, once each is scaled by the size of the teacher's weight on it.
    lam = theory.best_single_student(1, e.noise, teacher=e.teacher).weight_decay
    s = e.spectrum if e.teacher_weights is None else np.array(e.spectrum) * e.teacher_weights**2
    best = theory.Ensemble(e.alpha, e.noise, lam, size=1, spectrum=s, teacher=e.teacher)
    return theory.generalization_error(best)


def best_single_error(e: theory.Ensemble) -> Array:
    """The error of a lone student with the best weight decay and the same learning noise."""
    task = {name: getattr(e, name) for name in ("spectrum", "teacher", "teacher_weights")}
    return theory.best_single_student(e.alpha, e.noise, np.max(e.temperature, -1), **task).error


def best_single_decay(e: theory.Ensemble) -> float:
    """The weight decay of that student, for an ensemble that is not a sweep."""
    task = {name: getattr(e, name) for name in ("spectrum", "teacher", "teacher_weights")}
    return float(theory.best_single_student(e.alpha, e.noise, e.temperature, **task).weight_decay)


def overfitting_decay(e: theory.Ensemble) -> float:
    """The λ below which students overfit: σ², or the best λ if the teacher favours some inputs."""
    if e.teacher_weights is None:
        return float(e.noise)
    return best_single_decay(e.replace(teacher="linear", temperature=0))  # σ² at alignment 0


def ambiguity(e: theory.Ensemble, gap: Array) -> Array:
    """Eq. 3 from `gap`, ε̄ − ε. Members who diverge spread without end, unless all are the same."""
    same = (e.test_fraction == 0) & (e.temperature == 0) & (e.sampling != "bootstrap")
    same = np.atleast_1d(same & (e.feature_fraction == 1) & (e.width == np.inf))[..., 0]
    return np.where(same | (e.size == 1), 0, np.where(np.isnan(gap), np.inf, gap).clip(0))


def training_error(e: theory.Ensemble) -> Array:
    """Eq. 19 for plain students who are alike. In random subsets, one pair stands for all."""
    if e.sampling == "rotated":
        return np.asarray(theory.training_error_matrix(e).mean(axis=(-2, -1)))
    pair = theory.training_error_matrix(e.replace(size=2))
    own = np.where(e.size < np.inf, pair[..., 0, 0], 0)  # no ∞ × 0
    shared = np.where(e.size > 1, pair[..., 0, 1], 0)
    return own / e.size + shared * (1 - 1 / e.size)  # Eq. 15
