"""The vote's words against the engine, its jury against counting, and its markers."""

import math
import re

import numpy as np
import pytest
from pytest import approx
from scipy.stats import binom

import theory
from components.framework.links import from_link
from components.jobs.orders import job_orders
from components.jobs.trials import averaging_job
from components.ui.arrangement import arrange
from components.views.catalog import VIEWS
from tests.components.test_exports import by_series
from tests.support.channels import finish
from tests.support.lessons import readouts
from tests.support.settings import random_settings

VIEW = VIEWS["vote"]
CORNERS = [
    *("", "c=0", "c=0&K=inf", "K=1", "K=1&yes=0.2", "K=2&yes=0.5", "K=inf", "K=1000&yes=0.001"),
    *("lambda=0&T=1", "lambda=0&T=1&K=inf", "lambda=0&alpha=2", "lambda=0&alpha=1&c=0"),
    *("c=0&T=0.1", "c=0&features=0.5", "c=0&width=2", "c=0&activation=relu", "lambda=1&c=0.9"),
    *("sampling=bootstrap&c=0", "c=1e-16", "alpha=100&sigma2=0&K=inf&yes=1"),
]


def settings(query=""):
    found, messages = from_link(VIEW, query)
    assert not messages
    return found


def shares_in(words):
    return [float(text) / 100 for text in re.findall(r"([\d.]+(?:e-\d+)?)%", words)]


def as_shown(*values):
    return approx([*map(float, values)], rel=5.1e-3, abs=1e-5)


def every_setting():
    rng = np.random.default_rng(0)
    return [*map(settings, CORNERS), *(random_settings(VIEW, rng, ends=0.3) for _ in range(200))]


@pytest.mark.slow
def test_the_sentence_is_true():
    seen = set()
    for s in every_setting():
        e, words = s.ensemble, VIEW.compute(s).sentence
        one, vote, many, floor = (
            float(theory.mistake_rate(e.replace(size=k), "vote"))
            for k in (1, s.size, 999, math.inf)
        )
        all_data = e.replace(size=math.inf, test_fraction=0, sampling="random")
        before = float(theory.mistake_rate(all_data))
        assert floor <= vote + 1e-9 and "floor" in words
        kind = re.search("diverge|the same data|up from|down from|about as|$", words)[0]
        seen.add(kind)
        if kind == "diverge":
            assert theory.generalization_error(e.replace(size=1)) == math.inf
            assert [one, many] == approx([0.5, 0.5]) and shares_in(words) == as_shown(floor)
        elif kind == "the same data":
            assert [one, vote] == approx([floor, floor]) and shares_in(words) == as_shown(floor)
        else:
            quoted = [vote] * (s.size > 1) + [one, floor] + [before] * kind.endswith("from")
            assert shares_in(words) == as_shown(*quoted), words
            change = {"up from": 1, "down from": -1}.get(kind, 0)
            assert np.sign(floor - before) * (abs(floor - before) >= 0.001) == change, words
    assert len(seen) == 6


@pytest.mark.slow
def test_the_calibrations_reading_is_true():
    seen = set()
    for s in every_setting():
        words = VIEW.compute(s).frames["calibration"].reading
        if "guess" in words:
            assert theory.vote_calibration(s.ensemble.replace(size=9), 1) == approx(0.5, abs=1e-6)
            continue
        if counts := re.match(r"When ([\d,]+) of ([\d,]+) ", words):
            said, size = (int(text.replace(",", "")) for text in counts.groups())
            share = said / size
            assert size == s.size and (abs(said - s.yes * size) <= 0.5 + 1e-9 or said in (0, size))
        elif whole := re.search(r"(all say|one student says) (yes|no)", words):
            share = float(whole[2] == "yes")
            assert s.size == 1 or np.isnan(theory.vote_calibration(s.ensemble, 0.5))
        else:
            share = shares_in(words)[0]
            assert s.size == math.inf and share in (approx(s.yes), 0, 1)
        chance = float(theory.vote_calibration(s.ensemble, share))
        assert shares_in(words)[-1:] == as_shown(chance), words
        verdict = words.removesuffix(".").rpartition(" ")[2]
        seen.add(verdict)
        assert (verdict == "calibrated") == (abs(chance - share) < 0.02), words
        if verdict != "calibrated":
            assert (verdict == "overconfident") == ((chance < share) == (share > 0.5)), words
    assert seen == {"calibrated", "overconfident", "cautious"}


@pytest.mark.slow
def test_the_floors_reading_is_true_and_the_average_is_never_behind_the_vote():
    for s in every_setting():
        result = VIEW.compute(s)
        words, c = result.frames["hiding"].reading, result.named("hiding", "floor").x
        floors = theory.mistake_rate(s.ensemble.replace(size=math.inf, test_fraction=c[:, None]))
        if "falls" in words:
            assert shares_in(words) == as_shown(floors[0], floors.min(), c[floors.argmin()])
        else:
            assert shares_in(words) == as_shown(floors[0]) and floors.min() > floors[0] - 0.001
        average, vote = (result.named("mistakes", name).y for name in ("average", "vote"))
        assert (average <= vote + 1e-9).all()


def jury_at(alike):
    """Who is wrong on which case, and the reading."""
    result = VIEW.compute(settings(f"alike={alike}"))
    wrong = np.full((9, 30), np.nan)
    for name, value in (("juror-right", 0), ("juror-wrong", 1)):
        cells = result.named("jury", name)
        wrong[cells.y - 1, cells.x - 1] = value
    right, outvoted = (result.named("jury", f"majority-{name}").x for name in ("right", "wrong"))
    assert [*outvoted] == [*np.flatnonzero(wrong.sum(axis=0) >= 5) + 1]
    assert sorted([*right, *outvoted]) == [*range(1, 31)]
    return wrong, result.frames["jury"].reading


def test_the_majoritys_advantage_melts_a_case_at_a_time():
    juries, words = zip(*map(jury_at, VIEW.own["alike"].stops), strict=True)
    juries = np.array(juries)
    mistakes = (juries.sum(axis=1) >= 5).sum(axis=1)
    assert (juries.sum(axis=2) == 9).all()
    assert mistakes[0] == round(30 * binom.sf(4, 9, 0.3)) and (juries[-1] == juries[-1, 0]).all()
    assert {*np.diff(mistakes)} == {0, 1}
    assert np.abs(np.diff(juries, axis=0)).sum(axis=(1, 2)).max() <= 12
    for count, text in zip(mistakes, words, strict=True):
        assert text.endswith(f"{'only' if count < 9 else 'also'} {count}.")


def test_the_jury_and_the_students_leave_each_other_alone():
    usual, alike, hidden = (VIEW.compute(settings(q)) for q in ("", "alike=0.7", "c=0.1&K=3"))
    assert alike.sentence == usual.sentence != hidden.sentence
    assert hidden.frames["jury"] == usual.frames["jury"] != alike.frames["jury"]


def test_the_jury_stands_above_the_main_plot_unless_another_takes_its_place():
    usual, chosen, other = (
        arrange(VIEW, settings(query)) for query in ("", "panel=jury", "panel=calibration")
    )
    jury = VIEW.panels["jury"]
    assert usual.above == jury and jury not in usual.side
    assert (chosen.main, chosen.above, other.above) == (jury, None, None) and jury in other.side


def test_it_opens_on_a_lowered_floor_and_its_questions_get_their_answers():
    usual, alike, cautious, sure, shy = (
        VIEW.compute(VIEW.defaults.updated(changes)) for changes in ({}, *VIEW.presets.values())
    )
    assert "down from" in usual.sentence and "the same data" in alike.sentence
    assert "up from" in cautious.sentence and "Here no" in cautious.frames["hiding"].reading
    assert "overconfident" in sure.frames["calibration"].reading
    assert "too cautious" in shy.frames["calibration"].reading


@pytest.mark.parametrize(
    ("size", "vote", "average"),
    [("9", 0.265406, 0.256460), ("1", 0.337415, 0.337415), ("inf", 0.234436, 0.234436)],
)
def test_lessons_read_the_values_at_the_cursor(size, vote, average):
    s = settings(f"alpha=2&c=0.4&K={size}&yes=1")
    found = readouts(VIEW, s)
    independent = 0 if size == "inf" else binom.sf(s.size // 2, s.size, 0.337415)
    names = ("vote", "average", "independent", "members", "floor")
    assert [found[name] for name in names] == approx(
        [vote, average, independent, 0.337415, 0.234436], abs=2e-6
    )
    assert found["calibration"] == approx(theory.vote_calibration(s.ensemble, 1))


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("sampling=rotated", "independently of each other"),
        ("width=2&features=0.5", "both a hidden layer"),
        ("activation=tanh&spectrum=1", "with a spectrum"),
    ],
)
def test_what_the_theory_does_not_cover_is_refused(query, reason):
    (message,) = from_link(VIEW, query)[1].values()
    assert reason in message and "Teacher" not in message


@pytest.mark.slow
@pytest.mark.parametrize("query", ["", "c=0", "c=0.1&K=4", "sampling=bootstrap&c=0&K=40"])
def test_trained_students_lie_on_the_curves(query):
    s = settings(f"N=80&trials=40&{query}")
    markers = [one for job in VIEW.jobs for one in finish(job, s)[0].result.series]
    assert len(markers) == 3
    for one in markers:
        name = one.name.removeprefix("simulation-")
        if name == "calibration":
            exact = theory.vote_calibration(s.ensemble, one.x)
            assert one.x.size == (2 if query == "c=0" else min(s.size + 1, 11))
        else:
            exact = theory.mistake_rate(s.ensemble.replace(size=one.x), name)
        assert (np.abs(one.y - exact) < 3.5 * one.stderr + 0.005).all(), name
        assert (one.stderr > 0).all() and one.stderr.max() < 0.05


def test_a_cursor_restarts_only_the_markers_that_depend_on_it():
    usual, jury, size = (
        [order.link for order in job_orders(VIEW, settings(query))]
        for query in ("", "alike=1&yes=0.3", "K=3")
    )
    assert usual == jury and usual[0] == size[0] and usual[1] != size[1]


def test_too_many_voters_get_advice_in_place_of_markers():
    step = VIEW.jobs[1].advance(settings("K=inf"), None)
    assert not step.result.series and "lower K to 100" in str(step.result.blocks)
    assert VIEW.jobs[1].advance(settings("K=100"), None).result.series


def test_a_marker_averages_the_trials_that_measured_it():
    table = np.array([[1, 2, np.nan], [3, np.nan, np.nan], [5, 4, 1], [7, 9, 2]])
    job = averaging_job(
        lambda _, trials: {("plot", "simulation"): (np.arange(3), table[trials])},
        lambda _: 0.02,
        lambda _: "",
        sparse=True,
    )
    (marker,) = finish(job, settings("trials=4"))[0].result.series
    assert [*marker.x] == [0, 1] and [*marker.y] == [4, 5]
    assert marker.stderr == approx([math.sqrt(20 / 3 / 4), math.sqrt(13 / 3)])


@pytest.mark.slow
@pytest.mark.parametrize("query", ["c=0", "K=inf", "K=100&c=0.02&alike=0.5&pin=c%3D0.3"])
def test_the_script_has_the_exports_rows_also_where_markers_are_left_out(
    client, tmp_path, monkeypatch, query
):
    monkeypatch.chdir(tmp_path)
    exec(client.get(f"/export/vote.py?trials=4&{query}").text, {})
    again = by_series((tmp_path / "vote-recomputed.csv").read_text())
    exported = by_series(client.get(f"/export/vote.csv?trials=4&{query}").text)
    assert again.keys() == exported.keys()
    for key, rows in exported.items():
        assert again[key] == approx(rows, abs=1e-8, nan_ok=True), key
