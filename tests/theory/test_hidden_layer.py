"""The exact theory of students with a random hidden layer."""

import csv
import dataclasses
import itertools
import math
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import brentq
from scipy.stats import poisson

import theory
from theory import Ensemble, generalization_error

LINEAR_SHARE = {"linear": 1, "relu": 0.733471, "tanh": 0.930470}
LAYERS = [{"activation": name} for name in LINEAR_SHARE] + [{"spectrum": [1, 0.01, 9]}]


def relu(**changes):
    settings = {"alpha": 2, "noise": 0.2, "weight_decay": 0.001, "size": 1, "activation": "relu"}
    return Ensemble(**settings | changes)


def test_another_groups_code():
    with (Path(__file__).parents[1] / "data" / "hidden_layer_errors.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 30
    for row in rows:
        activation, error = row.pop("activation"), float(row.pop("error"))
        e = Ensemble(**{key: float(text) for key, text in row.items()}, activation=activation)
        assert generalization_error(e) == approx(error, rel=5e-6)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"width": 2, "size": [1, 17, math.inf]}, [4.573804, 0.421841, 0.162343]),
        ({"width": [[10], [math.inf]]}, [0.265618, 0.159172]),
        (
            {"size": [1, 2, 4, 8], "width": [[4], [2], [1], [0.5]]},
            [0.580530, 2.368074, 0.477700, 0.551549],
        ),
        ({"weight_decay": 0, "width": [[1], [4]]}, [1.095812, 0.587324]),
        ({"weight_decay": 0, "width": [[2], [3], [math.inf]], "size": math.inf}, 0.159024),
        (
            {"weight_decay": 0.05, "temperature": 0.05, "test_fraction": 0.3}
            | {"width": 1.5, "size": 4},
            0.494399,
        ),
    ],
)
def test_tabulated_errors(changes, expected):
    assert generalization_error(relu(**changes)) == approx(expected, abs=6e-7)


@pytest.mark.parametrize(("width", "size", "expected"), [(1, 1, 1.095812), (0.5, 8, 0.551465)])
def test_narrow_layers_without_decay_in_closed_form(width, size, expected):
    """With fewer units than examples d = ψ and v = 1, so κ solves a quadratic."""
    b = math.pi / (2 * math.pi - 2)
    kappa = np.roots([width, width * b - 1, -b * (1 - b)]).max()
    h = b / (b + kappa)
    own = (1 - h + 0.2 * width / 2) / (1 - width / 2)
    cross = ((1 - h) ** 2 + 0.2 * h * h / 2) / (1 - h * h / 2)
    error = generalization_error(relu(weight_decay=0, width=width, size=size))
    assert error == approx(cross + (own - cross) / size, rel=1e-13)
    assert error == approx(expected, abs=6e-7)


def as_printed(e, with_layer=True):
    """The error matrix, one student and one pair at a time, solving for G."""
    b, s = LINEAR_SHARE[e.activation], np.ones(1) if e.spectrum is None else e.spectrum

    def student(lam, T, c, width):
        m = np.arange(40) if e.sampling == "bootstrap" else np.arange(2)
        chance = poisson.pmf(m, 1 - c) if e.sampling == "bootstrap" else np.array([c, 1 - c])

        def at(G):
            u = m / (1 + m * G)
            d = e.alpha * (chance @ u) * G
            inverse_kappa = max(d / G * (1 - d / width) / lam, 0)
            h = b * s * inverse_kappa / (b * s * inverse_kappa + 1)
            return d - h.mean() - (1 - b) * inverse_kappa, d, h, u

        G = brentq(lambda G: at(G)[0], 1e-9, 1e9, xtol=1e-15, maxiter=500)
        _, d, h, u = at(G)
        h2 = np.mean(h**2)
        v = with_layer * (d - h2) / (width - h2)
        gamma = (chance @ u**2) / (e.alpha * (chance @ u) ** 2) * (h2 + v * (d - h2))
        bias = np.mean(s * (1 - h) * (1 - h + v * h))
        return h, (bias + e.noise * gamma) / (1 - gamma) + T * G

    h, own = zip(
        *map(student, e.weight_decay, e.temperature, e.test_fraction, e.width), strict=True
    )
    h = np.array(h)
    gamma = h @ h.T / s.size / e.alpha
    matrix = ((1 - h) * s @ (1 - h).T / s.size + e.noise * gamma) / (1 - gamma)
    np.fill_diagonal(matrix, own)
    return matrix


@pytest.mark.parametrize("layer", LAYERS, ids=str)
@pytest.mark.parametrize("sampling", ["random", "bootstrap"])
@pytest.mark.parametrize("seed", range(5))
def test_the_formula_as_printed(layer, sampling, seed):
    rng = np.random.default_rng(seed)
    alpha, noise = 10 ** rng.uniform(-1, 1, 2)
    lam, T, c = 10 ** rng.uniform(-3, 0.5, 4), rng.random(4), rng.uniform(0, 0.9, 4)
    width, weights = [*10 ** rng.uniform(-1, 1, 3), math.inf], rng.dirichlet(np.ones(4))
    e = Ensemble(alpha, noise, lam, T, c, size=4, sampling=sampling, width=width, **layer)
    close = 2e-5 if e.activation != "linear" else 1e-9  # b is given to six digits
    assert theory.error_matrix(e) == approx(as_printed(e), rel=close)
    parts = theory.error_sources(e, weights)
    lost = np.diagonal(as_printed(e) - as_printed(e, with_layer=False))
    assert parts.layer_variance == approx(weights**2 @ lost, rel=close)
    assert sum(dataclasses.astuple(parts)) == approx(generalization_error(e, weights), rel=1e-12)


@pytest.mark.parametrize("layer", LAYERS, ids=str)
def test_replication_removes_exactly_the_variance_from_the_layers(layer):
    e = Ensemble(2, 0.2, 0.01, size=[1, 5, math.inf], width=1.5, **layer)
    errors = generalization_error(e)
    assert theory.error_sources(e).layer_variance == approx(errors - errors[-1], abs=1e-14)
    assert errors[0] > 1.01 * errors[-1]


@pytest.mark.parametrize("activation", LINEAR_SHARE)
def test_an_infinite_width_is_the_limit_of_large_ones(activation):
    e = Ensemble([0.5, 1, 3], 0.2, 0.05, 0.1, [0, 0.4], size=2, activation=activation)
    assert theory.error_matrix(e) == approx(theory.error_matrix(e.replace(width=1e10)), rel=1e-8)
    assert (theory.error_sources(e).layer_variance == 0).all()


@pytest.mark.parametrize("sampling", ["random", "rotated", "bootstrap"])
@pytest.mark.parametrize("lam", [0, 1e-16, 0.05, 1e6])
def test_an_infinitely_wide_linear_layer_is_the_papers_student(sampling, lam):
    e = Ensemble([0.5, 1, 2, 3], 0.2, lam, 0, [0, 0.5], size=2, sampling=sampling)
    beside_a_layer = theory.error_matrix(e.replace(width=[[[math.inf]], [[2]]]))
    assert beside_a_layer[0] == approx(theory.error_matrix(e), rel=1e-10)


@pytest.mark.parametrize("layer", LAYERS, ids=str)
@pytest.mark.parametrize("sampling", ["random", "bootstrap"])
def test_no_weight_decay_is_the_limit_of_little(layer, sampling):
    width = np.array([0.2, 0.8, 1, 1.5, 7, math.inf])[:, None, None]
    e = Ensemble(
        [0.4, 1.2, 5], 0.2, 0, 0, [0, 0.3], size=2, sampling=sampling, width=width, **layer
    )
    near = theory.error_matrix(e.replace(weight_decay=1e-22))
    assert theory.error_matrix(e) == approx(near, rel=1e-7)


def test_a_narrow_linear_layer_without_decay_is_least_squares_on_a_projection():
    """It misses a share 1 − ψ of the teacher, which acts as noise on ψN parameters."""
    error = generalization_error(Ensemble(2, 0.2, 0, size=1, width=0.3))
    assert error == approx(0.7 + (0.7 + 0.2) * 0.3 / (2 - 0.3), rel=1e-13)


@pytest.mark.parametrize(("alpha", "c", "width"), [(2, 0, 2), (10, 0.9, 1), (3, 0.9, 0.3)])
def test_the_peak_diverges_unless_the_ensemble_is_infinite(alpha, c, width):
    e = relu(alpha=alpha, weight_decay=0, test_fraction=c, width=width, size=[1, 100, math.inf])
    errors = generalization_error(e)
    assert errors[0] == errors[1] == math.inf > errors[2]
    assert (theory.error_sources(e).layer_variance == [math.inf, math.inf, 0]).all()


def test_the_peak_keeps_its_digits():
    errors = generalization_error(relu(weight_decay=[[1e-24], [1e-40]], width=2))
    assert errors[1] / errors[0] == approx(1e8, rel=1e-9)


def test_learning_noise_diverges_only_with_more_units_than_examples():
    cold = relu(weight_decay=0, width=[[0.5], [3]])
    added = generalization_error(cold.replace(temperature=0.3)) - generalization_error(cold)
    assert added == approx([0.3 * 0.5 / (2 - 0.5), math.inf])


@pytest.mark.parametrize("layer", LAYERS, ids=str)
@pytest.mark.parametrize("sampling", ["random", "rotated", "bootstrap"])
def test_no_corner_gives_nan_or_a_warning(layer, sampling):
    corners = itertools.product(
        [1e-300, 1e-6, 0.5, 1, 2, 1e6, 1e100],
        [0, 0.2],
        [1, 2, math.inf],
        [0, 1e-300, 1e-16, 1, 1e100],
        [0, 1],
        [0, 0.5, 1 - 1e-15, 1],
        [1e-300, 1e-6, 0.5, 1, 2, 1e300, math.inf],
    )
    alpha, noise, size, *students = np.array(list(corners)).T
    lam, T, c, width = np.array(students)[..., None]
    e = Ensemble(alpha, noise, lam, T, c, size=size, sampling=sampling, width=width, **layer)
    parts = np.array(dataclasses.astuple(theory.error_sources(e)))
    assert (parts >= 0).all()
    np.testing.assert_allclose(parts.sum(axis=0), generalization_error(e), rtol=1e-12)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"feature_fraction": 0.5}, "hidden layer.*feature_fraction"),
        ({"feature_fraction": 0.5, "activation": "linear", "width": 2}, "feature_fraction"),
        ({"spectrum": [1, 2]}, '"relu" with a spectrum'),
        ({"spectrum": [1, 2], "activation": "tanh"}, '"tanh" with a spectrum'),
        ({"teacher": "relu"}, 'teacher="relu"'),
    ],
)
@pytest.mark.parametrize(
    "result",
    [
        theory.error_matrix,
        theory.error_sources,
        generalization_error,
        lambda e: theory.tune(e, "weight_decay"),
    ],
)
def test_what_the_theory_does_not_cover_is_refused(changes, cause, result):
    with pytest.raises(ValueError, match=cause):
        result(relu(**changes))


@pytest.mark.parametrize("result", [theory.training_error_matrix, theory.finite_size_correction])
@pytest.mark.parametrize("changes", [{}, {"activation": "linear", "width": 2}])
def test_the_papers_other_results_refuse_a_hidden_layer(result, changes):
    with pytest.raises(ValueError, match="does not cover a hidden layer"):
        result(relu(**changes))
