"""The page's two ensembles as code that needs only scikit-learn."""

from components.framework import blocks
from components.views.boosting.settings import Settings
from components.views.boosting.trees import INPUTS
from theory.simulation.curve_fits import POINTS


def _edits_as_code(s: Settings) -> str:
    """In the order that gives the page's rows: moves, removals, then additions."""
    lines = [f"x[{e.point - 1}], y[{e.point - 1}] = {e.at}" for e in s.edits if e.verb == "move"]
    if removed := sorted(e.point - 1 for e in s.edits if e.verb == "remove"):
        lines += [f"removed = {removed}", "x, y = np.delete(x, removed), np.delete(y, removed)"]
    lines += [
        f"x, y = np.append(x, {e.at[0]}), np.append(y, {e.at[1]})"
        for e in sorted(s.edits, key=lambda edit: -edit.point)
        if e.verb == "add"
    ]
    return "\n".join(["# Your edits to the dots.", *lines, ""]) if lines else ""


def code(s: Settings) -> blocks.Block:
    if not s.rounds:
        return blocks.Text("scikit-learn needs at least one tree. Press Step to see the code.")
    return blocks.Code(
        f"""\
import numpy as np
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor

noise = {s.noise}
rng = np.random.default_rng({s.seed})
x = (np.arange({POINTS}) + rng.random({POINTS})) / {POINTS}
y = np.sin(2 * np.pi * x) + np.sqrt(noise) * rng.standard_normal({POINTS})
{_edits_as_code(s)}X, X_test = x[:, None], np.linspace(0, 1, {INPUTS.size})[:, None]
teacher = np.sin(2 * np.pi * X_test[:, 0])

trees = dict(n_estimators={s.rounds}, max_depth={s.depth}, random_state={s.seed})
boosted = GradientBoostingRegressor(learning_rate={s.rate}, **trees).fit(X, y)
bagged = RandomForestRegressor(**trees).fit(X, y)  # with one input, this is plain bagging

for name, model in [("Boosted", boosted), ("Bagged", bagged)]:
    print(name, "training error:", np.mean((model.predict(X) - y) ** 2))
    print(name, "test error:", np.mean((model.predict(X_test) - teacher) ** 2) + noise)
""",
        "scikit-learn code for these settings",
    )
