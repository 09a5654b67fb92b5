"""Kinds of ensemble, their errors, and the single students that they are compared with."""

import numpy as np

import theory
from components.calculations.tables import Array


def has_plain_students(ensemble: theory.Ensemble) -> bool:
    """Whether students see subsets of the examples and all of the equal inputs, as in the paper."""
    all_inputs = ensemble.feature_fraction.min() == 1 and ensemble.spectrum is None
    no_layer = ensemble.width.min() == np.inf and ensemble.activation == "linear"
    return bool(all_inputs and no_layer and ensemble.sampling != "bootstrap")


def is_extension(ensemble: theory.Ensemble) -> bool:
    """Whether the ensemble goes beyond the paper."""
    usual = ensemble.sampling == "random" and ensemble.teacher == "linear"
    return not (usual and has_plain_students(ensemble))


def lone_student(e: theory.Ensemble) -> theory.Ensemble:
    """One linear student who sees all the examples and all the inputs."""
    return e.replace(
        size=1,
        test_fraction=0,
        feature_fraction=1,
        sampling="random",
        width=np.inf,
        activation="linear",
    )


def best_possible(e: theory.Ensemble) -> Array:
    """The least error of any linear learner; for a linear teacher, of any learner."""
    lone = lone_student(e).replace(weight_decay=e.noise, temperature=0)
    # The best λ is σ² for a linear teacher, and for any teacher the same at every α and spectrum.
    best = (
        lone
        if e.teacher == "linear"
        else theory.tune(lone.replace(alpha=1, spectrum=None), "weight_decay")
    )
    return theory.generalization_error(lone.replace(weight_decay=best.weight_decay))


def weighted(matrices: Array, weights: Array | None = None) -> Array:
    """The error of an ensemble with these weights; uniform ones by default."""
    return theory.decompose(matrices, weights).error


def best_single_error(e: theory.Ensemble) -> Array:
    """The error of a lone student with the best weight decay and the same learning noise."""
    if e.teacher == "linear" and e.spectrum is None:
        return theory.best_single_student(
            e.alpha, e.noise, np.atleast_1d(e.temperature)[..., 0]
        ).error
    return theory.generalization_error(
        theory.tune(lone_student(e.replace(weight_decay=0)), "weight_decay")
    )


def members_error(ensemble: theory.Ensemble) -> Array:
    """ε̄, for students who are alike."""
    return theory.generalization_error(ensemble.replace(size=1))


def ambiguity(e: theory.Ensemble, members: Array, together: Array) -> Array:
    """Eq. 3. Where the members diverge their spread does too, unless they are all the same."""
    same = (e.test_fraction == 0) & (e.temperature == 0) & (e.sampling != "bootstrap")
    same = np.atleast_1d(same & (e.feature_fraction == 1) & (e.width == np.inf))[..., 0]
    spread = np.maximum(members - np.where(np.isinf(together), 0, together), 0)
    return np.where(same | (e.size == 1), 0, spread)


def mixture(own: Array, shared: Array, size: Array | float) -> Array:
    """Eq. 15 for K students who are alike and paired alike."""
    own, shared = np.where(size < np.inf, own, 0), np.where(size > 1, shared, 0)  # no ∞ × 0
    return own / size + shared * (1 - 1 / size)
