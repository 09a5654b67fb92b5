"""Fig. 4."""

import numpy as np

import theory
from components.calculations.grids import SIMULATED_NOISES, noises
from components.calculations.kinds import best_single_error, weighted
from components.calculations.tables import Array, Curves, Samples


def main_plot(e: theory.Ensemble, noise: Array) -> Curves:
    swept = e.replace(noise=noise)
    narrow = theory.error_matrix(swept)
    wide = theory.error_matrix(swept.replace(weight_decay=np.logspace(-3, 0, int(e.size))))
    weights = theory.optimal_weights(narrow)
    return {
        ("error", "best-single"): (noise, best_single_error(swept)),
        ("error", "wide"): (noise, theory.decompose(wide, theory.optimal_weights(wide)).error),
        ("error", "optimal"): (noise, theory.decompose(narrow, weights).error),
        ("weights", "weights"): (noise, weights),
    }


def curves(ensemble: theory.Ensemble) -> Curves:
    found, k = main_plot(ensemble, noises(ensemble)), np.arange(1, int(ensemble.size) + 1)
    noise, weights = map(np.asarray, found.pop(("weights", "weights")))
    found["group", "group-weight"] = (noise, weights[:, : (k.size + 1) // 2].sum(axis=1))
    found["weights", "weights"] = (k, weights[np.searchsorted(noise, ensemble.noise)])
    return found


def samples(ensemble: theory.Ensemble, n_inputs: int, trials: range, seed: int) -> Samples:
    swept = ensemble.replace(noise=SIMULATED_NOISES)
    run = theory.simulate(swept, n_inputs, len(trials), seed, first_trial=trials.start)
    weights = theory.optimal_weights(theory.error_matrix(swept))
    return {("error", "simulation"): (SIMULATED_NOISES, weighted(run.error_matrices, weights))}
