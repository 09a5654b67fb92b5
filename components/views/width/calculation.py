"""Students with a random hidden layer."""

import numpy as np

import theory
from components.calculations.grids import FLANKS, threshold
from components.calculations.tables import Array, Curves, Samples, along

SIZES = np.arange(1.0, 33)


def span(ensemble: theory.Ensemble) -> tuple[float, float]:
    """The ends of the ψ axis."""
    cursor = float(ensemble.width) if ensemble.width < np.inf else 30
    return min(cursor, 0.1), max(cursor, 30)


def widths(ensemble: theory.Ensemble) -> Array:
    """Values of ψ, with the cursor, and both sides of the peak even where it is off the axis."""
    (low, high), peak = span(ensemble), float(threshold(ensemble, "width"))
    near = peak * (1 + np.linspace(-0.2, 0.2, 21).round(2))
    if ensemble.weight_decay == 0:
        near = np.append(near, peak * FLANKS)
    around = np.geomspace(peak / 4, peak * 4, 30)
    beyond = around[(around < low) | (around > high)]
    cursor = [min(float(ensemble.width), high)]
    return np.unique(np.concatenate([np.geomspace(low, high, 80), near, beyond, cursor]))


def curves(e: theory.Ensemble, total: float) -> Curves:
    x = widths(e)

    # Copy as Python
    swept = e.replace(width=x[:, None])
    curves = {
        "endless": theory.generalization_error(swept.replace(size=np.inf)),
        "members": theory.generalization_error(swept.replace(size=1)),
        "ensemble": theory.generalization_error(swept),
    }

    split = e.replace(size=SIZES, width=total / SIZES[:, None])
    tuned = theory.tune(split, "weight_decay")
    return along("error", x, curves) | {
        ("variance", "members"): (x, theory.error_sources(swept.replace(size=1)).layer_variance),
        ("variance", "ensemble"): (x, theory.error_sources(swept).layer_variance),
        ("budget", "split"): (SIZES, theory.generalization_error(split)),
        ("budget", "tuned-split"): (SIZES, theory.generalization_error(tuned)),
    }


def samples(
    e: theory.Ensemble, n_inputs: int, trials: range, seed: int, at: list[float]
) -> Samples:
    x = np.array(at)
    swept = e.replace(width=x[:, None])
    run = theory.simulate(swept, n_inputs, len(trials), seed, first_trial=trials.start)
    members = np.diagonal(run.error_matrices, axis1=-2, axis2=-1).mean(axis=-1)
    return along("error", x, {"simulation-members": members, "simulation-ensemble": run.errors})
