"""The values along an axis at which curves are computed. Each grid includes the cursor."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

import theory
from components.calculations.tables import Array

SIMULATED_NOISES = np.logspace(-2.8, -0.1, 10)


def threshold(ensemble: theory.Ensemble, argument: str) -> float:
    """Where, along `argument`, a student has one example for each weight, or NaN.

    The error peaks there, too narrowly for a grid to find, and at λ = 0 it diverges.
    """
    inputs = ensemble.feature_fraction if ensemble.activation == "linear" else np.inf
    weights, seen = float(np.minimum(inputs, ensemble.width)), 1 - float(ensemble.test_fraction)
    repeats = ensemble.sampling == "bootstrap"
    distinct = float(-np.expm1(-seen)) if repeats else seen
    if argument == "test_fraction":
        needed = weights / float(ensemble.alpha)
        return max(1 - (float(-np.log1p(-needed)) if repeats and needed < 1 else needed), 0)
    if argument == "alpha" and distinct:
        return weights / distinct
    return float(ensemble.alpha) * distinct if argument in ("feature_fraction", "width") else np.nan


def held_out_shares(ensemble: theory.Ensemble) -> Array:
    """Values of c, with the threshold."""
    c = np.append(np.arange(120) / 200, np.arange(60, 101) / 100)
    own = [float(ensemble.test_fraction), threshold(ensemble, "test_fraction")]
    return np.unique(np.append(c, own))


def drawable_shares(ensemble: theory.Ensemble, n_inputs: int, highest: float) -> Array:
    """About ten values of c at which a whole number of examples is held out."""
    examples = max(int(ensemble.alpha * n_inputs + 0.5), 1)
    return np.unique(np.floor(np.linspace(0, highest, 10) * examples + 1e-9) / examples)


def noise_grid(ensemble: theory.Ensemble) -> Array:
    """Evenly spaced values of log σ², over a range that holds the cursor."""
    cursor = float(ensemble.noise)
    return np.geomspace(min(cursor or 1, 1e-3), max(cursor, 1), 49)


def noises(ensemble: theory.Ensemble) -> Array:
    """Values of σ²."""
    return np.union1d(noise_grid(ensemble), ensemble.noise)


def minima(errors_at: Callable[[Array], Array], c: Array, errors: Array) -> tuple[Array, Array]:
    """The lowest point of each row of `errors`, with c to four decimals."""

    def lowest(rows: Array) -> NDArray[np.intp]:
        """Where a row is level, the least c, so that rounding does not choose."""
        level = rows <= rows.min(axis=-1, keepdims=True) * (1 + 1e-12)
        return np.asarray(level.argmax(axis=-1))

    # c = 1 cannot be set, and so close to it the error can be far from its value there.
    rough = c[lowest(errors[..., c < 1])][..., None]
    near = np.round(rough + np.append(np.arange(-100, 101) / 1e4, 1), 4).clip(0, 0.999)
    finer = errors_at(near)
    best = lowest(finer)[..., None]
    return np.take_along_axis(near, best, -1)[..., 0], finer.min(axis=-1)
