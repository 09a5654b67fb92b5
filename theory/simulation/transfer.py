"""The functions that a teacher or a hidden unit may apply to its summed input."""

import math
from collections.abc import Callable
from functools import cache

import numpy as np
from scipy.integrate import quad

from theory.types import Array

TRANSFER: dict[str, Callable[[Array], Array]] = {
    "linear": lambda z: z,
    "tanh": np.tanh,
    "sign": np.sign,
    "relu": lambda z: np.maximum(z, 0),
}


@cache
def teacher_moments(teacher: str) -> tuple[float, float]:
    """E[zφ(z)], and the mean square of φ(z) − that slope·z, for a Gaussian z."""
    if teacher == "linear":
        return 1.0, 0.0
    phi = TRANSFER[teacher]
    slope = _gaussian_mean(lambda z: z * phi(z))
    return slope, _gaussian_mean(lambda z: (phi(z) - slope * z) ** 2)


def standardized(activation: str, z: Array, scale: float) -> Array:
    """φ(z), shifted and scaled to have mean 0 and the spread `scale` on a standard Gaussian."""
    mean, spread = _mean_and_spread(activation)
    outputs = TRANSFER[activation](z) - mean
    outputs *= scale / spread
    return outputs


@cache
def _mean_and_spread(activation: str) -> tuple[float, float]:
    phi = TRANSFER[activation]
    mean = _gaussian_mean(phi)
    return mean, math.sqrt(_gaussian_mean(lambda z: (phi(z) - mean) ** 2))


def _gaussian_mean(function: Callable[[Array], Array]) -> float:
    def both_sides(z: float) -> float:
        return float(function(np.array([z, -z])).sum()) * math.exp(-z * z / 2)

    return quad(both_sides, 0, 12)[0] / math.sqrt(2 * math.pi)
