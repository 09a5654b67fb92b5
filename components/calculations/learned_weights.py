"""The error of weights that are fitted to n rows of the students' errors: exact, and simulated."""

import numpy as np

import theory
from components.calculations.tables import Array, Curves, Samples

MOST_ROWS = 1000
SIMULATED_ROWS = np.array([10, 15, 25, 50, 100, 200, 500, 1000])
FOLDS = 5
ROUNDING = 1e-10  # a smaller share of a student's error is not told from 0


def distinct_shifts(matrix: Array) -> Array:
    """Columns that move weight between students, with uncorrelated effects of unit size.

    There are K − 1, less those whose effect is lost in rounding, as between identical students.
    """
    own, best = matrix.diagonal(), matrix.diagonal().argmin()
    # Errors can differ by many orders of magnitude, so each student is measured in its own units.
    shifts = np.diag(np.maximum(own, 1e-300) ** -0.5)
    shifts[best] -= shifts.diagonal().copy()
    variances, directions = np.linalg.eigh(shifts.T @ matrix @ shifts)
    clear = variances > ROUNDING
    return np.asarray(shifts @ directions[:, clear] / np.sqrt(variances[clear]))


def learning_curves(matrix: Array, noise: float, optimal: float) -> Curves:
    """`optimal` is the least error of non-negative weights. No error includes the label noise."""
    shifts, best, uniform = distinct_shifts(matrix), matrix.diagonal().argmin(), matrix.mean()
    free = shifts.shape[1]
    gains = matrix[best] @ shifts
    least = matrix[best, best] - gains @ gains
    least = min(least, optimal) if least > ROUNDING * matrix[best, best] else 0.0

    def learned(n: Array) -> Array:
        return np.asarray(least + (least + noise) * free / (n - 1 - free))

    steps = np.rint((MOST_ROWS - 1 - free) ** (np.arange(40) / 39))
    n = np.union1d(free + 1 + steps, SIMULATED_ROWS[free + 1 < SIMULATED_ROWS])
    levels = {"uniform-level": uniform, "optimal-level": optimal}
    if least < 0.99 * optimal:
        levels["any-sign-level"] = least
    ends = np.array([1.0, MOST_ROWS])
    found: Curves = {("rows", name): (ends, np.array([y, y])) for name, y in levels.items()}
    found["rows", "learned"] = (n, learned(n))
    if free and uniform - least > 1e-9 * uniform:
        enough = np.floor([free + 2 + free * (least + noise) / (uniform - least)])
        found["rows", "break-even"] = (enough, learned(enough))
    return found


def learning_samples(ensemble: theory.Ensemble, trials: range, seed: int) -> Samples:
    """Each trial draws rows of Gaussian errors, fits weights to the first n, and scores them."""
    matrix = theory.error_matrix(ensemble)
    root, shifts, best = square_root(matrix), distinct_shifts(matrix), matrix.diagonal().argmin()
    # With fewer rows the error of a fit of any sign has no variance, and so no error bar.
    steady = SIMULATED_ROWS[shifts.shape[1] + 3 < SIMULATED_ROWS]
    any_sign, folds = [], []
    for trial in trials:
        random = np.random.default_rng([seed, trial])
        errors = random.standard_normal((MOST_ROWS, len(matrix))) @ root
        errors += np.sqrt(ensemble.noise) * random.standard_normal((MOST_ROWS, 1))
        fits = [np.linalg.lstsq(errors[:n] @ shifts, -errors[:n, best])[0] for n in steady]
        any_sign.append(np.eye(len(matrix))[best] + np.array(fits) @ shifts.T)
        dealt = [errors[:n].reshape(-1, FOLDS, len(matrix)).swapaxes(0, 1) for n in SIMULATED_ROWS]
        folds.append([rows.mT @ rows for rows in dealt])
    # One trial at a time, so that its result does not depend on which others share its step.
    non_negative, shrunk = np.stack([stacked_weights(np.array(one)) for one in folds], axis=1)
    fitted = {
        "simulation-learned": (steady, np.array(any_sign)),
        "simulation-non-negative": (SIMULATED_ROWS, non_negative),
        "simulation-shrunk": (SIMULATED_ROWS, shrunk),
    }
    return {("rows", name): (n, ((w @ root.T) ** 2).sum(axis=2)) for name, (n, w) in fitted.items()}


def square_root(matrix: Array) -> Array:
    """R with RᵀR = M. Unlike the eigenvectors, it is the same on any processor."""
    units = np.sqrt(np.maximum(matrix.diagonal(), 1e-300))
    variances, directions = np.linalg.eigh(matrix / units / units[:, None])
    return np.asarray(directions * np.sqrt(variances.clip(min=0)) @ directions.T * units)


def stacked_weights(folds: Array) -> Array:
    """The `weights` and `advised_weights` of `theory.blend`, without the cost of its other results.

    `folds` has the shape (tables, folds, K, K), and holds each fold's sums of error products.
    """
    total, equal = folds.sum(axis=1, keepdims=True), 1 / folds.shape[-1]
    steps = theory.optimal_weights(np.concatenate([total, total - folds], axis=1)) - equal
    held_out = np.matvec(folds, steps[:, 1:])
    gain, size = -equal * held_out.sum(axis=(1, 2)), (held_out * steps[:, 1:]).sum(axis=(1, 2))
    trust = np.divide(gain, size, out=np.ones_like(size), where=size > 0).clip(0, 1)
    return np.asarray(equal + np.array([steps[:, 0], trust[:, None] * steps[:, 0]]))
