"""The exact theory against the simulator, with which it shares no formula."""

import math

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import Ridge

import theory
from theory import Ensemble, generalization_error, simulate
from theory.simulation import leave_out, ridge
from theory.simulation.draws import Draws
from theory.simulation.ridge import student_weights, train_students

N = 100
POWER_LAW = {"spectrum": 1 / np.arange(1, N + 1)}
DIFFERING = {
    "weight_decay": [0.03, 0.1, 0.3, 1],
    "temperature": [0, 0.1, 0.05, 0.3],
    "test_fraction": [0.5, 0.1, 0.3, 0],
}
FEATURES = {"feature_fraction": [0.5, 0.9, 0.7, 1]}


def ensemble(**changes):
    settings = {"alpha": 1, "noise": 0.2, "weight_decay": 0.05, "test_fraction": 0.3, "size": 4}
    return Ensemble(**settings | changes)


def agrees(samples, exact):
    """Within 3.5 standard errors, and 1.5% for the bias of a finite N."""
    standard_error = samples.std(axis=0, ddof=1) / math.sqrt(len(samples))
    return (np.abs(samples.mean(axis=0) - exact) < 3.5 * standard_error + 0.015 * exact).all()


@pytest.mark.slow
@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"temperature": 0.1},
        {"alpha": 3, "weight_decay": 0, "temperature": 0.2},
        {"alpha": 0.6, "weight_decay": 0},
        {"alpha": 0.6, "weight_decay": 0, "sampling": "bootstrap"},
        {"sampling": "rotated"},
        {"sampling": "bootstrap", "test_fraction": 0},
        {"feature_fraction": 0.5},
        POWER_LAW,
        {"teacher": "tanh"},
        {"teacher": "sign"},
        {"teacher": "relu"},
        DIFFERING,
        DIFFERING | {"sampling": "rotated", "alpha": 2},
        DIFFERING | FEATURES | POWER_LAW | {"sampling": "bootstrap", "teacher": "relu"},
        DIFFERING | FEATURES | POWER_LAW | {"sampling": "rotated", "teacher": "sign"},
    ],
    ids=lambda changes: ",".join(changes),
)
def test_every_entry_of_the_matrix(changes):
    e = ensemble(**changes)
    assert agrees(simulate(e, N, 150).error_matrices, theory.error_matrix(e))


@pytest.mark.parametrize("changes", [{}, DIFFERING, {"sampling": "rotated", "test_fraction": 0.6}])
def test_endless_ensembles(changes):
    e = ensemble(size=math.inf, **changes)
    assert agrees(simulate(e, N, 100).errors, generalization_error(e))


def test_an_endless_ensemble_is_what_many_noisy_students_tend_to():
    e = ensemble(temperature=1, size=math.inf)
    endless = simulate(e, 20, 40)
    many = simulate(e.replace(size=200), 20, 40).error_matrices
    shared = many[:, ~np.eye(200, dtype=bool)].mean(axis=1)
    gaps = endless.errors - shared  # on the same data sets
    assert abs(gaps.mean()) < 3 * gaps.std() / math.sqrt(40) < 0.15 * shared.mean()
    assert endless.errors.min() > 0
    assert endless.error_matrices[:, 0, 0].mean() > 5 * endless.error


@pytest.mark.parametrize(
    "wrong", [{"temperature": 0.06}, {"noise": 0.1}, {"size": 6}, {"sampling": "bootstrap"}]
)
def test_control_a_wrong_formula_fails(wrong):
    e = ensemble(temperature=0.1)
    mistaken = generalization_error(e.replace(**wrong))
    assert not agrees(simulate(e, N, 150).errors, mistaken)


@pytest.mark.parametrize("changes", [{}, {"sampling": "rotated", "teacher": "sign"}])
def test_training_errors(changes):
    e = ensemble(**DIFFERING | changes)
    draws = Draws(e, N, 0, range(150))
    counts = draws.example_counts(e.test_fraction)
    parts = train_students(draws, counts, np.ones((150, 4, N)), e.weight_decay, gibbs=True)
    miss = (
        draws.labels()[:, None] - student_weights(parts, e.noise, e.temperature) @ draws.inputs.mT
    )
    assert agrees(miss @ miss.mT / N, theory.training_error_matrix(e))


@pytest.mark.parametrize("examples", [8, 40])
def test_students_are_scikit_learns_ridge(examples):
    draws = Draws(ensemble(alpha=examples / 12, size=2, sampling="bootstrap"), 12, 0, range(1))
    counts = draws.example_counts(np.array([0, 0.3]))
    visible = draws.visible_inputs(np.array([1, 0.75]))
    parts = train_students(draws, counts, visible, np.array([0.1, 0.4]), gibbs=False)
    for k, lam in enumerate([0.1, 0.4]):
        inputs = draws.inputs[0] * visible[0, k]
        fit = Ridge(lam, fit_intercept=False).fit(inputs, draws.clean[0], counts[0, k])
        assert parts[0, k, 0] == approx(fit.coef_)


@pytest.mark.parametrize("alpha", [0.6, 1, 1.4])
@pytest.mark.parametrize("lam", [1e-4, 0.3])
def test_the_shortcut_for_small_hold_outs_changes_nothing(monkeypatch, alpha, lam):
    e = ensemble(alpha=alpha, weight_decay=lam, temperature=0.1, test_fraction=[[0], [0.1], [0.5]])
    with monkeypatch.context() as patch:
        patch.delattr(ridge, "solve_ridge")
        quick = simulate(e, 20, 3).error_matrices
    monkeypatch.setattr(leave_out, "suits", lambda *_: False)
    assert quick == approx(simulate(e, 20, 3).error_matrices, rel=1e-8)


@pytest.mark.parametrize("sampling", ["random", "bootstrap"])
def test_results_do_not_depend_on_how_the_work_is_split(sampling):
    swept = ensemble(alpha=[[0.5], [2]], noise=[0.1, 0.2, 0.3], temperature=0.1, sampling=sampling)
    whole = simulate(swept, 20, 7, seed=3).error_matrices
    assert whole.shape == (7, 2, 3, 4, 4)
    assert (simulate(swept, 20, 3, seed=3, first_trial=4).error_matrices == whole[4:]).all()
    alone = simulate(swept.replace(alpha=0.5, noise=0.3), 20, 7, seed=3)
    assert alone.error_matrices == approx(whole[:, 0, 2])
    assert simulate(swept, 20, 7, seed=4).error_matrices != approx(whole)


def test_edges():
    diverging = simulate(ensemble(weight_decay=0, temperature=0.1), 20, 3)
    assert diverging.error == diverging.standard_error == math.inf
    assert simulate(ensemble(test_fraction=1), 20, 3).error == approx(1)
    assert simulate(ensemble(alpha=0.01, sampling="bootstrap"), 5, 1).standard_error == math.inf
    assert simulate(ensemble(feature_fraction=0.01), 20, 3).error == approx(1)
