"""Score a blend and its rivals, row by row, with weights that were chosen on other rows."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from theory import classes
from theory.tabular.estimate import Estimate, mean_of, paired_gain
from theory.tabular.predictions import Predictions
from theory.tabular.stacking import Folds, shrunk
from theory.types import Array, Rows

_BLOCK_FLOATS = 50_000  # rows are taken in blocks, so that no copy of the table is made


@dataclass(eq=False)
class Scores:
    """One score of a blend and of its rivals, on rows that did not choose the weights.

    Each is a mean over rows, or a difference of two, with the attributes ``value`` and
    ``standard_error``. A gain's ``clearly_positive`` says whether it is more than chance explains.

    Attributes
    ----------
    advised, weighted, uniform, best_single : Estimate
        The score with the advised weights, the optimal ones, equal ones, and the best model alone.
    advised_over_uniform, advised_over_best_single : Estimate
        How far the advised weights' score lies below the last two.
    gain_over_uniform, gain_over_best_single : Estimate
        The same for the optimal weights.

    Examples
    --------
    >>> import theory
    >>> y = ["cat", "dog"] * 10
    >>> print(theory.blend([[label, label, "cat"] for label in y], y).mistakes.uniform.value)
    0.0
    """

    advised: Estimate
    weighted: Estimate
    uniform: Estimate
    best_single: Estimate
    advised_over_uniform: Estimate
    advised_over_best_single: Estimate
    gain_over_uniform: Estimate
    gain_over_best_single: Estimate


def scores_of(losses: Array, groups: Rows) -> Scores:
    """`losses` has a line for each of the four blends, in the order of `Scores`."""
    shared = groups if np.bincount(groups).max() > 1 else None
    gains = (paired_gain(rival, ours, shared) for ours in losses[:2] for rival in losses[2:])
    return Scores(*(mean_of(line, shared) for line in losses), *gains)


def error_products(given: Predictions, rows: Rows, row_weights: Array | None) -> Array:
    """The product of each two models' errors, summed over these rows and over the classes."""
    models = given.values.shape[1]
    total = np.zeros((models, models))
    for block, outputs, truth in _blocks(given, rows):
        errors = outputs - truth
        if row_weights is not None:
            errors *= np.sqrt(row_weights[block, None])
        errors = errors.reshape(models, -1)
        total += errors @ errors.T
    return total


def held_out_losses(given: Predictions, rows: list[Rows], folds: Folds) -> Array:
    """(scores, blends, judged rows): the squared error, then for classes mistakes and log loss."""
    of_classes = {"numbers": 0, "labels": 1, "probabilities": 2}[given.kind]
    scorers = (classes.mistakes, classes.log_loss)[:of_classes]
    found, models = [], given.values.shape[1]
    for own, (_, others) in zip(rows, folds.held_out, strict=False):
        advised = shrunk(others.optimal, folds.trust_without(others))
        equal, alone = np.full(models, 1 / models), np.eye(models)[others.best_model]
        blends = np.array([advised, others.optimal, equal, alone])
        for _, outputs, truth in _blocks(given, own):
            # Blending the errors keeps their digits, where the values are far larger than they.
            errors = np.tensordot(blends, outputs - truth, 1)
            found.append(
                [
                    np.einsum("brc,brc->br", errors, errors),
                    *(s(errors + truth, truth) for s in scorers),
                ]
            )
    return np.concatenate(found, axis=-1)


def _blocks(given: Predictions, rows: Rows) -> Iterator[tuple[Rows, Array, Array]]:
    floats = len(rows) * given.values.shape[1] * given.columns
    for block in np.array_split(rows, math.ceil(floats / _BLOCK_FLOATS)):
        yield block, *given.at(block)
