"""Fig. 3."""

import numpy as np

import theory
from components.calculations.grids import SIMULATED_NOISES, noise_grid
from components.calculations.kinds import best_single_error, has_plain_students
from components.calculations.learned_weights import learning_curves, learning_samples
from components.calculations.tables import Curves, Samples, along


def curves(e: theory.Ensemble) -> Curves:
    x, k = np.union1d(noise_grid(e), e.noise), np.arange(1, int(e.size) + 1)
    by_training = has_plain_students(e)  # the training error is known for no others

    # Copy as Python
    swept = e.replace(noise=x)
    matrices = theory.error_matrix(swept)
    curves = {"best-single": best_single_error(swept)}
    curves["best-member"] = matrices.diagonal(axis1=1, axis2=2).min(axis=1)
    curves["uniform"] = matrices.mean(axis=(1, 2))
    if by_training:
        trained = theory.optimal_weights(theory.training_error_matrix(swept))
        curves["train-optimal"] = theory.decompose(matrices, trained).error
    optimal = theory.optimal_weights(matrices)
    curves["optimal"] = theory.decompose(matrices, optimal).error

    found, cursor = along("error", x, curves), np.searchsorted(x, e.noise)
    found["weights", "weights"] = (k, optimal[cursor])
    if by_training:
        found["weights", "train-weights"] = (k, trained[cursor])
    least = float(curves["optimal"][cursor])
    return found | learning_curves(matrices[cursor], float(e.noise), least)


def samples(e: theory.Ensemble, n_inputs: int, trials: range, seed: int, fits: int) -> Samples:
    """The markers of both plots. Those of learned weights have their own number of trials."""
    return error_samples(e, n_inputs, trials, seed) | learning_samples(e, range(fits), seed)


def error_samples(ensemble: theory.Ensemble, n_inputs: int, trials: range, seed: int) -> Samples:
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
    errors = {name: theory.decompose(run.error_matrices, w).error for name, w in weights.items()}
    return along("error", SIMULATED_NOISES, errors)
