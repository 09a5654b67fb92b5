"""Copies are found whatever the target, and rows that agree by chance are left alone."""

import numpy as np
import pytest

from theory.copies import copies

TARGETS = {
    "fine": lambda X, rng: X.sum(axis=1) + rng.normal(size=len(X)),
    "rounded": lambda X, rng: (X.sum(axis=1) + 0.3 * rng.normal(size=len(X))).round(),
    "two classes": lambda X, rng: 1.0 * (X[:, 0] + rng.normal(size=len(X)) > X[:, 0].mean()),
    "exact": lambda X, rng: X @ np.sqrt(2 + np.arange(X.shape[1])),
}


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("times", [2, 3, 10])
def test_copies_share_a_number(target, times):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(100, 4)).round(1)
    y, source = TARGETS[target](X, rng), rng.permutation(100 * times) % 100
    found = copies(X[source], y[source])
    assert ((found[:, None] == found) == (source[:, None] == source)).all()
    assert copies(X, y) is None


def test_copies_are_found_among_inputs_that_repeat_anyway():
    rng = np.random.default_rng(0)
    X = 1.0 * rng.integers(0, 3, (100, 2))
    y, source = TARGETS["fine"](X, rng), np.arange(130) % 100
    assert copies(X[source], y[source]).tolist() == source.tolist()


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize(("rows", "columns", "values"), [(200, 2, 3), (500, 5, 4), (3000, 12, 2)])
def test_discrete_rows_agree_by_chance(target, rows, columns, values):
    rng = np.random.default_rng(0)
    X = 1.0 * rng.integers(0, values, (rows, columns))
    assert copies(X, TARGETS[target](X, rng)) is None


@pytest.mark.parametrize("target", ["rounded", "two classes"])
def test_encoded_and_related_columns_agree_by_chance(target):
    rng = np.random.default_rng(0)
    answers = (rng.normal(size=(800, 1)) + rng.normal(size=(800, 4))).round().clip(-2, 2)
    X = np.column_stack([answers, np.eye(4)[rng.integers(0, 4, 800)]])
    assert copies(X, TARGETS[target](X, rng)) is None


@pytest.mark.parametrize("levels", [12, 40, 70])
@pytest.mark.parametrize("powers", [[1], [1, 2], [0, 1]], ids=str)
def test_the_levels_of_one_input_agree_by_chance(levels, powers):
    rng = np.random.default_rng(0)
    dose = 1.0 * rng.integers(levels, size=(300, 1))
    assert copies(dose**powers, dose[:, 0] + rng.integers(3, size=300)) is None


@pytest.mark.parametrize("target", TARGETS)
def test_copies_are_found_with_one_input(target):
    rng = np.random.default_rng(0)
    X, source = rng.normal(size=(100, 1)), np.arange(300) % 100
    assert copies(X[source], TARGETS[target](X, rng)[source]).tolist() == source.tolist()


@pytest.mark.parametrize("digits", [1, 2])
def test_copies_are_found_among_levels_with_a_rounded_target(digits):
    rng = np.random.default_rng(0)
    X, source = 1.0 * rng.integers(0, 18, (1000, 2)), np.arange(3000) % 1000
    found = copies(X[source], TARGETS["fine"](X, rng).round(digits)[source])
    assert (found == found[source]).all() and len(set(found)) > 900


def test_one_common_row_is_not_a_copy():
    table = np.random.default_rng(0).normal(size=(100, 3)) * (np.arange(100) > 20)[:, None]
    assert copies(table[:, :2], table[:, 2]) is None
