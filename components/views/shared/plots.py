"""Axes and series that several views use."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from components.calculations.tables import Array, Curves
from components.charts.styles import colour
from components.framework import blocks
from components.framework.intents import Run
from components.framework.linear import IdenticalSettings, LinearSettings, Sampled
from components.framework.results import Axis, Series
from components.framework.settings import Changes
from components.framework.traces import Trace
from components.text import precise
from components.views.shared import subsets

MEMBER_SCALE = blocks.Text(
    "One of them alone. Orange is output 0, grey ½ and blue 1.", "when-enlarged"
)
# Each error has one title, on every axis that shows it.
TEST_ERROR = "Test error, without label noise"
NOISY_TEST_ERROR = "Test error, with label noise"
TRAINING_ERROR = "Training error, with label noise"
CLEAN_TRAINING_ERROR = "Training error"  # where the labels have no noise
BOTH_ERRORS = "Train and test error, with label noise"


def error_axis(low: float, high: float, title: str = TEST_ERROR) -> Axis:
    return Axis(title, low, high, scalable=True)


def held_out_share(high: float, s: Sampled | None = None) -> Axis:
    if s and subsets.is_bagging(s):
        return Axis("Cut in draws, c (0% is ordinary bagging)", 0, high, share=True)
    return Axis("Share of the data held out, c", 0, high, share=True)


def against_c(s: Sampled) -> str:
    return f"Error against the {subsets.name_of_c(s)}"


def label_noise(s: LinearSettings) -> Axis:
    return Axis("Label noise σ²", min(s.noise or 1, 1e-3), max(s.noise, 1), log=True)


def numbered(title: str, count: int, subjects: Sequence[Hashable] = ()) -> Axis:
    shown = range(1, count + 1) if count <= 10 else (1, *range(5, count + 1, 5 * (1 + count // 30)))
    return Axis(title, 0.4, count + 0.6, ticks={k: str(k) for k in shown}, subjects=subjects)


def as_series(curves: Curves, extras: Mapping[str, Trace] = {}) -> list[Series]:
    """`extras` are laid over the styles of the series that they name."""
    series = []
    for (panel, name, *words), (x, y, *rest) in curves.items():
        z, member = rest[0] if rest else None, " ".join(words)
        series.append(Series(panel, name, x, y, z=z, member=member, extra=extras.get(name, {})))
    return series


def value_at(curve: Sequence[Array], x: float) -> float:
    """The curve's value at `x`, which must be one of its points."""
    return float(curve[1][np.searchsorted(curve[0], x)])


def cursor_dot(panel: str, x: float, y: float) -> Series:
    return Series(panel, "cursor", [x], [y], decoration=True)


def decay_marks(s: LinearSettings, decays: ArrayLike, y: Axis) -> Series:
    """Stars on the x axis, where σ² equals a student's ridge penalty."""
    floor = y.on_log_scale().low if s.log_y else y.low
    return Series("error", "decays", decays, np.full(np.shape(decays), floor), decoration=True)


def level(panel: str, axis: Axis, y: float) -> Series:
    return Series(panel, "level", [axis.low, axis.high], [y, y], decoration=True)


BEST = blocks.Button("Go to the best hold-out", Run("best"), solves=True)
_LIGHTS = {
    "Best hold-out c": "optimum",
    "Best cut in draws c": "optimum",
    "Error there": "optimum",
    "Best possible": "best-possible",
    "Best single student": "best-single",
}


def best_hold_out(
    s: Sampled, best: float, least: float, *more: tuple[str, str]
) -> list[blocks.Block]:
    """Readouts and the button. Where the error diverges at every c, none is the best."""
    rows, what = [*more], "cut in draws" if subsets.is_bagging(s) else "hold-out"
    if least < np.inf:
        rows = [(f"Best {what} c", precise(best)), ("Error there", precise(least)), *more]
    readouts = blocks.Readouts(rows, {name: _LIGHTS[name] for name, _ in rows if name in _LIGHTS})
    return (
        [readouts, replace(BEST, label=f"Go to the best {what}")] if least < np.inf else [readouts]
    )


def go_to_best(curves: Curves) -> Changes:
    (best,), (least,) = curves["error", "optimum"]
    share = IdenticalSettings.test_fraction
    return {share: min(float(best), share.high)} if least < np.inf else {}


def gain_colours(low: float, high: float) -> Trace:
    """Blue below 1 and orange above it, whatever the range."""
    return colours_around(1, low, high, "one", "zero")


def colours_around(level: float, low: float, high: float, below: str, above: str) -> Trace:
    """A map's colours, which are grey at `level`."""
    tie = min(max((level - low) / (high - low), 0), 1)
    hues = below if tie else "half", "half", above if tie < 1 else "half"
    return {
        "zmin": low,
        "zmax": high,
        "colorscale": [*zip((0, tie, 1), map(colour, hues), strict=True)],
    }
