"""Langevin training in time: the errors, and one prediction of each student."""

import math
from dataclasses import replace

import numpy as np

from components.calculations.tables import Samples, along
from components.framework.results import Result
from components.framework.view import Job, Progress, Step
from components.jobs.trials import (
    MAX_DATA_VALUES,
    MAX_TRIAL_SECONDS,
    averaging_job,
    drawn,
    trial_seconds,
)
from components.views.shared import plots
from components.views.simulator.settings import Settings
from theory.simulation import descend, error_products

TIMES = np.logspace(-2, 3, 26)
WATCHED = np.linspace(0, 200, 201)
SHOWN_MEMBERS = 10


def _seconds(s: Settings) -> float:
    """An eigendecomposition for each student, however few the examples."""
    if s.size * s.n_inputs**2 * max(s.alpha, 1) > 2 * MAX_DATA_VALUES:
        return math.inf
    each: float = 1e-4 + 6e-8 * s.n_inputs**2 + 2e-10 * s.n_inputs**3
    return trial_seconds(s, 2) + int(s.size) * each


def samples(s: Settings, trials: range) -> Samples:
    members, together = np.empty((2, len(trials), TIMES.size))
    for row, trial in enumerate(trials):
        run = descend(s.ensemble, s.n_inputs, s.seed, trial, TIMES)
        matrices = error_products(run.draws, run.weights, s.teacher)
        members[row] = np.diagonal(matrices, axis1=1, axis2=2).mean(axis=1)
        together[row] = matrices.mean(axis=(1, 2))
    found = {"simulation-members": members, "simulation-ensemble": together}
    return along("settling", TIMES, found)


def watch(s: Settings, _: Progress | None) -> Step:
    if _seconds(s) > MAX_TRIAL_SECONDS:
        return Step(Result())  # the other job says why
    run = descend(s.ensemble, s.n_inputs, s.seed, 0, WATCHED)
    miss, rest = run.prediction_errors()
    shown = range(min(s.size, SHOWN_MEMBERS))
    minima = {f"minimum {k + 1}": np.full(2, rest[k]) for k in shown}
    fits = {f"fits {k + 1}": miss[:, k] for k in shown} | {"average": miss.mean(axis=1)}
    found = along("jitter", WATCHED[[0, -1]], minima) | along("jitter", WATCHED, fits)
    return Step(Result(plots.as_series(found)))


JOBS: list[Job[Settings]] = [
    Job(
        "jitter",
        watch,
        lambda s: min(2 * _seconds(s), MAX_TRIAL_SECONDS),
        ignores={Settings.trials},
        pinnable=True,
        shown_in=["jitter"],
    ),
    replace(
        averaging_job(
            samples,
            _seconds,
            slot="langevin",
            describe=lambda s: f"Markers: noisy training with {drawn(s)}",
        ),
        shown_in=["settling"],
    ),
]
