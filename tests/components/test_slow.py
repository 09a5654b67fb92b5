import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from components.jobs.scheduler import Busy, Scheduler
from components.server.cache import ReplyCache
from components.server.factory import create_app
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


def test_the_cache_is_bounded():
    cache, large = Services().slow_work, b"x" * 1_600_000
    for key in range(20):
        cache.get(key, lambda: large)
    assert cache.get(19, lambda: b"again") == large
    assert cache.get(0, lambda: b"again") == b"again"


def test_sliders_and_other_applications_work_while_slow_work_is_full(client):
    slow, job = SERVICES.scheduler, {"view": "weights", "link": "seed=991", "job": "simulation"}
    with slow.turn(), slow.long_place(), slow.long_place():
        assert outcome(client, "work", **job)["busy"]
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
    assert started["values"] == ask(client, "update", view="data", link="")["values"]
