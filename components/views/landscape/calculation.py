"""The error over weight decay and hold-out."""

import numpy as np

import theory
from components.calculations.kinds import is_extension, lone_student
from components.calculations.tables import Array, Curves


def ideal_decay(ensemble: theory.Ensemble) -> float:
    """The best λ for one student at T = 0. It is σ² for a linear teacher."""
    if ensemble.teacher == "linear":
        return float(ensemble.noise)
    # With endless data only the part of the teacher that is not linear is left: it acts as noise.
    clean = lone_student(ensemble).replace(temperature=0, spectrum=None)
    rest, whole = theory.generalization_error(
        clean.replace(alpha=[1e30, 1e-30], weight_decay=[[0], [1]])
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


def grids(ensemble: theory.Ensemble) -> dict[str, Array]:
    decay = np.linspace(0, 2 * ideal_decay(ensemble) or 0.1, resolution(ensemble))
    return {"decay": decay, "c": np.linspace(0, 0.95, decay.size)}


def main_plot(e: theory.Ensemble, decay: Array, c: Array) -> Curves:
    swept = e.replace(weight_decay=decay[:, None], test_fraction=c[:, None, None])
    return {("map", "landscape"): (decay, c, theory.generalization_error(swept))}


def curves(ensemble: theory.Ensemble) -> Curves:
    found = main_plot(ensemble, **grids(ensemble))
    decay, c, errors = map(np.asarray, found["map", "landscape"])
    if not is_extension(ensemble):
        ends = np.append(0, ensemble.noise)
        best = theory.optimal_test_fraction(ensemble.alpha, ensemble.noise, ends)
        found["map", "optima"] = (ends, best)
    if is_extension(ensemble) or ensemble.size < np.inf:
        finite = errors.min(axis=0) < np.inf
        found["map", "valley"] = (decay[finite], valley(c, errors)[finite])
    return found
