"""Two gunicorn workers on loopback, while five people send tables near the limit at once.

It reads memory from /proc, and so needs Linux. `TABLES=wide,blend` runs only those cases.
"""

import asyncio
import base64
import io
import os
import random
import re
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

import aiohttp
import numpy as np
import orjson
import psutil

from benchmarks.bench_forecast import as_csv, as_workbook
from benchmarks.hall import Member, Tally
from benchmarks.timing import Target, versus
from tests.support.servers import procfile_server
from theory.types import Array

PEOPLE, MOST_SECONDS = 5, 240
SEEDS = count(1)  # so that no forest comes from a cache


def digits(rows: int, columns: int) -> Array:
    return np.random.default_rng(0).integers(0, 10, (rows, columns)).astype(np.float64)


def predictions(rows: int, columns: int) -> Array:
    """The first column is the truth."""
    table = np.random.default_rng(0).normal(size=(rows, columns))
    table[:, 1:] += table[:, :1]
    return table


# The file, the request's task and link, and how the file is read.
CASES: dict[str, tuple[Callable[[], bytes], str, str, dict[str, str]]] = {
    "long": (lambda: as_csv(predictions(50_000, 19), "%.7f"), "read", "", {}),
    "digits": (lambda: as_csv(digits(50_000, 100), "%d"), "read", "model=trees", {}),
    "wide": (lambda: as_csv(digits(5_000, 1_000), "%d"), "check", "", {}),
    "blend": (lambda: as_csv(predictions(50_000, 19), "%.7f"), "read", "", {}),
    "workbook": (lambda: as_workbook(predictions(50_000, 15)), "read", "", {"target": "column 1"}),
    "workbook-digits": (
        lambda: as_workbook(digits(50_000, 29).astype(int)),
        "read",
        "",
        {"target": "column 1"},
    ),
}


def megabytes(master: psutil.Process) -> float:
    """Of gunicorn and all that it started. A page that they share counts once.

    The libraries' files count in full, even if other programs have them open too.
    """
    own = files = 0
    for process in (master, *master.children(recursive=True)):
        with suppress(OSError):  # it has just ended
            text = Path(f"/proc/{process.pid}/smaps_rollup").read_text()
            own += sum(map(int, re.findall(r"Pss_(?:Anon|Shmem): +(\d+)", text)))
            text = Path(f"/proc/{process.pid}/status").read_text()
            files = max(files, sum(map(int, re.findall(r"RssFile:\s+(\d+)", text))))
    return (own + files) * 1024 / 1e6


async def forest(url: str) -> float:
    """The seconds until a new forest is whole. A new connection may reach either worker."""
    member, start = Member(0, url, Tally()), time.perf_counter()
    member.view, link, reply = "forests", f"seed={next(SEEDS)}", {}
    async with member.connect():
        (order, *_) = (await member.ask("update", link=link))["jobs"]
        while not reply.get("done"):
            step = await member.ask(
                "work", link=link, job=order["job"], progress=reply.get("progress")
            )
            if "busy" in step:
                await asyncio.sleep(0.3)
            else:
                reply = step
    return time.perf_counter() - start


async def upload(url: str, body: bytes) -> None:
    """Sends it again while the server is busy, after the page's own waits."""
    headers = {"Content-Type": "application/json"}
    async with aiohttp.ClientSession(headers=headers) as session:
        for failures in count(1):
            async with session.post(f"{url}api/table", data=io.BytesIO(body)) as sent:
                answer = {"busy": True} if sent.status == 503 else await sent.json()
            if "busy" not in answer:
                break
            await asyncio.sleep(min(0.15 * 2**failures, 3) * (0.5 + random.random()))
    if problem := answer.get("error") or answer["reply"]["refusal"]:
        raise RuntimeError(problem)


async def measured(url: str, master: psutil.Process, bodies: list[bytes]) -> tuple[float, ...]:
    """The peak megabytes, the slowest forest beside the tables, the usual one, and all seconds."""
    for _ in range(4):  # both workers have grown forests, as in a class
        await asyncio.gather(*(forest(url) for _ in range(3)))
    usual = statistics.median([await forest(url) for _ in range(9)])
    start, beside = time.perf_counter(), []
    uploads = asyncio.gather(*(upload(url, body) for body in bodies))

    def peak() -> float:
        most = 0.0
        while not uploads.done() and time.perf_counter() < start + MOST_SECONDS:
            most = max(most, megabytes(master))
            time.sleep(0.05)
        return most

    watching = asyncio.create_task(asyncio.to_thread(peak))
    async with asyncio.timeout(MOST_SECONDS):
        while not uploads.done():
            await asyncio.sleep(0.5)
            beside.append(await forest(url))
    uploads.result()
    return (
        await watching,
        max(beside),
        statistics.median(beside),
        usual,
        time.perf_counter() - start,
    )


def run() -> Iterator[Target]:
    for name in os.environ.get("TABLES", ",".join(CASES)).split(","):
        content, task, link, options = CASES[name]
        source = {
            "file": base64.b64encode(content()).decode(),
            "target": "x0",
            "task": "numbers",
        } | options
        request = {"link": link, "task": task, "holds": "blend" if name == "blend" else "forecast"}
        bodies = [
            orjson.dumps(request | {"source": source | {"filename": str(person)}})
            for person in range(PEOPLE)
        ]
        with procfile_server(2) as server:
            master = psutil.Process(server.process.pid)
            peak, slowest, median, usual, seconds = asyncio.run(
                measured(server.url, master, bodies)
            )
        detail = f"{PEOPLE} tables answered in {seconds:.0f} s"
        yield Target(f"{name}: the server's peak MB", peak, detail, at_most=512)
        detail = f"{versus(slowest, usual)}; the median is {median * 1e3:.3g} ms"
        yield Target(
            f"{name}: the slowest forest, in usual ones", slowest / usual, detail, at_most=3
        )
