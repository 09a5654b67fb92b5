"""Jobs that average independent trials, a few in each request."""

import math
from collections.abc import Callable, Collection

import numpy as np

from components import blocks
from components.compute.pace import slices
from components.compute.words import counted
from components.contract import Carry, Job, Samples, Step, Trials
from components.results import Result, Series
from components.state.kinds import Settings
from theory.simulation.trials import SAMPLE_OF_ENDLESS
from theory.simulation.world import whole_count

# Estimates, not clocks, size the work, so that a link gives the same result on any host.
STEP_SECONDS = 0.04
MAX_TRIAL_SECONDS = 0.5
MAX_JOB_SECONDS = 8
MAX_DATA_VALUES = 1_000_000  # examples × inputs, or × students, in one trial
MAX_SIMULATED_STUDENTS = 200

_DIVERGED = 1e40


def trial_seconds(s: Settings, designs: float = 1, **changes: float) -> float:
    """A rough cost of one trial, in which `designs` ensembles are trained."""
    s = s | changes
    n, p = s["N"], s["alpha"] * s["N"]
    students = SAMPLE_OF_ENDLESS if s["K"] == math.inf else s["K"]
    if max(n, students) * p > MAX_DATA_VALUES or students > MAX_SIMULATED_STUDENTS:
        return math.inf
    short = min(n, p)
    each = 1e-5 + 4e-9 * n * p + 4e-11 * short * (n * p + short**2) + 1e-8 * students
    return float(2e-8 * n * p + designs * students * each)


def drawn(s: Settings) -> str:
    examples = int(whole_count(s["alpha"] * s["N"]))
    inexact = abs(examples - s["alpha"] * s["N"]) > 1e-9
    alpha = f" (α = {examples / s['N']:.3g})" if inexact else ""
    return f"N = {s['N']}, {counted(examples, 'example')}{alpha}"


def affordable_trials(s: Settings, seconds: float) -> int:
    """As many of the trials asked for as the limits allow; 0 if one alone takes too long."""
    return 0 if seconds > MAX_TRIAL_SECONDS else min(s["trials"], int(MAX_JOB_SECONDS / seconds))


def averaging_job(
    trials: Trials,
    *,
    name: str = "simulation",
    slot: str = "simulation",
    ignores: Collection[str] = (),
    describe: Callable[[Settings], str] = lambda s: f"Markers: simulation with {drawn(s)}",
    finish: Callable[[Settings, Result], None] | None = None,
    obstacle: Callable[[Settings], str] = lambda s: "",
    pinnable: bool = False,
) -> Job:
    """Stream the mean and standard error of the trials. `finish` may add to each step's result, and
    `obstacle` may give a reason not to start.
    """

    def advance(s: Settings, carry: Carry | None) -> Step:
        cost = trials.seconds(s)
        total = affordable_trials(s, cost)
        too_large = (
            "Too large to simulate here: lower N, α or K (∞ is cheap). The theory is unaffected."
        )
        if reason := obstacle(s) or ("" if total else too_large):
            return Step(Result(blocks={slot: [blocks.text(reason, "warning")]}))
        if carry and not 0 < carry.position < total:
            carry = None
        first = carry.position if carry else 0
        count = min(max(1, int(STEP_SECONDS / cost)), total - first, max(first, 10))
        parts = [trials.samples(s, first + at, some) for at, some in slices(count, cost)]
        values = np.block([[rows for _, rows in part.values()] for part in parts]).clip(
            max=_DIVERGED
        )
        sums = np.concatenate([values.sum(axis=0), (values**2).sum(axis=0)])
        if carry and carry.values.shape != sums.shape:
            return advance(s, None)
        sums, done = sums + (carry.values if carry else 0), first + count

        result = Result(_means(parts[0], sums, done))
        progress = f"{done} of {total} trials" if done < total else f"{total} trials"
        limit = " (the most that fit the time limit)" if total < s["trials"] else ""
        status = f"{describe(s)}; {progress}{limit}, ± 1 standard error."
        result.blocks[slot] = [blocks.text(status, "quiet")]
        if finish:
            finish(s, result)
        return Step(result, Carry(done, sums), done == total)

    return Job(name, advance, ignores=ignores, switch="simulate", pinnable=pinnable)


def _means(samples: Samples, sums: np.ndarray, count: int) -> list[Series]:
    mean, square = sums.reshape(2, -1) / count
    stderr = np.sqrt(np.maximum(square - mean**2, 0) / max(count - 1, 1))
    diverged = np.abs(mean) > 1e30
    mean[diverged] = stderr[diverged] = np.inf
    series, start = [], 0
    for (panel, name), (x, rows) in samples.items():
        part = slice(start, start + rows.shape[1])
        series.append(Series(panel, name, x, mean[part], stderr[part] if count > 1 else None))
        start = part.stop
    return series
