"""The settings of linear students. A view adapts a parameter with `dataclasses.replace`."""

import math
from dataclasses import fields, replace
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from components.framework.parameters import (
    Choice,
    Number,
    Parameter,
    Renaming,
    Switch,
    by_ratio,
    evenly,
)
from components.framework.settings import BaseSettings
from theory import Ensemble
from theory.types import Activation, Sampling, Teacher

ALPHA = Number(
    key="alpha",
    name="Amount of data",
    symbol="α",
    default=1.0,
    low=0.01,
    high=100,
    help="Training examples for each input.",
    stops=by_ratio(0.1, 10),
)
NOISE = Number(
    key="sigma2",
    name="Label noise",
    symbol="σ²",
    default=0.2,
    low=0,
    high=100,
    help="Variance of the errors in the labels.",
    stops=(0, *by_ratio(0.001, 3)),
)
NOISE_AXIS = replace(NOISE, stops=(0, *by_ratio(0.001, 1)))
DECAY = Number(
    key="lambda",
    name="Ridge penalty",
    symbol="λ",
    default=0.05,
    low=0,
    high=100,
    help="Weight decay. If it is low, students overfit.",
    stops=(0, *by_ratio(0.001, 10)),
)
TEMPERATURE = Number(
    key="T",
    name="Learning noise",
    symbol="T",
    default=0.0,
    low=0,
    high=10,
    help="Randomness in training itself.",
    stops=evenly(0, 1, 0.01),
)
HELD_OUT = Number(
    key="c",
    name="Held-out share",
    symbol="c",
    default=0.2,
    low=0,
    high=0.999,
    help="The data hidden from each student.",
    renaming=Renaming(
        "sampling", "bootstrap", "Cut in draws", "At 0, ordinary bagging: each misses 37%."
    ),
    stops=evenly(0, 0.99, 0.01),
)
FINITE_SIZE = Number(
    key="K",
    name="Students",
    symbol="K",
    default=10,
    low=1,
    high=50,
    whole=True,
    help="How many are averaged.",
    stops=evenly(1, 50, 1),
)
SIZE: Number[float] = replace(
    FINITE_SIZE,
    high=1000,
    stops=(*by_ratio(1, 1000, whole=True), math.inf),
)

SIMULATE = Switch(
    key="simulate", name="Simulate", default=True, help="Train real students and mark their errors."
)
INPUTS = Number(
    key="N",
    name="Inputs",
    symbol="N",
    default=50,
    low=2,
    high=1000,
    whole=True,
    help="The simulation’s size; in theory, ∞.",
    stops=by_ratio(5, 500, whole=True),
)
TRIALS = Number(
    key="trials",
    name="Trials",
    default=100,
    low=2,
    high=5000,
    whole=True,
    help="Independent data sets to average over.",
    stops=by_ratio(10, 2000),
)
SEED = Number(
    key="seed",
    name="Seed",
    default=0,
    low=0,
    high=2**32 - 1,
    whole=True,
    help="The same seed draws the same data.",
    button="New data",
)
SIMULATION = (SIMULATE, INPUTS, TRIALS, SEED)

SAMPLING: Choice[Sampling] = Choice(
    key="sampling",
    name="Subsets",
    default="random",
    help="How the examples are dealt to students.",
    options={
        "random": "At random",
        "rotated": "In turns (like k-fold)",
        "bootstrap": "Bagging (bootstrap)",
    },
    implies={"bootstrap": {HELD_OUT.key: "0"}},
)
FEATURES = Number(
    key="features",
    name="Inputs seen",
    symbol="f",
    default=1.0,
    low=0.01,
    high=1,
    help="Each student’s random share of them.",
    stops=evenly(0.05, 1, 0.05),
)
SPECTRUM = Number(
    key="spectrum",
    name="Spectrum",
    symbol="β",
    default=0.0,
    low=0,
    high=4,
    help="Input i has variance ∝ 1/i^β; at 0 all are alike.",
    stops=evenly(0, 3, 0.1),
)
ALIGNMENT = Number(
    key="alignment",
    name="Alignment",
    symbol="ζ",
    default=0.0,
    low=-2,
    high=2,
    help="Above 0, the rule favours strong inputs.",
    stops=evenly(-2, 2, 0.1),
)
TEACHER: Choice[Teacher] = Choice(
    key="teacher",
    name="Teacher",
    default="linear",
    help="The true rule. Students stay linear.",
    options={"linear": "Linear", "tanh": "tanh", "sign": "Sign", "relu": "ReLU"},
)
EXTENSIONS = (SAMPLING, FEATURES, SPECTRUM, ALIGNMENT, TEACHER)
WIDTH = Number(
    key="width",
    name="Width",
    symbol="ψ",
    default=math.inf,
    low=0.01,
    high=1000,
    help="Random hidden units for each input.",
    stops=(*by_ratio(0.1, 30), math.inf),
)
ACTIVATION: Choice[Activation] = Choice(
    key="activation",
    name="Activation",
    default="linear",
    help="Linear at width ∞ is no hidden layer.",
    options={"linear": "Linear", "relu": "ReLU", "tanh": "tanh"},
)
HIDDEN_LAYER = (WIDTH, ACTIVATION)


class Sampled(Protocol):
    """Any settings with a menu of subsets."""

    @property
    def sampling(self) -> Sampling: ...


class LinearSettings(BaseSettings):
    """A task and its students, who may differ."""

    alpha = ALPHA
    noise = NOISE
    weight_decay: Parameter[float | tuple[float, ...]] = DECAY
    temperature: Parameter[float | tuple[float, ...]] = TEMPERATURE
    test_fraction: Parameter[float | tuple[float, ...]] = HELD_OUT
    feature_fraction: Parameter[float | tuple[float, ...]] = FEATURES
    width: Parameter[float | tuple[float, ...]] = WIDTH
    size = SIZE
    simulate, n_inputs, trials, seed = SIMULATION
    sampling, spectrum, teacher, activation = SAMPLING, SPECTRUM, TEACHER, ACTIVATION
    alignment = ALIGNMENT

    @property
    def unused(self) -> tuple[str, ...]:
        """Among equal inputs, the teacher has none to favour."""
        return () if self.spectrum else (ALIGNMENT.key,)

    @property
    def teacher_weights(self) -> ArrayLike | None:
        """Their squares are in proportion to the inputs' variances, raised to the alignment."""
        power = self.spectrum * self.alignment / 2
        return np.arange(1.0, self.n_inputs + 1) ** -power if power else None

    @property
    def decays(self) -> ArrayLike:
        """For a view that works out the students' weight decays from other settings."""
        return self.weight_decay

    @cached_property
    def ensemble(self) -> Ensemble:
        """Each argument takes the value of the setting with its name."""
        given = {one.name: getattr(self, one.name) for one in fields(Ensemble) if one.init}
        variances = np.arange(1.0, self.n_inputs + 1) ** -self.spectrum if self.spectrum else None
        given.update(weight_decay=self.decays, spectrum=variances)
        return Ensemble(**given)


class IdenticalSettings(LinearSettings):
    """Students who differ only in the data that they are dealt."""

    weight_decay: Number[float] = DECAY
    temperature: Number[float] = TEMPERATURE
    test_fraction: Number[float] = HELD_OUT
    feature_fraction: Number[float] = FEATURES
    width: Number[float] = WIDTH
