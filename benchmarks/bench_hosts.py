"""One gunicorn worker on loopback, while ten people drag the costliest landscape."""

import asyncio
import statistics
import time
from collections.abc import Iterator

import psutil

from benchmarks.hall import Member, Tally
from benchmarks.timing import Target, versus
from tests.support.channels import set_to
from tests.support.servers import procfile_server

COSTLY = "K=1000&N=100&spectrum=1&sampling=rotated"
PEOPLE, SECONDS = 10, 15


async def drag(url: str, number: int, view: str, link: str, seconds: float) -> list[float]:
    """The seconds of each update. No two are alike, and a refused one is sent again at once."""
    member, times, end = Member(number, url, Tally()), [], time.perf_counter() + seconds
    member.view = view
    async with member.connect():
        while (start := time.perf_counter()) < end:
            intents = set_to({"alpha": f"{member.random.uniform(0.5, 2):.6f}"})
            if "busy" not in await member.ask("update", link=link, intents=intents):
                times.append(time.perf_counter() - start)
            await asyncio.sleep(start + 0.1 - time.perf_counter())
    return times


async def measured(url: str, worker: psutil.Process) -> tuple[float, float, float]:
    """The worker's peak megabytes, and a bystander's median update with the ten and alone."""
    alone = await drag(url, PEOPLE, "large-ensemble", "", 3)
    crowd = (drag(url, number, "landscape", COSTLY, SECONDS) for number in range(PEOPLE))
    everyone = asyncio.gather(drag(url, PEOPLE + 1, "large-ensemble", "", SECONDS), *crowd)
    peak = 0
    while not everyone.done():
        peak = max(peak, worker.memory_info().rss)
        await asyncio.sleep(0.02)
    return peak / 1e6, statistics.median(everyone.result()[0]), statistics.median(alone)


def run() -> Iterator[Target]:
    with procfile_server(1) as server:
        (worker,) = psutil.Process(server.process.pid).children()
        peak, beside, alone = asyncio.run(measured(server.url, worker))
    yield Target("the worker's peak MB", peak, f"{PEOPLE} costly drags", at_most=256)
    work = "a bystander's update, over the same alone"
    yield Target(work, beside / alone, versus(beside, alone), at_most=4)
