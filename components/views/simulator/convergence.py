"""Simulation minus theory, against the number of inputs."""

import numpy as np

import theory
from components.calculations.tables import Samples
from components.jobs.trials import averaging_job, trial_seconds
from components.model.results import Result
from components.model.settings import Changes
from components.text import number, percent
from components.views.simulator.settings import Settings
from theory.simulation.sampling import whole_count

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


def samples(s: Settings, trials: range) -> Samples:
    sizes = _sizes(s)
    gaps = np.full((len(trials), len(sizes)), np.inf)
    for column, n in enumerate(sizes):
        drawn = as_drawn(s, n)
        if (exact := theory.generalization_error(drawn)) < np.inf:
            run = theory.simulate(drawn, n, len(trials), s.seed, first_trial=trials.start)
            gaps[:, column] = run.errors - exact
    return {("convergence", "simulation"): (sizes, gaps)}


def _say(s: Settings, result: Result) -> None:
    markers, at = result.named("convergence", "simulation"), _sizes(s).index(s.n_inputs)
    gap, exact = (
        np.asarray(markers.y)[at],
        float(theory.generalization_error(as_drawn(s, s.n_inputs))),
    )
    if markers.stderr is None or gap == np.inf:
        return
    stderr = np.asarray(markers.stderr)[at]
    if abs(gap) <= 2 * stderr + 1e-9:
        verdict = "That is within two standard errors."
    else:
        size = f"{percent(abs(gap) / exact)} " if exact > 1e-9 else ""
        verdict = f"At this size the true error is {size}{'higher' if gap > 0 else 'lower'}."
    result.sentence = (
        f"With N = {s.n_inputs} inputs, really trained students have error {number(exact + gap)} ± "
        f"{number(stderr, 2)}, where the theory says {number(exact)}. {verdict}"
    )


JOB = averaging_job(
    samples,
    lambda s: sum(trial_seconds(s.updated({Settings.n_inputs: n})) for n in _sizes(s)),
    describe=lambda s: "Markers: simulation, against the theory at the α and c really drawn",
    finish=_say,
    obstacle=lambda s: (
        "The error diverges here: raise λ."
        if theory.generalization_error(s.ensemble) == np.inf
        else ""
    ),
    pinnable=True,
)
