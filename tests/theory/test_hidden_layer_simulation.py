"""Really trained students with a hidden layer, against the theory and against scikit-learn."""

import math

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import Ridge

import theory
from theory import Ensemble, generalization_error, simulate
from theory.simulation import hidden_layer
from theory.simulation.draws import Draws
from theory.simulation.holdout import follow_recipe
from theory.simulation.langevin import descend

N = 80
DIFFERING = {
    "weight_decay": [0.03, 0.1, 0.3],
    "temperature": [0, 0.1, 0.3],
    "test_fraction": [0.5, 0.1, 0],
    "width": [2, 0.5, 1],
    "size": 3,
}
LINEAR = {"activation": "linear"}


def ensemble(**changes):
    settings = {"alpha": 1.5, "noise": 0.2, "weight_decay": 0.05, "size": 2, "width": 1.5}
    return Ensemble(**settings | {"activation": "relu"} | changes)


def agrees(samples, exact):
    """Within 3 standard errors, and 4% for the bias of a finite N."""
    standard_error = samples.std(axis=0, ddof=1) / math.sqrt(len(samples))
    return (np.abs(samples.mean(axis=0) - exact) < 3 * standard_error + 0.04 * exact).all()


@pytest.mark.slow
@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"activation": "tanh"},
        LINEAR,
        {"temperature": 0.05, "test_fraction": 0.3},
        {"sampling": "bootstrap", "temperature": 0.05},
        {"sampling": "rotated", "test_fraction": 0.5},
        {"weight_decay": 0, "width": [0.5, 4]},
        {"weight_decay": 0, "width": [0.5, 4], "alpha": 2, "temperature": 0.2} | LINEAR,
        {"teacher": "sign"},
        {"teacher": "relu", "activation": "tanh"},
        {"spectrum": 1 / np.arange(1, N + 1)} | LINEAR,
        {"width": [math.inf, 0.8], "feature_fraction": [0.6, 1], "temperature": 0.1} | LINEAR,
        DIFFERING,
        DIFFERING | {"sampling": "bootstrap", "activation": "tanh"},
    ],
    ids=lambda changes: ",".join(changes),
)
def test_every_entry_of_the_matrix(changes):
    e = ensemble(**changes)
    assert agrees(simulate(e, N, 50).error_matrices, theory.error_matrix(e))


def test_infinitely_many_networks():
    e = ensemble(size=math.inf, weight_decay=0.01)
    assert agrees(simulate(e, N, 25).errors, generalization_error(e))


def test_a_wide_layer_nears_the_infinite_one():
    e = ensemble(size=1, width=40)
    assert agrees(simulate(e, 40, 40).errors, generalization_error(e.replace(width=math.inf)))


def test_a_wide_linear_layer_on_a_feature_subset_nears_the_subset_alone():
    e = ensemble(width=50, feature_fraction=0.5, **LINEAR)
    assert agrees(simulate(e, 40, 40).errors, generalization_error(e.replace(width=math.inf)))


def test_the_layer_variance_is_the_networks_disagreement():
    e = ensemble()
    ambiguity = theory.decompose(simulate(e, N, 50).error_matrices).ambiguity
    assert agrees(ambiguity, theory.error_sources(e).layer_variance)  # K − 1 = 1 times it


@pytest.mark.parametrize("wrong", [{"width": 3}, {"width": 0.5, "size": 1}, LINEAR])
def test_control_a_wrong_formula_fails(wrong):
    e = ensemble()
    assert not agrees(simulate(e, N, 50).errors, generalization_error(e.replace(**wrong)))


@pytest.mark.parametrize(
    "changes",
    [
        {"teacher": "relu"},
        {"spectrum": np.arange(1.0, N + 1) ** -2},
        {"spectrum": np.arange(1.0, N + 1) ** -2, "activation": "tanh"},
    ],
    ids=["relu teacher", "relu spectrum", "tanh spectrum"],
)
def test_what_is_refused_would_be_wrong(monkeypatch, changes):
    monkeypatch.setattr("theory.exact.errors.require_covered_layer", lambda _: None)
    e = ensemble(**changes)
    assert not agrees(simulate(e, N, 30).error_matrices, theory.error_matrix(e))


@pytest.mark.parametrize("width", [0.5, 4])
@pytest.mark.parametrize("activation", ["linear", "relu"])
def test_students_are_scikit_learns_ridge_on_the_hidden_units(width, activation):
    e = ensemble(size=1, width=width, activation=activation, sampling="bootstrap")
    draws, units = Draws(e, 10, 0, range(1)), int(10 * width)
    layer = draws.hidden_layer(0, 0, units)[0]

    def hidden(x):
        z = x @ layer.T
        unit = (np.maximum(z, 0) - (2 * np.pi) ** -0.5) / np.sqrt(0.5 - 0.5 / np.pi)
        return (z if activation == "linear" else unit) / np.sqrt(units)

    counts = draws.example_counts(e.test_fraction)[0, 0]
    fit = Ridge(0.05, fit_intercept=False).fit(hidden(draws.inputs[0]), draws.labels()[0], counts)
    x = np.eye(10) if activation == "linear" else draws.test_inputs[0]
    expected = np.mean((fit.predict(hidden(x)) - x @ draws.teacher[0]) ** 2)
    assert simulate(e, 10, 1).error == approx(expected)


@pytest.mark.parametrize("activation", ["linear", "tanh"])
def test_both_solvers_give_the_same_students(monkeypatch, activation):
    e = ensemble(width=[0.5, 4], temperature=0.1, test_fraction=0.5, activation=activation)
    usual = simulate(e, 12, 3).error_matrices
    monkeypatch.setattr(hidden_layer, "_LEAST_DECAY", math.inf)
    assert simulate(e, 12, 3).error_matrices == approx(usual, rel=1e-9)


def test_results_do_not_depend_on_how_the_work_is_split():
    swept = ensemble(alpha=[0.5, 2], width=[[[1]], [[3]]], temperature=0.1)
    whole = simulate(swept, 10, 5, seed=3).error_matrices
    assert (simulate(swept, 10, 2, seed=3, first_trial=3).error_matrices == whole[3:]).all()
    alone = simulate(swept.replace(alpha=0.5, width=1), 10, 5, seed=3)
    assert alone.error_matrices == approx(whole[:, 0, 0])


def test_a_student_without_a_layer_is_the_same_beside_one_with():
    e = ensemble(temperature=0.1, test_fraction=0.3, width=math.inf, **LINEAR)
    beside = simulate(e.replace(width=[math.inf, 2]), 10, 3).error_matrices
    assert beside[:, 0, 0] == approx(simulate(e, 10, 3).error_matrices[:, 0, 0])


@pytest.mark.parametrize("activation", ["linear", "relu", "tanh"])
@pytest.mark.parametrize("lam", [0, 1e-300, 0.1])
def test_edges(activation, lam):
    e = ensemble(activation=activation, weight_decay=lam)
    for nothing in ({"width": 0.01}, {"test_fraction": 1}):
        assert simulate(e.replace(**nothing), 10, 20).error == approx(1, abs=0.1)
    assert simulate(e.replace(alpha=20, width=10), 1, 5).error < math.inf  # dependent units
    drifting = simulate(e.replace(alpha=0.5, temperature=0.1), 10, 2).error
    assert (drifting == math.inf) == (lam == 0)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: simulate(ensemble(width=math.inf)), "finite width"),
        (lambda: simulate(ensemble(width=1e12)), "width.*too large"),
        (lambda: simulate(ensemble(alpha=1e100)), "alpha.*too large"),
        (lambda: simulate(ensemble(), trials=10**15), "trials.*too large"),
        (lambda: descend(ensemble(), 10, 0, 0, np.ones(1)), "hidden layer"),
        (lambda: follow_recipe(ensemble(), 10, 0, 0), "hidden layer"),
    ],
)
def test_what_cannot_be_built_is_refused(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
