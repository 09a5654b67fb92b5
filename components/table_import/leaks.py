"""Inputs from which the target follows exactly."""

import numpy as np

from theory.types import Array, Rows


def leaking_columns(X: Array, y: Array, rows: Rows) -> list[int]:
    """The inputs that fix the target: several as a sum or a product, or one alone by its order."""
    rows = np.random.default_rng(0).permutation(rows)[: 300 + X.shape[1]]
    rows = np.array(list({hash(X[row].tobytes()): row for row in rows}.values()))  # no copies
    x, goal = X[rows], y[rows]
    varied = len(goal) - np.unique_counts(goal).counts.max()
    positive, enough = goal > 0, x.shape[1] + 5
    found = _terms(x.copy(), goal, 1e-5) if varied >= 5 and len(goal) > enough else []
    if not found and varied >= 5 and positive.sum() > enough and np.ptp(goal[positive]):
        factors = np.where((x[positive] > 0).all(axis=0), x[positive], 1)
        found = _terms(np.log(factors, out=factors), np.log(goal[positive]), 1e-4)
    if not found and varied >= 10 and len(goal) >= 20:
        found = [at for at, column in enumerate(x.T) if _fixes_by_order(column, goal)]
    return found


def _terms(x: Array, goal: Array, rounding: float) -> list[int]:
    """The columns of which `goal` is a weighted sum, up to `rounding`. This overwrites `x`."""
    x -= x.mean(axis=0)
    x /= np.maximum(x.max(axis=0), 1e-300)
    weights = np.linalg.lstsq(x, goal - goal.mean())[0]
    is_exact = np.var(goal - x @ weights) < rounding * goal.var()
    return np.flatnonzero(is_exact & (np.abs(weights) * x.std(axis=0) > 1e-2 * goal.std())).tolist()


def _fixes_by_order(values: Array, goal: Array) -> bool:
    rises = np.diff(goal[np.argsort(values)])
    is_steady = (rises >= 0).all() or (rises <= 0).all()
    return bool(is_steady and not rises[np.diff(np.sort(values)) == 0].any())
