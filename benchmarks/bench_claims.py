"""/claims: a process's first visit and a later one, and a class that opens it on a new server."""

import asyncio
import time
from collections.abc import Iterator
from dataclasses import replace
from unittest.mock import patch

from benchmarks.hall import Member, Tally
from benchmarks.timing import Target, versus
from components.server.factory import create_app
from components.views.claims.network_claims import RUNS, SEEDS
from tests.support.channels import ask
from tests.support.servers import procfile_server
from theory import networks

PEOPLE = 60


def plainly() -> float:
    """Seconds to train every run for every seed, on all the points and with NumPy's own tanh."""
    start = time.perf_counter()
    with patch("theory.networks.layers.LACKS_AVX_512", False):
        for seed in range(SEEDS):
            data = networks.draw_data(networks.Task(seed=seed))
            for changes, epochs in RUNS.values():
                plan = replace(networks.Recipe(init_seed=seed), **changes | {"test_fraction": 0})
                first = networks.start(plan)
                networks.train(plan, data.train_inputs, data.train_labels, first, epochs)
    return time.perf_counter() - start


def visit(link: str) -> tuple[float, float]:
    """Seconds for the page, and for the rest, with no reply cached."""
    client, start = create_app().server.test_client(), time.perf_counter()
    assert "hold" in ask(client, "open", path="claims", query=link)["state"]["scene"]["sentence"]
    first = time.perf_counter() - start
    step = {"done": False, "progress": None}
    while not step["done"]:
        step = ask(
            client, "work", view="claims", link=link, job="networks", progress=step["progress"]
        )
    return first, time.perf_counter() - start - first


async def slowest(url: str, people: int) -> float:
    """Seconds until all of them have every verdict."""

    async def attend(member: Member) -> None:
        member.view = "claims"
        async with member.connect():
            while "busy" in (page := await member.ask("open", path="claims", query="")):
                await asyncio.sleep(0.3)
            member.state = page["state"]
            working = asyncio.create_task(member.work())
            while not member.shown.get("networks", (None, False))[1]:
                if (await asyncio.wait([working], timeout=0.05))[0]:
                    working.result()  # it only ends by failing
            working.cancel()

    start = time.perf_counter()
    await asyncio.gather(*(attend(Member(number, url, Tally())) for number in range(people)))
    return time.perf_counter() - start


def on_a_new_server(people: int) -> float:
    with procfile_server() as server:
        return asyncio.run(slowest(server.url, people))


def run() -> Iterator[Target]:
    (first, rest), later, baseline = visit(""), sum(visit("fit=on")), plainly()
    work = "over training every run plainly"
    yield Target(
        f"the first verdicts, {work}", first / baseline, versus(first, baseline), at_most=0.05
    )
    yield Target(f"the rest, {work}", rest / baseline, versus(rest, baseline), at_most=1 / 3)
    yield Target(f"a later visit, {work}", later / baseline, versus(later, baseline), at_most=0.01)
    crowd, alone = on_a_new_server(PEOPLE), on_a_new_server(1)
    work = f"the slowest of {PEOPLE} people, over one alone"
    yield Target(work, crowd / alone, versus(crowd, alone), at_most=2)
