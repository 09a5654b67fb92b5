"""Fig. 1."""

import numpy as np

import theory
from components.calculations.grids import drawable_shares, held_out_shares, minima
from components.calculations.kinds import ambiguity, best_possible, is_extension
from components.calculations.tables import Array, Curves, Samples


def main_plot(e: theory.Ensemble, c: Array) -> Curves:
    swept = e.replace(test_fraction=c[:, None])
    together, members = (theory.generalization_error(one) for one in (swept, swept.replace(size=1)))
    return {
        ("error", "best-possible"): ([0, 1], [best_possible(e)] * 2),
        ("error", "ambiguity"): (c, ambiguity(swept, members, together)),
        ("error", "members"): (c, members),
        ("error", "ensemble"): (c, together),
    }


def curves(ensemble: theory.Ensemble) -> Curves:
    def errors_at(c: Array) -> Array:
        return theory.generalization_error(ensemble.replace(test_fraction=c[:, None]))

    c, noise, decay = held_out_shares(ensemble), ensemble.noise, ensemble.weight_decay
    if ensemble.size == np.inf and decay < noise and not is_extension(ensemble):
        # Eq. 23; with much data the valley is narrower than the grid.
        best = theory.optimal_test_fraction(ensemble.alpha, noise, decay)
        found = main_plot(ensemble, np.union1d(c, best))
        least = np.asarray(found["error", "best-possible"][1])[0]
    else:
        found = main_plot(ensemble, c)
        best, least = minima(errors_at, c, np.asarray(found["error", "ensemble"][1]))
    return found | {("error", "optimum"): ([best], [least])}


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
