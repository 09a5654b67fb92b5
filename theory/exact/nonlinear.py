"""A function φ(z), z ~ N(0, 1), as a slope and a rest that is not linear."""

import math

import numpy as np


def _tanh() -> tuple[float, float]:
    z = np.linspace(-10, 10, 201)  # on a smooth integrand this plain sum is exact to rounding
    chance = np.exp(-z * z / 2) / np.exp(-z * z / 2).sum()
    gain = float(chance @ (z * np.tanh(z))) ** 2
    return gain, float(chance @ np.tanh(z) ** 2) - gain


# Of a teacher: a² = E[zφ]² and r = E[φ²] − a²
LINEAR_PART_AND_REST = {
    "linear": (1.0, 0.0),
    "tanh": _tanh(),
    "sign": (2 / math.pi, 1 - 2 / math.pi),
    "relu": (0.25, 0.25),
}

# Of an activation, shifted and scaled to mean 0 and variance 1: b = E[zφ]²
LINEAR_SHARE = {
    "linear": 1.0,
    "relu": math.pi / (2 * math.pi - 2),
    "tanh": LINEAR_PART_AND_REST["tanh"][0] / sum(LINEAR_PART_AND_REST["tanh"]),
}
