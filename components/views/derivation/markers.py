"""The job that measures every step on real matrices."""

import math
from dataclasses import replace

import numpy as np

from components.framework.results import Series
from components.framework.view import STATUS, Job, Progress, Step
from components.jobs.trials import MAX_DATA_VALUES, averaging_job, drawn
from components.views.derivation import article, calculation
from components.views.derivation.settings import Settings


def trial_seconds(s: Settings) -> float:
    """A rough cost of one trial, which solves about twenty systems of N equations."""
    n, p = s.n_inputs, s.alpha * s.n_inputs
    if 2 * n * p > MAX_DATA_VALUES:
        return math.inf
    return 0.002 + 3e-4 * s.alpha + 5e-7 * n**2 + 1.5e-7 * n * p + 1.5e-9 * n**2 * (n + p)


_AVERAGES = averaging_job(
    lambda s, trials: calculation.samples(s.ensemble, s.n_inputs, trials, s.seed),
    trial_seconds,
    lambda s: f"Rings: {drawn(s)}" if s.alpha * s.n_inputs >= 0.5 else "Rings: one example",
    ignores={Settings.overlap},
    sparse=True,
)


def _without_error_bars(bars: Series) -> Series:
    zeros = np.zeros(np.shape(bars.x))
    return replace(bars, stderr=zeros, extra={"error_y": {"array": zeros, "visible": False}})


def _advance(s: Settings, progress: Progress | None) -> Step:
    step = _AVERAGES.advance(s, progress)
    result = step.result
    result.series = [
        _without_error_bars(x) if x.name == "one-data-set" else x for x in result.series
    ]
    # The main plot's status is out of sight while one reads.
    steps = range(1, len(article.STEPS) + 1)
    result.blocks |= {f"trials-{step}": result.blocks[STATUS] for step in steps}
    return step


JOB: Job[Settings] = replace(_AVERAGES, advance=_advance)
