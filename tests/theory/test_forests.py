"""Trees and the out-of-bag estimate, against scikit-learn and against fresh test rows."""

import itertools
import math

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import datasets, ensemble
from sklearn.ensemble import BaggingRegressor, ExtraTreesRegressor, RandomForestRegressor
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR
from sklearn.tree import DecisionTreeRegressor

import theory
from theory import forests, networks

X, Y = datasets.make_friedman1(120, 5, noise=1, random_state=0)
FOREST = RandomForestRegressor(10, random_state=0).fit(X, Y)


def moons():
    data = networks.draw_data(networks.Task("moons", points=1000))
    return data.train_inputs, data.train_labels


@pytest.mark.slow
@pytest.mark.parametrize(
    "table",
    [
        lambda: datasets.load_diabetes(return_X_y=True),
        lambda: datasets.make_friedman1(1000, noise=1, random_state=0),
        moons,
    ],
    ids=["diabetes", "friedman", "moons"],
)
def test_ten_members_foretell_the_test_error_of_ten_and_of_two_hundred(table):
    inputs, target = table()
    foretold, measured = [], []
    for split in range(12):
        train, test = np.split(np.random.default_rng(split).permutation(len(target)), [300])
        rows = inputs[train], target[train]
        ten = RandomForestRegressor(10, random_state=split).fit(*rows)
        foretold.append(theory.out_of_bag(ten, *rows).error([10, 200]))
        recipe = forests.Recipe(sampling="bootstrap", seed=split)
        many = forests.grow(recipe, *rows, range(200), inputs[test]).outputs.mean(axis=0)
        measured.append(np.mean(([ten.predict(inputs[test]), many] - target[test]) ** 2, axis=1))
    assert np.mean(foretold, axis=0) == approx(np.mean(measured, axis=0), rel=0.1)


def test_the_estimate_is_the_mean_over_members_and_over_pairs():
    misses = [tree.predict(X) - Y for tree in FOREST.estimators_]
    samples = FOREST.estimators_samples_
    own, shared = [], []
    for row in range(len(Y)):
        unseen = [
            miss[row] for miss, drawn in zip(misses, samples, strict=True) if row not in drawn
        ]
        if len(unseen) > 1:
            own.append(np.mean(np.square(unseen)))
            shared.append(np.mean([a * b for a, b in itertools.combinations(unseen, 2)]))
    matrix = np.where(np.eye(10), np.mean(own), np.mean(shared))
    found, parts = theory.out_of_bag(FOREST, X, Y), theory.decompose(matrix)
    assert (found.size, found.rows) == (10, len(own))
    assert (found.mean_error, found.ambiguity) == approx((parts.mean_error, parts.ambiguity))
    assert found.error([1, 10, math.inf]) == approx([np.mean(own), parts.error, np.mean(shared)])


@pytest.mark.parametrize("within", [1e-4, 0.01, 0.3, 50])
def test_the_size_needed_is_the_least_that_is_enough(within):
    found = theory.out_of_bag(FOREST, X, Y)
    size, enough = found.size_needed(within), (1 + within) * found.error(math.inf)
    assert isinstance(size, int) and found.error(size) <= enough
    assert size == 1 or found.error(size - 1) > enough


def test_members_that_agree_need_no_company():
    flat = np.full(len(Y), 3.0)
    found = theory.out_of_bag(RandomForestRegressor(10, random_state=0).fit(X, flat), X, flat)
    assert (found.error(5), found.size_needed()) == (0, 1)


@pytest.mark.parametrize("size", [0, 2.5, [1, 0], [3, math.nan], True])
def test_a_size_is_a_whole_number(size):
    with pytest.raises(ValueError, match="size must be a whole number"):
        theory.out_of_bag(FOREST, X, Y).error(size)


MODELS = {
    "forest": RandomForestRegressor(10, min_samples_leaf=5, max_samples=0.5, max_features=2),
    "medians": RandomForestRegressor(10, criterion="absolute_error", max_depth=3),
    "poisson": RandomForestRegressor(10, criterion="poisson", ccp_alpha=0.01),
    "monotonic": RandomForestRegressor(10, monotonic_cst=[0, 0, 0, 1, 1]),
    "extra": ExtraTreesRegressor(10, bootstrap=True),
    "some-features": BaggingRegressor(max_samples=0.6, max_features=3),
    "repeated-features": BaggingRegressor(bootstrap_features=True),
    "ridge": BaggingRegressor(Ridge(0.5)),
    "ridge-through-0": BaggingRegressor(Ridge(0.5, fit_intercept=False)),
    "pipeline": BaggingRegressor(make_pipeline(StandardScaler(), LinearRegression())),
    "neighbours": BaggingRegressor(KNeighborsRegressor(3)),
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", [np.float64, np.float32])
@pytest.mark.parametrize("name", MODELS)
def test_each_kind_of_model_takes_its_own_rows_and_no_others(name, kind):
    inputs, target = X.astype(kind), Y.astype(kind)
    model = MODELS[name].set_params(n_estimators=30, oob_score=True, random_state=0)
    found = theory.out_of_bag(model.fit(inputs, target), inputs, target)
    # scikit-learn's own score averages the members that missed a row.
    voters = round(sum(1 - len(set(drawn)) / len(Y) for drawn in model.estimators_samples_))
    assert found.error(voters) == approx(np.mean((model.oob_prediction_ - Y) ** 2), rel=0.05)
    fresh = datasets.make_friedman1(120, 5, noise=1, random_state=1)
    for other in ((inputs[::-1], target[::-1]), fresh):
        with pytest.raises(ValueError, match="not the rows that the model was fitted on"):
            theory.out_of_bag(model, *other)


def test_other_members_gaps_weights_and_data_frames_work():
    assert theory.out_of_bag(BaggingRegressor(SVR()).fit(X, Y), X, Y).ambiguity > 0
    gaps = pd.DataFrame(np.where(X < 0.1, np.nan, X), columns=list("abcde"))
    model = RandomForestRegressor(10, random_state=0).fit(gaps, Y, sample_weight=1 + X[:, 0])
    assert theory.out_of_bag(model, gaps, pd.Series(Y)).error(math.inf) < Y.var()
    with pytest.raises(ValueError, match="column 'e' where the model was fitted on 'a'"):
        theory.out_of_bag(model, gaps[list("edcba")], Y)


def grown_twice():
    return BaggingRegressor(warm_start=True).fit(X, Y).set_params(n_estimators=12).fit(X, Y)


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (RandomForestRegressor, "not fitted"),
        (BaggingRegressor, "not fitted"),
        (ensemble.BaggingClassifier, "not fitted"),
        (ensemble.GradientBoostingRegressor, "not a GradientBoostingRegressor"),
        (lambda: make_pipeline(StandardScaler(), FOREST), r"pass model\[-1\]"),
        (lambda: GridSearchCV(Ridge(), {"alpha": [1]}).fit(X, Y), "best_estimator_"),
        (lambda: RandomForestRegressor(3).fit(X, X[:, :2]), "2 targets"),
        (lambda: RandomForestRegressor(1).fit(X, Y), "one member"),
        (lambda: ExtraTreesRegressor(3).fit(X, Y), "nothing out of bag.*bootstrap=True"),
        (lambda: BaggingRegressor(bootstrap=False).fit(X, Y), "nothing out of bag"),
        (
            lambda: BaggingRegressor(max_samples=118, bootstrap=False).fit(X, Y),
            r"too little out of bag: \d+ of its 120 rows",
        ),
        (grown_twice, "warm_start"),
    ],
)
def test_what_is_wrong_with_a_model_is_said(model, cause):
    with pytest.raises(ValueError, match=f"^model .*{cause}"):
        theory.out_of_bag(model(), X, Y)


@pytest.mark.parametrize(
    ("inputs", "target", "cause"),
    [
        (X[:100], Y[:100], "120 rows of 5 columns, not 100 rows of 5"),
        (np.vstack([X, X]), np.tile(Y, 2), "not 240 rows"),
        (X[:, :4], Y, "not 120 rows of 4"),
        (X, Y[:100], "each of the 120 training rows"),
        (X, Y[::-1], "not the rows"),
        (X, np.log(Y), "not the rows"),
        (2 * X, Y, "not the rows"),
        (X, np.append(Y[1:], np.nan), r"y\[119\] is nan"),
        (X + np.inf, Y, r"X\[0, 0\] is inf"),
    ],
)
def test_what_is_wrong_with_the_rows_is_said(inputs, target, cause):
    with pytest.raises(ValueError, match=cause):
        theory.out_of_bag(FOREST, inputs, target)


@pytest.mark.parametrize(("c", "draws"), [(0, 120), (0.3, 84), (0.95, 6)])
@pytest.mark.parametrize("sampling", forests.SAMPLINGS)
def test_the_trees_are_those_of_scikit_learns_ensembles(sampling, c, draws):
    tree = {"min_samples_leaf": 2, "max_features": 3}
    shared = {"n_estimators": 7, "max_samples": draws, "random_state": 5}
    model = (
        RandomForestRegressor(**tree, **shared)
        if sampling == "bootstrap"
        else BaggingRegressor(DecisionTreeRegressor(**tree), bootstrap=False, **shared)
    ).fit(X, Y)
    trees = forests.grow(forests.Recipe(c, sampling, 2, 3, seed=5), X, Y, range(3, 7), 1 - X)
    for k, member in enumerate(model.estimators_[3:]):
        assert set(np.flatnonzero(trees.seen[k])) == set(model.estimators_samples_[3 + k])
        assert trees.fitted[k] == approx(member.predict(X))
        assert trees.outputs[k] == approx(member.predict(1 - X))


def test_a_grid_has_no_forecast_where_too_little_is_held_out():
    none, little, half = forests.forecast_grid(forests.Recipe(), X, Y, [0, 0.01, 0.5])
    model = BaggingRegressor(max_samples=60, bootstrap=False, random_state=0).fit(X, Y)
    assert none is little is None
    assert half.error(50) == approx(theory.out_of_bag(model, X, Y).error(50))
