"""Kinds of ensemble, their errors, and the single students that they are compared with."""

import theory
from components.calculations.tables import Array


def has_plain_students(ensemble: theory.Ensemble) -> bool:
    """Whether students see subsets of the examples and all of the equal inputs, as in the paper."""
    all_inputs = ensemble.feature_fraction.min() == 1 and ensemble.spectrum is None
    return bool(all_inputs and ensemble.sampling != "bootstrap")


def is_extension(ensemble: theory.Ensemble) -> bool:
    """Whether the ensemble goes beyond the paper."""
    usual = ensemble.sampling == "random" and ensemble.teacher == "linear"
    return not (usual and has_plain_students(ensemble))


def lone_student(ensemble: theory.Ensemble) -> theory.Ensemble:
    """One student who sees all the examples and all the inputs."""
    return ensemble.replace(size=1, test_fraction=0, feature_fraction=1, sampling="random")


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
