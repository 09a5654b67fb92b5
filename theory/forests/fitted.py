"""Read the members of a fitted scikit-learn ensemble, and the rows that each one saw."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from theory.arrays import described, entry, numbers
from theory.checks import Array
from theory.forests.pairs import OutOfBag, by_pairs
from theory.forests.same_rows import check_same_rows

LARGEST_VALUE = 1e38  # trees hold their inputs in single precision
CHECKED_MEMBERS = 10  # between them, ten bootstrap samples hold all but one row in 20,000


def out_of_bag(model: object, X: ArrayLike, y: ArrayLike) -> OutOfBag:
    """Estimate a fitted forest's error at any size, with no refit and no test set.

    A member's error ε_kk is measured on the rows that it did not see, and the mean product ε_kl
    of two members' errors on the rows that neither saw. The average of K members then has::

        ε = ε̄ − ā = ε_kl + (ε_kk − ε_kl)/K

    The usual out-of-bag score averages only the third of the members that missed a row, so it
    describes a smaller ensemble than the one that was fitted.

    Parameters
    ----------
    model : RandomForestRegressor, ExtraTreesRegressor or BaggingRegressor
        A fitted scikit-learn ensemble of at least two members, which each missed some rows.
    X : array_like, shape (rows, columns)
        The inputs that it was fitted on, in the same order. NaN is allowed if the model takes it.
    y : array_like, shape (rows,)
        The target that it was fitted on. All rows count equally, whatever their sample weights.

    Returns
    -------
    OutOfBag
        ε̄ and ā, the error at any K, and how many members are enough.

    Raises
    ------
    ValueError
        If `model` is unfitted, a classifier or no bagged ensemble, if too few rows are out of
        bag, or if `X` and `y` are not its training rows. Other rows of the right shape are
        noticed when the members are trees, least-squares fits or nearest neighbours.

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
    inputs, target = _training_rows(model, X, y)
    return by_pairs(_members(model, inputs, target))


def _check_model(model: Any) -> None:
    from sklearn import base, ensemble, pipeline

    kinds = ensemble.RandomForestRegressor, ensemble.ExtraTreesRegressor, ensemble.BaggingRegressor
    name = type(model).__name__
    is_estimator = isinstance(model, base.BaseEstimator)
    if is_estimator and base.is_classifier(model):
        raise ValueError(
            f"model is a classifier ({name}), but ε = ε̄ − ā needs squared errors: "
            "fit a regressor to labels of 0 and 1"
        )
    if isinstance(model, pipeline.Pipeline):
        raise ValueError("model is a Pipeline: pass model[-1] and model[:-1].transform(X)")
    if is_estimator and hasattr(model, "best_estimator_"):
        raise ValueError(f"model is a {name}: pass model.best_estimator_")
    if not isinstance(model, kinds):
        raise ValueError(
            "model must be a scikit-learn forest or bagging regressor, "
            f"not {f'a {name}' if is_estimator else described(model)}"
        )
    if not getattr(model, "estimators_", None):
        raise ValueError("model is not fitted: call model.fit(X, y) first")
    if getattr(model, "n_outputs_", 1) > 1:
        raise ValueError(f"model has {model.n_outputs_} targets: fit one model for each")
    if len(model.estimators_) < 2:
        raise ValueError("model has one member, and a pair is needed: raise n_estimators")


def _training_rows(model: Any, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    inputs, target = numbers("X", X), numbers("y", y)
    if inputs.ndim != 2:
        raise ValueError(f"X must have the shape (rows, columns), not {inputs.shape}")
    # scikit-learn has no public record of the number of training rows.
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
    return inputs, target.reshape(rows)


def _members(model: Any, X: Array, y: Array) -> Iterator[tuple[Array, NDArray[np.bool_]]]:
    """Each member's errors on the training rows, and which of them it saw."""
    members, samples = model.estimators_, model.estimators_samples_
    if len(samples) != len(members):
        raise ValueError(
            "model has forgotten which rows its first members saw: fit it without warm_start"
        )
    if all(np.unique(drawn).size == len(y) for drawn in samples):
        raise ValueError(
            "model has nothing out of bag, since every member saw every row: "
            "fit it with bootstrap=True, or bag with max_samples below 1.0"
        )
    features = getattr(model, "estimators_features_", [slice(None)] * len(members))
    for k, (member, drawn, columns) in enumerate(zip(members, samples, features, strict=True)):
        inputs, counts = X[:, columns], np.bincount(drawn, minlength=len(y))
        try:
            outputs = np.reshape(member.predict(inputs), len(y))
        except ValueError as refusal:
            cause = str(refusal).partition("\n")[0]
            raise ValueError(f"X is refused by the model's members: {cause}") from refusal
        if not np.isfinite(outputs).all():
            raise ValueError(f"model has a member, number {k}, whose predictions are not finite")
        if k < CHECKED_MEMBERS:
            seen = counts > 0
            check_same_rows(member, inputs[seen], y[seen], outputs[seen], counts[seen])
        yield outputs - y, counts > 0
