"""Any quantity over one or two parameters."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

import theory
from components.calculations.grids import threshold
from components.calculations.kinds import ambiguity, best_single_error, members_error, mixture
from components.calculations.sweeps import OF_STUDENTS
from components.calculations.tables import Array, Curves, Samples

Span = tuple[str, float, float, bool, float]  # the argument, low, high, logarithmic, the cursor
Tunable = Literal["weight_decay", "test_fraction"]
Budget = tuple[str, float]


def grid(span: Span, points: int) -> Array:
    name, low, high, logarithmic, _ = span
    values = np.geomspace(low, high, points) if logarithmic else np.linspace(low, high, points)
    return np.unique(values.round()) if name == "size" else values


def prepared(e: theory.Ensemble, budget: Budget, tune: Sequence[Tunable]) -> theory.Ensemble:
    """The K students split the budget, if there is one, and are then tuned."""
    if budget[0] != "none":
        each = budget[1] / (np.expand_dims(e.size, -1) if np.ndim(e.size) else e.size)
    if budget[0] == "width":
        e = e.replace(width=each)
    elif budget[0] == "features":
        e = e.replace(feature_fraction=np.minimum(each, 1))
    elif budget[0] == "data":
        e = e.replace(test_fraction=np.maximum(1 - each, 0))
    return theory.tune(e, *tune) if tune else e


@np.errstate(divide="ignore", invalid="ignore")  # with clean, ample data the gain is 0/0
def quantity(e: theory.Ensemble, show: str) -> Array:
    if show in ("lambda", "c"):
        tuned = np.atleast_1d(e.weight_decay if show == "lambda" else e.test_fraction)
        return np.where(tuned > 1e90, np.inf, tuned)[..., 0]  # it is best to learn nothing
    if show in ("bias", "variance"):
        bias, *variances = vars(theory.error_sources(e)).values()
        return np.asarray(bias if show == "bias" else sum(variances))
    if show == "training":
        pair = theory.training_error_matrix(e.replace(size=2))
        return mixture(pair[..., 0, 0], pair[..., 0, 1], e.size)
    if show == "members":
        return members_error(e) + np.zeros(np.shape(e.size))
    if show == "gain":
        error, single = theory.generalization_error(e), best_single_error(e)
        return np.where(np.maximum(error, single) < 1e-12, 1, error / single)
    if show == "ambiguity":
        members = theory.generalization_error(e.replace(size=1))
        return ambiguity(e, members, theory.generalization_error(e))
    return theory.generalization_error(e)


def at_power(e: theory.Ensemble, n_inputs: int, power: float) -> theory.Ensemble:
    return e.replace(spectrum=np.arange(1.0, n_inputs + 1) ** -power if power else None)


def thresholds(ensemble: theory.Ensemble, x: Span, budget: Budget) -> Array:
    """The values within `x` at which the error peaks most narrowly; for K, the two nearest."""
    name, low, high, *_ = x
    shared, total = budget
    if name != "size":
        found = np.array([threshold(prepared(ensemble, budget, ()), name)])
        if ensemble.weight_decay == 0:  # so that both flanks of a divergence are drawn
            found = found * (1 + np.array([-0.015, -0.004, -0.001, 0, 0.001, 0.004, 0.015]))
    elif shared == "none":
        found = np.array([])
    else:  # what each student then has of the total
        data = shared == "data"
        each = 1 - threshold(ensemble, "test_fraction") if data else threshold(ensemble, "width")
        found = np.array([np.floor(total / each), np.ceil(total / each)])
    return found[(found > low) & (found < high)]


def main_plot(
    e: theory.Ensemble,
    x: Any,  # x and y are arrays, for arguments that are known only by name
    y: Any,
    names: tuple[str, str],
    family: bool,
    show: str,
    budget: Budget,
    tune: Sequence[Tunable],
    n_inputs: int,
) -> Curves:
    """`names` are the arguments along x and y, if any. In a `family` the last y is the cursor's."""
    if names[0] != "spectrum":
        e = e.replace(**{names[0]: x[:, None] if names[0] in OF_STUDENTS else x})
    if names[1] and "spectrum" not in names:
        e = e.replace(**{names[1]: y[:, None, None] if names[1] in OF_STUDENTS else y[:, None]})
    elif names[1] and names[0] == "spectrum":
        e = e.replace(**{names[1]: y[:, None] if names[1] in OF_STUDENTS else y})
    if "spectrum" in names:  # the engine takes one spectrum at a time
        layers = (
            e.replace(spectrum=np.arange(1.0, n_inputs + 1) ** -power if power else None)
            for power in (x if names[0] == "spectrum" else y)
        )
        values = np.array([quantity(prepared(one, budget, tune), show) for one in layers])
        if names[0] == "spectrum":
            values = values.T
    else:
        values = quantity(prepared(e, budget, tune) if budget[0] != "none" or tune else e, show)
    if not names[1]:
        return {("plot", show): (x, values)}
    if not family:
        return {("plot", show): (x, y, values)}
    return {
        **{("plot", "family", f"{v:g}"): (x, values[k]) for k, v in enumerate(y[:-1])},
        ("plot", show): (x, values[-1]),
    }


def levels(y: Span, points: int) -> Array:
    """The values of y for a family of curves."""
    return np.unique([float(f"{level:.3g}") for level in grid(y, points)])


def curves(
    ensemble: theory.Ensemble,
    show: str,
    x: Span,
    y: Span | None,
    points: tuple[int, int],
    family: bool,
    budget: Budget,
    tune: Sequence[Tunable],
    n_inputs: int,
) -> Curves:
    across, up = grid(x, points[0]), grid(y, points[1]) if y else np.array([])
    if family or not y:
        across = np.unique([*across, np.clip(x[4], x[1], x[2]), *thresholds(ensemble, x, budget)])
    if family and y:
        up = np.append(levels(y, points[1]), y[4])
        for level in up[:-1] if y[0] != "spectrum" else ():
            across = np.union1d(across, thresholds(ensemble.replace(**{y[0]: level}), x, budget))
    names = x[0], y[0] if y else ""
    return main_plot(ensemble, across, up, names, family, show, budget, tune, n_inputs)


def samples(
    ensemble: theory.Ensemble,
    n_inputs: int,
    trials: range,
    seed: int,
    show: str,
    argument: str,
    at: Sequence[float],
    budget: Budget,
    tune: Sequence[Tunable],
) -> Samples:
    """Students are really trained with the theory's tuned values."""
    columns = []
    for value in at:
        change: dict[str, Any] = {argument: value}
        point = (
            at_power(ensemble, n_inputs, value)
            if argument == "spectrum"
            else ensemble.replace(**change)
        )
        point = prepared(point, budget, tune)
        run = theory.simulate(point, n_inputs, len(trials), seed, first_trial=trials.start)
        members = np.diagonal(run.error_matrices, axis1=-2, axis2=-1).mean(axis=-1)
        if show == "gain":
            columns.append(run.errors / np.maximum(best_single_error(point), 1e-12))
        elif show == "ambiguity":
            columns.append(ambiguity(point, members, run.errors))
        else:
            columns.append(members if show == "members" else run.errors)
    return {("plot", "simulation"): (at, np.stack(columns, axis=1))}
