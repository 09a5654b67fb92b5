"""Inputs from which the target follows exactly."""

import numpy as np

from theory.types import Array, Rows


def leaking_columns(X: Array, y: Array, rows: Rows, has_classes: bool = False) -> list[int]:
    """The inputs that fix the target: several as a sum or a product, or one alone by its order."""
    rows = np.random.default_rng(0).permutation(rows)[: 300 + X.shape[1]]
    rows = np.array(list({hash(X[row].tobytes()): row for row in rows}.values()))  # no copies
    goal = y[rows]
    varied = len(goal) - np.unique_counts(goal).counts.max()
    by_formula, fixes = (_class_terms, _separates) if has_classes else (_formula, _fixes_by_order)
    found = by_formula(X, rows, goal) if varied >= 5 and len(goal) > X.shape[1] + 5 else []
    if not found and varied >= 10 and len(goal) >= 20:
        found = [at for at, column in enumerate(X.T) if fixes(column[rows], goal)]
    return found


def _formula(X: Array, rows: Rows, goal: Array) -> list[int]:
    found, positive = _terms(X[rows], goal, 1e-5), goal > 0
    if not found and positive.sum() > X.shape[1] + 5 and np.ptp(goal[positive]):
        factors = X[rows[positive]]
        factors[:, factors.min(axis=0) <= 0] = 1
        found = _terms(np.log(factors, out=factors), np.log(goal[positive]), 1e-4)
    return found


def _class_terms(X: Array, rows: Rows, labels: Array) -> list[int]:
    """The columns whose sums tell every class, as its other names or its subclasses do."""
    classes, positions = np.unique(labels, return_inverse=True)
    # Unrelated numbers for the classes follow from the columns only if each class does.
    numbers = np.random.default_rng(0).permutation(np.sqrt(np.arange(len(classes)) + np.pi))
    return _terms(X[rows], numbers[positions], 1e-5)


def _terms(x: Array, goal: Array, rounding: float) -> list[int]:
    """The columns of which `goal` is a weighted sum, up to `rounding`. This overwrites `x`."""
    x -= x.mean(axis=0)
    x /= np.maximum(x.max(axis=0), 1e-300)
    weights = np.linalg.lstsq(x, goal - goal.mean())[0]
    is_exact = np.var(goal - x @ weights) < rounding * goal.var()
    spread = np.sqrt(np.vecdot(x.T, x.T) / len(x))
    return np.flatnonzero(is_exact & (np.abs(weights) * spread > 1e-2 * goal.std())).tolist()


def _fixes_by_order(values: Array, goal: Array) -> bool:
    rises = np.diff(goal[np.argsort(values)])
    is_steady = (rises >= 0).all() or (rises <= 0).all()
    return bool(is_steady and not rises[np.diff(np.sort(values)) == 0].any())


def _separates(values: Array, labels: Array) -> bool:
    """Whether each class has a range of the values to itself, in any order."""
    changes = np.diff(labels[np.argsort(values)]) != 0
    is_banded = changes.sum() == len(np.unique(labels)) - 1
    return bool(is_banded and not changes[np.diff(np.sort(values)) == 0].any())
