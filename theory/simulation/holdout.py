"""The paper's practical recipe (Eq. 8 and the end of §IV), on one finite data set."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import pdist, squareform

from theory.ensemble import Ensemble, has_hidden_layer
from theory.simulation.draws import Draws, Stream
from theory.simulation.ridge import student_weights, train_students
from theory.simulation.trials import error_products
from theory.types import Array
from theory.weights import optimal_weights

UNLABELED = 500
SHARES = np.arange(1, 15) / 20
# A student who has learned the teacher exactly is left with squared errors below this. They differ
# between processors, so they must not decide where the recipe stops or who gets the weight.
_ROUNDING = 1e-18


@dataclass(frozen=True)
class Attempt:
    """All errors include σ². The choices use only `estimates`; `truths` are for us to judge by."""

    shares: Array  # the values of c, in the order tried
    estimates: Array
    truths: Array
    stop: int  # the last share before the estimate first fails to fall
    weights: Array  # chosen from the estimate there
    weighted_estimate: float
    weighted_truth: float


def estimated_matrix(residuals: Array, held_out: np.ndarray, predictions: Array) -> Array:
    """Eq. 8 as M_kl = (e_k + e_l − D_kl)/2.

    e_k is student k's error on its own held-out examples. D_kl is the mean squared disagreement on
    fresh inputs without labels; on the training inputs it would be biased.
    """
    own = np.mean(residuals**2, axis=1, where=held_out)
    disagreement = squareform(pdist(predictions, "sqeuclidean")) / predictions.shape[1]
    own[own < _ROUNDING] = 0
    disagreement[disagreement < _ROUNDING] = 0
    return np.asarray((own[:, None] + own - disagreement) / 2)


def follow_recipe(ensemble: Ensemble, n_inputs: int, seed: int, trial: int) -> Attempt:
    """Remove examples until the estimate stops falling, then choose weights. Needs αN ≥ 2."""
    if has_hidden_layer(ensemble):
        raise ValueError(
            "the hold-out recipe does not cover a hidden layer (a width or an activation)"
        )
    e, draws = ensemble, Draws(ensemble, n_inputs, seed, range(trial, trial + 1))
    size, p = draws.students, draws.examples
    shares = np.unique(np.rint(SHARES * p).clip(1, p - 1)) / p
    fresh = draws.fresh_inputs(Stream.EXPERIMENT, UNLABELED)[0]
    visible, decay = draws.visible_inputs(e.feature_fraction), e.weight_decay + np.zeros(size)
    estimated, true = np.empty((2, shares.size, size, size))
    for index, c in enumerate(shares):
        counts = draws.example_counts(c)
        parts = train_students(draws, counts, visible, decay, gibbs=bool(e.temperature.any()))
        students = student_weights(parts, e.noise, e.temperature)[0]
        residuals = draws.labels() - students @ draws.inputs[0].T
        estimated[index] = estimated_matrix(residuals, counts[0] == 0, students @ fresh.T)
        true[index] = error_products(draws, students[None], e.teacher)[0] + e.noise

    estimates = estimated.mean(axis=(1, 2))
    stop = int(np.argmax(np.diff(estimates, append=np.inf) >= 0))
    weights = optimal_weights(estimated[stop])
    estimate, truth = (float(weights @ matrix[stop] @ weights) for matrix in (estimated, true))
    return Attempt(shares, estimates, true.mean(axis=(1, 2)), stop, weights, estimate, truth)
