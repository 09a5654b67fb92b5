"""Fig. 2."""

import numpy as np

import theory
from components.calculations.grids import drawable_shares, held_out_shares, minima
from components.calculations.kinds import best_single_error, lone_student
from components.calculations.tables import Array, Curves, Samples

FAMILY = np.arange(11) / 10  # values of T
TIE = 1e-6  # the minima are no more exact than this


def errors_at(ensemble: theory.Ensemble, T: Array, c: Array) -> Array:
    """A row for each T."""
    swept = ensemble.replace(temperature=T[:, None, None], test_fraction=c[..., None])
    return theory.generalization_error(swept)


def crossings(
    ensemble: theory.Ensemble, T: Array, c: Array, errors: Array, single: Array
) -> tuple[Array, Array]:
    """Where each row of `errors` meets its level in `single`, by narrowing each bracket."""
    above = errors > single[:, None] * (1 + 1e-12)
    row, left = np.nonzero((above[:, 1:] != above[:, :-1]) & (c[1:] < 1))
    low, width = c[left], np.diff(c)[left]
    for _ in range(3 if row.size else 0):
        width = width / 64
        finer = errors_at(ensemble, T[row], low[:, None] + width[:, None] * np.arange(1, 65))
        low = low + width * ((finer > single[row, None]) == above[row, left, None]).sum(axis=1)
    return low, single[row]


def best_single_decay(ensemble: theory.Ensemble) -> float:
    """The weight decay of the student whose error is `best_single_error`."""
    if ensemble.teacher == "linear" and ensemble.spectrum is None:
        best = theory.best_single_student(ensemble.alpha, ensemble.noise, ensemble.temperature)
        return float(best.weight_decay)
    decay = theory.tune(lone_student(ensemble), "weight_decay").weight_decay.item()
    return np.inf if decay > 1e90 else decay  # it is best to learn nothing


def main_plot(e: theory.Ensemble, c: Array) -> Curves:
    *family, own = errors_at(e, np.append(FAMILY, e.temperature), c)
    return {
        ("error", "best-single"): ([0, 1], [best_single_error(e)] * 2),
        **{("error", "family", f"T={T:g}"): (c, family[k]) for k, T in enumerate(FAMILY)},
        ("error", "ensemble"): (c, own),
    }


def curves(ensemble: theory.Ensemble) -> Curves:
    c, T = held_out_shares(ensemble), np.union1d(FAMILY, ensemble.temperature)
    found, chosen = main_plot(ensemble, c), np.searchsorted(T, ensemble.temperature)
    rows = {t: found["error", "family", f"T={t:g}"][1] for t in FAMILY}
    errors = np.array([rows.get(t, found["error", "ensemble"][1]) for t in T])
    single = best_single_error(ensemble.replace(temperature=T[:, None]))
    best, least = minima(lambda near: errors_at(ensemble, T, near), c, errors)
    # Where a curve never reaches its best single student, the paper puts the star below it.
    unreached = (least > single * (1 + TIE)) & ((T == 0) | (ensemble.temperature == T))
    # A curve can also touch that level between two points of the grid, without crossing it.
    touches = (errors.min(axis=1) > single * (1 + 1e-12)) & (least <= single * (1 + TIE))
    ties = np.hstack([crossings(ensemble, T, c, errors, single), [best[touches], single[touches]]])
    return found | {
        ("error", "minima"): (best, least),
        ("error", "crossings"): (ties[0], ties[1]),
        ("error", "optimum"): ([best[chosen]], [least[chosen]]),
        ("error", "unreached"): (best[unreached], single[unreached]),
    }


def samples(ensemble: theory.Ensemble, n_inputs: int, trials: range, seed: int) -> Samples:
    c = drawable_shares(ensemble, n_inputs, 0.6)
    swept = ensemble.replace(test_fraction=c[:, None])
    run = theory.simulate(swept, n_inputs, len(trials), seed, first_trial=trials.start)
    return {("error", "simulation"): (c, run.errors)}
