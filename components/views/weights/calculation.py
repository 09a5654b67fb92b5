"""Fig. 3."""

import numpy as np

import theory
from components.calculations.grids import SIMULATED_NOISES, noises
from components.calculations.kinds import best_single_error, has_plain_students, weighted
from components.calculations.tables import Array, Curves, Samples


def main_plot(e: theory.Ensemble, noise: Array, by_training: bool) -> Curves:
    swept = e.replace(noise=noise)
    matrices = theory.error_matrix(swept)
    weights = {"optimal": theory.optimal_weights(matrices)}
    if by_training:
        weights = {
            "train-optimal": theory.optimal_weights(theory.training_error_matrix(swept))
        } | weights
    return {
        ("error", "best-single"): (noise, best_single_error(swept)),
        ("error", "best-member"): (noise, matrices.diagonal(0, 1, 2).min(axis=1)),
        ("error", "uniform"): (noise, matrices.mean(axis=(1, 2))),
        **{
            ("error", name): (noise, theory.decompose(matrices, w).error)
            for name, w in weights.items()
        },
        **{("weights", name): (noise, w) for name, w in weights.items()},
    }


def curves(ensemble: theory.Ensemble) -> Curves:
    by_training = has_plain_students(ensemble)  # the training error is known for no others
    noise, k = noises(ensemble), np.arange(1, int(ensemble.size) + 1)
    found, cursor = main_plot(ensemble, noise, by_training), np.searchsorted(noise, ensemble.noise)
    for curve, bars in (("optimal", "weights"), ("train-optimal", "train-weights")):
        if ("weights", curve) in found:
            found["weights", bars] = (k, np.asarray(found.pop(("weights", curve))[1])[cursor])
    return found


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
