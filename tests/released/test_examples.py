"""Links and calls as users write them. Add to these; never change or remove one."""

import csv
import io
import math

import numpy as np
import pytest
from pytest import approx

import theory
from app import main
from tests.support.page import opened_with

SIMULATION, KINDS = "simulate N trials seed", "sampling features spectrum teacher"
KEYS = {
    "start": "c K lambda sigma2 seed student",
    "large-ensemble": f"alpha sigma2 lambda T c K {SIMULATION} {KINDS}",
    "learning-noise": f"alpha sigma2 lambda T c K {SIMULATION}",
    "weights": f"alpha sigma2 lambda_min lambda_max T c K {SIMULATION}",
    "two-groups": f"alpha sigma2 lambda1 lambda2 T c K {SIMULATION}",
    "builder": f"alpha sigma2 lambda T c K weights sweep student {SIMULATION} {KINDS}",
    "networks": "epoch epochs dataset K average hidden c lambda init_range init_seed points "
    "label_noise jitter seed map",
    "xor": "epoch epochs K init_range hidden seed",
    "landscape": f"alpha sigma2 lambda T c K N {KINDS}",
    "learning-curves": f"alpha sigma2 lambda T c K {SIMULATION} {KINDS}",
    "simulator": f"alpha sigma2 lambda T c K N trials seed {KINDS}",
    "data": "lambda c K seed",
    "lessons": "",
    "claims": "",
}


@pytest.mark.parametrize("name", KEYS)
def test_routes_and_query_keys(client, name):
    assert client.get(f"/{name}").status_code == 200
    everywhere = "logy fit mode controls pin lesson step panel hide"
    assert set(f"{KEYS[name]} {everywhere}".split()) <= opened_with(client, f"/{name}")[0].keys()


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


def test_health_and_flags(client, capsys):
    assert client.get("/healthz").text.strip() == "OK"
    with pytest.raises(SystemExit):
        main(["--help"])
    usage = capsys.readouterr().out
    assert all(flag in usage for flag in ("--host", "--port", "--version", "forecast"))
