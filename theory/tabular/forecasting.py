"""The error of an ensemble of ridge students on a table, without training one."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from theory.checks import common_shape, ensemble_size, within
from theory.classes import Task
from theory.tabular.arguments import examples
from theory.tabular.estimate import Outlier, outlier
from theory.tabular.inputs import Inputs
from theory.tabular.left_out import left_out_errors
from theory.tabular.ridge import RidgePath
from theory.types import Array, Rows

GRID_POINTS = 256  # a power of two, for the bisection
FEWEST_STUDENT_ROWS = 2  # one for the intercept and one to learn from
THRESHOLD_ROWS = 0.01  # so close to as many rows as parameters, an unregularized fit diverges


@dataclass(frozen=True, eq=False, repr=False)
class Forecast:
    """The errors of all ensembles of ridge students on one table, from `forecast`.

    It holds four short curves, and nothing of the table's rows. Ask it through `error`.

    Attributes
    ----------
    rows : int
        The number of rows that were used.

    Examples
    --------
    >>> import theory
    >>> theory.forecast([[0], [1], [2], [3]], [0.1, 0.9, 2.2, 2.9])
    <Forecast from 4 rows>
    """

    rows: int
    _decays: Array  # λ_e, from next to 0 to next to ∞
    _free: Array  # p − df
    _gap: Array  # df − d₂, kept instead of d₂ so that no difference cancels
    _errors: Array  # R_∞
    _outlier: Outlier | None = None  # of the best single fit

    def error(
        self, weight_decay: ArrayLike, test_fraction: ArrayLike, size: float
    ) -> Array | np.float64:
        """The mean squared error on new rows, in y's units squared, label noise included.

        Parameters
        ----------
        weight_decay : array_like
            λ ≥ 0, each student's ridge penalty.
        test_fraction : array_like
            c in [0, 1], the share of the rows that a student does not see. It keeps at least two.
        size : int or math.inf
            K, the number of students.

        Returns
        -------
        ndarray
            R_K of `forecast`, in the shape that λ and c broadcast to; ``inf`` where it diverges.

        Raises
        ------
        ValueError
            If an argument is out of range, or the shapes do not broadcast together.

        Examples
        --------
        >>> import theory
        >>> import numpy as np
        >>> rng = np.random.default_rng(0)
        >>> X = rng.normal(size=(60, 50))
        >>> y = X @ rng.normal(size=50) + 3 * rng.normal(size=60)
        >>> whole, part = theory.forecast(X, y).error(1e-4, test_fraction=[0, 0.4], size=20)
        >>> print(part < whole)
        True
        """
        decay = within("weight_decay", weight_decay)
        fraction = within("test_fraction", test_fraction, 1)
        common_shape(weight_decay=decay.shape, test_fraction=fraction.shape)
        size = ensemble_size("size", size)
        held_out = np.minimum(fraction * self.rows, self.rows - FEWEST_STUDENT_ROWS)
        position = self._position(decay, held_out)
        grid = np.arange(GRID_POINTS)
        limit = np.interp(position, grid, self._errors)
        if size == math.inf:
            return limit
        # (1 − d₂/p)/(1 − d₂/p_k) = 1 + (d₂/p) (p − p_k)/(p_k − d₂)
        residual_df = np.interp(position, grid, self._free + self._gap)  # p − d₂
        student_df = residual_df - held_out
        excess = (
            np.maximum(1 - residual_df / self.rows, 0) * held_out / np.maximum(student_df, 1e-30)
        )
        diverges = (decay == 0) & (student_df < THRESHOLD_ROWS) & (limit > 0)
        return np.where(diverges, np.inf, limit * (1 + excess / size))[()]

    def _position(self, decay: Array, held_out: Array) -> Array:
        """Where on the grid λ_e lies: there (1 − λ/λ_e)(p − df) reaches the held-out rows."""

        def surplus(index: Rows) -> Array:
            return (1 - decay / self._decays[index]) * self._free[index] - held_out

        low = np.zeros(np.broadcast(decay, held_out).shape, dtype=np.intp)
        step = GRID_POINTS // 2
        while step:
            low += np.where(surplus(low + step) <= 0, step, 0)
            step //= 2
        low = np.minimum(low, GRID_POINTS - 2)
        below, above = np.minimum(surplus(low), 0), np.maximum(surplus(low + 1), 0)
        return np.asarray(low + below / np.minimum(below - above, -1e-300))

    def __repr__(self) -> str:
        return f"<Forecast from {self.rows} rows>"


def forecast(
    X: ArrayLike, y: ArrayLike, *, groups: ArrayLike | None = None, task: Task = "auto"
) -> Forecast:
    """Forecast how well ensembles of ridge students predict a table's target, without training one.

    A student minimizes Σ(y − b − w·x)² + λw² on p_k = (1 − c)p of the p rows, where x is a row
    with its N varying columns standardized and divided by √N. Infinitely many act like one fit on
    all rows with the weight decay λ_e, whose leave-one-out error is R_∞::

        λ = λ_e (p_k − df)/(p − df)
        R_K = R_∞ [1 − 1/K + (1 − d₂/p)/(K (1 − d₂/p_k))]

    With h the eigenvalues of that fit's hat matrix, df = Σh and d₂ = p − (p − df)²/Σ(1 − h)².

    Classes are fitted as one column of 0 and 1 for each, and the error is the Brier score, summed
    over them. Two classes need one column, which gives half of that sum, as in scikit-learn.

    Parameters
    ----------
    X : array_like, shape (rows, columns)
        The inputs, with at least three rows. If `X` or `y` is a masked array, each row that has a
        masked value is left out.
    y : array_like, shape (rows,)
        The target: numbers, or the labels of classes.
    groups : array_like, shape (rows,), optional
        A label for each row, such as its patient. Rows with the same label are left out together,
        so the error is that on new groups. By default, copies of a row are left out with it,
        unless chance explains them. ``range(len(y))`` leaves out single rows.
    task : {"auto", "numbers", "classes"}
        By default text means classes, and numbers are amounts. Pass "classes" for their codes.

    Returns
    -------
    Forecast
        Its `error` method gives R_K for any λ, c and K.

    Raises
    ------
    ValueError
        If the shapes do not fit, `X` is sparse, or a value is missing, infinite or not a number.

    Examples
    --------
    >>> import theory
    >>> import numpy as np
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(60, 50))
    >>> y = X @ rng.normal(size=50) + 3 * rng.normal(size=60)
    >>> errors = theory.forecast(X, y).error(weight_decay=[1e-4, 0.2], test_fraction=0, size=1)
    >>> print(errors[1] < errors[0])
    True
    """
    table, target, labels, has_classes = examples(X, y, groups, FEWEST_STUDENT_ROWS + 1, task)
    rows = np.arange(len(target))
    inputs = Inputs(table, rows)
    found, _ = forecast_with_spread(inputs, target, rows, labels, RidgePath(inputs, target, rows))
    return replace(found, _outlier=None) if has_classes else found  # their errors are bounded


def forecast_with_spread(
    inputs: Inputs, y: Array, rows: Rows, groups: Rows, path: RidgePath
) -> tuple[Forecast, Forecast]:
    """The forecast from `rows`, and a second whose `error` is the first one's standard error."""
    p, e = len(rows), path.singular[:, None] ** 2
    decays = np.geomspace(1e-6 * e.min(initial=p), 1e4 * p, GRID_POINTS)  # Σe = p
    shrunk = decays / (e + decays)  # 1 − h
    unreached = p - 1 - len(e)  # directions with h = 0; the intercept has h = 1
    free = unreached + shrunk.sum(axis=0)
    gap = free * (shrunk * e / (e + decays)).sum(axis=0) / (unreached + (shrunk**2).sum(axis=0))

    # Sums over the groups, of their squared errors t and their sizes m.
    t, tt, tm, largest = np.zeros((4, GRID_POINTS))
    worst, sizes = np.zeros(GRID_POINTS, dtype=np.intp), np.unique_counts(groups[rows]).counts
    for piece, by_group in left_out_errors(inputs, y, rows, groups[rows], path, shrunk):
        squared = by_group.reshape(-1, GRID_POINTS)
        most = squared.max(axis=0)
        worst = np.where(most > largest, piece.ravel()[squared.argmax(axis=0)], worst)
        largest, totals = np.maximum(largest, most), by_group.sum(axis=1)
        t += totals.sum(axis=0)
        tt += (totals**2).sum(axis=0)
        tm += totals.sum(axis=0) * piece.shape[1]
    errors = t / p
    scatter = np.maximum(tt - 2 * errors * tm + errors**2 * (sizes @ sizes), 0)
    spread = np.sqrt(scatter * len(sizes) / (len(sizes) - 1)) / p
    best = errors.argmin()
    found = outlier(worst[best], largest[best], t[best], p)
    return Forecast(p, decays, free, gap, errors, found), Forecast(p, decays, free, gap, spread)
