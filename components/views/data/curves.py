"""A forecast's plots and words, for ridge students and for bagged trees."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from components.framework import blocks
from components.framework.intents import Run
from components.framework.results import Axis, Frame, Result, Series
from components.framework.view import STATUS
from components.table_report.analysis import Summary
from components.table_report.measure import Measure
from components.table_report.summary import describe_forecast, describe_trees, too_few_for_trees
from components.text import number
from components.views.data.latest import rivals_frame
from components.views.data.settings import Settings
from components.views.shared import plots
from theory import tabular
from theory.types import Array

SIZES = np.unique(np.geomspace(1, 1000, 22).round())
SQUARED = "These are mean squared errors; the plots show their square roots (RMS)."
BRIER = "These are Brier scores: squared errors of the classes’ probabilities, {}. Lower is better."


def of_ridge(s: Settings, table: Summary) -> Result:
    ridge, lam, c, size = table.ridge, s.weight_decay, s.test_fraction, s.size
    best, mean = _yardsticks(table)
    measure, line = table.measure, partial(_line, table.measure)
    # A perfect fit has no scale of its own, so the plain mean lends one.
    result = _without_students(table, "Students", max(min(3 * best, 2 * mean), mean / 100))
    shares = np.union1d(np.linspace(0, 0.95, 96), [c])
    enough = tabular.enough_students(ridge, lam, c)
    now = _add_curves(result, s, measure, "One student", partial(ridge.error, lam), shares, enough)
    note = "Lines: forecast for new rows, label noise included."
    _add_words(result, measure, describe_forecast(table, lam, c, size, brief=True), note, "λ")
    result.blocks["summary"].append(
        blocks.Button("Go to the best setting of all", Run("best"), solves=True)
    )

    low, high = tabular.weight_decay_range(ridge)
    low, high = min(low, lam or low), max(high, lam)
    decays = np.geomspace(low, high, 121)
    result.series += [
        line("decay", "single", decays, ridge.error(decays, 0, 1), "One student, all rows"),
        line("decay", "ensemble", decays, ridge.error(decays, c, size), "Ensemble"),
        plots.cursor_dot("decay", max(lam, low), now),
    ]
    reading = f"The best single fit misses by {number(best)}, the plain mean by {number(mean)}."
    if measure.classes:
        reading = f"The best single fit scores {number(best)}, the class shares {number(mean)}."
    result.frames["decay"] = Frame(
        Axis("Ridge penalty λ", low, high, log=True),
        replace(result.frames["error"].y, high=1.2 * mean),
        reading,
        cursor=Settings.weight_decay,
    )
    return result


def of_trees(s: Settings, table: Summary) -> Result:
    trees, c, rows, measure = table.trees, s.test_fraction, table.ridge.rows, table.measure
    ridge, mean = _yardsticks(table)
    alone = float(measure.plotted(min(trees.members))) if trees else ridge
    top = min(2 * max(ridge, alone), math.sqrt(1.3) * max(mean, alone))
    result = _without_students(table, "Trees", max(top, mean / 100))
    height, rivals = replace(result.frames["error"].y, high=1.1 * max(mean, alone)), None
    if trees:
        used = f"{trees.rows:,} of the rows" if trees.rows < rows else "all rows"
        note = f"Lines: out-of-bag forecast, from {used}."
        _add_words(result, measure, describe_trees(table, c, s.size), note, "K")
        shares = np.unique(np.clip([*trees.fractions, c], trees.fractions[0], None))
        now = _add_curves(result, s, measure, "One tree", trees.error, shares, trees.enough(c))
        if not math.isnan(now):
            rivals = np.array([now, alone, ridge, mean])
            bars = Series(
                "decay", "errors", [1, 2, 3, 4], rivals, label="Forecast", decoration=True
            )
            result.series.append(bars)
    else:
        too_few = rows < tabular.MIN_TREE_ROWS
        result.sentence = too_few_for_trees(rows) if too_few else "Growing trees…"
    result.frames["decay"] = rivals_frame(measure, "Best tree", height, rivals)
    return result


def _yardsticks(table: Summary) -> tuple[float, float]:
    """The errors of a tuned ridge fit and of the plain mean, as they are plotted."""
    best, mean = tabular.best_single_ridge(table.ridge), tabular.plain_mean_error(table.ridge)
    return float(table.measure.plotted(best.error)), float(table.measure.plotted(mean))


def _line(
    measure: Measure, panel: str, name: str, x: ArrayLike, squared: ArrayLike, label: str
) -> Series:
    return Series(panel, name, x, measure.plotted(squared) + np.zeros(np.size(x)), label=label)


def _without_students(table: Summary, students: str, top: float) -> Result:
    best, mean = _yardsticks(table)
    y = Axis(table.measure.axis_title(table.target), 0, top, scalable=True)
    shares = replace(plots.held_out_share(1), low=-0.02)
    series = [
        Series("error", "best-single", [0, 1], [best] * 2, label="Tuned ridge fit"),
        Series("error", "plain-mean", [0, 1], [mean] * 2, label=table.measure.baseline),
    ]
    frames = {
        "error": Frame(shares, y, cursor=Settings.test_fraction, awaits=("checked",)),
        "size": Frame(Axis(f"{students} K", 1, 1000, log=True), y, cursor=Settings.size),
    }
    return Result(series, frames)


def _add_curves(
    result: Result,
    s: Settings,
    measure: Measure,
    one: str,
    error: Callable[..., Any],
    shares: Array,
    enough: float,
) -> float:
    """`error` takes c and K. Gives the plotted error at the cursor: NaN if there is none."""
    c, frames, line = s.test_fraction, result.frames, partial(_line, measure)
    result.series += [
        line("error", "members", shares, error(shares, 1), one),
        line("error", "ensemble", shares, error(shares, s.size), "Ensemble"),
    ]
    if math.isnan(now := float(measure.plotted(error(c, s.size)))):
        return now
    result.series += [
        line("size", "endless", [1, 1000], error(c, math.inf), "K = ∞"),
        line("size", "ensemble", SIZES, [error(c, size) for size in SIZES], "Ensemble"),
        plots.cursor_dot("error", c, now),
        plots.cursor_dot("size", min(s.size, 1000), now),
    ]
    name = measure.name.removeprefix("mean ")
    reading = f"From K = {enough:,.0f} on, the {name} is within 1% of its limit."
    if enough == math.inf:
        reading = "No finite number of students comes near K = ∞ here."
    frames["error"] = replace(frames["error"], value=now)
    frames["size"] = replace(frames["size"], reading=reading)
    return now


def _add_words(result: Result, measure: Measure, words: list[str], note: str, fixed: str) -> None:
    error, verdict, *details = words
    result.sentence = f"{error} {verdict}"
    button = blocks.Button(f"Go to the best c for this {fixed}", Run("best-c"), solves=True)
    result.blocks[STATUS] = [blocks.Text(note, "quiet")]
    units = BRIER.format(measure.convention) if measure.classes else SQUARED
    result.blocks["summary"] = [blocks.Text(units, "quiet"), blocks.Items(details), button]
