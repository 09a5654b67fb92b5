"""Fig. 1."""

import numpy as np

import theory
from components.calculations.grids import drawable_shares, held_out_shares, minima
from components.calculations.kinds import ambiguity, best_possible, extensions
from components.calculations.tables import Array, Curves, Samples, along


@np.errstate(invalid="ignore")  # ∞ − ∞, where the error diverges
def curves(e: theory.Ensemble) -> Curves:
    x = held_out_shares(e)
    has_formula = e.size == np.inf and e.weight_decay < e.noise and not extensions(e)
    if has_formula:  # Eq. 23; with much data the valley is narrower than the grid
        best = theory.optimal_test_fraction(e.alpha, e.noise, e.weight_decay)
        x = np.union1d(x, best)

    # Copy as Python
    swept = e.replace(test_fraction=x[:, None])
    together = theory.generalization_error(swept)
    members = theory.generalization_error(swept.replace(size=1))
    curves = {"ambiguity": members - together, "members": members, "ensemble": together}
    curves["best-possible"] = np.full(x.size, best_possible(e))

    def errors_at(c: Array) -> Array:
        return theory.generalization_error(e.replace(test_fraction=c[:, None]))

    floor = curves.pop("best-possible")[:2]
    best, least = (best, floor[0]) if has_formula else minima(errors_at, x, together)
    curves["ambiguity"] = ambiguity(swept, curves["ambiguity"])
    return {
        ("error", "best-possible"): (np.array([0, 1]), floor),
        **along("error", x, curves),
        ("error", "optimum"): (np.array([best]), np.array([least])),
    }


@np.errstate(invalid="ignore")
def samples(e: theory.Ensemble, n_inputs: int, trials: range, seed: int) -> Samples:
    c = drawable_shares(e, n_inputs, 0.9)
    swept = e.replace(test_fraction=c[:, None])
    run = theory.simulate(swept, n_inputs, len(trials), seed, first_trial=trials.start)
    members = np.diagonal(run.error_matrices, axis1=-2, axis2=-1).mean(axis=-1)
    return {
        ("error", "simulation-ambiguity"): (c, ambiguity(swept, members - run.errors)),
        ("error", "simulation-members"): (c, members),
        ("error", "simulation-ensemble"): (c, run.errors),
    }
