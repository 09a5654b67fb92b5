"""Argument checks whose errors name the argument."""

import math
from collections.abc import Collection
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]

LARGEST = 1e100  # keeps the squares in the formulas finite


def numbers(name: str, value: ArrayLike) -> Array:
    """A float copy of `value`."""
    try:
        given = np.asarray(value)
        if given.dtype.kind in "biuf" or (given.dtype.kind == "O" and value is not None):
            return given.astype(np.float64)
    except (TypeError, ValueError, OverflowError):
        pass
    raise ValueError(f"{name} must be a number or an array of numbers, not {value!r:.60}")


def within(name: str, value: ArrayLike, high: float = LARGEST, *, positive: bool = False) -> Array:
    """A float copy of `value`, all in [0, high], or in (0, high] if `positive`."""
    array = numbers(name, value)
    if array.size == 0:
        raise ValueError(f"{name} must not be empty")
    least, most = (array.item(),) * 2 if array.size == 1 else (array.min(), array.max())
    low_holds = least > 0 if positive else least >= 0
    if not (low_holds and most <= high):
        low = "above 0" if positive else "at least 0"
        raise ValueError(
            f"{name} must be {low} and at most {high:g}, not {most if low_holds else least:g}"
        )
    return array


def scalar(name: str, value: ArrayLike, high: float = LARGEST, *, positive: bool = False) -> float:
    """`value` as one float in [0, high], or in (0, high] if `positive`."""
    array = within(name, value, high, positive=positive)
    if array.ndim:
        raise ValueError(f"{name} must be a single number, not an array of shape {array.shape}")
    return float(array)


def whole(name: str, value: object, low: int, high: float = LARGEST) -> int:
    """`value` as an int in [low, high]."""
    if isinstance(value, Real) and not isinstance(value, bool):
        number: float = value  # type: ignore[assignment]
        if low <= number <= high and number == int(number):
            return int(number)
    span = f"of at least {low}" if high == LARGEST else f"from {low} to {high:,.0f}"
    raise ValueError(f"{name} must be a whole number {span}, not {value!r:.60}")


def ensemble_size(name: str, value: object) -> float:
    """A whole number of students, or infinity."""
    return math.inf if isinstance(value, Real) and value == math.inf else whole(name, value, 1)


def one_of(name: str, value: object, options: Collection[str]) -> str:
    if not (isinstance(value, str) and value in options):
        raise ValueError(f"{name} must be one of {', '.join(options)}, not {value!r:.60}")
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
