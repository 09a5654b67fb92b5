"""The settings. The rounds, the learning rate and the label noise apply to trees and students."""

from dataclasses import replace
from functools import cached_property

from components.framework import linear
from components.framework.parameters import Number, by_ratio, evenly
from components.framework.results import Axis
from components.framework.settings import Changes
from components.views.shared import dots
from theory import Ensemble
from theory.simulation.curve_fits import TYPICAL_SEED

LAST_ROUNDS = (50, 200, 500)  # where the plots may end; the slider ends at the first


class Settings(linear.IdenticalSettings):
    rounds = Number(
        key="rounds",
        name="Rounds",
        symbol="m",
        default=20,
        low=0,
        high=LAST_ROUNDS[-1],
        whole=True,
        help="Each adds one tree, or one linear student.",
        stops=evenly(0, LAST_ROUNDS[0], 1),
    )
    depth = Number(
        key="depth",
        name="Tree depth",
        default=1,
        low=1,
        high=10,
        whole=True,
        help="At 1 a tree is a stump: it cuts only once.",
        stops=evenly(1, 10, 1),
    )
    rate = Number(
        key="rate",
        name="Learning rate",
        symbol="ν",
        default=0.5,
        low=0.01,
        high=1,
        help="The share of each correction that is added.",
        stops=by_ratio(0.01, 1),
    )
    weight_decay = replace(
        linear.DECAY, default=3.0, help="Of the linear students. Below σ², they overfit."
    )
    seed = replace(linear.SEED, default=TYPICAL_SEED)
    edits = dots.edits(linear.NOISE, seed)

    @property
    def last_round(self) -> int:
        """All rounds up to this one are computed at once, so that the slider only picks one."""
        return next(last for last in LAST_ROUNDS if self.rounds <= last)

    @cached_property
    def ensemble(self) -> Ensemble:
        return Ensemble(self.alpha, self.noise, self.weight_decay, size=1)


def rounds_axis(s: Settings, noun: str) -> Axis:
    return Axis(f"Number of {noun}, m", 0, s.last_round)


def step(by: int, s: Settings) -> Changes:
    return {Settings.rounds: min(max(s.rounds + by, 0), LAST_ROUNDS[-1])}
