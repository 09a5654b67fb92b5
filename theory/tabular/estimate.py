"""A measured number with its standard error."""

import math
from dataclasses import dataclass

from theory.checks import Array

MIN_ROWS = 8  # the fewest that leave two rows to judge on
CLEAR = 2  # standard errors beyond which a difference is not put down to chance


@dataclass(frozen=True)
class Estimate:
    value: float
    standard_error: float

    @property
    def clearly_positive(self) -> bool:
        return self.value > CLEAR * self.standard_error

    @property
    def clearly_negative(self) -> bool:
        return self.value < -CLEAR * self.standard_error


def mean_of(samples: Array) -> Estimate:
    return Estimate(float(samples.mean()), float(samples.std(ddof=1)) / math.sqrt(len(samples)))


def paired_gain(baseline: Array, candidate: Array) -> Estimate:
    """How far the candidate's squared errors lie below the baseline's, row by row."""
    gain = mean_of(baseline - candidate)
    # Two routes to one model differ by rounding, which can look significant.
    return gain if abs(gain.value) > 1e-7 * baseline.mean() else Estimate(0.0, gain.standard_error)
