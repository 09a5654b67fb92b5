"""Overfitted curves through noisy points: an illustration in one dimension, not Eq. 16."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from theory.types import Array

__all__ = [
    "GRID",
    "POINTS",
    "TRUTH",
    "TYPICAL_SEED",
    "WIDTH",
    "NoisyCurve",
    "added_ranks",
    "draw_noisy_curve",
    "errors",
    "stacked_errors",
]

POINTS = 30
TYPICAL_SEED = 79  # of seeds 0 to 99, its errors are nearest to the medians
WIDTH = 0.04
_JITTER = 1e-9  # keeps the kernel matrix solvable without weight decay
_ADDED_POINTS, _DRAWS, _PRIOR, _SHAKEN_LABELS = 1, 2, 3, 4  # random streams
_CENTRES = np.linspace(-0.2, 1.2, 71)  # of bumps that add up to the kernel, to nine digits

GRID = np.linspace(0, 1, 161)
TRUTH = np.sin(2 * np.pi * GRID)


@dataclass(frozen=True)
class NoisyCurve:
    x: Array
    y: Array
    # (students, points), from 0 to POINTS − 1. Students who keep n see the ranks below n, so
    # adding or removing a point changes nothing else that a student sees.
    ranks: NDArray[np.intp]

    @cached_property
    def _among_points(self) -> Array:
        return kernel(self.x, self.x)

    @cached_property
    def _with_grid(self) -> Array:
        return kernel(self.x, GRID)

    def seen(self, n_seen: int) -> NDArray[np.bool_]:
        return self.ranks < n_seen

    def fits(self, n_seen: int, weight_decay: float, learner: str = "curves") -> Array:
        """Each student's outputs on GRID. The learner is "curves" or "trees"."""
        return (self._trees if learner == "trees" else self._curves)(
            self.seen(n_seen), weight_decay
        )

    def fits_by_count(self, n_seen: NDArray[np.intp], weight_decay: float, learner: str) -> Array:
        """`fits` for each of `n_seen`, with shape (len(n_seen), students, len(GRID)).

        In the order of a student's ranks, each kernel matrix is a corner of the next. So one
        Cholesky factor serves them all, and each further point adds one term to the curve.
        """
        if learner == "trees":
            return np.array([self.fits(int(count), weight_decay, learner) for count in n_seen])
        order = np.argsort(self.ranks, axis=1, kind="stable")
        gram = self._among_points + (weight_decay + _JITTER) * np.eye(len(self.x))
        whiten = np.linalg.inv(np.linalg.cholesky(gram[order[:, :, None], order[:, None, :]]))
        terms = (whiten @ self.y[order][..., None]) * (whiten @ self._with_grid[order])
        used = np.take_along_axis(self.ranks, order, axis=1)[:, None, :] < n_seen[:, None]
        by_student: Array = used.astype(float) @ terms
        return by_student.swapaxes(0, 1)

    def bagged(self, n_draws: int, seed: int) -> NDArray[np.intp]:
        """How often each student gets each point, in so many draws with repeats."""
        rng = np.random.default_rng([seed, _DRAWS])
        draws = rng.integers(POINTS, size=(len(self.ranks), 1, POINTS))[..., :n_draws]
        return np.asarray((draws == self.ranks[..., None]).sum(axis=-1))

    def noisy_fits(
        self, counts: NDArray[Any], weight_decay: float, temperature: float, seed: int
    ) -> Array:
        """Curves trained with learning noise, by students who get each point `counts` times.

        A student starts from a random curve of variance T/λ, and fits what that leaves of labels
        that are shaken with variance T. This samples the Gibbs distribution exactly.
        """
        if not temperature:
            return self._curves(counts, weight_decay)
        at_points, on_grid, shake = _learning_noise(tuple(self.x.tolist()), len(counts), seed)
        scale = np.sqrt(temperature / (weight_decay + _JITTER))
        left = self.y - scale * at_points + shake * np.sqrt(temperature / counts.clip(1))
        return np.asarray(scale * on_grid + self._curves(counts, weight_decay, left))

    def posterior(self, noise: float) -> tuple[Array, Array]:
        """The mean and the standard deviation on GRID of the Gaussian process with this kernel."""
        gram = self._among_points + (noise + _JITTER) * np.eye(len(self.x))
        whiten = np.linalg.inv(np.linalg.cholesky(gram))
        labels, cross = whiten @ self.y, whiten @ self._with_grid
        return labels @ cross, np.sqrt(np.maximum(1 - (cross**2).sum(axis=0), 0))

    def _curves(self, counts: NDArray[Any], weight_decay: float, y: Array | None = None) -> Array:
        """Gaussian-kernel ridge regression. Unseen points pad the systems to one size.

        `y` gives each student labels of its own.
        """
        seen = counts > 0
        chosen = np.argsort(~seen, axis=1, kind="stable")[:, : seen.sum(axis=1).max()]
        root = np.sqrt(np.take_along_axis(counts, chosen, axis=1), dtype=float)
        labels = self.y[chosen] if y is None else np.take_along_axis(y, chosen, axis=1)
        gram = self._among_points[chosen[:, :, None], chosen[:, None, :]]
        gram *= root[:, :, None] * root[:, None, :]
        gram += (weight_decay + _JITTER) * np.eye(chosen.shape[1])
        solved = np.linalg.solve(gram, (root * labels)[..., None])[..., 0]
        coefficients = np.zeros(seen.shape)
        np.put_along_axis(coefficients, chosen, root * solved, axis=1)
        return coefficients @ self._with_grid

    def _trees(self, seen: NDArray[np.bool_], weight_decay: float) -> Array:
        """Fully grown regression trees, written out, since a drag needs hundreds at a time.

        With one input, such a tree cuts halfway between all neighbouring points, so it answers
        with the nearest one's label, or the mean of several at one place. Weight decay on the
        leaves' values shrinks each to y/(1 + λ). A tree that saw nothing answers 0.
        """
        distinct_x, index_of_x = np.unique(self.x, return_inverse=True)
        at_x = index_of_x[:, None] == np.arange(len(distinct_x))
        counts, sums = seen @ at_x.astype(float), (seen * self.y) @ at_x
        fits = np.zeros((len(seen), len(GRID)))
        for fit, count, total in zip(fits, counts, sums, strict=True):
            if len(x := distinct_x[known := count > 0]):
                fit[:] = (total[known] / count[known])[((x[1:] + x[:-1]) / 2).searchsorted(GRID)]
        return fits / (1 + weight_decay)


def errors(fits: Array) -> tuple[float, float]:
    """The students' mean error against the true rule, and the error of their average."""
    alone, together = stacked_errors(fits)
    return float(alone), float(together)


def stacked_errors(fits: Array) -> Array:
    """The same two for a stack of ensembles, with shape (2, ...)."""
    miss = fits - TRUTH
    return np.array([np.mean(miss**2, (-2, -1)), np.mean(miss.mean(axis=-2) ** 2, -1)])


def draw_noisy_curve(noise: float, students: int, seed: int) -> NoisyCurve:
    rng = np.random.default_rng(seed)
    x = (np.arange(POINTS) + rng.random(POINTS)) / POINTS
    y = np.sin(2 * np.pi * x) + np.sqrt(noise) * rng.standard_normal(POINTS)
    return NoisyCurve(x, y, rng.random((students, POINTS)).argsort(axis=1).argsort(axis=1))


def added_ranks(point: int, students: int, seed: int) -> NDArray[np.intp]:
    """Who sees a further point: as for the others, a share 1 − c of the students on average."""
    return np.random.default_rng([seed, _ADDED_POINTS, point]).integers(POINTS, size=students)


@lru_cache(maxsize=16)  # it stays while a slider moves
def _learning_noise(x: tuple[float, ...], students: int, seed: int) -> tuple[Array, Array, Array]:
    """At variance 1: the students' first curves at `x` and on GRID, and their labels' shaking."""
    start = np.random.default_rng([seed, _PRIOR]).standard_normal((students, _CENTRES.size))
    shake = np.random.default_rng([seed, _SHAKEN_LABELS]).standard_normal((students, len(x)))
    return start @ _bumps(np.array(x)), start @ _BUMPS_ON_GRID, shake


def kernel(a: Array, b: Array) -> Array:
    return np.exp(-0.5 * ((a[:, None] - b) / WIDTH) ** 2)


def _bumps(x: Array) -> Array:
    """Features whose products give the kernel: `_bumps(a).T @ _bumps(b)` is `kernel(a, b)`."""
    height = np.sqrt((_CENTRES[1] - _CENTRES[0]) / WIDTH * np.sqrt(2 / np.pi))
    return np.asarray(height * kernel(_CENTRES, x) ** 2)


_BUMPS_ON_GRID = _bumps(GRID)
