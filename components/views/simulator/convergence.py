"""Simulation minus theory, against the number of inputs."""

from dataclasses import replace

import numpy as np

import theory
from components.calculations.tables import Samples
from components.framework.settings import Changes
from components.framework.view import Job
from components.jobs.trials import averaging_job, trial_seconds
from components.views.simulator.settings import Settings
from theory.simulation import whole_count

SIZES = (5, 10, 20, 40, 80, 160)


def _sizes(s: Settings) -> list[int]:
    affordable = (n for n in SIZES if trial_seconds(s.updated({Settings.n_inputs: n})) < 0.03)
    return sorted({s.n_inputs, *affordable})


def as_drawn(s: Settings, n: int) -> theory.Ensemble:
    """Counts are whole numbers, so the theory is taken at the α, c and f that are really drawn."""
    examples = max(float(whole_count(s.alpha * n)), 1)
    drawn: Changes = {
        Settings.n_inputs: n,
        Settings.alpha: examples / n,
        Settings.test_fraction: 1 - float(whole_count((1 - s.test_fraction) * examples)) / examples,
        Settings.feature_fraction: max(float(whole_count(s.feature_fraction * n)), 1) / n,
    }
    return s.updated(drawn).ensemble


def gaps(s: Settings, trials: range, sizes: list[int]) -> Samples:
    found = np.full((len(trials), len(sizes)), np.inf)
    for column, n in enumerate(sizes):
        drawn = as_drawn(s, n)
        if (exact := theory.generalization_error(drawn)) < np.inf:
            run = theory.simulate(drawn, n, len(trials), s.seed, first_trial=trials.start)
            found[:, column] = run.errors - exact
    return {("convergence", "simulation"): (np.array(sizes), found)}


JOB: Job[Settings] = replace(
    averaging_job(
        lambda s, trials: gaps(s, trials, _sizes(s)),
        lambda s: sum(trial_seconds(s.updated({Settings.n_inputs: n})) for n in _sizes(s)),
        slot="convergence",
        describe=lambda s: "Markers: simulation, against the theory at the α and c really drawn",
        obstacle=lambda s: (
            "The error diverges here: raise λ."
            if theory.generalization_error(s.ensemble) == np.inf
            else ""
        ),
    ),
    pinnable=True,
    shown_in=["convergence"],
)
