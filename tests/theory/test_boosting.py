"""Boosted students, against the paper's student, the defining integral and real boosting."""

import itertools
import math

import numpy as np
import pytest
from pytest import approx
from scipy.integrate import quad
from sklearn.linear_model import Ridge

import theory
from theory.simulation.draws import Draws

SOURCES = ("bias", "input_variance", "noise_variance", "learning_variance", "layer_variance")


@pytest.mark.parametrize(
    ("model", "error", "bias"),
    [
        ((1, 0.2, 3, 1, 1), 0.663763, 0.626136),
        ((1, 0.2, 3, 8, 1), 0.367567, 0.123655),
        ((1, 0.2, 3, 200, 1), 1.029026, 0.004784),
        ((0.5, 0.1, 1, 20, 0.3), 0.575302, 0.312602),
        ((3, 0.5, 10, 12, 1), 0.193457, 0.013431),
    ],
)
def test_known_values(model, error, bias):
    assert theory.boosting_error(*model) == approx(error, abs=1e-6)
    assert theory.boosting_sources(*model).bias == approx(bias, abs=1e-6)


@pytest.mark.parametrize("alpha", [1e-6, 0.3, 1 - 1e-9, 1, 1 + 1e-6, 2, 1e5])
@pytest.mark.parametrize("lam", [0, 1e-40, 1e-9, 0.05, 3, 1e9])
def test_one_round_is_the_papers_student_source_by_source(alpha, lam):
    boosted = theory.boosting_sources(alpha, 0.2, lam, 1)
    student = theory.error_sources(theory.Ensemble(alpha, 0.2, lam, size=1))
    for name in SOURCES:
        assert getattr(boosted, name) == approx(getattr(student, name), rel=2e-7, abs=1e-200), name


@pytest.mark.parametrize("alpha", [0.4, 0.999, 1, 2.5])
def test_it_is_the_integral_over_the_marchenko_pastur_law(alpha):
    low, high = (1 - alpha**0.5) ** 2, (1 + alpha**0.5) ** 2
    edges = [low, *(low + (high - low) * np.logspace(-14, 0, 15))]
    for lam, rounds, rate in itertools.product([1e-4, 0.3, 50], [2, 5000], [0.01, 1]):

        def error_at(x, lam=lam, rounds=rounds, rate=rate):
            r = math.exp(rounds * math.log1p(-rate * x / (x + lam)))
            density = math.sqrt(abs((high - x) * (x - low))) / (2 * math.pi * x)
            return density * (r * r + 0.2 * (1 - r) ** 2 / x)

        pieces = (quad(error_at, *piece, epsabs=1e-10)[0] for piece in itertools.pairwise(edges))
        expected = max(1 - alpha, 0) + sum(pieces)
        assert theory.boosting_error(alpha, 0.2, lam, rounds, rate) == approx(expected, rel=1e-7)


def test_limits():
    assert theory.boosting_error([0.5, 1, 2], 0.2, [[0], [1]], 0) == approx(np.ones((2, 3)))
    assert theory.boosting_error(0, 0.2, [0, 1], 5) == approx([1, 1])
    least_squares = theory.generalization_error(theory.Ensemble([0.5, 3], 0.2, 0, size=1))
    assert theory.boosting_error([0.5, 3], 0.2, 3, 10**9, 0.1) == approx(least_squares)
    assert theory.boosting_error(1, [0, 0.2], 0, 2, 0.5) == approx([0.5**4, math.inf])


def test_it_never_beats_the_best_possible_error():
    alpha, lam = np.array([0.3, 1, 4])[:, None, None], np.logspace(-2, 2, 9)[:, None]
    errors = theory.boosting_error(alpha, 0.2, lam, np.arange(200))
    assert (errors >= theory.best_single_student(alpha, 0.2).error - 1e-12).all()


def test_a_sweep_is_its_points_and_never_nan():
    axes = [0, 1e-100, 1, 1e100], [0, 1], [0, 1e-320, 1, 1e100], [0, 1, 1e100], [1e-300, 1]
    swept = theory.boosting_error(*np.meshgrid(*axes, indexing="ij", sparse=True))
    points = [theory.boosting_error(*point) for point in itertools.product(*axes)]
    assert swept.ravel() == approx(points, rel=1e-8) and (swept >= 0).all()
    rounds = np.arange(20_000)  # several chunks
    assert theory.boosting_error(2, 0.2, 900, rounds)[-1] == approx(
        theory.boosting_error(2, 0.2, 900, rounds[-1])
    )


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"rounds": [1, 2.5]}, "rounds must be whole numbers, not 2.5"),
        ({"rounds": -1}, "rounds must be at least 0"),
        ({"rate": 0}, "rate must be above 0 and at most 1"),
        ({"rate": 1.5}, "rate must be above 0 and at most 1"),
        ({"alpha": [1, 2], "rounds": [1, 2, 3]}, "do not broadcast"),
    ],
)
def test_bad_arguments_are_refused(changes, cause):
    with pytest.raises(ValueError, match=cause):
        theory.boosting_error(**{"alpha": 1, "noise": 0, "weight_decay": 1, "rounds": 1} | changes)


@pytest.mark.parametrize("model", [(1, 0.2, 3, 60, 1), (0.5, 0.1, 1, 20, 0.3), (3, 0.5, 0, 5, 0.5)])
def test_really_boosted_students_agree(model):
    alpha, noise, lam, rounds, rate = model
    errors = theory.simulate_boosting(*model, n_inputs=100, trials=40)
    exact = theory.boosting_error(alpha, noise, lam, np.arange(rounds + 1), rate)
    assert (abs(errors.mean(axis=0) - exact) <= 3.5 * errors.std(axis=0) / 40**0.5 + 1e-9).all()


@pytest.mark.parametrize("alpha", [0.5, 2])
def test_the_simulation_refits_ridge_to_the_residuals(alpha):
    draws = Draws(theory.Ensemble(alpha, 0.2, 2, size=1), 12, 5, range(3, 4))
    x, y, w = draws.inputs[0], draws.labels()[0], np.zeros(12)
    for _ in range(4):
        w += 0.5 * Ridge(2, fit_intercept=False).fit(x, y - x @ w).coef_
    errors = theory.simulate_boosting(alpha, 0.2, 2, 4, 0.5, 12, 2, 5, first_trial=2)
    assert errors[1, 4] == approx(np.mean((draws.teacher[0] - w) ** 2))
