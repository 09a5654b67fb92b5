"""Overfitted curves through noisy points: an illustration in one dimension, not Eq. 16."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from theory.types import Array

__all__ = [
    "GRID",
    "POINTS",
    "TRUTH",
    "TYPICAL_SEED",
    "NoisyCurve",
    "added_ranks",
    "draw_noisy_curve",
    "errors",
    "stacked_errors",
]

POINTS = 30
TYPICAL_SEED = 79  # of seeds 0 to 99, its errors are nearest to the medians
_WIDTH = 0.04
_JITTER = 1e-9  # keeps the kernel matrix solvable without weight decay
_ADDED_POINTS = 1  # the stream of their ranks

GRID = np.linspace(0, 1, 161)
TRUTH = np.sin(2 * np.pi * GRID)


@dataclass(frozen=True)
class NoisyCurve:
    x: Array
    y: Array
    # (students, points), from 0 to POINTS − 1. Students who keep n see the ranks below n, so
    # adding or removing a point changes nothing else that a student sees.
    ranks: NDArray[np.intp]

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
        gram = _kernel(self.x, self.x) + (weight_decay + _JITTER) * np.eye(len(self.x))
        whiten = np.linalg.inv(np.linalg.cholesky(gram[order[:, :, None], order[:, None, :]]))
        terms = (whiten @ self.y[order][..., None]) * (whiten @ _kernel(self.x, GRID)[order])
        used = np.take_along_axis(self.ranks, order, axis=1)[:, None, :] < n_seen[:, None]
        by_student: Array = used.astype(float) @ terms
        return by_student.swapaxes(0, 1)

    def _curves(self, seen: NDArray[np.bool_], weight_decay: float) -> Array:
        """Gaussian-kernel ridge regression. Unseen points pad the systems to one size."""
        chosen = np.argsort(~seen, axis=1, kind="stable")[:, : seen.sum(axis=1).max()]
        real = np.take_along_axis(seen, chosen, axis=1)
        gram = _kernel(self.x, self.x)[chosen[:, :, None], chosen[:, None, :]]
        gram *= real[:, :, None] & real[:, None, :]
        gram += (weight_decay + _JITTER) * np.eye(chosen.shape[1])
        solved = np.linalg.solve(gram, (real * self.y[chosen])[..., None])[..., 0]
        coefficients = np.zeros(seen.shape)
        np.put_along_axis(coefficients, chosen, solved, axis=1)
        return coefficients @ _kernel(self.x, GRID)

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


def _kernel(a: Array, b: Array) -> Array:
    return np.exp(-0.5 * ((a[:, None] - b) / _WIDTH) ** 2)
