"""The exact plot: how often the band of linear students holds their teacher."""

import math
from dataclasses import replace

import numpy as np

import theory
from components.calculations.kinds import ambiguity
from components.calculations.tables import Curves
from components.charts import styles
from components.framework import blocks
from components.framework.intents import Run
from components.framework.results import Axis, Frame, Result, Target
from components.framework.settings import Changes
from components.framework.view import Calculation, Job, Slot
from components.jobs.trials import ENDLESS_LAYER, markers_job, trial_seconds
from components.text import Rounded, given, listed, percent, precise
from components.views.shared import plots
from components.views.shared.maths import equation
from components.views.uncertainty import calculation
from components.views.uncertainty.calculation import HONEST, LEVEL, MOST_TRAINED, TEST_INPUTS
from components.views.uncertainty.settings import Settings, swept

PANEL = "coverage"
BUTTON, FORMULA, MARKERS = Slot("honest"), Slot("formula"), Slot("markers")
HONEST_POINTS = ("honest", "also-honest")  # series and commands; the first is nearer the cursor

styles.add("nominal", styles.line("Promised 95%", "best-soft", width=7))
styles.add("coverage", styles.line("Exact", "ambiguity", width=3.5))
styles.add("simulation-coverage", styles.simulated("coverage"))
styles.add("honest-setting", styles.points("Honest", "ensemble", "diamond", 13, showlegend=False))


def draw(s: Settings) -> Result:
    found, at = calculation.curves(s.ensemble, s.against), s[swept(s)]
    now = plots.value_at(found[PANEL, "coverage"], at)
    honest = {
        name: (float(found[PANEL, name][0][0]), float(found[PANEL, name][1][0]))
        for name in HONEST_POINTS
        if (PANEL, name) in found
    }
    places = [x for x, _ in honest.values()]
    frame = Frame(
        _axis(s),
        Axis("Coverage of the 95% band", 0, 1.04, share=True),
        f"{_verdict(now, at in places)} {_way_to_honesty(s, found, sorted(places))}",
        cursor=swept(s),
        title=f"Another task: linear students, α = {given(s.alpha)}",
        targets=[Target(x, y, Run(name)) for name, (x, y) in honest.items() if x < math.inf],
    )
    series = [
        replace(one, style="honest-setting") if one.name in honest else one
        for one in plots.as_series(found)
    ]
    offer = "It is honest here" if at in places else "Make it honest"
    button = [
        blocks.Button(f"{offer}: {_setting(s, x)}", Run("honest"), solves=True) for x in places[:1]
    ]
    return Result(
        [*series, plots.cursor_dot(PANEL, at, now)],
        {PANEL: frame},
        blocks={BUTTON.id: [*button], FORMULA.id: _formula(s, now)},
    )


def go_to(name: str, s: Settings) -> Changes:
    point = calculation.curves(s.ensemble, s.against).get((PANEL, name))
    return {swept(s): float(point[0][0])} if point else {}


def _axis(s: Settings) -> Axis:
    if s.against == "c":
        return plots.held_out_share(1, s)
    if s.against == "T":
        return Axis("Learning noise T", 0, 1 if s.temperature <= 1 else Settings.temperature.high)
    return Axis("Students K", 2, 1000, log=True, ticks={k: str(k) for k in (2, 10, 100, 1000)})


def _setting(s: Settings, value: float) -> str:
    if s.against == "T":
        return f"T = {given(value)}"
    return f"c = {percent(value)}" if s.against == "c" else f"K = {given(value)}"


def _verdict(now: float, at_honest_setting: bool) -> str:
    judged = "too narrow" if now < LEVEL else "wider than needed"
    if abs(now - LEVEL) < HONEST:
        judged = "honest"
    elif at_honest_setting:  # a whole K overshoots
        judged = "just wide enough"
    return f"The linear students’ band is {judged}: its coverage is {_share(now)}."


def _way_to_honesty(s: Settings, found: Curves, places: list[float]) -> str:
    if places:
        where = listed([*dict.fromkeys(_setting(s, x) for x in places)])
        if s.against == "K":
            return f"It {'first ' if places[0] < math.inf else ''}reaches 95% at {where}."
        return f"It is honest at {where}."
    y = found[PANEL, "coverage"][1]
    if y.max() < LEVEL:
        why = "it always holds less than 95%"
    else:
        why = "it always holds more than 95%" if y.min() > LEVEL else "it jumps past 95%"
    return f"No {'T up to 10' if s.against == 'T' else s.against} makes it honest: {why}."


def _formula(s: Settings, now: float) -> list[blocks.Block]:
    own, shared = theory.error_matrix(s.ensemble.replace(size=2))[0].tolist()
    scatter = float(ambiguity(s.ensemble, np.asarray(own - shared)))
    error = shared + (scatter / s.size if s.size < math.inf else 0)
    formula = equation(
        r"2 F_{\slider{K}{K} - 1}\left(1.96"
        r"\sqrt{\frac{\curve{students-band}{d}}{\curve{ensemble}{ε}}}\right)"
        r"- 1 = \curve{coverage}{\value{coverage}}",
        r"\text{scatter } \curve{students-band}{d} = \curve{students-band}{\value{d}},\quad",
        r"\text{error } \curve{ensemble}{ε} = \curve{ensemble}{\value{ε}}",
        values={"coverage": _share(now), "d": scatter, "ε": error},
    )
    if scatter == error == math.inf:
        return [formula, blocks.Text("Both diverge, but their ratio has a limit.", "quiet")]
    if error < 1e-12 and now == 1:
        return [formula, blocks.Text("Every student is exactly right.", "quiet")]
    return [formula]


def _share(coverage: float) -> Rounded:
    return precise(coverage, percent(round(coverage, 3)))


def _trial_seconds(s: Settings) -> float:
    trained, designs = (
        (s.updated({Settings.size: MOST_TRAINED}), 1) if s.against == "K" else (s, 10)
    )
    if _obstacle(s):
        return math.inf
    asking = designs * trained.size * TEST_INPUTS * (1e-8 + 1e-10 * s.n_inputs)
    return trial_seconds(trained, designs) + asking + 2e-8 * TEST_INPUTS * s.n_inputs


def _obstacle(s: Settings) -> str:
    if s.size == math.inf and s.against != "K":
        return "Infinitely many students cannot be trained: choose a finite K for markers."
    return ENDLESS_LAYER if s.activation != "linear" and s.width == math.inf else ""


_COPIED = {"c": np.linspace(0, 0.99, 100), "T": np.linspace(0, 1, 101), "K": np.arange(2.0, 51)}
CALCULATION: Calculation[Settings] = Calculation(
    calculation.curves,
    calculation.samples,
    _trial_seconds,
    options=lambda s: {"against": s.against},
    sample_options=lambda s: {"against": s.against},
    copy_options=lambda s: {"against": s.against, "x": _COPIED[s.against]},
    panel=PANEL,
)
JOB: Job[Settings] = replace(
    markers_job(CALCULATION, [Settings.edits], obstacle=_obstacle, slot=MARKERS.id),
    cursor=lambda s: s.against,
)
