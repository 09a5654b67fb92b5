"""Forecasts and checks for a target of classes, against one regression for each class."""

import numpy as np
import pytest
from pytest import approx
from sklearn import datasets, metrics

import theory
from theory import tabular

X, CODES = datasets.load_wine(return_X_y=True)
NAMES = np.array(["barbera", "barolo", "grignolino"])[CODES]
COLUMNS = np.eye(3)[CODES].T


@pytest.mark.parametrize("groups", [None, np.arange(len(X)) // 3])
@pytest.mark.parametrize("rows", [slice(None), slice(0, None, 15)], ids=["tall", "wide"])
def test_the_brier_score_is_the_sum_of_the_classes_squared_errors(groups, rows):
    groups = None if groups is None or rows.step else groups

    def error(y, **options):
        found = theory.forecast(X[rows], y[rows], groups=groups, **options)
        return found.error([[1e-3], [1]], [0, 0.5], 5)

    assert error(NAMES) == approx(sum(map(error, COLUMNS)))
    assert error(7 - 2 * CODES, task="classes") == approx(error(NAMES))
    assert error(np.where(CODES == 1, "yes", "no")) == approx(error(COLUMNS[1]))


@pytest.mark.parametrize("test_fraction", [0.3, 0.93])  # the second leaves fewer rows than columns
def test_a_check_of_ridge_students_is_that_of_each_class(test_fraction):
    found = tabular.check(X, NAMES, 0.1, test_fraction, 5)
    each = [tabular.check(X, column, 0.1, test_fraction, 5) for column in COLUMNS]
    assert found.predictions == approx(np.transpose([one.predictions for one in each]))
    for name in ("ensemble", "members", "one_student", "plain_mean", "forecast"):
        assert getattr(found, name).value == approx(sum(getattr(one, name).value for one in each))
    assert each[0].mistakes is None


@pytest.mark.parametrize("y", [NAMES, np.where(CODES == 1, "yes", "no")], ids=["three", "two"])
def test_a_check_counts_mistakes(y):
    found = tabular.check_trees(X[:, :3], y, 0.4, 41)
    truth, outputs = np.unique(y, return_inverse=True)[1], found.predictions
    answers = outputs.argmax(axis=1) if outputs.ndim == 2 else outputs > 0.5
    held_out, commonest = truth[found.held_out], np.bincount(np.delete(truth, found.held_out))
    assert 0 < found.mistakes.ensemble.value == approx(np.mean(answers != held_out))
    tied = np.flatnonzero(commonest == commonest.max())
    assert found.mistakes.plain_mean.value == approx(np.mean(held_out[:, None] != tied))
    assert found.ensemble.value == approx(metrics.brier_score_loss(held_out, outputs.clip(0, 1)))


@pytest.mark.slow
def test_the_trees_forecast_is_what_checks_measure():
    inputs, y = datasets.make_classification(800, 6, n_informative=4, n_classes=4, random_state=0)
    checks = [tabular.check_trees(inputs, y, 0.4, 30, seed, task="classes") for seed in range(6)]
    measured = np.mean([one.ensemble.value for one in checks])
    assert np.mean([one.forecast.value for one in checks]) == approx(measured, rel=0.1)
    forecast = tabular.forecast_trees(inputs, y, task="classes").error(0.4, 30)
    assert forecast == approx(measured, rel=0.15)


def test_a_lone_mistake_is_no_outlier():
    inputs = np.arange(200.0)[:, None] + 1000 * (np.arange(200) >= 100)[:, None]
    y = np.where(np.arange(200) >= 100, "yes", "no")
    y[tabular.check_trees(inputs, y, 0.4, 5).held_out[0]] = "maybe"
    for found in (tabular.check_trees(inputs, y, 0.4, 5), tabular.check(inputs, y, 0.1, 0.4, 5)):
        assert found.mistakes.ensemble.value == approx(1 / 50) and found.outlier is None


def test_text_that_is_no_classes_is_refused():
    with pytest.raises(ValueError, match=r"^y must hold numbers, or 2 to 100 classes.* 178 rows"):
        theory.forecast(X, X[:, 0].astype(str))
