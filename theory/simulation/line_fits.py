"""Linear students with two parameters, a height and a slope, so that each is also a point."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from theory.types import Array

__all__ = ["ENDS", "POINTS", "TEACHER", "draw_noisy_line", "outputs"]

POINTS = 10
TEACHER = np.array([0.5, 0.75])  # height, slope
# Inputs from −√3 to √3 have variance 1, so a line's mean squared miss is the squared distance
# between its parameters and the teacher's.
ENDS = np.sqrt(3) * np.array([-1.0, 1.0])
_JITTER = 1e-9  # one point does not fix a line
_STREAM = 5  # apart from the curves' draws


@dataclass(frozen=True)
class NoisyLine:
    x: Array
    y: Array
    order: NDArray[np.intp]  # (students, POINTS); a student who keeps n points keeps the first n

    def fits(self, kept: int, weight_decay: float) -> Array:
        """Each student's height and slope, by ridge regression."""
        seen = self.order[:, :kept]
        inputs = np.stack([np.ones(seen.shape), self.x[seen]], axis=1)
        gram = inputs @ inputs.swapaxes(1, 2) + (weight_decay + _JITTER) * np.eye(2)
        fitted: Array = np.linalg.solve(gram, inputs @ self.y[seen, None])[..., 0]
        return fitted


def outputs(parameters: Array, x: Array) -> Array:
    return parameters[..., :1] + parameters[..., 1:] * x


def draw_noisy_line(noise: float, students: int, seed: int) -> NoisyLine:
    rng = np.random.default_rng([seed, _STREAM])
    x = np.interp(np.arange(POINTS) + rng.random(POINTS), [0, POINTS], ENDS)
    y = outputs(TEACHER, x) + np.sqrt(noise) * rng.standard_normal(POINTS)
    return NoisyLine(x, y, rng.random((students, POINTS)).argsort(axis=1))
