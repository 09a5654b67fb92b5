import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from components.shell import slow
from components.shell.replies import SCENES
from components.shell.slow import SLOW, Busy, SlowLane
from tests.support.lanes import ask


def test_identical_requests_are_computed_once():
    lane, started, release, calls = SlowLane(), threading.Event(), threading.Event(), []

    def work():
        calls.append(1)
        started.set()
        release.wait(10)
        return b"result"

    with ThreadPoolExecutor(2) as pool:
        first = pool.submit(lane.step, "key", work, may_wait=True)
        started.wait(10)
        with pytest.raises(Busy):
            lane.step("other", work, may_wait=False)
        second = pool.submit(lane.step, "key", work, may_wait=True)
        release.set()
        assert first.result() == second.result() == b"result"
    assert len(calls) == 1


def test_the_cache_is_bounded():
    lane, large = SlowLane(), b"x" * (slow.CACHE_BYTES // 10)
    for key in range(20):
        lane.step(key, lambda: large, may_wait=False)
    assert lane.step(19, lambda: b"again", may_wait=False) == large
    assert lane.step(0, lambda: b"again", may_wait=False) == b"again"


def test_sliders_work_while_slow_work_is_full(client):
    with SLOW.turn(), SLOW.long_place(), SLOW.long_place():
        assert ask(client, "work", view="weights", link="seed=991", job="simulation")["busy"]
        assert client.get("/export/weights.csv?seed=991").status_code == 503
        assert ask(client, "update", view="weights", link="", changes={"T": "0.3"})["scene"]
    assert "step" in ask(client, "work", view="weights", link="seed=991", job="simulation")


def test_nothing_of_a_table_is_cached(client):
    before = len(SLOW.cache), len(SCENES)
    attachment = ask(client, "table", view="data", link="", task="forecast")["attachment"]
    assert ask(client, "table", view="data", link="", task="check")["scene"]
    mine = ask(
        client, "update", view="data", link="K=77", attachment=attachment | {"target": "mine"}
    )
    assert "mine" in mine["scene"]["sentence"] and (len(SLOW.cache), len(SCENES)) == before
    assert "mine" not in ask(client, "update", view="data", link="K=77")["scene"]["sentence"]


def test_the_data_view_opens_where_an_upload_of_the_sample_would(client):
    start = ask(client, "table", view="data", link="", task="forecast")["start"]
    assert start.items() <= ask(client, "update", view="data", link="")["values"].items()
