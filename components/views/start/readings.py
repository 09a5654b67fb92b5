"""The story's sentences that claim a shape or a comparison. Each reads it from the step's plots.

They stand above the step's slider, so they speak of whole curves, which that slider leaves alone.
"""

import numpy as np

from components.framework.results import Result
from components.text import given, number
from components.views.start.settings import Settings
from theory.types import Array

FEW = 5  # students
SMALL_PENALTY = 0.1
NEAR_BEST = 1.25  # times a curve's least error
VALLEY = 0.95  # a valley's floor is below this share of the error with all the data


def _curve(shown: Result, panel: str, name: str) -> tuple[Array, Array]:
    series = shown.named(panel, name)
    return np.asarray(series.x), np.asarray(series.y)


def overfitting(s: Settings, shown: Result) -> str:
    spotlight = shown.frames["fit"].spotlight
    assert spotlight
    x, y = (values[np.flatnonzero(spotlight.counts[0])] for values in _curve(shown, "fit", "data"))
    student, teacher = (
        np.sum((np.interp(x, *_curve(shown, "fit", name)) - y) ** 2) for name in ("fits", "truth")
    )
    opening = "The true rule is the teacher. This student was shown only the filled dots."
    if student < teacher:
        return (
            f"{opening} It bends towards them, noise and all, until it is closer to them than the "
            "teacher is. That is overfitting."
        )
    return (
        f"{opening} With enough noise and a small ridge penalty it would chase their noise, which "
        "is overfitting. Here it is no closer to them than the teacher is."
    )


def opposite_mistakes(s: Settings, shown: Result) -> str:
    fits = np.array([one.y for one in shown.series if one.name == "fits"])
    misses = fits - _curve(shown, "fit", "truth")[1]
    if len(misses) == 1:
        return "With K = 1 there are no others."
    opening = "Here are a second and a third." if len(misses) == 3 else "Here is a second."
    if np.ptp(fits, axis=0).max() < 1e-6:
        return f"{opening} They were shown the same dots, so they draw the same curve."
    opposed = np.mean((misses.min(axis=0) < 0) & (misses.max(axis=0) > 0))
    return (
        f"{opening} Each was shown its own random share of the dots, so each goes wrong in its own "
        f"way. At {opposed:.0%} of the inputs, one is too high where another is too low."
    )


def more_students(s: Settings, shown: Result) -> str:
    sizes, errors = _curve(shown, "error", "ensemble")
    one, few, many = errors[[0, FEW - 1, -1]]
    if number(errors.min()) == number(errors.max()):
        found = "Here their number makes no difference."
    elif one - few > abs(few - many):
        found = "The first few help the most; after that it is luck whether the next one does."
    else:
        found = (
            f"It is luck whether the next one helps: here the first has an error of {number(one)}, "
            f"{FEW} have {number(few)} and {sizes[-1]:.0f} have {number(many)}."
        )
    return f"Try one student, then many. {found}"


def _no_valley(s: Settings, errors: Array) -> str:
    """What to say in its place, unless hiding some of the data clearly lowers the `errors`."""
    if errors.min() < VALLEY * errors[0]:
        return ""
    return (
        f"With label noise σ² = {given(s.noise)} and ridge penalty λ = {given(s.weight_decay)}, "
        f"hiding data {'hardly helps' if errors.min() < errors[0] - 1e-9 else 'does not help'} "
        "here. It pays when several students overfit noisy data."
    )


def hiding(s: Settings, shown: Result) -> str:
    alone, together = (_curve(shown, "error", name)[1] for name in ("members", "ensemble"))
    best = together.argmin()
    if not (found := _no_valley(s, together)):
        found = (
            "At the best share the students are worse, yet their average is better."
            if alone[best] > alone[0]
            else "At the best share their average is better, and even the students are."
        )
        if together[best] < VALLEY * together[-1]:
            found += " Beyond it they see too little."
    return f"Drag the slider to hide some dots from each. {found}"


def _penalty_wanted(penalties: Array, errors: Array) -> str:
    near = errors <= NEAR_BEST * errors.min()
    if near[penalties <= SMALL_PENALTY].all():
        return f"stays near its best with any small penalty, up to {SMALL_PENALTY}"
    if near[0] or near[-1]:
        return f"is near its best with the {'smallest' if near[0] else 'largest'} penalty"
    return "needs just the right penalty, which we rarely know"


def penalties(s: Settings, shown: Result) -> str:
    one, many = (_penalty_wanted(*_curve(shown, "error", name)) for name in ("single", "ensemble"))
    found = "Here the same is true of the ensemble." if one == many else f"The ensemble {many}."
    return f"Try others. One student with all the dots {one}. {found}"


def exact_valley(s: Settings, shown: Result) -> str:
    errors = _curve(shown, "fit", "ensemble")[1]
    return _no_valley(s, errors) or "Hiding some of the data clearly helps."
