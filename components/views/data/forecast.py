"""The forecast's curves, from the short summary that the browser holds in place of the table."""

import csv
import io
import math
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from components import table_import
from components.model import blocks
from components.model.intents import Run
from components.model.parameters import BadValue
from components.model.results import Axis, Frame, Result, Series
from components.model.settings import Changes
from components.table_import.summary import describe_forecast
from components.text import number, printable, shortened
from components.views.data.settings import Settings
from components.views.shared import plots
from theory import tabular


@cache
def _sample() -> tuple[tabular.Forecast, str]:
    data = table_import.prepare(table_import.sample_table())
    return tabular.forecast(data.X, data.y), data.target


def attach(forecast: tabular.Forecast, target: str) -> dict[str, Any]:
    return {"summary": tabular.to_summary(forecast), "target": target}


def _detach(attachment: object) -> tuple[tabular.Forecast, str]:
    match attachment:
        case None:
            return _sample()
        case {"summary": summary, "target": str(target)}:
            try:
                return tabular.from_summary(summary), printable(target[:200])
            except ValueError:
                pass
    raise BadValue("The table’s summary is damaged. Please load the table again.")


def go_to_start(s: Settings) -> Changes:
    """Where a newly loaded table opens."""
    start = tabular.starting_setting(_detach(s.attachment)[0], s.size)
    share = float(f"{start.test_fraction:.2g}")
    return {Settings.weight_decay: start.weight_decay, Settings.test_fraction: share}


def go_to_best_share(s: Settings) -> Changes:
    best = tabular.best_test_fraction(_detach(s.attachment)[0], s.weight_decay, s.size)
    return {Settings.test_fraction: float(f"{best.test_fraction:.2g}")}


def go_to_best(s: Settings) -> Changes:
    best = tabular.best_single_ridge(_detach(s.attachment)[0])
    return {Settings.weight_decay: float(f"{best.weight_decay:.3g}"), Settings.test_fraction: 0}


COMMANDS = {"start": go_to_start, "best-c": go_to_best_share, "best": go_to_best}


def compute(s: Settings) -> Result:
    forecast, target = _detach(s.attachment)
    lam, c, size = s.weight_decay, s.test_fraction, s.size
    low, high = tabular.weight_decay_range(forecast)
    low, high = min(low, lam or low), max(high, lam)
    decays, sizes = np.geomspace(low, high, 121), np.unique(np.geomspace(1, 1000, 22).round())
    shares = np.unique(np.append(np.linspace(0, 0.95, 96), c))
    now = math.sqrt(forecast.error(lam, c, size))
    best = math.sqrt(tabular.best_single_ridge(forecast).error)
    mean = math.sqrt(tabular.plain_mean_error(forecast))

    def line(panel: str, name: str, x: Any, squared: Any, label: str) -> Series:
        return Series(panel, name, x, np.sqrt(squared) + np.zeros(len(x)), label=label)

    series = [
        line("error", "best-single", [0, 1], best**2, "Tuned ridge fit"),
        line("error", "plain-mean", [0, 1], mean**2, "Plain mean"),
        line("error", "members", shares, forecast.error(lam, shares, 1), "One student"),
        line("error", "ensemble", shares, forecast.error(lam, shares, size), "Ensemble"),
        line("decay", "single", decays, forecast.error(decays, 0, 1), "One student, all rows"),
        line("decay", "ensemble", decays, forecast.error(decays, c, size), "Ensemble"),
        line("size", "endless", [1, 1000], forecast.error(lam, c, math.inf), "K = ∞"),
        line("size", "ensemble", sizes, [forecast.error(lam, c, k) for k in sizes], "Ensemble"),
        plots.cursor_dot("error", c, now),
        plots.cursor_dot("decay", max(lam, low), now),
        plots.cursor_dot("size", min(size, 1000), now),
    ]
    short = shortened(target, 16)
    # A perfect fit has no scale of its own, so the plain mean lends one.
    y = Axis(f"RMS error in {short}", 0, max(min(3 * best, 2 * mean), mean / 100), scalable=True)
    words = describe_forecast(forecast, lam, c, size, target)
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
                Axis("Weight decay λ", low, high, log=True),
                Axis(y.title, 0, 1.2 * mean, scalable=True),
                f"The best single fit misses by {number(best)}, the plain mean by {number(mean)}.",
                cursor=Settings.weight_decay,
            ),
            "size": Frame(
                Axis("Students K", 1, 1000, log=True),
                y,
                f"From K = {enough:,.0f} on, the squared error is within 1% of its limit."
                if enough < math.inf
                else "No finite number of students comes near K = ∞ here.",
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
    result, target = compute(s), table_import.as_text(_detach(s.attachment)[1])
    rows: list[list[object]] = [
        [
            "panel",
            "series",
            "x",
            "y",
            "stderr",
            "x_is",
            "y_is",
            "mean_squared_error",
            "target",
            "lambda",
            "c",
            "K",
        ]
    ]
    for one in (one for one in result.series if not one.decoration):
        swept = getattr(result.frames[one.panel].cursor, "key", "")
        for x, y in zip(np.ravel(one.x).tolist(), np.ravel(one.y).tolist(), strict=True):
            meaning = [swept, "root mean squared error", y**2, target]
            rows.append(
                [one.panel, one.name, x, y, "", *meaning, s.weight_decay, s.test_fraction, s.size]
            )
    table = io.StringIO()
    csv.writer(table, lineterminator="\n").writerows(rows)
    return table.getvalue()
