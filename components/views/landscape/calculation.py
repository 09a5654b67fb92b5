"""The error over weight decay and hold-out."""

import numpy as np

import theory
from components.calculations.kinds import best_single_decay, extensions, lone_student
from components.calculations.tables import Array, Curves


def ideal_decay(ensemble: theory.Ensemble) -> float:
    """The best λ for one student at T = 0 and alignment 0. It is σ² for a linear teacher."""
    if ensemble.teacher == "linear":
        return float(ensemble.noise)
    # With endless data only the part of the teacher that is not linear is left: it acts as noise.
    lone = lone_student(ensemble, lam=[[0], [1]], T=0)
    rest, whole = theory.generalization_error(
        lone.replace(alpha=[1e30, 1e-30], spectrum=None, teacher_weights=None)
    )
    return float((ensemble.noise + rest) / (whole - rest))


def valley(c: Array, errors: Array) -> Array:
    """The best c in each column, from a parabola through its three lowest points."""
    lowest = errors.argmin(axis=0)
    inner = lowest.clip(1, c.size - 2)
    below, at, above = np.take_along_axis(errors.clip(max=1e30), inner + np.c_[-1:2], axis=0)
    shift = (below - above) / (2 * np.maximum(below - 2 * at + above, 1e-30))
    between: Array = c[inner] + shift.clip(-1, 1) * (c[1] - c[0])
    return np.where(inner == lowest, between, c[lowest])


def resolution(ensemble: theory.Ensemble) -> int:
    """Kinds that need a root or a sum at every point get a coarser map."""
    if ensemble.spectrum is not None:
        return 20 if ensemble.spectrum.size > 100 else 40
    many_blocks = ensemble.sampling == "rotated" and ensemble.size > 50
    return 40 if many_blocks or ensemble.sampling == "bootstrap" else 100


def grids(e: theory.Ensemble) -> dict[str, Array]:
    """Values of λ along x, and of c along y."""
    middle = ideal_decay(e)
    if e.teacher_weights is not None:  # the map must reach the best λ, as far as one can be typed
        middle = max(middle, min(best_single_decay(e.replace(temperature=0)), 50))
    x = np.linspace(0, 2 * middle or 0.1, resolution(e))
    return {"x": x, "y": np.linspace(0, 0.95, x.size)}


def curves(e: theory.Ensemble) -> Curves:
    x, y = grids(e).values()

    # Copy as Python
    swept = e.replace(weight_decay=x[:, None], test_fraction=y[:, None, None])
    curves = {"landscape": theory.generalization_error(swept)}

    errors = curves["landscape"]
    found: Curves = {("map", "landscape"): (x, y, errors)}
    if not extensions(e):
        ends = np.append(0, e.noise)
        found["map", "optima"] = (ends, theory.optimal_test_fraction(e.alpha, e.noise, ends))
    if extensions(e) or e.size < np.inf:
        finite = errors.min(axis=0) < np.inf
        found["map", "valley"] = (x[finite], valley(y, errors)[finite])
    return found
