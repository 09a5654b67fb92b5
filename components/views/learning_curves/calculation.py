"""The error against the amount of data and the number of students, and what it is made of."""

import numpy as np

import theory
from components.calculations.grids import threshold
from components.calculations.kinds import (
    best_possible,
    has_plain_students,
    is_extension,
    lone_student,
    mixture,
)
from components.calculations.tables import Array, Curves, Samples


def training_error(ensemble: theory.Ensemble) -> Array | None:
    """None where Eq. 19 does not apply, or would need too large a matrix."""
    rotated = ensemble.sampling == "rotated"
    if not has_plain_students(ensemble) or (rotated and ensemble.size > 30):
        return None
    if rotated:
        return np.asarray(theory.training_error_matrix(ensemble).mean(axis=(1, 2)))
    pair = theory.training_error_matrix(ensemble.replace(size=2))
    return mixture(pair[:, 0, 0], pair[:, 0, 1], ensemble.size)


def against_size(ensemble: theory.Ensemble) -> Curves:
    def error(size: float) -> Array:
        return theory.generalization_error(ensemble.replace(size=size))

    sizes = np.union1d(np.geomspace(1, 1000, 25).round(), np.minimum(ensemble.size, 1000))
    alone, endless, rotated = error(1), error(np.inf), ensemble.sampling == "rotated"
    errors = [error(k) if rotated else mixture(alone, endless, k) for k in sizes]
    found: Curves = {
        ("size", "endless"): ([1, 1000], [endless] * 2),
        ("size", "ensemble"): (sizes, np.array(errors)),
    }
    if 0 < ensemble.weight_decay <= ensemble.noise and not is_extension(ensemble):
        one = theory.finite_size_correction(ensemble.replace(size=1))
        found["size", "correction"] = (sizes, one.limit + (one.error - one.limit) / sizes)
        found["size", "bound"] = (sizes, one.limit + (one.bound - one.limit) / sizes)
    return found


def alpha_grid(ensemble: theory.Ensemble) -> Array:
    cursor = float(ensemble.alpha)
    return np.geomspace(min(cursor, 0.1), max(cursor, 10), 81)


def alphas(ensemble: theory.Ensemble) -> Array:
    """Values of α, with the cursor, and closer together at the two peaks."""
    grid, peaks = alpha_grid(ensemble), [1, threshold(ensemble, "alpha")]
    near = np.outer(peaks, 1 + np.linspace(-0.1, 0.1, 11).round(2))
    alpha = np.union1d(grid, np.append(near, ensemble.alpha))
    return np.asarray(alpha[(alpha >= grid[0]) & (alpha <= grid[-1])])


def main_plot(e: theory.Ensemble, alpha: Array) -> Curves:
    swept = e.replace(alpha=alpha)
    single = lone_student(swept)
    unregularized = single.replace(weight_decay=0, temperature=0)
    return {
        ("error", "best-possible"): (alpha, best_possible(swept)),
        ("error", "unregularized"): (alpha, theory.generalization_error(unregularized)),
        ("error", "single"): (alpha, theory.generalization_error(single)),
        ("error", "ensemble"): (alpha, theory.generalization_error(swept)),
    }


def curves(ensemble: theory.Ensemble) -> Curves:
    alpha = alphas(ensemble)
    swept = ensemble.replace(alpha=alpha)
    found, parts = main_plot(ensemble, alpha), theory.error_sources(swept)
    found |= {
        ("sources", "bias"): (alpha, parts.bias),
        ("sources", "input-variance"): (alpha, parts.input_variance),
        ("sources", "noise-variance"): (alpha, parts.noise_variance),
        ("sources", "learning-variance"): (alpha, parts.learning_variance),
        ("training", "held-out"): (alpha, np.add(found["error", "ensemble"][1], ensemble.noise)),
    }
    if (training := training_error(swept)) is not None:
        found["training", "training"] = (alpha, training)
    return found | against_size(ensemble)


def samples(ensemble: theory.Ensemble, n_inputs: int, trials: range, seed: int) -> Samples:
    alpha = np.unique(np.ceil(np.geomspace(0.12, 8, 10) * n_inputs)) / n_inputs
    swept = ensemble.replace(alpha=alpha)
    run = theory.simulate(swept, n_inputs, len(trials), seed, first_trial=trials.start)
    return {("error", "simulation"): (alpha, run.errors)}
