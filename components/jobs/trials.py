"""Jobs that average independent trials, a few in each request."""

import math
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from components.calculations.tables import Samples
from components.framework import blocks
from components.framework.linear import LinearSettings
from components.framework.parameters import Parameter
from components.framework.results import Result, Series
from components.framework.settings import Changes
from components.framework.view import STATUS, Calculation, Job, Progress, Step
from components.jobs import straying
from components.jobs.scheduler import slices
from components.text import counted
from theory.simulation import SAMPLE_OF_ENDLESS, whole_count

# Estimates, not clocks, size the work, so that a link gives the same result on any host.
STEP_SECONDS = 0.04
FIRST_STEP_SECONDS = 0.015
SLICE_SECONDS = 0.015  # each calls the simulator, which would spend half of 5 ms setting up
MAX_TRIAL_SECONDS = 0.5
MAX_JOB_SECONDS = 8
MAX_DATA_VALUES = 1_000_000  # examples × inputs, or × students, in one trial
MAX_SIMULATED_STUDENTS = 200

ENDLESS_LAYER = "An infinitely wide layer cannot be simulated: choose a finite width."
_DIVERGED = 1e40

S = TypeVar("S", bound=LinearSettings)


def trial_seconds(s: LinearSettings, designs: float = 1) -> float:
    """A rough cost of one trial, in which `designs` ensembles are trained."""
    n, p = s.n_inputs, s.alpha * s.n_inputs
    students = SAMPLE_OF_ENDLESS if s.size == math.inf else s.size
    if max(n, students) * p > MAX_DATA_VALUES or students > MAX_SIMULATED_STUDENTS:
        return math.inf
    widths = np.ravel(s.width)
    units = n * widths.max(initial=0, where=widths < math.inf)
    if endless_layer(s) or units * (p + 4 * n) > MAX_DATA_VALUES:
        return math.inf
    fitted = max(n, units)  # weights that a student fits
    short = min(fitted, p)
    each = 1e-5 + 4e-9 * fitted * p + 4e-11 * short * (fitted * p + short**2) + 1e-8 * students
    if units:  # a hidden layer also has to be run on test inputs
        each += 4e-4 + units * (p + max(200, 4 * n)) * (8e-9 + 5e-11 * n)
    return float(2e-8 * n * p + designs * students * each)


def drawn(s: LinearSettings) -> str:
    examples = int(whole_count(s.alpha * s.n_inputs))
    inexact = abs(examples - s.alpha * s.n_inputs) > 1e-9
    alpha = f" (α = {examples / s.n_inputs:.3g})" if inexact else ""
    return f"N = {s.n_inputs} inputs, {counted(examples, 'example')}{alpha}"


def affordable_trials(s: LinearSettings, seconds: float) -> int:
    """As many of the trials asked for as the limits allow; 0 if one alone takes too long."""
    return 0 if seconds > MAX_TRIAL_SECONDS else min(s.trials, int(MAX_JOB_SECONDS / seconds))


def endless_layer(s: LinearSettings) -> str:
    return ENDLESS_LAYER if s.activation != "linear" and np.max(s.width) == math.inf else ""


def markers_job(
    calculation: Calculation[S],
    ignores: Collection[Parameter[Any]],
    describe: Callable[[S], str] = lambda s: f"Markers: simulation with {drawn(s)}",
    obstacle: Callable[[S], str] = endless_layer,
    curve: Callable[[S], str] = lambda _: "ensemble",
    slot: str = STATUS,
) -> Job[S]:
    """The simulation of a view that has a script. Markers that name no other belong to `curve`."""
    samples = calculation.samples
    assert samples

    def run(s: S, trials: range) -> Samples:
        return samples(s.ensemble, s.n_inputs, trials, s.seed, **calculation.sample_options(s))

    job = averaging_job(
        run, calculation.seconds, describe, slot=slot, ignores=ignores, obstacle=obstacle
    )

    def advance(s: S, progress: Progress | None) -> Step:
        step = job.advance(s, progress)
        if step.done and step.progress:
            curves = calculation.curves(s.ensemble, **calculation.options(s))
            markers, trials = step.result.series, step.progress.position
            words = straying.explained(markers, curves, curve(s), s.n_inputs, trials)
            step.result.blocks[straying.SLOT.id] = words
        return step

    return replace(job, advance=advance)


def averaging_job(
    samples: Callable[[S, range], Samples],
    seconds: Callable[[S], float],
    describe: Callable[[S], str],
    *,
    slot: str = STATUS,  # also names the job
    ignores: Collection[Parameter[Any]] = (),
    obstacle: Callable[[S], str] = lambda s: "",
    sparse: bool = False,
) -> Job[S]:
    """Stream the trials' mean and standard error. `obstacle` may give a reason not to start.

    A trial gives NaN where it measured nothing. A marker is NaN too unless most trials measured
    it, and a `sparse` job leaves it out.
    """

    def advance(s: S, progress: Progress | None) -> Step:
        cost = seconds(s)
        total = affordable_trials(s, cost)
        if reason := obstacle(s) or ("" if total else _too_large(s, seconds)):
            return Step(Result(blocks={slot: [blocks.Text(reason, "warning")]}))
        if progress and not 0 < progress.position < total:
            progress = None
        first = progress.position if progress else 0
        count = min(_trials_in_step(first, cost), total - first)
        sliced = slices(count, cost, SLICE_SECONDS)
        parts = [samples(s, range(first + at, first + at + n)) for at, n in sliced]
        values = np.block([[y.clip(max=_DIVERGED) for _, y in part.values()] for part in parts])
        sums = np.nansum([~np.isnan(values), values, values**2], axis=1).ravel()
        if progress and progress.values.shape != sums.shape:
            return advance(s, None)
        sums, done = sums + (progress.values if progress else 0), first + count

        result = Result(_means(parts[0], sums, done, sparse))
        so_far = f"{done} of {total} trials" if done < total else counted(total, "trial")
        limit = " (the most that fit the time limit)" if total < s.trials else ""
        status = f"{describe(s)}; {so_far}{limit}, ± 1 standard error."
        result.blocks[slot] = [blocks.Text(status, "quiet")]
        return Step(result, Progress(done, sums), done == total)

    def all_seconds(s: S) -> float:
        cost = seconds(s)
        total = affordable_trials(s, cost)
        return 1.5 * cost * total if total else 0.001  # the steps add half to the trials' own time

    def first_seconds(s: S) -> float:
        cost = seconds(s)
        return cost * _trials_in_step(0, cost) if affordable_trials(s, cost) else 0

    switch = LinearSettings.simulate
    return Job(slot, advance, all_seconds, first_seconds, ignores=ignores, switch=switch)


def _trials_in_step(done: int, seconds_each: float) -> int:
    """The first step is short, so that many visitors soon get markers. Error bars need two."""
    most = min(max(1, int(STEP_SECONDS / seconds_each)), max(done, 10))
    return most if done else min(most, max(2, int(FIRST_STEP_SECONDS / seconds_each)))


def _too_large(s: S, seconds: Callable[[S], float]) -> str:
    """Advises only what the view's controls allow, and what would be enough."""
    view = type(s)
    remedies: dict[str, Changes] = {
        f"lower {p.symbol}": {p: p.low} for p in (view.n_inputs, view.alpha, view.size)
    }
    if np.min(s.width) < math.inf:
        remedies["lower ψ"] = {view.width: 0.01}
    if math.inf in view.size.stops:
        remedies["set K = ∞"] = {view.size: math.inf}
    enough = [how for how, c in remedies.items() if seconds(s.updated(c)) <= MAX_TRIAL_SECONDS]
    advice = " or ".join(enough) or "lower N and K"
    return f"Too large to simulate here: {advice}. The theory is unaffected."


def _means(samples: Samples, sums: np.ndarray, count: int, sparse: bool) -> list[Series]:
    measured, *totals = sums.reshape(3, -1)
    mean, square = totals / np.maximum(measured, 1)
    stderr = np.sqrt(np.maximum(square - mean**2, 0) / np.maximum(measured - 1, 1))
    diverged = np.abs(mean) > 1e30
    mean[diverged] = stderr[diverged] = np.inf
    enough = measured > count / 2
    mean[~enough] = np.nan
    series, start = [], 0
    for (panel, name), (x, _) in samples.items():
        shown = np.flatnonzero(enough[start : start + len(x)] | (not sparse))
        bars = stderr[start + shown] if count > 1 else None
        series.append(Series(panel, name, x[shown], mean[start + shown], bars))
        start += len(x)
    return series
