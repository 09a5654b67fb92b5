"""Measure an ensemble's error by training it: what the exact theory predicts, at finite N."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from theory.decomposition import quadratic_form
from theory.ensemble import Ensemble, checked_ensemble, shape_of
from theory.simulation.draws import Draws, trained_size
from theory.simulation.ensembles import checked_run, require_buildable, train_ensembles
from theory.simulation.transfer import teacher_moments
from theory.types import Array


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
    n, numbers, seed = checked_run(n_inputs, trials, seed, first_trial)
    *sweep, kinds = shape_of(e)
    size = trained_size(e)
    require_buildable(e, n, numbers, size**2)

    matrices = np.empty((len(numbers), math.prod(sweep), size, size))
    # Infinitely many students average their learning noise to exactly 0. Left in the few that
    # stand for them, it would only scatter the estimate, even to below zero.
    noise_cancels = e.size == math.inf and e.temperature.any()
    settled = np.empty_like(matrices) if noise_cancels else matrices
    for trained in train_ensembles(e, n, numbers, seed):
        found = _error_matrices(e, trained.draws, trained.students())
        np.einsum("tkk->tk", found)[trained.diverging] = np.inf
        matrices[trained.place] = found
        if noise_cancels:
            calm = trained.students(learning_noise=False)
            settled[trained.place] = _error_matrices(e, trained.draws, calm)

    matrices = matrices.reshape(len(numbers), *sweep, size, size)
    if e.size == math.inf:
        return Simulation(_between_students(settled.reshape(matrices.shape), kinds), matrices)
    return Simulation(quadratic_form(matrices, np.full(size, 1 / size)), matrices)


def _error_matrices(e: Ensemble, draws: Draws, students: Array) -> Array:
    if e.activation == "linear":
        return error_products(draws, students, e.teacher)
    miss = draws.test_labels[:, None] - students
    return np.asarray(miss @ miss.mT / miss.shape[-1])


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
