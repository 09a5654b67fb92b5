"""Fig. 4."""

import numpy as np

import theory
from components.calculations.grids import SIMULATED_NOISES, noises
from components.calculations.kinds import best_single, weighted
from components.calculations.tables import Curves, Samples


def curves(ensemble: theory.Ensemble) -> Curves:
    noise, k = noises(ensemble), np.arange(1, int(ensemble.size) + 1)
    narrow = theory.error_matrix(ensemble.replace(noise=noise))
    wide = theory.error_matrix(
        ensemble.replace(noise=noise, weight_decay=np.logspace(-3, 0, k.size))
    )
    weights = theory.optimal_weights(narrow)
    return {
        ("error", "best-single"): (noise, best_single(ensemble.replace(noise=noise))[1]),
        ("error", "wide"): (noise, weighted(wide, theory.optimal_weights(wide))),
        ("error", "optimal"): (noise, weighted(narrow, weights)),
        ("group", "group-weight"): (noise, weights[:, : (k.size + 1) // 2].sum(axis=1)),
        ("weights", "weights"): (k, weights[np.searchsorted(noise, ensemble.noise)]),
    }


def samples(ensemble: theory.Ensemble, n_inputs: int, trials: range, seed: int) -> Samples:
    swept = ensemble.replace(noise=SIMULATED_NOISES)
    run = theory.simulate(swept, n_inputs, len(trials), seed, first_trial=trials.start)
    weights = theory.optimal_weights(theory.error_matrix(swept))
    return {("error", "simulation"): (SIMULATED_NOISES, weighted(run.error_matrices, weights))}
