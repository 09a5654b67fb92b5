"""The engine against its defining equations, as printed, on seeded random settings."""

import dataclasses
import math

import numpy as np
import pytest
from pytest import approx

import theory
from theory import Ensemble, generalization_error

KINDS = [
    {},
    {"sampling": "rotated"},
    {"sampling": "bootstrap"},
    {"feature_fraction": [0.3, 0.9, 1, 0.6]},
    {"spectrum": [1, 2, 9], "teacher": "relu"},
    {"spectrum": [1, 2, 9], "sampling": "rotated", "feature_fraction": 0.7, "teacher": "tanh"},
]


def random_ensemble(seed, **changes):
    rng = np.random.default_rng(seed)
    settings = {
        "alpha": 10 ** rng.uniform(-1, 1),
        "noise": 10 ** rng.uniform(-3, 0.5),
        "weight_decay": 10 ** rng.uniform(-3, 0.5, 4),
        "temperature": rng.uniform(0, 1, 4),
        "test_fraction": rng.uniform(0, 0.9, 4),
        "size": 4,
    }
    return Ensemble(**settings | changes)


def shared_on_a_fine_circle(c):
    circle = (np.arange(400_000) + 0.5) / 400_000
    trains = (circle - np.arange(c.size)[:, None] / c.size) % 1 >= c[:, None]
    return trains.astype(float) @ trains.T / circle.size


def test_response_solves_eq_13():
    rng = np.random.default_rng(0)
    alpha, lam = 10 ** rng.uniform(-3, 3, 5000), 10 ** rng.uniform(-16, 6, 5000)
    G = theory.response(alpha, lam)
    assert G * (alpha / (1 + G) + lam) == approx(1, rel=1e-13)


@pytest.mark.parametrize("sampling", ["random", "rotated"])
@pytest.mark.parametrize("seed", range(10))
def test_eqs_16_19_and_20_as_printed(seed, sampling):
    e = random_ensemble(seed, sampling=sampling)
    c, lam = e.test_fraction, e.weight_decay
    a = e.alpha * (1 - c)
    G = (1 - a - lam + np.sqrt((1 - a - lam) ** 2 + 4 * lam)) / (2 * lam)
    rho = lam * G
    random = sampling == "random"
    shared = np.outer(a, a) / e.alpha if random else e.alpha * shared_on_a_fine_circle(c)
    np.fill_diagonal(shared, a)
    gamma = np.outer(1 - rho, 1 - rho) * shared / np.outer(a, a)
    cold = (np.outer(rho, rho) + e.noise * gamma) / (1 - gamma)
    training = (cold + e.noise) * (1 - (2 - rho - rho[:, None] - gamma) / e.alpha)
    training += np.diag(e.temperature * ((1 - c) * G / (1 + G) + c * G))
    close = {"rel": 1e-9} if random else {"abs": 1e-4}
    assert theory.error_matrix(e) == approx(cold + np.diag(e.temperature * G), **close)
    assert theory.training_error_matrix(e) == approx(training, **close)


@pytest.mark.parametrize("seed", range(10))
def test_one_student_follows_eq_10(seed):
    alpha, noise, lam, T = 10 ** np.random.default_rng(seed).uniform(-2, 1, 4)
    G = theory.response(alpha, lam * np.array([1 - 1e-5, 1, 1 + 1e-5]))
    expected = (noise + T) * G[1] + (noise - lam) * (G[2] - G[0]) / 2e-5
    assert generalization_error(Ensemble(alpha, noise, lam, T, size=1)) == approx(
        expected, rel=1e-6
    )


def test_no_weight_decay_beats_the_best_single_student():
    rng = np.random.default_rng(1)
    alpha = 10 ** rng.uniform(-2, 3, 600)
    noise = 10 ** rng.uniform(-8, 2, 600) * (rng.random(600) > 0.2)
    T = 2 * alpha * np.append(10 ** rng.uniform(-12, 0, 400), 1 - 10 ** rng.uniform(-9, 0, 200))
    best = theory.best_single_student(alpha, noise, T)
    nearby = best.weight_decay * np.array([1, 0.99, 1.01, 0.1, 10])[:, None]
    errors = generalization_error(Ensemble(alpha, noise, nearby[..., None], T[:, None], size=1))
    assert errors[0] == approx(best.error, rel=1e-10)
    assert (errors >= best.error * (1 - 1e-12)).all()


@pytest.mark.parametrize("seed", range(10))
def test_eq_23_and_the_finite_size_correction(seed):
    rng = np.random.default_rng(seed)
    e = random_ensemble(seed)
    lam, weights = e.noise * rng.uniform(0.01, 1, 4), rng.dirichlet(np.ones(4))
    c = theory.optimal_test_fraction(e.alpha, e.noise, lam)
    e = dataclasses.replace(e, weight_decay=lam, test_fraction=c)
    floor = e.noise * theory.response(e.alpha, e.noise)
    assert lam * theory.response(e.alpha * (1 - c), lam) == approx(floor)  # Eq. 22
    assert generalization_error(dataclasses.replace(e, size=math.inf)) == approx(floor)
    finite = theory.finite_size_correction(e, weights)
    assert finite.error == approx(generalization_error(e, weights), rel=1e-10)
    assert floor == approx(finite.limit) and finite.limit < finite.error <= finite.bound
    assert finite.effective_size == approx(1 / (weights @ weights))


def test_holding_out_is_weight_decay_in_disguise():
    c = np.linspace(0, 0.4, 9)[:, None]
    lam = 0.7 * (1 - c * (1 + theory.response(1.5, 0.7)))
    endless = generalization_error(Ensemble(1.5, 0.2, lam, 0, c, size=math.inf))
    assert endless == approx(generalization_error(Ensemble(1.5, 0.2, 0.7, size=1)))


@pytest.mark.parametrize("kind", KINDS)
def test_parts_add_up(kind):
    e, weights = random_ensemble(3, **kind), [0.1, 0.2, 0.3, 0.4]
    error = generalization_error(e, weights)
    assert sum(dataclasses.astuple(theory.error_sources(e, weights))) == approx(error)
    parts = theory.decompose(theory.error_matrix(e), weights)
    assert parts.error == approx(error)
    assert parts.mean_error - parts.ambiguity == approx(error)


@pytest.mark.parametrize("kind", KINDS)
def test_an_endless_ensemble_is_the_limit_of_large_ones(kind):
    e = random_ensemble(4, temperature=0, **kind)
    many = {
        name: np.tile(np.broadcast_to(getattr(e, name), 4), 200)
        for name in ("weight_decay", "test_fraction", "feature_fraction")
    }
    large = generalization_error(dataclasses.replace(e, size=800, **many))
    assert generalization_error(dataclasses.replace(e, size=math.inf)) == approx(large, rel=3e-3)


@pytest.mark.parametrize("sampling", ["random", "rotated", "bootstrap"])
def test_alike_students_need_no_matrix(sampling):
    e = Ensemble(1.3, 0.2, 0.05, 0.1, [[0.1], [0.45], [0.8]], size=7, sampling=sampling)
    assert generalization_error(e) == approx(theory.error_matrix(e).mean(axis=(1, 2)))


@pytest.mark.parametrize("lam", [0, 1e-16, 1e-6, 0.1, 1e4])
@pytest.mark.parametrize("features", [1, 0.5])
def test_a_flat_spectrum_is_solved_numerically_to_eq_16(lam, features):
    settings = {"size": 3, "feature_fraction": features, "test_fraction": [0, 0.5, 0.99]}
    alpha = [0.01, 0.5, 1, 2, 50]
    flat = theory.error_matrix(Ensemble(alpha, 0.2, lam, 0.1, spectrum=[3, 3], **settings))
    assert flat == approx(theory.error_matrix(Ensemble(alpha, 0.2, lam, 0.1, **settings)), rel=1e-8)


def test_a_sweep_equals_its_points():
    alpha, noise, c = np.array([[0.5], [2]]), np.array([0.1, 0.3, 0.9]), [0.1, 0.4]
    swept = theory.error_matrix(Ensemble(alpha, noise, 0.05, 0.1, c, size=2))
    assert swept.shape == (2, 3, 2, 2)
    assert swept[1, 2] == approx(theory.error_matrix(Ensemble(2, 0.9, 0.05, 0.1, c, size=2)))
    only_temperature = Ensemble(1, 0.2, 0.05, [[0], [1]], size=math.inf)
    assert generalization_error(only_temperature).shape == (2,)
