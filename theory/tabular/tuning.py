"""The settings that a forecast recommends."""

import math
from dataclasses import dataclass

import numpy as np

from theory.checks import ensemble_size, scalar
from theory.tabular.estimate import Outlier
from theory.tabular.forecasting import Forecast

CLOSE_ENOUGH = 0.01
OVERFITTING_FACTOR = 10


@dataclass(frozen=True)
class Setting:
    weight_decay: float
    test_fraction: float
    error: float


def best_single_ridge(forecast: Forecast) -> Setting:
    """One fit on all rows, with the weight decay of least leave-one-out error."""
    best = int(np.argmin(forecast._errors))
    return Setting(float(forecast._decays[best]), 0.0, float(forecast._errors[best]))


def best_setting(forecast: Forecast, size: float) -> Setting:
    """The best weight decay and test fraction for `size` students.

    It is the best single fit at every size: infinitely many students equal some single fit,
    and fewer add variance unless c = 0. At K = ∞ a whole line of (λ, c) ties with it.
    """
    ensemble_size("size", size)
    return best_single_ridge(forecast)


def best_test_fraction(forecast: Forecast, weight_decay: float, size: float) -> Setting:
    """The best test fraction at a fixed weight decay; 0 unless holding out helps."""
    decay = scalar("weight_decay", weight_decay)
    # The error can have several minima, and is piecewise smooth between these fractions.
    knots = (1 - decay / forecast._decays) * forecast._free / forecast.rows
    fractions = np.union1d(np.clip(knots, 0, 1), np.linspace(0, 1, 1001))
    errors = np.asarray(forecast.error(decay, fractions, size))
    best = int(np.argmax(errors <= errors.min() * (1 + 1e-9)))
    return Setting(decay, float(fractions[best]), float(errors[best]))


def starting_setting(forecast: Forecast, size: float) -> Setting:
    """Where an ensemble has work to do: a tenth of the best weight decay, at its best c."""
    decay = best_single_ridge(forecast).weight_decay / OVERFITTING_FACTOR
    return best_test_fraction(forecast, float(f"{decay:.1g}"), size)


def enough_students(forecast: Forecast, weight_decay: float, test_fraction: float) -> float:
    """The fewest students within 1% of infinitely many: a whole number, or `inf`."""
    setting = scalar("weight_decay", weight_decay), scalar("test_fraction", test_fraction, 1)
    alone, limit = float(forecast.error(*setting, 1)), float(forecast.error(*setting, math.inf))
    if alone <= limit * (1 + CLOSE_ENOUGH):
        return 1
    return math.inf if alone == math.inf else math.ceil((alone / limit - 1) / CLOSE_ENOUGH)


def plain_mean_error(forecast: Forecast) -> float:
    """The error of ignoring the inputs and predicting the mean."""
    return float(forecast._errors[-1])


def outlier_of(forecast: Forecast) -> Outlier | None:
    """The row that makes most of the best single fit's error. `from_curves` has none."""
    return forecast._outlier


def weight_decay_range(forecast: Forecast) -> tuple[float, float]:
    """Powers of ten between which the weight decay matters, for a slider or an axis."""
    freedom = forecast._free - forecast._free[0]
    ends = np.searchsorted(freedom, [0.01, freedom[-1] - 0.01]).clip(0, len(freedom) - 1)
    decays = [*forecast._decays[ends], best_single_ridge(forecast).weight_decay]
    lowest = min(decays) / OVERFITTING_FACTOR
    return 10.0 ** math.floor(math.log10(lowest)), 10.0 ** math.ceil(math.log10(max(decays)))
