"""Out-of-bag Brier scores of classifiers, against their scores on test sets."""

import math

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import base, datasets
from sklearn.ensemble import BaggingClassifier, ExtraTreesClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.metrics import brier_score_loss
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

import theory

ALL_X, ALL_Y = datasets.make_classification(
    4600, 8, n_informative=5, n_classes=3, weights=[0.7, 0.22, 0.08], flip_y=0.1, random_state=0
)
X, Y, NEW_X, NEW_Y = ALL_X[:600], ALL_Y[:600], ALL_X[600:], ALL_Y[600:]


def brier(model, inputs, labels):
    outputs = model.predict_proba(inputs)
    return brier_score_loss(labels, outputs, labels=model.classes_, scale_by_half=False)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["digits", "breast_cancer", "wine"])
def test_twenty_trees_forecast_a_large_forest(name):
    data, found = getattr(datasets, f"load_{name}")(return_X_y=True), []
    for seed in range(6 if name == "digits" else 20):
        known, new, taught, truth = train_test_split(*data, test_size=0.3, random_state=seed)
        few, many = (RandomForestClassifier(k, random_state=seed) for k in (20, 150))
        forecast = theory.out_of_bag(few.fit(known, taught), known, taught).error(150)
        found.append([forecast, brier(many.fit(known, taught), new, truth)])
    assert np.divide(*np.mean(found, axis=0)) == approx(1, abs=0.1)


@pytest.mark.parametrize(
    "model",
    [
        ExtraTreesClassifier(20, bootstrap=True, min_samples_leaf=3),
        RandomForestClassifier(20, class_weight="balanced"),
        RandomForestClassifier(20, class_weight="balanced_subsample", min_samples_leaf=5),
        RandomForestClassifier(20, class_weight={0: 1, 1: 1, 2: 30}, criterion="entropy"),
        BaggingClassifier(n_estimators=20, max_features=0.8),
        BaggingClassifier(DecisionTreeClassifier(class_weight="balanced"), 20),
        BaggingClassifier(LogisticRegression(), 20),
        BaggingClassifier(RidgeClassifier(), 20),  # it has no probabilities, and so votes
        BaggingClassifier(KNeighborsClassifier(1), 20, max_samples=15),  # some miss a class
    ],
    ids=lambda model: " ".join(str(model).split()),
)
def test_every_kind_matches_its_test_score_and_refuses_other_rows(model):
    model = base.clone(model).set_params(random_state=0).fit(X, Y)
    assert theory.out_of_bag(model, X, Y).error(20) == approx(brier(model, NEW_X, NEW_Y), rel=0.15)
    with pytest.raises(ValueError, match="not the rows that the model was fitted on"):
        theory.out_of_bag(model, X[::-1], Y[::-1])


@pytest.mark.parametrize("kind", [RandomForestClassifier, BaggingClassifier])
def test_any_labels_give_the_same(kind):
    def found(labels):
        model = kind(n_estimators=8, random_state=0).fit(X, labels)
        return theory.out_of_bag(model, X, labels).error([1, math.inf])

    names = np.array(["ash", "elm", "oak"])[Y]
    for labels in (names, names.tolist(), pd.Series(names, dtype="category"), 5.0 * Y - 3):
        assert found(labels) == approx(found(Y))
    assert found(Y > 0) == approx(found(np.minimum(Y, 1)))


def test_sample_weights_weigh_the_score():
    weights = np.where(ALL_Y == 0, 1, 4)
    model = RandomForestClassifier(20, random_state=0).fit(X, Y, sample_weight=weights[:600])
    tested = brier_score_loss(NEW_Y, model.predict_proba(NEW_X), sample_weight=weights[600:])
    assert theory.out_of_bag(model, X, Y).error(20) == approx(tested, rel=0.15)


@pytest.mark.parametrize("label", ["0", 7, None, math.nan, [0]])
def test_a_label_that_the_model_does_not_know_is_named(label):
    model = RandomForestClassifier(3).fit(X, Y)
    with pytest.raises(ValueError, match=r"^y must hold the model's classes, but it has"):
        theory.out_of_bag(model, X, [*Y[1:].tolist(), label])
