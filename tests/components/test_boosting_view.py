"""/boosting: its trees against scikit-learn, its exact plot, its presets and its words."""

import re

import numpy as np
import pytest
from pytest import approx
from sklearn.tree import DecisionTreeRegressor

import theory
from components.charts.styles import style_of
from components.framework.links import from_link, to_link
from components.jobs.orders import job_orders
from components.text import number
from components.views.boosting import VIEW, exact, picture, trees
from components.views.catalog import VIEWS
from tests.support.channels import finish
from tests.support.lessons import readouts
from tests.support.settings import random_settings

EDITS = "edits=add2_0.75_2,move7_0.5_-3,remove3,add1_0.75_1,remove30"


def at(query=""):
    settings, messages = from_link(VIEW, query)
    assert not messages
    return settings


def preset(question, **more):
    query = to_link(VIEW, VIEW.defaults.updated(VIEW.presets[question]))
    return at("&".join([query, *(f"{key}={value}" for key, value in more.items())]))


def drawn(s):
    return picture.advance(s, None).result


def on_inputs(series):
    return np.interp(trees.INPUTS, series.x, series.y)


@pytest.mark.parametrize(
    "query",
    [
        "",
        "rounds=1&rate=1&depth=3",
        "rounds=50&depth=10&sigma2=0&seed=4294967295",
        f"rounds=60&depth=2&rate=0.05&seed=3&{EDITS}",
    ],
)
def test_the_pages_code_gives_the_pages_curves_and_errors(query, capsys):
    s = at(query)
    code, shown = VIEW.compute(s).blocks["translation"][0].text, drawn(s)
    assert set(re.findall(r"^(?:from|import) (\w+)", code, re.MULTILINE)) == {"numpy", "sklearn"}
    exec(code, ran := {})
    assert type(ran["boosted"]).__name__ == "GradientBoostingRegressor"
    for name in ("boosted", "bagged"):
        assert on_inputs(shown.named("fit", name)) == approx(ran[name].predict(ran["X_test"]))
    printed = re.findall(r"(\w+) (\w+) error: (.+)", capsys.readouterr().out)
    assert len(printed) == 4
    for name, kind, value in printed:
        assert shown.named("errors", f"{name.lower()}-{kind}").y[s.rounds] == approx(float(value))


@pytest.mark.parametrize("m", [1, 7])
def test_a_round_adds_a_share_of_the_tree_that_fits_its_residuals(m):
    before, now = (drawn(at(f"rounds={k}&depth=2&rate=0.4")) for k in (m - 1, m))
    left, tree = now.named("residuals", "residuals"), on_inputs(now.named("residuals", "new-tree"))
    assert np.mean(left.y**2) == approx(now.named("errors", "boosted-training").y[m - 1])
    fitted = DecisionTreeRegressor(max_depth=2).fit(left.x[:, None], left.y)
    assert tree == approx(fitted.predict(trees.INPUTS[:, None]))
    sums = [on_inputs(one.named("fit", "boosted")) for one in (before, now)]
    assert sums[1] - sums[0] == approx(0.4 * tree)


def test_the_rounds_slider_fits_nothing_again(monkeypatch):
    drawn(at()), VIEW.compute(at())
    monkeypatch.delattr(DecisionTreeRegressor, "fit")
    monkeypatch.delattr(theory, "tune")
    moved = [at(f"rounds={m}") for m in (0, 1, 33, 50)]
    assert len({drawn(s).sentence for s in moved}) == 4
    assert len({VIEW.compute(s).frames["exact"].reading for s in moved}) == 4
    assert len({job_orders(VIEW, s)[1].link for s in moved}) == 1
    assert "rounds=51" in job_orders(VIEW, at("rounds=51"))[1].link


def test_the_exact_plot_has_known_values_and_the_best_hold_out():
    cautious = readouts(VIEW, at("rate=1&rounds=10"))
    assert [cautious["boosted"], cautious["bagged"]] == approx([0.365837, 0.663763], abs=1e-6)
    parts = theory.boosting_sources(1, 0.2, 3, 10)
    assert cautious["variance"] == approx(parts.input_variance + parts.noise_variance)
    assert cautious["bias"] + cautious["variance"] == approx(cautious["boosted"])
    shares = np.linspace(0, 0.9, 901)[:, None]
    least = theory.generalization_error(theory.Ensemble(1, 0.2, 0.05, 0, shares, size=10)).min()
    assert readouts(VIEW, at("lambda=0.05&rounds=10"))["bagged"] == approx(least, rel=1e-5)


def test_really_boosted_students_lie_on_the_curve():
    s = at("N=100&trials=40")
    markers = finish(exact.JOB, s)[0].result.named("exact", "simulation-boosted")
    assert markers.y == approx(VIEW.compute(s).named("exact", "boosted").y[markers.x], rel=0.08)


def test_lessons_can_quote_the_trees_and_the_linear_students():
    found, shown = readouts(VIEW, at()), drawn(at())
    assert f"{number(found['boosted-test'])}, and bagging’s {number(found['bagged-test'])}" in (
        shown.sentence
    )
    assert found["boosted-training"] < found["bagged-training"]
    assert found["boosted"] == approx(theory.boosting_error(1, 0.2, 3, 20, 0.5))


def final_errors(question):
    """Boosted and bagged, on the opening dots and on nine other data sets."""
    settings = [preset(question), *(preset(question, seed=seed) for seed in range(9))]
    runs = [(trees.contest(s), s.rounds) for s in settings]
    return np.array([[run.boosted.test[m], run.bagged.test[m]] for run, m in runs]).T


@pytest.mark.slow
def test_boosting_helps_stumps_and_bagging_helps_deep_trees():
    boosted, bagged = final_errors("What helps trees that are too simple?")
    assert boosted[0] < 0.9 * bagged[0] and np.sum(boosted < bagged) >= 8
    boosted, bagged = final_errors("What helps trees that overfit?")
    assert bagged[0] < 0.9 * boosted[0] and np.sum(bagged < boosted) >= 8


def test_boosting_chases_the_wild_dot():
    sentence = drawn(preset("What does one wild dot do?")).sentence
    boosted, bagged = re.search(r"wild dot by (.+), and bagging by (.+)\.", sentence).groups()
    assert "bagging wins" in sentence and float(boosted) < 0.1 and float(bagged) > 1


def test_each_kind_of_linear_student_has_its_own_cure():
    cautious = readouts(VIEW, preset("What helps cautious linear students?"))
    assert cautious["boosted"] < 1.03 * cautious["best-possible"] < 0.6 * cautious["bagged"]
    s = preset("And linear students who overfit?")
    overfit, boosted = readouts(VIEW, s), VIEW.compute(s).named("exact", "boosted").y
    assert overfit["bagged"] < 1.03 * overfit["best-possible"] and (np.diff(boosted[1:]) > 0).all()


def assert_course(words, errors, m):
    if "still improving" in words:
        assert f"round {len(errors) - 1}, at {number(errors[-1])}." in words
        assert errors[-1] < errors[:-1].min()
        return "improving"
    if "near the lowest" in words:
        assert errors[m] <= 1.02 * errors.min() + 1e-9
        return "near"
    verb, least, best = re.search(
        r"(goes on to|had) (\S+) (?:in round (\d+)|before)", words
    ).groups()
    best = int(best or 0)
    assert errors[best] == errors.min() < errors[m] and least == number(errors.min())
    assert (best > m) == (verb == "goes on to") != ("overfits" in words)
    return verb


@pytest.mark.slow
def test_the_sentences_are_true_at_any_setting():
    rng, seen = np.random.default_rng(1), set()
    for _ in range(60):
        s = random_settings(VIEW, rng, ends=0.2)
        shown, m = drawn(s), s.rounds
        boosted, bagged = (shown.named("errors", f"{n}-test").y for n in ("boosted", "bagged"))
        assert number(boosted[m]) in shown.sentence and number(bagged[m]) in shown.sentence
        assert (np.diff(shown.named("errors", "boosted-training").y) < 1e-12).all()
        differ = number(boosted[m]) != number(bagged[m])
        assert ("boosting wins" in shown.sentence) == (differ and boosted[m] < bagged[m])
        assert ("bagging wins" in shown.sentence) == (differ and boosted[m] > bagged[m])
        if m:
            seen.add(assert_course(shown.sentence, boosted, m))

        result = VIEW.compute(s)
        words, (boosted, bagged) = (
            result.frames["exact"].reading,
            (result.named("exact", name).y for name in ("boosted", "bagged")),
        )
        assert words.startswith(f"In round {m} the boosted error is {number(boosted[m])}")
        seen.add(assert_course(words, boosted, m))
        both = f"{number(boosted[m])} with boosting, and {number(bagged[m])} with bagging"
        assert both in result.blocks["summary"][0].text
        alone = theory.generalization_error(
            theory.Ensemble(s.alpha, s.noise, s.weight_decay, size=1)
        )
        if "next to nothing" in words:
            assert bagged[-1] >= 0.989 * alone - 1e-9
        else:
            assert words.endswith(f"gives {number(bagged[-1])}.") and s.weight_decay < s.noise
    assert seen == {"near", "improving", "goes on to", "had"}


def test_the_end_of_a_falling_curve_is_not_called_its_lowest_point():
    s = at("rate=0.01&rounds=50")
    for words in (drawn(s).sentence, VIEW.compute(s).frames["exact"].reading):
        assert "still improving in round 50" in words


def test_bias_and_variance_look_as_in_the_other_views():
    def look(view, panel, name):
        line = style_of(VIEWS[view].compute(VIEWS[view].defaults).named(panel, name)).trace["line"]
        return line["color"], line["dash"]

    for part, source in (("bias", "bias"), ("variance", "noise-variance")):
        assert look("boosting", "exact", part) == look("bias-variance", "parts", part)
        assert look("boosting", "exact", part) == look("learning-curves", "sources", source)


def test_where_one_student_diverges_boosting_does_too_and_hiding_data_cures_it():
    words = VIEW.compute(at("lambda=0")).frames["exact"].reading
    assert "is ∞ (it diverges)" in words and "One student has ∞" in words and "gives 0.3" in words


@pytest.mark.parametrize(("query", "linked"), [("lambda=0.3", True), ("", False)])
def test_fig_1b_leads_here(query, linked):
    view = VIEWS["large-ensemble"]
    shown = view.compute(from_link(view, query)[0]).blocks["readouts"]
    assert any(getattr(one, "address", "").startswith("boosting?") for one in shown) == linked
