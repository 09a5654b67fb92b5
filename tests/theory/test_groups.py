"""Rows that belong together, and rows in time order: against refits and errors on new groups."""

import math

import numpy as np
import pytest
from pytest import approx
from sklearn.ensemble import BaggingRegressor
from sklearn.linear_model import Ridge
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict
from sklearn.preprocessing import StandardScaler

import theory
from theory import tabular
from theory.tabular.estimate import paired_gain


def subjects(count, visits, columns, seed=0, drift=0.05):
    """Each subject has its own inputs and its own offset, which its visits repeat closely."""
    rng = np.random.default_rng(seed)
    who = np.repeat(np.arange(count), visits)
    X = rng.normal(size=(count, columns))[who] + drift * rng.normal(size=(len(who), columns))
    own = 0.5 * rng.normal(size=count)[who] + drift * rng.normal(size=len(who))
    return X, X.sum(axis=1) / math.sqrt(columns) + own, who


def scaled(X, other=None):
    return StandardScaler().fit(X).transform(X if other is None else other) / math.sqrt(X.shape[1])


@pytest.mark.parametrize("decay", [1e-7, 0.003, 0.3, 50])
@pytest.mark.parametrize(
    ("visits", "columns", "drift"),
    [(3, 5, 0.3), (2, 40, 0.3), (3, 20, 0), (20, 4, 1), ([1, 2, 7, 1] * 3, 8, 0.3)],
    ids=["tall", "wide", "copies", "large groups", "mixed sizes"],
)
def test_a_forecast_leaves_out_whole_groups(visits, columns, drift, decay):
    X, y, who = subjects(12, visits, columns, drift=drift)
    refits = cross_val_predict(Ridge(decay), scaled(X), y, groups=who, cv=LeaveOneGroupOut())
    forecast = theory.forecast(X, y, groups=[f"subject {one}" for one in who])
    assert forecast.error(decay, 0, 1) == approx(np.mean((refits - y) ** 2), rel=3e-3)


def test_copies_are_groups_unless_told_otherwise():
    X, y, who = subjects(30, 3, 20, drift=0)
    alone = theory.forecast(X[::3], y[::3]).error(0.01, 0, 1)
    assert theory.forecast(X, y).error(0.03, 0, 1) == approx(alone, rel=3e-3)
    assert theory.forecast(X, y, groups=range(90)).error(0.03, 0, 1) < alone / 3
    assert tabular.check(X, y, 0.1, 0.3, 3) == tabular.check(X, y, 0.1, 0.3, 3, groups=who)


@pytest.mark.slow
@pytest.mark.parametrize("drift", [0, 0.1])
def test_an_ensembles_forecast_is_near_its_error_on_new_groups(drift):
    settings, totals = [(0.05, 0.6, 5), (0.5, 0.3, 1), (0.02, 0.8, 10)], np.zeros((2, 3))
    for seed in range(20):
        X, y, who = subjects(400, 3, 25, seed, drift)
        known, new = scaled(X[:150]), scaled(X[:150], X[150:])
        made = theory.forecast(X[:150], y[:150], groups=who[:150])
        for at, (decay, c, size) in enumerate(settings):
            bag = BaggingRegressor(Ridge(decay), size, max_samples=1 - c, bootstrap=False)
            guesses = bag.set_params(random_state=seed).fit(known, y[:150]).predict(new)
            totals[:, at] += made.error(decay, c, size), np.mean((guesses - y[150:]) ** 2)
    assert totals[0] / totals[1] == approx(1, abs=0.15)


def test_trees_draw_whole_groups():
    X, y, who = subjects(1000, 4, 3)
    bag = BaggingRegressor(None, 30, max_samples=0.5, bootstrap=False, random_state=0)
    new = np.mean((bag.fit(X[:600:4], y[:600:4]).predict(X[600:]) - y[600:]) ** 2)
    known = X[:600], y[:600]
    assert tabular.forecast_trees(*known, groups=who[:600]).error(0.5, 30) == approx(new, rel=0.2)
    assert tabular.forecast_trees(*known).error(0.5, 30) < new / 3
    check = tabular.check_trees(*known, 0.5, 30, groups=who[:600])
    assert not set(who[check.held_out]) & set(np.delete(who[:600], check.held_out))
    assert check.forecast.value == approx(new, rel=0.3) and not check.disagrees


def test_a_standard_error_counts_groups_and_not_their_rows():
    X, y, who = subjects(60, 5, 3, drift=0)
    once, copied = tabular.check(X[::5], y[::5], 0.1, 0, 1), tabular.check(X, y, 0.5, 0, 1)
    for name in ("ensemble", "forecast", "gain_over_plain_mean"):
        one, other = getattr(once, name), getattr(copied, name)
        assert (other.value, other.standard_error) == approx((one.value, one.standard_error), 3e-3)
    P = y[:, None] + X
    blends = theory.blend(P[::5], y[::5]), theory.blend(P, y, groups=who)
    assert blends[1].weighted.standard_error == approx(blends[0].weighted.standard_error)


def test_repeats_of_equally_good_models_seldom_show_a_gain():
    def gains(seed):
        X, y, who = subjects(30, 10, 3, seed)
        blends = (theory.blend(y[:, None] + X, y, groups=groups) for groups in (who, None))
        return [blend.gain_over_uniform.clearly_positive for blend in blends]

    together, apart = np.mean([gains(seed) for seed in range(40)], axis=0)
    assert together <= 0.05 and apart > 0.3


def test_an_ordered_blend_is_judged_on_the_last_fifth():
    rng = np.random.default_rng(0)
    y, misses = rng.normal(size=200), rng.normal(size=(200, 2))
    misses *= np.where(np.arange(200)[:, None] < 160, [1, 3], [3, 1])
    found = theory.blend(y[:, None] + misses, y, ordered=True)
    weights = theory.optimal_weights(misses[:160].T @ misses[:160] / 160)
    assert found.weighted.value == approx(np.mean((misses[160:] @ weights) ** 2))
    assert found.judged_rows == 40 and found.gain_over_uniform.clearly_negative


def test_an_ordered_check_measures_the_last_quarter_and_forecasts_nothing():
    X, y, _ = subjects(80, 1, 4)
    y += np.arange(80) / 10
    ridge = tabular.check(X, y, 0.2, 0, 1, ordered=True)
    guesses = Ridge(0.2).fit(scaled(X[:60]), y[:60]).predict(scaled(X[:60], X[60:]))
    assert ridge.predictions == approx(guesses[ridge.held_out - 60])
    assert ridge.ensemble.value == approx(np.mean((guesses - y[60:]) ** 2))
    trees = tabular.check_trees(X, y, 0.3, 5, ordered=True)
    assert sorted(trees.held_out) == list(range(60, 80))
    assert ridge.forecast is trees.forecast is None


def test_masked_rows_take_their_groups_with_them():
    X, y, who = subjects(12, 3, 4)
    masked = theory.forecast(X, np.ma.masked_array(y, np.arange(36) < 4), groups=who)
    assert masked.error(0.1, 0, 1) == theory.forecast(X[4:], y[4:], groups=who[4:]).error(0.1, 0, 1)


@pytest.mark.parametrize(
    ("groups", "message"),
    [
        (range(35), "one for each of the 36 rows"),
        ([np.nan, *range(35)], "none missing"),
        ([None, *"ab" * 17, "c"], "none missing"),
        ([0, 1] * 18, "at least 8 values, not 2"),
    ],
)
def test_groups_that_cannot_be_used(groups, message):
    X, y, _ = subjects(12, 3, 4)
    with pytest.raises(ValueError, match=f"groups must .*{message}"):
        theory.blend(X, y, groups=groups)


def test_chance_is_seldom_called_a_gain_however_few_the_groups():
    errors = np.random.default_rng(0).normal(size=(1500, 2, 12))
    gains = [paired_gain(*(pair + 9), np.arange(12) // 6) for pair in errors]
    assert np.mean([gain.clearly_positive for gain in gains]) < 0.035


@pytest.mark.parametrize("ordered", [False, True])
def test_a_quarter_of_the_rows_is_held_out_although_groups_grow(ordered):
    X, y, who = subjects(30, np.arange(1, 31), 3)
    check = tabular.check(X, y, 0.1, 0, 1, groups=who, ordered=ordered)
    assert check.held_out_rows == approx(len(y) / 4, abs=15)


def test_one_huge_group_leaves_every_part_some_groups():
    X, y, who = subjects(8, [500, *[1] * 7], 3)
    for seed in range(8):
        assert np.isfinite(theory.blend(X, y, seed, groups=who).weighted.standard_error)
        assert np.isfinite(tabular.check(X, y, 0.1, 0, 1, seed, groups=who).forecast.value)
