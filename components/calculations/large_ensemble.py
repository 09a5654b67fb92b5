"""Fig. 1."""

import numpy as np

import theory
from components.calculations.grids import drawable_shares, held_out_shares, minima
from components.calculations.kinds import ambiguity, best_possible, is_extension, members_error
from components.calculations.tables import Array, Curves, Samples


def curves(ensemble: theory.Ensemble) -> Curves:
    def errors_at(c: Array) -> Array:
        return theory.generalization_error(ensemble.replace(test_fraction=c[:, None]))

    c, noise, decay = held_out_shares(ensemble), ensemble.noise, ensemble.weight_decay
    solved = ensemble.size == np.inf and decay < noise and not is_extension(ensemble)
    if solved:  # Eq. 23; with much data the valley is narrower than the grid
        best = theory.optimal_test_fraction(ensemble.alpha, noise, decay)
        c = np.union1d(c, best)
    swept = ensemble.replace(test_fraction=c[:, None])
    together, members = theory.generalization_error(swept), members_error(swept)
    floor = best_possible(ensemble)
    best, least = (best, floor) if solved else minima(errors_at, c, together)
    return {
        ("error", "best-possible"): ([0, 1], [floor, floor]),
        ("error", "ambiguity"): (c, ambiguity(swept, members, together)),
        ("error", "members"): (c, members),
        ("error", "ensemble"): (c, together),
        ("error", "optimum"): ([best], [least]),
    }


def samples(ensemble: theory.Ensemble, n_inputs: int, trials: range, seed: int) -> Samples:
    c = drawable_shares(ensemble, n_inputs, 0.9)
    swept = ensemble.replace(test_fraction=c[:, None])
    run = theory.simulate(swept, n_inputs, len(trials), seed, first_trial=trials.start)
    members = np.diagonal(run.error_matrices, axis1=-2, axis2=-1).mean(axis=-1)
    return {
        ("error", "simulation-ambiguity"): (c, ambiguity(swept, members, run.errors)),
        ("error", "simulation-members"): (c, members),
        ("error", "simulation-ensemble"): (c, run.errors),
    }
