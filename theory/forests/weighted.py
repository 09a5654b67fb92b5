"""The out-of-bag estimate for rows that have sample weights or copies.

scikit-learn draws a row in proportion to its weight, and each copy is one more chance. So the rows
that matter most are the least often out of bag, and a mean over those that are would miss them.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from theory.forests.members import Inputs, Member, Target, refitted
from theory.forests.pairs import FEWEST_ROWS, OutOfBag, TooFewRows, by_pairs
from theory.types import Array

Mask = NDArray[np.bool_]

MOST_LUCK = 0.25  # the standard error, as a share of the estimate
FOLD = 0.05  # of the weight; a fit that lacks so little is hardly worse for it
FITS = 4  # for each fold


def by_weighted_pairs(
    model: Any,
    members: Sequence[Member],
    outputs: Iterable[Array],
    X: Inputs,
    y: Target,
    groups: NDArray[np.intp],
    weights: Array,
    class_weights: Array,
) -> OutOfBag:
    """`by_pairs` on one row of each group of copies, which counts with the group's weight.

    Groups that no two members missed are left out of new fits, a fold at a time. Rows were drawn
    by `weights`. Of those, `class_weights` steer the training and do not weigh the errors.
    """
    _, first, groups = np.unique(groups, return_index=True, return_inverse=True)
    counted = np.divide(weights, class_weights, out=np.ones(len(weights)), where=class_weights > 0)
    shares, chances = (np.bincount(groups, one) / one.sum() for one in (counted, weights))
    # The estimate is quadratic in the errors, so this factor makes its means weighted ones.
    scale = np.sqrt(shares * np.count_nonzero(shares))

    times_unseen, squares = np.zeros(len(first)), np.zeros(len(first))

    def tested(output: Array, unseen: Mask) -> tuple[Array, Mask]:
        miss = np.where(unseen[:, None], scale[:, None] * (output - y.truth)[first], 0)
        times_unseen[:] += unseen
        squares[:] += (miss**2).sum(axis=1)
        return miss, ~unseen

    def misses() -> Iterator[tuple[Array, Mask]]:
        for member, output in zip(members, outputs, strict=True):
            unseen = shares > 0
            unseen[groups[member.rows]] = False
            yield tested(output, unseen)
        _check_rows(shares)
        rng, patterns = np.random.default_rng(0), cycle(members)
        for fold in _folds(chances, (times_unseen < 2) & (shares > 0), rng):
            left = np.where(fold[groups], 0, weights)
            for member in islice(patterns, FITS):
                rows = _draw(member.rows.size, weights, left, model.bootstrap, rng)
                yield tested(refitted(member.estimator, X[:, member.columns], y, rows), fold)

    found, size = by_pairs(misses()), len(members)
    _check_luck(shares[shares > 0], squares[shares > 0] / times_unseen[shares > 0])
    spread = found.ambiguity / (1 - 1 / found.size)
    return replace(found, ambiguity=spread * (1 - 1 / size), size=size)


def _effective_rows(shares: Array) -> int:
    """So many rows of equal weight would give as certain a mean."""
    return round(float(shares.sum() ** 2 / np.sum(shares**2)))


def _check_rows(shares: Array) -> None:
    if (rows := _effective_rows(shares)) < FEWEST_ROWS:
        raise TooFewRows(
            "model has too few rows to be tested on: with their sample weights and copies, they "
            f"count as {rows} different rows of equal weight, and {FEWEST_ROWS} are needed"
        )


def _check_luck(shares: Array, errors: Array) -> None:
    """Uneven weights can put nearly all of the error on a few rows."""
    if _effective_rows(shares) >= shares.size / 2:
        return
    # A few errors can be alike by chance, so those of heavy rows vary at least as Gaussian ones do.
    heavy = shares > shares.mean()
    gaussian = errors[heavy].sum() * np.sqrt(2 / _effective_rows(shares[heavy])) / errors.size
    luck = max(errors.std() / np.sqrt(errors.size), gaussian)
    if luck > MOST_LUCK * errors.mean():
        raise TooFewRows(
            "model has most of its error on a few rows with large sample weights or many copies, "
            f"so an estimate would be uncertain by {luck / errors.mean():.0%}: "
            "it needs more different rows of that kind"
        )


def _folds(shares: Array, wanted: Mask, rng: np.random.Generator) -> Iterator[Mask]:
    order = rng.permutation(np.flatnonzero(wanted))
    numbers = np.full(len(shares), -1)
    numbers[order] = (shares[order].cumsum() - shares[order]) // FOLD
    return (numbers == number for number in np.unique(numbers[order]))


def _draw(
    draws: int, weights: Array, left: Array, bootstrap: bool, rng: np.random.Generator
) -> NDArray[np.intp]:
    """A sample from the weights that are `left`, in which a row has about its usual chance."""
    if bootstrap:
        share = left.sum() / weights.sum()
    else:
        share = np.count_nonzero(left) / np.count_nonzero(weights)
    return rng.choice(len(left), max(1, round(share * draws)), bootstrap, left / left.sum())
