"""Read the members of a fitted scikit-learn ensemble, and the rows that each one saw."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from theory.arrays import described, entry, has_masked_values, numbers
from theory.classes import Labels
from theory.copies import copies
from theory.forests.members import Inputs, Target, members_of
from theory.forests.pairs import OutOfBag, by_pairs
from theory.forests.same_rows import checked_outputs
from theory.forests.weighted import by_weighted_pairs
from theory.types import Array

LARGEST_VALUE = 1e38  # trees hold their inputs in single precision


def out_of_bag(model: object, X: ArrayLike, y: ArrayLike) -> OutOfBag:
    """Estimate a fitted forest's error at any size, with no test set.

    A member's error ε_kk is measured on the rows that it did not see, and the mean product ε_kl
    of two members' errors on the rows that neither saw. The average of K members then has::

        ε = ε̄ − ā = ε_kl + (ε_kk − ε_kl)/K

    The usual out-of-bag score averages only the third of the members that missed a row, so it
    describes a smaller ensemble than the one that was fitted.

    A classifier's error is the Brier score of its probabilities, summed over the classes. For two
    classes, scikit-learn's `brier_score_loss` gives half of that.

    If the model was fitted with sample weights, the errors are means with those weights. A member
    that drew one copy of a row has seen them all, unless chance explains the copies. Heavy or
    copied rows are seldom out of bag, so up to 80 further members are fitted without them.

    Parameters
    ----------
    model : scikit-learn's random forest, extra trees or bagging ensemble
        A fitted regressor or classifier of at least two members, which each missed some rows.
    X : array_like, shape (rows, columns)
        The inputs that it was fitted on, in the same order. NaN is allowed if the model takes it,
        and text if its members are pipelines.
    y : array_like, shape (rows,)
        The target that it was fitted on: numbers, or any labels.

    Returns
    -------
    OutOfBag
        ε̄ and ā, the error at any K, and how many members are enough.

    Raises
    ------
    ValueError
        If `model` is unfitted or no bagged ensemble, if too few rows are out of
        bag, or if `X` and `y` are not the training rows of all its members. To tell, three
        members are fitted again unless they are trees, and all of them if their fit has no seed.

    References
    ----------
    A. Krogh and P. Sollich, Phys. Rev. E 55, 811 (1997), Eqs. 3 and 8.

    Examples
    --------
    >>> import theory
    >>> from sklearn.datasets import load_diabetes
    >>> from sklearn.ensemble import RandomForestRegressor
    >>> X, y = load_diabetes(return_X_y=True)
    >>> found = theory.out_of_bag(RandomForestRegressor(10, random_state=0).fit(X, y), X, y)
    >>> print(f"{found.mean_error:.0f} - {found.ambiguity:.0f} = {found.error(10):.0f}")
    6477 - 2791 = 3686
    """
    _check_model(model)
    inputs, values, target = _training_rows(model, X, y)
    rows = len(target.values)
    members = members_of(model, rows)
    outputs = checked_outputs(model, members, inputs, target)
    weights, groups = getattr(model, "_sample_weight", None), copies(values, target.values)
    if weights is None and groups is None:
        seen = (np.bincount(member.rows, minlength=rows) > 0 for member in members)
        return by_pairs(zip((output - target.truth for output in outputs), seen, strict=True))
    groups = np.arange(rows) if groups is None else groups
    weights = np.ones(rows) if weights is None else np.asarray(weights, np.float64)
    of_classes = _class_weights(model, target)
    return by_weighted_pairs(model, members, outputs, inputs, target, groups, weights, of_classes)


def _class_weights(model: Any, y: Target) -> Array:
    """The part of each row's chance to be drawn that a forest's `class_weight` gives."""
    from sklearn.utils.class_weight import compute_sample_weight

    given = getattr(model, "class_weight", None)
    if given is None or y.balanced:
        return np.ones(len(y.values))
    return np.asarray(compute_sample_weight(given, model.classes_[y.values.astype(np.intp)]))


def _check_model(model: Any) -> None:
    from sklearn import base, ensemble, pipeline

    kinds = (
        ensemble.RandomForestRegressor
        | ensemble.RandomForestClassifier
        | ensemble.ExtraTreesRegressor
        | ensemble.ExtraTreesClassifier
        | ensemble.BaggingRegressor
        | ensemble.BaggingClassifier
    )
    name = type(model).__name__
    is_estimator = isinstance(model, base.BaseEstimator)
    if isinstance(model, pipeline.Pipeline):
        _check_steps(model[:-1])
        raise ValueError("model is a Pipeline: pass model[-1] and model[:-1].transform(X)")
    if is_estimator and hasattr(model, "best_estimator_"):
        raise ValueError(f"model is a {name}: pass model.best_estimator_")
    if not isinstance(model, kinds):
        raise ValueError(
            "model must be a scikit-learn forest or bagging ensemble, "
            f"not {f'a {name}' if is_estimator else described(model)}"
        )
    if not getattr(model, "estimators_", None):
        raise ValueError("model is not fitted: call model.fit(X, y) first")
    if getattr(model, "n_outputs_", 1) > 1:
        raise ValueError(f"model has {model.n_outputs_} targets: fit one model for each")
    if len(model.estimators_) < 2:
        raise ValueError("model has one member, and a pair is needed: raise n_estimators")


def _check_steps(steps: Any) -> None:
    """No row is out of bag for a step that learns from the target before the rows are drawn."""
    from sklearn import base, utils

    for step in steps.get_params().values():
        # SelectKBest and its like score columns by the target, but their tags do not say so.
        if isinstance(step, base.BaseEstimator) and (
            utils.get_tags(step).target_tags.required or hasattr(step, "score_func")
        ):
            raise ValueError(
                f"model is a Pipeline whose {type(step).__name__} has seen every row's target, so "
                "no row is out of bag: bag the whole pipeline, as in "
                "BaggingRegressor(make_pipeline(..., DecisionTreeRegressor()))"
            )


def _inputs(model: Any, X: ArrayLike) -> tuple[Inputs, Array]:
    """X as the members were given it, and as numbers that are equal where its cells are."""
    from sklearn.pipeline import Pipeline

    X = _with_nan(X)
    try:
        values = numbers("X", X)
    except ValueError:
        takes_text = isinstance(model.estimators_[0], Pipeline) and not np.ma.is_masked(X)
        if not takes_text or np.asarray(X, dtype=object).ndim != 2:
            raise
        cells = np.asarray(X)
        codes = np.unique(cells.astype(str), return_inverse=True)[1]
        return cells, codes.reshape(cells.shape).astype(np.float64)
    return np.asarray(X), values


def _with_nan(X: Any) -> Any:
    """scikit-learn reads the <NA> in a data frame's nullable columns as NaN."""
    import pandas as pd

    if not isinstance(X, pd.DataFrame):
        return X
    kinds = {name: kind for name, kind in X.dtypes.items() if not isinstance(kind, np.dtype)}
    return X.astype({name: np.float64 for name, kind in kinds.items() if kind.kind in "biuf"})


def _positions(classes: Labels, y: ArrayLike) -> Array:
    """Of each label among the model's classes."""
    if has_masked_values(y):
        raise ValueError("y has masked values: pass the labels that the model was fitted on")
    known = {label: position for position, label in enumerate(classes.tolist())}
    labels = np.asarray(y, dtype=object)
    positions = np.empty(labels.shape)
    for index, label in np.ndenumerate(labels):
        if not isinstance(label, Hashable) or label not in known:
            raise ValueError(f"y must hold the model's classes, but it has {described(label)}")
        positions[index] = known[label]
    return positions


def _training_rows(model: Any, X: ArrayLike, y: ArrayLike) -> tuple[Inputs, Array, Target]:
    (cells, inputs), classes = _inputs(model, X), getattr(model, "classes_", ())
    target = _positions(model.classes_, y) if len(classes) else numbers("y", y)
    if inputs.ndim != 2:
        raise ValueError(f"X must have the shape (rows, columns), not {inputs.shape}")
    # scikit-learn has no public record of the number of training rows, or of their weights.
    rows, columns = getattr(model, "_n_samples", len(inputs)), model.n_features_in_
    if inputs.shape != (rows, columns):
        raise ValueError(
            f"X must be the model's training rows, {rows} rows of {columns} columns, "
            f"not {len(inputs)} rows of {inputs.shape[1]}"
        )
    if target.shape not in ((rows,), (rows, 1)):
        raise ValueError(
            f"y must have one value for each of the {rows} training rows, "
            f"not the shape {target.shape}"
        )
    names = getattr(X, "columns", ()), getattr(model, "feature_names_in_", ())
    for given, fitted in zip(*names, strict=False):
        if given != fitted:
            raise ValueError(f"X has the column {given!r} where the model was fitted on {fitted!r}")
    for name, value, array, bad in (
        ("X", X, inputs, np.abs(inputs) > LARGEST_VALUE),
        ("y", y, target, ~(np.abs(target) <= LARGEST_VALUE)),
    ):
        if bad.any():
            index = tuple(np.argwhere(bad)[0].tolist())
            raise ValueError(
                f"{name} must hold finite numbers within ±{LARGEST_VALUE:g}, "
                f"but {entry(name, value, index)} is {array[index]:g}"
            )
    balanced = getattr(model, "class_weight", None) == "balanced_subsample"
    return cells, inputs, Target(target.reshape(rows), len(classes), balanced)
