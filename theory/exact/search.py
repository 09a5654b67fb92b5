"""The least value of many functions of one variable at once, each with any number of minima.

SciPy's `find_minimum` spends more on each of its many steps than the theory does on a whole curve.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from theory.types import Array

Functions = Callable[[NDArray[np.intp], Array], Array]  # which n of them, at (m, n) → (m, n)

_TIE = 1 + 1e-13
_LEVEL = 1 + 1e-11  # a bracket whose ends are within this factor of its middle is finished
_AROUND = np.array([[-1], [0], [1]])
_INNER = np.array([1, 3, 4, 5, 6])  # of a bracket followed by the four points tried in it


def least(functions: Functions, nodes: Array, values: Array) -> tuple[Array, Array]:
    """Where each function is least, and its value there, given `values` ≥ 0 on a grid.

    Both arrays are (grid, functions). Every dip in the grid is refined. The ends are not, so each
    needs a node close by. A tie goes to the first end, and then to the last.
    """
    inner = values[1:-1]
    node, which = np.nonzero((inner * _TIE < values[:-2]) & (inner <= values[2:]))
    bracket = node + 1 + _AROUND, which
    x, value = nodes.copy(), values.copy()
    x[node + 1, which], value[node + 1, which] = _refine(
        functions, which, nodes[bracket], values[bracket]
    )
    every, best = np.arange(value.shape[1]), value.argmin(axis=0)
    tied = value[best, every] * _TIE
    best = np.where(value[0] <= tied, 0, np.where(value[-1] <= tied, -1, best))
    return x[best, every], value[best, every]


def _refine(
    functions: Functions, which: NDArray[np.intp], x: Array, value: Array
) -> tuple[Array, Array]:
    """Narrow brackets of shape (3, n), whose middles are lowest, until they are level.

    Each round tries the parabola's vertex with a point close by on either side, which finishes a
    smooth function in about five rounds, and the middle of the longer side, which finishes any.
    """
    while True:
        wide = x[2] - x[0] > 1e-12 * np.maximum(np.abs(x[1]), 1e-3)
        active = np.flatnonzero(wide & (np.maximum(value[0], value[2]) > _LEVEL * value[1]))
        if not active.size:
            return x[1], value[1]
        known, heights = x[:, active], value[:, active]
        tried = _next_points(known, heights)
        known = np.concatenate([known, tried])
        heights = np.concatenate([heights, functions(which[active], tried)])
        # The lowest point within the bracket, and its nearest neighbours.
        column = np.arange(active.size)
        lowest = _INNER[heights[_INNER].argmin(axis=0)]
        offset = known - known[lowest, column]
        apart = 1e-3 * np.minimum(-offset[0], offset[2])  # closer, rounding could decide
        before = np.where(offset < -apart, offset, -np.inf).argmax(axis=0)
        after = np.where(offset > apart, offset, np.inf).argmin(axis=0)
        bracket = np.stack([before, lowest, after]), column
        x[:, active], value[:, active] = known[bracket], heights[bracket]


def _next_points(x: Array, value: Array) -> Array:
    left, right = x[1] - x[0], x[2] - x[1]
    with np.errstate(invalid="ignore", over="ignore"):
        falling, rising = (value[0] - value[1]) * right, (value[2] - value[1]) * left
        towards_right = falling / (falling + rising)
    towards_right[np.isnan(towards_right)] = 0.5  # an end diverges
    vertex = x[1] + (towards_right * (left + right) - left) / 2
    step = np.minimum((left + right) / 30, np.minimum(vertex - x[0], x[2] - vertex) / 2)
    return np.stack(
        [vertex - step, vertex, vertex + step, x[1] + np.where(left > right, -left, right) / 2]
    )
