"""What really trained students say at fresh inputs: their mistakes, votes and band."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.special import ndtri

from theory.checks import confidence_level, one_of, whole
from theory.ensemble import Ensemble, checked_ensemble, shape_of
from theory.simulation.draws import trained_size
from theory.simulation.ensembles import checked_run, require_buildable, train_ensembles
from theory.types import Array

_NEARLY_NO_DECAY = 1e-14
_ROUNDING = 1e-9  # students who have learned the teacher exactly miss it by less


@dataclass(frozen=True)
class Outputs:
    """The outputs of really trained students at fresh inputs, from `simulate_outputs`.

    Attributes
    ----------
    teacher : ndarray, shape (trials, points)
        The teacher's outputs, without noise.
    students : ndarray, shape (trials, ..., K, points)
        Each student's outputs, at each point of the sweep.

    Examples
    --------
    >>> import theory
    >>> run = theory.simulate_outputs(theory.Ensemble(1, 0.2, 0.05, size=3), trials=5)
    >>> run.teacher.shape, run.students.shape
    ((5, 400), (5, 3, 400))
    """

    teacher: Array
    students: Array

    def first(self, size: int) -> Outputs:
        """The smaller ensemble of the first students.

        Parameters
        ----------
        size : int
            How many of the K students to keep.

        Returns
        -------
        Outputs
            Their outputs, at the same inputs.

        Raises
        ------
        ValueError
            If `size` is not a whole number from 1 to K.

        Examples
        --------
        >>> import theory
        >>> run = theory.simulate_outputs(theory.Ensemble(1, 0.2, 0.05, size=3), trials=5)
        >>> run.first(2).students.shape
        (5, 2, 400)
        """
        kept = whole("size", size, 1, self.students.shape[-2])
        return Outputs(self.teacher, self.students[..., :kept, :])

    def mistake_rate(self, rule: Literal["average", "vote"] = "average") -> Array:
        """The share of inputs where the ensemble's sign is not the teacher's. A tie counts half.

        Parameters
        ----------
        rule : {"average", "vote"}, default "average"
            The sign of the mean output, or the majority of the signs.

        Returns
        -------
        ndarray, shape (trials, ...)
            The share in each trial.

        Raises
        ------
        ValueError
            If there is no such rule.

        Examples
        --------
        >>> import theory
        >>> e = theory.Ensemble(2, 0.2, 0.01, test_fraction=0.4, size=9, teacher="sign")
        >>> print(f"{theory.simulate_outputs(e).mistake_rate('vote').mean():.1f}")
        0.3
        """
        by_vote = one_of("rule", rule, ("average", "vote")) == "vote"
        answers = np.sign((np.sign(self.students) if by_vote else self.students).sum(axis=-2))
        return np.asarray((1 - answers * self._teacher_says()).mean(axis=-1) / 2)

    def vote_counts(self) -> tuple[Array, Array]:
        """For a calibration plot: the inputs, sorted by how many students say yes.

        Returns
        -------
        cases, yes : ndarray, shape (trials, ..., K + 1)
            At how many inputs 0, 1, …, K students say yes, and at how many of those the teacher
            does.

        Examples
        --------
        >>> import theory
        >>> e = theory.Ensemble(2, 0.2, 0.01, test_fraction=0.4, size=9, teacher="sign")
        >>> cases, yes = theory.simulate_outputs(e, trials=5).vote_counts()
        >>> print(cases.shape, cases[0].sum())
        (5, 10) 400.0
        """
        *rows, size, _ = self.students.shape
        first_bin = (size + 1) * np.arange(math.prod(rows)).reshape(*rows, 1)
        bins = first_bin + (self.students > 0).sum(axis=-2)

        def count(where: Array) -> Array:
            weights = np.broadcast_to(where, bins.shape).ravel()
            found = np.bincount(bins.ravel(), weights, first_bin.size * (size + 1))
            return found.reshape(*rows, -1).astype(np.float64)

        return count(np.ones(1)), count((self._teacher_says() + 1) / 2)

    def coverage(self, level: float = 0.95) -> Array:
        """The share of inputs where the band that `theory.coverage` describes holds the teacher.

        Parameters
        ----------
        level : float, default 0.95
            The share that the band claims to hold, between 0 and 1.

        Returns
        -------
        ndarray, shape (trials, ...)
            The share in each trial.

        Raises
        ------
        ValueError
            If `level` is out of range, or there is only one student.

        Examples
        --------
        >>> import theory
        >>> e = theory.Ensemble(1, 0.2, 0.05, test_fraction=0.3, size=10)
        >>> print(f"{theory.simulate_outputs(e).coverage().mean():.1f}")
        0.8
        """
        z = ndtri((1 + confidence_level(level)) / 2)
        if self.students.shape[-2] < 2:
            raise ValueError("coverage needs a size of at least 2: one student has no scatter")
        miss = np.abs(self.students.mean(axis=-2) - self._teacher_over_sweep())
        reach = z * self.students.std(axis=-2, ddof=1)
        return np.asarray((miss <= reach + _ROUNDING).mean(axis=-1))

    def _teacher_over_sweep(self) -> Array:
        return np.expand_dims(self.teacher, tuple(range(1, self.students.ndim - 2)))

    def _teacher_says(self) -> Array:
        return np.where(self._teacher_over_sweep() > 0, 1.0, -1.0)


def simulate_outputs(
    ensemble: Ensemble,
    n_inputs: int = 50,
    trials: int = 100,
    seed: int = 0,
    *,
    first_trial: int = 0,
    points: int = 400,
) -> Outputs:
    """Train the ensemble as `simulate` does, and ask its students at fresh inputs.

    The result counts what `mistake_rate`, `vote_calibration` and `coverage` predict, with no
    formula of theirs. Without a hidden layer, student k answers::

        w_k·x/√N

    Parameters
    ----------
    ensemble : Ensemble
        The task and its students. Its size must be one finite number.
    n_inputs : int, default 50
        N. It must equal the length of the ensemble's spectrum, if there is one.
    trials : int, default 100
        The number of independent trials.
    seed : int, default 0
        A trial depends only on the seed and on its number. It has the students of `simulate`.
    first_trial : int, default 0
        The number of the first trial, to continue an earlier run.
    points : int, default 400
        The number of fresh inputs in each trial.

    Returns
    -------
    Outputs
        The teacher's and the students' outputs, with methods that score them.

    Raises
    ------
    ValueError
        If the size is infinite, or for any reason that `simulate` gives.

    Examples
    --------
    >>> import theory
    >>> e = theory.Ensemble(2, 0.2, 0.01, test_fraction=0.4, size=9, teacher="sign")
    >>> measured = theory.simulate_outputs(e).mistake_rate("vote").mean()
    >>> print(abs(measured - theory.mistake_rate(e, "vote")) < 0.01)
    True
    """
    e, count = checked_ensemble(ensemble), whole("points", points, 1, 1e7)
    n, numbers, seed = checked_run(n_inputs, trials, seed, first_trial)
    size, sweep = trained_size(e), shape_of(e)[:-1]
    if e.size == math.inf:
        raise ValueError("simulate_outputs needs a finite size: it asks every student")
    require_buildable(e, n, numbers, (size + n) * count)
    # Weights that diverge at λ = 0 have no sign, but they have one just before.
    if (diverges := (e.weight_decay == 0) & (e.temperature > 0)).any():
        e = e.replace(weight_decay=np.where(diverges, _NEARLY_NO_DECAY, e.weight_decay))

    teacher = np.empty((len(numbers), count))
    students = np.empty((len(numbers), math.prod(sweep), size, count))
    for trained in train_ensembles(e, n, numbers, seed, count):
        inputs, found = trained.draws.test_inputs, trained.students()
        teacher[trained.place[0]] = trained.draws.test_labels
        students[trained.place] = found @ inputs.mT if e.activation == "linear" else found
    return Outputs(teacher, students.reshape(len(numbers), *sweep, size, count))
