"""Argument checks whose errors name the argument."""

import math
from collections.abc import Collection
from numbers import Real
from typing import cast

import numpy as np
from numpy.typing import ArrayLike

from theory.arrays import described, numbers
from theory.types import Array

LARGEST = 1e100  # keeps the squares in the formulas finite


def within(name: str, value: ArrayLike, high: float = LARGEST, *, positive: bool = False) -> Array:
    """A float copy of `value`, all in [0, high], or in (0, high] if `positive`."""
    if isinstance(value, (float, int)) and (
        (0 < value <= high and value <= LARGEST) or value == high or (value == 0 and not positive)
    ):
        return np.array(value, np.float64)  # the usual case, in a third of the time
    array = numbers(name, value)
    if array.size == 0:
        raise ValueError(f"{name} must not be empty")
    least, most = array.min(), array.max()
    low_holds = least > 0 if positive else least >= 0
    if not (low_holds and most <= high):
        low = "above 0" if positive else "at least 0"
        span = low if high == math.inf else f"{low} and at most {high:g}"
        raise ValueError(f"{name} must be {span}, not {most if low_holds else least:g}")
    return array


def scalar(name: str, value: ArrayLike, high: float = LARGEST, *, positive: bool = False) -> float:
    """`value` as one float in [0, high], or in (0, high] if `positive`."""
    array = within(name, value, high, positive=positive)
    if array.ndim:
        raise ValueError(f"{name} must be a single number, not an array of shape {array.shape}")
    return float(array)


def counts(name: str, value: ArrayLike) -> Array:
    """A float copy of `value`, all whole numbers of at least 0."""
    array = within(name, value)
    if (broken := array[array % 1 != 0]).size:
        raise ValueError(f"{name} must be whole numbers, not {broken[0]:g}")
    return array


def confidence_level(value: ArrayLike) -> float:
    level = scalar("level", value, positive=True)
    if level >= 1:
        raise ValueError(f"level must be a share below 1, such as 0.95, not {level:g}")
    return level


def whole(name: str, value: object, low: int, high: float = LARGEST) -> int:
    """`value` as an int in [low, high]."""
    number = _real(value)
    if low <= number <= high and number == int(number):
        return int(number)
    span = f"of at least {low}" if high == LARGEST else f"from {low} to {high:,.0f}"
    raise ValueError(f"{name} must be a whole number {span}, not {described(value)}")


def ensemble_size(name: str, value: object) -> float:
    """A whole number of students, or infinity."""
    return math.inf if _real(value) == math.inf else whole(name, value, 1)


def one_of(name: str, value: object, options: Collection[str]) -> str:
    if not (isinstance(value, str) and value in options):
        raise ValueError(f"{name} must be one of {', '.join(options)}, not {described(value)}")
    return value


def common_shape(**shapes: tuple[int, ...]) -> tuple[int, ...]:
    """The shape that the named arguments broadcast to."""
    given = {name: shape for name, shape in shapes.items() if shape}
    if len(set(given.values())) < 2:
        return next(iter(given.values()), ())
    try:
        return np.broadcast_shapes(*given.values())
    except ValueError:
        listed = ", ".join(f"{name} {shape}" for name, shape in given.items())
        raise ValueError(f"these shapes do not broadcast together: {listed}") from None


def _real(value: object) -> float:
    """One real number as Python's own, since NumPy's narrow types overflow. Otherwise NaN."""
    if isinstance(value, (np.generic, np.ndarray)):
        usable = value.ndim == 0 and value.dtype.kind in "iuf" and not np.ma.is_masked(value)
        return cast(float, value.item()) if usable else math.nan
    return (
        math.nan if isinstance(value, bool) or not isinstance(value, Real) else cast(float, value)
    )
