"""A forecast as a few kilobytes of JSON, so that a browser can keep it in place of the table."""

import base64
from contextlib import suppress

import numpy as np

from theory.checks import whole
from theory.tabular.forecasting import FEWEST_STUDENT_ROWS, GRID_POINTS, Forecast
from theory.types import Array

CURVES = ("decays", "free", "gap", "errors")
ENCODED_LENGTH = len(base64.b64encode(bytes(8 * GRID_POINTS)))


def to_summary(forecast: Forecast) -> dict[str, int | str]:
    curves = (forecast._decays, forecast._free, forecast._gap, forecast._errors)
    encoded = (base64.b64encode(curve.astype("<f8").tobytes()).decode() for curve in curves)
    return {"rows": forecast.rows, **dict(zip(CURVES, encoded, strict=True))}


def from_summary(summary: object) -> Forecast:
    """The inverse of `to_summary`. Whatever it accepts gives errors that are never NaN."""
    if not isinstance(summary, dict) or summary.keys() != {"rows", *CURVES}:
        raise ValueError(f"summary must have exactly the keys rows, {', '.join(CURVES)}")
    rows = whole("summary['rows']", summary["rows"], FEWEST_STUDENT_ROWS + 1, 1e12)
    decays = _curve(summary, "decays", 1e-40, 1e20)
    if not (np.diff(decays) > 0).all():
        raise ValueError("summary['decays'] must increase")
    return Forecast(
        rows,
        decays,
        _curve(summary, "free", 0, rows),
        _curve(summary, "gap", 0, rows),
        _curve(summary, "errors", 0, 1e150),
    )


def _curve(summary: dict[str, object], key: str, low: float, high: float) -> Array:
    text = summary[key]
    if isinstance(text, str) and len(text) == ENCODED_LENGTH:
        with suppress(ValueError):
            curve = np.frombuffer(base64.b64decode(text, validate=True), dtype="<f8")
            if len(curve) == GRID_POINTS and ((low <= curve) & (curve <= high)).all():
                return curve.astype(np.float64)
    raise ValueError(f"summary[{key!r}] must encode {GRID_POINTS} numbers from {low:g} to {high:g}")
