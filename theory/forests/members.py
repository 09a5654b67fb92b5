"""The members of a fitted scikit-learn ensemble: what each one saw, and what it predicts."""

import warnings
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from theory.classes import one_hot
from theory.types import Array

Sample = NDArray[np.intp]  # the numbers of the rows that were drawn, with repeats
Inputs = NDArray[Any]  # in the type that the model was given, which for a pipeline may be text


class Member(NamedTuple):
    estimator: Any
    columns: slice | NDArray[np.intp]
    rows: Sample


@dataclass(frozen=True)
class Target:
    """What the members learn. Their outputs have one column, or one for each class."""

    values: Array  # numbers, or the classes' positions
    classes: int = 0
    balanced: bool = False  # a member weighs its classes equally, within its own sample

    @cached_property
    def truth(self) -> Array:
        return one_hot(self.values, self.classes) if self.classes else self.values[:, None]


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


def predict(estimator: Any, X: Any, y: Target) -> Array:
    try:
        outputs = _outputs(estimator, X, y)
    except ValueError as refusal:
        cause = str(refusal).partition("\n")[0]
        raise ValueError(f"X is refused by the model's members: {cause}") from refusal
    if not np.isfinite(outputs).all():
        raise ValueError("model has a member whose predictions are not finite")
    return outputs


def _outputs(estimator: Any, X: Any, y: Target) -> Array:
    if not y.classes:
        return np.reshape(estimator.predict(X), (-1, 1)).astype(np.float64)
    if not hasattr(estimator, "predict_proba"):  # then BaggingClassifier counts votes
        return one_hot(estimator.predict(X), y.classes)
    # A member knows only the classes that it drew.
    return np.asarray(estimator.predict_proba(X) @ one_hot(estimator.classes_, y.classes))


def refitted(estimator: Any, X: Any, y: Target, drawn: Sample) -> Array:
    """The outputs of a clone, which has the same seeds, fitted as the ensemble does it."""
    from sklearn import base, get_config
    from sklearn.utils import class_weight, metadata_routing, validation

    if get_config()["enable_metadata_routing"]:
        routing = metadata_routing.get_routing_for_object(estimator)
        takes_weights = routing.consumes("fit", ["sample_weight"])
    else:
        takes_weights = validation.has_fit_parameter(estimator, "sample_weight")
    clone = base.clone(estimator)
    labels = y.values.astype(np.intp) if y.classes else y.values
    weights = np.bincount(drawn, minlength=len(labels))
    if y.balanced:
        weights = weights * class_weight.compute_sample_weight("balanced", labels, indices=drawn)
    with warnings.catch_warnings(action="ignore"):  # the user has had them from the first fit
        if takes_weights:
            clone.fit(X, labels, sample_weight=weights)
        else:
            clone.fit(X[drawn], labels[drawn])
    return _outputs(clone, X, y)
