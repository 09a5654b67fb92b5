"""Trees on a user's table, against scikit-learn's own bagging; and verdicts on heavy tails."""

import math

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sklearn.datasets import make_friedman1
from sklearn.ensemble import BaggingRegressor
from sklearn.tree import DecisionTreeRegressor

from theory import tabular
from theory.tabular import trees
from theory.tabular.estimate import outlier, paired_gain

X, Y = make_friedman1(3300, 5, noise=1, random_state=0)


@pytest.mark.slow
def test_the_forecast_is_the_error_of_bagged_trees_on_new_rows():
    forecast, measured = [], []
    for seed, part in enumerate(np.split(np.arange(2000), 8)):
        made = tabular.forecast_trees(X[part], Y[part])
        for c, size in ((0.3, 40), (0.65, 3)):
            bagged = BaggingRegressor(
                None, size, max_samples=1 - c, bootstrap=False, random_state=seed
            )
            guesses = bagged.fit(X[part], Y[part]).predict(X[2000:])
            forecast.append(made.error(c, size))
            measured.append(np.mean((guesses - Y[2000:]) ** 2))
    means = np.reshape([forecast, measured], (2, 8, 2)).mean(axis=1)
    assert means[0] == approx(means[1], rel=0.1)


def test_the_advice_follows_from_the_errors():
    made = tabular.TreeForecast(100, (0.2, 0.6), (8, 12), (4, 3))
    assert (made.best_fraction(1), made.best_fraction(100)) == (0.2, 0.6)
    assert (made.enough(0.2), made.error(0.4, 2)) == (100, approx(6.75))
    assert math.isnan(made.error(0.1, 2))


def test_the_check_measures_on_the_rows_of_the_ridge_check():
    found, ridge = (
        tabular.check_trees(X[:400], Y[:400], 0.4, 30, 4),
        tabular.check(X[:400], Y[:400], 1, 0, 1, 4),
    )
    assert found.single_ridge == ridge.single_ridge
    assert found.plain_mean.value == approx(ridge.plain_mean.value)
    test, train = np.split(np.random.default_rng(4).permutation(400), [100])
    bagged = BaggingRegressor(None, 30, max_samples=180, bootstrap=False, random_state=4)
    for model, estimate in (
        (bagged, found.ensemble),
        (DecisionTreeRegressor(random_state=0), found.one_student),
    ):
        error = np.mean((model.fit(X[train], Y[train]).predict(X[test]) - Y[test]) ** 2)
        assert estimate.value == approx(error, rel=0.03 if model is bagged else 0.2)
    assert found.gain_over_one_student.clearly_positive and not found.disagrees


def test_trees_that_see_every_row_are_measured_without_a_forecast():
    found = tabular.check_trees(X[:60], Y[:60], 0, 3)
    assert found.forecast is None and not found.disagrees and found.student_rows == 45


def test_units_and_offsets_do_not_matter():
    plain = tabular.forecast_trees(X[:80], Y[:80])
    odd = tabular.forecast_trees(
        X[:80] * [1e-12, 1e39, 1, 1, 1] + [0, 0, 1e9, 0, 0], 1e-12 * Y[:80]
    )
    assert 1e24 * np.array(odd.limits) == approx(plain.limits, rel=0.1)


def test_a_large_table_is_subsampled(monkeypatch):
    monkeypatch.setattr(trees, "TREE_SECONDS", 1e-3)
    rows = tabular.forecast_trees(X, Y).rows
    found = tabular.check_trees(X, Y, 0.5, math.inf)
    assert 100 <= rows < 500 and 100 <= found.training_rows < 500
    assert (found.trained_size, found.unused_rows) == (200, 2475 - found.training_rows)


def test_too_few_rows_are_refused():
    with pytest.raises(ValueError, match="at least 30 rows, not 29"):
        tabular.forecast_trees(X[:29], Y[:29])


@pytest.mark.parametrize("rows", [8, 50])
def test_equal_models_seldom_differ_clearly_however_heavy_the_tails(rows):
    errors = np.random.default_rng(0).standard_cauchy((600, 2, rows)) ** 2
    assert np.mean([paired_gain(*pair, np.arange(rows)).clearly_positive for pair in errors]) < 0.04


def test_a_gain_in_every_row_counts_although_one_row_dwarfs_the_rest():
    baseline, ours = np.array([1, 2, 3, 4, 5, 6, 7, 1e6]), np.full(8, 0.5)
    assert (
        stats.ttest_rel(baseline, ours).pvalue > 0.3 > 0.01 > stats.wilcoxon(baseline, ours).pvalue
    )
    assert paired_gain(baseline, ours, np.arange(8)).clearly_positive
    assert paired_gain(ours, baseline, np.arange(8)).clearly_negative
    assert not paired_gain(baseline, np.r_[np.full(7, 8), 0], np.arange(8)).clearly_positive


@pytest.mark.parametrize("rows", [2, 8, 50])
def test_gaussian_errors_have_no_outlier(rows):
    errors = np.random.default_rng(0).normal(size=(2000, rows)) ** 2
    assert sum(bool(outlier(0, e.max(), e.sum(), rows)) for e in errors) <= 6


def test_a_wild_row_is_found_by_the_forecast_and_the_blend():
    y = np.where(np.arange(600) == 417, 1e4, Y[:600])
    assert tabular.outlier_of(tabular.forecast(np.tile(X[:600], 200), y)).row == 417
    assert tabular.blend(Y[:600, None] + X[:600], y).outlier.row == 417
    assert tabular.outlier_of(tabular.forecast(X, Y)) is None
