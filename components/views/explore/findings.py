"""Results of later papers. Each is cited only while the plot shows it."""

import numpy as np

from components.calculations.kinds import extensions
from components.calculations.tables import Array, Curves
from components.framework import blocks
from components.views.explore.settings import TUNED, Settings

VISIBLE = 0.01  # a smaller change in the error, relative to its lowest value, shows nothing


def citation(s: Settings, found: Curves, now: float) -> list[blocks.Block]:
    """The result, its paper, and how our setting differs. `now` is the value at the cursor."""
    if trades_data_for_penalty(s, found, now):
        words = (
            "With infinitely many students, holding out data does just what a ridge penalty does.",
            "Patil and Du (2023), “Generalized equivalences between subsampling and ridge "
            "regularization”. They allow almost any data; ours are Gaussian. Their penalty is "
            "our λ/(α(1 − c)).",
        )
    elif _softens_the_peak(s, found):
        words = (
            "Unequal subsets soften double descent, since each student peaks at its own α.",
            "Ruben and Pehlevan (2023), “Learning curves for noisy heterogeneous "
            "feature-subsampled ridge ensembles”. They draw the sizes at random and allow noisy "
            "inputs; our sizes are evenly spaced, and our inputs clean.",
        )
    elif _favours_one_student(s, found):
        ours = "see subsets of" if s.budget == "features" else "have linear units on"
        words = (
            "At a fixed budget and the best penalty, one large student beats many small ones.",
            "Ruben and colleagues (2024), “No free lunch from random feature ensembles”. They "
            "study nonlinear random features, also of real images; our students "
            f"{ours if s.activation == 'linear' else 'learn only from'} Gaussian inputs"
            + (f", whose power law ends after N = {s.n_inputs}." if s.spectrum else "."),
        )
    else:
        return []
    return [blocks.Text(words[0]), blocks.Text(words[1], "quiet")]


def trades_data_for_penalty(s: Settings, found: Curves, now: float) -> bool:
    """Whether this is a map of endless subsampling, on which the cursor's error has a contour."""
    if not (s.is_map and s.show == "error" and {*s.axes} == {"c", "lambda"}):
        return False
    students = extensions(s.ensemble) - {"spectrum", "teacher", "teacher_weights"}
    *_, errors = found["plot", "error"]
    return s.size == np.inf and not students and bool(errors.min() < now < errors.max())


def _softens_the_peak(s: Settings, found: Curves) -> bool:
    if not (s.spread_in_effect and s.show == "error" and s.axes == ["alpha"]):
        return False
    equal, unequal = (_rise(found["plot", name][1]) for name in ("equal", "error"))
    return equal > VISIBLE and unequal < equal / 2


@np.errstate(invalid="ignore", divide="ignore")  # errors can be 0 or ∞
def _rise(errors: Array) -> float:
    """The most by which more data raise the error, as a share of it."""
    return float(np.max(errors / np.minimum.accumulate(errors))) - 1


def _favours_one_student(s: Settings, found: Curves) -> bool:
    # Beyond a total of 1, one student cannot take all the inputs of the budget.
    shared = s.budget == "width" or (s.budget == "features" and s.total <= 1)
    if not (shared and "lambda" in TUNED[s.tune] and s.show == "error" and s.x == "K"):
        return False
    return not s.is_map and all(
        sizes[0] == 1 and errors.argmin() == 0 and errors[-1] > (1 + VISIBLE) * errors[0]
        for sizes, errors in found.values()
    )
