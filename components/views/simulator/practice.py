"""Choosing c and the weights from held-out estimates alone, and how that flatters itself."""

import numpy as np

from components.calculations.tables import Samples
from components.jobs.trials import MAX_TRIAL_SECONDS, averaging_job, drawn, trial_seconds
from components.model import blocks
from components.model.results import Result, Series
from components.model.view import Job, Progress, Step
from components.text import number, percent
from components.views.simulator.settings import Settings
from theory.simulation.holdout import SHARES, follow_recipe

STAGES = {1.0: "nothing", 2.0: "c", 3.0: "c and weights"}
FIXED_SHARE = 0.3


def _seconds(s: Settings) -> float:
    return float(0.003 + trial_seconds(s, SHARES.size) + 1e-5 * s.size**2)


def _obstacle(s: Settings) -> str:
    if s.alpha * s.n_inputs < 2:
        return "The recipe needs at least two examples: raise α or N."
    if s.weight_decay == 0 and s.temperature > 0:
        return "Without weight decay, learning noise can drive students to infinity: raise λ."
    return ""


def one_data_set(s: Settings, _: Progress | None) -> Step:
    if _obstacle(s) or _seconds(s) > MAX_TRIAL_SECONDS:
        return Step(Result())  # the other job says why
    run = follow_recipe(s.ensemble, s.n_inputs, s.seed, 0)
    c, estimate = run.shares[run.stop], run.estimates[run.stop]
    story = (
        f"On this data set the recipe stops at {percent(c)} held out. There it estimates an error "
        f"of {number(estimate)}, and the truth is {number(run.truths[run.stop])}; the best "
        f"hold-out tried, {percent(run.shares[run.truths.argmin()])}, gives "
        f"{number(run.truths.min())}. With weights chosen from the estimate, it claims "
        f"{number(run.weighted_estimate)} and the truth is {number(run.weighted_truth)}."
    )
    if run.weighted_estimate < 0:
        story += " An estimate below zero shows how far the weights have chased its noise."
    series = [
        Series("recipe", "held-out", run.shares, run.truths),
        Series("recipe", "estimate", run.shares, run.estimates),
        Series("recipe", "stop", [c], [estimate]),
        Series(
            "chosen", "weights", np.arange(1, s.size + 1), run.weights, extra={"showlegend": False}
        ),
    ]
    return Step(Result(series, blocks={"recipe": [blocks.Text(story)]}))


def samples(s: Settings, trials: range) -> Samples:
    truths, estimates = np.empty((2, len(trials), len(STAGES)))
    for row, trial in enumerate(trials):
        run = follow_recipe(s.ensemble, s.n_inputs, s.seed, trial)
        stages = [int(np.abs(run.shares - FIXED_SHARE).argmin()), run.stop]
        truths[row] = *run.truths[stages], run.weighted_truth
        estimates[row] = *run.estimates[stages], run.weighted_estimate
    return {
        ("flattery", "flattery"): (list(STAGES), truths - estimates),
        ("outcome", "simulation"): (list(STAGES), truths),
    }


def _say(s: Settings, result: Result) -> None:
    gaps, truths = result.named("flattery", "flattery"), result.named("outcome", "simulation")
    if gaps.stderr is None:
        return
    fixed, chosen, weighted = (
        f"{number(gap, 2)} ± {number(stderr, 2)}"
        for gap, stderr in zip(np.asarray(gaps.y), np.asarray(gaps.stderr), strict=True)
    )
    uniform, optimized = np.asarray(truths.y)[1:]
    story = (
        f"The truth exceeds the estimate by {fixed} with c fixed near {FIXED_SHARE}, by {chosen} "
        f"once c is chosen from the estimate, and by {weighted} once the weights are too. The true "
        f"error is {number(optimized)} with those weights and {number(uniform)} with uniform ones."
    )
    result.blocks["flattery"].insert(0, blocks.Text(story))


JOBS: list[Job[Settings]] = [
    Job("recipe", one_data_set, ignores={Settings.trials, Settings.test_fraction}, pinnable=True),
    averaging_job(
        samples,
        _seconds,
        slot="flattery",
        ignores={Settings.test_fraction},
        describe=lambda s: f"Markers: the whole recipe with {drawn(s)}",
        finish=_say,
        obstacle=_obstacle,
    ),
]
