"""The settings, which both plots obey, and what the theory of the band does not cover."""

import math
from dataclasses import replace

from components.framework import linear
from components.framework.parameters import Choice, Number, by_ratio
from components.framework.view import Refusal
from components.views.shared import dots, kinds
from theory.simulation.curve_fits import TYPICAL_SEED


class Settings(linear.IdenticalSettings):
    alpha = replace(linear.ALPHA, default=2.0)
    test_fraction = replace(linear.HELD_OUT, default=0.5)
    size = replace(linear.SIZE, default=20, stops=(*by_ratio(2, 1000, whole=True), math.inf))
    seed = replace(linear.SEED, default=TYPICAL_SEED)
    teacher = replace(linear.TEACHER, in_rail=False)  # a link that names another is told why not
    against: Choice[str] = Choice(
        key="x",
        name="Exact coverage",
        default="c",
        help="What is on the axis of the exact plot.",
        options={key: f"Against {key}" for key in ("c", "T", "K")},
    )
    edits = dots.edits(linear.NOISE, seed)


def swept(s: Settings) -> Number[float]:
    """The parameter on the exact plot's axis."""
    return {"c": Settings.test_fraction, "T": Settings.temperature, "K": Settings.size}[s.against]


def check(s: Settings) -> Refusal | None:
    if s.size < 2:
        reason = "One student has no scatter, and so no band. It takes at least 2."
        return Refusal([Settings.size], reason)
    if s.teacher != "linear":
        reason = "The exact coverage needs the linear teacher, which leaves Gaussian errors."
        return Refusal([Settings.teacher], reason)
    if s.sampling == "rotated":
        reason = "The exact coverage needs students who draw their examples independently."
        return Refusal([Settings.sampling], reason)
    return kinds.check_kind(s)
