"""Roughly the seconds that a file's scenes take, known before they are computed.

Estimates, not clocks, size a file, so that it is the same on any host and under any load. They are
fitted to one core of an AMD EPYC without AVX-512, and include packing.
"""

import bisect
import math
from collections.abc import Hashable
from typing import Any

from components.framework.linear import LinearSettings
from components.framework.view import STATUS, View
from components.jobs.training import CHECKPOINTS, STEP_SECONDS
from components.jobs.trials import (
    MAX_JOB_SECONDS,
    MAX_TRIAL_SECONDS,
    affordable_trials,
    trial_seconds,
)
from components.views import xor
from components.views.forests import hold_out
from components.views.forests import settings as forest
from components.views.networks import bound
from components.views.networks import settings as network
from components.views.shared.plane import PIXELS, most_points
from theory import forests, networks

# The simulator's other jobs: each trial costs about as much as training so many ensembles.
_DESIGNS = {"sentence": 3, "langevin": 30, "flattery": 17, "convergence": 10}
_FIXED_JOBS = {("claims", "networks"): 5, ("forests", "ridge"): 3}


def shared_seconds(view: View[Any], s: Any) -> tuple[Hashable, float]:
    """Work that the view remembers, such as the forecast on a sample, and what it depends on."""
    if view.name == "start":
        return (s.size, s.weight_decay, s.noise), 0.02 if s.learner == "trees" else 0.004
    return None, 1 if view.name == "data" else 0


def job_seconds(view: View[Any], job: str, s: Any) -> float:
    """The whole of a job. One that is not known here counts as the longest that is allowed."""
    match s, job:
        case xor.Settings(), "training":
            return _epochs(s, s.epoch)
        case network.Settings(), "training":
            measured = bisect.bisect(CHECKPOINTS, s.epoch)
            training = _epochs(s, s.epoch) + _epochs(s, measured, points=2000)
            return training * (1 + redraw_seconds(s) / STEP_SECONDS)  # each step draws
        case network.Settings(), "bound":
            small = s.updated({network.Settings.size: bound.MEMBERS, network.Settings.hidden: 20})
            return min(_epochs(small, s.epochs) * (4 + 8 * (s.hidden + 1) / 21), bound.MAX_SECONDS)
        case forest.Settings(), "forest":
            return 0.015 + _trees(s, len(PIXELS) + 1000)
        case forest.Settings(), "hold-out":
            middle = s.updated({forest.Settings.test_fraction: 0.5})
            return hold_out.SHARES.size * _trees(middle, 1000)
        case LinearSettings(), _ if job == STATUS:
            each = view.calculation.seconds(s) if view.calculation else trial_seconds(s, 10)
            return 0.001 if each == math.inf else 1.5 * each * affordable_trials(s, each)
        case LinearSettings(), _ if view.name == "simulator":
            # Noisy training is no cheaper with few examples.
            ample = s.updated({LinearSettings.alpha: max(s.alpha, 1)})
            each = min(trial_seconds(ample, _DESIGNS.get(job, 60)), MAX_TRIAL_SECONDS)
            return 1.5 * min(each * (s.trials if job in _DESIGNS else 1), MAX_JOB_SECONDS)
    return _FIXED_JOBS.get((view.name, job), MAX_JOB_SECONDS)


def redraw_seconds(s: Any) -> float:
    """One more picture of networks that are trained already."""
    return 0.012 + _epochs(s, 1, points=8000)


def _epochs(s: Any, count: int, points: int = 0) -> float:
    if isinstance(s, xor.Settings):
        recipe, own = networks.xor_recipe(s.size, hidden=int(s.hidden)), len(networks.XOR_LABELS)
    else:
        recipe, own = network.recipe(s), most_points(s)
    return count * (
        networks.outputs_cost(recipe, points) if points else networks.epoch_cost(recipe, own)
    )


def _trees(s: forest.Settings, points: int) -> float:
    return 1.3 * s.size * forests.tree_cost(forest.recipe(s), most_points(s), 2, points)
