"""Really trained students on the explorer's curve."""

import math
from dataclasses import replace

import numpy as np

from components.framework import blocks
from components.framework.results import Result
from components.framework.view import STATUS, Calculation, Job, Progress, Step
from components.jobs.trials import ENDLESS_LAYER, markers_job, trial_seconds
from components.views.explore.calculation import grid
from components.views.explore.settings import QUANTITIES, TEACHERS, VARIABLES, Settings, span

COUNT = 8
MOST_SECONDS = 0.05  # for one trial at one point; costlier points get no marker
SIMULATED = ("error", "members", "ambiguity", "gain", *TEACHERS)


def _costs(s: Settings) -> dict[float, float]:
    """Each value of x that gets a marker, and the seconds of a trial there."""
    along, n = span(s, Settings.x), s.n_inputs
    # A marker stands where the counts of examples, inputs and units are really whole.
    unit = {"alpha": n, "features": n, "width": n, "c": max(round(s.alpha * n), 1)}.get(s.x)
    values = grid(along, COUNT)
    values = np.unique(np.round(values * unit) / unit) if unit else values
    costs = {}
    for value in values[(values >= along[1]) & (values <= along[2])].tolist():
        at = s.updated({VARIABLES[s.x].parameter: value})
        if s.budget == "width":
            at = at.updated({Settings.width: s.total / at.size})
        costs[value] = trial_seconds(at) + (_asking_seconds(at) if s.show in TEACHERS else 0)
    return {value: cost for value, cost in costs.items() if cost <= MOST_SECONDS}


def _asking_seconds(s: Settings) -> float:
    """A rough cost of the students' outputs at one trial's fresh inputs."""
    return 1e-5 * s.n_inputs + s.size * (4e-6 + 3e-8 * s.n_inputs)


def seconds(s: Settings) -> float:
    if s.is_map or s.show not in SIMULATED or obstacle(s):
        return math.inf
    return sum(_costs(s).values()) or math.inf


def obstacle(s: Settings) -> str:
    if s.activation != "linear" and s.width == math.inf and "width" not in (s.x, s.budget):
        return ENDLESS_LAYER
    if s.show in TEACHERS and s.size == math.inf and s.x != "K":
        return "These markers need the output of every student: choose a finite K."
    return ""


def options(s: Settings) -> dict[str, object]:
    return {
        "show": s.show,
        "argument": VARIABLES[s.x].argument,
        "at": [*_costs(s)],
        "budget": s.sharing,
        "total": s.total,
        "tune": s.tuned,
        "spread": s.spread_in_effect,
        "powers": (s.spectrum, s.alignment),
    }


def job(calculation: Calculation[Settings]) -> Job[Settings]:
    usual = markers_job(
        calculation,
        (Settings.show_min, Settings.show_max),
        lambda s: f"Markers: simulation with N = {s.n_inputs}",
        obstacle,
        curve=lambda s: s.show,
    )

    def advance(s: Settings, progress: Progress | None) -> Step:
        if s.is_map:
            return Step(Result())
        if s.show not in SIMULATED:
            words = f"There are no simulation markers for {QUANTITIES[s.show][1]}."
            return Step(Result(blocks={STATUS: [blocks.Text(words, "quiet")]}))
        return usual.advance(s, progress)

    return replace(usual, advance=advance, cursor=lambda s: s.x)
