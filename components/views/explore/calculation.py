"""Any quantity over one or two parameters."""

from typing import Any, Literal

import numpy as np

import theory
from components.calculations.grids import FLANKS, sweep_shape, threshold
from components.calculations.kinds import ambiguity, best_single_error, training_error
from components.calculations.tables import Array, Curves, Samples, along

Span = tuple[str, float, float, bool, float]  # the argument, low, high, logarithmic, the cursor
Tuned = tuple[Literal["weight_decay", "test_fraction"], ...]
LAWS = ("spectrum", "alignment")  # the powers of the inputs' variances and the teacher's weights
LEVEL = 0.95  # the share that the students' band claims to hold


def grid(span: Span, points: int) -> Array:
    name, low, high, logarithmic, _ = span
    values = np.geomspace(low, high, points) if logarithmic else np.linspace(low, high, points)
    return np.unique(values.round()) if name == "size" else values


def shared(e: theory.Ensemble, budget: str, total: float) -> theory.Ensemble:
    """The K students split the total, if there is a budget."""
    each = total / (np.expand_dims(e.size, -1) if np.ndim(e.size) else e.size)
    if budget == "width":
        return e.replace(width=each)
    if budget == "features":
        return e.replace(feature_fraction=np.minimum(each, 1))
    if budget == "data":
        return e.replace(test_fraction=np.maximum(1 - each, 0))
    return e


def unequal(e: theory.Ensemble, spread: float) -> theory.Ensemble:
    """The students' shares of the inputs are evenly spaced around f, within 0 and 1."""
    f, steps = e.feature_fraction, (2 * np.arange(int(e.size)) + 1) / e.size - 1
    return e.replace(feature_fraction=f + spread * steps * np.minimum(f, 1 - f))


def prepared(
    e: theory.Ensemble, budget: str, total: float, tune: Tuned, spread: float = 0
) -> theory.Ensemble:
    e = shared(e, budget, total)
    if spread:
        e = unequal(e, spread)
    return theory.tune(e, *tune) if tune else e


@np.errstate(divide="ignore", invalid="ignore")  # with clean, ample data the gain is 0/0
def quantity(e: theory.Ensemble, show: str, tune: Tuned = (), spread: float = 0) -> Array:
    """With a `spread`, the students of `e` may differ."""
    if tune:
        e = theory.tune(e, *tune)
    if show == "lambda":
        decay = np.atleast_1d(e.weight_decay)[..., 0]
        return np.where(decay > 1e90, np.inf, decay)  # it is best to learn nothing
    if show == "c":
        return np.atleast_1d(e.test_fraction)[..., 0]
    if show == "bias":
        return theory.error_sources(e).bias
    if show == "variance":
        _bias, *variances = vars(theory.error_sources(e)).values()
        return np.asarray(sum(variances))
    if show == "mistakes":
        return theory.mistake_rate(e)
    if show == "vote":
        return theory.mistake_rate(e, rule="vote")
    if show == "coverage":
        return theory.coverage(e, level=LEVEL)
    if show == "training":
        return training_error(e)
    if show == "members":
        if spread:
            return np.asarray(np.diagonal(theory.error_matrix(e), 0, -2, -1).mean(axis=-1))
        return theory.generalization_error(e.replace(size=1)) + np.zeros(np.shape(e.size))
    if show == "gain":
        error, single = theory.generalization_error(e), best_single_error(e)
        return np.where(np.maximum(error, single) < 1e-12, 1, error / single)
    if show == "ambiguity":
        if spread:
            members = np.diagonal(theory.error_matrix(e), 0, -2, -1).mean(axis=-1)
        else:
            members = theory.generalization_error(e.replace(size=1))
        return ambiguity(e, members - theory.generalization_error(e))
    return theory.generalization_error(e)


def at_power(e: theory.Ensemble, power: float, n_inputs: int) -> theory.Ensemble:
    """For a teacher who favours no input, which keeps "Copy as Python" short."""
    return e.replace(spectrum=np.arange(1.0, n_inputs + 1) ** -power if power else None)


def at_powers(
    e: theory.Ensemble, spectrum: float, alignment: float, n_inputs: int
) -> theory.Ensemble:
    laws = ("spectrum", spectrum), ("teacher_weights", spectrum * alignment / 2)
    return e.replace(**{k: np.arange(1.0, n_inputs + 1) ** -p if p else None for k, p in laws})


def thresholds(e: theory.Ensemble, span: Span, budget: str, total: float, spread: float) -> Array:
    """The values in `span` at which the error peaks most narrowly; for K, the two nearest."""
    name, low, high, *_ = span
    if name != "size":
        e = shared(e, budget, total)
        found = threshold(e, name)
        if spread:
            found = np.append(found, _unequal_thresholds(e, name, spread))
        found = np.multiply.outer(found, 1 if e.weight_decay else FLANKS)
    elif not budget:
        return np.array([])
    else:  # what each student then has of the total
        each = 1 - threshold(e, "test_fraction") if budget == "data" else threshold(e, "width")
        found = np.array([np.floor(total / each), np.ceil(total / each)])
    return np.extract((found > low) & (found < high), found)


def _unequal_thresholds(e: theory.Ensemble, argument: str, spread: float) -> Array:
    """Each student has its own."""
    if argument != "feature_fraction":
        return threshold(unequal(e, spread), argument)
    # A student's share is linear in f on either side of f = ½.
    halfway = unequal(e.replace(feature_fraction=0.5), spread).feature_fraction
    share = threshold(e, argument)
    return np.where(share < halfway, share / halfway / 2, 1 - (1 - share) / (1 - halfway) / 2)


def levels(span: Span, points: int) -> Array:
    """The values of y for a family of curves."""
    return np.unique([float(f"{level:.3g}") for level in grid(span, points)])


def layout(x_span: Span, y_span: Span | None, powers: tuple[float, float]) -> dict[str, Any]:
    """The arguments along the axes, the shapes of their values, and the power that is on neither.

    The engine takes one spectrum and one teacher at a time, so these have no shape.
    """
    across, up = x_span[0], y_span[0] if y_span else ""
    x_shape = () if across in LAWS else sweep_shape(across)
    y_shape = () if up in ("", *LAWS) else sweep_shape(up, 1)
    looped = "x" * (across in LAWS) + "y" * (up in LAWS)
    held = int("spectrum" in (across, up))
    found: dict[str, Any] = {"across": across, "up": up, "x_shape": x_shape, "y_shape": y_shape}
    found |= {"looped": looped, "held": LAWS[held], "held_at": powers[held]}
    return found | {"aligned": "alignment" in (across, up) or bool(powers[1])}


def curves(
    e: theory.Ensemble,
    show: str,
    x_span: Span,
    y_span: Span | None,
    points: tuple[int, int],
    family: bool,
    budget: str,
    total: float,
    tune: Tuned,
    n_inputs: int,
    powers: tuple[float, float],
    spread: float,
    compared: bool,
) -> Curves:
    across, up, x_shape, y_shape, looped, held, held_at, aligned = layout(
        x_span, y_span, powers
    ).values()
    x, y = grid(x_span, points[0]), grid(y_span, points[1]) if y_span else np.array([])
    if family or not y_span:
        cursor = np.clip(x_span[4], x_span[1], x_span[2])
        x = np.unique([*x, cursor, *thresholds(e, x_span, budget, total, spread)])
    if family and y_span:  # its last curve is the cursor's
        y = np.append(levels(y_span, points[1]), y_span[4])
        for level in y[:-1] if y_shape else ():
            x = np.union1d(x, thresholds(e.replace(**{up: level}), x_span, budget, total, spread))

    # Copy as Python
    if x_shape:
        e = e.replace(**{across: x.reshape(*x_shape)})
    if y_shape:
        e = e.replace(**{up: y.reshape(*y_shape)})
    if budget:
        e = shared(e, budget=budget, total=total)
    if spread:
        f, e = e.feature_fraction, unequal(e, spread=spread)
    if looped == "xy":
        layers = [at_powers(e, **{across: a}, **{up: b}, n_inputs=n_inputs) for b in y for a in x]
        each = [quantity(one, show=show, tune=tune, spread=spread) for one in layers]
        values = np.reshape(each, (y.size, -1))
    elif looped == "x":
        if aligned:
            layers = [at_powers(e, **{across: a}, **{held: held_at}, n_inputs=n_inputs) for a in x]
        else:
            layers = [at_power(e, power, n_inputs=n_inputs) for power in x]
        values = np.hstack([quantity(one, show=show, tune=tune, spread=spread) for one in layers])
    elif looped == "y":
        if aligned:
            layers = [at_powers(e, **{up: b}, **{held: held_at}, n_inputs=n_inputs) for b in y]
        else:
            layers = [at_power(e, power, n_inputs=n_inputs) for power in y]
        values = np.vstack([quantity(one, show=show, tune=tune, spread=spread) for one in layers])
    else:
        values = quantity(e, show=show, tune=tune, spread=spread)
    if family:
        curves = {f"family {y[k]:g}": values[k] for k in range(y.size - 1)} | {show: values[-1]}
    else:
        curves = {show: values}
    if compared:
        if looped == "x":
            layers = [one.replace(feature_fraction=f) for one in layers]
            curves["equal"] = np.hstack([quantity(one, show=show, tune=tune) for one in layers])
        else:
            curves["equal"] = quantity(e.replace(feature_fraction=f), show=show, tune=tune)

    return along("plot", x, curves) if family or not up else {("plot", show): (x, y, values)}


@np.errstate(invalid="ignore")  # ∞ − ∞, where the error diverges
def measured(e: theory.Ensemble, show: str, n_inputs: int, trials: range, seed: int) -> Array:
    """The quantity in each trial."""
    if show in ("mistakes", "vote", "coverage"):
        said = theory.simulate_outputs(e, n_inputs, len(trials), seed, first_trial=trials.start)
        if show == "coverage":
            return said.coverage(LEVEL)
        return said.mistake_rate("vote" if show == "vote" else "average")
    run = theory.simulate(e, n_inputs, len(trials), seed, first_trial=trials.start)
    members: Array = np.diagonal(run.error_matrices, axis1=-2, axis2=-1).mean(axis=-1)
    if show == "gain":
        return run.errors / np.maximum(best_single_error(e), 1e-12)
    if show == "ambiguity":
        return ambiguity(e, members - run.errors)
    return members if show == "members" else run.errors


def samples(
    e: theory.Ensemble,
    n_inputs: int,
    trials: range,
    seed: int,
    show: str,
    argument: str,
    at: list[float],
    budget: str,
    total: float,
    tune: Tuned,
    powers: tuple[float, float],
    spread: float,
) -> Samples:
    """Students are really trained with the theory's tuned values."""
    columns = []
    for x in at:
        if argument in LAWS:
            laws = dict(zip(LAWS, powers, strict=True)) | {argument: x}
            point = at_powers(e, **laws, n_inputs=n_inputs)
        else:
            point = e.replace(**{argument: x})
        point = prepared(point, budget, total, tune, spread)
        columns.append(measured(point, show, n_inputs, trials, seed))
    return {("plot", "simulation"): (np.array(at), np.stack(columns, axis=1))}
