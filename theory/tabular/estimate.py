"""A measured number with its standard error, and what heavy tails do to it."""

import math
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import betainc, ndtr, stdtrit

from theory.types import Array, Rows

MIN_ROWS = 8  # the fewest that leave two rows to judge on
CLEAR = 2  # standard errors beyond which a difference is not put down to chance


@dataclass(frozen=True)
class Estimate:
    value: float
    standard_error: float
    consistent: bool = False  # row after row shows its sign, however uncertain its size is
    samples: float = math.inf  # the independent rows or groups behind the standard error

    @property
    def clear(self) -> float:
        """The standard errors that chance exceeds as seldom as two known ones: Student's t."""
        return float(stdtrit(max(1, self.samples - 1), float(ndtr(CLEAR))))

    @property
    def clearly_positive(self) -> bool:
        return self.value > (0 if self.consistent else self.clear * self.standard_error)

    @property
    def clearly_negative(self) -> bool:
        return self.value < (0 if self.consistent else -self.clear * self.standard_error)


@dataclass(frozen=True)
class Outlier:
    """A row that makes most of a mean squared error."""

    row: int
    share: float


def mean_of(samples: Array, groups: Rows | None) -> Estimate:
    """The rows of a group err together, so the standard error comes from the groups' totals."""
    totals = _totals(samples - samples.mean(), groups)
    spread = math.sqrt(totals @ totals * len(totals) / max(1, len(totals) - 1))
    return Estimate(float(samples.mean()), spread / len(samples), samples=len(totals))


def _totals(samples: Array, groups: Rows | None) -> Array:
    """None says that each row is a group of its own."""
    if groups is None:
        return samples
    return np.asarray(np.bincount(groups, samples)[np.bincount(groups) > 0], np.float64)


def paired_gain(baseline: Array, candidate: Array, groups: Rows | None) -> Estimate:
    """How far the candidate's squared errors lie below the baseline's, row by row."""
    differences = baseline - candidate
    gain, gains = mean_of(differences, groups), _totals(differences, groups)
    # Two routes to one model differ by rounding, which can look significant.
    if abs(gain.value) <= 1e-7 * baseline.mean():
        return Estimate(0.0, gain.standard_error)
    # One huge gain is its own standard error, so Wilcoxon's signed ranks are asked as well.
    if abs(gains.sum()) <= 0.8 * np.abs(gains).sum():
        return gain
    signs = np.sign(gain.value) * np.sign(gains[np.argsort(np.abs(gains))])
    ranks = signs[signs != 0] * np.arange(1, np.count_nonzero(signs) + 1)
    return replace(gain, consistent=bool(ranks.sum() > CLEAR * np.linalg.norm(ranks)))


def outlier(row: int, largest: float, total: float, rows: int) -> Outlier | None:
    """`row`, if its squared error is over half of the total and beyond chance (Cochran's test)."""
    share = min(largest / total, 1) if total > 0 else 0
    chance = rows * betainc((rows - 1) / 2, 0.5, 1 - share)
    return Outlier(int(row), float(share)) if share > 0.5 and chance < 1e-3 else None
