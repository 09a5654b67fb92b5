"""Links and calls as users write them."""

import csv
import io
import math

import numpy as np
import pytest
from pytest import approx

import theory


@pytest.mark.parametrize(
    ("link", "series", "x", "y"),
    [
        ("large-ensemble.csv?c=0.3&K=inf", "ensemble", 0.3, 0.359583746),
        ("large-ensemble.csv?K=10&sampling=bootstrap", "ensemble", 0, 0.391056),
        ("learning-noise.csv?c=0.3", "ensemble", 0.3, 0.456094879),
        ("weights.csv?", "optimal", 0.1, 0.380188),
        ("two-groups.csv?sigma2=0.1", "group-weight", 0.1, 0.143398),
        ("builder.csv?lambda=0.05,0.05&T=0&c=0.3", "errors", 2, 0.562347538),
        ("learning-curves.csv?lambda=0.05", "ensemble", 1, 0.379860125),
    ],
)
def test_links_keep_their_meaning(client, link, series, x, y):
    rows = csv.DictReader(io.StringIO(client.get(f"/export/{link}&simulate=off").text))
    found = [float(row["y"]) for row in rows if (row["series"], float(row["x"])) == (series, x)]
    assert found[0] == approx(y, abs=1e-6)  # the main panel comes first


def test_calls():
    e = theory.Ensemble(
        alpha=1, noise=0.2, weight_decay=0.05, temperature=0, test_fraction=0.3, size=10
    )
    matrix = theory.error_matrix(e)
    assert theory.training_error_matrix(e).shape == matrix.shape == (10, 10)
    parts = theory.decompose(matrix=matrix, weights=theory.optimal_weights(matrix=matrix))
    assert parts.mean_error - parts.ambiguity == approx(
        theory.generalization_error(e, weights=None)
    )
    best = theory.best_single_student(alpha=1, noise=0.2, temperature=0)
    assert best.error == approx(best.weight_decay * theory.response(alpha=1, weight_decay=0.2))
    assert theory.optimal_test_fraction(alpha=1, noise=0.2, weight_decay=0.3) == 0
    assert theory.error_sources(e, weights=None).learning_variance == 0
    assert theory.finite_size_correction(e, weights=None).effective_size == approx(10)

    run = theory.simulate(e, n_inputs=10, trials=4, seed=0, first_trial=0)
    assert (
        run.error == approx(run.errors.mean()) == run.error_matrices.mean()
        and run.standard_error > 0
    )
    nets = theory.replicate(
        networks=2, seed=0, hidden=3, epochs=5, weight_decay=0, test_fraction=0, init_seed=1
    )
    assert (nets.train_outputs.shape, nets.test_outputs.shape) == ((2, 200), (2, 1000))
    assert {*nets.train_labels, *nets.test_labels} == {0, 1} and nets.predict([[0, 0]]).shape == (
        2,
        1,
    )
    X = np.random.default_rng(0).normal(size=(30, 3))
    assert (
        theory.forecast(X=X, y=X[:, 0]).error(weight_decay=1e-6, test_fraction=0.2, size=math.inf)
        < 1e-6
    )


def test_health(client):
    assert client.get("/healthz").text.strip() == "OK"
