"""The shape of a computed curve, for sentences that describe it. Places are indices into it."""

import numpy as np
from numpy.typing import ArrayLike

from components.calculations.tables import Array

VISIBLE = 1e-3  # a smaller relative difference is under a pixel, and counts as level
_ROUNDING = 1e-12  # what is computed for an exact 0


def peak(y: ArrayLike) -> int | None:
    """The place that stands furthest above the curve on both its sides. An end is never one."""
    heights = _heights(y)
    left, right = np.minimum.accumulate(heights), np.minimum.accumulate(heights[::-1])[::-1]
    return _widest_gap(heights, np.maximum(left, right))


def valley(y: ArrayLike) -> int | None:
    """The place that lies furthest below the curve on both its sides. An end is never one."""
    heights = _heights(y)
    left, right = np.maximum.accumulate(heights), np.maximum.accumulate(heights[::-1])[::-1]
    rim = np.minimum(left, right)
    # Between two divergences every gap is as wide, so the rim is lowered to the finite values.
    return _widest_gap(rim.clip(max=2 * heights.max(initial=0, where=heights < 1e300) + 1), heights)


def climb(y: ArrayLike) -> tuple[int, int] | None:
    """The foot and the top of the greatest rise, or None if the curve never rises."""
    heights = _heights(y)
    top = _widest_gap(heights, np.minimum.accumulate(heights))
    return None if top is None else (int(heights[:top].argmin()), top)


def divergence(x: ArrayLike, y: ArrayLike) -> tuple[float, float] | None:
    """The first and last x of a stretch over which the curve is infinite. A pole is no stretch."""
    at = np.asarray(x)[np.isinf(y)]
    if not at.size or np.isclose(at[0], at[-1]):
        return None
    return float(at[0]), float(at[-1])


def _heights(y: ArrayLike) -> Array:
    return np.asarray(y, dtype=float).clip(max=1e300)  # ∞ − ∞ would be NaN


def _widest_gap(upper: Array, lower: Array) -> int | None:
    gaps = upper - lower
    visible = gaps > VISIBLE * np.abs(lower) + _ROUNDING
    return int(np.where(visible, gaps, 0).argmax()) if visible.any() else None
