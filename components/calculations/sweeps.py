"""One ensemble for every point of a grid."""

from typing import Any

import numpy as np

import theory
from components.calculations.tables import Array

OF_STUDENTS = ("weight_decay", "temperature", "test_fraction", "feature_fraction", "width")


def swept(ensemble: theory.Ensemble, axes: dict[str, Array], student: int = 0) -> theory.Ensemble:
    """Results have the shape (len(x),) for one argument in `axes`, or (len(y), len(x)) for two.

    With `student`, counted from 1, what each student has varies for that one only.
    """
    changes: dict[str, Any] = {}
    for depth, (name, values) in enumerate(axes.items()):
        changes[name] = values.reshape(-1, *[1] * (depth + (name in OF_STUDENTS)))
        if student and name in OF_STUDENTS:
            chosen = np.arange(1, int(ensemble.size) + 1) == student
            changes[name] = np.where(chosen, changes[name], getattr(ensemble, name))
    return ensemble.replace(**changes)
