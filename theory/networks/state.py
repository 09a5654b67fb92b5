"""Everything that training carries from one epoch to the next."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from theory.checks import whole
from theory.networks.adam import LARGEST_MOMENT_RATIO, flush
from theory.networks.buffers import Floats
from theory.networks.recipe import Recipe
from theory.networks.streams import Purpose, stream

MOST_EPOCHS = 10**9
LARGEST_PARAMETER = 1e6
LARGEST_MOMENT = 1e20


@dataclass(frozen=True, eq=False)
class State:
    """Parameters and Adam's moments, each with one flat float32 row for each network.

    A row holds (w₁, w₂, bias) for each hidden unit, then their output weights, then the output
    bias. Without hidden units it is one (w₁, w₂, bias).
    """

    epoch: int
    parameters: Floats
    first_moment: Floats
    second_moment: Floats


def restore(recipe: Recipe, epoch: int, arrays: ArrayLike) -> State:
    """The state with these parameters and two moments. It refuses what training cannot give."""
    epoch = whole("epoch", epoch, 0, MOST_EPOCHS)
    given, shape = np.asarray(arrays), (3, recipe.networks, recipe.weights)
    if given.shape != shape or given.dtype.kind not in "iuf":
        raise ValueError(
            f"state must be numbers of shape {shape}, not {given.dtype} of shape {given.shape}"
        )
    if not np.isfinite(given).all():
        raise ValueError("state must be finite")
    if max(float(given.max()), -float(given.min())) > LARGEST_MOMENT:
        raise ValueError("state has absurdly large values")
    parameters, first, second = given.astype(np.float32)
    if np.abs(parameters).max() > LARGEST_PARAMETER:
        raise ValueError("state has absurdly large weights")
    if second.min() < 0:
        raise ValueError("state has negative second moments")
    # This bounds the next steps. The slack is for rounding, and for flushed second moments.
    if (np.abs(first) > 2 * LARGEST_MOMENT_RATIO * np.sqrt(second) + 1e-12).any():
        raise ValueError("state has first moments too large for its second moments")
    return State(epoch, parameters, first, second)


def start(recipe: Recipe) -> State:
    """The untrained networks."""
    draws = [
        stream(recipe.init_seed, Purpose.WEIGHTS, index).uniform(-1, 1, recipe.weights)
        for index in range(recipe.networks)
    ]
    parameters = (recipe.init_range * np.stack(draws)).astype(np.float32)
    flush(parameters)
    return State(0, parameters, np.zeros_like(parameters), np.zeros_like(parameters))
