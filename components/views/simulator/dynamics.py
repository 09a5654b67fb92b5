"""Langevin training in time: the errors, and one prediction of each member."""

import math

import numpy as np

from components.compute.recipes import ensemble
from components.compute.trials import (
    MAX_DATA_VALUES,
    MAX_TRIAL_SECONDS,
    averaging_job,
    drawn,
    trial_seconds,
)
from components.contract import Carry, Job, Samples, Step, Trials
from components.results import Result, Series
from components.state.kinds import Settings
from theory.simulation.langevin import descend
from theory.simulation.trials import error_products
from theory.simulation.world import TRANSFER

TIMES = np.logspace(-2, 3, 26)
WATCHED = np.linspace(0, 200, 201)
SHOWN_MEMBERS = 10


def _seconds(s: Settings) -> float:
    """An eigendecomposition for each student, however few the examples."""
    if s["K"] * s["N"] ** 2 * max(s["alpha"], 1) > 2 * MAX_DATA_VALUES:
        return math.inf
    each: float = 1e-4 + 6e-8 * s["N"] ** 2 + 2e-10 * s["N"] ** 3
    return trial_seconds(s, 2) + int(s["K"]) * each


def samples(s: Settings, first: int, count: int) -> Samples:
    members, together = np.empty((2, count, TIMES.size))
    for row in range(count):
        run = descend(ensemble(s), s["N"], s["seed"], first + row, TIMES)
        matrices = error_products(run.world, run.weights, s["teacher"])
        members[row] = np.diagonal(matrices, axis1=1, axis2=2).mean(axis=1)
        together[row] = matrices.mean(axis=(1, 2))
    return {
        ("settling", "simulation-members"): (TIMES, members),
        ("settling", "simulation-ensemble"): (TIMES, together),
    }


def watch(s: Settings, _: Carry | None) -> Step:
    if _seconds(s) > MAX_TRIAL_SECONDS:
        return Step(Result())  # the other job says why
    run = descend(ensemble(s), s["N"], s["seed"], 0, WATCHED)
    probe = np.random.default_rng(s["seed"]).standard_normal(s["N"])
    probe *= np.sqrt(run.world.variances / s["N"])
    truth = TRANSFER[s["teacher"]](run.world.teacher @ probe)
    miss, rest = run.weights @ probe - truth, run.minima @ probe - truth
    shown = range(min(s["K"], SHOWN_MEMBERS))
    series = [
        *(Series("jitter", f"minimum {k + 1}", WATCHED[[0, -1]], [rest[k]] * 2) for k in shown),
        *(Series("jitter", f"fits {k + 1}", WATCHED, miss[:, k]) for k in shown),
        Series("jitter", "average", WATCHED, miss.mean(axis=1)),
    ]
    return Step(Result(series))


JOBS = [
    Job("jitter", watch, ignores={"trials"}, pinnable=True),
    averaging_job(
        Trials(samples, _seconds),
        name="langevin",
        slot="langevin",
        describe=lambda s: f"Markers: Langevin training with {drawn(s)}",
    ),
]
