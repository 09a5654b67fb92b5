"""The simulator's settings."""

from dataclasses import replace

from components.framework import linear
from components.framework.parameters import Number


class Settings(linear.IdenticalSettings):
    temperature = replace(linear.TEMPERATURE, default=0.05)
    size: Number[int] = linear.FINITE_SIZE
    trials = replace(linear.TRIALS, default=200)
