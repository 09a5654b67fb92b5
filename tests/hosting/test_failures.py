"""Replicas behind real nginx, under a path prefix, and servers that die or are busy."""

import io
import itertools
import math
from urllib.parse import parse_qs, urlsplit
from urllib.request import Request

import numpy as np
import pytest
import segno
from pytest import approx

import theory
from tests.browser.test_data import made_up, upload
from tests.support.menus import choose
from tests.support.servers import fetch, procfile_server, proxy_before


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with (
        procfile_server(1, "/lab/") as first,
        procfile_server(1, "/lab/") as second,
        proxy_before([first, second], tmp_path_factory.mktemp("nginx"), "/lab/") as proxy,
    ):
        yield proxy, first


@pytest.fixture
def behind_proxy(visit, cluster):
    proxy, victim = cluster
    if victim.process.poll() is not None:
        victim.start()
    lab = visit(proxy.url)
    yield lab, victim
    assert all(
        urlsplit(r.url).path.startswith("/lab/") for r in lab.requests if "blob:" not in r.url
    )


def kill_at_step(lab, victim, step):
    """Kill the replica as the page sends that step of its slow work."""
    steps = itertools.count(1)

    def watch(request):
        if request.url.endswith("/api/work") and next(steps) == step:
            victim.kill()

    lab.page.on("request", watch)


def assert_figure_1_matches_its_controls(lab):
    lam = float(lab.box("lambda").input_value())
    c, drawn = lab.curve("ensemble")
    students = theory.Ensemble(2, 0.2, lam, 0, c[:, None], size=math.inf)
    assert lam != 0.05 and float(lab.query["lambda"]) == lam
    assert drawn == approx(theory.generalization_error(students))


@pytest.mark.parametrize("headers", [{}, {"X-Forwarded-Proto": "https"}])
def test_a_preview_keeps_the_prefix_and_the_scheme_of_a_router_in_front(cluster, headers):
    proxy, _ = cluster
    document = fetch(Request(f"{proxy.url}weights", headers=headers)).decode()
    site = proxy.url.replace("http", headers.get("X-Forwarded-Proto", "http"))
    assert f'content="{site}previews/weights.jpg"' in document


def test_links_exports_and_qr_codes_keep_the_prefix(behind_proxy):
    lab, _ = behind_proxy
    choose(lab.open(""), "landscape")
    assert urlsplit(lab.page.url).path == "/lab/landscape"
    lab.page.get_by_text("Share and save", exact=True).click()
    assert lab.download("Numbers", "link").startswith(b"panel,series,x,y,stderr,z")
    source = lab.share().page.get_by_alt_text("QR code").evaluate("image => image.src")
    assert parse_qs(urlsplit(source).query)["link"] == [lab.page.url]
    expected = io.BytesIO()
    segno.make_qr(lab.page.url).save(expected, kind="svg", light="#fff", omitsize=True)
    assert fetch(source) == expected.getvalue()


def test_a_replica_dies_during_a_drag(behind_proxy):
    lab, victim = behind_proxy
    lab.open("large-ensemble?alpha=2").drag("lambda", 90, seconds=1.5, midway=victim.kill).settle()
    assert_figure_1_matches_its_controls(lab)


def test_a_replica_dies_during_a_simulation(behind_proxy):
    lab, victim = behind_proxy
    kill_at_step(lab, victim, 3)
    lab.open("learning-noise?seed=5").wait_for_text("; 100 trials")
    c, drawn = lab.curve("simulation")
    students = theory.Ensemble(1, 0.2, 0.05, 0.1, c[:, None].round(6), size=10)
    assert victim.process.poll() is not None
    assert drawn == approx(theory.simulate(students, seed=5).error)


def test_a_replica_dies_during_training(behind_proxy):
    lab, victim = behind_proxy
    kill_at_step(lab, victim, 2)
    lab.open("networks?seed=5")
    run = theory.replicate(seed=5)
    assert victim.process.poll() is not None
    error = np.mean((run.test_outputs.mean(axis=0) - run.test_labels) ** 2)
    assert lab.curve("ensemble")[1][-1] == approx(error, rel=1e-5)


def test_an_open_page_recovers_after_a_restart(visit):
    with procfile_server(1) as only:
        lab = visit(only.url).open("large-ensemble?alpha=2")
        lab.page.evaluate("window.neverReloaded = true")
        only.kill()
        lab.drag("lambda", 60).wait_for_text("The server is not answering")
        only.start()
        assert_figure_1_matches_its_controls(lab.settle())
        lab.wait_for_text("; 100 trials")
        assert not lab.alerts and lab.page.evaluate("window.neverReloaded")
        lab.problems.clear()  # the refused connections


def test_busy_is_shown_and_retried(lab):
    def refuse(route):
        if not route.request.url.endswith("/api/work"):
            return route.continue_()
        reply = {"busy": True}
        return route.fulfill(json=reply)

    lab.page.route("**/api/*", refuse)
    lab.open("large-ensemble?trials=10").wait_for_text("The server is busy")
    assert "0.5" in lab.type("c", "0.5").query["c"]
    lab.page.unroute("**/api/*")
    lab.wait_for_text("; 10 trials")
    assert lab.page.get_by_text("The server is busy").count() == 0


PROXY_PAGE = {"content_type": "text/html", "body": "<html><h1>Gateway trouble</h1></html>"}


@pytest.mark.parametrize("status", [200, 502, 503, 504])
def test_a_proxys_page_is_never_shown_and_the_move_is_sent_again(lab, status):
    lab.open("large-ensemble?alpha=2&simulate=off")
    lab.page.route("**/api/*", lambda route: route.fulfill(status=status, **PROXY_PAGE))
    lab.drag("lambda", 60).wait_for_text("The server is not answering")
    assert "Gateway" not in lab.page.inner_text("body")
    lab.page.unroute("**/api/*")
    assert_figure_1_matches_its_controls(lab.settle())
    assert not lab.alerts
    lab.problems.clear()  # the statuses


def test_a_proxys_page_in_place_of_an_export(lab):
    lab.open("weights?simulate=off").page.get_by_text("Share and save", exact=True).click()
    lab.page.route("**/export/*", lambda route: route.fulfill(status=504, **PROXY_PAGE))
    lab.page.get_by_role("link", name="Numbers").click()
    lab.wait_for_text("could not be made")
    assert lab.alerts == [
        "weights.csv could not be made. The server is not answering (status 504)."
    ]
    lab.problems.clear()


def test_a_busy_upload_is_shown_and_sent_again(lab):
    busy = {"status": 503, "content_type": "text/plain", "body": "The server is busy."}
    lab.open("data").page.route("**/api/*", lambda route: route.fulfill(**busy))
    upload(lab, made_up(["a", "b", "c", "y"])[1])
    lab.wait_for_text("The server is busy")
    lab.page.unroute("**/api/*")
    lab.wait_for_text("Predicting “y” from 3 columns")
    lab.problems.clear()
