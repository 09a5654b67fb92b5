"""Code that makes the same fits with scikit-learn alone."""

from components.framework import blocks
from components.views.bias_variance.settings import Settings
from theory.simulation.curve_fits import GRID, POINTS, WIDTH
from theory.simulation.repeated_fits import MOST_SETS, PENALTIES, STUDENTS


def _model(s: Settings) -> tuple[str, str, str]:
    """Its module, its class and its arguments."""
    if s.learner == "curves":
        penalty, gamma = PENALTIES[s.flexibility - 1], 0.5 / WIDTH**2
        return "kernel_ridge", "KernelRidge", f'alpha={penalty:.12g}, kernel="rbf", gamma={gamma:g}'
    if s.flexibility == 1:  # scikit-learn's trees have at least two leaves
        return "dummy", "DummyRegressor", ""
    return "tree", "DecisionTreeRegressor", f"max_leaf_nodes={s.flexibility}"


def code(s: Settings) -> blocks.Code:
    module, kind, arguments = _model(s)
    fit = "fits.append(model.fit(x, y).predict(grid))"
    if s.bagging:
        fit = f"""\
samples = np.random.default_rng([seed, 1]).integers({POINTS}, size=({STUDENTS}, {POINTS}))
    students = [model.fit(x[rows], y[rows]).predict(grid) for rows in samples]
    fits.append(np.mean(students, axis=0))"""
    first = s.seed * MOST_SETS
    return blocks.Code(
        f"""\
import numpy as np
from sklearn.{module} import {kind}

model = {kind}({arguments})
grid, fits = np.linspace(0, 1, {len(GRID)})[:, None], []
for seed in range({first}, {first + s.sets}):
    rng = np.random.default_rng(seed)
    x = (np.arange({POINTS}) + rng.random({POINTS}))[:, None] / {POINTS}
    y = np.sin(2 * np.pi * x[:, 0]) + np.sqrt({s.noise}) * rng.standard_normal({POINTS})
    {fit}

truth = np.sin(2 * np.pi * grid[:, 0])
print("Squared bias:", np.mean((np.mean(fits, axis=0) - truth) ** 2))
print("Variance:", np.var(fits, axis=0).mean())
print("Error:", np.mean((fits - truth) ** 2))
""",
        "scikit-learn code for these settings",
    )
