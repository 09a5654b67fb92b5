"""The values along an axis at which curves are computed."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

import theory
from components.calculations.tables import Array

SIMULATED_NOISES = np.logspace(-2.8, -0.1, 10)
FLANKS = 1 + np.array([-0.015, -0.004, -0.001, 0, 0.001, 0.004, 0.015])  # to draw a divergence


def sweep_shape(argument: str, axis: int = 0) -> tuple[int, ...]:
    """The shape of an argument's values that makes results run along x (axis 0) or y (axis 1)."""
    if argument not in ("alpha", "noise", "size"):  # the others have a last axis for the students
        axis += 1
    return (-1, *[1] * axis)


@np.errstate(divide="ignore")  # some thresholds are out of reach
def threshold(e: theory.Ensemble, argument: str) -> Array:
    """Where, along `argument`, each student has one example for each weight, or NaN.

    The error peaks there, too narrowly for a grid to find, and at λ = 0 it diverges.
    """
    weights = np.minimum(e.feature_fraction if e.activation == "linear" else np.inf, e.width)
    distinct, needed = 1 - e.test_fraction, weights / e.alpha
    if e.sampling == "bootstrap":  # it repeats examples
        distinct, needed = -np.expm1(-distinct), -np.log1p(-np.minimum(needed, 1))
    found = {"test_fraction": np.maximum(1 - needed, 0), "alpha": weights / distinct}
    found["feature_fraction"] = found["width"] = e.alpha * distinct
    return np.asarray(found.get(argument, np.nan))


def held_out_shares(ensemble: theory.Ensemble) -> Array:
    """Values of c, with the threshold."""
    c = np.append(np.arange(120) / 200, np.arange(60, 101) / 100)
    return np.union1d(c, [ensemble.test_fraction, threshold(ensemble, "test_fraction")])


def drawable_shares(ensemble: theory.Ensemble, n_inputs: int, highest: float) -> Array:
    """About ten values of c at which a whole number of examples is held out."""
    examples = max(int(ensemble.alpha * n_inputs + 0.5), 1)
    return np.unique(np.floor(np.linspace(0, highest, 10) * examples + 1e-9) / examples)


def noise_grid(ensemble: theory.Ensemble) -> Array:
    """Evenly spaced values of log σ², over a range that holds the cursor."""
    cursor = float(ensemble.noise)
    return np.geomspace(min(cursor or 1, 1e-3), max(cursor, 1), 49)


def minima(errors_at: Callable[[Array], Array], c: Array, errors: Array) -> tuple[Array, Array]:
    """The lowest point of each row of `errors`, with c to four decimals."""
    # c = 1 cannot be set, and so close to it the error can be far from its value there.
    rough = c[_lowest(errors[..., c < 1])]
    near = np.round(rough + np.append(np.arange(-100, 101) / 1e4, 1), 4).clip(0, 0.999)
    finer = errors_at(near)
    return np.take_along_axis(near, _lowest(finer), -1)[..., 0], finer.min(axis=-1)


def _lowest(rows: Array) -> NDArray[np.intp]:
    """Where a row is level, the least c, so that rounding does not choose."""
    level = rows <= rows.min(axis=-1, keepdims=True) * (1 + 1e-12)
    return np.asarray(level.argmax(axis=-1, keepdims=True))
