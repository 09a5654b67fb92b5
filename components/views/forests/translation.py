"""The current settings in scikit-learn's words: a dictionary, and code that grows this forest."""

from components.model import blocks
from components.text import given
from components.views.forests.settings import Settings, recipe
from components.views.shared.plane import point_count
from theory.forests import FEWEST_ROWS


def dictionary(s: Settings) -> blocks.Table:
    bootstrap = s.sampling == "bootstrap"
    draws = f"{given(1 - s.test_fraction)}, or {recipe(s).draws(point_count(s))} rows"
    return blocks.Table(
        "A dictionary",
        ["Here", "In scikit-learn", "Now"],
        [
            ["The students", "estimators_", "trees"],
            ["Their number K", "n_estimators", str(s.size)],
            ["The share drawn, 1 − c", "max_samples", draws],
            ["Bootstrap, or subsets at random", "bootstrap", str(bootstrap)],
            ["Leaf size, in the role of the ridge penalty λ", "min_samples_leaf", str(s.leaf_size)],
            [
                "Features for each split, in the role of learning noise T",
                "max_features",
                s.split_features,
            ],
            ["Trees’ seed", "random_state", str(s.tree_seed)],
            ["A student’s held-out points", "out-of-bag samples", ""],
            [
                "The ensemble",
                "RandomForestRegressor, or BaggingRegressor for subsets",
                "RandomForestRegressor" if bootstrap else "BaggingRegressor",
            ],
        ],
    )


def _edits_as_code(s: Settings) -> str:
    """In the order that gives the page's rows: changes in place, removals, then additions."""
    edits = [edit for edit in s.edits if edit.point <= s.points]
    lines = [f"X[{e.point - 1}] = {list(e.at)}" for e in edits if e.verb == "move"]
    lines += [f"y[{e.point - 1}] = 1 - y[{e.point - 1}]" for e in edits if e.verb == "flip"]
    if removed := sorted(e.point - 1 for e in edits if e.verb == "remove"):
        lines += [f"removed = {removed}", "X, y = np.delete(X, removed, 0), np.delete(y, removed)"]
    lines += [
        f"X, y = np.vstack([X, {list(e.at)}]), np.append(y, {e.label})"
        for e in sorted(edits, key=lambda edit: -edit.point)
        if e.verb == "add"
    ]
    return "\n".join(["", "# Your edits.", *lines, ""]) if lines else ""


def code(s: Settings) -> blocks.Code:
    tree = f"min_samples_leaf={s.leaf_size}, max_features={s.split_features}"
    if s.sampling == "bootstrap":
        kind, imports = "RandomForestRegressor", ""
        members = tree
    else:
        kind, imports = "BaggingRegressor", "from sklearn.tree import DecisionTreeRegressor\n"
        members = f"DecisionTreeRegressor({tree}),\n    bootstrap=False"
    numpy = "import numpy as np\n" if "np." in _edits_as_code(s) else ""
    return blocks.Code(
        f"""\
{numpy}from sklearn.ensemble import {kind}
{imports}
import theory
from theory.networks import Task, draw_data

# This page's points. Put your own in their place.
task = Task("{s.dataset}", points={s.points}, label_noise={s.label_noise}, jitter={s.jitter}, \
seed={s.seed})
X, y, X_test, y_test = draw_data(task)
{_edits_as_code(s)}
model = {kind}(
    {members},
    n_estimators={s.size},
    max_samples={recipe(s).draws(point_count(s))},
    random_state={s.tree_seed},
).fit(X, y)
print("Test error:", ((model.predict(X_test) - y_test) ** 2).mean())

try:
    found = theory.out_of_bag(model, X, y)
    print("Forecast for 200 trees:", found.error(200))
    print("Trees needed:", found.size_needed(within=0.01))
except ValueError as reason:  # {FEWEST_ROWS} rows must be unseen by two trees
    print("No forecast:", reason)
""",
        "scikit-learn code for these settings",
    )
