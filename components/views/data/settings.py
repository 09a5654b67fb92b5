"""The settings of a forecast. The table itself is never in the link."""

from dataclasses import replace

from components.framework import linear
from components.framework.parameters import Choice, evenly
from components.framework.settings import BaseSettings

_DECAYS = tuple(float(f"{digit}e{power}") for power in range(-15, 6) for digit in (1, 2, 5))


class Settings(BaseSettings):
    model = Choice(
        key="model",
        name="Kind",
        default="ridge",
        options={"ridge": "Ridge regression", "trees": "Trees"},
        help="Ridge is linear; trees can bend.",
    )
    sample = Choice(
        key="sample",
        name="Sample table",
        default="tecator",
        options={"concrete": "Concrete", "tecator": "Meat spectra", "penguins": "Penguins"},
    )
    # Links leave the defaults out, so they stay, although an upload of the sample starts elsewhere.
    test_fraction = replace(
        linear.HELD_OUT,
        default=0.68,
        high=0.95,
        stops=evenly(0, 0.95, 0.01),
        help="The rows hidden from each student.",
    )
    weight_decay = replace(
        linear.DECAY,
        default=9e-9,
        high=1e9,
        stops=(0, *_DECAYS),
        help="Weight decay, on standardized inputs.",
    )
    size = linear.SIZE
    seed = replace(linear.SEED, button="New draw", help="Picks a check’s random rows.")
