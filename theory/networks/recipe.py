"""What the networks are, and which points each of them is shown."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from theory.checks import scalar, whole
from theory.networks.streams import Purpose, stream


@dataclass(frozen=True)
class Recipe:
    """2–`hidden`–1 logistic networks, or single logistic units if `hidden` is 0.

    Each starts uniform in ±`init_range`. Full-batch Adam then minimizes
    MSE + ½·`weight_decay`·Σw², over weights and biases, on a random share 1 − `test_fraction` of
    the points. Network k is the same however many networks there are.
    """

    networks: int = 17
    hidden: int = 20
    weight_decay: float = 0
    init_range: float = 1
    test_fraction: float = 0
    init_seed: int = 0
    rate: float = 0.2

    def __post_init__(self) -> None:
        vars(self).update(
            networks=whole("networks", self.networks, 1, 100_000),
            hidden=whole("hidden", self.hidden, 0, 10_000),
            weight_decay=scalar("weight_decay", self.weight_decay, 100),
            init_range=scalar("init_range", self.init_range, 100),
            test_fraction=scalar("test_fraction", self.test_fraction, 1),
            init_seed=whole("init_seed", self.init_seed, 0),
            rate=scalar("rate", self.rate, 10, positive=True),
        )
        if self.test_fraction == 1:
            raise ValueError("test_fraction must be below 1, or no point is left to train on")

    @property
    def weights(self) -> int:
        """The number of weights and biases in one network."""
        return 4 * self.hidden + 1 if self.hidden else 3


def seen(recipe: Recipe, n_points: int) -> NDArray[np.bool_]:
    """Who trains on what, of shape (networks, points). Every network sees at least one point."""
    n_points = whole("n_points", n_points, 1)
    n_seen = max(1, round((1 - recipe.test_fraction) * n_points))
    if n_seen == n_points:
        return np.ones((recipe.networks, n_points), dtype=np.bool_)
    return _ranks(recipe.init_seed, recipe.networks, n_points) < n_seen


@lru_cache(maxsize=8)  # a run asks again for each chunk of epochs
def _ranks(seed: int, networks: int, n_points: int) -> NDArray[np.int64]:
    return np.stack(
        [stream(seed, Purpose.SUBSET, index).permutation(n_points) for index in range(networks)]
    )
