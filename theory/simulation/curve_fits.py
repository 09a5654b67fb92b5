"""Overfitted curves through noisy points: an illustration in one dimension, not Eq. 16."""

from dataclasses import dataclass

import numpy as np

from theory.checks import Array

POINTS = 30
TYPICAL_SEED = 79  # of seeds 0 to 99, its errors are nearest to the medians
_WIDTH = 0.04
_JITTER = 1e-9  # keeps the kernel matrix solvable without weight decay

GRID = np.linspace(0, 1, 161)
TRUTH = np.sin(2 * np.pi * GRID)


@dataclass(frozen=True)
class NoisyCurve:
    x: Array
    y: Array
    order: np.ndarray  # (students, POINTS); a student who keeps n points keeps the first n

    def fits(self, kept: int, weight_decay: float, learner: str = "curves") -> Array:
        """Each student's outputs on GRID. The learner is "curves" or "trees"."""
        return (self._trees if learner == "trees" else self._curves)(kept, weight_decay)

    def _curves(self, kept: int, weight_decay: float) -> Array:
        """Gaussian-kernel ridge regression."""
        seen = self.order[:, :kept]
        gram = _kernel(self.x, self.x)[seen[:, :, None], seen[:, None, :]]
        gram += (weight_decay + _JITTER) * np.eye(kept)
        coefficients = np.zeros(self.order.shape)
        solved = np.linalg.solve(gram, self.y[seen, None])[..., 0]
        np.put_along_axis(coefficients, seen, solved, axis=1)
        return coefficients @ _kernel(self.x, GRID)

    def _trees(self, kept: int, weight_decay: float) -> Array:
        """Fully grown regression trees, written out, since a drag needs hundreds at a time.

        With one input, such a tree cuts halfway between all neighbouring points. Weight decay on
        the leaves' values shrinks each from its one label y to y/(1 + λ).
        """
        seen = np.sort(self.order[:, :kept], axis=1)  # x is in rising order
        cuts = (self.x[seen[:, 1:]] + self.x[seen[:, :-1]]) / 2
        leaves = np.array([row.searchsorted(GRID) for row in cuts])
        return np.take_along_axis(self.y[seen] / (1 + weight_decay), leaves, axis=1)

    def errors(
        self, kept: int, weight_decay: float, learner: str = "curves"
    ) -> tuple[float, float]:
        """The students' mean error against the true rule, and the error of their average."""
        miss = self.fits(kept, weight_decay, learner) - TRUTH
        return float(np.mean(miss**2)), float(np.mean(miss.mean(axis=0) ** 2))


def draw_noisy_curve(noise: float, students: int, seed: int) -> NoisyCurve:
    rng = np.random.default_rng(seed)
    x = (np.arange(POINTS) + rng.random(POINTS)) / POINTS
    y = np.sin(2 * np.pi * x) + np.sqrt(noise) * rng.standard_normal(POINTS)
    return NoisyCurve(x, y, rng.random((students, POINTS)).argsort(axis=1))


def _kernel(a: Array, b: Array) -> Array:
    return np.exp(-0.5 * ((a[:, None] - b) / _WIDTH) ** 2)
