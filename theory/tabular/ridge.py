"""Ridge regression with an intercept, on some of the rows of a table."""

from dataclasses import dataclass

import numpy as np
from scipy import linalg

from theory.tabular.inputs import Inputs
from theory.types import Array, Rows

RANK_TOLERANCE = 1e-10  # singular values this far below the largest are rounding


@dataclass(frozen=True)
class Fit:
    """For a target with several columns, each has a row of weights and an intercept."""

    weights: Array
    intercept: Array


class RidgePath:
    """The thin SVD of the centred rows, which gives the fit at every weight decay."""

    def __init__(self, inputs: Inputs, y: Array, rows: Rows) -> None:
        self.input_mean, self.target_mean = inputs.mean(rows), y[rows].mean(axis=0)
        triangle = self._triangle(inputs, y, rows)
        target = triangle[:, inputs.columns :].reshape(-1, *y.shape[1:]).copy()
        left, singular, right = linalg.svd(
            triangle[:, : inputs.columns], full_matrices=False, overwrite_a=True, check_finite=False
        )
        # Standardized inputs that vary at all have a singular value of at least 1.
        rank = min(int((singular > RANK_TOLERANCE * max(singular[0], 1)).sum()), len(rows) - 1)
        self.singular: Array = singular[:rank]
        self.directions: Array = right[:rank].T
        self.target_parts: Array = target.T @ left[:, :rank]

    def fit(self, weight_decay: float) -> Fit:
        s = self.singular
        weights = (self.target_parts * s / (s**2 + weight_decay)) @ self.directions.T
        return Fit(weights, self.target_mean - weights @ self.input_mean)

    def _triangle(self, inputs: Inputs, y: Array, rows: Rows) -> Array:
        """R of the QR factorization of [X y]. Unlike XᵀX, it does not square the condition."""
        width = inputs.columns + y[0].size
        triangle = np.zeros((width, width), order="F") if len(rows) > width else None
        blocks = (
            np.column_stack([inputs.block(piece) - self.input_mean, y[piece] - self.target_mean])
            for piece in inputs.pieces(rows)
        )
        if triangle is None:  # a wide table is already smaller than its triangle
            return np.asfortranarray(np.concatenate(list(blocks)))
        for block in blocks:
            triangle = linalg.lapack.dtpqrt(0, min(width, 32), triangle, block, overwrite_a=1)[0]
        return triangle


def fit_ridge(inputs: Inputs, y: Array, rows: Rows, weight_decay: float) -> Fit:
    """Minimize Σ(y − b − w·x)² + λw²; at λ = 0, the shortest w that does."""
    if _needs_svd(len(rows), weight_decay):
        return RidgePath(inputs, y, rows).fit(weight_decay)
    input_mean, target_mean = inputs.mean(rows), y[rows].mean(axis=0)
    if len(rows) < inputs.columns:
        block = inputs.block(rows) - input_mean
        weights = _solve(block @ block.T, weight_decay, y[rows] - target_mean).T @ block
    else:
        gram, moments = np.zeros((inputs.columns,) * 2), np.zeros((inputs.columns, *y.shape[1:]))
        for piece in inputs.pieces(rows):
            block = inputs.block(piece) - input_mean
            gram += block.T @ block
            moments += block.T @ (y[piece] - target_mean)
        weights = _solve(gram, weight_decay, moments).T
    return Fit(weights, target_mean - weights @ input_mean)


def fit_cost(rows: int, columns: int, weight_decay: float) -> float:
    """The work of `fit_ridge`, in multiplications or their worth in memory traffic."""
    short = min(rows, columns)
    traffic = 300 * rows * (columns + 10)
    if _needs_svd(rows, weight_decay):
        return traffic + short * columns * (4 * rows + 30 * short)
    return traffic + short * (rows * columns + short**2)


def _needs_svd(rows: int, weight_decay: float) -> bool:
    # The Gram matrix has a trace of about `rows`, so this bounds its condition number.
    return weight_decay < 1e-10 * rows


def _solve(gram: Array, weight_decay: float, right_side: Array) -> Array:
    gram[np.diag_indices_from(gram)] += weight_decay
    factor = linalg.cho_factor(gram, overwrite_a=True, check_finite=False)
    return np.asarray(linalg.cho_solve(factor, right_side, check_finite=False))
