"""Measure an ensemble's error by training it: the exact theory's twin at finite N."""

import math
from dataclasses import dataclass

import numpy as np

from theory.checks import Array, whole
from theory.decomposition import quadratic_form
from theory.ensemble import Ensemble, shape_of
from theory.simulation.ridge import train_students
from theory.simulation.world import (
    Worlds,
    example_counts,
    teacher_moments,
    visible_inputs,
    whole_count,
)

SAMPLE_OF_ENDLESS = 8  # students trained for size=inf; any two of them give an unbiased estimate
_BATCH_FLOATS = 150_000


@dataclass(frozen=True)
class Simulation:
    """The uniformly weighted ensemble's error, without σ², over independent trials."""

    errors: Array  # (trials, ...)
    error_matrices: Array  # (trials, ..., K, K)

    @property
    def error(self) -> Array:
        return self.errors.mean(axis=0)  # type: ignore[no-any-return]

    @property
    def standard_error(self) -> Array:
        """∞ where the error diverges, or where one trial leaves the spread unknown."""
        count = len(self.errors)
        with np.errstate(invalid="ignore", divide="ignore", over="ignore"):
            spread = np.sqrt(((self.errors - self.error) ** 2).sum(axis=0) / (count * (count - 1)))
        return np.where(np.isnan(spread), np.inf, spread)[()]


def simulate(
    ensemble: Ensemble,
    n_inputs: int = 50,
    trials: int = 100,
    seed: int = 0,
    *,
    first_trial: int = 0,
) -> Simulation:
    """Draw a teacher, round(αN) examples and the students' subsets, train, and repeat.

    A trial depends only on `seed` and its number, so `first_trial` continues an earlier run.
    """
    e = ensemble
    n, count = whole("n_inputs", n_inputs, 1), whole("trials", trials, 1)
    seed, first = whole("seed", seed, 0), whole("first_trial", first_trial, 0)
    variances = input_variances(e, n)
    *sweep, kinds = shape_of(e)
    endless = e.size == math.inf
    size = kinds * max(2, -(-SAMPLE_OF_ENDLESS // kinds)) if endless else int(e.size)

    def per_student(values: Array) -> Array:
        return np.tile(np.broadcast_to(values, (*sweep, kinds)).reshape(-1, kinds), size // kinds)

    examples = whole_count(per_student(e.alpha[..., None]) * n)
    fitted = (examples, *map(per_student, (e.weight_decay, e.test_fraction, e.feature_fraction)))
    # Points of the sweep that differ only in σ² and T share their training.
    designs, design_of = np.unique(np.stack(fitted, axis=1), axis=0, return_inverse=True)
    noise, temperature = per_student(e.noise[..., None]), per_student(e.temperature)

    matrices = np.empty((count, len(noise), size, size))
    most = int(examples.max())
    batch = max(1, _BATCH_FLOATS // ((most + n) * (n + 4 * size)))
    for start in range(0, count, batch):
        numbers = range(first, first + count)[start : start + batch]
        worlds = Worlds(seed, numbers, size, most, variances, e.teacher)
        for index, (p, lam, c, f) in enumerate(designs):
            counts = example_counts(worlds.example_luck[..., : int(p[0])], c, e.sampling, endless)
            visible = visible_inputs(worlds, f)
            parts = train_students(worlds, counts, visible, lam, hot=bool(temperature.any()))
            unbound = (lam == 0) & (np.count_nonzero(counts, axis=-1) < visible.sum(axis=-1))
            for point in np.flatnonzero(design_of == index):
                weights = mixed(parts, noise[point], temperature[point])
                found = error_products(worlds, weights, e.teacher)
                np.einsum("tkk->tk", found)[unbound & (temperature[point] > 0)] = np.inf
                matrices[start : start + batch, point] = found

    matrices = matrices.reshape(count, *sweep, size, size)
    if endless:
        return Simulation(_between_students(matrices, kinds), matrices)
    return Simulation(quadratic_form(matrices, np.full(size, 1 / size)), matrices)


def input_variances(ensemble: Ensemble, n_inputs: int) -> Array:
    if ensemble.spectrum is None:
        return np.ones(n_inputs)
    if ensemble.spectrum.size != n_inputs:
        raise ValueError(
            f"spectrum lists {ensemble.spectrum.size} variances, but n_inputs is {n_inputs}"
        )
    return ensemble.spectrum


def mixed(parts: Array, noise: Array, temperature: Array) -> Array:
    """Students' weights at the given σ² and T_k, from the parts that training gives."""
    scales = np.sqrt(np.stack(np.broadcast_arrays(1.0, noise, temperature), axis=-1))
    return (scales[..., None, :] @ parts)[..., 0, :]  # type: ignore[no-any-return]


def error_products(worlds: Worlds, weights: Array, teacher: str) -> Array:
    """The mean of (teacher − student k)(teacher − student l) over all inputs; no test set."""
    slope, rest = teacher_moments(teacher)
    miss = (slope * worlds.teacher[:, None] - weights) * np.sqrt(worlds.variances)
    return rest + miss @ miss.mT / worlds.variances.size


def _between_students(matrices: Array, kinds: int) -> Array:
    """The mean off-diagonal entry, with every pair of kinds counting equally."""
    size = matrices.shape[-1]
    kind, copies = np.arange(size) % kinds, size // kinds
    share = np.where(kind == kind[:, None], copies / (copies - 1), 1.0) / size**2
    apart = ~np.eye(size, dtype=bool)
    return (matrices[..., apart] * share[apart]).sum(axis=-1)  # type: ignore[no-any-return]
