"""Really trained students beside the theory: markers along c, and a verdict at the cursor."""

from dataclasses import replace

import numpy as np

import theory
from components.calculations.grids import drawable_shares
from components.calculations.tables import Samples, along
from components.framework.results import Result, Series
from components.framework.view import Job, Progress, Step
from components.jobs.trials import affordable_trials, averaging_job, drawn, trial_seconds
from components.text import number, percent
from components.views.shared import subsets
from components.views.simulator import convergence
from components.views.simulator.settings import Settings


def _seconds(s: Settings) -> float:
    return trial_seconds(s, 10)


def samples(s: Settings, trials: range) -> Samples:
    c = drawable_shares(s.ensemble, s.n_inputs, 0.9)
    swept = s.ensemble.replace(test_fraction=c[:, None])
    run = theory.simulate(swept, s.n_inputs, len(trials), s.seed, first_trial=trials.start)
    members = np.diagonal(run.error_matrices, axis1=-2, axis2=-1).mean(axis=-1)
    return along("agreement", c, {"simulation-members": members, "simulation-ensemble": run.errors})


def _verdict(s: Settings, gap: float, stderr: float, done: bool) -> str:
    ensemble = convergence.as_drawn(s, s.n_inputs)
    exact = float(theory.generalization_error(ensemble))
    if not done:
        verdict = "More trials are on their way."
    elif abs(gap) <= 2 * stderr + 1e-9:
        verdict = "They agree, within two standard errors."
    else:
        size = f"{percent(abs(gap) / exact)} " if exact > 1e-9 else ""
        verdict = f"The simulation is {size}{'higher' if gap > 0 else 'lower'}."
    # The curve is for the α and f that were asked for, which whole counts may not allow.
    counts = np.array([s.alpha, s.feature_fraction]) * s.n_inputs
    rounded = not np.allclose(counts, counts.round())
    return (
        f"With N = {s.n_inputs} inputs and {subsets.described(s, float(ensemble.test_fraction))}, "
        f"an ensemble of really trained students has error {number(exact + gap)} ± "
        f"{number(stderr, 2)}, where the theory{', at the whole counts drawn,' if rounded else ''} "
        f"says {number(exact)}. {verdict}"
    )


_GAP: Job[Settings] = averaging_job(
    lambda s, trials: convergence.gaps(s, trials, [s.n_inputs]),
    trial_seconds,
    describe=lambda s: f"One marker, as more would take too long: simulation with {drawn(s)}",
)
_ALONG_C: Job[Settings] = averaging_job(
    samples,
    _seconds,
    describe=lambda s: f"Markers: simulation with {drawn(s)}",
    ignores={Settings.test_fraction},
)


def _only_at_cursor(s: Settings) -> bool:
    """Whether there is time to simulate one held-out share, but not a row of them."""
    return not affordable_trials(s, _seconds(s)) and affordable_trials(s, trial_seconds(s)) > 0


def _markers(s: Settings, progress: Progress | None) -> Step:
    return Step(Result()) if _only_at_cursor(s) else _ALONG_C.advance(s, progress)


def _read_cursor(s: Settings, progress: Progress | None) -> Step:
    """The sentence. It also draws its own marker if the markers' job has no time for any."""
    as_markers = affordable_trials(s, _seconds(s)) or s.trials
    step = _GAP.advance(s.updated({Settings.trials: as_markers}), progress)
    said = (
        _verdict(s, np.asarray(gap.y).item(), np.asarray(gap.stderr).item(), step.done)
        for gap in step.result.series
        if gap.stderr is not None and np.isfinite(gap.y).all()
    )
    result = Result(sentence=next(said, ""))
    if _only_at_cursor(s):
        ensemble, gap = convergence.as_drawn(s, s.n_inputs), step.result.series[0]
        error = theory.generalization_error(ensemble) + np.asarray(gap.y)
        at = [float(ensemble.test_fraction)]
        result.series = [Series("agreement", "simulation-ensemble", at, error, gap.stderr)]
        result.blocks = step.result.blocks
    return Step(result, step.progress, step.done)


# Two jobs, so that the markers stay while c moves.
MARKERS = replace(_ALONG_C, advance=_markers, always_offline=True)
SENTENCE = Job("sentence", _read_cursor, _GAP.seconds)
