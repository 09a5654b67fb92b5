"""Fig. 3."""

import numpy as np

import theory
from components.calculations.grids import SIMULATED_NOISES, noises
from components.calculations.kinds import weighted
from components.calculations.tables import Curves, Samples


def curves(ensemble: theory.Ensemble) -> Curves:
    noise = noises(ensemble)
    swept = ensemble.replace(noise=noise)
    matrices = theory.error_matrix(swept)
    optimal, trained = theory.optimal_weights([matrices, theory.training_error_matrix(swept)])
    single = theory.best_single_student(ensemble.alpha, noise, ensemble.temperature)
    k, cursor = np.arange(1, ensemble.size + 1), np.searchsorted(noise, ensemble.noise)
    return {
        ("error", "best-single"): (noise, single.error),
        ("error", "best-member"): (noise, np.diagonal(matrices, axis1=1, axis2=2).min(axis=1)),
        ("error", "uniform"): (noise, matrices.mean(axis=(1, 2))),
        ("error", "train-optimal"): (noise, weighted(matrices, trained)),
        ("error", "optimal"): (noise, weighted(matrices, optimal)),
        ("weights", "weights"): (k, optimal[cursor]),
        ("weights", "train-weights"): (k, trained[cursor]),
    }


def samples(ensemble: theory.Ensemble, n_inputs: int, trials: range, seed: int) -> Samples:
    """The theory's weights on simulated errors: optimizing in each trial would flatter them."""
    swept = ensemble.replace(noise=SIMULATED_NOISES)
    run = theory.simulate(swept, n_inputs, len(trials), seed, first_trial=trials.start)
    weights = {
        "simulation-uniform": None,
        "simulation-train-optimal": theory.optimal_weights(theory.training_error_matrix(swept)),
        "simulation-optimal": theory.optimal_weights(theory.error_matrix(swept)),
    }
    return {
        ("error", name): (SIMULATED_NOISES, weighted(run.error_matrices, chosen))
        for name, chosen in weights.items()
    }
