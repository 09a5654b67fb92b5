import base64
import threading
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from dataclasses import replace

import pytest

from components.jobs.scheduler import in_background, report_progress, with_progress
from components.server import replies, uploads
from components.server.connections import THREADS
from components.server.factory import create_app
from components.server.services import Services
from components.server.workers import FILES, STEPS, UPDATES, Busy, Unfinished, Worker
from components.table_import.samples import sample_file
from components.views.catalog import VIEWS
from tests.support.channels import ask, outcome, set_to
from tests.support.work import filled, no_room_for_files

IMPATIENT = replace(FILES, seconds=0)


@pytest.fixture(scope="module")
def services():
    return Services()


@pytest.fixture(scope="module")
def client(services):
    return create_app(services).server.test_client()


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr("components.server.workers.SHORT_WAIT_SECONDS", 0.02)


@pytest.mark.parametrize("way", ["run_here", "run", "run_long"])
def test_identical_work_is_done_once_for_everyone(way):
    run, calls, release = getattr(Worker(10**6), way), [], threading.Event()
    limit = [] if way == "run_here" else [replace(FILES, tasks=1)]

    def work():
        calls.append(release.wait(10))
        return b"result"

    with ThreadPoolExecutor(4) as pool:
        asked = [pool.submit(run, "key", work, *limit) for _ in range(4)]
        time.sleep(0.1)
        release.set()
    assert [one.result() for one in asked] == [b"result"] * 4
    assert (run("key", work, *limit), calls) == (b"result", [True])


def test_a_failure_is_not_cached():
    worker = Worker(10**6)
    with pytest.raises(ZeroDivisionError):
        worker.run("key", lambda: 1 / 0, STEPS)
    assert worker.run("key", lambda: b"mended", STEPS) == b"mended"


def test_most_of_a_crowd_that_waits_for_one_file_gives_its_threads_back():
    worker, release = Worker(10**6), threading.Event()

    def work():
        release.wait(20)
        return b"file"

    with ThreadPoolExecutor(24) as pool:
        asked = as_completed([pool.submit(worker.run_long, "key", work, FILES) for _ in range(24)])
        sent_back = [next(asked).exception() for _ in range(16)]
        release.set()
    assert all(isinstance(one, Unfinished) for one in sent_back)


def test_a_crowd_that_waits_never_takes_half_of_the_servers_threads(monkeypatch):
    monkeypatch.setattr("components.server.workers.SHORT_WAIT_SECONDS", 60)
    worker, release = Worker(10**6), threading.Event()

    def work():
        release.wait(60)
        return b"file"

    with ThreadPoolExecutor(THREADS) as pool:
        asked = [pool.submit(worker.run_long, "key", work, FILES) for _ in range(THREADS)]
        answered = as_completed(asked)
        sent_back = [next(answered).exception() for _ in range(THREADS // 2 + 1)]
        release.set()
    assert all(isinstance(one, Unfinished) and not one.waited for one in sent_back)


def test_long_work_goes_on_between_requests_and_says_how_far_it_is():
    worker, release, calls = Worker(10**6), threading.Event(), []
    halfway = threading.Event()

    def make():
        for part in with_progress("ab"):
            for piece in with_progress("cd"):
                if part + piece == "bd":
                    report_progress(0.5)
                    halfway.set()
                    calls.append(in_background(release.wait, 30))
        return b"result"

    for _ in range(3):
        with pytest.raises(Unfinished) as unfinished:
            worker.run_long("key", make, IMPATIENT, cache=False)
        halfway.wait(10)
    assert unfinished.value.fraction_done == 7 / 8
    release.set()
    time.sleep(0.1)  # it ends while nobody is asking
    assert (worker.run_long("key", make, FILES, cache=False), calls) == (b"result", [True])
    assert worker.run_long("key", lambda: b"anew", FILES) == b"anew"


def test_long_work_lets_other_steps_in_and_stops_when_nobody_asks(monkeypatch):
    worker, stopped = Worker(10**6), threading.Event()

    def endless():
        try:
            for _ in range(3000):
                in_background(time.sleep, 0.01)
        except Busy:
            stopped.set()
            raise

    with pytest.raises(Unfinished):
        worker.run_long("key", endless, IMPATIENT)
    assert worker.run("other", lambda: b"step", STEPS) == b"step" and not stopped.is_set()
    monkeypatch.setattr("components.server.workers.UNWANTED_SECONDS", 0)
    assert stopped.wait(20)


@pytest.mark.slow
def test_a_long_export_redirects_curl_and_gives_the_page_its_progress(client, monkeypatch):
    services = Services()
    slow, link = create_app(services).server.test_client(), "/export/xor.csv?K=3&epochs=20"
    with filled(services.background.run, STEPS, 1), monkeypatch.context() as patch:
        patch.setattr("components.server.downloads.REDIRECT_SECONDS", 0)
        first = slow.get(link)
        second = slow.get(f"/export/xor.csv{first.location}")
        polled = slow.get(link, headers={"Prefer": "respond-async"})
    assert (first.status_code, second.status_code) == (307, 307)
    assert second.location == "?K=3&epochs=20&waited=2"
    assert (polled.status_code, polled.json) == (202, {"fraction_done": 0})
    assert slow.get(link, follow_redirects=True).data == client.get(link).data


def test_costly_updates_hold_up_no_cheap_one(services, client):
    costly = {"view": "landscape", "link": "K=1000&N=100&spectrum=1&sampling=rotated"}
    with filled(services.interactive.run, UPDATES):
        assert outcome(client, "update", **costly)["busy"]
        assert ask(client, "update", view="landscape", link="alpha=1.23")["scene"]
    assert ask(client, "update", **costly)["scene"]


def test_a_crowd_is_told_to_slow_down_and_still_gets_its_markers():
    services = Services()
    client, move = create_app(services).server.test_client(), {"view": "weights", "link": ""}
    assert not outcome(client, "update", **move)["overloaded"]
    with ExitStack() as crowd:
        for _ in range(4):
            crowd.enter_context(services.traffic.interactive_request())
        assert outcome(client, "update", **move)["overloaded"]
        assert outcome(client, "ahead", **move, key="T", stops=["0.2"])["busy"]
        first = ask(client, "work", **move, job="simulation")
        assert first["scene"]["figures"]
        second = ask(client, "work", **move, job="simulation", progress=first["progress"])
        assert second["progress"]["position"] > first["progress"]["position"]


def test_the_cache_is_bounded():
    worker, large = Services().background, b"x" * 400_000
    for key in range(20):
        worker.run_here(key, lambda: large)
    assert worker.run_here(19, lambda: b"again") == large
    assert worker.run_here(0, lambda: b"again") == b"again"


def test_sliders_and_other_applications_work_while_slow_work_is_full(services, client):
    job = {"view": "weights", "link": "seed=991", "job": "simulation"}
    with filled(services.background.run, STEPS), no_room_for_files(services):
        first = ask(client, "work", **job)  # the first markers wait for no slow work
        job["progress"] = first["progress"]
        assert outcome(client, "work", **job)["busy"]
        assert client.get("/qr.svg?link=http://localhost/").status_code == 200
        assert ask(client, "table", link="", task="read")["is_sample"]
        assert client.get("/export/weights.csv?seed=991").status_code == 503
        assert ask(client, "update", view="weights", link="", intents=set_to({"T": "0.3"}))["scene"]
        assert ask(create_app().server.test_client(), "work", **job)["scene"]
    assert ask(client, "work", **job)["scene"]


def test_nothing_of_a_table_is_cached(client, monkeypatch):
    calls = []
    for module, name in ((uploads, "read_table"), (replies, "view_scene")):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a, real=real: calls.append(real) or real(*a))
    source = {"file": base64.b64encode(sample_file(VIEWS["data"].defaults.sample)).decode()}
    for _ in range(2):
        read = ask(client, "table", link="", task="read", source=source)
        attachment = read["attachment"] | {"target": "mine"}
        mine = ask(client, "update", view="data", link="K=77", attachment=attachment)
        assert "mine" in mine["scene"]["sentence"]
    assert [one.__name__ for one in calls] == ["read_table", "view_scene"] * 2
    assert "mine" not in ask(client, "update", view="data", link="K=77")["scene"]["sentence"]


def test_the_data_view_opens_where_an_upload_of_the_sample_would(client):
    upload = {
        "attachment": ask(client, "table", link="", task="read")["attachment"],
        "intents": [{"type": "run", "command": "start"}],
    }
    started = ask(client, "update", view="data", link="c=0.1&lambda=1", **upload)
    opened = ask(client, "update", view="data", link="")["values"]
    # Links fix the default c, so it cannot follow the start to the last digit.
    assert float(started["values"]["c"]) == pytest.approx(float(opened["c"]), abs=0.011)
    assert started["values"] | {"c": ""} == opened | {"c": ""}
