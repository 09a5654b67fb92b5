"""Exclusive or (§1, Fig. 1): a network too small to solve it must pick one corner to get right."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from theory.checks import within
from theory.networks.recipe import Recipe

XOR_INPUTS = np.array([[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]])
XOR_LABELS = np.array([0, 1, 1, 0])
XOR_INPUTS.flags.writeable = XOR_LABELS.flags.writeable = False
XOR_EPOCHS = 1000

SOLUTION_ERRORS = (0, 1 / 3, 1 / 3, 2 / 3)
TOLERANCE = 0.1  # below 1/6, or the saddle's errors of ½ would pass for ⅓ and ⅔


def xor_recipe(
    networks: int, init_range: float = 0.1, init_seed: int = 0, hidden: int = 1
) -> Recipe:
    """2–1–1 networks by default, because the paper's single unit never leaves the saddle."""
    return Recipe(networks, hidden, init_range=init_range, init_seed=init_seed, rate=0.1)


def xor_solutions(outputs: ArrayLike) -> NDArray[np.int64]:
    """The row of XOR_INPUTS that each network gets right, or −1 if it is in no such solution."""
    at_corners = within("outputs", outputs, 1)
    if at_corners.shape[1:] != XOR_LABELS.shape:
        raise ValueError(f"outputs must have shape (networks, 4), not {at_corners.shape}")
    errors = np.abs(at_corners - XOR_LABELS)
    settled = (np.abs(np.sort(errors, axis=1) - SOLUTION_ERRORS) < TOLERANCE).all(axis=1)
    return np.where(settled, errors.argmin(axis=1), -1)
