"""The error of an ensemble of any size, from the rows that pairs of its members did not see."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from theory.arrays import numbers
from theory.checks import ensemble_size, scalar
from theory.types import Array

# For each member, its errors on the training rows, with any classes on a second axis, and which of
# those rows it saw.
Members = Iterable[tuple[Array, NDArray[np.bool_]]]

FEWEST_ROWS = 20  # a mean of 20 squared Gaussian errors is already uncertain by a third


class TooFewRows(ValueError):
    """Pairs of members share too few unseen rows for an estimate."""


@dataclass(frozen=True)
class OutOfBag:
    """The errors of a bagged ensemble at every size, from `out_of_bag`.

    They are mean squared errors on new rows, in y's units squared, label noise included. For a
    classifier they are Brier scores, summed over the classes.

    Attributes
    ----------
    mean_error : float
        ε̄, the mean error of one member.
    ambiguity : float
        ā, the variance of the `size` members' outputs around their average.
    size : int
        The number of members that were fitted. Their average has the error ε̄ − ā.
    rows : int
        The number of rows behind the estimate: those that at least two members did not see.

    Examples
    --------
    >>> import theory
    >>> from sklearn.datasets import load_diabetes
    >>> from sklearn.ensemble import RandomForestRegressor
    >>> X, y = load_diabetes(return_X_y=True)
    >>> found = theory.out_of_bag(RandomForestRegressor(10, random_state=0).fit(X, y), X, y)
    >>> print(round(found.mean_error - found.ambiguity) == round(found.error(found.size)))
    True
    """

    mean_error: float
    ambiguity: float
    size: int
    rows: int

    def error(self, size: ArrayLike) -> Array | np.float64:
        """The error of the average of `size` members that are made like the fitted ones.

        Parameters
        ----------
        size : int, math.inf or array_like
            K, which may be more or fewer than were fitted.

        Returns
        -------
        ndarray
            ε_kl + (ε_kk − ε_kl)/K, in the shape of `size`.

        Raises
        ------
        ValueError
            If a size is not a whole number of at least 1, or infinity.

        Examples
        --------
        >>> import theory
        >>> from sklearn.datasets import load_diabetes
        >>> from sklearn.ensemble import RandomForestRegressor
        >>> X, y = load_diabetes(return_X_y=True)
        >>> found = theory.out_of_bag(RandomForestRegressor(10, random_state=0).fit(X, y), X, y)
        >>> print(found.error([1, 10, 200]).round(-2))
        [6500. 3700. 3400.]
        """
        sizes = numbers("size", size)
        for one in sizes.flat if sizes.ndim else [size]:
            ensemble_size("size", one.item() if type(one) is np.float64 else one)
        return self._limit + self._spread / sizes

    def size_needed(self, within: float = 0.01) -> float:
        """How many members are enough.

        Parameters
        ----------
        within : float
            The share by which the error may exceed that of infinitely many members.

        Returns
        -------
        int or math.inf
            The least such K. It is infinite only if the estimate for infinitely many is 0.

        Raises
        ------
        ValueError
            If `within` is not a number above 0.

        Examples
        --------
        >>> import theory
        >>> from sklearn.datasets import load_diabetes
        >>> from sklearn.ensemble import RandomForestRegressor
        >>> X, y = load_diabetes(return_X_y=True)
        >>> found = theory.out_of_bag(RandomForestRegressor(10, random_state=0).fit(X, y), X, y)
        >>> print(found.size_needed(within=0.1))
        10
        """
        allowed = scalar("within", within, positive=True) * self._limit
        if self._spread <= allowed:
            return 1
        needed = self._spread / allowed if allowed else math.inf
        return math.ceil(needed) if needed < math.inf else needed

    @property
    def _spread(self) -> float:
        """ε_kk − ε_kl, the ambiguity of infinitely many members."""
        return self.ambiguity * self.size / (self.size - 1)

    @property
    def _limit(self) -> float:
        """ε_kl, the error of infinitely many members."""
        return max(self.mean_error - self._spread, 0.0)


def by_pairs(members: Members) -> OutOfBag:
    """The estimate from the rows that at least two members did not see.

    ε_kk and ε_kl are averaged within a row first, and then over the same rows. Their difference
    is then a variance, which the luck of the rows cannot make negative.
    """
    size, own, spread = _by_row(members)
    mean_error = float(own.mean())
    ambiguity = float(spread.mean().clip(0, mean_error)) * (1 - 1 / size)
    return OutOfBag(mean_error, ambiguity, size, own.size)


def standard_error(members: Members, size: float) -> float:
    """How far the luck of the rows moves the estimate of the error of `size` members."""
    _, own, spread = _by_row(members)
    return float(np.std(own - spread * (1 - 1 / size), ddof=1) / np.sqrt(own.size))


def _by_row(members: Members) -> tuple[int, Array, Array]:
    """The number of members, and each usable row's ε_kk and ε_kk − ε_kl."""
    size, count, total, squares = 0, np.zeros(1), np.zeros((1, 1)), np.zeros(1)
    for miss, seen in members:
        unseen_miss = np.where(seen[:, None], 0.0, miss.reshape(len(seen), -1))
        size, count, total = size + 1, count + ~seen, total + unseen_miss
        squares = squares + (unseen_miss**2).sum(axis=1)
    rows, usable = count.size, count >= 2
    count, total, squares = count[usable], (total[usable] ** 2).sum(axis=1), squares[usable]
    if count.size < FEWEST_ROWS:
        raise TooFewRows(
            f"model has too little out of bag: {count.size} of its {rows} rows were "
            f"unseen by two members, and {FEWEST_ROWS} are needed. Fit more members or more "
            "rows, or lower max_samples"
        )
    return size, squares / count, (squares - total / count) / (count - 1)
