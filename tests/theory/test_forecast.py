"""The forecast, against its defining formulas and against ensembles trained by scikit-learn."""

import math
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.optimize import brentq
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler

from theory import tabular
from theory.tabular import forecast

TECATOR = Path(__file__).parents[2] / "components/table_import/sample/tecator.csv"


def correlated(rows, columns, seed=0, noise=0.5):
    random = np.random.default_rng(seed)
    mixing = random.normal(size=(columns, columns)) / np.arange(1, columns + 1)[:, None] ** 0.5
    X = random.normal(size=(rows, columns)) @ mixing
    signal = X @ random.normal(size=columns)
    y = 7 + signal / signal.std() + noise * random.normal(size=rows)
    return X * random.uniform(0.1, 50, columns) + 100, y


def scaled(X, other=None):
    return StandardScaler().fit(X).transform(X if other is None else other) / math.sqrt(X.shape[1])


def forecast_to_truth(X, y, training_rows, settings, splits):
    """For each (λ, c, K), the mean forecast over the mean error of a trained ensemble."""
    random = np.random.default_rng(0)
    totals = np.zeros((2, len(settings)))
    for _ in range(splits):
        train, test = np.split(random.permutation(len(y)), [training_rows])
        seen, unseen, made = (
            scaled(X[train]),
            scaled(X[train], X[test]),
            forecast(X[train], y[train]),
        )
        for index, (decay, fraction, size) in enumerate(settings):
            predictions = []
            for _ in range(size):
                rows = random.permutation(training_rows)[: round((1 - fraction) * training_rows)]
                predictions.append(Ridge(decay).fit(seen[rows], y[train][rows]).predict(unseen))
            measured = np.mean((np.mean(predictions, axis=0) - y[test]) ** 2)
            totals[:, index] += made.error(decay, fraction, size), measured
    return totals[0] / totals[1]


@pytest.mark.slow
def test_within_15_percent_on_tecator():
    data = np.loadtxt(TECATOR, delimiter=",", skiprows=1)
    settings = [(1e-6, 0.3, 5), (1e-4, 0.5, 5), (1e-2, 0.2, 3), (1e-5, 0, 1), (1, 0.5, 1)]
    ratios = forecast_to_truth(data[:, :-1], data[:, -1], 160, settings, splits=40)
    assert ratios == pytest.approx(1, abs=0.15)


@pytest.mark.slow
@pytest.mark.parametrize(("rows", "columns"), [(200, 40), (80, 160)], ids=["tall", "wide"])
def test_within_7_percent_on_correlated_data(rows, columns):
    X, y = correlated(1500, columns)
    settings = [(1e-3, 0.6, 5), (0.05, 0.3, 3), (1, 0.5, 1), (1e-6, 0, 1)]
    assert forecast_to_truth(X, y, rows, settings, splits=60) == pytest.approx(1, abs=0.07)


@pytest.mark.parametrize("shape", [(30, 6), (20, 45)])
@pytest.mark.parametrize("decay", [1e-9, 0.03, 5])
def test_one_student_on_all_rows_has_the_leave_one_out_error(shape, decay):
    X, y = correlated(*shape)
    Z, misses = scaled(X), []
    for row in range(len(y)):
        model = Ridge(decay, solver="svd").fit(np.delete(Z, row, 0), np.delete(y, row))
        misses.append(model.predict(Z[[row]])[0] - y[row])
    assert forecast(X, y).error(decay, 0, 1) == pytest.approx(np.mean(np.square(misses)), rel=2e-3)


@pytest.mark.parametrize("shape", [(60, 20), (30, 70)])
@pytest.mark.parametrize(("decay", "fraction", "size"), [(0.01, 0.3, 4), (0, 0.8, 1), (2, 0.5, 10)])
def test_the_grid_agrees_with_the_formula_solved_directly(shape, decay, fraction, size):
    X, y = correlated(*shape)
    p, Z = len(y), scaled(X)
    p_k = (1 - fraction) * p

    def rest(effective):  # 1 − hat matrix
        kernel = Z @ Z.T
        return np.eye(p) - 1 / p - kernel @ np.linalg.inv(kernel + effective * np.eye(p))

    def mismatch(effective):
        df = p - np.trace(rest(effective))
        return effective * (p_k - df) / (p - df) - decay

    S = rest(brentq(mismatch, 1e-4, 1e4))
    limit = np.mean((S @ y / S.diagonal()) ** 2)
    d2 = p - np.trace(S) ** 2 / np.trace(S @ S)
    expected = limit * (1 - 1 / size + (1 - d2 / p) / (size * (1 - d2 / p_k)))
    assert forecast(X, y).error(decay, fraction, size) == pytest.approx(expected, rel=3e-3)
    assert forecast(X, y).error(decay, fraction, math.inf) == pytest.approx(limit, rel=3e-3)


def test_a_table_longer_than_one_block_matches_least_squares():
    X, y = correlated(2500, 4)
    design = np.column_stack([X, np.ones(len(y))])
    basis = np.linalg.qr(design)[0]
    left_out = (y - basis @ (basis.T @ y)) / (1 - (basis**2).sum(axis=1))
    assert forecast(X, y).error(0, 0, 1) == pytest.approx(np.mean(left_out**2), rel=1e-5)


def test_diverges_only_where_unregularized_students_have_as_many_rows_as_parameters():
    made = forecast(*correlated(40, 19))
    assert np.isinf(made.error(0, [0.45, 0.5, 0.55], 10)).tolist() == [False, True, False]
    assert made.error(0, 0.5, math.inf) < math.inf
    assert made.error(1e-3, 0.5, 10) < math.inf


def test_units_offsets_and_constant_columns_change_nothing():
    X, y = correlated(25, 40)
    changed = np.column_stack([X * 1e-9, np.full(25, 0.1)]) + 1e-2
    expected = 1e6 * forecast(X, y).error([0, 0.1], 0.3, 5)
    assert forecast(changed, 1e3 * y + 1e9).error([0, 0.1], 0.3, 5) == pytest.approx(expected, 1e-5)


def test_error_broadcasts():
    made = forecast(*correlated(40, 5))
    grid = made.error(np.array([[0.1], [1.0]]), [0, 0.2, 0.4], 3)
    assert grid.shape == (2, 3)
    assert isinstance(made.error(1, 0.4, 3), float)
    assert grid[1, 2] == made.error(1, 0.4, 3)


VALUES = st.sampled_from([0, 0, 1, 1, 2, -1e40, 1e-300, 1e-150]) | st.floats(-1e3, 1e3)


@given(arrays(float, st.tuples(st.integers(8, 12), st.integers(2, 14)), elements=VALUES))
def test_degenerate_tables_give_no_nan_and_no_warning(data):
    X, y = data[:, 1:], data[:, 0]
    made = tabular.from_curves(len(y), tabular.curves_of(forecast(X, y)))
    for size in (1, math.inf):
        errors = made.error([[0], [1e-300], [1], [1e100]], np.linspace(0, 1, 13), size)
        assert (errors >= 0).all()
    assert tabular.enough_students(made, 0, 0.5) >= 1
    low, high = tabular.weight_decay_range(made)
    assert low <= tabular.starting_setting(made, 5).weight_decay < high
    assert 0 <= tabular.check(X, y, 0, 0.5, 2).ensemble.standard_error < math.inf


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([1, 2, 3], [1, 2, 3], "X must have the shape"),
        ([[1], [2], [3]], [1, 2], "y must have one value for each"),
        ([[1], [2]], [1, 2], "X must have at least 3 rows"),
        ([[1], [math.nan], [3]], [1, 2, 3], r"X\[1, 0\] is nan"),
        ([[1], [2], [3]], [1, 2, math.inf], r"y\[2\] is inf"),
        ([["a"], ["b"], ["c"]], [1, 2, 3], "X must be a number"),
    ],
)
def test_bad_tables_are_named(X, y, message):
    with pytest.raises(ValueError, match=message):
        forecast(X, y)


@pytest.mark.parametrize(
    ("setting", "name"),
    [
        ((-1, 0, 1), "weight_decay"),
        ((math.nan, 0, 1), "weight_decay"),
        ((1, 1.1, 1), "test_fraction"),
        (([1, 2], [0, 0.1, 0.2], 1), "test_fraction"),
        ((1, 0, 0), "size"),
        ((1, 0, 2.5), "size"),
    ],
)
def test_bad_settings_are_named(setting, name):
    with pytest.raises(ValueError, match=name):
        forecast(*correlated(10, 2)).error(*setting)


@pytest.mark.parametrize("size", [1, 10, math.inf])
def test_recommendations_are_not_beaten_on_a_fine_grid(size):
    made = forecast(*correlated(60, 50))
    fractions = np.linspace(0, 1, 777)
    best = tabular.best_setting(made, size)
    assert made.error(best.weight_decay, best.test_fraction, size) == pytest.approx(best.error)
    grid = made.error(np.geomspace(1e-6, 1e3, 200)[:, None], fractions, size)
    assert best.error <= grid.min() * (1 + 1e-9)
    held = tabular.best_test_fraction(made, 1e-3, size)
    assert made.error(1e-3, held.test_fraction, size) == pytest.approx(held.error)
    assert held.error <= made.error(1e-3, fractions, size).min() * (1 + 1e-5)


def test_enough_students_is_the_first_size_within_one_percent():
    made = forecast(*correlated(60, 50))
    size, goal = tabular.enough_students(made, 0.01, 0.4), 1.01 * made.error(0.01, 0.4, math.inf)
    assert made.error(0.01, 0.4, size) <= goal < made.error(0.01, 0.4, size - 1)
    assert tabular.enough_students(made, 0.01, 0) == 1


def test_the_plain_mean_is_judged_on_rows_left_out():
    X, y = correlated(12, 3)
    expected = np.mean([(np.delete(y, row).mean() - y[row]) ** 2 for row in range(12)])
    assert tabular.plain_mean_error(forecast(X, y)) == pytest.approx(expected, rel=1e-3)


def test_a_forecast_is_its_curves():
    made = forecast(*correlated(3000, 30))
    again = tabular.from_curves(made.rows, tabular.curves_of(made))
    assert again.error(0.1, 0.3, 4) == made.error(0.1, 0.3, 4)


@pytest.mark.parametrize("rows", [2, True, "40"])
def test_curves_need_a_count_of_rows(rows):
    with pytest.raises(ValueError, match="rows"):
        tabular.from_curves(rows, tabular.curves_of(forecast(*correlated(40, 3))))


@pytest.mark.parametrize(
    ("row", "value", "name"),
    [(0, 1, "decays"), (1, 41, "free"), (2, -1, "gap"), (3, math.nan, "errors"), (3, -1, "errors")],
)
def test_impossible_curves_are_refused(row, value, name):
    curves = tabular.curves_of(forecast(*correlated(40, 3)))
    curves[row] = value
    with pytest.raises(ValueError, match=name):
        tabular.from_curves(40, curves)
