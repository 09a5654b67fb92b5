"""An ensemble whose students all differ."""

import numpy as np

import theory
from components.calculations.grids import FLANKS, sweep_shape, threshold
from components.calculations.kinds import has_plain_students
from components.calculations.tables import Array, Curves, Samples, along

SWEEPS = {
    "noise": np.logspace(-3, 0, 31),
    "alpha": np.logspace(-1, 1, 41),
    "weight_decay": np.logspace(-3, 1, 41),
    "temperature": np.linspace(0, 1, 41),
    "test_fraction": np.linspace(0, 1, 41),
    "feature_fraction": np.linspace(0.05, 1, 39),
    "width": np.geomspace(0.1, 30, 41),
}


def swept(e: theory.Ensemble, over: str, x: Array, student: int) -> theory.Ensemble:
    """An argument that each student has varies for `student` only, counted from 1."""
    now, values = getattr(e, over), x.reshape(sweep_shape(over))
    if now.ndim:
        values = np.where(np.arange(1, now.size + 1) == student, values, now)
    return e.replace(**{over: values})


def sweep(e: theory.Ensemble, over: str, student: int) -> Curves:
    """Both errors along one argument, with the cursor and each place where a student diverges."""
    now, poles = getattr(e, over), np.where(e.weight_decay == 0, threshold(e, over), np.nan)
    if now.ndim:
        now, poles = now[student - 1], poles[student - 1]
    x, near = np.union1d(SWEEPS[over], now), np.outer(poles, FLANKS)
    x = x[x < np.inf]
    x = np.union1d(x, near[(near > x[0]) & (near < x[-1])])
    matrices = theory.error_matrix(swept(e, over, x, student))
    optimal = theory.decompose(matrices, theory.optimal_weights(matrices)).error
    return along("sweep", x, {"uniform": matrices.mean(axis=(1, 2)), "optimal": optimal})


def curves(e: theory.Ensemble, weights: str, sweep_over: str, student: int) -> Curves:
    # Copy as Python
    matrix = theory.error_matrix(e)
    optimal = theory.optimal_weights(matrix)
    x = np.arange(1, len(matrix) + 1)
    curves = {
        "errors": matrix.diagonal(),
        "uniform": np.full(x.size, theory.decompose(matrix).error),
        "optimal": np.full(x.size, theory.decompose(matrix, optimal).error),
    }

    ends = np.array([0, x.size + 1])
    found: Curves = {
        ("weights", "weights"): (x, optimal if weights == "optimal" else 0 * x + 1 / x.size),
        ("errors", "errors"): (x, curves["errors"]),
        ("errors", "uniform"): (ends, curves["uniform"][[0, -1]]),
        ("errors", "optimal"): (ends, curves["optimal"][[0, -1]]),
        ("matrix", "matrix"): (x, x, matrix),
    }
    if has_plain_students(e):
        seen = e.alpha * (1 - e.test_fraction)
        response = theory.response(seen, e.weight_decay)
        found["shares", "shares"] = (x, seen / (1 + 1 / response))  # 1 − ρ
    return found | sweep(e, sweep_over, student)


def samples(e: theory.Ensemble, n_inputs: int, trials: range, seed: int) -> Samples:
    run = theory.simulate(e, n_inputs, len(trials), seed, first_trial=trials.start)
    weights = theory.optimal_weights(theory.error_matrix(e))
    optimal = theory.decompose(run.error_matrices, weights).error
    k = np.arange(1, weights.size + 1)
    # The two ensembles' markers stand clear of the bars, at the ends of their lines.
    return {
        ("errors", "simulation-members"): (k, run.error_matrices.diagonal(0, 1, 2)),
        ("errors", "simulation-uniform"): (k[:1] - 0.75, run.errors[:, None]),
        ("errors", "simulation-optimal"): (k[-1:] + 0.75, optimal[:, None]),
    }
