"""Fig. 1."""

import numpy as np

import theory
from components.calculations.grids import drawable_shares, held_out_shares, minima
from components.calculations.kinds import best_possible, is_extension
from components.calculations.tables import Array, Curves, Samples


def ambiguity(members: Array, together: Array) -> Array:
    """Eq. 3. Where the members diverge their spread does too, unless they are all the same."""
    return np.maximum(members - np.where(np.isinf(together), 0, together), 0)


def curves(ensemble: theory.Ensemble) -> Curves:
    def errors_at(c: Array, size: float) -> Array:
        return theory.generalization_error(ensemble.replace(test_fraction=c[:, None], size=size))

    c = held_out_shares(ensemble)
    together, members = errors_at(c, ensemble.size), errors_at(c, 1)
    # With the same data and no learning noise, the students are all the same.
    same_data = (c == 0) & (ensemble.feature_fraction == 1) & (ensemble.sampling != "bootstrap")
    same = (same_data & (ensemble.temperature == 0)) | (ensemble.size == 1)
    floor, noise, decay = best_possible(ensemble), ensemble.noise, ensemble.weight_decay
    if ensemble.size == np.inf and decay < noise and not is_extension(ensemble):
        best, least = theory.optimal_test_fraction(ensemble.alpha, noise, decay), floor  # Eq. 23
    else:
        best, least = minima(lambda near: errors_at(near, ensemble.size), c, together)
    return {
        ("error", "best-possible"): ([0, 1], [floor, floor]),
        ("error", "ambiguity"): (c, np.where(same, 0, ambiguity(members, together))),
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
        ("error", "simulation-ambiguity"): (c, ambiguity(members, run.errors)),
        ("error", "simulation-members"): (c, members),
        ("error", "simulation-ensemble"): (c, run.errors),
    }
