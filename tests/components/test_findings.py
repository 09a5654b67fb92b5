"""The explorer's presets show the results of later papers, and cite them only while they do."""

import io
import re
import zipfile
from urllib.parse import parse_qsl, urlencode

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import minimize_scalar

import theory
from components.framework.links import from_link, to_link
from components.views.catalog import VIEWS
from components.views.explore import CALCULATION

VIEW = VIEWS["explore"]
RIDGE, UNEQUAL = "Is subsampling a ridge penalty?", "Do unequal subsets soften the peak?"
TUNED, POWER_LAW = "And if each has its best penalty?", "Is one large best on a power law too?"
PAPERS = {
    RIDGE: "Patil and Du (2023)",
    UNEQUAL: "Ruben and Pehlevan (2023)",
    TUNED: "Ruben and colleagues (2024)",
    POWER_LAW: "Ruben and colleagues (2024)",
}


def opened(preset, changes=""):
    link = to_link(VIEW, VIEW.defaults.updated(VIEW.presets[preset]))
    return from_link(VIEW, urlencode(dict(parse_qsl(f"{link}&{changes}"))))


def shown(preset, changes=""):
    settings, messages = opened(preset, changes)
    assert not messages
    return VIEW.compute(settings)


def cited(result):
    return result.blocks["paper"][1].text.partition(",")[0] if result.blocks["paper"] else None


def test_subsampling_without_a_penalty_has_the_error_of_ridge_on_all_the_data():
    result = shown(RIDGE)
    drawn = result.named("plot", "error")
    c, decay = np.meshgrid(drawn.x, drawn.y)
    # The line from one student's penalty λ_e, at c = 0, to no penalty at all.
    ridge = np.geomspace(1e-6, 30, 20_000)
    slope = 1 + theory.response(2, ridge)
    single = theory.generalization_error(theory.Ensemble(2, 0.2, ridge[:, None], size=1))
    for j, i in [(0, -1), (0, -8), (5, 20), (30, 10), (-1, -1)]:
        on_line = np.flatnonzero(ridge * (1 - c[j, i] * slope) <= decay[j, i])[-1]
        assert drawn.z[j, i] == approx(single[on_line], rel=2e-3)
    level = result.named("plot", "same-error").extra["contours"]["start"]
    assert f"the error is {level:.3f}." in result.sentence
    for edge in (drawn.z[0], drawn.z[:, 0]):  # no penalty, and no holding out
        assert edge.min() < level < edge[-1]


def test_unequal_subsets_remove_the_peak_that_equal_ones_have():
    equal, unequal = (shown(UNEQUAL).named("plot", name) for name in ("equal", "error"))
    assert equal.x[equal.y.argmax()] == approx(0.5, rel=0.03)
    assert 2 > equal.y.max() > 1.4 * equal.y[0]
    assert unequal.y.max() < 1.05 * unequal.y[0]
    for curve, shares in ((equal, 0.5), (unequal, np.linspace(0.14, 0.86, 10))):
        e = theory.Ensemble(curve.x, 0.2, 0.001, size=10, feature_fraction=shares)
        assert curve.y == approx(theory.generalization_error(e))


@pytest.mark.parametrize(
    ("preset", "changes"),
    [(TUNED, ""), (POWER_LAW, ""), (POWER_LAW, "budget=features&total=1&show_max=1")],
)
def test_every_further_split_of_a_tuned_budget_raises_the_error(preset, changes):
    result = shown(preset, changes)
    curve = result.named("plot", "error")
    assert curve.x[0] == 1 and (np.diff(curve.y) > 0).all() and curve.y[-1] > 1.5 * curve.y[0]
    assert curve.y[-1] < result.frames["plot"].y.high
    assert cited(result) == PAPERS[preset]


def test_the_power_law_is_in_the_inputs_and_in_the_teacher():
    curve, s = shown(POWER_LAW).named("plot", "error"), np.arange(1.0, 51) ** -1
    e = theory.Ensemble(2, 0.2, 1, size=4, width=0.5, spectrum=s, teacher_weights=s**0.25)
    best = minimize_scalar(
        lambda v: theory.generalization_error(e.replace(weight_decay=10**v)), bounds=(-6, 3)
    )
    assert curve.y[curve.x == 4] == approx(best.fun, rel=1e-5)


@pytest.mark.parametrize("preset", VIEW.presets)
def test_a_preset_cites_its_own_paper_or_none(preset):
    assert cited(shown(preset)) == PAPERS.get(preset)


@pytest.mark.parametrize(
    ("preset", "keeping", "losing"),
    [
        (RIDGE, "c=0.1 alpha=3 spectrum=1", "K=10 sampling=bootstrap show=members features=0.5"),
        (UNEQUAL, "alpha=2 K=20", "spread=0 spread=0.05 lambda=1 lambda=0 x=sigma2 x_min=1 K=1"),
        (POWER_LAW, "K=9 alignment=0 total=1", "tune=none budget=none x_min=2 show=variance"),
        (POWER_LAW, "y=spectrum&plot=curves", "budget=features&total=4 y=alpha"),
    ],
)
def test_a_citation_stays_only_while_the_plot_shows_its_result(preset, keeping, losing):
    for changes in keeping.split():
        assert cited(shown(preset, changes)) == PAPERS[preset], changes
    for changes in losing.split():
        assert cited(shown(preset, changes)) is None, changes


def test_the_bibliography_has_each_paper_that_the_page_cites(client):
    bundle = zipfile.ZipFile(io.BytesIO(client.get("/export/explore.zip?simulate=off").data))
    entries = bundle.read("references.bib").decode().split("@")
    for preset in PAPERS:
        text = shown(preset).blocks["paper"][1].text
        facts = re.match(r"(\w+) .*?\((\d+)\), “(.*?)”", text).groups()
        assert any(all(fact in entry for fact in facts) for entry in entries), facts


@pytest.mark.parametrize(
    "changes",
    [
        *(f"show={show}" for show in ("members", "ambiguity", "bias", "gain", "mistakes")),
        *(f"x={x}&x_max=auto" for x in ("features", "c", "T", "spectrum")),
        "tune=lambda&show=lambda",
        "tune=c&sampling=bootstrap",
        "sampling=rotated&c=0.2",
        "budget=features&total=3",
        "y=c&plot=curves",
    ],
)
def test_unequal_subsets_go_with_the_other_settings(changes):
    settings, _ = opened(UNEQUAL, changes)
    result = shown(UNEQUAL, changes)
    curve = result.named("plot", settings.show)
    assert np.interp(settings.by_key[settings.x], curve.x, curve.y) == approx(
        result.frames["plot"].value, rel=1e-4
    )
    if not settings.y:
        plain = shown(UNEQUAL, f"{changes}&spread=0").named("plot", settings.show)
        equal = result.named("plot", "equal")
        _, here, there = np.intersect1d(equal.x, plain.x, return_indices=True)
        assert equal.y[here] == approx(plain.y[there]) and equal.y != approx(curve.y)


@pytest.mark.parametrize("x", ["alpha", "c", "features"])
def test_without_a_penalty_each_unequal_student_diverges_on_the_curve(x):
    alpha = {"alpha": 1, "c": 1, "features": 0.5}[x]
    changes = f"x={x}&x_max=auto&lambda=0&K=4&alpha={alpha}"
    assert (shown(UNEQUAL, changes).named("plot", "error").y > 1e6).sum() == 4


def test_the_builder_gets_the_unequal_students():
    result = shown(UNEQUAL)
    settings, messages = from_link(VIEWS["builder"], result.blocks["point"][-1].address[8:])
    assert not messages
    assert theory.generalization_error(settings.ensemble) == approx(result.frames["plot"].value)


def test_simulated_students_have_unequal_subsets_too():
    settings, _ = opened(UNEQUAL)
    options = {**CALCULATION.sample_options(settings), "at": [0.5]}
    ((_, errors),) = CALCULATION.samples(settings.ensemble, 100, range(40), 0, **options).values()
    assert errors.mean() == approx(VIEW.compute(settings).frames["plot"].value, rel=0.08)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ("x=K&x_max=auto", "fixed number of students"),
        ("K=inf", "at most 20 students"),
        ("show=vote", "only for students with equal subsets"),
        ("show=coverage", "only for students with equal subsets"),
        ("tune=both", "set the spread of f to 0"),
        ("width=2", "both a hidden layer"),
    ],
)
def test_what_unequal_subsets_cannot_go_with_is_refused(changes, cause):
    assert cause in " ".join(opened(UNEQUAL, changes)[1].values())
