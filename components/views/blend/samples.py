"""Several models' out-of-fold predictions, and blends of some of their rows."""

from dataclasses import replace
from functools import cache

import numpy as np

from components.table_import.preparation import Prepared
from components.table_import.samples import sample_file
from components.table_report.analysis import in_file
from theory.tabular import Blend, blend
from theory.types import Array


@cache
def whole(name: str) -> Prepared:
    # The samples are plain, so a server can start without the reader's libraries.
    header, *lines = sample_file(f"{name}_predictions").decode().splitlines()
    (target, *columns), cells = header.split(","), np.loadtxt(lines, str, delimiter=",")
    models = list(dict.fromkeys(column.partition("_")[0] for column in columns))
    X, rows = cells[:, 1:].astype(float), range(2, len(lines) + 2)
    if models == columns:
        return Prepared(X, cells[:, 0].astype(float), target, models, rows)
    classes, y = np.unique(cells[:, 0], return_inverse=True)
    X = X.reshape(len(y), len(models), len(classes))
    return Prepared(X, y.astype(float), target, models, rows)


def blend_of(data: Prepared, seed: int) -> Blend:
    """Each row is another specimen, even where the models say the same of two."""
    found = blend(data.X, data.y, seed, groups=range(len(data.y)))
    found.outlier = in_file(found.outlier, data)
    return found


@cache
def whole_blend(name: str) -> Blend:
    return blend_of(whole(name), 0)


def drawn(name: str, count: int, seed: int) -> Prepared:
    """With one seed, more rows include the fewer."""
    data = whole(name)
    rows = np.sort(np.random.default_rng(seed).permutation(len(data.y))[:count])
    numbers = [data.row_numbers[row] for row in rows]
    return replace(data, X=data.X[rows], y=data.y[rows], row_numbers=numbers)


def on_other_rows(name: str, found: Blend) -> Array:
    """The errors of the advised, optimal and equal weights on the rows that were not drawn."""
    every, models = whole_blend(name), len(found.weights)
    products = every.rows * every.error_matrix - found.rows * found.error_matrix
    weights = np.array([found.advised_weights, found.weights, np.full(models, 1 / models)])
    return np.asarray(np.vecdot(weights @ products, weights) / (every.rows - found.rows))
