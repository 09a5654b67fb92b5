"""The derivation's settings."""

from dataclasses import replace

from components.framework import linear
from components.framework.parameters import Number, by_ratio, evenly


class Settings(linear.IdenticalSettings):
    n_inputs = replace(
        linear.INPUTS,
        help="The size of the real matrices; in theory, ∞.",
        stops=by_ratio(5, 300, whole=True),
    )
    alpha = replace(linear.ALPHA, default=1.5, help="A student’s examples for each input.")
    weight_decay = replace(
        linear.DECAY,
        default=0.15,
        low=0.001,
        help="Above 0, so that λ + A has an inverse.",
        stops=by_ratio(0.001, 10),
    )
    overlap = Number(
        key="overlap",
        name="Overlap",
        symbol="q",
        default=0.6,
        low=0,
        high=1,
        help="The share of examples that both students see.",
        stops=evenly(0, 1, 0.02),
    )
    noise = replace(linear.NOISE, default=0.5)
    temperature = replace(linear.TEMPERATURE, default=0.1)
