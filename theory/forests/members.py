"""The members of a fitted scikit-learn ensemble: what each one saw, and what it predicts."""

import warnings
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from theory.types import Array

Sample = NDArray[np.intp]  # the numbers of the rows that were drawn, with repeats
Inputs = NDArray[Any]  # in the type that the model was given, which for a pipeline may be text


class Member(NamedTuple):
    estimator: Any
    columns: slice | NDArray[np.intp]
    rows: Sample


def members_of(model: Any, rows: int) -> list[Member]:
    samples = model.estimators_samples_
    if len(samples) != len(model.estimators_):
        raise ValueError(
            "model has forgotten which rows its first members saw: fit it without warm_start"
        )
    if not model.bootstrap and all(drawn.size == rows for drawn in samples):
        raise ValueError(
            "model has nothing out of bag, since every member saw every row: "
            "fit it with bootstrap=True, or bag with max_samples below 1.0"
        )
    columns = getattr(model, "estimators_features_", [slice(None)] * len(samples))
    return list(map(Member, model.estimators_, columns, samples))


def predict(estimator: Any, X: Inputs) -> Array:
    try:
        outputs: Array = np.reshape(estimator.predict(X), len(X)).astype(np.float64)
    except ValueError as refusal:
        cause = str(refusal).partition("\n")[0]
        raise ValueError(f"X is refused by the model's members: {cause}") from refusal
    if not np.isfinite(outputs).all():
        raise ValueError("model has a member whose predictions are not finite")
    return outputs


def refitted(estimator: Any, X: Any, y: Array, drawn: Sample) -> Array:
    """The outputs of a clone, which has the same seeds, fitted as BaggingRegressor does it."""
    from sklearn import base, get_config
    from sklearn.utils import metadata_routing, validation

    if get_config()["enable_metadata_routing"]:
        routing = metadata_routing.get_routing_for_object(estimator)
        takes_weights = routing.consumes("fit", ["sample_weight"])
    else:
        takes_weights = validation.has_fit_parameter(estimator, "sample_weight")
    clone = base.clone(estimator)
    with warnings.catch_warnings(action="ignore"):  # the user has had them from the first fit
        if takes_weights:
            clone.fit(X, y, sample_weight=np.bincount(drawn, minlength=len(y)))
        else:
            clone.fit(X[drawn], y[drawn])
    return np.reshape(clone.predict(X), len(y))
