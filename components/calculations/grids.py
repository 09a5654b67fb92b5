"""The values along an axis at which curves are computed. Each grid includes the cursor."""

from collections.abc import Callable

import numpy as np

import theory
from components.calculations.tables import Array

SIMULATED_NOISES = np.logspace(-2.8, -0.1, 10)


def held_out_shares(ensemble: theory.Ensemble) -> Array:
    """Values of c, with the point where students have one example for each weight."""
    inputs = ensemble.feature_fraction if ensemble.activation == "linear" else np.inf
    needed = float(np.minimum(inputs, ensemble.width) / ensemble.alpha)
    if ensemble.sampling == "bootstrap" and needed < 1:
        needed = -np.log1p(-needed)
    c = np.append(np.arange(120) / 200, np.arange(60, 101) / 100)
    return np.unique(np.append(c, [float(ensemble.test_fraction), max(1 - needed, 0)]))


def drawable_shares(ensemble: theory.Ensemble, n_inputs: int, highest: float) -> Array:
    """About ten values of c at which a whole number of examples is held out."""
    examples = max(int(ensemble.alpha * n_inputs + 0.5), 1)
    return np.unique(np.floor(np.linspace(0, highest, 10) * examples + 1e-9) / examples)


def noises(ensemble: theory.Ensemble) -> Array:
    """Values of σ²."""
    cursor = float(ensemble.noise)
    low, high = np.log10([min(cursor or 1, 1e-3), max(cursor, 1)])
    return np.unique(np.append(np.round(np.logspace(low, high, 49), 20), cursor))


def minima(errors_at: Callable[[Array], Array], c: Array, errors: Array) -> tuple[Array, Array]:
    """The lowest point of each row of `errors`, with c to four decimals."""
    rough = c[errors.argmin(axis=-1)][..., None]
    near = np.round(rough + np.arange(-100, 101) / 1e4, 4).clip(0, 0.999)
    finer = errors_at(near)
    best = finer.argmin(axis=-1)[..., None]
    return np.take_along_axis(near, best, -1)[..., 0], finer.min(axis=-1)
