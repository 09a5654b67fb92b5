"""Fig. 3."""

import numpy as np

import theory
from components.calculations.grids import SIMULATED_NOISES, noises
from components.calculations.kinds import best_single, has_plain_students, weighted
from components.calculations.tables import Curves, Samples


def curves(ensemble: theory.Ensemble) -> Curves:
    noise = noises(ensemble)
    swept = ensemble.replace(noise=noise)
    matrices = theory.error_matrix(swept)
    optimal = theory.optimal_weights(matrices)
    k, cursor = np.arange(1, int(ensemble.size) + 1), np.searchsorted(noise, ensemble.noise)
    found: Curves = {
        ("error", "best-single"): (noise, best_single(swept)[1]),
        ("error", "best-member"): (noise, np.diagonal(matrices, axis1=1, axis2=2).min(axis=1)),
        ("error", "uniform"): (noise, matrices.mean(axis=(1, 2))),
        ("weights", "weights"): (k, optimal[cursor]),
    }
    if has_plain_students(ensemble):  # the training error is known for no others
        trained = theory.optimal_weights(theory.training_error_matrix(swept))
        found["error", "train-optimal"] = (noise, weighted(matrices, trained))
        found["weights", "train-weights"] = (k, trained[cursor])
    return found | {("error", "optimal"): (noise, weighted(matrices, optimal))}


def samples(ensemble: theory.Ensemble, n_inputs: int, trials: range, seed: int) -> Samples:
    """The theory's weights on simulated errors: optimizing in each trial would flatter them."""
    swept = ensemble.replace(noise=SIMULATED_NOISES)
    run = theory.simulate(swept, n_inputs, len(trials), seed, first_trial=trials.start)
    weights = {
        "simulation-uniform": None,
        "simulation-optimal": theory.optimal_weights(theory.error_matrix(swept)),
    }
    if has_plain_students(ensemble):
        training = theory.training_error_matrix(swept)
        weights["simulation-train-optimal"] = theory.optimal_weights(training)
    return {
        ("error", name): (SIMULATED_NOISES, weighted(run.error_matrices, chosen))
        for name, chosen in weights.items()
    }
