"""Scores of outputs in 0…1 against labels 0 and 1. Members are rows, and points are columns."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from components.calculations.tables import Array

TIE = 1e-12  # an output this near ½ is ½ but for rounding, as a mean of leaves’ fractions can be
FLOOR = 0.001  # the log loss takes no probability nearer to 0 or 1
BINS = 10


def answers(outputs: Array) -> Array:
    """The label that each output favours, or ½ for a tie."""
    halves = np.add(outputs > 0.5 + TIE, outputs >= 0.5 - TIE, dtype=np.int8)
    return np.asarray(0.5 * halves, np.float64)


def mistakes(outputs: Array, labels: NDArray[Any]) -> Array:
    """1 for each wrong answer, and ½ for a tie."""
    return np.asarray(np.abs(answers(outputs) - labels))


def combined(outputs: Array, rule: str) -> Array:
    """The members' average output, or the share of their votes that go to label 1."""
    return np.asarray((answers(outputs) if rule == "vote" else outputs).mean(axis=0))


def mistake_rates(outputs: Array, labels: NDArray[Any]) -> dict[str, Array]:
    """For the first 1, 2, … members: their mean rate, and those of their average and their vote."""
    first = np.tri(len(outputs))  # a product is quicker than a cumulative sum down the rows
    sizes, signs = first.sum(axis=1), 2.0 * labels - 1

    def count(said: Array) -> Array:
        # A sum of halves is exact, so equal counts give equal rates.
        return np.asarray(labels.sum() - said @ signs)

    votes, means = answers(outputs), first / sizes[:, None]
    return {
        "member": count(votes).cumsum() / (sizes * labels.size),
        "average": count(answers(means @ outputs)) / labels.size,
        "vote": count(answers(means @ votes)) / labels.size,
    }


def log_loss(outputs: Array, labels: NDArray[Any]) -> float:
    """The mean of −ln(the probability given to the true label), over all points and members."""
    given = np.abs(outputs - (1.0 - labels))
    return float(-np.log(given.clip(FLOOR, 1 - FLOOR, out=given), out=given).mean())


class Calibration(NamedTuple):
    """One entry for each bin of outputs that is not empty."""

    predicted: Array  # the mean output
    observed: Array  # the share of label 1
    stderr: Array
    counts: NDArray[np.intp]


def calibration(outputs: Array, labels: NDArray[Any]) -> Calibration:
    """In bins of equal width. An output on an edge, such as 3 votes of 10, is in the lower bin."""
    bins = np.searchsorted(np.arange(1, BINS) / BINS + TIE, outputs)
    counts = np.bincount(bins)
    total, ones = (np.bincount(bins, values)[counts > 0] for values in (outputs, labels))
    counts = counts[counts > 0]
    # With one more point of each label, a thin bin whose labels agree does not look certain.
    share = (ones + 1) / (counts + 2)
    stderr = np.sqrt(share * (1 - share) / (counts + 2))
    return Calibration(total / counts, ones / counts, stderr, counts)
