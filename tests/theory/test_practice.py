"""Langevin training, and the recipe that needs no teacher."""

import numpy as np
import pytest
from pytest import approx

import theory
from theory.simulation.holdout import estimated_matrix, follow_recipe
from theory.simulation.langevin import descend
from theory.simulation.trials import error_products

MIXED = {"sampling": "bootstrap", "feature_fraction": 0.7, "teacher": "tanh"}


def ensemble(T=0.1, **kind):
    return theory.Ensemble(1, 0.2, 0.05, T, 0.3, size=4, **kind)


@pytest.mark.parametrize("kind", [{}, MIXED])
def test_without_noise_descent_ends_on_the_simulators_students(kind):
    e = ensemble(0, **kind)
    run = descend(e, 30, 1, 0, np.array([1, 1e4]))
    assert run.weights[-1] == approx(run.minima)
    products = error_products(run.draws, run.weights[-1:], e.teacher)
    assert products == approx(theory.simulate(e, 30, 1, seed=1).error_matrices)


@pytest.mark.parametrize(("alpha", "sampling"), [(5, "random"), (2, "bootstrap")])
def test_the_recipe_does_not_choose_by_rounding_errors(alpha, sampling):
    """Without noise or weight decay, students with enough examples are the teacher."""
    for seed in range(10):
        run = follow_recipe(theory.Ensemble(alpha, 0, 0, size=5, sampling=sampling), 20, seed, 0)
        assert (run.stop, run.estimates[0]) == (0, 0)
        assert run.weights == approx(np.full(5, 0.2))


def test_the_path_follows_small_euler_steps():
    run = descend(theory.Ensemble(2, 0, 0.05, size=1), 10, 0, 0, np.array([0.3, 1.0]))
    x, y, w = run.draws.inputs[0], run.draws.clean[0], np.zeros(10)
    for _ in range(10_000):
        w -= 1e-4 * (x.T @ (x @ w - y) + 0.05 * w)
    assert run.weights[-1, 0] == approx(w, abs=1e-3)


@pytest.mark.parametrize("kind", [{}, MIXED])
def test_errors_settle_on_the_gibbs_values(kind):
    e = ensemble(**kind)
    runs = [descend(e, 60, 0, trial, np.linspace(100, 1000, 10)) for trial in range(40)]
    found = np.mean(
        [error_products(run.draws, run.weights, e.teacher) for run in runs], axis=(0, 1)
    )
    exact = theory.error_matrix(e)
    assert (found.trace(), found.mean()) == approx((exact.trace(), exact.mean()), rel=0.05)


def test_the_matrix_is_eq_8():
    rng = np.random.default_rng(0)
    residuals, predictions = rng.normal(size=(3, 20)), rng.normal(size=(3, 50))
    held_out, weights = rng.random((3, 20)) < 0.5, np.array([0.2, 0.3, 0.5])
    tested = [np.mean(row[mask] ** 2) for row, mask in zip(residuals, held_out, strict=True)]
    ambiguity = weights @ ((predictions - weights @ predictions) ** 2).mean(axis=1)
    matrix = estimated_matrix(residuals, held_out, predictions)
    assert weights @ matrix @ weights == approx(weights @ tested - ambiguity)


@pytest.mark.slow
def test_the_estimate_is_unbiased_until_it_is_optimized():
    runs = [follow_recipe(ensemble(), 30, 0, trial) for trial in range(200)]

    def in_standard_errors(gaps):
        return np.mean(gaps) / np.std(gaps) * len(gaps) ** 0.5

    assert abs(in_standard_errors([run.truths[5] - run.estimates[5] for run in runs])) < 3
    assert in_standard_errors([run.weighted_truth - run.weighted_estimate for run in runs]) > 6
    for run in runs:
        steps = np.diff(run.estimates, append=np.inf)
        assert (steps[: run.stop] < 0).all() and steps[run.stop] >= 0
