"""A lecture hall against the Procfile's gunicorn, on loopback: `make load`. It stops by itself."""

import asyncio
import contextlib
import gc
import resource
import sys
from collections import Counter

import numpy as np
import psutil

from benchmarks.hall import MIX, Member, Tally
from benchmarks.timing import Target, versus
from components.framework.view import STATUS
from tests.support.servers import Server, procfile_server

ARRIVAL_SECONDS = 10
CYCLES = 6
TIME_LIMIT_SECONDS = 120


async def unloaded_median(url: str) -> float:
    tally = Tally()
    for number in range(len(MIX)):
        member = Member(number, url, tally)
        async with member.connect():
            await member.download_page()
            await member.drag(1.5)
    return float(np.median(tally.updates))


async def fill_hall(server: Server, users: int) -> tuple[Tally, list[float]]:
    """What the users saw, and the largest worker's megabytes for each second."""
    tally, memory = Tally(), []
    attending = asyncio.gather(
        *(
            Member(n, server.url, tally).attend(ARRIVAL_SECONDS * n / users, CYCLES)
            for n in range(users)
        )
    )
    while not attending.done() and len(memory) < TIME_LIMIT_SECONDS:
        workers = psutil.Process(server.process.pid).children()
        memory.append(max(worker.memory_info().rss for worker in workers) / 1e6)
        await asyncio.sleep(1)
    attending.cancel()
    with contextlib.suppress(asyncio.CancelledError):
        await attending
    return tally, memory


def report(users: int, *, judged: bool) -> int:
    with procfile_server() as server:
        unloaded = asyncio.run(unloaded_median(server.url))
        tally, memory = asyncio.run(fill_hall(server, users))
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
    targets = [
        Target(
            "failed requests", len(tally.failures), str(dict(Counter(tally.failures))), at_most=0
        ),
        Target("p95 over the unloaded median", p95 / unloaded, versus(p95, unloaded), at_most=25),
        Target("share of pauses with markers", marked / pauses, f"of {pauses}", at_least=0.9),
        Target("a worker's peak MB", last, f"{half:.0f} MB halfway", at_most=250),
        Target("its growth in the second half", last / half, "peak over peak", at_most=1.1),
    ]
    for target in targets:
        print(
            f"  {target}" if judged else f"  {target.work}: {target.value:.3g} ({target.detail})",
            flush=True,
        )
    return sum(judged and not target.met for target in targets)


if __name__ == "__main__":
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 20_000), most))
    gc.disable()  # the generator shares the cores with the workers
    halls = [int(users) for users in sys.argv[1:]] or [100, 1000]
    sys.exit(sum(report(users, judged=users <= 100) for users in halls) > 0)
