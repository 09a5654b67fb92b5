"""Any quantity over one or two parameters."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

import theory
from components.calculations.grids import threshold
from components.calculations.kinds import ambiguity, best_single, members_error, mixture
from components.calculations.sweeps import swept, with_budget
from components.calculations.tables import Array, Curves, Samples

Span = tuple[str, float, float, bool, float]  # the argument, low, high, logarithmic, the cursor
Tunable = Literal["weight_decay", "test_fraction"]
Budget = tuple[str, float]


def grid(span: Span, points: int) -> Array:
    name, low, high, logarithmic, _ = span
    values = np.geomspace(low, high, points) if logarithmic else np.linspace(low, high, points)
    return np.unique(values.round()) if name == "size" else values


def prepared(ensemble: theory.Ensemble, budget: Budget, tune: Sequence[Tunable]) -> theory.Ensemble:
    shared = with_budget(ensemble, *budget)
    return theory.tune(shared, *tune) if tune else shared


def quantity(ensemble: theory.Ensemble, show: str) -> Array:
    if show in ("lambda", "c"):
        tuned = np.atleast_1d(ensemble.weight_decay if show == "lambda" else ensemble.test_fraction)
        return np.where(tuned > 1e90, np.inf, tuned)[..., 0]  # it is best to learn nothing
    if show in ("bias", "variance"):
        bias, *variances = vars(theory.error_sources(ensemble)).values()
        return np.asarray(bias if show == "bias" else sum(variances))
    if show == "training":
        pair = theory.training_error_matrix(ensemble.replace(size=2))
        return mixture(pair[..., 0, 0], pair[..., 0, 1], ensemble.size)
    if show == "members":
        return members_error(ensemble)
    error = theory.generalization_error(ensemble)
    if show == "gain":
        single = best_single(ensemble)[1]
        with np.errstate(divide="ignore", invalid="ignore"):  # both are 0 with clean, ample data
            return np.where(np.maximum(error, single) < 1e-12, 1, error / single)
    return ambiguity(ensemble, members_error(ensemble), error) if show == "ambiguity" else error


def at_power(ensemble: theory.Ensemble, n_inputs: int, power: float) -> theory.Ensemble:
    return ensemble.replace(spectrum=np.arange(1.0, n_inputs + 1) ** -power if power else None)


def thresholds(ensemble: theory.Ensemble, x: Span, budget: Budget) -> Array:
    """The values within `x` at which the error peaks most narrowly; for K, the two nearest."""
    name, low, high, *_ = x
    shared, total = budget
    if name != "size":
        found = np.array([threshold(with_budget(ensemble, *budget), name)])
        if ensemble.weight_decay == 0:  # so that both flanks of a divergence are drawn
            found = found * (1 + np.array([-0.015, -0.004, -0.001, 0, 0.001, 0.004, 0.015]))
    elif shared == "none":
        found = np.array([])
    else:  # what each student then has of the total
        data = shared == "data"
        each = 1 - threshold(ensemble, "test_fraction") if data else threshold(ensemble, "width")
        found = np.array([np.floor(total / each), np.ceil(total / each)])
    return found[(found > low) & (found < high)]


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
    def table(e: theory.Ensemble, axes: dict[str, Array]) -> Array:
        if "spectrum" in axes:  # the engine takes one spectrum at a time
            rest = {name: values for name, values in axes.items() if name != "spectrum"}
            layers = [table(at_power(e, n_inputs, power), rest) for power in axes["spectrum"]]
            return np.stack(layers, axis=-1 - list(axes).index("spectrum"))
        found = quantity(prepared(swept(e, axes), budget, tune), show)
        return np.broadcast_to(found, [values.size for values in axes.values()][::-1])

    across = grid(x, points[0])
    if y and not family:
        up = grid(y, points[1])
        return {("plot", show): (across, up, table(ensemble, {x[0]: across, y[0]: up}))}
    across = np.unique([*across, np.clip(x[4], x[1], x[2]), *thresholds(ensemble, x, budget)])
    if not y:
        return {("plot", show): (across, table(ensemble, {x[0]: across}))}
    levels = np.unique([float(f"{level:.3g}") for level in grid(y, points[1])])
    for level in levels if y[0] != "spectrum" else ():
        across = np.union1d(across, thresholds(ensemble.replace(**{y[0]: level}), x, budget))
    *others, own = table(ensemble, {x[0]: across, y[0]: np.append(levels, y[4])})
    found: Curves = {
        ("plot", "family", f"{v:g}"): (across, row) for v, row in zip(levels, others, strict=True)
    }
    return found | {("plot", show): (across, own)}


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
            columns.append(run.errors / np.maximum(best_single(point)[1], 1e-12))
        elif show == "ambiguity":
            columns.append(ambiguity(point, members, run.errors))
        else:
            columns.append(members if show == "members" else run.errors)
    return {("plot", "simulation"): (at, np.stack(columns, axis=1))}
