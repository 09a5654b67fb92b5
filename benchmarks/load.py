"""Lecture halls against the Procfile's gunicorn, on loopback: `make load`. It stops by itself.

`ONLY` names some of them: a number of users who go their own ways, a lesson that a class follows,
or "one-link".
"""

import asyncio
import contextlib
import gc
import resource
import sys
from collections import Counter
from collections.abc import Awaitable
from typing import TypeVar

import numpy as np
import psutil

from benchmarks import classroom
from benchmarks.hall import MIX, Member, Tally
from benchmarks.timing import Target, versus
from components.framework.view import STATUS
from tests.support.servers import Server, procfile_server

ARRIVAL_SECONDS = 10
CYCLES = 6
TIME_LIMIT_SECONDS = 120
JUDGED_USERS = 100  # a larger hall is only reported
ONE_LINK = "networks?dataset=moons&K=50&hidden=20&points=300&epochs=5000"
HALLS = ["one-link", "ensemble-methods", "tour", "100", "1000"]

T = TypeVar("T")


async def unloaded_median(url: str) -> float:
    tally = Tally()
    for number in range(len(MIX)):
        member = Member(number, url, tally)
        async with member.connect():
            await member.download_page()
            await member.drag(1.5)
    return float(np.median(tally.updates))


async def with_memory(server: Server, work: Awaitable[T]) -> tuple[T, list[float]]:
    """What `work` gives, and the largest worker's megabytes for each second of it."""
    working, memory = asyncio.ensure_future(work), []
    while not working.done():
        workers = psutil.Process(server.process.pid).children()
        memory.append(max(worker.memory_info().rss for worker in workers) / 1e6)
        await asyncio.wait([working], timeout=1)
    return working.result(), memory


async def fill_hall(url: str, users: int) -> Tally:
    tally = Tally()
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(TIME_LIMIT_SECONDS), asyncio.TaskGroup() as hall:
            for n in range(users):
                hall.create_task(Member(n, url, tally).attend(ARRIVAL_SECONDS * n / users, CYCLES))
    return tally


def no_failures(tally: Tally) -> Target:
    causes = str(dict(Counter(tally.failures)))
    return Target("failed requests", len(tally.failures), causes, at_most=0)


def little_memory(memory: list[float]) -> Target:
    half = max(memory[: len(memory) // 2 or 1])
    return Target("a worker's peak MB", max(memory), f"{half:.0f} MB halfway", at_most=250)


def own_ways(users: int) -> list[Target]:
    with procfile_server() as server:
        unloaded = asyncio.run(unloaded_median(server.url))
        tally, memory = asyncio.run(with_memory(server, fill_hall(server.url, users)))
    median, p95 = np.quantile(tally.updates, [0.5, 0.95])
    print(f"\n{users} users: {len(tally.updates):,} slider updates, median {median * 1e3:.0f} ms")
    print(f"  page loads: p95 {np.quantile(tally.pages, 0.95):.2f} s")
    ahead = f"{tally.snapshots:,} snapshots answered {tally.from_snapshots:,} more moves"
    print(f"  ahead: {ahead}; {tally.dropped:,} batches were dropped")
    print(f"  slow work: {tally.steps:,} steps, {tally.busy:,} told to wait")
    for job, rests in sorted(tally.rests.items()):
        times = tally.finished.get(job, [])
        took = f" (median {np.median(times):.1f} s)" if times else ""
        shown = f"of {rests} pauses, {tally.started[job]} showed results"
        print(f"  {job}: {shown} and {len(times)} finished{took}")
    half, last = max(memory[: len(memory) // 2]), max(memory)
    marked, pauses = tally.started[STATUS], tally.rests[STATUS]

    def finished(job: str, what: str, least: float) -> Target:
        share = len(tally.finished.get(job, [])) / tally.rests[job]
        return Target(f"share of {what} finished", share, f"of {tally.rests[job]}", at_least=least)

    return [
        no_failures(tally),
        Target("p95 over the unloaded median", p95 / unloaded, versus(p95, unloaded), at_most=25),
        Target("share of pauses with markers", marked / pauses, f"of {pauses}", at_least=0.9),
        finished(STATUS, "simulations", 0.3),
        finished("training", "trainings", 0.6),
        little_memory(memory),
        Target("its growth in the second half", last / half, "peak over peak", at_most=1.1),
    ]


def one_lesson(name: str, users: int = 100) -> list[Target]:
    tally = Tally()
    with procfile_server() as server:
        following = classroom.follow_lesson(server.url, tally, users, name)
        steps, memory = asyncio.run(with_memory(server, following))
    print(f"\n{users} users follow “{name}”: {len(steps)} steps in {len(memory)} s")
    print(f"  slow work: {tally.steps:,} steps, {tally.busy:,} told to wait")
    for number, step in enumerate(steps, 1):
        if step.shown:
            median, last = np.quantile(step.shown, [0.5, 1])
            shown = f"all results after a median {median:.1f} s, at most {last:.1f} s"
            print(f"  step {number}, /{step.view}: {shown}; {len(step.missed)} missed some")
    share = 1 - len({member for step in steps for member in step.missed}) / users
    served = Target("share who got everything", share, "on every step", at_least=0.95)
    return [served, no_failures(tally), little_memory(memory)]


def one_link(users: int = 60) -> list[Target]:
    tally = Tally()
    with procfile_server() as server:
        # Another seed is as much work, and leaves nothing in a cache for the class.
        lone = classroom.open_together(server.url, tally, 1, f"{ONE_LINK}&init_seed=1")
        alone = asyncio.run(lone)[0]
        together = classroom.open_together(server.url, tally, users, ONE_LINK)
        (slowest, most_bytes), memory = asyncio.run(with_memory(server, together))
    print(f"\n{users} users open /{ONE_LINK}")
    times = f"{slowest:.1f} s against {alone:.1f} s"
    return [
        Target("the slowest over one alone", slowest / alone, times, at_most=2),
        Target("most MB for one user", most_bytes / 1e6, "both ways, with the page", at_most=3),
        no_failures(tally),
        little_memory(memory),
    ]


def misses(hall: str) -> int:
    if hall.isdigit():
        targets, judged = own_ways(int(hall)), int(hall) <= JUDGED_USERS
    else:
        targets, judged = one_link() if hall == "one-link" else one_lesson(hall), True
    for target in targets:
        line = target if judged else f"{target.work}: {target.value:.3g} ({target.detail})"
        print(f"  {line}", flush=True)
    return sum(judged and not target.met for target in targets)


if __name__ == "__main__":
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 20_000), most))
    gc.disable()  # the generator shares the cores with the workers
    sys.exit(sum(map(misses, sys.argv[1:] or HALLS)) > 0)
