"""Each member's outputs on the training rows, once it is clear which of them it saw.

scikit-learn records a member's sample by row numbers. With the rows in another order, those that it
saw would pass for unseen ones, and the estimate would be far too low.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from theory.forests.members import Inputs, Member, Sample, Target, predict, refitted
from theory.types import Array

REPEATED_FITS = 3  # between them, three bootstrap samples hold 19 rows in 20
_ROUNDING = 1e-5  # of a fit in single precision
_CLOSE = 0.01  # of a member's errors; so small a difference moves the estimate by 2% at most

_OTHER_ROWS = (
    "X and y are not the rows that the model was fitted on: "
    "pass its training rows, unchanged and in the same order"
)


def checked_outputs(model: Any, members: Sequence[Member], X: Inputs, y: Target) -> Iterator[Array]:
    """Raises `ValueError`, at the latest after the last member, if they saw other rows."""
    from sklearn.tree import BaseDecisionTree

    first = members[0].estimator
    # Class weights hide from a tree's record how many rows it saw.
    if isinstance(first, BaseDecisionTree) and not (y.balanced or first.class_weight):
        return _of_trees(members, X, y, model.warm_start)
    return _of_others(members, X, y)


def _of_trees(members: Sequence[Member], X: Inputs, y: Target, warm_start: bool) -> Iterator[Array]:
    """A tree keeps a record of its rows. Each is checked, since warm_start can add them later."""
    if any(tree.tree_.weighted_n_node_samples[0] != drawn.size for tree, _, drawn in members):
        raise ValueError(
            "model has forgotten which rows its first trees saw, since max_samples, the weights "
            "or the number of rows changed under warm_start: fit all its trees in one call"
        )
    strangers, same_target = 0, True
    for tree, columns, drawn in members:
        inputs = X[:, columns]
        outputs = predict(tree, inputs, y)
        has_target = _has_its_root(tree, truth := y.truth[drawn])
        same_target &= has_target
        if not (has_target and _fills_its_leaves(tree, inputs[drawn], truth, outputs[drawn])):
            strangers += 1
        yield outputs
    if warm_start and 0 < strangers < len(members):
        raise ValueError(
            f"model has warm_start set, and {strangers} of its {len(members)} trees were fitted on "
            "other rows than these, in another order or with other weights: "
            "fit all its trees on the same X and y"
        )
    if strangers and same_target:
        raise ValueError(
            "X and y are not the rows that the model was fitted on: y is right, but X has other "
            "values. Pass the very array that fit was given. If a TargetEncoder made it, its "
            "transform cannot make it again: bag the whole pipeline instead"
        )
    if strangers:
        raise ValueError(_OTHER_ROWS)


def _has_its_root(tree: Any, y: Array) -> bool:
    """The root's record depends on the target alone."""
    centre, slack = tree.tree_.value[0, 0], _ROUNDING * np.abs(y).max()
    if tree.criterion == "absolute_error":
        return bool(abs(np.abs(y - centre).mean() - tree.tree_.impurity[0]) <= slack)
    return y.shape[1:] == centre.shape and bool(np.abs(y.mean(axis=0) - centre).max() <= slack)


def _fills_its_leaves(tree: Any, X: Inputs, y: Array, outputs: Array) -> bool:
    """A leaf knows how many rows reached it, and predicts their mean."""
    leaves, nodes = tree.apply(X), tree.tree_
    is_leaf = nodes.children_left < 0
    reached = np.bincount(leaves, minlength=nodes.node_count)
    if not np.array_equal(reached[is_leaf], nodes.weighted_n_node_samples[is_leaf]):
        return False
    if tree.monotonic_cst is not None:  # its leaves are clipped
        return True
    miss, slack = outputs - y, _ROUNDING * np.abs(y).max()
    if tree.criterion == "absolute_error":  # a median has at most half of the rows on each side
        sides = [np.bincount(leaves, s * miss[:, 0] > slack, len(reached)) for s in (1, -1)]
        return bool(np.all(2 * np.maximum(*sides) <= reached))
    sums = np.array([np.bincount(leaves, column, len(reached)) for column in miss.T])
    return bool(np.all(np.abs(sums) <= slack * reached))


def _of_others(members: Sequence[Member], X: Inputs, y: Target) -> Iterator[Array]:
    """A member that is fitted again on its rows comes out the same, unless its fit is random."""
    for k, (member, columns, drawn) in enumerate(members):
        inputs = X[:, columns]
        outputs = predict(member, inputs, y)
        if k < REPEATED_FITS:
            again = refitted(member, inputs, y, drawn)
            if not _close(outputs, again, y) and not _was_sparse(member, inputs, y, drawn):
                if np.array_equal(again, refitted(member, inputs, y, drawn)):
                    raise ValueError(_OTHER_ROWS)
                yield from _of_new_fits(members[k:], X, y)
                return
        yield outputs


def _of_new_fits(members: Sequence[Member], X: Inputs, y: Target) -> Iterator[Array]:
    """A fit with no seed cannot be repeated, so new fits, whose rows are known, stand in."""
    old, new, squares = np.zeros((3, *y.truth.shape))
    for member, columns, drawn in members:
        inputs = X[:, columns]
        outputs = refitted(member, inputs, y, drawn)
        old += predict(member, inputs, y) - y.truth
        new += outputs - y.truth
        squares += (outputs - y.truth) ** 2
        yield outputs
    # Two sums of K independent members differ by 2K variances in the mean square. Allow 10K.
    if len(members) > 1:
        variance = np.mean(squares - new**2 / len(members)) / (len(members) - 1)
        if _size(old - new) ** 2 > 10 * len(members) * variance:
            raise ValueError(_OTHER_ROWS)


def _was_sparse(member: Any, X: Inputs, y: Target, drawn: Sample) -> bool:
    """Some estimators have another solver for a sparse matrix, which we are given as an array."""
    from scipy import sparse

    try:
        matrix = sparse.csr_array(X)
        return _close(predict(member, matrix, y), refitted(member, matrix, y, drawn), y)
    except (TypeError, ValueError):  # it takes none
        return False


def _close(outputs: Array, again: Array, y: Target) -> bool:
    return _size(outputs - again) <= _CLOSE * _size(outputs - y.truth) + _ROUNDING * _size(outputs)


def _size(values: Array) -> float:
    return float(np.sqrt(np.mean(np.square(values))))
