"""How much of what the networks say comes from their random start rather than from the data."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import entr

from theory.checks import whole, within
from theory.types import Array


def label_entropy(outputs: ArrayLike) -> float:
    """The entropy in bits of the members' labels at a point (§2's H), averaged over points."""
    return float(label_entropies(outputs)[-1])


def label_entropies(outputs: ArrayLike) -> Array:
    """The same for the first 1, 2, … members."""
    ones = (_by_network(outputs) > 0.5).cumsum(axis=0)
    share = ones / np.arange(1, len(ones) + 1)[:, None]
    return np.asarray((entr(share) + entr(1 - share)).mean(axis=1) / np.log(2))


def ensemble_disagreement(outputs: ArrayLike, size: int) -> float:
    """The mean squared difference between the averages of disjoint groups of `size` networks.

    Consecutive networks form the groups, and any left over are ignored.
    """
    members, size = _by_network(outputs), whole("size", size, 1)
    groups = len(members) // size
    if groups < 2:
        raise ValueError(f"size must be at most half of the {len(members)} networks, not {size}")
    averages = members[: groups * size].reshape(groups, size, -1).mean(axis=1)
    # The mean over all pairs of groups is twice the unbiased variance.
    return float(2 * averages.var(axis=0, ddof=1).mean())


def _by_network(outputs: ArrayLike) -> Array:
    members = within("outputs", outputs, 1)
    if members.ndim != 2:
        raise ValueError(f"outputs must have shape (networks, points), not {members.shape}")
    return members
