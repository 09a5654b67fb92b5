"""One trial's random draws: a teacher, its examples, and what each student gets to see."""

import math
from collections.abc import Callable
from functools import cache, cached_property

import numpy as np
from scipy.integrate import quad
from scipy.special import ndtr

from theory.checks import Array

TRANSFER: dict[str, Callable[[Array], Array]] = {
    "linear": lambda z: z,
    "tanh": np.tanh,
    "sign": np.sign,
    "relu": lambda z: np.maximum(z, 0),
}


class Worlds:
    """A batch of trials.

    Each trial has its own random streams, so results do not depend on how trials are batched.
    Fewer examples are a prefix of more, so the points of a sweep share their luck.
    """

    def __init__(
        self, seed: int, trials: range, students: int, examples: int, variances: Array, teacher: str
    ) -> None:
        self._seed, self._trials, self._students = seed, trials, students
        self.examples, self.variances = examples, variances
        self._inverse: tuple[tuple[int, float], Array] | None = None
        n = variances.size
        task = self._draw(0, examples + 1, n + 1)
        # Random signs give w₀² = N, and an output of variance 1 under any spectrum.
        self.teacher: Array = np.sign(task[:, 0, :n])  # (trials, N)
        self.inputs: Array = task[:, 1:, :n] * np.sqrt(variances / n)  # (trials, p, N), over √N
        self.clean = TRANSFER[teacher]((self.inputs @ self.teacher[..., None])[..., 0])
        self.label_noise = task[:, 1:, n]  # (trials, p), of variance 1

    @cached_property
    def example_luck(self) -> Array:
        """(trials, K, p): decides who sees an example."""
        return self._draw(1, self.examples, self._students).mT

    @cached_property
    def input_luck(self) -> Array:
        """(trials, K, N): decides who sees an input."""
        return self._draw(2, self.variances.size, self._students).mT

    @cached_property
    def kicks(self) -> Array:
        """(trials, K, N + p): becomes learning noise."""
        return self._draw(3, self.variances.size + self.examples, self._students).mT

    def kernel_inverse(self, examples: int, weight_decay: float) -> Array:
        """(λ + XXᵀ)⁻¹. The latest is kept, since a sweep over c asks for it again and again."""
        if self._inverse is None or self._inverse[0] != (examples, weight_decay):
            x = self.inputs[:, :examples]
            inverse = np.linalg.inv(x @ x.mT + weight_decay * np.eye(examples))
            self._inverse = (examples, weight_decay), inverse.astype(np.float64, copy=False)
        return self._inverse[1]

    def _draw(self, stream: int, rows: int, columns: int) -> Array:
        draws = np.empty((len(self._trials), rows, columns))
        for trial, own in zip(self._trials, draws, strict=True):
            np.random.default_rng((self._seed, trial, stream)).standard_normal(out=own)
        return draws


def whole_count(amount: Array | float) -> Array:
    """The nearest whole number, which is what can really be drawn."""
    return np.asarray(np.floor(amount + 0.5))


def example_counts(luck: Array, test_fraction: Array, sampling: str, endless: bool) -> Array:
    """How often each student sees each example: (trials, K, p)."""
    trials, students, p = luck.shape
    taken = whole_count((1 - test_fraction) * p)[:, None]
    place = np.arange(p)
    if sampling == "random":
        return _lucky(luck, taken)
    if sampling == "rotated":
        # An endless ensemble has arcs at every offset, so a sample of it has random ones.
        turn = ndtr(luck[..., :1]) if endless else np.arange(students)[:, None] / students
        outside = (place - np.floor(turn * p + 1e-9)) % p >= p - taken
        return np.broadcast_to(outside, luck.shape).astype(np.float64)
    drawn = np.minimum(ndtr(luck) * p, p - 1).astype(int)
    drawn += p * np.arange(trials * students).reshape(trials, students, 1)
    counts = np.bincount(drawn[:, place < taken].ravel(), minlength=luck.size)
    return counts.reshape(luck.shape).astype(np.float64)


def visible_inputs(worlds: Worlds, feature_fraction: Array) -> Array:
    """Which inputs each student sees: (trials, K, N)."""
    trials, n = worlds.teacher.shape
    if (feature_fraction == 1).all():
        return np.ones((trials, feature_fraction.size, n))
    return _lucky(worlds.input_luck, whole_count(feature_fraction * n)[:, None])


def _lucky(luck: Array, taken: Array) -> Array:
    """1 at the `taken` smallest entries of each row, 0 elsewhere."""
    chosen = np.empty(luck.shape)
    np.put_along_axis(chosen, np.argsort(luck), np.arange(luck.shape[-1]) < taken, axis=-1)
    return chosen


@cache
def teacher_moments(teacher: str) -> tuple[float, float]:
    """E[zφ(z)], and the mean square of φ(z) − that slope·z, for a Gaussian z."""

    def mean(function: Callable[[Array], Array]) -> float:
        def both_sides(z: float) -> float:
            return float(function(np.array([z, -z])).sum()) * math.exp(-z * z / 2)

        return quad(both_sides, 0, 12)[0] / math.sqrt(2 * math.pi)

    if teacher == "linear":
        return 1.0, 0.0
    phi = TRANSFER[teacher]
    slope = mean(lambda z: z * phi(z))
    return slope, mean(lambda z: (phi(z) - slope * z) ** 2)
