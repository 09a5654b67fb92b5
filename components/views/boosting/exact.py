"""The exact plot: the two cures side by side, for the paper's linear students."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

import theory
from components.calculations.tables import Curves
from components.charts import styles
from components.framework import blocks
from components.framework.results import Frame, Result
from components.framework.view import Calculation, Job, Slot
from components.jobs.trials import markers_job, trial_seconds
from components.text import counted, error_of, given, number
from components.views.boosting import calculation
from components.views.boosting.course import course
from components.views.boosting.settings import LAST_ROUNDS, Settings, rounds_axis
from components.views.shared import plots
from components.views.shared.maths import equation

PANEL = "exact"
SUMMARY, FORMULA, MARKERS = Slot("summary"), Slot("formula"), Slot("markers")

styles.add("simulation-boosted", styles.rings("Simulated: Boosted", "training"))


@lru_cache(maxsize=32)  # the rounds, the depth and the dots leave them as they are
def _curves(alpha: float, noise: float, weight_decay: float, rate: float, last: int) -> Curves:
    return calculation.curves(theory.Ensemble(alpha, noise, weight_decay, size=1), rate, last)


def draw(s: Settings) -> Result:
    found = _curves(s.alpha, s.noise, s.weight_decay, s.rate, s.last_round)
    names = "boosted", "bagged", "bias", "variance"
    now = {name: float(found[PANEL, name][1][s.rounds]) for name in names}
    series = [
        replace(one, style=f"part-{one.name}") if one.name in ("bias", "variance") else one
        for one in plots.as_series(found)
    ]
    frame = Frame(
        rounds_axis(s, "students"),
        plots.error_axis(0, 1.05),
        _reading(s, found),
        cursor=Settings.rounds,
        value=now["boosted"],
        title=f"Another task: linear students, λ = {given(s.weight_decay)}",
    )
    formula = equation(
        r"\text{bias}^2 = ⟨r⟩^2 = \value{bias²},\quad",
        r"\text{variance} = ⟨r^2⟩ - ⟨r⟩^2 + σ^2 ⟨(1 - r)^2/x⟩ = \value{variance},\quad",
        r"\curve{boosted}{ε} = \curve{boosted}{\value{ε}}",
        values={"ε": now["boosted"], "bias²": now["bias"], "variance": now["variance"]},
        says="The boosted students’ error ε is the sum of two parts.",
    )
    cursor = plots.cursor_dot(PANEL, s.rounds, now["boosted"])
    summary = blocks.Text(
        f"For {counted(s.rounds, 'linear student')} with λ = {given(s.weight_decay)}, the exact "
        f"error is {number(now['boosted'])} with boosting, and {number(now['bagged'])} with "
        "bagging.",
        "quiet",
    )
    words: dict[str, list[blocks.Block]] = {
        SUMMARY.id: [summary],
        FORMULA.id: [_UNLEARNED, formula],
    }
    return Result([*series, cursor], {PANEL: frame}, blocks=words)


_UNLEARNED = equation(
    r"r = \left(1 - \frac{\slider{rate}{ν} x}{x + λ}\right)^{\slider{rounds}{m}}",
    says="The share of the teacher that is still unlearned, along a direction in which the "
    "examples have the variance x. ⟨ ⟩ is the mean over all directions.",
)


def _reading(s: Settings, found: Curves) -> str:
    """Both cures, beside one student who sees all the data."""
    alone = float(theory.boosting_error(s.alpha, s.noise, s.weight_decay, 1))
    boosted, bagged = found[PANEL, "boosted"][1], found[PANEL, "bagged"][1][-1]
    hiding = f"gives {number(bagged)}" if bagged < 0.99 * alone - 1e-9 else "gains next to nothing"
    return (
        f"In round {s.rounds} the boosted error is {error_of(boosted[s.rounds])}. "
        f"{course(boosted, s.rounds)} One student has {number(alone)}, and averaging "
        f"{s.last_round} who hide data {hiding}."
    )


def _options(s: Settings) -> dict[str, object]:
    return {"rate": s.rate, "last": s.last_round}


def _trial_seconds(s: Settings) -> float:
    one_fit = trial_seconds(s.updated({Settings.size: 1}), 3)
    return one_fit + s.last_round * (2e-6 + 5e-10 * s.n_inputs**2)


CALCULATION: Calculation[Settings] = Calculation(
    calculation.curves,
    calculation.samples,
    _trial_seconds,
    options=_options,
    sample_options=_options,
    copy_options=lambda s: {"rate": s.rate, "x": np.arange(s.last_round + 1)},
    panel=PANEL,
)
JOB: Job[Settings] = replace(
    markers_job(
        CALCULATION, [Settings.depth, Settings.edits], curve=lambda _: "boosted", slot=MARKERS.id
    ),
    # Past the slider's end, the rounds also say how far the markers reach.
    cursor=lambda s: Settings.rounds.key if s.last_round == LAST_ROUNDS[0] else "",
)
