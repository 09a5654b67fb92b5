"""The panel of /weights on weights that are learned from n rows."""

import re

import numpy as np
import pytest
from pytest import approx

import theory
from components.calculations.learned_weights import learning_samples, stacked_weights
from components.framework.links import from_link
from components.views.catalog import VIEWS
from tests.support.channels import finish
from tests.support.lessons import readouts
from tests.support.settings import random_settings

VIEW = VIEWS["weights"]


def settings(query):
    s, messages = from_link(VIEW, query)
    assert not messages
    return s


def points(result, name):
    one = result.named("rows", name)
    return dict(zip(one.x, one.y, strict=True))


def reading(query):
    return VIEW.compute(settings(query)).frames["rows"].reading


def test_the_curve_and_the_levels_of_fig_3b():
    result = VIEW.compute(VIEW.defaults)
    curve = [points(result, "learned")[n] for n in (15, 25, 50, 200)]
    assert curve == approx([1.244525, 0.668300, 0.488230, 0.402933], abs=1e-6)
    assert points(result, "uniform-level")[1000] == approx(0.691691, abs=1e-6)
    assert points(result, "optimal-level")[1000] == approx(0.380188, abs=1e-6)
    assert "plain average (0.692) from 24 rows on" in result.frames["rows"].reading


@pytest.mark.slow
@pytest.mark.parametrize(
    "query",
    [
        "",
        "T=0",
        "T=0&c=0",
        "T=0&c=0&lambda_min=0.5",  # singular but for rounding
        "T=0&c=0&lambda_min=1",  # one student, ten times
        "K=1",
        "K=3&sigma2=0&sampling=bootstrap&teacher=relu",
        "lambda_min=1e-9&T=1",  # errors from 1 to 1e8
    ],
)
def test_really_fitted_weights_lie_on_the_curve(query):
    s = settings(f"{query}&trials=300")
    markers = finish(VIEW.jobs[1], s)[0].result.named("rows", "simulation-learned")
    curve = points(VIEW.compute(s), "learned")
    exact = np.array([curve[n] for n in markers.x])
    assert (np.abs(markers.y - exact) <= 4 * markers.stderr + 1e-6 * exact).all()
    assert markers.stderr[-1] < 1e-3 * exact[-1]


@pytest.mark.slow
def test_non_negative_weights_need_fewer_rows():
    n, errors = learning_samples(VIEW.defaults.ensemble, range(300), 0)[
        "rows", "simulation-non-negative"
    ]
    at = np.isin(n, [15, 25, 50, 200])
    assert errors.mean(axis=0)[at] == approx([0.55, 0.49, 0.44, 0.40], abs=0.02)


@pytest.mark.parametrize("spread", [1.1, 2, 10])
def test_the_shrunk_weights_are_those_that_blend_advises(spread):
    errors = np.random.default_rng(1).normal(size=(40, 4)) * np.geomspace(1, spread, 4)
    found = theory.blend(errors, np.zeros(40), folds=np.arange(40) % 5)
    folds = np.array([[errors[f::5].T @ errors[f::5] for f in range(5)]])
    assert stacked_weights(folds)[:, 0] == approx(np.array([found.weights, found.advised_weights]))


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("K=1", "With one student"),
        ("lambda_min=1", "does not pay"),
        ("lambda_min=1&sampling=rotated", "does not pay"),
        ("lambda_min=1&T=0&c=0", "too alike to tell apart"),
        ("lambda_min=0.9", "(off the plot)"),
        ("T=0&c=0&lambda_min=0.5", "so alike that they count as"),
        ("T=0&c=0&lambda_min=0.5", "below the optimal weights"),
        ("lambda_min=1e-9&T=1", "from 11 rows on"),
    ],
)
def test_the_reading_at_the_edges(query, words):
    assert words in reading(query)


@pytest.mark.slow
def test_the_reading_names_the_first_number_of_rows_that_pays():
    rng, checked = np.random.default_rng(0), 0
    for _ in range(150):
        s = random_settings(VIEW, rng)
        words, matrix = VIEW.compute(s).frames["rows"].reading, theory.error_matrix(s.ensemble)
        assert np.isfinite(matrix).all()  # the least penalty is never 0
        if s.size == 1 or np.linalg.cond(matrix + s.noise) > 1e7:
            continue
        least = 1 / np.linalg.inv(matrix + s.noise).sum()
        n = np.arange(s.size + 1, 1e6)
        pays = n[least * (n - 1) / (n - s.size) < matrix.mean() + s.noise]
        said = re.search(r"from ([\d,]+) rows on", words)
        assert ([int(said[1].replace(",", ""))] if said else []) == list(pays[:1]), s
        checked += bool(said)
    assert checked > 20


def test_lessons_still_quote_the_main_plot():
    values = readouts(VIEW, VIEW.defaults)
    assert (values["uniform"], values["optimal"]) == approx((0.691691, 0.380188), abs=1e-6)
