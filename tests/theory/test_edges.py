"""Limits that users ask for, and arguments that must be refused."""

import dataclasses
import itertools
import math

import numpy as np
import pytest
from pytest import approx

import theory
from theory import Ensemble, generalization_error


def test_response_does_not_cancel():
    assert theory.response(3, 1e-16) == approx(0.5, rel=1e-14)
    assert theory.response([3, 1, 0.5], 0) == approx([0.5, math.inf, math.inf])


@pytest.mark.parametrize("lam", [0, 1e-16])
def test_students_without_weight_decay(lam):
    few = theory.error_matrix(Ensemble(1.5, 0.2, lam, 0, 0.6, size=2))
    a = 0.6
    assert few[0] == approx([1 - a + 0.2 * a / 0.4, (1.5 * 0.16 + 0.2 * a * a) / (1.5 - a * a)])
    many = theory.error_matrix(Ensemble(4, 0.2, lam, 0, 0.25, size=2))
    assert many[0] == approx([0.2 / 2, 0.2 / 3])


@pytest.mark.parametrize(("alpha", "c"), [(2, 0.5), (10, 0.9), (1.25, 0.2)])
def test_the_threshold_diverges_for_finite_size_and_is_a_cusp_otherwise(alpha, c):
    assert generalization_error(Ensemble(alpha, 0.2, 0, 0, c, size=10)) == math.inf
    endless = generalization_error(Ensemble(alpha, 0.2, 0, 1, c, size=math.inf))
    assert endless == approx(0.2 * (1 - c) / c)
    assert generalization_error(Ensemble(alpha, 0, 0, 0, c, size=10)) == 0


def test_the_threshold_keeps_its_digits():
    matrix = theory.error_matrix(Ensemble(1, 0.2, 1e-24, size=2))
    assert matrix == approx(np.full((2, 2), 0.2 / 2e-12), rel=1e-9)


def test_learning_noise_diverges_in_directions_without_data():
    assert generalization_error(Ensemble(0.5, 0, 0, 0.1, size=3)) == math.inf


@pytest.mark.parametrize(
    ("alpha", "c", "T"), [(1, 0, 0), (1, 0, 0.3), (0.5, 0, 0.3), (3, 0.2, 0.3)]
)
def test_the_training_error_takes_its_limit(alpha, c, T):
    bare, near = (Ensemble(alpha, 0.2, lam, T, c, size=2) for lam in (0, 1e-14))
    limit = theory.training_error_matrix(near)
    assert theory.training_error_matrix(bare) == approx(limit, abs=1e-6)


@pytest.mark.parametrize("c", [1 - 1e-12, 1])
@pytest.mark.parametrize("sampling", ["random", "rotated", "bootstrap"])
def test_students_without_data_know_nothing(c, sampling):
    e = Ensemble(1, 0.2, [0, 0.05], 0, c, size=2, sampling=sampling)
    assert theory.error_matrix(e) == approx(1)


@pytest.mark.parametrize("sampling", ["random", "rotated", "bootstrap"])
@pytest.mark.parametrize("spectrum", [None, [1, 1e-4, 30]])
@pytest.mark.parametrize("size", [1, 2, math.inf])
def test_no_corner_gives_nan_or_a_warning(sampling, spectrum, size):
    corners = itertools.product(
        [1e-6, 0.5, 1, 2, 1e6],
        [0, 0.2],
        [0, 1e-300, 1e-16, 1, 1e30],
        [0, 1],
        [0, 0.5, 1 - 1e-15, 1],
        [0.5, 1],
    )
    alpha, noise, lam, T, c, f = np.array(list(corners)).T[..., None]
    kind = {"sampling": sampling, "spectrum": spectrum, "feature_fraction": f, "size": size}
    e = Ensemble(alpha[:, 0], noise[:, 0], lam, T, c, **kind)
    assert (generalization_error(e) >= 0).all()
    assert (np.array(dataclasses.astuple(theory.error_sources(e))) >= 0).all()
    if size == 2:
        assert (theory.decompose(theory.error_matrix(e)).ambiguity > -np.inf).all()
    if size == 2 and spectrum is None and sampling != "bootstrap":
        whole = dataclasses.replace(e, feature_fraction=1)
        assert (theory.training_error_matrix(whole) >= 0).all()


def test_a_diverging_member_without_weight_is_ignored():
    parts = theory.decompose([[math.inf, 0.3], [0.3, 0.5]], [[0, 1], [0.5, 0.5]])
    assert parts.error == approx([0.5, math.inf])
    assert parts.ambiguity == approx([0, math.inf])


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("alpha", 0),
        ("alpha", "1"),
        ("alpha", None),
        ("noise", -1),
        ("noise", math.nan),
        ("noise", [0.1, math.nan]),
        ("weight_decay", math.inf),
        ("weight_decay", [0.1, 0.2]),
        ("weight_decay", []),
        ("temperature", 1j),
        ("test_fraction", 1.1),
        ("test_fraction", [[0.1], [0.2, 0.3]]),
        ("size", 0),
        ("size", 2.5),
        ("size", math.nan),
        ("size", [3, 2.5]),
        ("size", [3, 0]),
        ("size", [3, 1e200]),
        ("size", [math.nan]),
        ("size", [True]),
        ("size", []),
        ("width", 0),
        ("width", math.nan),
        ("width", [1, 2]),
        ("activation", "sign"),
        ("size", True),
        ("sampling", "folds"),
        ("feature_fraction", 0),
        ("spectrum", [1, -1]),
        ("spectrum", [[1, 2]]),
        ("teacher", "cubic"),
    ],
)
def test_an_invalid_argument_is_named(name, value):
    with pytest.raises(ValueError, match=name):
        Ensemble(**{"alpha": 1, "noise": 0.2, "weight_decay": 0.05, "size": 3} | {name: value})


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda e: Ensemble([1, 2], [1, 2, 3], 0.1, size=1), "alpha.*noise"),
        (lambda e: generalization_error(e(), [0.5, 0.6]), "weights"),
        (lambda e: generalization_error(e(), [1.5, -0.5]), "weights"),
        (lambda e: generalization_error(e(), [1]), "weights"),
        (lambda e: theory.error_matrix(e(size=math.inf)), "size"),
        (lambda e: theory.training_error_matrix(e(size=math.inf)), "size"),
        (lambda e: theory.training_error_matrix(e(sampling="bootstrap")), "bootstrap"),
        (lambda e: theory.training_error_matrix(e(feature_fraction=0.5)), "feature_fraction"),
        (lambda e: theory.training_error_matrix(e(spectrum=[1, 2])), "spectrum"),
        (lambda e: theory.finite_size_correction(e(weight_decay=1)), "weight_decay"),
        (lambda e: theory.finite_size_correction(e(teacher="sign")), "teacher"),
        (lambda e: theory.finite_size_correction(e(size=math.inf), [2]), "weights"),
        (lambda e: theory.simulate(e(spectrum=[1, 2])), "n_inputs"),
        (lambda e: theory.simulate(e(), trials=0), "trials"),
        (lambda e: theory.simulate(e(), seed=-1), "seed"),
        (lambda e: theory.response(1, -1), "weight_decay"),
        (lambda e: theory.best_single_student(1, 0.2, -1), "temperature"),
        (lambda e: theory.optimal_test_fraction(0, 0.2, 0.1), "alpha"),
        (lambda e: theory.decompose([1, 2]), "matrix"),
    ],
)
def test_what_is_not_covered_is_refused(call, cause):
    def ensemble(**changes):
        return Ensemble(**{"alpha": 1, "noise": 0.2, "weight_decay": 0.05, "size": 2} | changes)

    with pytest.raises(ValueError, match=cause):
        call(ensemble)
