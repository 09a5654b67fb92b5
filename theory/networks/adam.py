"""Adam (Kingma and Ba, 2015), in place and in few array operations."""

import math

import numpy as np
from numpy import add, divide, sqrt

from theory.networks.buffers import Floats, constant, zeros

BETA_1 = 0.9
BETA_2 = 0.98
EPSILON = 1e-8

# By Cauchy–Schwarz, no run of gradients takes |first moment| / √(second moment) beyond this.
LARGEST_MOMENT_RATIO = (1 - BETA_1**2 / BETA_2) ** -0.5

# Decaying values would end as denormals, which many processors handle a hundred times slower.
# These are far too small to move a network, yet large enough to last until the next flush.
NEGLIGIBLE = 1e-15
FLUSH_EVERY = 32
# Added to a gradient before squaring: far below ε, but its square is no denormal.
NUDGE = constant(1e-17)


class Adam:
    """Moves `parameters` against `gradient`, which the caller refills before each step.

    The moments are kept as discounted sums, Σβᵏg and Σβᵏg², so that their factors 1 − β join the
    bias correction in two scalars.
    """

    def __init__(self, parameters: Floats, first: Floats, second: Floats, rate: float) -> None:
        self.parameters = parameters
        self._moments, self._powers, self._betas = (zeros(2, *parameters.shape) for _ in range(3))
        self._moments[:] = first, second
        self._betas[0], self._betas[1] = BETA_1, BETA_2
        self.first, self.second = self._moments
        self.gradient, self._scratch = self._powers
        self._rate = rate
        self._epsilon, self._step_size = constant(0), constant(0)

    def step(self, number: int) -> None:
        """Take step `number`, counted from 1 at the start of training."""
        moments, scratch = self._moments, self._scratch
        add(self.gradient, NUDGE, scratch)
        scratch *= scratch
        moments *= self._betas
        moments += self._powers

        root_weight = math.sqrt((1 - BETA_2**number) / (1 - BETA_2))
        self._epsilon[()] = EPSILON * root_weight
        self._step_size[()] = self._rate * root_weight * (1 - BETA_1) / (1 - BETA_1**number)
        sqrt(self.second, scratch)
        scratch += self._epsilon
        divide(self.first, scratch, scratch)
        scratch *= self._step_size
        self.parameters -= scratch

        if number % FLUSH_EVERY == 0:
            flush(self.parameters)
            flush(self.first)
            flush(self.second, NEGLIGIBLE**2)


def flush(values: Floats, negligible: float = NEGLIGIBLE) -> None:
    values[np.abs(values) < negligible] = 0
