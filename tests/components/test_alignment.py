"""An aligned teacher on the page, against the engine and a learner that is really trained."""

import math

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import minimize_scalar

import theory
from components.charts.scenes import view_scene
from components.framework.linear import ALIGNMENT
from components.framework.links import from_link
from components.framework.parameters import BadValue
from components.glossary import TOPICS
from components.offline.sliders import view_sliders
from components.views.catalog import VIEWS
from components.views.large_ensemble import BOOSTING
from tests.support.channels import finish

WITH_SPECTRUM = [name for name, view in VIEWS.items() if "spectrum" in view.own]


def opened(link):
    name, _, query = link.partition("?")
    settings, messages = from_link(VIEWS[name], query)
    assert not messages
    return VIEWS[name], settings


def computed(link):
    view, settings = opened(link)
    return view.compute(settings)


def students(alignment, lam, power=1, noise=0.2, **more):
    spectrum = np.arange(1.0, 51) ** -power
    task = {"spectrum": spectrum, "teacher_weights": spectrum ** (alignment / 2)} if power else {}
    return theory.Ensemble(1, noise, lam, **{"size": 1} | task | more)


def best_ridge(alignment, **more):
    """The best λ of one student, and its error."""
    found = minimize_scalar(
        lambda u: theory.generalization_error(students(alignment, math.exp(u), **more)),
        bounds=(-9, 5),
    )
    return math.exp(found.x), found.fun


@pytest.mark.parametrize("name", WITH_SPECTRUM)
def test_every_view_with_a_spectrum_takes_an_alignment(name):
    kind = "activation=linear&" * ("activation" in VIEWS[name].own)
    kind += "teacher=tanh&" * (name == "landscape")
    view, idle = opened(f"{name}?{kind}alignment=-1")
    assert idle.ensemble.teacher_weights is None and "alignment" in view_scene(view, idle).unused
    _, aligned = opened(f"{name}?{kind}spectrum=2&alignment=-1")
    signal = aligned.ensemble.spectrum * aligned.ensemble.teacher_weights**2
    assert signal == approx(1)  # ζ = −1 makes all inputs matter alike
    assert "alignment" not in view_scene(view, aligned).unused


def test_an_offline_file_slides_the_alignment_only_with_a_spectrum():
    def sliders(query):
        view, s = opened(f"large-ensemble?{query}")
        return [one.key for one in view_sliders(view, s, view.compute(s), "alignment")]

    assert sliders("spectrum=1") == ["alignment"]
    with pytest.raises(BadValue, match="no effect"):
        sliders("")


@pytest.mark.parametrize("alignment", [-1, 1])
def test_best_possible_is_the_posterior_mean_and_beats_any_ridge(alignment):
    e, n, rng, errors = students(alignment, 0), 50, np.random.default_rng(0), []
    s, t = e.spectrum, e.teacher_weights**2
    for _ in range(600):  # the posterior's variance is its mean's error
        x = rng.standard_normal((n, n)) * np.sqrt(s / n)
        errors.append(np.mean(s * np.diag(np.linalg.inv(x.T @ x / 0.2 + np.diag(1 / t)))))
    query = f"spectrum=1&alignment={alignment}"
    floor = computed(f"large-ensemble?{query}").named("error", "best-possible").y[0]
    assert floor == approx(np.mean(errors), rel=0.03)
    lam, least = best_ridge(alignment)
    assert floor < 0.9 * least
    curve = computed(f"learning-curves?{query}").named("error", "best-possible")
    assert np.interp(1, curve.x, curve.y) == approx(floor)
    for decay in (0.2, lam):
        assert "any learner" not in computed(f"large-ensemble?{query}&lambda={decay}&c=0").sentence
    sentence = computed(f"landscape?{query}&lambda={lam}&c=0").sentence
    assert f"{100 * (least / floor - 1):.3g}% above the best possible" in sentence


@pytest.mark.parametrize("alignment", [-1, 1])
def test_the_best_single_student_has_the_same_teacher(alignment):
    query, (_, least) = f"spectrum=1&alignment={alignment}&T=0&sigma2=0.2", best_ridge(alignment)
    for name in ("weights", "two-groups"):
        curve = computed(f"{name}?{query}").named("error", "best-single")
        assert np.interp(0.2, curve.x, curve.y) == approx(least)
    assert computed(f"learning-noise?{query}").named("error", "best-single").y[0] == approx(least)
    gain = computed(f"explore?{query}&show=gain&x=lambda").named("plot", "gain")
    errors = theory.generalization_error(students(alignment, np.c_[gain.x]))
    assert gain.y == approx(errors / least)


@pytest.mark.parametrize("alignment", [-1, 1])
@pytest.mark.parametrize("name", ["large-ensemble", "landscape", "vote", "explore"])
def test_students_overfit_below_the_best_penalty(name, alignment):
    best, _ = best_ridge(alignment)
    for factor in (0.9, 1.1):
        query = f"spectrum=1&alignment={alignment}&sigma2=0.2&alpha=1&N=50&lambda={factor * best}"
        result = computed(f"{name}?{query}")
        assert ("overfitting" in result.badges) == (factor < 1)
        if name == "large-ensemble":
            assert (BOOSTING in result.blocks["readouts"]) == (factor > 1)


def test_the_best_hold_out_is_not_that_of_eq_23():
    optimum = computed("large-ensemble?spectrum=1&alignment=1&lambda=0.3").named("error", "optimum")
    assert theory.optimal_test_fraction(1, 0.2, 0.3) == 0 < 0.2 < optimum.x[0]
    assert optimum.y[0] == approx(best_ridge(1)[1], rel=1e-4)


def test_the_landscape_reaches_the_best_penalty():
    drawn = computed("landscape?spectrum=1&alignment=1").named("map", "landscape")
    assert drawn.x[drawn.z[0].argmin()] == approx(best_ridge(1)[0], rel=0.05)


def test_an_ensemble_can_win_without_learning_noise():
    link = "explore?spectrum=1&show=gain&tune=lambda&K=inf&alignment="
    assert "The ensemble wins" in computed(f"{link}-1").sentence
    assert "never beats" in computed(f"{link}0").sentence


def test_samples_of_the_posterior_are_honest_only_without_alignment():
    link = "uncertainty?spectrum=1&c=0&lambda=0.2&T=0.2&sigma2=0.2&K=inf&x=T&alignment="
    for alignment, verdict in {0: "honest", -1: "too narrow", 1: "wider than needed"}.items():
        frame = computed(f"{link}{alignment}").frames["coverage"]
        assert f"band is {verdict}" in repr(frame)


@pytest.mark.parametrize("axes", [("alignment", "spectrum"), ("spectrum", "alignment")], ids=str)
def test_a_map_over_both_powers(axes):
    drawn = computed("explore?x={}&y={}&K=1".format(*axes)).named("plot", "error")
    for row, column in ((0, 0), (2, -1), (-1, 3)):
        at = dict(zip(axes, (drawn.x[column], drawn.y[row]), strict=True))
        e = students(at["alignment"], 0.01, at["spectrum"])
        assert drawn.z[row, column] == approx(theory.generalization_error(e))


def test_an_axis_of_alignments_may_be_negative_and_brings_a_spectrum():
    result = computed("explore?x=alignment&x_min=-1.5&x_max=-0.5&alignment=-1&K=1")
    curve = result.named("plot", "error")
    assert (curve.x[0], curve.x[-1]) == (-1.5, -0.5) and "ζ = −1," in result.sentence
    assert curve.y[0] == approx(theory.generalization_error(students(-1.5, 0.01)))


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("x=alignment&spectrum=0", "needs a spectrum"),
        ("x=alignment&x_min=-1&x_scale=log", "cannot start at −1"),
        ("x=alpha&x_min=-1", "range of α"),
        ("alignment=3", "to 2"),
    ],
)
def test_the_explorer_refuses_with_the_cause(query, cause):
    assert cause in " ".join(map(str, from_link(VIEWS["explore"], query)[1].values()))


@pytest.mark.slow
@pytest.mark.parametrize("axis", ["x=alignment&spectrum=1", "x=spectrum&x_max=1&alignment=-1"])
def test_markers_follow_the_teacher(axis):
    view, s = opened(f"explore?{axis}&lambda=0.2&c=0.3&K=3&trials=60")
    line = view.compute(s).named("plot", "error")
    found = finish(view.jobs[0], s)[0].result.named("plot", "simulation")
    exact = np.interp(found.x, line.x, line.y)
    assert len(exact) >= 6 and (np.abs(found.y - exact) < 3 * found.stderr + 0.06 * exact).all()


def test_the_alignment_has_a_symbol_of_its_own():
    terms = [term for topic in TOPICS.values() for term in topic]
    assert [term.name for term in terms if term.symbol == ALIGNMENT.symbol] == [ALIGNMENT.name]
