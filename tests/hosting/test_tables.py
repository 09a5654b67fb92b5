"""Users' tables have a process of their own, under gunicorn and under the command."""

import base64
import http.client
import json
import os
import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import psutil
import pytest

from components.framework.parameters import BadValue
from components.server import large_uploads
from components.server.factory import create_app
from components.server.services import Services
from components.server.table_process import TableProcess
from components.server.workers import LARGE_TABLES, TABLES
from components.table_import.samples import sample_file
from tests.support.channels import ask, envelope, opened, outcome
from tests.support.servers import command_server, procfile_server
from tests.support.work import filled

SOURCE = {"file": base64.b64encode(sample_file("concrete")).decode()}
SERVERS = {"gunicorn": partial(procfile_server, 2), "command": command_server}
HELD = []


def hold():
    HELD.append("a table")
    return f"{os.getpid()} {len(HELD)}".encode()


def refuse():
    raise BadValue("Too few rows.")


def fail(cell):
    raise KeyError(cell)


@pytest.fixture(scope="module")
def tables():
    (process := TableProcess()).enable()
    return process


def test_a_table_stays_out_of_the_server(tables):
    process, _ = tables.run(hold).split()
    assert int(process) != os.getpid() and not HELD


@pytest.mark.skipif(sys.platform != "linux", reason="only there does each table get a fork")
def test_nothing_is_left_of_the_table_before(tables):
    (first, _), (second, held) = tables.run(hold).split(), tables.run(hold).split()
    assert held == b"1" and first != second and not psutil.pid_exists(int(first))


def test_a_refusal_keeps_its_words(tables):
    with pytest.raises(BadValue, match="Too few rows"):
        tables.run(refuse)


def test_a_fault_is_logged_with_its_place_but_not_its_message(capfd):
    (tables := TableProcess()).enable()
    with pytest.raises(ChildProcessError) as fault:
        tables.run(partial(fail, "Ada’s salary"))
    log = capfd.readouterr().err
    assert "KeyError" in log and "in fail" in log and "salary" not in log + str(fault.value)


def test_a_process_that_dies_is_reported_and_replaced(tables):
    with pytest.raises(BadValue, match="lack of memory"):
        tables.run(partial(os._exit, 9))
    assert tables.run(hold)


def test_a_table_is_read_only_in_its_turn():
    asked, allowed = threading.Event(), threading.Event()

    @contextmanager
    def turn():
        asked.set()
        allowed.wait(60)
        yield

    (tables := TableProcess()).enable(turn)
    before = set(psutil.Process().children())
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(tables.run, hold)
        assert asked.wait(60) and set(psutil.Process().children()) <= before
        allowed.set()
        assert answer.result()


def test_forests_and_exports_do_not_wait_for_tables():
    client = create_app(services := Services()).server.test_client()
    (order, *_) = ask(client, "update", view="forests", link="")["jobs"]
    with filled(services.tables.run, TABLES):
        assert outcome(client, "table", link="", task="read", source=SOURCE)["busy"]
        assert ask(client, "work", view="forests", link="", job=order["job"])["scene"]
        assert client.get("/export/weights.csv?simulate=off").status_code == 200
    assert ask(client, "table", link="", task="read", source=SOURCE)["attachment"]


def large(source=SOURCE, size=2_000_000):
    request = json.dumps({"link": "", "task": "read", "source": source})
    return {"data": request.ljust(size).encode(), "content_type": "application/json"}


def test_a_large_request_gets_the_same_answers_as_a_small_one(client):
    for source in (SOURCE, {"file": "AAAA"}, {"file": "A"}, {"file": 3}):
        small = outcome(client, "table", link="", task="read", source=source)
        assert client.post("/api/table", **large(source)).json == small
    for text in ("[]", "{", "[" * 100_000):
        sent = large() | {"data": text.ljust(2_000_000)}
        assert "JSON object" in client.post("/api/table", **sent).json["error"]


def test_a_large_table_without_room_is_not_kept():
    client, sent = create_app(services := Services()).server.test_client(), large(size=14_000_000)
    with filled(services.tables.run, LARGE_TABLES):
        tracemalloc.start()
        status = client.post("/api/table", **sent).status_code
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert status == 503 and peak < 3_000_000
    assert client.post("/api/table", **sent).json["reply"]["attachment"]


def test_a_large_table_that_outlasts_its_request_is_read_once(monkeypatch):
    client, finish, calls = create_app().server.test_client(), threading.Event(), []

    def slow(channel, body, debug):
        calls.append(len(body))
        finish.wait(60)
        return b"42"

    monkeypatch.setattr(large_uploads, "_answered", slow)
    with monkeypatch.context() as patch:
        patch.setattr(large_uploads, "LARGE_TABLES", replace(LARGE_TABLES, seconds=0))
        assert [client.post("/api/table", **large()).status_code for _ in range(2)] == [503, 503]
    finish.set()
    assert client.post("/api/table", **large()).json == 42 and calls == [2_000_000]


@pytest.mark.parametrize("kind", SERVERS)
def test_five_tables_at_once_get_their_results_and_no_process_outlives_the_server(kind, client):
    def request(seed):
        return {"link": f"seed={seed}", "task": "check", "source": SOURCE}

    def upload(seed):
        body = json.dumps(envelope("table", request(seed))).ljust(seed * 600_000)
        for _ in range(600):
            connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
            connection.request("POST", "/api/table", body, {"Content-Type": "application/json"})
            reply = connection.getresponse()
            answer = {"busy": True} if reply.status == 503 else opened(reply.read())
            connection.close()
            if "busy" not in answer:
                return answer["reply"]["csv"]
            threading.Event().wait(0.1)
        return None

    with SERVERS[kind]() as server, ThreadPoolExecutor(5) as pool:
        found = list(pool.map(upload, range(5)))
        first = psutil.Process(server.process.pid)
        workers = first.children() if kind == "gunicorn" else [first]
        started = [child for worker in workers for child in worker.children()]
        assert all(worker.children() for worker in workers) and "Traceback" not in server.log()
        for worker in workers:
            worker.kill()
        _, left = psutil.wait_procs(started, timeout=10)
        assert all(process.status() == psutil.STATUS_ZOMBIE for process in left)
    assert found == [ask(client, "table", **request(seed))["csv"] for seed in range(5)]
    assert len(set(found)) == 5
