"""The error's two parts against flexibility: the second plot, its readouts and the sentence."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from components.charts import styles
from components.framework import blocks
from components.framework.intents import Set
from components.framework.results import Axis, Frame, Result, Series, Target
from components.framework.view import Slot
from components.text import Rounded, counted, precise
from components.views.bias_variance.settings import Settings
from components.views.shared import plots
from theory.simulation.repeated_fits import FLEXIBILITIES, bias_and_variance, fits_of
from theory.types import Array

PANEL = "parts"
READOUTS = Slot("readouts")
PARTS = ("bias", "variance", "error")

styles.add("part-error", styles.line("Their sum", "ensemble", width=3.5))
for _name in PARTS:
    _part = styles.style_of(f"part-{_name}")
    _title = "Unbagged" if _name == "error" else f"{_part.trace['name']}, unbagged"
    _dash = _part.trace["line"]["dash"]
    _faint = styles.line(_title, _part.hue, _dash, 1.5, opacity=0.4, showlegend=_name == "error")
    styles.add(f"unbagged-{_name}", _faint)


@dataclass(frozen=True)
class Fits:
    outputs: Array  # (data sets, flexibilities, GRID)

    @cached_property
    def curves(self) -> dict[str, Array]:
        bias, variance = bias_and_variance(self.outputs)
        return {"bias": bias, "variance": variance, "error": bias + variance}

    @property
    def best(self) -> int:
        return int(FLEXIBILITIES[self.curves["error"].argmin()])

    def shown(self, flexibility: int) -> list[Rounded]:
        """The three as text. The sum has three digits, or as many more as make them add up."""
        exact = [float(curve[flexibility - 1]) for curve in self.curves.values()]
        fewest = max(2 - math.floor(math.log10(float(f"{exact[2]:.3g}"))), 0)
        for decimals in range(fewest, fewest + 12):
            rounded = [round(value, decimals) for value in exact]
            if round(rounded[0] + rounded[1], decimals) == rounded[2]:
                break
        return [precise(v, f"{r:.{decimals}f}") for v, r in zip(exact, rounded, strict=True)]


@lru_cache(maxsize=8)  # a drag of the flexibility fits nothing again
def _single_and_bagged(learner: str, noise: float, seed: int, sets: int) -> tuple[Fits, Fits]:
    single, bagged = np.stack([fits_of(learner, noise, seed, k) for k in range(sets)], axis=1)
    return Fits(single), Fits(bagged)


def fitted(s: Settings, bagged: bool) -> Fits:
    return _single_and_bagged(s.learner, s.noise, s.seed, s.sets)[bagged]


def draw(s: Settings) -> Result:
    now, single = fitted(s, s.bagging), fitted(s, False)
    errors, texts = now.curves["error"], now.shown(s.flexibility)
    faint = single.curves if s.bagging else {}
    series = [
        *(Series(PANEL, f"unbagged-{name}", FLEXIBILITIES, y) for name, y in faint.items()),
        *(Series(PANEL, n, FLEXIBILITIES, y, style=f"part-{n}") for n, y in now.curves.items()),
        Series(PANEL, "optimum", [now.best], [errors.min()], label="Best"),
        plots.cursor_dot(PANEL, s.flexibility, errors[s.flexibility - 1]),
    ]
    reading = f"The sum is least at flexibility {now.best}: {now.shown(now.best)[2]}."
    if s.bagging:
        reading += f" Unbagged (faint), at {single.best}: {single.shown(single.best)[2]}."
    frame = Frame(
        Axis("Flexibility", 1, len(FLEXIBILITIES), ticks={k: str(k) for k in (1, 5, 10, 15, 20)}),
        plots.error_axis(0, 0.55),
        reading,
        cursor=Settings.flexibility,
        title=f"The error of {'all' if s.sets > 2 else 'the'} {noun(s)}",
        targets=[Target(now.best, errors.min(), Set(Settings.flexibility.key, str(now.best)))],
    )
    names = ["Bias²", "+ Variance", "= Error"]
    rows, lights = [*zip(names, texts, strict=True)], dict(zip(names, PARTS, strict=True))
    readouts = blocks.Readouts(rows, lights)
    return Result(series, {PANEL: frame}, _sentence(s), blocks={READOUTS.id: [readouts]})


def noun(s: Settings) -> str:
    kind = "bagged fit" if s.bagging else s.learner.removesuffix("s")
    return counted(s.sets, kind)


def _sentence(s: Settings) -> str:
    bias, variance, error = fitted(s, s.bagging).shown(s.flexibility)
    if s.sets == 1:
        return (
            f"One fit is its own mean, so all of its error, {error}, counts as bias². "
            "Press “New data” to see how much of it is chance."
        )
    if s.bagging:
        old_bias, old_variance, old_error = fitted(s, False).shown(s.flexibility)
        of_bias = f", and {_moves('the bias²', old_bias, bias)}"
        if 5 * abs(float(bias) - float(old_bias)) < float(old_variance) - float(variance):
            of_bias = f". The bias² moves far less: it was {old_bias} and is {bias}"
        return (
            f"Bagging {_moves('the variance', old_variance, variance)}{of_bias}. In all, bagging "
            f"{_moves('the error', old_error, error)}. {_caution(s)}".rstrip()
        )
    if float(variance) > 2 * float(bias):
        verdict = "Most of it is variance: each fit follows the chance in its own dots."
        verdict = f"{verdict} {_caution(s)}".rstrip()
    elif _caution(s):
        verdict = _caution(s)
    elif float(bias) > 2 * float(variance):
        verdict = "Most of it is bias: even their mean misses the rule."
    else:
        verdict = "Neither part is more than twice the other."
    return f"The error of these {noun(s)} is {error}: bias² {bias} + variance {variance}. {verdict}"


def _caution(s: Settings) -> str:
    """The mean of n fits still scatters, which adds their variance / (n − 1) to the bias²."""
    bias, variance, _ = (y[s.flexibility - 1] for y in fitted(s, s.bagging).curves.values())
    if variance / (s.sets - 1) <= bias / 3:
        return ""
    return f"With only {s.sets} fits, much of the bias² is really variance."


def _moves(what: str, before: Rounded, after: Rounded) -> str:
    change = float(after.exact) - float(before.exact)
    if change * (float(after) - float(before)) <= 0:  # less than the rounding
        return f"leaves {what} at {after}"
    return f"{'lowers' if change < 0 else 'raises'} {what} from {before} to {after}"
