"""Notice rows that a member was not fitted on, from the traces that fitting leaves in it.

Shuffled rows have the right shape, but rows that a member saw would then pass for unseen ones, and
the estimate would be far too low.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from theory.checks import Array

Counts = NDArray[np.intp]  # how often the member drew each row

_ROUNDING = 1e-5  # of a fit in single precision
_CHECKED_NEIGHBOURS = 50


def check_same_rows(member: Any, X: Array, y: Array, outputs: Array, counts: Counts) -> None:
    """`X`, `y` and the member's `outputs` are those of the rows that it is said to have drawn."""
    from sklearn import linear_model, neighbors, pipeline, tree

    if isinstance(member, pipeline.Pipeline):
        X, member = member[:-1].transform(X) if len(member) > 1 else X, member[-1]
    if isinstance(member, tree.DecisionTreeRegressor):
        same = _fills_its_leaves(member, X, y, outputs, counts)
    elif type(member) in (linear_model.LinearRegression, linear_model.Ridge):
        same = _solves_least_squares(member, y, outputs, counts)
    elif isinstance(member, neighbors.KNeighborsRegressor) and member.metric != "precomputed":
        distances = member.kneighbors(X[:_CHECKED_NEIGHBOURS], 1)[0]
        same = distances.max() <= 1e-2 * max(abs(X).max(), 1e-30)
    else:
        return
    if not same:
        raise ValueError(
            "X and y are not the rows that the model was fitted on: "
            "pass its training rows, unchanged and in the same order"
        )


def _fills_its_leaves(member: Any, X: Array, y: Array, outputs: Array, counts: Counts) -> bool:
    """A leaf knows how many rows reached it, and predicts their mean."""
    leaves, nodes = member.apply(X), member.tree_
    is_leaf = nodes.children_left < 0
    reached = np.bincount(leaves, counts, nodes.node_count)
    if not np.allclose(reached[is_leaf], nodes.weighted_n_node_samples[is_leaf]):
        return False
    if member.monotonic_cst is not None:  # its leaves are clipped
        return True
    miss, slack = outputs - y, _ROUNDING * np.abs(y).max()
    if member.criterion == "absolute_error":  # a median has at most half of the rows on each side
        sides = [np.bincount(leaves, counts * (s * miss > slack), len(reached)) for s in (1, -1)]
        return bool(np.all(2 * np.maximum(*sides) <= reached))
    return bool(np.all(np.abs(np.bincount(leaves, counts * miss, len(reached))) <= slack * reached))


def _solves_least_squares(member: Any, y: Array, outputs: Array, counts: Counts) -> bool:
    """The normal equations give Σ (y − f) = 0 with an intercept, and Σ (y − f) f = α w² without."""
    if getattr(member, "solver_", None) not in (None, "cholesky", "svd"):  # it stops short of them
        return True
    residuals = counts * (y - outputs)
    if member.fit_intercept:
        return bool(abs(residuals.sum()) <= _ROUNDING * (counts @ (np.abs(y) + np.abs(outputs))))
    penalty = np.sum(getattr(member, "alpha", 0) * member.coef_**2)
    return bool(abs(residuals @ outputs - penalty) <= 10 * _ROUNDING * (counts @ y**2))
