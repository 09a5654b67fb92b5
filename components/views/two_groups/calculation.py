"""Fig. 4."""

import numpy as np

import theory
from components.calculations.grids import SIMULATED_NOISES, noise_grid
from components.calculations.kinds import best_single_error
from components.calculations.tables import Curves, Samples, along


def curves(e: theory.Ensemble) -> Curves:
    x, k = np.union1d(noise_grid(e), e.noise), np.arange(1, int(e.size) + 1)

    # Copy as Python
    swept = e.replace(noise=x)
    narrow = theory.error_matrix(swept)
    wide = theory.error_matrix(swept.replace(weight_decay=np.logspace(-3, 0, int(e.size))))
    weights = theory.optimal_weights(narrow)
    curves = {"best-single": best_single_error(swept)}
    curves["wide"] = theory.decompose(wide, theory.optimal_weights(wide)).error
    curves["optimal"] = theory.decompose(narrow, weights).error

    return along("error", x, curves) | {
        ("group", "group-weight"): (x, weights[:, : (k.size + 1) // 2].sum(axis=1)),
        ("weights", "weights"): (k, weights[np.searchsorted(x, e.noise)]),
    }


def samples(ensemble: theory.Ensemble, n_inputs: int, trials: range, seed: int) -> Samples:
    swept = ensemble.replace(noise=SIMULATED_NOISES)
    run = theory.simulate(swept, n_inputs, len(trials), seed, first_trial=trials.start)
    weights = theory.optimal_weights(theory.error_matrix(swept))
    errors = theory.decompose(run.error_matrices, weights).error
    return {("error", "simulation"): (SIMULATED_NOISES, errors)}
