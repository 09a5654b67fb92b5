"""The ledger's checks, and the lessons' links and numbers."""

import re
from unittest.mock import patch

import numpy as np
import pytest
from pytest import approx

from components.framework.links import from_link
from components.framework.view import Progress
from components.lessons.library import Library
from components.lessons.shown_step import show_step
from components.server.factory import create_app
from components.server.services import Services
from components.server.workers import STEPS
from components.views.catalog import VIEWS
from components.views.claims.linear_claims import linear_claims
from components.views.claims.network_claims import (
    MEASURED,
    SCHEDULE,
    SEEDS,
    measure,
    network_claims,
)
from components.views.claims.verdicts import HOLDS, IN_PART, NOT_REPRODUCED
from tests.components.test_exports import assert_tidy
from tests.released.records import assert_table, recorded
from tests.support.channels import ask, finish
from tests.support.work import filled

LECTURE = Library().find("tour")


def settings_of(link):
    name, _, query = link.partition("#")[0].partition("?")
    settings, messages = from_link(VIEWS[name], query)
    assert not messages
    return VIEWS[name], settings


@pytest.fixture(scope="module")
def runs():
    return [measure(index) for index in range(len(SCHEDULE))]


@pytest.fixture(scope="module")
def claims(runs):
    measured = np.concatenate(runs)
    return {claim.key: claim for claim in (*linear_claims(), *network_claims(measured))}


@pytest.mark.slow
def test_the_export_is_tidy_and_as_released(client):
    assert_tidy(reply := client.get("/export/claims.csv"), "claims")
    assert_table(reply.text, recorded("claims"))


@pytest.mark.parametrize("link", ["", "logy=on&fit=on", "mode=present"])
def test_a_later_visit_trains_nothing_and_waits_for_no_slow_work(claims, link, monkeypatch):
    monkeypatch.delattr("theory.networks.train")
    services = Services()
    with filled(services.background.run, STEPS):
        client = create_app(services).server.test_client()
        step = ask(client, "work", view="claims", link=link, job="networks")
    assert step["done"] and f"Of {len(claims)} claims" in step["scene"]["sentence"]
    assert claims["carries-over"].finding in str(step["scene"])


def test_a_first_visit_gets_every_run_in_order_over_several_steps(runs, monkeypatch):
    monkeypatch.setattr("components.views.claims.measure", runs.__getitem__)
    with patch.dict(MEASURED, clear=True):
        last, steps = finish(VIEWS["claims"].jobs[0], VIEWS["claims"].defaults)
    assert 5 < steps < 12 and last.progress.values.tolist() == np.ravel(runs).tolist()


def test_one_visitors_progress_does_not_reach_the_next(runs):
    view = VIEWS["claims"]
    (job,), forged = view.jobs, Progress(3, np.ones(3 * runs[0].size))
    assert job.advance(view.defaults, forged).done
    assert job.advance(view.defaults, None).progress.values.tolist() == np.ravel(runs).tolist()
    assert runs[1].tolist() == measure.__wrapped__(1).tolist()


def test_verdicts(claims):
    exceptions = {
        "overlap": {IN_PART},
        "fig-3a": {IN_PART},
        "fig-3b": {IN_PART},
        "xor-single": {NOT_REPRODUCED},
        "no-hidden-mse": {NOT_REPRODUCED},
        "table-2-errors": {IN_PART},
        "table-1-ensemble": {HOLDS, IN_PART},  # training is chaotic, and this one is close
    }
    for key, claim in claims.items():
        assert claim.verdict in exceptions.get(key, {HOLDS}), key
        assert settings_of(claim.link) and re.search(r"\d", claim.finding)


def test_a_link_opens_the_evidence(claims):
    for claim in claims.values():
        (view, settings), part = settings_of(claim.link), claim.link.partition("#")[2]
        below = {getattr(item, "id", "") for section in view.sections for item in section.items}
        assert not part or part in below
        # The networks' map is evidence for none of them.
        assert part or settings.panel or view.name not in ("networks", "xor"), claim.key


def test_a_verdict_shows_as_soon_as_its_runs_are_done_and_never_changes(runs, claims):
    known = []
    for done in range(len(runs) + 1):
        so_far = list(network_claims(np.concatenate([[], *runs[:done]])))
        settled = [claim for claim in so_far if not claim.pending]
        assert all(claim.finding == claims[claim.key].finding for claim in settled)
        assert all(claim.verdict == claims[claim.key].verdict for claim in settled)
        known.append(len(settled) / len(so_far))
    assert known == sorted(known) and known[0] == 0 < known[1] and known[-1] == 1
    assert known[SEEDS] > 0.6


def test_the_exceptions_have_their_known_sizes(claims):
    assert claims["fig-3a"].numbers == approx({"from": 0.068, "ratio": 4.6}, rel=0.01)
    assert claims["fig-3b"].numbers == approx({"until": 0.948, "loss": 0.007}, abs=6e-4)
    assert claims["fig-4-range"].numbers == approx(
        {"narrow": 0.19, "wide": 0.948, "cold_wins": 0}, abs=6e-4
    )
    assert claims["fig-2-stars"].numbers["crossings"] == 2
    assert claims["no-hidden-mse"].numbers["floor"] == approx(0.125111, abs=1e-6)
    assert claims["no-hidden-errors"].numbers["seeds"] == SEEDS


@pytest.mark.parametrize(("key", "minutes"), [("quick", 5), ("tour", 50)])
def test_tours_have_their_length(key, minutes):
    assert sum(step.minutes for step in Library().find(key).step) == approx(minutes, rel=0.05)


@pytest.mark.slow
def test_the_lecture_names_buttons_and_sliders_that_its_views_have(client):
    named = 0
    for number, step in enumerate(LECTURE.step, 1):
        view, words = settings_of(step.link)[0], f"{step.says} {step.answer}"
        page = ask(client, "open", path="", query=f"lesson=tour&step={number}&mode=present")
        buttons = re.findall(r"'children': \['([^']+)'\]", str(page["layout"]))
        keys = re.findall(r"'data-param': '([^']+)'", str(page["layout"]))
        pressed = re.findall(r"[Pp]ress ([A-Z]\w+(?: data)?)", words) + re.findall("Play", words)
        dragged = re.findall(r"\b(?:[Dd]rag|Lower) (\w+)", words)
        assert set(pressed) <= set(buttons), step.title
        assert set(dragged) <= {view.own[key].symbol for key in keys}, step.title
        named += len(pressed + dragged)
    assert named >= 8


@pytest.mark.parametrize("step", [2, 4, 6, 8, 9])
def test_an_answer_quotes_the_numbers_that_its_view_shows(step):
    view, settings = settings_of(LECTURE.step[step - 1].link)
    figure = r"\d\.\d{3}"
    quoted = set(re.findall(figure, show_step("tour", LECTURE, step).answer))
    assert quoted and quoted <= set(re.findall(figure, view.compute(settings).sentence))


@pytest.mark.slow
def test_what_the_lecture_says_of_the_networks_is_so():
    def errors(step):
        view, settings = settings_of(LECTURE.step[step - 1].link)
        series = finish(view.jobs[0], settings)[0].result.series
        return [next(s.y[-1] for s in series if s.name == name) for name in ("members", "ensemble")]

    (members, whole), (early_members, early), (_, held_out) = errors(10), errors(11), errors(13)
    assert whole < 0.9 * members and early > 0.97 * early_members and held_out < whole
