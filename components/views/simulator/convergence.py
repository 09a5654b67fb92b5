"""Simulation minus theory, against the number of inputs."""

import numpy as np

import theory
from components.compute.recipes import ensemble, error
from components.compute.trials import averaging_job, trial_seconds
from components.compute.words import number, percent
from components.contract import Samples, Trials
from components.results import Result
from components.state.kinds import Settings
from theory.simulation.world import whole_count

SIZES = (5, 10, 20, 40, 80, 160)


def _sizes(s: Settings) -> list[int]:
    affordable = (n for n in SIZES if trial_seconds(s, N=n) < 0.03)
    return sorted({s["N"], *affordable})


def as_drawn(s: Settings, n: int) -> Settings:
    """Counts are whole numbers, so the theory is taken at the α, c and f that are really drawn."""
    examples = max(float(whole_count(s["alpha"] * n)), 1)
    return s | {
        "N": n,
        "alpha": examples / n,
        "c": 1 - float(whole_count((1 - s["c"]) * examples)) / examples,
        "features": max(float(whole_count(s["features"] * n)), 1) / n,
    }


def samples(s: Settings, first: int, count: int) -> Samples:
    sizes = _sizes(s)
    gaps = np.full((count, len(sizes)), np.inf)
    for column, n in enumerate(sizes):
        drawn = as_drawn(s, n)
        if (exact := error(drawn)) < np.inf:
            run = theory.simulate(ensemble(drawn), n, count, s["seed"], first_trial=first)
            gaps[:, column] = run.errors - exact
    return {("convergence", "simulation"): (sizes, gaps)}


def _say(s: Settings, result: Result) -> None:
    markers, at = result.series[0], _sizes(s).index(s["N"])
    gap, exact = np.asarray(markers.y)[at], float(error(as_drawn(s, s["N"])))
    if markers.stderr is None or gap == np.inf:
        return
    stderr = np.asarray(markers.stderr)[at]
    if abs(gap) <= 2 * stderr + 1e-9:
        verdict = "That is within two standard errors."
    else:
        size = f"{percent(abs(gap) / exact)} " if exact > 1e-9 else ""
        verdict = f"At this size the true error is {size}{'higher' if gap > 0 else 'lower'}."
    result.sentence = (
        f"With N = {s['N']} inputs, really trained students have error {number(exact + gap)} ± "
        f"{number(stderr, 2)}, where the theory says {number(exact)}. {verdict}"
    )


JOB = averaging_job(
    Trials(samples, lambda s: sum(trial_seconds(s, N=n) for n in _sizes(s))),
    describe=lambda s: "Markers: simulation, against the theory at the α and c really drawn",
    finish=_say,
    obstacle=lambda s: "The error diverges here: raise λ." if error(s) == np.inf else "",
    pinnable=True,
)
