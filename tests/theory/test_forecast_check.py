"""The trained ensemble that checks a forecast, and the blending of any models."""

import math
from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.preprocessing import StandardScaler

from theory.tabular import blend, check, checking, forecast
from theory.tabular.inputs import Inputs
from theory.tabular.ridge import fit_ridge


def linear(rows, columns, seed=0):
    random = np.random.default_rng(seed)
    X = random.normal(size=(rows, columns))
    y = 50 + X.sum(axis=1) / math.sqrt(columns) + 0.5 * random.normal(size=rows)
    return X * random.uniform(1, 9, columns) + 20, y


@pytest.mark.parametrize("decay", [0, 1e-12, 0.2])
@pytest.mark.parametrize("student_rows", [8, 40, 1500])
def test_a_student_is_a_ridge_fit_with_its_own_intercept(student_rows, decay):
    X, y = linear(2000, 12)
    training, rows = np.arange(1800), np.arange(student_rows)
    Z = StandardScaler().fit(X[training]).transform(X) / math.sqrt(12)
    model = Ridge(decay) if decay > 1e-9 else LinearRegression()
    inputs = Inputs(X, training)
    fit = fit_ridge(inputs, y, rows, decay)
    predictions = inputs.block(np.arange(1800, 2000)) @ fit.weights + fit.intercept
    assert predictions == pytest.approx(model.fit(Z[rows], y[rows]).predict(Z[1800:]))


def test_everything_is_learned_on_the_training_rows_and_measured_on_the_others():
    X, y = linear(80, 10)
    result = check(X, y, 0.3, 0, 5, seed=4)
    test, train = np.split(np.random.default_rng(4).permutation(80), [20])
    Z = StandardScaler().fit(X[train]).transform(X) / math.sqrt(10)

    def squared_errors(decay):
        return (Ridge(decay).fit(Z[train], y[train]).predict(Z[test]) - y[test]) ** 2

    ensemble, mean = squared_errors(0.3), (y[train].mean() - y[test]) ** 2
    tuned = squared_errors(result.single_ridge_weight_decay)
    for estimate, samples in [
        (result.ensemble, ensemble),
        (result.single_ridge, tuned),
        (result.plain_mean, mean),
        (result.gain_over_single_ridge, tuned - ensemble),
        (result.gain_over_plain_mean, mean - ensemble),
    ]:
        assert estimate.value == pytest.approx(samples.mean())
        assert estimate.standard_error == pytest.approx(samples.std(ddof=1) / math.sqrt(20))
    assert result.forecast.value == pytest.approx(forecast(X[train], y[train]).error(0.3, 0, 5))
    assert result.gain_over_one_student.value == 0


def test_holding_out_rescues_overfitting_students():
    result = check(*linear(400, 280), 1e-4, 0.5, 20)
    assert result.gain_over_one_student.clearly_positive
    assert result.ensemble.value < result.members.value
    assert not result.gain_over_single_ridge.clearly_positive


def test_disagreement_is_rare_for_a_right_forecast_and_usual_for_a_wrong_one():
    results = [check(*linear(300, 20, seed), 0.05, 0.5, 5, seed) for seed in range(60)]
    wrong = [replace(r, forecast=replace(r.forecast, value=2 * r.forecast.value)) for r in results]
    assert np.mean([result.disagrees for result in results]) < 0.1
    assert np.mean([result.disagrees for result in wrong]) > 0.9


def test_the_seed_decides_the_result():
    X, y = linear(40, 5)
    assert check(X, y, 0.1, 0.3, 4, seed=1) == check(X, y, 0.1, 0.3, 4, seed=1)
    assert check(X, y, 0.1, 0.3, 4, seed=1) != check(X, y, 0.1, 0.3, 4, seed=2)


def test_the_work_is_capped_and_the_forecast_is_for_what_was_trained(monkeypatch):
    X, y = linear(40, 5)
    assert check(X, y, 0.1, 0.5, math.inf).trained_size == 200
    monkeypatch.setattr(checking, "WORK_BUDGET", 1)
    capped = check(X, y, 0.1, 0.5, 1000)
    assert (capped.size, capped.trained_size) == (1000, 2)
    assert capped.forecast == check(X, y, 0.1, 0.5, 2).forecast


def predictions(rows, spreads, seed=0):
    random = np.random.default_rng(seed)
    truth = random.normal(size=rows)
    return truth[:, None] + random.normal(size=(rows, len(spreads))) * spreads, truth


def test_independent_models_are_weighted_by_their_precision():
    P, truth = predictions(20_000, [1, 2, 0.5])
    result = blend(P, truth)
    precision = np.array([1, 0.25, 4])
    assert result.weights == pytest.approx(precision / precision.sum(), abs=0.01)
    assert result.weighted.value == pytest.approx(1 / precision.sum(), rel=0.03)
    assert result.best_model == 2
    assert result.gain_over_uniform.clearly_positive
    assert result.gain_over_best_single.clearly_positive
    assert result.error_matrix[0, 1] == pytest.approx(
        np.mean((P[:, 0] - truth) * (P[:, 1] - truth))
    )
    assert result.uniform_split.ambiguity == pytest.approx(P.var(axis=1).mean())
    assert result.uniform_split.error == pytest.approx(result.uniform.value)


def test_weights_fitted_to_noise_earn_no_credit():
    result = blend(*predictions(120, [1] * 100))
    assert result.weighted_split.error < result.uniform_split.error
    assert result.gain_over_uniform.clearly_negative
    assert result.best_single.value > result.error_matrix.diagonal().min()


def test_perfect_and_identical_models():
    truth = np.arange(10.0)
    assert blend(np.column_stack([truth, truth + 1]), truth).weights == pytest.approx([1, 0])
    twins = blend(np.column_stack([truth + 1, truth + 1]), truth)
    assert twins.weights == pytest.approx([0.5, 0.5])
    assert twins.gain_over_best_single.value == 0


@pytest.mark.parametrize("models", [1, 101])
def test_the_number_of_models_is_limited(models):
    with pytest.raises(ValueError, match=f"2 to 100 columns .* not {models}"):
        blend(*predictions(20, [1] * models))
