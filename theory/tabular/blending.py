"""Weights for averaging any models, from their predictions on held-out rows."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from theory.arrays import described
from theory.checks import whole
from theory.decomposition import Decomposition, decompose
from theory.tabular.arguments import grouped_rows
from theory.tabular.estimate import MIN_ROWS, Estimate, Outlier, mean_of, outlier, paired_gain
from theory.tabular.groups import count, independent, parts
from theory.types import Array
from theory.weights import optimal_weights

MAX_MODELS = 100
FOLDS = 5


@dataclass(frozen=True, eq=False)
class Blend:
    """The optimal weights for some models and what they gain, from `blend`.

    An estimate is a mean squared error, or a difference of two, with the attributes ``value`` and
    ``standard_error``. It judges each row with weights, and a best model, chosen on other rows.

    Attributes
    ----------
    rows : int
        The number of rows that were used.
    judged_rows : int
        How many of them are behind the estimates: all, or in time order the last fifth.
    error_matrix : ndarray, shape (models, models)
        ε_kl, the mean product of two models' errors.
    weights : ndarray, shape (models,)
        The optimal weights on all rows: the ones to use.
    uniform_split, weighted_split : Decomposition
        ε = ε̄ − ā on all rows, for equal weights and for `weights`. The second flatters, since
        these rows chose the weights.
    best_model : int
        The column with the least error on all rows.
    weighted, uniform, best_single : Estimate
        The errors of the weighted average, the plain average and the best single model.
    gain_over_uniform, gain_over_best_single : Estimate
        How far the weighted average lies below those two. ``clearly_positive`` says whether that
        is more than chance explains.
    outlier : Outlier or None
        The ``row`` that makes most of the weighted average's error, if any, and its ``share``.

    Examples
    --------
    >>> import theory
    >>> found = theory.blend([[k + 1, k - 3] for k in range(10)], range(10))
    >>> print(found.weights.round(2), found.gain_over_uniform.clearly_positive)
    [0.75 0.25] True
    """

    rows: int
    judged_rows: int
    error_matrix: Array
    weights: Array
    uniform_split: Decomposition
    weighted_split: Decomposition
    best_model: int
    weighted: Estimate
    uniform: Estimate
    best_single: Estimate
    gain_over_uniform: Estimate
    gain_over_best_single: Estimate
    outlier: Outlier | None


def blend(
    predictions: ArrayLike,
    y: ArrayLike,
    seed: int = 0,
    *,
    groups: ArrayLike | None = None,
    ordered: bool = False,
) -> Blend:
    """Find the best weights for averaging any models, and judge what they gain.

    With ε_kl the mean product of the errors of models k and l, the weights minimize::

        ε = Σ ω_k ω_l ε_kl,    with ω_k ≥ 0 and Σ ω_k = 1

    Weights look good on the rows that chose them, so each fifth of the rows is judged with
    weights that were chosen on the rest.

    Parameters
    ----------
    predictions : array_like, shape (rows, models)
        What 2 to 100 models predict for at least 8 rows that they were not trained on. If this or
        `y` is a masked array, each row that has a masked value is left out.
    y : array_like, shape (rows,)
        The true values.
    seed : int
        Picks the fifths. The weights do not depend on it.
    groups : array_like, shape (rows,), optional
        A label for each row, such as its patient. Rows with the same label share a fifth. By
        default, copies of a row share its fifth, unless chance explains them.
    ordered : bool
        The rows are in time order, so only the last fifth is judged, with weights from the rows
        before it. A group counts as early as its first row.

    Returns
    -------
    Blend
        The weights, the error matrix, and the gain over the plain average and the best model.

    Raises
    ------
    ValueError
        If the shapes do not fit, or a value is missing, infinite or not a number.

    References
    ----------
    A. Krogh and P. Sollich, Phys. Rev. E 55, 811 (1997).

    Examples
    --------
    >>> import theory
    >>> import numpy as np
    >>> rng = np.random.default_rng(0)
    >>> y = rng.normal(size=5000)
    >>> predictions = y[:, None] + rng.normal(size=(5000, 2)) * [1, 2]
    >>> print(theory.blend(predictions, y).weights.round(1))
    [0.8 0.2]
    """
    table, target, labels = grouped_rows("predictions", predictions, y, groups, MIN_ROWS)
    rows, models = table.shape
    if not 2 <= models <= MAX_MODELS:
        raise ValueError(f"predictions must have 2 to {MAX_MODELS} columns (models), not {models}")
    if not isinstance(ordered, (bool, np.bool_)):
        raise ValueError(f"ordered must be True or False, not {described(ordered)}")
    order = np.random.default_rng(whole("seed", seed, 0)).permutation(count(labels))
    order = np.sort(order)[::-1] if ordered else order
    folds = parts(labels, order, np.cumsum(list(map(len, np.array_split(labels, FOLDS))))[:-1])

    def residuals(fold: int) -> Array:
        return table[folds[fold]] - target[folds[fold], None]

    def squared_errors(fold: int) -> Array:
        others = np.delete(products, fold, axis=0).sum(axis=0) / (rows - len(folds[fold]))
        block, best = residuals(fold), np.argmin(others.diagonal())
        return np.array([block @ optimal_weights(others), block.mean(axis=1), block[:, best]]) ** 2

    products = np.array([block.T @ block for block in map(residuals, range(FOLDS))])
    judging = range(1 if ordered else FOLDS)
    weighted, uniform, best_single = np.hstack([squared_errors(fold) for fold in judging])
    judged = np.concatenate([folds[fold] for fold in judging])
    apart = independent(labels[judged], ordered)

    matrix = products.sum(axis=0) / rows
    weights = optimal_weights(matrix)
    return Blend(
        rows=rows,
        judged_rows=len(judged),
        error_matrix=matrix,
        weights=weights,
        uniform_split=decompose(matrix),
        weighted_split=decompose(matrix, weights),
        best_model=int(np.argmin(matrix.diagonal())),
        weighted=mean_of(weighted, apart),
        uniform=mean_of(uniform, apart),
        best_single=mean_of(best_single, apart),
        gain_over_uniform=paired_gain(uniform, weighted, apart),
        gain_over_best_single=paired_gain(best_single, weighted, apart),
        outlier=outlier(judged[weighted.argmax()], weighted.max(), weighted.sum(), len(judged)),
    )
