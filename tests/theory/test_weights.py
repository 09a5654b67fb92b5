import math

import numpy as np
import pytest
from pytest import approx

import theory
from theory import Ensemble, optimal_weights


def assert_optimal(matrices):
    """The KKT conditions: no member's gradient lies below the weighted mean gradient."""
    weights = optimal_weights(matrices)
    gradient = np.einsum("...kl,...l->...k", matrices, weights)
    assert (weights >= 0).all() and weights.sum(axis=-1) == approx(1)
    assert ((weights * gradient).sum(axis=-1) - gradient.min(axis=-1)).max() < 1e-10
    return weights


@pytest.mark.parametrize("matrix_of", [theory.error_matrix, theory.training_error_matrix])
@pytest.mark.parametrize("lowest", [-3, -16])
@pytest.mark.parametrize(("T", "c"), [(0, 0), (0, 0.2), (0.1, 0), (0.1, 0.2)])
def test_the_papers_matrices(matrix_of, lowest, T, c):
    e = Ensemble(
        [[0.5], [1], [3]], np.logspace(-3, 0, 30), np.logspace(lowest, 0, 20), T, c, size=20
    )
    assert_optimal(matrix_of(e))


@pytest.mark.parametrize("rank", [0, 1, 3, 12, 30])
def test_matrices_that_are_convex_only_on_the_simplex(rank):
    rng = np.random.default_rng(rank)
    members, offsets = rng.normal(size=(40, 12, rank)), rng.normal(size=(40, 12, 1))
    assert_optimal(members @ members.mT)
    assert_optimal(members @ members.mT + offsets + offsets.mT)


@pytest.mark.parametrize(("T", "c"), [(0, 0), (0, 0.2), (0.1, 0)])
def test_identical_students_get_identical_weights(T, c):
    e = Ensemble(1, np.logspace(-3, 0, 50), np.tile([0.005, 0.05], 5), T, c, size=10)
    weights = assert_optimal(theory.error_matrix(e))
    assert (weights[:, ::2] == weights[:, :1]).all() and (weights[:, 1::2] == weights[:, 1:2]).all()


def test_equal_errors_do_not_make_members_twins():
    assert optimal_weights([[1, 1, 0], [1, 1, 0], [0, 0, 1]]) == approx([0.25, 0.25, 0.5])


def test_diverging_students_get_no_weight():
    inf = math.inf
    matrices = [np.diag([1, inf, 3]), np.full((3, 3), inf), np.diag([1, 1, 2])]
    expected = [[0.75, 0, 0.25], [1 / 3] * 3, [0.4, 0.4, 0.2]]
    assert optimal_weights(matrices) == approx(np.array(expected))


@pytest.mark.parametrize("scale", [1e-200, 1e200])
def test_units_do_not_matter(scale):
    assert optimal_weights(scale * np.diag([1, 3])) == approx([0.75, 0.25])


@pytest.mark.parametrize(
    ("matrix", "cause"),
    [
        ([[1, 0], [1, 1]], "symmetric"),
        ([[0, 1], [1, 0]], "convex"),
        ([[1, math.nan], [math.nan, 1]], "NaN"),
        ([[1, math.inf], [math.inf, 1]], "infinite"),
    ],
)
def test_an_unusable_matrix_is_refused(matrix, cause):
    with pytest.raises(ValueError, match=cause):
        optimal_weights(matrix)


@pytest.mark.parametrize(("T", "c"), [(0, 0), (0, 0.2), (0.1, 0.2)])
def test_a_matrix_gets_the_same_weights_in_a_sweep_as_alone(T, c):
    e = Ensemble(1, np.logspace(-3, 0, 40), np.logspace(-3, 0, 10), T, c, size=10)
    matrices = theory.error_matrix(e)
    alone = np.array([optimal_weights(matrix) for matrix in matrices])
    assert optimal_weights(matrices) == approx(alone, abs=1e-10)
