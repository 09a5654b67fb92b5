"""Really trained students on the explorer's curve."""

import math

import numpy as np

from components.framework.settings import Changes
from components.jobs.trials import ENDLESS_LAYER, trial_seconds
from components.views.explore.calculation import grid
from components.views.explore.settings import VARIABLES, Settings, span

COUNT = 8
MOST_SECONDS = 0.05  # for one trial at one point; costlier points get no marker
SIMULATED = ("error", "members", "ambiguity", "gain")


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
        tied: Changes = {Settings.width: s.total / at.size} if s.budget == "width" else {}
        costs[value] = trial_seconds(at.updated(tied))
    return {value: cost for value, cost in costs.items() if cost <= MOST_SECONDS}


def seconds(s: Settings) -> float:
    if s.is_map or s.show not in SIMULATED or obstacle(s):
        return math.inf
    return sum(_costs(s).values()) or math.inf


def obstacle(s: Settings) -> str:
    if s.activation != "linear" and s.width == math.inf and "width" not in (s.x, s.budget):
        return ENDLESS_LAYER
    return ""


def options(s: Settings) -> dict[str, object]:
    return {
        "show": s.show,
        "argument": VARIABLES[s.x].argument,
        "at": [*_costs(s)],
        "budget": s.sharing,
        "total": s.total,
        "tune": s.tuned,
    }
