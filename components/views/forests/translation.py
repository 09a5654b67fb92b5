"""The current settings in scikit-learn's words: a dictionary, and code that grows this forest."""

from components.calculations.two_classes import FLOOR
from components.framework import blocks
from components.text import counted
from components.views.forests.settings import Settings
from theory.networks import TEST_POINTS

_ON_A_CIRCLE = "np.column_stack([np.cos(angle), np.sin(angle)])"
_SHAPES = {
    "paper": ["X, y = normal[:, :2], normal[:, 0] > 0"],
    "xor": [
        "y, side = uniform[:, 0] < 0.5, np.where(uniform[:, 1] < 0.5, -1.4, 1.4)",
        "X = np.column_stack([side, np.where(y, -side, side)]) + 0.6 * normal[:, :2]",
    ],
    "circle": [
        "y, angle = uniform[:, 0] < 0.5, 2 * np.pi * uniform[:, 1]",
        f"ring = {_ON_A_CIRCLE}",
        "X = np.where(y, 0.7, 2.2)[:, None] * ring + 0.3 * normal[:, :2]",
    ],
    "moons": [
        "y, angle = uniform[:, 0] < 0.5, np.pi * uniform[:, 1]",
        f"arc = {_ON_A_CIRCLE} - [0.5, 0.2]",
        "X = np.where(y, -1.7, 1.7)[:, None] * arc + 0.22 * normal[:, :2]",
    ],
}


def _share_drawn(s: Settings) -> float:
    """1 − c, as a share so that it suits any table. scikit-learn would read an int as a count.

    It rounds the number of rows down where we round to the nearest, so the share may need raising.
    """
    rows = s.point_count
    draws, share = s.recipe.draws(rows), round(1.0 - s.test_fraction, 12)
    if max(1, int(share * rows)) != draws:
        share = min(1.0, (draws * 10_000 // rows + 1) / 10_000)
    return share


def _share_tried(s: Settings) -> float:
    return int(s.split_features) / 2


def dictionary(s: Settings) -> blocks.Table:
    bootstrap = s.sampling == "bootstrap"
    draws = f"{_share_drawn(s)} (here {counted(s.recipe.draws(s.point_count), 'row')})"
    tried = f"{_share_tried(s)} (here {counted(int(s.split_features), 'input')})"
    return blocks.Table(
        "A dictionary",
        ["Here", "In scikit-learn", "Now"],
        [
            ["The students", "estimators_", "trees"],
            ["Their number K", "n_estimators", str(s.size)],
            ["The share drawn, 1 − c", "max_samples", draws],
            ["Bagging, or subsets at random", "bootstrap", str(bootstrap)],
            ["Leaf size, in the role of the ridge penalty λ", "min_samples_leaf", str(s.leaf_size)],
            ["The share of inputs tried, in the role of learning noise T", "max_features", tried],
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
    return "\n".join(["", "# Your edits to the points.", *lines, ""]) if lines else ""


def _points_as_code(s: Settings) -> str:
    """What `theory.networks.draw_data` does, in NumPy alone."""
    shape = "\n    ".join(_SHAPES[s.dataset])
    return f"""\
def points(count, part):
    seeds = [np.random.SeedSequence({s.seed}, spawn_key=(part, k)) for k in (0, 1)]
    normal = np.random.default_rng(seeds[0]).standard_normal((count, 4))
    uniform = np.random.default_rng(seeds[1]).random((count, 3))
    {shape}
    flipped = uniform[:, 2] < {s.label_noise}
    return X + {s.jitter} * normal[:, 2:], (y ^ flipped).astype(int)


X, y = points({s.points}, part=0)
X_test, y_test = points({TEST_POINTS}, part=1)
{_edits_as_code(s)}"""


def _scores_as_code(s: Settings) -> str:
    share = "model.predict(X_test)"
    if s.combine == "vote":
        share = "np.mean([answer(tree.predict(X_test)) for tree in model.estimators_], axis=0)"
    return f"""\
# For labels 0 and 1, with the trees' {s.combine}. A tie is half a mistake.
def answer(output):
    return (1 + np.sign(np.round(output - 0.5, 12))) / 2


p = {share}
print("Mistakes:", np.abs(answer(p) - y_test).mean())
print("Log loss:", -np.log(np.where(y_test, p, 1 - p).clip({FLOOR}, {1 - FLOOR})).mean())
"""


def code(s: Settings) -> blocks.Code:
    tree = f"min_samples_leaf={s.leaf_size}, max_features={_share_tried(s)}"
    if s.sampling == "bootstrap":
        kind, imports = "RandomForestRegressor", ""
        members = tree
    else:
        kind, imports = "BaggingRegressor", "from sklearn.tree import DecisionTreeRegressor\n"
        members = f"DecisionTreeRegressor({tree}),\n    bootstrap=False"
    return blocks.Code(
        f"""\
import numpy as np
from sklearn.ensemble import {kind}
{imports}

{_points_as_code(s)}
# Those are this page's points. To use your own, set X, y, X_test and y_test here.

model = {kind}(
    {members},
    n_estimators={s.size},
    max_samples={_share_drawn(s)},
    random_state={s.tree_seed},
).fit(X, y)
print("Test error:", ((model.predict(X_test) - y_test) ** 2).mean())


{_scores_as_code(s)}""",
        "scikit-learn code for these settings",
    )
