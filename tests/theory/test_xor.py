"""Symmetry breaking on exclusive or."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from theory.networks import (
    XOR_EPOCHS,
    XOR_INPUTS,
    XOR_LABELS,
    outputs,
    start,
    train,
    xor_recipe,
    xor_solutions,
)


def at_corners(recipe):
    state = train(recipe, XOR_INPUTS, XOR_LABELS, start(recipe), XOR_EPOCHS)
    return outputs(recipe, state, XOR_INPUTS)


@pytest.fixture(scope="module", params=range(3))
def members(request):
    return at_corners(xor_recipe(400, init_seed=request.param))


def test_every_network_ends_at_an_mse_of_one_sixth(members):
    assert_allclose(((members - XOR_LABELS) ** 2).mean(axis=1), 1 / 6, atol=2e-3)


def test_there_are_four_equally_likely_solutions(members):
    solutions = xor_solutions(members)
    assert set(solutions) == {0, 1, 2, 3}
    assert_allclose(np.bincount(solutions) / len(members), 1 / 4, atol=0.08)


def test_the_average_solves_what_no_member_can(members):
    assert ((members > 0.5) != XOR_LABELS).any(axis=1).all()
    average = members.mean(axis=0)
    assert_array_equal(average > 0.5, XOR_LABELS)
    assert np.mean((average - XOR_LABELS) ** 2) == pytest.approx(1 / 9, abs=0.005)


@pytest.mark.parametrize("hidden", [0, 1, 3])
def test_without_random_weights_the_networks_stay_on_the_saddle(hidden):
    assert_array_equal(at_corners(xor_recipe(5, init_range=0, hidden=hidden)), 0.5)


def test_a_single_unit_does_not_bifurcate():
    assert_allclose(at_corners(xor_recipe(50, hidden=0)), 0.5, atol=0.05)


def test_a_solution_is_named_after_the_corner_that_it_gets_right():
    first, third = [0, 2 / 3, 2 / 3, 2 / 3], [1 / 3, 1 / 3, 1, 1 / 3]
    assert_array_equal(xor_solutions([first, third, [0.5] * 4, XOR_LABELS]), [0, 2, -1, -1])
