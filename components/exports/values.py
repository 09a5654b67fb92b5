"""Values as Python source, for scripts and for "Copy as Python"."""

import inspect
import math

import numpy as np
from numpy.typing import NDArray

from theory import Ensemble


def as_python(value: object) -> str:
    """A text, a number, or a list or tuple of them."""
    if isinstance(value, str):
        return f'"{value}"'
    if value is None or isinstance(value, bool):
        return repr(value)
    if isinstance(value, tuple):
        return f"({', '.join(map(as_python, value))}{',' if len(value) == 1 else ''})"
    numbers = np.asarray(value, float)
    if numbers.ndim == 0:
        return repr(numbers.item()).removesuffix(".0").replace("inf", "np.inf")
    return _as_grid(numbers) or f"[{', '.join(map(as_python, numbers))}]"


def as_array(numbers: NDArray[np.float64]) -> str:
    return _as_grid(numbers) or f"np.array({as_python(numbers)})"


def _as_grid(numbers: NDArray[np.float64]) -> str | None:
    """The call that gives exactly these numbers, if they are evenly spaced."""
    if numbers.size <= 4 or not numbers[0] < numbers[-1] < math.inf:
        return None
    first, last = numbers[0], numbers[-1]
    for spaced in (np.linspace, np.geomspace) if first > 0 else (np.linspace,):
        call = f"np.{spaced.__name__}({as_python(first)}, {as_python(last)}"
        if np.array_equal(numbers, spaced(first, last, numbers.size)):
            return f"{call}, {numbers.size})"
        if np.array_equal(numbers, numbers.round()):  # rounding may have merged some points
            for count in range(numbers.size, 4 * numbers.size):
                if np.array_equal(numbers, np.unique(spaced(first, last, count).round())):
                    return f"np.unique({call}, {count}).round())"
    return None


def arguments(ensemble: Ensemble) -> list[str]:
    """Those that can be given by position, and the keywords that are not at their defaults."""
    found = []
    for name, parameter in inspect.signature(Ensemble).parameters.items():
        value = getattr(ensemble, name)
        if name in ("spectrum", "teacher_weights") and value is not None:  # ours are power laws
            power = math.log2(value[1] / value[0])
            found.append(f"{name}=np.arange(1.0, {value.size + 1}) ** {power:.14g}")
        elif parameter.kind != parameter.KEYWORD_ONLY or np.any(value != parameter.default):
            found.append(f"{name}={as_python(value)}")
    return found
