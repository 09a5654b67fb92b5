"""/uncertainty: its words against its plots, and its plots against the definitions."""

import math
import re

import numpy as np
import pytest
from pytest import approx
from scipy import stats

import theory
from components.framework.editing import Editor
from components.framework.intents import Run, Set, UsePreset
from components.framework.links import from_link
from components.jobs.orders import job_orders
from components.views.catalog import VIEWS
from components.views.uncertainty.settings import swept
from tests.support.channels import finish
from tests.support.lessons import readouts
from tests.support.settings import random_settings

VIEW = VIEWS["uncertainty"]
ARGUMENTS = {"c": "test_fraction", "T": "temperature", "K": "size"}
EDITS = [
    "",
    ",".join(f"remove{dot}" for dot in range(4, 13)),
    ",".join(f"remove{dot}" for dot in range(6, 31)),
    ",".join(f"remove{dot}" for dot in (*range(1, 6), *range(14, 19))),
    "add1_0.5_10,add2_0.5_-10,move3_0.5_0,remove4,remove5,remove6",
]


def after(query="", *intents):
    settings, messages = from_link(VIEW, query)
    assert not messages
    editor = Editor(VIEW, settings)
    for intent in intents:
        editor.apply(intent)
    return editor.settings


def varied(count):
    rng = np.random.default_rng(3)
    for k in range(count):
        fixed = {"x": "cTK"[k % 3], "edits": EDITS[k % 5], "seed": str(k), "N": "20"}
        yield random_settings(VIEW, rng, ends=0.2, **fixed)


def edges(result, name):
    upper, lower = np.split(result.named("fit", name).y, 2)
    return lower[::-1], upper


def exact(s, values):
    swept = np.array(values, float) if s.against == "K" else np.array(values, float)[:, None]
    return theory.coverage(s.ensemble.replace(**{ARGUMENTS[s.against]: swept}))


def test_the_band_is_the_scatter_of_the_curves_that_are_drawn():
    result = VIEW.compute(after("T=0.02&K=7"))
    fits = np.array([one.y for one in result.series if one.name == "fits"])
    interval = stats.norm.interval(0.95, fits.mean(axis=0), stats.tstd(fits, axis=0))
    assert len(fits) == 7 and np.array(edges(result, "students-band"))[:, ::2] == approx(
        np.array(interval)
    )


@pytest.mark.parametrize("seed", range(8))
def test_in_a_cleared_gap_the_students_agree_and_are_wrong(seed):
    result = VIEW.compute(after(f"seed={seed}", Run("gap")))
    x = result.named("fit", "data").x
    assert len(x) == 21 and not ((x > 0.1) & (x < 0.4)).any()
    ours, theirs = map(int, re.findall(r"at (\d+)%", result.sentence))
    assert "agree and are wrong" in result.sentence and "widens" in result.sentence
    assert ours < 20 and theirs > 90


def test_the_gap_takes_the_users_own_dots_too_and_leaves_their_other_edits():
    query = "edits=add1_0.2_1,add2_0.8_1,move20_0.3_0,move5_0.9_0"
    cleared = after(query, Run("gap"))
    x = VIEW.compute(cleared).named("fit", "data").x
    assert not ((x > 0.1) & (x < 0.4)).any() and {0.8, 0.9} <= {*x}
    assert VIEW.compute(cleared).blocks["simulation"][0].intent == Run("fill")
    assert after("edits=move25_0.9_0", Run("gap"), Run("fill")) == after("edits=move25_0.9_0")


def test_samples_of_the_posterior_have_the_bayesian_band_in_both_plots():
    s = after("sigma2=1", UsePreset("Can students be Bayesian in the gap?"))
    result = VIEW.compute(s)
    ours, theirs = (
        np.ptp(edges(result, f"{who}-band"), axis=0) for who in ("students", "bayesian")
    )
    assert np.mean(ours / theirs) == approx(1, abs=0.06)
    assert "band is honest" in result.frames["coverage"].reading
    assert "first 50" in result.frames["fit"].title
    assert readouts(VIEW, s)["coverage"] == approx(0.95)


@pytest.mark.slow
def test_the_sentence_is_true_of_the_drawn_bands():
    kinds = set()
    for s in [after("c=0"), after("lambda=0&T=0.1"), *varied(150)]:
        result = VIEW.compute(s)
        diverges = s.temperature > 0 and s.weight_decay == 0
        assert ("to infinity" in result.sentence) == diverges
        assert any(one.name == "fits" for one in result.series) != diverges
        if diverges:
            continue
        said, teacher, dots = result.sentence, *(result.named("fit", n) for n in ("truth", "data"))
        bands = [edges(result, f"{who}-band") for who in ("students", "bayesian")]
        low, high = (
            map(float, gap.groups())
            if (gap := re.search(r"from (\S+) to (\S+),", said))
            else (0, 1)
        )
        inside = (teacher.x > low - 1e-9) & (teacher.x < high + 1e-9)
        holds = [(a <= teacher.y) & (teacher.y <= b) for a, b in bands]
        quoted = [int(share) for share in re.findall(r"at (\d+)%", said)]
        shares = [100 * one[inside].mean() for one in holds]
        assert quoted == approx(shares[-len(quoted) :], abs=0.51), said
        assert [*result.named("fit", "missed").x] == [*teacher.x[~holds[0]]]

        own, bayesian = (b - a for a, b in bands)
        if gap:
            assert np.abs(teacher.x[inside, None] - dots.x).min() > 0.0499
        if "only a line" in said:
            assert own.max() < 1e-5
        if "agree and are wrong" in said:
            assert shares[0] < 50
            assert own[inside].mean() < np.interp(dots.x, teacher.x, own).mean() + 1e-5
        if "widens" in said:
            assert bayesian[inside].mean() > np.interp(dots.x, teacher.x, bayesian).mean()
        kinds |= {*re.findall("only a line|agree|widens|On these dots|, the students’", said)}
    assert len(kinds) == 5


@pytest.mark.slow
def test_the_reading_and_the_button_are_true_on_a_much_finer_axis():
    small = np.geomspace(1e-9, 0.01, 100)
    finer = {
        "c": [0, *small, *np.linspace(0.01, 0.999, 2000)],
        "T": [0, *small, *np.geomspace(0.01, 10, 500)],
        "K": [*range(2, 1001), math.inf],
    }
    special = ["sigma2=0&lambda=0", "sigma2=0&lambda=0&x=T", "lambda=0&T=0.1", "alpha=1&lambda=0"]
    special += ["c=0.339", "x=K&alpha=4&K=9", "sigma2=0&lambda=0&K=2"]
    kinds = set()
    for s in [*map(after, special), *varied(240)]:
        result, now = VIEW.compute(s), float(theory.coverage(s.ensemble))
        said, along = result.frames["coverage"].reading, exact(s, finer[s.against])
        assert float(re.search(r"is ([\d.]+)%\.", said)[1]) == approx(100 * now, abs=0.051)
        verdict = "too narrow" if now < 0.9495 else "wider" if now > 0.9505 else "honest"
        if verdict == "wider" and s.against == "K" and s.size == 2 + np.argmax(along >= 0.95) > 2:
            verdict = "just wide enough"
        assert f"band is {verdict}" in said
        kinds |= {verdict, *re.findall("less than|more than|jumps|first| and ", said)}
        if "makes it honest" in said:
            assert not result.blocks["honest"] and not VIEW.commands["honest"](s)
            assert np.abs(along - 0.95).min() > 3e-4, (said, s)
            assert ("less than" in said) == (along.max() < 0.95), (said, s)
            assert ("more than" in said) == (along.min() > 0.95), (said, s)
            continue
        editor = Editor(VIEW, s)
        editor.apply(result.blocks["honest"][0].intent)
        there = editor.settings
        assert not editor.messages and not VIEW.commands["honest"](there).items() - {
            (swept(s), there[swept(s)])
        }
        if "first reaches" in said:
            assert there.size == finer["K"][np.argmax(along >= 0.95)]
            assert f"K = {there.size}." in said
        else:
            assert theory.coverage(there.ensemble) == approx(0.95, abs=5e-4), (said, s)
    assert len(kinds) == 9


def test_the_button_goes_to_the_nearer_honest_setting_and_a_diamond_to_the_other():
    low, high = (after(f"c={c}", Run("honest")).test_fraction for c in (0.1, 0.9))
    assert low < 0.5 < high == after("c=0.1", Run("also-honest")).test_fraction


@pytest.mark.parametrize("query", ["", "K=3&T=0.2&sampling=bootstrap", "K=inf&features=0.5"])
def test_the_formula_gives_its_own_result(query):
    s = after(query)
    d, error, shown = (
        float(VIEW.compute(s).blocks["formula"][0].exact[name]) for name in ("d", "ε", "coverage")
    )
    assert 2 * stats.t.cdf(1.96 * math.sqrt(d / error), s.size - 1) - 1 == approx(shown, abs=1e-4)


@pytest.mark.slow
@pytest.mark.parametrize("query", ["x=c&K=5", "x=T&K=5", "x=K&alpha=1&N=150"])
def test_really_trained_students_lie_on_the_curve(query):
    s = after(f"{query}&trials=60")
    (markers,) = finish(VIEW.jobs[0], s)[0].result.series
    assert len(markers.x) >= 6 and markers.y == approx(exact(s, markers.x), abs=0.025)


def test_the_markers_outlast_the_cursor_and_the_dots():
    (before,), (moved,), (other,) = (
        job_orders(VIEW, after("x=T", *intents))
        for intents in ([], [Set("T", "0.3"), Run("gap")], [Set("c", "0.3")])
    )
    assert before == moved != other


def test_infinitely_many_students_have_markers_only_along_k():
    along_c, along_k = (VIEW.jobs[0].advance(after(f"K=inf&x={x}"), None).result for x in "cK")
    assert along_k.series and not along_c.series
    assert "choose a finite K" in along_c.blocks["markers"][0].text


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("K=1", "One student has no scatter"),
        ("teacher=sign", "needs the linear teacher"),
        ("sampling=rotated", "draw their examples independently"),
        ("features=0.5&width=2", "both a hidden layer"),
    ],
)
def test_what_the_theory_does_not_cover_is_refused_with_its_reason(client, query, reason):
    assert reason in " ".join(from_link(VIEW, query)[1].values())
    reply = client.get(f"/export/uncertainty.csv?{query}")
    assert reply.status_code == 400 and reason in reply.text


@pytest.mark.slow
@pytest.mark.parametrize("query", ["x=T&pin=x%3DT%26alpha%3D1", "x=K&K=inf&pin=c%3D0.2"])
def test_the_script_recomputes_the_exact_plot_and_its_pin(client, tmp_path, monkeypatch, query):
    monkeypatch.chdir(tmp_path)
    exec(client.get(f"/export/uncertainty.py?{query}&trials=2").text, {})
    again = (tmp_path / "uncertainty-recomputed.csv").read_text().splitlines()[1:]
    table = client.get(f"/export/uncertainty.csv?{query}&trials=2").text.splitlines()
    exported = [row for row in table if row.startswith("coverage,")]
    assert any(row.startswith("fit,bayesian-band,") for row in table)
    ours, theirs = (
        sorted(
            (row[1], float(row[2]), round(float(row[3]), 9)) for row in (r.split(",") for r in rows)
        )
        for rows in (again, exported)
    )
    assert ours == theirs and ("pinned-coverage" in {row[0] for row in ours}) == ("x=T" in query)


def test_lessons_can_quote_the_shares_of_the_sentence():
    for s, where in ((after(), "coverage"), (after("", Run("gap")), "gap-coverage")):
        found = readouts(VIEW, s)
        quoted = re.findall(r"at (\d+%)", VIEW.compute(s).sentence)
        assert [f"{found[f'{who}-{where}']:.0%}" for who in ("students", "bayesian")] == quoted
    assert "students-gap-coverage" not in readouts(VIEW, after())
    assert "students-coverage" not in readouts(VIEW, after("lambda=0&T=0.1"))
