import threading
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, nullcontext

import pytest

from components.jobs.scheduler import Busy, Scheduler
from components.server.cache import ReplyCache
from components.server.factory import create_app
from components.server.long_work import LongWork, Unfinished
from components.server.services import Services
from tests.support.channels import ask, outcome, set_to

SERVICES = Services()


@pytest.fixture(scope="module")
def client():
    return create_app(SERVICES).server.test_client()


def test_identical_requests_are_computed_once():
    cache, scheduler, calls = ReplyCache(10**6), Scheduler(), []
    started, release = threading.Event(), threading.Event()

    def work():
        calls.append(1)
        started.set()
        release.wait(10)
        return b"result"

    with ThreadPoolExecutor(2) as pool:
        first = pool.submit(cache.get, "key", work, scheduler.step(may_wait=True))
        started.wait(10)
        with pytest.raises(Busy):
            cache.get("other", work, scheduler.step(may_wait=False))
        second = pool.submit(cache.get, "key", work, scheduler.step(may_wait=True))
        release.set()
        assert first.result() == second.result() == b"result"
    assert len(calls) == 1


def test_a_request_whose_twin_was_refused_takes_its_own_turn():
    cache, started, release = ReplyCache(10**6), threading.Event(), threading.Event()

    def refused():
        started.set()
        release.wait(10)
        raise Busy

    with ThreadPoolExecutor(2) as pool:
        first = pool.submit(cache.get, "key", refused)
        started.wait(10)
        second = pool.submit(cache.get, "key", lambda: b"mine")
        release.set()
        assert isinstance(first.exception(), Busy) and second.result() == b"mine"


def test_long_work_goes_on_between_requests_and_is_done_once():
    work, scheduler, release, calls = LongWork(wait_seconds=0), Scheduler(), threading.Event(), []

    def make(turn):
        with turn():
            calls.append(release.wait(30))
        return "result"

    def asked():
        return work.result("key", make, scheduler.turn, scheduler.long_place())

    for _ in range(3):  # more often than there are places
        with pytest.raises(Unfinished):
            asked()
    release.set()
    assert (asked(), calls) == ("result", [True])
    with scheduler.long_place(), scheduler.long_place():  # it has given its own back
        pass


def test_long_work_that_nobody_asks_about_stops(monkeypatch):
    monkeypatch.setattr("components.server.long_work.UNWANTED_SECONDS", 1)
    stopped = threading.Event()

    def endless(turn):
        try:
            for _ in range(3000):
                with turn():
                    time.sleep(0.01)
        except Busy:
            stopped.set()
            raise

    with pytest.raises(Unfinished):
        LongWork(wait_seconds=0).result("key", endless, nullcontext, nullcontext())
    assert stopped.wait(20)


def test_an_export_that_takes_long_redirects_until_its_file_is_ready(client):
    services = Services(long_work=LongWork(wait_seconds=0))
    slow, link = create_app(services).server.test_client(), "/export/xor.csv?K=3&epochs=20"
    with services.scheduler.turn():  # the export cannot start
        first = slow.get(link)
        second = slow.get(f"/export/xor.csv{first.location}")
    assert (first.status_code, second.status_code) == (307, 307)
    assert second.location == "?K=3&epochs=20&waited=2"
    assert slow.get(link, follow_redirects=True).data == client.get(link).data


def test_costly_updates_wait_for_each_other_and_hold_up_no_other():
    services = Services()
    client = create_app(services).server.test_client()
    costly = {"view": "landscape", "link": "K=1000&N=100&spectrum=1&sampling=rotated"}
    with ThreadPoolExecutor(3) as pool, services.scheduler.costly_update():
        asked = [
            pool.submit(outcome, client, "update", **costly, intents=set_to({"alpha": f"1.{n}1"}))
            for n in range(3)
        ]
        assert next(as_completed(asked)).result()["busy"]  # it found no place to wait
        assert ask(client, "update", view="landscape", link="alpha=1.23")["scene"]


def test_a_crowd_is_told_to_slow_down():
    services = Services()
    client, move = create_app(services).server.test_client(), {"view": "weights", "link": ""}
    assert not outcome(client, "update", **move)["overloaded"]
    with ExitStack() as crowd:
        for _ in range(4):
            crowd.enter_context(services.scheduler.urgent())
        assert outcome(client, "update", **move)["overloaded"]
        assert outcome(client, "ahead", **move, key="T", stops=["0.2"])["busy"]
        assert ask(client, "work", **move, job="simulation")["scene"]["figures"]


def test_the_cache_is_bounded():
    cache, large = Services().slow_work, b"x" * 1_600_000
    for key in range(20):
        cache.get(key, lambda: large)
    assert cache.get(19, lambda: b"again") == large
    assert cache.get(0, lambda: b"again") == b"again"


def test_sliders_and_other_applications_work_while_slow_work_is_full(client):
    slow, job = SERVICES.scheduler, {"view": "weights", "link": "seed=991", "job": "simulation"}
    with slow.turn(), slow.long_place(), slow.long_place():
        first = ask(client, "work", **job)  # the first markers wait for no slow work
        job["progress"] = first["progress"]
        assert outcome(client, "work", **job)["busy"]
        assert client.get("/qr.svg?link=http://localhost/").status_code == 200
        assert ask(client, "table", link="", task="read")["is_sample"]
        assert client.get("/export/weights.csv?seed=991").status_code == 503
        assert ask(client, "update", view="weights", link="", intents=set_to({"T": "0.3"}))["scene"]
        assert ask(create_app().server.test_client(), "work", **job)["scene"]
    assert ask(client, "work", **job)["scene"]


def test_nothing_of_a_table_is_cached(client):
    before = len(SERVICES.slow_work), len(SERVICES.scenes)
    attachment = ask(client, "table", link="", task="read")["attachment"] | {"target": "mine"}
    assert ask(client, "table", link="", task="check")["scene"]
    mine = ask(client, "update", view="data", link="K=77", attachment=attachment)
    assert "mine" in mine["scene"]["sentence"]
    assert (len(SERVICES.slow_work), len(SERVICES.scenes)) == before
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
