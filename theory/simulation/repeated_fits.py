"""One model fitted to fresh data sets, alone and bagged, at every flexibility."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from theory.simulation.curve_fits import GRID, POINTS, TRUTH, draw_noisy_curve, kernel
from theory.types import Array

__all__ = [
    "FLEXIBILITIES",
    "MOST_SETS",
    "PENALTIES",
    "STUDENTS",
    "DataSet",
    "bias_and_variance",
    "draw_data_set",
    "fits_of",
    "students_of",
]

FLEXIBILITIES = np.arange(1, 21)  # a tree's leaves
PENALTIES = 10 ** (2 - FLEXIBILITIES / 4)  # a curve's, at each of those
STUDENTS = 25  # in a bagged fit
MOST_SETS = 50  # for each seed


@dataclass(frozen=True)
class DataSet:
    x: Array  # ascending
    y: Array
    samples: NDArray[np.intp]  # (STUDENTS, POINTS): the points that each student drew, ascending

    @property
    def counts(self) -> NDArray[np.intp]:
        """How often each student drew each point."""
        return np.asarray((self.samples[..., None] == np.arange(POINTS)).sum(axis=1))


def draw_data_set(noise: float, seed: int, index: int) -> DataSet:
    own_seed = seed * MOST_SETS + index
    drawn = draw_noisy_curve(noise, 1, own_seed)
    samples = np.random.default_rng([own_seed, 1]).integers(POINTS, size=(STUDENTS, POINTS))
    return DataSet(drawn.x, drawn.y, np.sort(samples))


def fits_of(learner: str, noise: float, seed: int, index: int) -> Array:
    """A data set's single fit and its bagged fit, with shape (2, flexibilities, GRID)."""
    if learner == "trees":
        return _tree_fits(noise, seed, index)
    clean, of_noise = _curve_fits(seed, index)
    return np.asarray(clean + np.sqrt(noise) * of_noise)


@lru_cache(maxsize=8)
def students_of(learner: str, noise: float, seed: int, index: int) -> Array:
    """What that bagged fit averages, with shape (STUDENTS, flexibilities, GRID)."""
    data = draw_data_set(noise, seed, index)
    return (_trees if learner == "trees" else _curves)(data.x, data.y, data.samples)


def bias_and_variance(fits: Array) -> Array:
    """The squared bias and the variance over the first axis. They add up to the mean error."""
    return np.array([((fits.mean(axis=0) - TRUTH) ** 2).mean(-1), fits.var(axis=0).mean(-1)])


@lru_cache(maxsize=4 * MOST_SETS)
def _tree_fits(noise: float, seed: int, index: int) -> Array:
    data = draw_data_set(noise, seed, index)
    return _single_and_bagged(_trees(data.x, data.y, _after_all_points(data.samples)))


@lru_cache(maxsize=4 * MOST_SETS)
def _curve_fits(seed: int, index: int) -> Array:
    """Curves are linear in the labels, so fits to the rule and to the noise serve every σ²."""
    clean, noisy = draw_data_set(0, seed, index), draw_data_set(1, seed, index)
    labels = np.array([clean.y, noisy.y - clean.y])
    fits = _curves(clean.x, labels, _after_all_points(clean.samples))
    return np.array([_single_and_bagged(one) for one in fits])


def _after_all_points(samples: NDArray[np.intp]) -> NDArray[np.intp]:
    return np.vstack([np.arange(POINTS), samples])


def _single_and_bagged(fits: Array) -> Array:
    return np.array([fits[0], fits[1:].mean(axis=0)])


def _curves(x: Array, y: Array, samples: NDArray[np.intp]) -> Array:
    """Kernel ridge regression on each sample. One eigendecomposition serves all the penalties."""
    values, vectors = np.linalg.eigh(kernel(x, x)[samples[:, :, None], samples[:, None, :]])
    shrunk = y[..., samples][..., None, :] @ vectors / (values[:, None] + PENALTIES[:, None])
    return np.asarray(shrunk @ vectors.swapaxes(1, 2) @ kernel(x, GRID)[samples])


def _trees(x: Array, y: Array, samples: NDArray[np.intp]) -> Array:
    """Regression trees that always make the cut that lowers their squared error most.

    They are scikit-learn's with `max_leaf_nodes`, written out since a drag needs thousands.
    """
    rows, places = np.arange(len(samples))[:, None], np.arange(POINTS + 1)
    sums = np.pad(y[samples].cumsum(axis=1), ((0, 0), (1, 0)))
    between_points = np.diff(samples, prepend=samples[:, :1]) > 0
    cuts = np.tile(places % POINTS == 0, (len(samples), 1))  # cut i lies before draw i
    levels = []
    for _ in FLEXIBILITIES:
        # For each draw, where its leaf starts and ends.
        start = np.maximum.accumulate(cuts * places, axis=1)[:, :-1]
        end = np.minimum.accumulate(np.where(cuts, places, POINTS)[:, :0:-1], axis=1)[:, ::-1]
        before, left, size = sums[rows, start], places[:-1] - start, end - start
        means = (sums[rows, end] - before) / size
        levels.append(means)
        gains = (sums[:, :-1] - before - left * means) ** 2 * size / np.maximum(left, 1)
        gains *= between_points * (left > 0) / (size - left)
        cuts[rows[:, 0], gains.argmax(axis=1)] = True
    nearest = [((at[1:] + at[:-1]) / 2).searchsorted(GRID) for at in x[samples]]
    return np.stack(levels, axis=2)[rows, nearest].swapaxes(1, 2)
