"""The paper's experiment, done by scikit-learn's own bagging and ridge regression."""

import numpy as np

from theory.forests.trees import Recipe


def bagged_ridge_error(
    noise: float, weight_decay: float, size: int, recipe: Recipe, n_inputs: int
) -> float:
    """ε of one ensemble at α = 1. The recipe gives its hold-out, sampling and seed."""
    from sklearn.ensemble import BaggingRegressor
    from sklearn.linear_model import Ridge

    rng = np.random.default_rng(recipe.seed)
    teacher = rng.choice([-1.0, 1.0], n_inputs)
    X = rng.standard_normal((n_inputs, n_inputs)) / np.sqrt(n_inputs)
    y = X @ teacher + np.sqrt(noise) * rng.standard_normal(n_inputs)
    model = BaggingRegressor(
        Ridge(weight_decay, fit_intercept=False),
        n_estimators=size,
        max_samples=recipe.draws(n_inputs),
        bootstrap=recipe.sampling == "bootstrap",
        random_state=recipe.seed,
    ).fit(X, y)
    # A linear model's outputs on the unit vectors are its weights.
    return float(np.mean((model.predict(np.eye(n_inputs)) - teacher) ** 2))
