"""The students' outputs at a new input, which are jointly Gaussian with the teacher's field."""

from dataclasses import dataclass

import numpy as np

from theory.ensemble import Ensemble
from theory.exact import pairs
from theory.exact.fixed_point import mean_over_inputs
from theory.exact.hidden_layer import layer_variance
from theory.exact.nonlinear import LINEAR_PART_AND_REST
from theory.exact.students import solve_students
from theory.limits import over, times
from theory.types import Array

_ROUNDING = 1e-14


@dataclass(frozen=True)
class Moments:
    """Q_kl = R_k R_l + `own` or `cross`. Taking Q from ε_kl would lose a small one to rounding."""

    overlap: Array  # R_k, over (..., kinds): the part of an output that follows the teacher's field
    own: Array  # Q_kk − R_k², over (..., kinds)
    cross: Array  # Q_kl − R_k R_l, over (..., kinds, kinds)

    @property
    def scatter(self) -> Array:
        """d = Q − q of identical students: the variance of their outputs at one input."""
        own, cross = self.own[..., 0], self.cross[..., 0, 0]
        apart = own > cross * (1 + _ROUNDING)
        return np.where(apart, own, 0) - np.where(apart, cross, 0)


def output_moments(e: Ensemble, alike: bool) -> Moments:
    students, noise = solve_students(e), e.noise[..., None]
    h, f, s = students.fixed, students.features, students.signal
    gain, _ = LINEAR_PART_AND_REST[e.teacher]
    alone, amplification = pairs.with_itself(e, students)
    pair = pairs.with_another(e, students)
    between = pairs.between_students(e, students, pair, alike)

    learned = mean_over_inputs(h, s)
    own = (
        gain * f * (1 - f) * mean_over_inputs(h * h, s)
        + times(alone.bias + noise, amplification)
        + over(e.temperature, students.inverse_G)
    )
    cross = times(pair.bias + noise[..., None], between)
    if students.layer:
        own = own + layer_variance(e, students, alone.bias, amplification)
    if s.size > 1:  # a student who learns strong inputs better points beside the teacher
        uneven = f[..., None] * (h - learned[..., None]) * np.sqrt(s)
        askew = gain * (uneven @ uneven.mT) / s.size
        own, cross = own + np.einsum("...kk->...k", askew), cross + askew
    overlap = np.where(students.test_fraction < 1, gain**0.5 * f * learned, 0)
    return Moments(overlap, own, cross)
