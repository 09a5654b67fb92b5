"""What ridge fits miss on a row, or a whole group of rows, that they leave out: without refitting.

With H the fit's hat matrix and e its residuals, a group G is missed by (1 − H_GG)⁻¹ e_G. Both
factors are computed as least squares plus what λ_e adds, so that no difference cancels.
"""

from collections.abc import Iterator
from functools import reduce

import numpy as np

from theory.tabular.groups import by_size
from theory.tabular.inputs import BLOCK_CELLS, Inputs
from theory.tabular.ridge import RidgePath
from theory.types import Array, Rows

STRIDE = 5  # groups are solved at every fifth λ_e; residuals are smooth in log λ_e


def left_out_errors(
    inputs: Inputs, y: Array, rows: Rows, groups: Rows, path: RidgePath, shrunk: Array
) -> Iterator[tuple[Rows, Array]]:
    """Some equally large groups at a time: their rows, and squared errors by group, row and λ_e.

    These are summed over the columns of `y`.
    `groups` has an entry for each of `rows`, and `shrunk` holds 1 − h by direction and λ_e.
    """
    p, rank = len(rows), len(path.singular)
    condition = path.singular.max(initial=1) / path.singular.min(initial=np.inf)
    # Where least squares fits a row exactly, both factors are rounding, which would swamp λ_e.
    rounding = np.inf if rank == p - 1 else 1e-12 + 1e-14 * condition
    for alike in by_size(groups):
        size = alike.shape[1]
        at_once = max(
            1,
            BLOCK_CELLS // (size * max(inputs.columns, 256, len(shrunk.T) // STRIDE * y.shape[1])),
        )
        for start in range(0, len(alike), at_once):
            piece = rows[alike[start : start + at_once]]
            left = (inputs.block(piece.ravel()) - path.input_mean) @ path.directions / path.singular
            residual = y[piece.ravel()] - path.target_mean - left @ path.target_parts.T
            solve = _alone if size == 1 else _together
            shaped = left.reshape(*piece.shape, rank), residual.reshape(*piece.shape, -1)
            columns = solve(*shaped, path.target_parts, shrunk, p, rounding)
            yield piece, reduce(np.add, (np.square(one, out=one) for one in columns))


def _alone(
    left: Array, residual: Array, target: Array, shrunk: Array, p: int, rounding: float
) -> Iterator[Array]:
    """For one row, 1 − H_GG is one less its leverage."""
    left, squared = left[:, 0], left[:, 0] ** 2
    slack = 1 - 1 / p - squared.sum(axis=1, keepdims=True)
    inexact = slack >= rounding
    kept = inexact * slack + squared @ shrunk
    for own, parts in zip(residual.T, target, strict=True):
        yield ((inexact * own.T + (left * parts) @ shrunk) / kept)[:, None]


def _together(
    left: Array, residual: Array, target: Array, shrunk: Array, p: int, rounding: float
) -> Iterator[Array]:
    """In the eigenvectors of the least-squares H_GG; outside them, leaving out changes nothing."""
    from scipy.interpolate import CubicSpline

    intercept = np.full((*left.shape[:2], 1), p**-0.5)
    basis, singular, _ = np.linalg.svd(np.concatenate([intercept, left], 2), full_matrices=False)
    slack, turned, inside = 1 - singular**2, basis.mT @ left, basis.mT @ residual
    inexact = (slack >= rounding)[..., None]
    plain = inexact * slack[..., None] * np.eye(slack.shape[1])
    grid = np.arange(shrunk.shape[1])
    solved = []
    for one in shrunk.T[::STRIDE]:
        added = turned * one
        moved = inexact * inside + added @ target.T
        solved.append(np.linalg.solve(plain + added @ turned.mT, moved))
    between = CubicSpline(grid[::STRIDE], np.eye(len(solved)))(grid).T
    outside, stacked = residual - basis @ inside, np.stack(solved, -1)
    for column in range(len(target)):
        yield outside[..., column, None] + basis @ stacked[:, :, column] @ between
