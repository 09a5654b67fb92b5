"""However a model was fitted, `out_of_bag` is near the error on new rows or names the cause."""

import math

import numpy as np
import pandas as pd
import pytest
import sklearn
from pytest import approx
from scipy import sparse
from sklearn.compose import make_column_transformer
from sklearn.ensemble import (
    BaggingRegressor,
    ExtraTreesRegressor,
    GradientBoostingRegressor,
    RandomForestRegressor,
)
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Lasso, Ridge, SGDRegressor
from sklearn.model_selection import KFold
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, TargetEncoder
from sklearn.svm import SVR
from sklearn.tree import DecisionTreeRegressor

import theory

pytestmark = pytest.mark.filterwarnings(
    "ignore:.*TargetEncoder.*deprecated", "ignore:When fitting BaggingRegressor with sample_weight"
)
OTHER_ROWS = "^X and y are not the rows that the model was fitted on: pass its"


def plain(rng, rows):
    X = rng.normal(size=(rows, 3))
    return X, np.sin(X[:, 0]) + 0.3 * rng.normal(size=rows), None


def wild_rows_of_no_weight(rng, rows):
    X, y, _ = plain(rng, rows)
    wild = np.arange(rows) % 20 == 0
    return X, np.where(wild, 100, y), 1.0 - wild


def rare_noisy_rows(weight):
    def draw(rng, rows):
        X, y, _ = plain(rng, rows)
        rare = np.arange(rows) % 20 == 0
        X[:, 1] += 5 * rare
        return X, y + 1.7 * rare * rng.normal(size=rows), np.where(rare, weight, 1.0)

    return draw


def skewed_weights(rng, rows):
    X, y, _ = plain(rng, rows)
    return X, y + 0.5 * (X[:, 1] > 1) * rng.normal(size=rows), np.exp(X[:, 1])


def dice(rng, rows):
    X = rng.integers(4, size=(rows, 3))
    return X, X[:, 0] + rng.integers(3, size=rows), None


EFFECTS = np.random.default_rng(0).normal(size=100)


def categories(rng, rows):
    X, y, _ = plain(rng, rows)
    X[:, 2] = rng.integers(100, size=rows)
    return X, y + EFFECTS[X[:, 2].astype(int)], None


def encoder(**options):
    return make_column_transformer((TargetEncoder(**options), [2]), remainder="passthrough")


def ratio(model, draw, copied=None, tables=10, rows=400):
    """The estimate over the error on new rows, each a mean over several tables."""
    foretold, measured = [], []
    for seed in range(tables):
        rng = np.random.default_rng(seed)
        X, y, weights = draw(rng, rows)
        if copied:
            order = rng.permutation(np.repeat(np.arange(rows), rng.choice(copied, rows)))
            X, y, weights = X[order], y[order], None if weights is None else weights[order]
        model.set_params(random_state=seed).fit(X, y, sample_weight=weights)
        found = theory.out_of_bag(model, X, y)
        assert found.size == model.n_estimators
        X, y, weights = draw(rng, 4000)
        foretold.append(found.mean_error - found.ambiguity)
        measured.append(np.average((model.predict(X) - y) ** 2, weights=weights))
    return np.mean(foretold) / np.mean(measured)


MODELS = {
    "forest": RandomForestRegressor(10),
    "extra": ExtraTreesRegressor(30, bootstrap=True, min_samples_leaf=2),
    "subsets": BaggingRegressor(max_samples=200, bootstrap=False, max_features=2),
    "neighbours": BaggingRegressor(KNeighborsRegressor(2), 4),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize(
    "draw",
    [wild_rows_of_no_weight, rare_noisy_rows(19), rare_noisy_rows(3), skewed_weights],
    ids=["zero", "heavy", "moderate", "skewed"],
)
def test_with_sample_weights_it_is_the_weighted_error(draw, name):
    assert ratio(MODELS[name], draw, tables=6, rows=3000) == approx(1, abs=0.2)


@pytest.mark.slow
@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("copied", [[3], [1, 1, 1, 2], [1, 1, 10]], ids=str)
def test_copies_are_out_of_bag_together(copied, name):
    assert ratio(MODELS[name], plain, copied, tables=5) == approx(1, abs=0.12)


def test_copies_can_have_weights():
    assert ratio(MODELS["forest"], wild_rows_of_no_weight, [2], tables=5) == approx(1, abs=0.12)


def test_copies_that_chance_explains_are_ordinary_rows():
    assert ratio(MODELS["forest"], dice) == approx(1, abs=0.06)


def test_the_levels_of_one_input_are_ordinary_rows():
    def doses(rng, rows):
        X = rng.integers(12, size=(rows, 1))
        return X, X[:, 0] + rng.integers(3, size=rows), None

    assert ratio(MODELS["forest"], doses) == approx(1, abs=0.06)


X, Y, _ = plain(np.random.default_rng(0), 200)
ORDER = np.random.default_rng(1).permutation(200)


def test_the_unit_of_the_weights_does_not_matter():
    def estimate(weights):
        model = RandomForestRegressor(30, random_state=0).fit(X, Y, sample_weight=weights)
        return theory.out_of_bag(model, X, Y).error([1, 30, math.inf])

    weights = np.exp(X[:, 1])
    assert estimate(weights) == approx(estimate(weights / 1024))


def test_weight_that_rests_on_a_few_rows_is_refused():
    weights = np.where(np.arange(200) < 5, 1000, 1)
    with pytest.raises(ValueError, match=r"sample weights .* count as 5 different rows"):
        theory.out_of_bag(RandomForestRegressor(5).fit(X, Y, sample_weight=weights), X, Y)


@pytest.mark.parametrize("seed", [0, 1, 29])  # with 1 and 29 the heavy rows' errors are alike
def test_an_error_that_rests_on_a_few_heavy_rows_is_refused(seed):
    inputs, target, weights = rare_noisy_rows(19)(np.random.default_rng(seed), 400)
    model = RandomForestRegressor(10, random_state=seed).fit(inputs, target, sample_weight=weights)
    with pytest.raises(ValueError, match=r"a few rows with large sample weights.*uncertain by"):
        theory.out_of_bag(model, inputs, target)


MEMBERS = [
    SVR(C=100, gamma=5),
    KernelRidge(0.01, kernel="rbf"),
    GaussianProcessRegressor(alpha=0.01, optimizer=None),
    GradientBoostingRegressor(n_estimators=10, subsample=0.5),
    Lasso(0.01),
    SGDRegressor(),
    DecisionTreeRegressor(monotonic_cst=[1, 0, 0]),
    make_pipeline(StandardScaler(), SelectKBest(f_regression, k=2), DecisionTreeRegressor()),
]


@pytest.mark.parametrize("member", MEMBERS, ids=lambda member: type(member).__name__)
def test_any_member_takes_its_own_rows_and_no_others(member):
    model = BaggingRegressor(member, 6, random_state=0).fit(X, Y)
    misses = [one.predict(X) - Y for one in model.estimators_]
    unseen = [~np.isin(range(200), drawn) for drawn in model.estimators_samples_]
    squares = np.ma.array(np.square(misses), mask=np.logical_not(unseen))
    expected = squares.mean(axis=0)[squares.count(axis=0) > 1].mean()
    assert theory.out_of_bag(model, X, Y).mean_error == approx(expected)
    for other in ((X[ORDER], Y[ORDER]), (X, Y[ORDER]), (X, Y + 1)):
        with pytest.raises(ValueError, match=OTHER_ROWS):
            theory.out_of_bag(model, *other)


@pytest.mark.parametrize("member", [SGDRegressor(), Ridge(), SVR(), KNeighborsRegressor(), None])
def test_a_model_of_a_sparse_matrix_takes_its_array(member):
    inputs = np.where(X > 0, X, 0)
    model = BaggingRegressor(member, random_state=0).fit(sparse.csr_array(inputs), Y)
    assert theory.out_of_bag(model, inputs, Y).error(10) < Y.var()


@pytest.mark.parametrize("kind", ["Int64", "Float64", "boolean"])
def test_a_nullable_column_may_have_missing_values(kind):
    inputs = np.column_stack([X, np.where(np.arange(200) % 9, X[:, 0] > 0, np.nan)])
    table = pd.DataFrame(inputs, columns=list("abcd")).astype({"d": kind})
    model = RandomForestRegressor(10, random_state=0).fit(table, Y)
    assert theory.out_of_bag(model, table, Y) == theory.out_of_bag(model, inputs, Y)


def test_members_may_have_their_weights_routed():
    with sklearn.config_context(enable_metadata_routing=True):
        steps = [step.set_fit_request(sample_weight=True) for step in (StandardScaler(), SVR())]
        model = BaggingRegressor(make_pipeline(*steps), random_state=0).fit(X, Y)
        assert theory.out_of_bag(model, X, Y).error(10) < Y.var()


def grown_further(*rows, weights=None, **changes):
    model = RandomForestRegressor(12, warm_start=True, random_state=0).fit(X, Y)
    return model.set_params(n_estimators=30, **changes).fit(*rows, sample_weight=weights)


def test_warm_start_on_the_same_rows_changes_nothing():
    at_once = RandomForestRegressor(30, random_state=0).fit(X, Y)
    assert theory.out_of_bag(grown_further(X, Y), X, Y) == theory.out_of_bag(at_once, X, Y)


@pytest.mark.parametrize(
    ("model", "rows", "cause"),
    [
        (lambda: grown_further(X[ORDER], Y[ORDER]), slice(None), "warm_start.* 18 of its 30 trees"),
        (lambda: grown_further(X[ORDER], Y[ORDER]), ORDER, "warm_start.* 12 of its 30 trees"),
        (lambda: grown_further(X, Y, weights=np.exp(Y)), slice(None), "warm_start.*other weights"),
        (lambda: grown_further(X, Y, max_samples=0.5), slice(None), "max_samples.*warm_start"),
        (lambda: grown_further(X[:99], Y[:99]), slice(99), "number of rows.*warm_start"),
        (lambda: grown_further(X, Y), ORDER, OTHER_ROWS),
    ],
)
def test_what_changed_under_warm_start_is_said(model, rows, cause):
    with pytest.raises(ValueError, match=cause):
        theory.out_of_bag(model(), X[rows], Y[rows])


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"cv": KFold(shuffle=True)}], ids=["seeded", "unseeded"])
def test_a_bagged_pipeline_may_encode_with_the_target(options):
    model = BaggingRegressor(make_pipeline(encoder(**options), DecisionTreeRegressor()))
    assert ratio(model, categories, tables=4) == approx(1, abs=0.2)
    inputs, target, _ = categories(np.random.default_rng(3), 400)
    with pytest.raises(ValueError, match=OTHER_ROWS):
        theory.out_of_bag(model, inputs, 3 * target)


def test_a_bagged_pipeline_may_take_text():
    inputs, target, _ = categories(np.random.default_rng(0), 400)
    table = pd.DataFrame(inputs, columns=list("abc"))
    worded = table.assign(c=[f"town {number:02.0f}" for number in table.c])
    model = BaggingRegressor(make_pipeline(encoder(), Ridge()), random_state=0)
    from_numbers, from_text = (
        theory.out_of_bag(model.fit(one, target), one, target).error(10) for one in (table, worded)
    )
    assert from_text == approx(from_numbers)


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ([encoder()], "TargetEncoder has seen every row's target.*bag the whole pipeline"),
        ([StandardScaler(), SelectKBest(f_regression, k=2)], "SelectKBest has seen every row's"),
        ([], r"pass model\[-1\]"),
    ],
)
def test_a_step_before_the_forest_that_saw_the_target_is_named(steps, cause):
    inputs, target, _ = categories(np.random.default_rng(0), 200)
    model = make_pipeline(*steps, RandomForestRegressor(5)).fit(inputs, target)
    with pytest.raises(ValueError, match=cause):
        theory.out_of_bag(model, inputs, target)


def test_inputs_that_were_encoded_again_are_not_blamed_on_their_order():
    inputs, target, _ = categories(np.random.default_rng(0), 200)
    model = make_pipeline(encoder(), RandomForestRegressor(5)).fit(inputs, target)
    with pytest.raises(ValueError, match=r"y is right, but X has other values.*TargetEncoder"):
        theory.out_of_bag(model[-1], model[:-1].transform(inputs), target)
