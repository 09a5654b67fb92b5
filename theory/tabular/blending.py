"""Stacking: weights for averaging any models, from their predictions on held-out rows."""

from __future__ import annotations

from dataclasses import dataclass
from typing import get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from theory.arrays import described
from theory.checks import one_of, whole, within
from theory.classes import Labels, Task, texts
from theory.decomposition import Decomposition, decompose
from theory.tabular.arguments import copies_or_rows, finite, masked_rows, row_labels
from theory.tabular.estimate import MIN_ROWS, Outlier, outlier
from theory.tabular.groups import count, independent, parts
from theory.tabular.predictions import Kind, Predictions, checked_predictions, require_probabilities
from theory.tabular.scores import Scores, error_products, held_out_losses, scores_of
from theory.tabular.stacking import Folds, shrunk
from theory.types import Array, Rows

FOLDS = 5
MOST_FOLDS = 10  # more of a user's own are merged


@dataclass(eq=False, init=False)
class Blend(Scores):
    """Weights for some models and what they gain, from `blend`.

    Its own scores, such as ``advised`` and ``uniform``, are mean squared errors on held-out rows.
    For classes that is the Brier score, summed over the classes. Two classes that come as one
    column, of probabilities or of labels, give half of that sum, as in scikit-learn.

    Attributes
    ----------
    kind : {"numbers", "probabilities", "labels"}
        What the predictions were taken to be. A blend of labels is a weighted vote.
    classes : ndarray or None
        The classes, in the order of their probabilities.
    rows : int
        The number of rows that were used.
    judged_rows : int
        How many of them are behind the scores: all, or in time order the last fold.
    error_matrix : ndarray, shape (models, models)
        ε_kl, the mean product of two models' errors.
    weights : ndarray, shape (models,)
        The optimal weights on all rows. From few rows they can lose to the plain average.
    advised_weights : ndarray, shape (models,)
        The ones to use: `weights`, shrunk towards equal ones.
    shrinkage : float
        By how much, from 0 for the optimal weights to 1 for equal ones.
    shortlist : tuple of int
        The fewest models that keep 95% of the held-out gain over the best single one, in the order
        in which they were chosen.
    uniform_split, weighted_split : Decomposition
        ε = ε̄ − ā on all rows, for equal weights and for `weights`. The second flatters, since
        these rows chose the weights.
    best_model : int
        The column with the least error on all rows.
    advised, weighted, uniform, best_single : Estimate
        The errors with the advised weights, the optimal ones, equal ones, and the best model
        alone. Each has a ``value`` and a ``standard_error``.
    advised_over_uniform, advised_over_best_single : Estimate
        How far the advised weights lie below the last two. ``clearly_positive`` says whether that
        is more than chance explains.
    gain_over_uniform, gain_over_best_single : Estimate
        The same for the optimal weights.
    mistakes, log_loss : Scores or None
        The same eight estimates of these scores, for classes. Tied classes share a mistake. The
        log loss needs probabilities, and takes each to be at least 1e-15.
    outlier : Outlier or None
        The ``row`` that makes most of the advised blend's error, if any, and its ``share``.

    Examples
    --------
    >>> import theory
    >>> found = theory.blend([[k + 1, k - 3] for k in range(10)], range(10))
    >>> print(found.advised_weights.round(2), found.advised_over_uniform.clearly_positive)
    [0.75 0.25] True
    """

    kind: Kind
    classes: Labels | None
    rows: int
    judged_rows: int
    error_matrix: Array
    weights: Array
    advised_weights: Array
    shrinkage: float
    shortlist: tuple[int, ...]
    uniform_split: Decomposition
    weighted_split: Decomposition
    best_model: int
    mistakes: Scores | None
    log_loss: Scores | None
    outlier: Outlier | None

    def __init__(
        self, given: Predictions, folds: Folds, losses: Array, judged: Rows, apart: Rows
    ) -> None:
        squared, *of_classes = (scores_of(one, apart) for one in losses)
        super().__init__(**vars(squared))
        self.mistakes, self.log_loss = [*of_classes, None, None][:2]
        self.kind, self.classes = given.kind, given.classes
        self.rows, self.judged_rows = len(given.truth), len(judged)
        self.error_matrix = folds.total / self.rows
        self.weights, self.best_model = folds.optimal, folds.best_model
        self.advised_weights, self.shrinkage = shrunk(self.weights, folds.trust), 1 - folds.trust
        self.shortlist = folds.shortlist()
        self.uniform_split = decompose(self.error_matrix)
        self.weighted_split = decompose(self.error_matrix, self.weights)
        errors = losses[0, 0]
        worst = outlier(judged[errors.argmax()], errors.max(), errors.sum(), len(judged))
        self.outlier = worst if given.kind == "numbers" else None  # a class's error is bounded

    def predict(
        self, predictions: ArrayLike, weights: ArrayLike | None = None
    ) -> NDArray[np.generic]:
        """Blend the models' predictions for new rows, with the advised weights.

        Parameters
        ----------
        predictions : array_like, shape (rows, models) or (rows, models, classes)
            Of the same kind as those that chose the weights, with the models in the same order.
        weights : array_like, shape (models,), optional
            To use in place of the advised ones. They are scaled to add up to 1.

        Returns
        -------
        ndarray, shape (rows,) or (rows, classes)
            The weighted average. For labels it is the label with the most weight, and in a tie
            that of the best model among the tied.

        Raises
        ------
        ValueError
            If the shape does not fit, or a value is missing or of another kind.

        Examples
        --------
        >>> import theory
        >>> found = theory.blend([[k + 1, k - 3] for k in range(10)], range(10))
        >>> print(found.predict([[21, 17]]).round(2))
        [20.]
        """
        if np.ma.is_masked(predictions):
            raise ValueError("predictions has masked values: fill them in, or leave them out")
        shares = self.advised_weights
        if weights is not None:
            if (
                shares := within("weights", weights)
            ).shape != self.weights.shape or not shares.any():
                raise ValueError(f"weights must be {len(self.weights)} numbers, and not only 0")
            shares = shares / shares.sum()
        names = texts(predictions) if self.kind == "labels" else None
        given = finite("predictions", predictions) if names is None else names
        shapes: list[tuple[int, ...]] = [(len(self.weights),)]
        if self.kind == "probabilities" and self.classes is not None:
            each_class = (len(self.weights), len(self.classes))
            shapes = [each_class, *shapes] if len(self.classes) == 2 else [each_class]
        if given.shape[1:] not in shapes or not given.size:
            expected = ", ".join(map(str, shapes[0]))
            raise ValueError(
                f"predictions must have the shape (rows, {expected}), not {given.shape}"
            )
        if self.kind == "labels":
            return self._vote(given, shares)
        values = np.asarray(given, np.float64)
        if self.kind == "probabilities":
            require_probabilities(values)
        return np.asarray(np.moveaxis(values, 1, -1) @ shares)

    def _vote(self, labels: Labels, weights: Array) -> Labels:
        best_first = np.argsort(self.error_matrix.diagonal(), kind="stable")
        winner, most = labels[:, best_first[0]].copy(), np.zeros(len(labels))
        for model in best_first:
            support = (labels == labels[:, [model]]) @ weights
            ahead = support > most + 1e-12
            winner[ahead], most[ahead] = labels[ahead, model], support[ahead]
        return winner


def blend(
    predictions: ArrayLike,
    y: ArrayLike,
    seed: int = 0,
    *,
    groups: ArrayLike | None = None,
    ordered: bool = False,
    folds: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    task: Task = "auto",
) -> Blend:
    """Find weights for averaging any models, and judge what they gain. This is stacking.

    With ε_kl the mean product of the errors of models k and l, summed over any classes, the
    optimal weights minimize::

        ε = Σ ω_k ω_l ε_kl,    with ω_k ≥ 0 and Σ ω_k = 1

    Weights look good on the rows that chose them, so each fifth of the rows is judged with
    weights that were chosen on the rest. The advised weights lie between the optimal and equal
    ones, where those held-out rows have the least error.

    Parameters
    ----------
    predictions : array_like, shape (rows, models) or (rows, models, classes)
        What 2 to 100 models predict for at least 8 rows that they were not trained on: numbers,
        class labels, or a probability for each class. With two classes, the probability of the
        second is enough. If this or `y` is a masked array, rows with a masked value are left out.
    y : array_like, shape (rows,)
        The true values. Classes are their positions on the last axis, or labels whose sorted order
        is that of the last axis.
    seed : int
        Picks the fifths. The optimal weights do not depend on it.
    groups : array_like, shape (rows,), optional
        A label for each row, such as its patient. Rows with the same label share a fifth. By
        default, copies of a row share its fifth, unless chance explains them.
    ordered : bool
        The rows are in time order, so only the last fifth is judged, with weights from the rows
        before it. A group counts as early as its first row.
    folds : array_like, shape (rows,), optional
        Each row's fold in the models' own cross-validation, to use in place of the fifths. A group
        is in the fold of its first row, and more than ten folds are merged into ten.
    sample_weight : array_like, shape (rows,), optional
        How much each row counts in every mean.
    task : {"auto", "numbers", "classes"}
        By default, `y` holds classes if it is text, or if it has a few whole numbers and the
        predictions are those same numbers or probabilities. Labels are never averaged.

    Returns
    -------
    Blend
        The weights, the error matrix, and the gain over the plain average and the best model.

    Raises
    ------
    ValueError
        If the shapes do not fit, a value is missing or infinite, or a probability is out of range.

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
    one_of("task", task, get_args(Task))
    if not isinstance(ordered, (bool, np.bool_)):
        raise ValueError(f"ordered must be True or False, not {described(ordered)}")
    random = np.random.default_rng(whole("seed", seed, 0))
    given, kept = checked_predictions(predictions, y, task), ~masked_rows(predictions, y)
    if groups is not None:
        labels = row_labels("groups", groups, "predictions", kept, MIN_ROWS)
    elif given.kind == "labels":  # rows of a few labels agree without being copies
        labels = np.arange(len(given.truth))
    else:
        labels = copies_or_rows(given.values, given.truth)
    if folds is None:
        rows = _fifths(labels, random, ordered)
    else:
        rows = _own_folds(row_labels("folds", folds, "predictions", kept, 2), labels, ordered)
    row_weights = None if sample_weight is None else _row_weights(sample_weight, kept)

    matrices = Folds(np.array([error_products(given, own, row_weights) for own in rows]), ordered)
    losses = held_out_losses(given, rows, matrices)
    judged = np.concatenate(rows[: len(matrices.held_out)])
    if row_weights is not None:
        if not row_weights[judged].any():
            raise ValueError("sample_weight is 0 for all the latest rows, which judge the weights")
        losses *= row_weights[judged] / row_weights[judged].mean()
    return Blend(given, matrices, losses, judged, independent(labels[judged], ordered))


def _fifths(groups: Rows, random: np.random.Generator, ordered: bool) -> list[Rows]:
    order = np.arange(count(groups))[::-1] if ordered else random.permutation(count(groups))
    cuts = np.cumsum(list(map(len, np.array_split(groups, FOLDS))))[:-1]
    return [np.sort(rows) for rows in parts(groups, order, cuts)]


def _own_folds(folds: Rows, groups: Rows, ordered: bool) -> list[Rows]:
    """The rows of each fold, with the one that starts last in front."""
    of_first_row = np.empty(count(groups), np.intp)
    of_first_row[groups[::-1]] = folds[::-1]
    merged = of_first_row[groups] * min(MOST_FOLDS, count(folds)) // count(folds)
    rows = [np.flatnonzero(merged == fold) for fold in np.unique(merged)[::-1]]
    if len(rows) < 2:
        raise ValueError("folds must differ between groups, but every group starts in one fold")
    if ordered and (np.diff(folds) < 0).any():
        raise ValueError("folds must follow each other in time, since the rows are ordered")
    return rows


def _row_weights(sample_weight: ArrayLike, kept: NDArray[np.bool_]) -> Array:
    weights = within("sample_weight", sample_weight)
    if weights.shape != kept.shape or not weights[kept].any():
        raise ValueError(
            f"sample_weight must have a value for each of the {len(kept)} rows, and not only 0"
        )
    return np.asarray(weights[kept] / weights[kept].mean())
