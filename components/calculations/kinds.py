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


def lone_student(ensemble: theory.Ensemble) -> theory.Ensemble:
    """One linear student who sees all the examples and all the inputs."""
    return ensemble.replace(
        size=1,
        test_fraction=0,
        feature_fraction=1,
        sampling="random",
        width=np.inf,
        activation="linear",
    )


def ideal_decay(ensemble: theory.Ensemble) -> float:
    """The best λ for one student at T = 0. It is σ² for a linear teacher."""
    if ensemble.teacher == "linear":
        return float(ensemble.noise)
    # With endless data only the part of the teacher that is not linear is left: it acts as noise.
    clean = lone_student(ensemble).replace(temperature=0, spectrum=None)
    rest, whole = theory.generalization_error(
        clean.replace(alpha=[1e30, 1e-30], weight_decay=[[0], [1]])
    )
    return float((ensemble.noise + rest) / (whole - rest))


def best_possible(ensemble: theory.Ensemble) -> Array:
    """The least error of any linear learner; for a linear teacher, of any learner."""
    best = lone_student(ensemble).replace(weight_decay=ideal_decay(ensemble), temperature=0)
    return theory.generalization_error(best)


def weighted(matrices: Array, weights: Array | None = None) -> Array:
    """The error of an ensemble with these weights; uniform ones by default."""
    return theory.decompose(matrices, weights).error


def best_single(ensemble: theory.Ensemble) -> tuple[Array, Array]:
    """The weight decay and the error of the best lone student with the same learning noise."""
    if ensemble.teacher == "linear" and ensemble.spectrum is None:
        T = ensemble.temperature[..., 0] if ensemble.temperature.ndim else ensemble.temperature
        best = theory.best_single_student(ensemble.alpha, ensemble.noise, T)
        return best.weight_decay, best.error
    tuned = theory.tune(lone_student(ensemble.replace(weight_decay=0)), "weight_decay")
    decay = np.atleast_1d(tuned.weight_decay)[..., 0]
    return np.where(decay > 1e90, np.inf, decay), theory.generalization_error(tuned)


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
