"""The error against the amount of data and the number of students, and what it is made of."""

import numpy as np

import theory
from components.calculations.grids import threshold
from components.calculations.kinds import (
    best_possible,
    extensions,
    has_plain_students,
    lone_student,
    training_error,
)
from components.calculations.tables import Array, Curves, Samples, along

SOURCES = ("bias", "input-variance", "noise-variance", "learning-variance")


def against_size(e: theory.Ensemble) -> Curves:
    sizes = np.union1d(np.geomspace(1, 1000, 25).round(), np.minimum(e.size, 1000))
    endless = theory.generalization_error(e.replace(size=np.inf))
    found: Curves = {("size", "endless"): (np.array([1, 1000]), np.full(2, endless))}
    found["size", "ensemble"] = (sizes, theory.generalization_error(e.replace(size=sizes)))
    if 0 < e.weight_decay <= e.noise and not extensions(e):
        one = theory.finite_size_correction(e.replace(size=1))
        found["size", "correction"] = (sizes, one.limit + (one.error - one.limit) / sizes)
        found["size", "bound"] = (sizes, one.limit + (one.bound - one.limit) / sizes)
    return found


def alpha_grid(ensemble: theory.Ensemble) -> Array:
    cursor = float(ensemble.alpha)
    return np.geomspace(min(cursor, 0.1), max(cursor, 10), 81)


def curves(e: theory.Ensemble) -> Curves:
    # The values of α include the cursor, and are closer together at the two peaks.
    grid, peaks = alpha_grid(e), np.append(1, threshold(e, "alpha"))
    near = np.outer(peaks, 1 + np.linspace(-0.1, 0.1, 11).round(2))
    x = np.union1d(grid, np.append(near, e.alpha))
    x = x[(x >= grid[0]) & (x <= grid[-1])]

    # Copy as Python
    swept = e.replace(alpha=x)
    bare, single = lone_student(swept, 0, 0), lone_student(swept, e.weight_decay, e.temperature)
    students = {"unregularized": bare, "single": single, "ensemble": swept}
    curves = {"best-possible": best_possible(swept)}
    curves |= {name: theory.generalization_error(one) for name, one in students.items()}

    parts = theory.error_sources(swept)
    sources = {name: getattr(parts, name.replace("-", "_")) for name in SOURCES}
    found = along("error", x, curves) | along("sources", x, sources)
    found["training", "held-out"] = (x, curves["ensemble"] + e.noise)
    # Elsewhere Eq. 19 does not apply, or would need too large a matrix.
    if has_plain_students(e) and (e.sampling != "rotated" or e.size <= 30):
        found["training", "training"] = (x, training_error(swept))
    return found | against_size(e)


def samples(ensemble: theory.Ensemble, n_inputs: int, trials: range, seed: int) -> Samples:
    alpha = np.unique(np.ceil(np.geomspace(0.12, 8, 10) * n_inputs)) / n_inputs
    swept = ensemble.replace(alpha=alpha)
    run = theory.simulate(swept, n_inputs, len(trials), seed, first_trial=trials.start)
    return {("error", "simulation"): (alpha, run.errors)}
