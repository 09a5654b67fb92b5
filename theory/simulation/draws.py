"""The random draws of some trials: a teacher, its examples, and what each student gets to see."""

import math
from enum import IntEnum
from functools import cached_property

import numpy as np

from theory.ensemble import Ensemble, shape_of
from theory.simulation.sampling import example_counts, random_subsets, whole_count
from theory.simulation.transfer import TRANSFER
from theory.types import Array

SAMPLE_OF_ENDLESS = 8  # students trained for size=inf; any two of them give an unbiased estimate


class Stream(IntEnum):
    """What a trial draws. Take new numbers from a new member, never from `default_rng(seed)`.

    NumPy pads a seed with zeros, so that generator is the TASK stream of trial 0.
    """

    TASK = 0
    EXAMPLE_KEYS = 1
    INPUT_KEYS = 2
    LEARNING_NOISE = 3
    EXPERIMENT = 4  # Langevin noise or unlabeled inputs; no result uses both
    TEST_INPUTS = 5
    HIDDEN_LAYER = 6


def trained_size(ensemble: Ensemble) -> int:
    """K, or for an infinite ensemble a sample with at least two students of each kind."""
    if isinstance(ensemble.size, np.ndarray):
        raise ValueError("a simulation needs a single size, not a sweep: run one for each size")
    if ensemble.size < math.inf:
        return int(ensemble.size)
    kinds = shape_of(ensemble)[-1]
    return kinds * max(2, math.ceil(SAMPLE_OF_ENDLESS / kinds))


class Draws:
    """A batch of trials.

    Each trial has its own random streams, so results do not depend on how trials are batched.
    Fewer examples are a prefix of more, so the points of a sweep share their random numbers.
    """

    def __init__(
        self, ensemble: Ensemble, n_inputs: int, seed: int, trials: range, test_points: int = 0
    ) -> None:
        e, n = ensemble, n_inputs
        # By default so many that they add little to the spread between trials.
        self._test_points = test_points or max(200, 4 * n)
        self._ensemble, self._seed, self._trials = e, seed, trials
        self._inverse: tuple[tuple[int, float], Array] | None = None
        self.students, self.examples = trained_size(e), int(whole_count(e.alpha.max() * n))
        self.variances = np.ones(n) if e.spectrum is None else e.spectrum
        if self.variances.size != n:
            raise ValueError(f"spectrum lists {self.variances.size} variances, but n_inputs is {n}")
        task = self.normal(Stream.TASK, self.examples + 1, n + 1)
        # Random signs give w₀² = N, and an output of variance 1 under any spectrum.
        self.teacher: Array = np.sign(task[:, 0, :n])  # (trials, N)
        if e.teacher_weights is not None:
            self.teacher *= e.teacher_weights
        self.inputs: Array = task[:, 1:, :n] * np.sqrt(self.variances / n)  # (trials, p, N), x/√N
        self.clean = self.teacher_outputs(self.inputs)
        self.label_noise = task[:, 1:, n]  # (trials, p), of variance 1

    def normal(self, stream: Stream, *shape: int) -> Array:
        """Standard Gaussians of shape (trials, *shape), from the start of each trial's stream."""
        draws = np.empty((len(self._trials), *shape))
        for trial, own in zip(self._trials, draws, strict=True):
            np.random.default_rng((self._seed, trial, stream.value)).standard_normal(out=own)
        return draws

    def fresh_inputs(self, stream: Stream, count: int) -> Array:
        """(trials, count, N), distributed like `inputs` but independent of them."""
        n = self.variances.size
        return self.normal(stream, count, n) * np.sqrt(self.variances / n)

    def teacher_outputs(self, inputs: Array) -> Array:
        """Labels without noise: (trials, points, N) → (trials, points)."""
        return TRANSFER[self._ensemble.teacher]((inputs @ self.teacher[..., None])[..., 0])

    def labels(self) -> Array:
        """(trials, p), with noise, for an ensemble that is not a sweep."""
        return self.clean + np.sqrt(self._ensemble.noise) * self.label_noise

    def example_counts(self, test_fraction: Array, examples: int | None = None) -> Array:
        """How often each student sees each of the first `examples`: (trials, K, p)."""
        e, c = self._ensemble, test_fraction + np.zeros(self.students)
        return example_counts(self._example_keys[..., :examples], c, e.sampling, e.size == math.inf)

    def visible_inputs(self, feature_fraction: Array) -> Array:
        """Which inputs each student sees: (trials, K, N)."""
        trials, n = self.teacher.shape
        if (feature_fraction == 1).all():
            return np.ones((trials, self.students, n))
        return random_subsets(self._input_keys, whole_count(feature_fraction * n)[..., None])

    def hidden_layer(self, index: int, student: int, units: int) -> tuple[Array, Array]:
        """F (units, N) in this batch's trial `index`, and learning noise for its output weights.

        A narrower layer is the first rows of a wider one.
        """
        key = self._seed, self._trials[index], Stream.HIDDEN_LAYER.value, student
        rows = np.random.default_rng(key).standard_normal((units, self.variances.size + 1))
        return rows[:, :-1], rows[:, -1]

    @cached_property
    def test_inputs(self) -> Array:
        """(trials, P, N)."""
        return self.fresh_inputs(Stream.TEST_INPUTS, self._test_points)

    @cached_property
    def test_labels(self) -> Array:
        """(trials, P), without noise."""
        return self.teacher_outputs(self.test_inputs)

    @cached_property
    def learning_noise(self) -> Array:
        """(trials, K, N + p), of variance 1."""
        rows = self.variances.size + self.examples
        return self.normal(Stream.LEARNING_NOISE, rows, self.students).mT

    def kernel_inverse(self, examples: int, weight_decay: float) -> Array:
        """(λ + XXᵀ)⁻¹. The latest is kept, since a sweep over c asks for it again and again."""
        if self._inverse is None or self._inverse[0] != (examples, weight_decay):
            x = self.inputs[:, :examples]
            inverse = np.linalg.inv(x @ x.mT + weight_decay * np.eye(examples))
            self._inverse = (examples, weight_decay), inverse.astype(np.float64, copy=False)
        return self._inverse[1]

    @cached_property
    def _example_keys(self) -> Array:
        return self.normal(Stream.EXAMPLE_KEYS, self.examples, self.students).mT

    @cached_property
    def _input_keys(self) -> Array:
        return self.normal(Stream.INPUT_KEYS, self.variances.size, self.students).mT
