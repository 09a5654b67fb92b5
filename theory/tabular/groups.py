"""Rows that belong together, and splits that keep them together.

Groups are numbered 0, 1, 2, … in the order of their first rows. A lone row is a group of one.
"""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from theory.types import Rows

HELD_OUT_SHARE = 0.25


def count(groups: Rows) -> int:
    return int(groups.max()) + 1


def parts(groups: Rows, order: Rows, cuts: ArrayLike) -> list[Rows]:
    """The rows, with their groups put in `order`, and cut between groups near the rows `cuts`.

    Up to five parts, of at least 8 groups: the first gets two or more, and leaves four or more.
    """
    if len(order) == len(groups):  # each row is its own group, so nothing needs sorting
        rows, ends = order, np.arange(1, len(order) + 1)
    else:
        rows = np.argsort(np.argsort(order)[groups], kind="stable")
        ends = np.cumsum(np.bincount(groups)[order])
    later = np.arange(np.size(cuts))
    nearest = np.array([np.abs(ends - cut).argmin() for cut in np.ravel(cuts)])
    nearest = np.maximum.accumulate(np.clip(nearest - later, 1, len(ends) - 5)) + later
    return np.split(rows, ends[nearest])


def split(random: np.random.Generator, groups: Rows, ordered: bool) -> list[Rows]:
    """The held-out rows, and the training rows. Both are shuffled: any start is a sample."""
    total = count(groups)
    order = np.arange(total)[::-1] if ordered else random.permutation(total)
    both = parts(groups, order, [round(HELD_OUT_SHARE * len(groups))])
    if ordered or total < len(groups):
        return [random.permutation(rows) for rows in both]
    return both


def earlier_rows(groups: Rows) -> Rows:
    """The rows that `split` trains on, in time order."""
    return np.sort(split(np.random.default_rng(0), groups, ordered=True)[1])


def independent(groups: Rows, ordered: bool) -> Rows:
    """The sets of rows whose errors count as independent: groups, or in time order runs of them."""
    if not ordered:
        return groups
    steps = np.unique(groups, return_inverse=True)[1]
    return np.asarray(steps // math.floor(count(steps) ** (1 / 3)))


def by_size(groups: Rows) -> Iterator[Rows]:
    """For each size that a group has, an array with the rows of one such group in each line."""
    sizes = np.bincount(groups)[groups]
    rows = np.lexsort((groups, sizes))
    for same in np.split(rows, np.flatnonzero(np.diff(sizes[rows])) + 1):
        yield same.reshape(-1, sizes[same[0]])
