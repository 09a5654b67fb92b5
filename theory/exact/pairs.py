"""Eq. 16 for a pair of students, as ε_kl = B + (B + σ²)·γ/(1 − γ).

B is the bias product, ρ_k ρ_l in the paper, and γ = (1 − ρ_k)(1 − ρ_l) α_kl/(α_k α_l). Every kind
of ensemble enters through `Students` and through the overlap α_kl/(α_k α_l).
"""

from dataclasses import dataclass

import numpy as np

from theory.ensemble import Ensemble
from theory.exact.fixed_point import mean_over_inputs
from theory.exact.nonlinear import LINEAR_PART_AND_REST
from theory.exact.students import Students
from theory.limits import over, times
from theory.types import Array

MOST_ROTATIONS = 1_000_000  # beyond this, a mean over the arcs' offsets is taken as an integral


@dataclass(frozen=True)
class Pair:
    """What two students have in common before their examples are compared."""

    bias: Array  # B
    features: Array | float  # f_kl, the share of inputs that both see
    fixed: Array  # ⟨h_k h_l⟩
    free: Array  # 1 − ⟨h_k h_l⟩

    def gamma(self, overlap: Array) -> tuple[Array, Array]:
        """γ and 1 − γ. Near γ = 1 the subtraction would lose every digit."""
        w = overlap * self.features
        gamma = w * self.fixed
        return gamma, np.where(w < 2, np.maximum(1 - w + w * self.free, 0), 1 - gamma)

    def amplification(self, overlap: Array) -> Array:
        """γ/(1 − γ): how much of the noise, and of the bias, turns into variance."""
        return over(*self.gamma(overlap))


def with_itself(ensemble: Ensemble, students: Students) -> tuple[Pair, Array]:
    """The diagonal, over (..., kinds), and its amplification."""
    h, r, f, s = students.fixed, students.free, students.features, students.signal
    gain, rest = LINEAR_PART_AND_REST[ensemble.teacher]
    bias = rest + gain * (1 - f + f * mean_over_inputs(r * r, s))
    pair = Pair(bias, 1, mean_over_inputs(h * h), mean_over_inputs(r + h * r))
    # Dividing f here keeps the product exactly 1 at the threshold α_k = f.
    return pair, pair.amplification(f / np.maximum(students.effective_examples, 1e-200))


def with_another(ensemble: Ensemble, students: Students) -> Pair:
    """Two different students, over (..., kinds, kinds)."""
    h, r, s = students.fixed, students.free, students.signal
    f = students.features[..., None]
    gain, rest = LINEAR_PART_AND_REST[ensemble.teacher]
    missed = 1 - f + f * r if s.size == 1 else (1 - f + f * r) * np.sqrt(s)
    free = _mean_product(r, 1 + h)
    return Pair(
        bias=rest + gain * _mean_product(missed, missed),
        features=f * f.mT,
        fixed=_mean_product(h, h),
        free=free if free.shape[-1] == 1 else (free + free.mT) / 2,
    )


def _mean_product(a: Array, b: Array) -> Array:
    return a * b.mT if a.shape[-1] == 1 else a @ b.mT / a.shape[-1]


def between_students(ensemble: Ensemble, students: Students, pair: Pair, alike: bool) -> Array:
    """The amplification of each pair: (..., K, K), or (..., kinds, kinds) if order is no matter.

    For students who are `alike` it is the mean over pairs, which needs no K×K matrix.
    """
    alpha, size = ensemble.alpha[..., None, None], ensemble.size
    if ensemble.sampling != "rotated":
        return pair.amplification(1 / alpha)  # Eq. 17
    c = students.test_fraction[..., None]
    if not isinstance(size, np.ndarray) and size > MOST_ROTATIONS:
        return _over_all_rotations(pair, alpha, c)
    if alike:
        return _over_rotations(pair, alpha, c, np.asarray(size)[..., None, None])
    return pair.amplification(_overlap(alpha, c, shared_by_rotation(c, int(size))))


def offset_count(size: Array | float) -> int:
    """The most offsets between two arcs that `between_students` sums over."""
    return int(np.where(size <= MOST_ROTATIONS, size, 1).max())


def shared_by_rotation(c: Array, size: int) -> Array:
    """α_kl/α when student k holds out the arc [k/K, k/K + c_k); `c` is a column."""
    place = np.arange(size)
    shared = _shared(c, c.mT, (place - place[:, None]) % size / size)
    return (shared + shared.mT) / 2


def _shared(first: Array, second: Array, shift: Array) -> Array:
    """The length of a unit circle outside both [0, first) and [shift, shift + second)."""
    before: Array = np.maximum(shift - np.maximum(first, shift + second - 1), 0)
    after: Array = np.maximum(1 - np.maximum(first, shift + second), 0)
    return before + after


def _overlap(alpha: Array, c: Array, shared: Array) -> Array:
    return shared / np.maximum(alpha * ((1 - c) * (1 - c.mT)), 1e-200)


def _over_rotations(pair: Pair, alpha: Array, c: Array, size: Array) -> Array:
    """The mean over the K − 1 offsets between the arcs of two like students."""
    many = size > MOST_ROTATIONS
    offsets, size = np.arange(1, offset_count(size)), np.where(many, 1, size)
    each = pair.amplification(_overlap(alpha, c, _shared(c, c, offsets / size)))
    total: Array = np.where(offsets < size, each, 0).sum(axis=-1, keepdims=True)
    mean = total / np.maximum(size - 1, 1)
    return np.where(many, _over_all_rotations(pair, alpha, c), mean) if many.any() else mean


def _over_all_rotations(pair: Pair, alpha: Array, c: Array) -> Array:
    """As one arc turns, the shared length rests at its extremes and moves evenly between them."""
    most, least = 1 - np.maximum(c, c.mT), np.maximum(1 - (c + c.mT), 0)
    at_most, at_least = np.abs(c - c.mT), np.abs(1 - (c + c.mT))
    top, low_slack = pair.gamma(_overlap(alpha, c, most))
    bottom, high_slack = pair.gamma(_overlap(alpha, c, least))
    # The mean of 1/(1 − γ) along a straight line in γ is a logarithm.
    growth = over(top - bottom, low_slack)
    with np.errstate(divide="ignore", invalid="ignore"):
        moving = np.where(growth > 0, np.log1p(growth) / (top - bottom), 1 / high_slack) - 1
    return (
        times(at_most, over(top, low_slack))
        + times(at_least, over(bottom, high_slack))
        + times(2 * np.minimum(np.minimum(c, c.mT), most), np.maximum(moving, 0))
    )
