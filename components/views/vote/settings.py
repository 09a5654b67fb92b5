"""The vote's settings, and those that its theory does not cover."""

from dataclasses import replace

from components.framework import linear
from components.framework.parameters import Number, evenly
from components.framework.view import Refusal
from components.views.shared import kinds


class Classifiers(linear.IdenticalSettings):
    """Their teacher always answers yes or no, so it has no control."""

    teacher = replace(linear.TEACHER, default="sign")


class Settings(Classifiers):
    alike = Number(
        key="alike",
        name="Jurors’ likeness",
        default=0.0,
        low=0,
        high=1,
        help="Only for the jury. At 1 all err together.",
        stops=evenly(0, 1, 0.01),
    )
    yes = Number(
        key="yes",
        name="Share saying yes",
        default=0.8,
        low=0,
        high=1,
        help="Where the calibration plot is read.",
        stops=evenly(0, 1, 0.05),
    )
    # These students overfit, so hiding data lowers their floor.
    alpha = replace(linear.ALPHA, default=1.3)
    weight_decay = replace(linear.DECAY, default=0.01)
    test_fraction = replace(linear.HELD_OUT, default=0.5)
    size = replace(linear.SIZE, default=15, help="How many vote.")


def check(s: Settings) -> Refusal | None:
    if s.sampling != "rotated":
        return kinds.check_kind(s)
    return Refusal(
        [Settings.sampling],
        "The theory of a vote needs students who draw their examples independently of each "
        "other, at random or by bagging.",
    )
