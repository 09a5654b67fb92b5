"""Linear students, boosted and bagged, against their number."""

import numpy as np

import theory
from components.calculations.tables import Curves, Samples, along


def curves(e: theory.Ensemble, rate: float, last: int) -> Curves:
    x = np.arange(last + 1)

    # Copy as Python
    boosted = theory.boosting_error(e.alpha, e.noise, e.weight_decay, x, rate)
    bias = theory.boosting_sources(e.alpha, e.noise, e.weight_decay, x, rate).bias
    hiding = theory.tune(e.replace(size=x.clip(1)), "test_fraction")  # the best c for each size
    bagged = np.where(x > 0, theory.generalization_error(hiding), 1)
    curves = {"bias": bias, "variance": boosted - bias, "bagged": bagged, "boosted": boosted}
    curves["best-possible"] = np.full(x.size, theory.best_single_student(e.alpha, e.noise).error)

    floor = {"best-possible": curves.pop("best-possible")[:2]}
    return along("exact", x[[0, -1]], floor) | along("exact", x, curves)


def samples(
    e: theory.Ensemble, n_inputs: int, trials: range, seed: int, rate: float, last: int
) -> Samples:
    task = float(e.alpha), float(e.noise), float(e.weight_decay)
    errors = theory.simulate_boosting(
        *task, last, rate, n_inputs, len(trials), seed, first_trial=trials.start
    )
    x = np.array([1, 3, 6, 10, 15, 20, 30, 40, 50]) * last // 50
    return {("exact", "simulation-boosted"): (x, errors[:, x])}
