"""Boost scikit-learn's regression trees, and keep what each round adds."""

import numpy as np

from theory.types import Array


def boost(
    X: Array, y: Array, points: Array, rounds: int, depth: int, rate: float, seed: int = 0
) -> Array:
    """The outputs at `points` of the trees of a `GradientBoostingRegressor`, a row for each.

    After m rounds it predicts the mean of `y`, plus `rate` times the sum of the first m rows. The
    caller has checked the arguments.
    """
    from sklearn import config_context
    from sklearn.ensemble import GradientBoostingRegressor

    model = GradientBoostingRegressor(
        n_estimators=rounds, max_depth=depth, learning_rate=rate, random_state=seed
    )
    with config_context(skip_parameter_validation=True, assume_finite=True):
        model.fit(X, y)
    at = np.ascontiguousarray(points, np.float32)
    return np.array([tree.tree_.predict(at).ravel() for tree in model.estimators_[:, 0]])
