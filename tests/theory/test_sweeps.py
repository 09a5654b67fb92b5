"""A sweep gives what its points give, whether K is swept or the work is cut into chunks."""

import dataclasses
import math

import numpy as np
import pytest
from pytest import approx

import theory
from theory import Ensemble, generalization_error, sweeps
from theory.exact import chunked

SIZES = [1, 2, 3, 10, 2_000_000, math.inf]
KINDS = [
    {},
    {"sampling": "rotated"},
    {"sampling": "bootstrap", "spectrum": [1, 2, 9], "feature_fraction": 0.7},
    {"sampling": "rotated", "width": 1.5, "activation": "tanh"},
]


@pytest.mark.parametrize("kind", KINDS, ids=str)
@pytest.mark.parametrize("lam", [0, 0.05])
def test_a_swept_size_equals_each_size(kind, lam):
    e = Ensemble(2, 0.2, lam, 0.1, [[[0]], [[0.3]], [[0.5]]], size=SIZES, **kind)
    errors, parts = generalization_error(e), np.array(dataclasses.astuple(theory.error_sources(e)))
    assert errors.shape == (3, 6)
    for column, size in enumerate(SIZES):
        one = e.replace(size=size)
        assert errors[:, [column]] == approx(generalization_error(one), rel=1e-13)
        assert parts[..., [column]] == approx(
            np.array(dataclasses.astuple(theory.error_sources(one)))
        )
        if size <= 10:
            assert errors[:, [column]] == approx(theory.error_matrix(one).mean(axis=(-2, -1)))


def test_tabulated_sizes():
    e = Ensemble(1, 0.2, 0.05, 0, 0.3, size=np.array([1, 10, math.inf]))
    assert generalization_error(e) == approx([0.562347538, 0.379860125, 0.359583746], abs=1e-9)
    finite = theory.finite_size_correction(e)
    best = e.replace(test_fraction=theory.optimal_test_fraction(1, 0.2, 0.05))
    assert finite.error == approx(generalization_error(best))
    assert finite.effective_size == approx(e.size)


def test_very_many_rotated_blocks_join_on_to_fewer():
    e = Ensemble(1, 0.2, 0.05, 0, 0.3, size=[1e6, 1e6 + 1, 1e30], sampling="rotated")
    assert generalization_error(e) == approx(
        generalization_error(e.replace(size=math.inf)), rel=1e-6
    )


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda e: e.replace(weight_decay=[0.1, 0.2]), "weight_decay.*while size is swept"),
        (lambda e: e.replace(alpha=[1, 2, 3]), "alpha.*size"),
        (theory.error_matrix, "single size"),
        (theory.training_error_matrix, "single size"),
        (theory.simulate, "single size"),
        (lambda e: generalization_error(e, [0.5, 0.5]), "weights.*single size"),
        (lambda e: theory.error_sources(e, [0.5, 0.5]), "weights.*single size"),
        (lambda e: theory.finite_size_correction(e, [0.5, 0.5]), "weights.*single size"),
        (lambda e: theory.error_matrix(e.replace(size=1e50)), "size=1e.50 is too large"),
    ],
)
def test_what_needs_one_size_says_so(call, cause):
    with pytest.raises(ValueError, match=cause):
        call(Ensemble(1, 0.2, 0.05, size=[2, 2]))


def results(kind):
    rng = np.random.default_rng(0)
    alpha, noise = np.array([0.5, 1, 3])[:, None], rng.random(5)
    e = Ensemble(alpha, noise, rng.random((2, 1, 1, 3)), 0.1, [0, 0.2, 0.5], size=3, **kind)
    weights = rng.dirichlet(np.ones(3), (2, 1, 1, 5))
    alike = e.replace(weight_decay=0.01, test_fraction=0.3, size=[1, 2, 3, 7, math.inf])
    return [
        theory.error_matrix(e),
        generalization_error(e),
        generalization_error(e, weights),
        generalization_error(e.replace(size=math.inf), weights),
        generalization_error(alike),
        *dataclasses.astuple(theory.error_sources(e, weights)),
        generalization_error(theory.tune(alike, "weight_decay")),
        generalization_error(theory.tune(alike, "test_fraction")),
        *([] if len(kind) > 1 else [theory.training_error_matrix(e)]),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_chunks_change_nothing(monkeypatch, kind):
    whole = results(kind)
    for module in (sweeps, chunked):
        monkeypatch.setattr(module, "CHUNK_FLOATS", 60)
    for found, expected in zip(results(kind), whole, strict=True):
        assert found == approx(expected, rel=1e-10)


def test_no_work_array_outgrows_a_chunk_and_no_student_is_solved_twice(monkeypatch):
    solve, sizes = theory.exact.errors.solve_students, []

    def recording(e):
        students = solve(e)
        sizes.append(students.fixed.size)
        return students

    monkeypatch.setattr("theory.exact.errors.solve_students", recording)
    alpha, noise = np.linspace(0.1, 3, 100)[:, None], np.linspace(0, 1, 100)
    generalization_error(Ensemble(alpha, noise, 0.05, size=10, spectrum=np.arange(1, 10_001)))
    assert max(sizes) <= sweeps.CHUNK_FLOATS and sum(sizes) == 100 * 10_000
