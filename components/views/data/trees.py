"""The forecast's curves for bagged trees."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from components.framework import blocks
from components.framework.intents import Run
from components.framework.results import Axis, Frame, Result, Series
from components.table_report.summary import describe_trees, too_few_for_trees
from components.text import number, shortened
from components.views.data.settings import Settings
from components.views.data.summaries import Summary
from components.views.shared import plots
from theory import tabular

SIZES = np.unique(np.geomspace(1, 1000, 22).round())


def line(panel: str, name: str, x: ArrayLike, squared: ArrayLike, label: str) -> Series:
    return Series(panel, name, x, np.sqrt(squared) + np.zeros(np.size(x)), label=label)


def compute(s: Settings, table: Summary) -> Result:
    trees, c, size = table.trees, s.test_fraction, s.size
    ridge = tabular.best_single_ridge(table.ridge).error
    mean = tabular.plain_mean_error(table.ridge)
    alone = min(trees.members) if trees else ridge
    top = math.sqrt(max(min(4 * max(ridge, alone), 1.3 * max(mean, alone)), mean / 1e4))
    y = Axis(f"RMS error in {shortened(table.target, 16)}", 0, top, scalable=True)
    result = Result(
        series=[
            line("error", "best-single", [0, 1], ridge, "Tuned ridge fit"),
            line("error", "plain-mean", [0, 1], mean, "Plain mean"),
        ],
        frames={
            "error": Frame(
                replace(plots.held_out_share(1), low=-0.02),
                y,
                cursor=Settings.test_fraction,
                awaits=("checked",),
            ),
            "decay": Frame(
                Axis("", 0.4, 4.6, ticks={1: "Ensemble", 2: "Best tree", 3: "Ridge", 4: "Mean"}),
                replace(y, high=1.1 * math.sqrt(max(mean, alone))),
                title="Beside its rivals",
            ),
            "size": Frame(Axis("Trees K", 1, 1000, log=True), y, cursor=Settings.size),
        },
    )
    if trees is None:
        too_few = table.ridge.rows < tabular.MIN_TREE_ROWS
        result.sentence = too_few_for_trees(table.ridge.rows) if too_few else "Growing trees…"
        return result

    words = describe_trees(trees, table.ridge, c, size, table.target, table.outlier)
    shares = np.unique(np.clip([*trees.fractions, c], trees.fractions[0], None))
    result.series += [
        line("error", "members", shares, trees.error(shares, 1), "One tree"),
        line("error", "ensemble", shares, trees.error(shares, size), "Ensemble"),
    ]
    result.sentence = " ".join(words[:2])
    used = f"{trees.rows:,} of the rows" if trees.rows < table.ridge.rows else "all rows"
    result.blocks = {
        "simulation": [blocks.Text(f"Lines: out-of-bag forecast, from {used}.", "quiet")],
        "summary": [
            blocks.Text(
                "These are mean squared errors; the plots show their square roots (RMS).", "quiet"
            ),
            blocks.Items(words[2:]),
            blocks.Button("Go to the best c for this K", Run("best-c")),
        ],
    }
    if c < trees.fractions[0]:
        return result

    now, enough = math.sqrt(trees.error(c, size)), trees.enough(c)
    rivals = [now, *np.sqrt([alone, ridge, mean])]
    result.series += [
        line("size", "endless", [1, 1000], trees.error(c, math.inf), "K = ∞"),
        line("size", "ensemble", SIZES, trees.error(c, SIZES), "Ensemble"),
        Series("decay", "errors", [1, 2, 3, 4], rivals, label="Forecast", decoration=True),
        plots.cursor_dot("error", c, now),
        plots.cursor_dot("size", min(size, 1000), now),
    ]
    frames = result.frames
    frames["error"] = replace(frames["error"], value=now)
    frames["size"] = replace(frames["size"], reading=enough_in_words(enough))
    reading = "They miss by {}, {}, {} and {}.".format(*map(number, rivals))
    frames["decay"] = replace(frames["decay"], reading=reading)
    return result


def enough_in_words(size: float) -> str:
    if size == math.inf:
        return "No finite number of students comes near K = ∞ here."
    return f"From K = {size:,.0f} on, the squared error is within 1% of its limit."
