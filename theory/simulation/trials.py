"""Measure an ensemble's error by training it: what the exact theory predicts, at finite N."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from theory.checks import whole
from theory.decomposition import quadratic_form
from theory.ensemble import Ensemble, checked_ensemble, shape_of
from theory.simulation.draws import Draws, trained_size
from theory.simulation.hidden_layer import train_readouts
from theory.simulation.ridge import student_weights, train_students
from theory.simulation.sampling import whole_count
from theory.simulation.transfer import teacher_moments
from theory.types import Array

_BATCH_FLOATS = 150_000
_MOST_FLOATS = 1e11  # 800 GB


@dataclass(frozen=True)
class Simulation:
    """The errors of really trained ensembles, without σ², from `simulate`.

    Attributes
    ----------
    errors : ndarray, shape (trials, ...)
        The error of the uniformly weighted ensemble in each trial, at each point of the sweep.
    error_matrices : ndarray, shape (trials, ..., K, K)
        ε_kl in each trial. For an infinite ensemble, K is that of the sample that was trained.

    Examples
    --------
    >>> import theory
    >>> e = theory.Ensemble(alpha=1, noise=0.2, weight_decay=0.05, test_fraction=0.3, size=10)
    >>> run = theory.simulate(e, n_inputs=20, trials=25)
    >>> run.errors.shape, run.error_matrices.shape
    ((25,), (25, 10, 10))
    """

    errors: Array  # (trials, ...)
    error_matrices: Array  # (trials, ..., K, K)

    @property
    def error(self) -> Array:
        """The mean error over the trials.

        Returns
        -------
        ndarray
            The mean of `errors` at each point of the sweep.

        Examples
        --------
        >>> import theory
        >>> run = theory.simulate(theory.Ensemble(1, 0.2, 0.05, size=2), n_inputs=20, trials=25)
        >>> print(run.error == run.errors.mean())
        True
        """
        return self.errors.mean(axis=0)  # type: ignore[no-any-return]

    @property
    def standard_error(self) -> Array:
        """The standard error of `error`: the trials' standard deviation over √trials.

        Returns
        -------
        ndarray
            It is ``inf`` where the error diverges, or where one trial leaves the spread unknown.

        Examples
        --------
        >>> import theory
        >>> run = theory.simulate(theory.Ensemble(1, 0.2, 0.05, size=2), n_inputs=20, trials=25)
        >>> print(f"{run.standard_error / run.errors.std(ddof=1):.2f}")
        0.20
        """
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
    """Measure an ensemble's error by training it on random data, over and over.

    A trial draws a teacher w₀, round(αN) examples and the students' subsets, and solves each
    student's ridge problem. No formula of the exact theory is used. For a linear teacher and
    equal input variances it then takes::

        ε_kl = (w₀ − w_k)·(w₀ − w_l)/N

    A student with a hidden layer draws round(ψ_k N) units, and its output weights are trained in
    the same way. With a nonlinear activation, errors are measured on 4N fresh inputs, at least 200.

    Parameters
    ----------
    ensemble : Ensemble
        The task and its students. For an infinite size, at least 8 students are trained, and
        their learning noise, which infinitely many average away, enters `error_matrices` only.
        The size cannot be swept, and a nonlinear activation needs a finite width.
    n_inputs : int, default 50
        N. It must equal the length of the ensemble's spectrum, if there is one.
    trials : int, default 100
        The number of independent trials.
    seed : int, default 0
        A trial depends only on the seed and on its number.
    first_trial : int, default 0
        The number of the first trial, to continue an earlier run.

    Returns
    -------
    Simulation
        Each trial's error and error matrix, with their mean and its standard error.

    Raises
    ------
    ValueError
        If a count is not a whole number in range, `n_inputs` does not fit the spectrum, or the
        ensemble cannot be built.

    Examples
    --------
    >>> import theory
    >>> e = theory.Ensemble(alpha=1, noise=0.2, weight_decay=0.05, test_fraction=0.3, size=10)
    >>> run = theory.simulate(e, n_inputs=50, trials=100, seed=0)
    >>> print(abs(run.error - theory.generalization_error(e)) < 3 * run.standard_error)
    True
    """
    e = checked_ensemble(ensemble)
    n, count = whole("n_inputs", n_inputs, 1), whole("trials", trials, 1)
    seed, first = whole("seed", seed, 0), whole("first_trial", first_trial, 0)
    *sweep, kinds = shape_of(e)
    size = trained_size(e)
    _require_buildable(e, n, count, size)

    def per_student(values: Array) -> Array:
        return np.tile(np.broadcast_to(values, (*sweep, kinds)).reshape(-1, kinds), size // kinds)

    examples = whole_count(per_student(e.alpha[..., None]) * n)
    fitted = (examples, *map(per_student, (e.weight_decay, e.test_fraction, e.feature_fraction)))
    units = whole_count(per_student(e.width) * n)
    # Points of the sweep that differ only in σ² and T share their training.
    designs, design_of = np.unique(np.stack([*fitted, units], axis=1), axis=0, return_inverse=True)
    noise, temperature = per_student(e.noise[..., None]), per_student(e.temperature)

    matrices = np.empty((count, len(noise), size, size))
    # Infinitely many students average their learning noise to exactly 0. Left in the few that
    # stand for them, it would only scatter the estimate, even to below zero.
    noise_cancels = e.size == math.inf and e.temperature.any()
    settled = np.empty_like(matrices) if noise_cancels else matrices
    batch = max(1, _BATCH_FLOATS // ((int(examples.max()) + n) * (n + 4 * size)))
    if e.activation != "linear":
        batch = 1  # test inputs take room, and such students are trained one by one anyway
    for start in range(0, count, batch):
        draws = Draws(e, n, seed, range(first, first + count)[start : start + batch])
        for index, design in enumerate(designs):
            at = _train(e, draws, design)
            for point in np.flatnonzero(design_of == index):
                matrices[start : start + batch, point] = at(noise[point], temperature[point])
                if noise_cancels:
                    settled[start : start + batch, point] = at(noise[point], np.zeros(size))

    matrices = matrices.reshape(count, *sweep, size, size)
    if e.size == math.inf:
        return Simulation(_between_students(settled.reshape(matrices.shape), kinds), matrices)
    return Simulation(quadratic_form(matrices, np.full(size, 1 / size)), matrices)


def _require_buildable(e: Ensemble, n_inputs: int, trials: int, size: int) -> None:
    if e.activation != "linear" and (e.width == math.inf).any():
        raise ValueError(f'a simulation needs a finite width for activation="{e.activation}"')
    examples = float(e.alpha.max()) * n_inputs
    units = float(e.width.max(initial=0, where=e.width < math.inf)) * n_inputs
    floats = {
        "alpha, n_inputs and size": (examples + n_inputs) * (n_inputs + size),
        "width, alpha and n_inputs": units * (examples + n_inputs),
        "trials, size and the sweep": trials * math.prod(shape_of(e)[:-1]) * size**2,
    }
    for names, needed in floats.items():
        if needed > _MOST_FLOATS:
            raise ValueError(f"{names} are too large together: the simulation would not fit memory")


def _train(e: Ensemble, draws: Draws, design: Array) -> Callable[[Array, Array], Array]:
    """Train one design's students. The result gives their error matrices at any σ² and T_k."""
    examples, lam, c, f, units = design
    counts, visible = draws.example_counts(c, int(examples[0])), draws.visible_inputs(f)
    if (units < math.inf).any():
        trials, n = draws.teacher.shape
        # A linear student's outputs at the unit vectors are its weights.
        points = (
            np.broadcast_to(np.eye(n), (trials, n, n))
            if e.activation == "linear"
            else draws.test_inputs
        )
        parts, undetermined = train_readouts(
            draws, counts, visible, lam, units, e.activation, points
        )
    else:
        parts = train_students(draws, counts, visible, lam, gibbs=bool(e.temperature.any()))
        undetermined = np.count_nonzero(counts, axis=-1) < visible.sum(axis=-1)

    def matrices(noise: Array, temperature: Array) -> Array:
        students = student_weights(parts, noise, temperature)
        if e.activation == "linear":
            found = error_products(draws, students, e.teacher)
        else:
            miss = draws.teacher_outputs(points)[:, None] - students
            found = miss @ miss.mT / miss.shape[-1]
        # Without weight decay, learning noise carries undetermined weights off to infinity.
        np.einsum("tkk->tk", found)[undetermined & (lam == 0) & (temperature > 0)] = np.inf
        return found

    return matrices


def error_products(draws: Draws, weights: Array, teacher: str) -> Array:
    """The mean of (teacher − student k)(teacher − student l) over all inputs; no test set."""
    slope, rest = teacher_moments(teacher)
    miss = (slope * draws.teacher[:, None] - weights) * np.sqrt(draws.variances)
    return rest + miss @ miss.mT / draws.variances.size


def _between_students(matrices: Array, kinds: int) -> Array:
    """The mean off-diagonal entry, with every pair of kinds counting equally."""
    size = matrices.shape[-1]
    kind, copies = np.arange(size) % kinds, size // kinds
    share = np.where(kind == kind[:, None], copies / (copies - 1), 1.0) / size**2
    apart = ~np.eye(size, dtype=bool)
    return (matrices[..., apart] * share[apart]).sum(axis=-1)  # type: ignore[no-any-return]
