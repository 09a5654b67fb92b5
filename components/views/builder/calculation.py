"""An ensemble whose students all differ."""

import numpy as np

import theory
from components.calculations.kinds import has_plain_students, weighted
from components.calculations.sweeps import swept
from components.calculations.tables import Curves, Samples

SWEEPS = {
    "noise": np.logspace(-3, 0, 31),
    "alpha": np.logspace(-1, 1, 41),
    "weight_decay": np.logspace(-3, 1, 41),
    "temperature": np.linspace(0, 1, 41),
    "test_fraction": np.linspace(0, 1, 41),
    "feature_fraction": np.linspace(0.05, 1, 39),
    "width": np.geomspace(0.1, 30, 41),
}


def sweep(ensemble: theory.Ensemble, over: str, student: int) -> Curves:
    """Both errors along one argument. One that each student has varies for `student` only."""
    now = getattr(ensemble, over)
    x = np.union1d(SWEEPS[over], now[student - 1] if now.ndim else now)
    x = x[x < np.inf]
    matrices = theory.error_matrix(swept(ensemble, {over: x}, student))
    return {
        ("sweep", "uniform"): (x, matrices.mean(axis=(1, 2))),
        ("sweep", "optimal"): (x, weighted(matrices, theory.optimal_weights(matrices))),
    }


def main_plot(e: theory.Ensemble) -> Curves:
    matrix = theory.error_matrix(e)
    size, optimal = len(matrix), theory.optimal_weights(matrix)
    return {
        ("errors", "errors"): (np.arange(1, size + 1), np.diagonal(matrix)),
        ("errors", "uniform"): ([0, size + 1], [weighted(matrix)] * 2),
        ("errors", "optimal"): ([0, size + 1], [weighted(matrix, optimal)] * 2),
    }


def curves(ensemble: theory.Ensemble, weights: str, sweep_over: str, student: int) -> Curves:
    matrix = theory.error_matrix(ensemble)
    k, optimal = np.arange(1, int(ensemble.size) + 1), theory.optimal_weights(matrix)
    found: Curves = {
        ("weights", "weights"): (k, optimal if weights == "optimal" else 0 * k + 1 / k.size),
        **main_plot(ensemble),
        ("matrix", "matrix"): (k, k, matrix),
    }
    if has_plain_students(ensemble):
        seen = ensemble.alpha * (1 - ensemble.test_fraction)
        response = theory.response(seen, ensemble.weight_decay)
        found["shares", "shares"] = (k, seen / (1 + 1 / response))  # 1 − ρ
    return found | sweep(ensemble, sweep_over, student)


def samples(ensemble: theory.Ensemble, n_inputs: int, trials: range, seed: int) -> Samples:
    run = theory.simulate(ensemble, n_inputs, len(trials), seed, first_trial=trials.start)
    found, weights = run.error_matrices, theory.optimal_weights(theory.error_matrix(ensemble))
    k = np.arange(1, int(ensemble.size) + 1)
    # The two ensembles' markers stand clear of the bars, at the ends of their lines.
    return {
        ("errors", "simulation-members"): (k, found.diagonal(0, 1, 2)),
        ("errors", "simulation-uniform"): ([0.25], run.errors[:, None]),
        ("errors", "simulation-optimal"): ([k.size + 0.75], weighted(found, weights)[:, None]),
    }
