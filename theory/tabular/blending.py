"""Weights for averaging any models, from their predictions on held-out rows."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from theory.checks import Array, whole
from theory.decomposition import Decomposition, decompose
from theory.tabular.arguments import paired_rows
from theory.tabular.estimate import MIN_ROWS, Estimate, mean_of, paired_gain
from theory.weights import optimal_weights

MAX_MODELS = 100
FOLDS = 5


@dataclass(frozen=True, eq=False)
class Blend:
    """The estimates judge each row with weights, and a best model, chosen on other rows."""

    rows: int
    error_matrix: Array
    weights: Array  # optimal on all rows: the ones to use
    uniform_split: Decomposition
    weighted_split: Decomposition  # flattering, since these rows chose the weights
    best_model: int
    weighted: Estimate
    uniform: Estimate
    best_single: Estimate
    gain_over_uniform: Estimate
    gain_over_best_single: Estimate


def blend(predictions: ArrayLike, truth: ArrayLike, seed: int = 0) -> Blend:
    """Blend the columns of `predictions` (rows, models) to match `truth` (rows,)."""
    table, target = paired_rows("predictions", predictions, "truth", truth, MIN_ROWS)
    rows, models = table.shape
    if not 2 <= models <= MAX_MODELS:
        raise ValueError(f"predictions must have 2 to {MAX_MODELS} columns (models), not {models}")
    folds = np.array_split(np.random.default_rng(whole("seed", seed, 0)).permutation(rows), FOLDS)

    def residuals(fold: int) -> Array:
        return table[folds[fold]] - target[folds[fold], None]

    products = np.array([block.T @ block for block in map(residuals, range(FOLDS))])
    weighted, uniform, best_single = np.empty((3, rows))
    for fold, judged in enumerate(folds):
        others = np.delete(products, fold, axis=0).sum(axis=0) / (rows - len(judged))
        block = residuals(fold)
        weighted[judged] = (block @ optimal_weights(others)) ** 2
        uniform[judged] = block.mean(axis=1) ** 2
        best_single[judged] = block[:, np.argmin(others.diagonal())] ** 2

    matrix = products.sum(axis=0) / rows
    weights = optimal_weights(matrix)
    return Blend(
        rows=rows,
        error_matrix=matrix,
        weights=weights,
        uniform_split=decompose(matrix),
        weighted_split=decompose(matrix, weights),
        best_model=int(np.argmin(matrix.diagonal())),
        weighted=mean_of(weighted),
        uniform=mean_of(uniform),
        best_single=mean_of(best_single),
        gain_over_uniform=paired_gain(uniform, weighted),
        gain_over_best_single=paired_gain(best_single, weighted),
    )
