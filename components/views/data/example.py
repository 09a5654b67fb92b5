"""A sample table of predictions: four models' cross-validated guesses at the Tecator data."""

from functools import cache

import numpy as np
from scipy.spatial.distance import cdist

from components.table_import.samples import sample_file
from components.table_report.download import csv_text
from theory.tabular import copies
from theory.types import Array

FOLDS = 5
TRUTH = "fat"


def _guesses(known: Array, y: Array, new: Array) -> dict[str, Array]:
    centre = known.mean(axis=0)
    x, level = known - centre, y.mean()

    def ridge(penalty: float) -> Array:
        slopes = np.linalg.solve(x.T @ x + penalty * np.eye(x.shape[1]), x.T @ (y - level))
        return level + (new - centre) @ slopes  # type: ignore[no-any-return]

    # A spectrum's curvature says more about fat than its height does.
    nearest = cdist(np.diff(new, 2), np.diff(known, 2)).argsort(axis=1)
    return {
        "loose ridge": ridge(1e-9),
        "firm ridge": ridge(1e-2),
        "1 neighbour": y[nearest[:, 0]],
        "9 neighbours": y[nearest[:, :9]].mean(axis=1),
    }


@cache
def sample_predictions() -> bytes:
    table = np.loadtxt(sample_file().splitlines(), delimiter=",", skiprows=1)
    X, y = table[:, :-1], table[:, -1]
    # Some specimens are listed twice, and a model must not be tested on one that it learned.
    fold, rows = np.asarray(copies(X, y)) % FOLDS, []
    for held in (fold == k for k in range(FOLDS)):
        guesses = _guesses(X[~held], y[~held], X[held])
        rows += np.column_stack([*guesses.values(), y[held]]).round(6).tolist()
    return csv_text([*guesses, TRUTH], rows).encode()
