"""Students with a random hidden layer."""

from collections.abc import Sequence

import numpy as np

import theory
from components.calculations.grids import threshold
from components.calculations.sweeps import swept
from components.calculations.tables import Array, Curves, Samples

SIZES = np.arange(1.0, 33)


def span(ensemble: theory.Ensemble) -> tuple[float, float]:
    """The ends of the ψ axis."""
    cursor = float(ensemble.width) if ensemble.width < np.inf else 30
    return min(cursor, 0.1), max(cursor, 30)


def widths(ensemble: theory.Ensemble) -> Array:
    """Values of ψ, with the cursor, and both sides of the peak even where it is off the axis."""
    (low, high), peak = span(ensemble), threshold(ensemble, "width")
    near = peak * (1 + np.linspace(-0.2, 0.2, 21).round(2))
    around = np.geomspace(peak / 4, peak * 4, 30)
    beyond = around[(around < low) | (around > high)]
    cursor = [min(float(ensemble.width), high)]
    return np.unique(np.concatenate([np.geomspace(low, high, 80), near, beyond, cursor]))


def main_plot(e: theory.Ensemble, width: Array) -> Curves:
    along = e.replace(width=width[:, None])
    return {
        ("error", "endless"): (width, theory.generalization_error(along.replace(size=np.inf))),
        ("error", "members"): (width, theory.generalization_error(along.replace(size=1))),
        ("error", "ensemble"): (width, theory.generalization_error(along)),
    }


def curves(ensemble: theory.Ensemble, total: float) -> Curves:
    width = widths(ensemble)
    along = swept(ensemble, {"width": width})
    split = ensemble.replace(size=SIZES, width=total / SIZES[:, None])
    from_layer = theory.error_sources(along.replace(size=1)).layer_variance
    return main_plot(ensemble, width) | {
        ("variance", "members"): (width, from_layer),
        ("variance", "ensemble"): (width, theory.error_sources(along).layer_variance),
        ("budget", "split"): (SIZES, theory.generalization_error(split)),
        ("budget", "tuned-split"): (
            SIZES,
            theory.generalization_error(theory.tune(split, "weight_decay")),
        ),
    }


def samples(
    ensemble: theory.Ensemble, n_inputs: int, trials: range, seed: int, at: Sequence[float]
) -> Samples:
    along = swept(ensemble, {"width": np.array(at)})
    run = theory.simulate(along, n_inputs, len(trials), seed, first_trial=trials.start)
    members = np.diagonal(run.error_matrices, axis1=-2, axis2=-1).mean(axis=-1)
    return {
        ("error", "simulation-members"): (at, members),
        ("error", "simulation-ensemble"): (at, run.errors),
    }
