"""Choosing c and the weights from the out-of-bag estimate alone, and how optimistic that is."""

from dataclasses import replace

import numpy as np

from components.calculations.tables import Samples
from components.framework import blocks
from components.framework.results import Result, Series
from components.framework.view import Job, Progress, Step
from components.jobs.trials import MAX_TRIAL_SECONDS, averaging_job, drawn, trial_seconds
from components.text import counted, number, percent
from components.views.shared import subsets
from components.views.simulator.settings import Settings
from theory.simulation import SHARES, Attempt, follow_recipe, whole_count

STAGES = {1.0: "nothing", 2.0: "c", 3.0: "c and weights"}
FIXED_SHARE = 0.3
NEAR_BEST = 0.1  # a choice of c works if its true error is at most so much above the least


def _seconds(s: Settings) -> float:
    return float(0.003 + trial_seconds(s, SHARES.size) + 1e-5 * s.size**2)


def _obstacle(s: Settings) -> str:
    if s.alpha * s.n_inputs < 2:
        return "The recipe needs at least two examples: raise α or N."
    if s.weight_decay == 0 and s.temperature > 0:
        return "Without a ridge penalty, learning noise can drive students to infinity: raise λ."
    return ""


def _claims(estimate: float, truth: float) -> str:
    if estimate < 0:
        return (
            "the estimate breaks down: it falls below zero, as no real error can. The truth is "
            f"{number(truth)}."
        )
    return f"the estimate is {number(estimate)}, and the truth is {number(truth)}."


def _share_in_words(s: Settings, run: Attempt) -> str:
    c, best = run.shares[run.stop], run.truths.argmin()
    examples = float(whole_count(s.alpha * s.n_inputs))
    # With the bootstrap a student also misses examples by chance.
    least = "at least " if subsets.is_bagging(s) else ""
    rival = (
        "No other share that was tried is better."
        if best == run.stop
        else f"The best share tried, {percent(run.shares[best])}, gives {number(run.truths[best])}."
    )
    return (
        f"On this data set the recipe stops at {subsets.described(s, c)}, where each student is "
        f"tested on {least}{counted(c * examples, 'example')}. There "
        f"{_claims(run.estimates[run.stop], run.truths[run.stop])} {rival}"
    )


def _weights_in_words(run: Attempt) -> str:
    return (
        "With the weights that make it least on one data set, "
        f"{_claims(run.weighted_estimate, run.weighted_truth)} Equal weights give "
        f"{number(run.truths[run.stop])}."
    )


def one_data_set(s: Settings, _: Progress | None) -> Step:
    if _obstacle(s) or _seconds(s) > MAX_TRIAL_SECONDS:
        return Step(Result())  # the other job says why
    run = follow_recipe(s.ensemble, s.n_inputs, s.seed, 0)
    series = [
        Series("recipe", "held-out", run.shares, run.truths),
        Series("recipe", "estimate", run.shares, run.estimates),
        Series("recipe", "stop", [run.shares[run.stop]], [run.estimates[run.stop]]),
        Series(
            "chosen", "weights", np.arange(1, s.size + 1), run.weights, extra={"showlegend": False}
        ),
    ]
    words = {"recipe": _share_in_words(s, run), "chosen": _weights_in_words(run)}
    return Step(Result(series, blocks={slot: [blocks.Text(text)] for slot, text in words.items()}))


def samples(s: Settings, trials: range) -> Samples:
    truths, estimates = np.empty((2, len(trials), len(STAGES)))
    works = np.empty((len(trials), 2))
    for row, trial in enumerate(trials):
        run = follow_recipe(s.ensemble, s.n_inputs, s.seed, trial)
        stages = [int(np.abs(run.shares - FIXED_SHARE).argmin()), run.stop]
        truths[row] = *run.truths[stages], run.weighted_truth
        estimates[row] = *run.estimates[stages], run.weighted_estimate
        choices = [run.stop, int(run.estimates.argmin())]
        works[row] = run.truths[choices] <= (1 + NEAR_BEST) * run.truths.min()
    return {
        ("recipe", "works"): (np.array([1, 2]), works),
        ("flattery", "flattery"): (np.array([*STAGES]), truths - estimates),
        ("outcome", "simulation"): (np.array([*STAGES]), truths),
    }


def _optimism_in_words(gaps: Series, truths: Series) -> str:
    fixed, chosen, weighted = (
        f"{number(gap, 2)} ± {number(stderr, 2)}"
        for gap, stderr in zip(np.asarray(gaps.y), np.asarray(gaps.stderr), strict=True)
    )
    uniform, optimized = np.asarray(truths.y)[1:]
    return (
        f"Over many data sets, the truth exceeds the estimate by {fixed} with c fixed as near as "
        f"can be to {FIXED_SHARE}, by {chosen} once c is chosen from the estimate, and by "
        f"{weighted} once the weights are too. The true error is {number(optimized)} with those "
        f"weights and {number(uniform)} with equal ones."
    )


_MANY_DATA_SETS: Job[Settings] = averaging_job(
    samples,
    _seconds,
    slot="optimism",
    ignores={Settings.test_fraction},
    describe=lambda s: f"Markers: the whole recipe with {drawn(s)}",
    obstacle=_obstacle,
)


def many_data_sets(s: Settings, progress: Progress | None) -> Step:
    """Also says, under the plot of one data set, how often the recipe works, if it can run."""
    step = _MANY_DATA_SETS.advance(s, progress)
    result = step.result
    if not step.progress:
        result.blocks["reliability"] = result.blocks["optimism"]  # which says why not
        return step
    works, gaps, truths = result.series
    result.series, result.tabulated = [gaps, truths], [works]
    if gaps.stderr is not None:
        result.blocks["optimism"].insert(0, blocks.Text(_optimism_in_words(gaps, truths)))
    count = step.progress.position
    stopped, lowest = (f"{count * share:.0f}" for share in np.ravel(works.y))
    words = (
        f"On {stopped} of {counted(count, 'data set')} of this size, the recipe stops within "
        f"{percent(NEAR_BEST)} of the best true error. Trying every share and taking the lowest "
        f"estimate does that on {lowest}."
    )
    result.blocks["reliability"] = [blocks.Text(words)]
    return step


JOBS: list[Job[Settings]] = [
    Job(
        "recipe",
        one_data_set,
        lambda s: min(_seconds(s), MAX_TRIAL_SECONDS),
        ignores={Settings.trials, Settings.test_fraction},
        pinnable=True,
        shown_in=["recipe", "chosen"],
    ),
    replace(_MANY_DATA_SETS, advance=many_data_sets, shown_in=["recipe", "flattery", "outcome"]),
]
