"""Fig. 2."""

import numpy as np

import theory
from components.calculations.grids import drawable_shares, held_out_shares, minima
from components.calculations.kinds import best_single_error
from components.calculations.tables import Array, Curves, Samples, along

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


def curves(e: theory.Ensemble) -> Curves:
    x = held_out_shares(e)

    # Copy as Python
    T = np.union1d(FAMILY, e.temperature)
    errors = errors_at(e, T, x)
    curves = {f"family T={t:g}": row for t, row in zip(T, errors, strict=True) if t in FAMILY}
    chosen, single = e.temperature == T, best_single_error(e.replace(temperature=T[:, None]))
    curves["ensemble"] = errors[chosen][0]
    curves["best-single"] = np.full(x.size, single[chosen])

    best, least = minima(lambda near: errors_at(e, T, near), x, errors)
    # Where a curve never reaches its best single student, the paper puts the star below it.
    unreached = (least > single * (1 + TIE)) & ((T == 0) | chosen)
    # A curve can also touch that level between two points of the grid, without crossing it.
    touches = (errors.min(axis=1) > single * (1 + 1e-12)) & (least <= single * (1 + TIE))
    ties = np.hstack([crossings(e, T, x, errors, single), [best[touches], single[touches]]])
    return {
        ("error", "best-single"): (np.array([0, 1]), curves.pop("best-single")[:2]),
        **along("error", x, curves),
        ("error", "minima"): (best, least),
        ("error", "crossings"): (ties[0], ties[1]),
        ("error", "optimum"): (best[chosen], least[chosen]),
        ("error", "unreached"): (best[unreached], single[unreached]),
    }


def samples(ensemble: theory.Ensemble, n_inputs: int, trials: range, seed: int) -> Samples:
    c = drawable_shares(ensemble, n_inputs, 0.6)
    swept = ensemble.replace(test_fraction=c[:, None])
    run = theory.simulate(swept, n_inputs, len(trials), seed, first_trial=trials.start)
    return {("error", "simulation"): (c, run.errors)}
