"""A class with one link has its job done once, and gets what one person alone would."""

import asyncio
import base64
import gzip
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import flask
import numpy as np
import orjson
import pytest

from components.framework.links import from_link
from components.jobs.scheduler import in_background
from components.server import runs, workers
from components.server.connections import THREADS, AsgiApp
from components.server.factory import create_app
from components.server.services import Services, to_json
from components.server.workers import STEPS, Busy, Unfinished, Worker
from components.ui.snapshot import job_scene
from components.views.catalog import VIEWS
from components.views.networks import picture
from tests.support.channels import ask, finish, outcome, set_to
from tests.support.work import filled
from theory import networks

LINK = "K=3&hidden=4&points=30&epochs=300"
TRAINING = {"view": "networks", "job": "training"}


@pytest.fixture(autouse=True)
def short_steps(monkeypatch):
    monkeypatch.setattr("components.jobs.training.STEP_SECONDS", 0.004)
    monkeypatch.setattr("components.server.job_steps.CROWD_TURN_SECONDS", 0)


@pytest.fixture
def epochs(monkeypatch):
    """The numbers of epochs that have been trained, but for the table's network with no layer."""
    trained, train = [], networks.train

    def counted(recipe, inputs, labels, state, count, *pause):
        if recipe.hidden:
            trained.append(count)
        return train(recipe, inputs, labels, state, count, *pause)

    monkeypatch.setattr(networks, "train", counted)
    return trained


def new_worker(services=None):
    return create_app(services).server.test_client()


def alone(link=LINK):
    """The last scene, with no server."""
    view = VIEWS["networks"]
    settings = from_link(view, link)[0]
    result = finish(view.jobs[0], settings)[0].result
    return orjson.loads(to_json(job_scene(result, settings, 0)))


def step(worker, last=None, link=LINK):
    return ask(worker, "work", **TRAINING, link=link, progress=last and last["progress"])


def follow(servers, people, link=LINK):
    """Each person's replies. They take turns, and each request goes to another worker."""
    replies = [[] for _ in range(people)]
    while waiting := [n for n, own in enumerate(replies) if not (own and own[-1]["done"])]:
        for n in waiting:
            own = replies[n]
            own.append(step(servers[(n + len(own)) % len(servers)], own[-1] if own else None, link))
    return replies


def test_one_person_trains_once_between_two_workers(epochs):
    (replies,) = follow([new_worker(), new_worker()], 1)
    assert len(replies) >= 4 and sum(epochs) == 300
    assert all(reply["progress"]["data"] for reply in replies)
    assert replies[-1]["scene"] == alone()


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.slow
def test_a_class_trains_once_on_each_worker_and_gets_no_progress(epochs, count):
    everyone = follow([new_worker() for _ in range(count)], 12)
    assert sum(epochs) == 300 * count
    assert not any(reply["progress"]["data"] for replies in everyone for reply in replies[1:])
    expected = alone()
    for replies in everyone:
        positions = [reply["progress"]["position"] for reply in replies]
        assert positions == sorted(set(positions)) and replies[-1]["scene"] == expected


@pytest.mark.parametrize("people", [1, 5])
def test_large_scenes_and_progress_travel_less_often(monkeypatch, people):
    usual = len(follow([new_worker()], people)[0])
    monkeypatch.setattr("components.server.job_steps.BYTES_A_STEP", 500)
    fewer = follow([new_worker()], people)[0]
    assert len(fewer) <= usual / 2 and fewer[-1]["scene"] == alone()


def test_steps_that_are_taken_together_give_the_same_result(monkeypatch, epochs):
    monkeypatch.setattr("components.server.job_steps.TURN_SECONDS", 60)
    monkeypatch.setattr((services := Services()).traffic, "is_crowded", lambda: True)
    maps, add_maps = [], picture._add_maps
    monkeypatch.setattr(picture, "_add_maps", lambda *a: maps.append(add_maps(*a)))
    first, last = follow([new_worker(services)], 1)[0]
    assert (sum(epochs), len(maps), first["done"]) == (300, 2, False)
    assert last["scene"] == alone()


def test_a_late_comer_joins_at_the_furthest_step(epochs):
    worker = new_worker()
    third = step(worker, step(worker, step(worker)))
    trained = sum(epochs)
    assert (step(worker), sum(epochs)) == (third, trained)


def test_a_worker_that_has_forgotten_or_never_known_catches_up():
    replies = follow([new_worker()], 5)[-1]
    halfway = replies[len(replies) // 2]
    assert not halfway["progress"]["data"]
    assert step(new_worker(), halfway) == replies[len(replies) // 2 + 1]


def test_going_back_in_time_starts_from_the_workers_checkpoint(epochs):
    worker = new_worker()
    positions = [reply["progress"]["position"] for reply in follow([worker], 5)[0]]
    epochs.clear()
    earlier = step(worker, link=(link := f"{LINK}&epoch={positions[-2] + 1}"))
    assert earlier["done"] and sum(epochs) == 1
    assert earlier["scene"] == alone(link)


def test_a_browsers_numbers_never_reach_anyone_else():
    worker = new_worker()
    forged = step(new_worker())
    values = np.frombuffer(base64.b64decode(forged["progress"]["data"]), "<f4")
    forged["progress"]["data"] = base64.b64encode(0 * values).decode()
    while not forged["done"]:
        forged = step(worker, forged)
    assert forged["scene"] != alone()
    assert follow([worker], 1)[0][-1]["scene"] == alone()


@pytest.mark.slow
def test_runs_and_checkpoints_are_bounded(monkeypatch):
    monkeypatch.setattr(runs, "RUNS_BYTES", 200_000)
    monkeypatch.setattr(runs, "CHECKPOINTS_BYTES", 30_000)
    worker = new_worker(services := Services())
    for seed in range(8):
        last = follow([worker], 5, link := f"{LINK}&seed={seed}")[0][-1]
    assert last["scene"] == alone(link)
    assert not step(worker, link=f"{LINK}&seed=0")["done"]
    assert len(services.runs._checkpoints) <= 2


@pytest.mark.parametrize("crowded", [True, False])
def test_a_crowded_worker_drops_a_first_step_whose_slider_has_moved(monkeypatch, epochs, crowded):
    monkeypatch.setattr("components.server.job_steps.STEPS", replace(STEPS, queued_seconds=60))
    monkeypatch.setattr((services := Services()).traffic, "is_crowded", lambda: crowded)
    worker = new_worker(services)
    with ThreadPoolExecutor(1) as pool:
        with filled(services.background.run, workers.FILES, 1):
            asked = pool.submit(outcome, worker, "work", **TRAINING, link=LINK)
            while services.background.has_room(replace(STEPS, tasks=1)):
                time.sleep(0.001)
            ask(worker, "update", view="networks", link=LINK, intents=set_to({"K": "4"}))
        assert ("busy" in asked.result(), not epochs) == (crowded, crowded)
    assert step(worker)["scene"]


def queue(worker, key, make, limit=STEPS, **options):
    with pytest.raises(Unfinished):
        worker.run(key, make, replace(limit, seconds=0), **options)


def test_the_least_work_for_each_who_waits_goes_first():
    worker, order, patient = Worker(10**6), [], replace(STEPS, queued_seconds=60)
    with filled(worker.run, workers.FILES, 1):
        for name, seconds, people in (("long", 8, 1), ("short", 1, 1), ("a class's", 6, 10)):
            for _ in range(people):
                make = lambda name=name: order.append(name) or b""  # noqa: E731
                queue(worker, name, make, patient, seconds_left=seconds)
    worker.run("long", bytes, patient)
    assert order == ["a class's", "short", "long"]


def test_two_exports_leave_turns_for_a_job():
    worker, order, patient = Worker(10**6), [], replace(STEPS, queued_seconds=60)

    def export():
        for _ in range(10):
            in_background(lambda: time.sleep(0.005) or order.append("export"))
        return b""

    with filled(worker.run, workers.SNAPSHOTS, 1):
        for key in "ab":
            with pytest.raises(Unfinished):
                worker.run_long(key, export, replace(workers.FILES, seconds=0.02))
        queue(worker, "job", lambda: order.append("job") or b"", patient, seconds_left=1)
    for key in "ab":
        worker.run_long(key, export, workers.FILES)
    assert order.index("job") <= 1


def test_a_step_that_has_queued_too_long_is_refused_and_never_run():
    worker, calls = Worker(10**6), []
    with pytest.raises(Busy):
        worker.run("key", lambda: calls.append(1), replace(STEPS, queued_seconds=-1))
    assert not calls and worker.has_room(replace(STEPS, tasks=1))


def test_more_people_than_threads_wait_for_one_uncached_piece_of_work(monkeypatch):
    monkeypatch.setattr(workers, "SHORT_WAIT_SECONDS", 0.01)
    worker, release, calls, arrived = Worker(0), threading.Event(), [], set()
    server = flask.Flask(__name__)
    server.register_error_handler(Busy, lambda _: "busy")

    @server.post("/")
    def shared():
        arrived.add(flask.request.data)
        if flask.request.data == b"last":
            release.set()
            return "released"
        return worker.run("key", lambda: calls.append(release.wait(20)) or b"result", STEPS)

    async def post(app, body):
        async def receive():
            return {"body": body}

        async def send(message):
            pieces.append(message.get("body", b""))

        pieces, headers = [], [(b"content-length", b"%d" % len(body))]
        scope = {"type": "http", "client": body, "method": "POST", "path": "/", "headers": headers}
        await app(scope | {"query_string": b""}, receive, send)
        return b"".join(pieces)

    async def crowd(app, size):
        waiting = asyncio.gather(*(post(app, b"%d" % n) for n in range(size)))
        while len(arrived) < size:
            await asyncio.sleep(0.01)
        await asyncio.sleep(0.05)
        return await post(app, b"last"), await waiting

    assert asyncio.run(crowd(AsgiApp(server), 3 * THREADS)) == (
        b"released",
        [b"result"] * 3 * THREADS,
    )
    assert calls == [True]


def test_a_shared_reply_is_compressed_once_and_an_update_never_kept(monkeypatch):
    worker, compressed = new_worker(), []
    follow([worker], 5)
    real = gzip.compress
    monkeypatch.setattr(gzip, "compress", lambda *a, **k: compressed.append(1) or real(*a, **k))

    def thrice(channel, **request):
        compressed.clear()
        headers = {"Accept-Encoding": "gzip"}
        sent = (worker.post(f"/api/{channel}", json=request, headers=headers) for _ in range(3))
        plain = worker.post(f"/api/{channel}", json=request).data
        assert [gzip.decompress(reply.data) for reply in sent] == [plain] * 3
        return len(compressed)

    assert thrice("work", **TRAINING, link=LINK) == 1
    assert thrice("update", view="landscape", link="", intents=[], hidden_students=[]) == 3
