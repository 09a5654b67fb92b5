"""Twenty people ask the Procfile's gunicorn for the lecture's file, while a bystander drags."""

import asyncio
import hashlib
import statistics
import time
from collections.abc import Iterator

import aiohttp
import psutil

from benchmarks.bench_hosts import drag
from benchmarks.timing import Target, versus
from tests.support.servers import procfile_server

FILE, PEOPLE = "export/lessons.html?lesson=tour", 20


async def download(url: str, *, polling: bool = False) -> tuple[float, bytes]:
    """The seconds that it took, and the file's digest, which is empty if it was refused."""
    start, headers = time.perf_counter(), {"Prefer": "respond-async"} if polling else {}
    timeout = aiohttp.ClientTimeout(sock_read=30)  # a proxy's
    async with aiohttp.ClientSession(headers=headers, timeout=timeout) as session:
        while (reply := await session.get(url + FILE)).status == 202:
            await reply.read()
            await asyncio.sleep(0.3)
        digest = hashlib.sha256(await reply.read()).digest()
    return time.perf_counter() - start, digest if reply.status == 200 else b""


async def with_a_class(url: str, workers: list[psutil.Process], alone: float) -> list[Target]:
    usual, beside, peak = statistics.median(await drag(url, 0, "large-ensemble", "", 2)), [], 0

    async def bystander() -> None:
        while not everyone.done():
            beside.extend(await drag(url, len(beside) + 1, "large-ensemble", "", 2))

    everyone = asyncio.gather(*(download(url, polling=one % 2 == 1) for one in range(PEOPLE)))
    dragging = asyncio.create_task(bystander())
    while not dragging.done():
        peak = max(peak, *(worker.memory_info().rss for worker in workers))
        await asyncio.sleep(0.02)
    await dragging
    times, files = zip(*everyone.result(), strict=True)
    later, file = await download(url)
    served, slowest, median = (
        files.count(file) if file else 0,
        max(times),
        statistics.median(beside),
    )
    return [
        Target("people who got the file", served, "half by plain links", at_least=PEOPLE),
        Target("the slowest, over one alone", slowest / alone, versus(slowest, alone), at_most=1.5),
        Target("one who comes later, over it", later / alone, versus(later, alone), at_most=0.05),
        Target("a worker's peak MB", peak / 1e6, f"{len(workers)} workers", at_most=250),
        Target(
            "a bystander's update, over usual", median / usual, versus(median, usual), at_most=4
        ),
    ]


def run() -> Iterator[Target]:
    with procfile_server() as server:
        alone, _ = asyncio.run(download(server.url))
    with procfile_server() as server:
        workers = psutil.Process(server.process.pid).children()
        yield from asyncio.run(with_a_class(server.url, workers, alone))
