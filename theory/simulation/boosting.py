"""Really boost ridge students, round by round."""

from __future__ import annotations

import numpy as np

from theory.checks import scalar, whole
from theory.ensemble import Ensemble
from theory.simulation.draws import Draws
from theory.simulation.ensembles import checked_run, require_buildable
from theory.types import Array

_BATCH_FLOATS = 150_000


def simulate_boosting(
    alpha: float,
    noise: float,
    weight_decay: float,
    rounds: int,
    rate: float = 1,
    n_inputs: int = 50,
    trials: int = 100,
    seed: int = 0,
    *,
    first_trial: int = 0,
) -> Array:
    """Measure what `boosting_error` predicts, by training students on random data.

    A trial has the teacher and the examples of `simulate`. Starting from w = 0, each round adds a
    ridge fit to the residuals::

        w ← w + ν (λ + XᵀX/N)⁻¹ Xᵀ(y − Xw/√N)/√N

    Parameters
    ----------
    alpha : float
        α > 0, the number of examples for each input.
    noise : float
        σ² ≥ 0, the variance of the label noise.
    weight_decay : float
        λ ≥ 0, each student's ridge penalty.
    rounds : int
        How many students are added, at most a million.
    rate : float, default 1
        The learning rate ν, above 0 and at most 1.
    n_inputs : int, default 50
        N.
    trials : int, default 100
        The number of independent trials.
    seed : int, default 0
        A trial depends only on the seed and on its number.
    first_trial : int, default 0
        The number of the first trial, to continue an earlier run.

    Returns
    -------
    ndarray, shape (trials, rounds + 1)
        Each trial's error, without σ², after 0, 1, … rounds.

    Raises
    ------
    ValueError
        If an argument is out of range or not a single number, or the run would not fit memory.

    Examples
    --------
    >>> import theory
    >>> errors = theory.simulate_boosting(1, 0.2, weight_decay=3, rounds=10)
    >>> print(errors.mean(axis=0)[[0, 1, 10]].round(1))
    [1.  0.7 0.4]
    """
    lam, nu = scalar("weight_decay", weight_decay), scalar("rate", rate, 1, positive=True)
    e = Ensemble(scalar("alpha", alpha), scalar("noise", noise), lam, size=1)
    last = whole("rounds", rounds, 0, 1e6)
    n, numbers, seed = checked_run(n_inputs, trials, seed, first_trial)
    require_buildable(e, n, numbers, last + 1)

    errors = np.empty((len(numbers), last + 1))
    batch = max(1, int(_BATCH_FLOATS / ((e.alpha + 1) * n * n)))
    for start in range(0, len(numbers), batch):
        draws = Draws(e, n, seed, numbers[start : start + batch])
        fit = _ridge_fit(draws.inputs, lam)
        of_labels, of_outputs = fit @ draws.labels()[..., None], fit @ draws.inputs
        teacher, w = draws.teacher[..., None], np.zeros_like(of_labels)
        for done in range(last + 1):
            errors[start : start + batch, done] = ((teacher - w) ** 2).mean(axis=(1, 2))
            w += nu * (of_labels - of_outputs @ w)  # a ridge fit is linear in its labels
    return errors


def _ridge_fit(x: Array, lam: float) -> Array:
    """The matrix that turns labels into a student's weights, solved on the smaller side of x."""
    examples, inputs = x.shape[1:]
    if examples < inputs:
        return _ridge_fit(x.mT, lam).mT
    return np.asarray(np.linalg.solve(x.mT @ x + lam * np.eye(inputs), x.mT), np.float64)
