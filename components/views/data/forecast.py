"""The forecast's curves, from the short summary that the browser holds in place of the table."""

import csv
import io
import math
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from components.framework import blocks
from components.framework.intents import Run
from components.framework.results import Axis, Frame, Result
from components.framework.settings import Changes
from components.framework.view import Messages
from components.table_report.download import as_text
from components.table_report.summary import describe_forecast
from components.text import number, shortened
from components.views.data import latest, trees
from components.views.data.settings import Settings
from components.views.data.summaries import summary_in
from components.views.data.trees import SIZES, enough_in_words, line
from components.views.shared import plots
from theory import tabular


def go_to_start(s: Settings) -> Changes:
    """Where a newly loaded table opens."""
    table = summary_in(s)
    start = tabular.starting_setting(table.ridge, s.size)
    share = float(f"{start.test_fraction:.2g}")
    changes: Changes = {Settings.weight_decay: start.weight_decay, Settings.test_fraction: share}
    if table.ridge.rows < tabular.MIN_TREE_ROWS and not table.trees:
        return {**changes, Settings.model: "ridge"}
    return {**changes, **go_to_best_share(s)} if s.model == "trees" else changes


def go_to_best_share(s: Settings) -> Changes:
    table = summary_in(s)
    if s.model == "trees":
        return {Settings.test_fraction: table.trees.best_fraction(s.size)} if table.trees else {}
    best = tabular.best_test_fraction(table.ridge, s.weight_decay, s.size)
    return {Settings.test_fraction: float(f"{best.test_fraction:.2g}")}


def go_to_best(s: Settings) -> Changes:
    best = tabular.best_single_ridge(summary_in(s).ridge)
    return {Settings.weight_decay: float(f"{best.weight_decay:.3g}"), Settings.test_fraction: 0}


def reset(s: Settings) -> Changes:
    """The table and the kind of student are what is studied, so they stay."""
    kept: Changes = {Settings.model: s.model, Settings.sample: s.sample}
    return {**kept, **go_to_start(s.updated({Settings.size: Settings.size.default}))}


COMMANDS = {"reset": reset, "start": go_to_start, "best-c": go_to_best_share, "best": go_to_best}


def complete(s: Settings, before: Settings, given: Collection[str]) -> tuple[Settings, Messages]:
    """Ridge students often sit at c = 0, where trees have no forecast."""
    if (before.model, s.model) == ("ridge", "trees") and s.test_fraction < 0.1 and "c" not in given:
        return s.updated({Settings.test_fraction: 0.3}), {}
    return s, {}


def compute(s: Settings) -> Result:
    table = summary_in(s)
    if table.ordered:
        return latest.awaited()
    if s.model == "trees":
        return trees.compute(s, table)
    forecast, target = table.ridge, table.target
    lam, c, size = s.weight_decay, s.test_fraction, s.size
    low, high = tabular.weight_decay_range(forecast)
    low, high = min(low, lam or low), max(high, lam)
    decays = np.geomspace(low, high, 121)
    shares = np.unique(np.append(np.linspace(0, 0.95, 96), c))
    now = math.sqrt(forecast.error(lam, c, size))
    best = math.sqrt(tabular.best_single_ridge(forecast).error)
    mean = math.sqrt(tabular.plain_mean_error(forecast))

    series = [
        line("error", "best-single", [0, 1], best**2, "Tuned ridge fit"),
        line("error", "plain-mean", [0, 1], mean**2, "Plain mean"),
        line("error", "members", shares, forecast.error(lam, shares, 1), "One student"),
        line("error", "ensemble", shares, forecast.error(lam, shares, size), "Ensemble"),
        line("decay", "single", decays, forecast.error(decays, 0, 1), "One student, all rows"),
        line("decay", "ensemble", decays, forecast.error(decays, c, size), "Ensemble"),
        line("size", "endless", [1, 1000], forecast.error(lam, c, math.inf), "K = ∞"),
        line("size", "ensemble", SIZES, [forecast.error(lam, c, k) for k in SIZES], "Ensemble"),
        plots.cursor_dot("error", c, now),
        plots.cursor_dot("decay", max(lam, low), now),
        plots.cursor_dot("size", min(size, 1000), now),
    ]
    short = shortened(target, 16)
    # A perfect fit has no scale of its own, so the plain mean lends one.
    y = Axis(f"RMS error in {short}", 0, max(min(3 * best, 2 * mean), mean / 100), scalable=True)
    words = describe_forecast(forecast, lam, c, size, target, table.outlier)
    enough = tabular.enough_students(forecast, lam, c)
    return Result(
        series=series,
        frames={
            "error": Frame(
                replace(plots.held_out_share(1), low=-0.02),
                y,
                cursor=Settings.test_fraction,
                value=now,
                awaits=("checked",),
            ),
            "decay": Frame(
                Axis("Ridge penalty λ", low, high, log=True),
                Axis(y.title, 0, 1.2 * mean, scalable=True),
                f"The best single fit misses by {number(best)}, the plain mean by {number(mean)}.",
                cursor=Settings.weight_decay,
            ),
            "size": Frame(
                Axis("Students K", 1, 1000, log=True),
                y,
                enough_in_words(enough),
                cursor=Settings.size,
            ),
        },
        sentence=" ".join(words[:2]),
        blocks={
            "simulation": [
                blocks.Text("Lines: forecast for new rows, label noise included.", "quiet")
            ],
            "summary": [
                blocks.Text(
                    "These are mean squared errors; the plots show their square roots (RMS).",
                    "quiet",
                ),
                blocks.Items(words[2:]),
                blocks.Button("Go to the best c for this λ", Run("best-c")),
                blocks.Button("Go to the best setting of all", Run("best")),
            ],
        },
    )


def forecast_csv(s: Settings) -> str:
    """The plotted curves, with what each number means."""
    result, target = compute(s), as_text(summary_in(s).target)
    names = "panel series x y stderr x_is y_is mean_squared_error target lambda c K model"
    rows: list[list[object]] = [[*names.split()]]
    settings = [s.weight_decay if s.model == "ridge" else "", s.test_fraction, s.size, s.model]
    for one in (one for one in result.series if not one.decoration):
        swept = getattr(result.frames[one.panel].cursor, "key", "")
        for x, y in zip(np.ravel(one.x).tolist(), np.ravel(one.y).tolist(), strict=True):
            meaning = [swept, "root mean squared error", y**2, target]
            rows.append([one.panel, one.name, x, y, "", *meaning, *settings])
    table = io.StringIO()
    csv.writer(table, lineterminator="\n").writerows(rows)
    return table.getvalue()
