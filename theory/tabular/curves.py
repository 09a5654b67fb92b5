"""The four curves that a forecast consists of, for a caller that holds them in its place."""

import numpy as np

from theory.checks import whole, within
from theory.tabular.forecasting import FEWEST_STUDENT_ROWS, GRID_POINTS, Forecast
from theory.types import Array


def curves_of(forecast: Forecast) -> Array:
    """λ_e, p − df, df − d₂ and R_∞, as the rows of one array."""
    return np.stack([forecast._decays, forecast._free, forecast._gap, forecast._errors])


def from_curves(rows: object, curves: Array) -> Forecast:
    """The inverse of `curves_of`. Whatever it accepts gives errors that are never NaN."""
    count = whole("rows", rows, FEWEST_STUDENT_ROWS + 1, 1e12)
    if curves.shape != (4, GRID_POINTS):
        raise ValueError(f"curves must have the shape (4, {GRID_POINTS}), not {curves.shape}")
    decays, free, gap, errors = curves
    if not (decays[0] >= 1e-40 and (decays[1:] > decays[:-1]).all()):
        raise ValueError("decays must increase, from at least 1e-40")
    return Forecast(
        count,
        within("decays", decays, 1e20),
        within("free", free, count),
        within("gap", gap, count),
        within("errors", errors, 1e150),
    )
