"""Values as Python source, for scripts and for "Copy as Python"."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from theory import Ensemble

# What an ensemble has unless it goes beyond the paper.
_USUAL = {
    "sampling": "random",
    "feature_fraction": 1,
    "teacher": "linear",
    "width": math.inf,
    "activation": "linear",
}


@dataclass(frozen=True)
class Snippet:
    """The main plot in a few lines, given the ensemble `e` and the function `error`."""

    lines: Sequence[str]  # they define `x`, and `y` for a map
    curves: Sequence[str]  # the items of a dict, from series names to values


def as_python(value: object) -> str:
    """A text, a number, or a list or tuple of them."""
    if isinstance(value, str):
        return f'"{value}"'
    if value is None or isinstance(value, bool):
        return repr(value)
    if isinstance(value, tuple):
        return f"({', '.join(map(as_python, value))}{',' * (len(value) == 1)})"
    numbers = np.asarray(value, float)
    if numbers.ndim == 0:
        return repr(numbers.item()).removesuffix(".0").replace("inf", "np.inf")
    first, last = numbers[[0, -1]]
    if numbers.size > 4 and 0 < first < last < math.inf:
        spaced = np.geomspace(first, last, numbers.size)
        if (numbers == spaced).all():
            return f"np.geomspace({as_python(first)}, {as_python(last)}, {numbers.size})"
    return f"[{', '.join(map(as_python, numbers))}]"


def arguments(ensemble: Ensemble) -> list[str]:
    """The paper's six, and the others where they go beyond it."""
    names = ["alpha", "noise", "weight_decay", "temperature", "test_fraction", "size"]
    names += [name for name, usual in _USUAL.items() if np.any(getattr(ensemble, name) != usual)]
    found = [f"{name}={as_python(getattr(ensemble, name))}" for name in names]
    if (variances := ensemble.spectrum) is not None:
        power = math.log2(variances[0] / variances[1])
        found.append(f"spectrum=np.arange(1.0, {variances.size + 1}) ** -{power:.14g}")
    return found


def lone_student(ensemble: Ensemble, of: str, *also: str) -> str:
    """Source for one plain student with all the data. `also` names what `of` may have changed."""
    changes: dict[str, object] = {"size": 1, "test_fraction": 0}
    if ensemble.weight_decay.ndim:
        changes["weight_decay"] = 0
    for name, usual in _USUAL.items():
        if name != "teacher" and (name in also or np.any(getattr(ensemble, name) != usual)):
            changes[name] = usual
    return f"{of}.replace({', '.join(f'{k}={as_python(v)}' for k, v in changes.items())})"
