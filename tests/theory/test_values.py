"""The engine against values that were computed elsewhere."""

import csv
import math
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import theory
from theory import Ensemble, generalization_error

with (Path(__file__).parents[1] / "data" / "ensemble_errors.csv").open() as file:
    OUTSIDE = [{key: float(text) for key, text in row.items()} for row in csv.DictReader(file)]

POWER_LAW = 1 / np.arange(1, 201)


def paper(**changes):
    return Ensemble(**{"alpha": 1, "noise": 0.2, "weight_decay": 0.05, "size": 10} | changes)


def test_another_groups_code():
    assert len(OUTSIDE) == 60
    for row in OUTSIDE:
        settings = {key: value for key, value in row.items() if key != "error"}
        assert generalization_error(Ensemble(**settings)) == approx(row["error"], rel=1e-11)


def test_figure_1a():
    best = theory.optimal_test_fraction(1, 0.2, 0.05)
    assert best == approx(0.268693177121688, abs=1e-14)
    errors = generalization_error(paper(test_fraction=[[0], [best]], size=math.inf))
    assert errors == approx([7 / 15, 0.358257569495584], abs=1e-14)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"test_fraction": 0.3, "size": 1}, 0.562347538),
        ({"test_fraction": 0.3}, 0.379860125),
        ({"test_fraction": 0.3, "size": math.inf}, 0.359583746),
        ({"test_fraction": 0.3, "temperature": 0.1}, 0.456094879),
        ({"test_fraction": 0.2, "size": 5}, 0.397942),
        ({"test_fraction": 0.2, "size": 5, "sampling": "rotated"}, 0.373760),
        ({"sampling": "bootstrap", "size": 1}, 0.605200),
        ({"sampling": "bootstrap"}, 0.391056),
        ({"sampling": "bootstrap", "test_fraction": 0.4, "temperature": 0.1}, 0.589990),
        ({"feature_fraction": 0.6, "test_fraction": 0.2}, 0.469396),
        ({"spectrum": POWER_LAW, "test_fraction": 0.3}, 0.220743),
        (
            {
                "spectrum": POWER_LAW,
                "sampling": "bootstrap",
                "feature_fraction": 0.7,
                "temperature": 0.05,
            },
            0.339799,
        ),
        ({"teacher": "tanh", "temperature": 0.1, "test_fraction": 0.3}, 0.347656),
        ({"teacher": "sign", "temperature": 0.1, "test_fraction": 0.3}, 0.977666),
        ({"teacher": "relu", "temperature": 0.1, "test_fraction": 0.3}, 0.692930),
    ],
)
def test_generalization_errors(changes, expected):
    assert generalization_error(paper(**changes)) == approx(expected, abs=6e-7)


@pytest.mark.parametrize(("size", "expected"), [(10, 0.37074), (math.inf, 0.36972)])
def test_rotated_blocks(size, expected):
    rotated = paper(test_fraction=0.2, size=size, sampling="rotated")
    assert generalization_error(rotated) == approx(expected, abs=6e-6)


def test_training_error_and_sources():
    matrix = theory.training_error_matrix(paper(test_fraction=0.3, temperature=0.1))
    assert theory.decompose(matrix).error == approx(0.125820185, abs=1e-9)
    parts = theory.error_sources(paper(test_fraction=0.3))
    found = (parts.bias, parts.input_variance, parts.noise_variance)
    assert found == approx((0.1453, 0.0987, 0.1359), abs=6e-5)


def test_best_single_student():
    best = theory.best_single_student(1, 0.2, [0, 0.1, 0.5, 1, 2])
    assert best.error == approx([0.358258, 0.498074, 0.772497, 0.919868, 1], abs=6e-7)
    assert best.weight_decay == approx([0.2, 0.4 / 0.95, 1.6, 4.4, math.inf])


@pytest.mark.parametrize(
    ("temperature", "c", "expected"),
    [
        (0, 0.2, (0.294752, 0.289968, 0.304978)),
        (0.1, 0.2, (0.691691, 0.380188, 0.418018)),
        (0, 0, (0.366290, 0.270156, 1.547541)),
        (0.1, 0, (0.458747, 0.315089, 0.759796)),
    ],
)
def test_figure_3(temperature, c, expected):
    e = Ensemble(1, 0.1, np.logspace(-3, 0, 10), temperature, c, size=10)
    matrices = (theory.error_matrix(e), theory.training_error_matrix(e))
    found = [generalization_error(e, w) for w in (None, *map(theory.optimal_weights, matrices))]
    assert found == approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("temperature", "noise", "expected"),
    [(0, 0.01, (0.157271, 1)), (0, 0.1, (0.285545, 0.332611)), (0.1, 0.1, (0.398208, 0.143398))],
)
def test_figure_4(temperature, noise, expected):
    e = Ensemble(1, noise, np.repeat([0.005, 0.05], 5), temperature, 0.2, size=10)
    weights = theory.optimal_weights(theory.error_matrix(e))
    assert (generalization_error(e, weights), 5 * weights[0]) == approx(expected, abs=1e-6)
