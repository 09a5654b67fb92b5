"""scikit-learn's bagged ridge regression, as markers on the exact curve."""

from dataclasses import replace
from functools import cache

import numpy as np

import theory
from components.framework import blocks
from components.framework.results import Frame, Result, Series
from components.framework.view import Progress, Step
from components.jobs.rows import rows_done
from components.jobs.scheduler import pause
from components.views.forests.settings import Settings
from components.views.shared import plots
from theory import forests
from theory.types import Sampling

NOISE, WEIGHT_DECAY, SIZE, INPUTS, TRIALS = 0.2, 0.05, 10, 100, 20
SHARES = np.array([0, 0.2, 0.4, 0.6, 0.8])


def frame(s: Settings) -> Frame:
    across = replace(plots.held_out_share(0.9, s), low=-0.02)
    return Frame(across, plots.error_axis(0.3, 0.9), awaits=["scikit-learn"])


@cache
def exact_curve(sampling: Sampling) -> Series:
    c = np.linspace(0, 0.9, 46)
    e = theory.Ensemble(1, NOISE, WEIGHT_DECAY, 0, c[:, None], size=SIZE, sampling=sampling)
    return Series("ridge", "ensemble", c, theory.generalization_error(e), label="Exact theory")


def advance(s: Settings, progress: Progress | None) -> Step:
    """A step is one trial, with a fit for each share."""
    rows, trial = rows_done(progress, TRIALS, SHARES.size), []
    for c in SHARES:
        pause()
        plan = forests.Recipe(c, s.sampling, seed=len(rows))
        trial.append(forests.bagged_ridge_error(NOISE, WEIGHT_DECAY, SIZE, plan, INPUTS))
    errors, done = np.array([*rows, trial]), len(rows) + 1
    stderr = errors.std(axis=0, ddof=1) / np.sqrt(done) if done > 1 else None
    status = (
        f"Markers: BaggingRegressor(Ridge({WEIGHT_DECAY}, fit_intercept=False), "
        f"n_estimators={SIZE}, bootstrap={s.sampling == 'bootstrap'}) with N = {INPUTS} inputs, "
        f"α = 1 and σ² = {NOISE}; {done if done == TRIALS else f'{done} of {TRIALS}'} trials, "
        "± 1 standard error."
    )
    result = Result([Series("ridge", "scikit-learn", SHARES, errors.mean(axis=0), stderr)])
    result.blocks["ridge"] = [blocks.Text(status, "quiet")]
    return Step(result, Progress(done, errors.ravel()), done == TRIALS)
