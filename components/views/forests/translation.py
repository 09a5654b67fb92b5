"""The current settings in scikit-learn's words: a dictionary, and code that grows this forest."""

from components.model import blocks
from components.text import given
from components.views.forests.settings import Settings, recipe
from theory.forests import FEWEST_ROWS


def dictionary(s: Settings) -> blocks.Table:
    bootstrap = s.sampling == "bootstrap"
    draws = f"{given(1 - s.test_fraction)}, or {recipe(s).draws(s.points)} rows"
    return blocks.Table(
        "A dictionary",
        ["Here", "In scikit-learn", "Now"],
        [
            ["Students, or members", "estimators_", "trees"],
            ["Their number K", "n_estimators", str(s.size)],
            ["The share drawn, 1 − c", "max_samples", draws],
            ["Bootstrap, or subsets", "bootstrap", str(bootstrap)],
            ["Leaf size, in the role of weight decay λ", "min_samples_leaf", str(s.leaf_size)],
            ["Features for each split, in the role of T", "max_features", s.split_features],
            ["Trees’ seed", "random_state", str(s.tree_seed)],
            ["A student’s held-out points", "out-of-bag samples", ""],
            [
                "The ensemble",
                "RandomForestRegressor, or BaggingRegressor for subsets",
                "RandomForestRegressor" if bootstrap else "BaggingRegressor",
            ],
        ],
    )


def code(s: Settings) -> blocks.Code:
    tree = f"min_samples_leaf={s.leaf_size}, max_features={s.split_features}"
    if s.sampling == "bootstrap":
        kind, imports = "RandomForestRegressor", ""
        members = tree
    else:
        kind, imports = "BaggingRegressor", "from sklearn.tree import DecisionTreeRegressor\n"
        members = f"DecisionTreeRegressor({tree}),\n    bootstrap=False"
    return blocks.Code(
        f"""\
from sklearn.ensemble import {kind}
{imports}
import theory
from theory.networks import Task, draw_data

# This page's points. Put your own in their place.
task = Task("{s.dataset}", points={s.points}, label_noise={s.label_noise}, jitter={s.jitter}, \
seed={s.seed})
X, y, X_test, y_test = draw_data(task)

model = {kind}(
    {members},
    n_estimators={s.size},
    max_samples={recipe(s).draws(s.points)},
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
