"""One simulated member of a lecture hall, who sends the requests that the page would."""

import asyncio
import os
import random
import re
import time
from collections import Counter
from dataclasses import dataclass, field

import aiohttp
import orjson

from tests.support.channels import envelope, first_reply, opened, set_to, snapshots_in

DRAG_SECONDS, CYCLE_SECONDS, UPDATE_GAP, REST_SECONDS = 2, 10, 0.1, 0.25
OVERLOADED_GAP = float(os.environ.get("OVERLOADED_GAP", 0.2))  # 0 for users who do not slow down
BATCH, CURSOR_BATCH, BATCHES_IN_FLIGHT, REACH = 8, 32, 3, 4
FAILURES = (aiohttp.ClientError, TimeoutError, RuntimeError)
# Each view with the sliders that get dragged. Members soon differ, so the cache helps little.
MIX = [
    ("start", "c lambda sigma2"),
    ("large-ensemble", "c lambda sigma2 alpha K T"),
    ("learning-noise", "T c lambda K"),
    ("weights", "sigma2 T c"),
    ("two-groups", "sigma2 lambda1 lambda2 T"),
    ("builder", "sigma2 alpha"),
    ("landscape", "lambda c K alpha"),
    ("learning-curves", "alpha lambda c K"),
    ("large-ensemble", "c lambda sigma2"),
    ("networks", "hidden c K"),
    ("forests", "c K leaf"),
]


@dataclass
class Tally:
    updates: list[float] = field(default_factory=list)  # seconds that each slider update took
    pages: list[float] = field(default_factory=list)
    finished: dict[str, list[float]] = field(default_factory=dict)  # seconds from rest, by job
    rests: Counter[str] = field(default_factory=Counter)  # pauses between drags, by job
    started: Counter[str] = field(default_factory=Counter)  # those in which it showed something
    snapshots: int = 0
    dropped: int = 0  # batches of them
    from_snapshots: int = 0  # moves that they answered
    steps: int = 0
    busy: int = 0
    failures: list[str] = field(default_factory=list)

    def fail(self, failed: ExceptionGroup) -> None:
        self.failures += [f"{type(cause).__name__} {cause}" for cause in failed.exceptions]


class Member:
    def __init__(self, number: int, url: str, tally: Tally) -> None:
        self.url, self.tally, self.random = url, tally, random.Random(number)
        self.view, self.keys = MIX[number % len(MIX)]
        self.state: dict = {}
        self.stops: dict[str, list[str]] = {}
        self.rested_at = 0.0  # when the sliders came, or will come, to rest
        self.shown: dict[str, tuple] = {}  # by job: its latest step's link, if it ended, and when
        self.changed = asyncio.Event()
        self.gap, self.overloaded, self.bytes = UPDATE_GAP, False, 0
        self.batches, self.pause, self.resume_at = 0, 0.5, 0.0

    async def ask(self, channel: str, **request: object) -> dict:
        body = orjson.dumps(envelope(channel, {"view": self.view, **request}))
        headers = {"Content-Type": "application/json"}
        async with self.session.post(
            f"{self.url}api/{channel}", data=body, headers=headers
        ) as reply:
            answer = opened(await reply.read())
        self.count(reply, len(body))
        if "error" in answer:
            raise RuntimeError(answer["error"])
        self.overloaded = answer["overloaded"]
        if channel == "update":
            self.gap = max(UPDATE_GAP, OVERLOADED_GAP * answer["overloaded"])
        return answer.get("reply", answer)

    def count(self, reply: aiohttp.ClientResponse, sent: int = 0) -> None:
        """The bytes that travelled, both ways and with their headers."""
        headers = [*reply.raw_headers, *reply.request_info.headers.items()]
        self.bytes += sum(len(name) + len(value) + 4 for name, value in headers)
        self.bytes += sent + int(reply.headers["Content-Length"])

    async def download_page(self) -> None:
        start = time.perf_counter()
        await self.open(await self.download(self.view))
        self.tally.pages.append(time.perf_counter() - start)

    async def download(self, address: str) -> dict | None:
        """A document and its files. It gives the reply to `open`, if the document holds one."""
        async with self.session.get(self.url + address) as reply:
            document = await reply.text()
        self.count(reply)
        files = set(re.findall(r'(?:src|href)="/([^"]+)"', document))

        async def download(path: str) -> None:
            # Unpacking 6 MB is the phone's work, not this machine's.
            async with self.session.get(self.url + path, auto_decompress=False) as reply:
                await reply.read()
            self.count(reply)

        await asyncio.gather(*map(download, files))
        first = first_reply(document)
        return first and first["reply"]

    async def open(self, page: dict | None = None) -> None:
        page = page or await self.ask("open", path=self.view, query="")
        self.state, main = page["state"], page["state"]["scene"]["figures"][page["view"]["main"]]
        self.cursor = main["layout"]["meta"]["cursor"]
        self.stops = {key: control["stops"] for key, control in page["view"]["controls"].items()}

    async def drag(self, seconds: float, tasks: asyncio.TaskGroup | None = None) -> None:
        """With `tasks`, it also fetches snapshots ahead."""
        stops = self.stops[key := self.random.choice(self.keys.split())]
        position, end = self.first_position(key), time.perf_counter() + seconds
        held: dict[str, dict | None] = {}  # None while it is on its way
        while (start := time.perf_counter()) < end:
            position = min(max(position + self.random.choice((-2, -1, 1, 2)), 0), len(stops) - 1)
            self.rested_at = start + REST_SECONDS
            if tasks and (batch := self.next_batch(key, position, held)):
                tasks.create_task(self.fetch_ahead(key, batch, held))
            if snapshot := held.get(stops[position]):
                self.state = snapshot
                self.tally.from_snapshots += 1
            else:
                intents = set_to({key: stops[position]})
                reply = await self.ask("update", link=self.state["link"], intents=intents)
                self.state = self.state if "busy" in reply else reply
                self.tally.updates.append(time.perf_counter() - start)
            self.changed.set()
            await asyncio.sleep(start + self.gap - time.perf_counter())

    def first_position(self, key: str) -> int:
        return self.random.randrange(len(self.stops[key]))

    def is_drawn_slowly(self) -> bool:
        return any(order["essential"] for order in self.state["jobs"])

    def next_batch(self, key: str, position: int, held: dict) -> list[str]:
        waits = self.batches >= BATCHES_IN_FLIGHT or time.perf_counter() < self.resume_at
        if waits or self.is_drawn_slowly():
            return []
        stops = self.stops[key]
        missing = sorted((abs(k - position), s) for k, s in enumerate(stops) if s not in held)
        if key in self.cursor:
            return [stop for _, stop in missing[:CURSOR_BATCH]]
        return [stop for _, stop in missing[:BATCH]] if missing and missing[0][0] <= REACH else []

    async def fetch_ahead(self, key: str, batch: list[str], held: dict) -> None:
        held |= dict.fromkeys(batch)
        self.batches += 1
        reply = await self.ask("ahead", link=self.state["link"], key=key, stops=batch)
        self.batches -= 1
        found = snapshots_in(reply) if "snapshots" in reply else []
        held |= zip(batch, found, strict=False)
        for stop in batch[len(found) :]:
            if stop in held and not held[stop]:
                del held[stop]
        self.tally.snapshots += len(found)
        self.tally.dropped += not found
        self.resume_at = 0 if found else time.perf_counter() + self.pause
        self.pause = 0.5 if found else min(2 * self.pause, 20)

    async def work(self) -> None:
        """Chain the view's jobs, as the page does: markers after a rest, maps at once."""
        progresses, finished, refusals = {}, {}, 0
        while orders := self.orders():
            waiting = [order for order in orders if finished.get(order["job"]) != order["link"]]
            order = (waiting or orders)[0]
            job, link = order["job"], order["link"]
            before, progress = progresses.get(job, (None, None))
            progress = progress if before == link else None
            if not waiting:
                self.changed.clear()
                await self.changed.wait()
            elif not order["essential"] and (wait := self.rested_at - time.perf_counter()) > 0:
                await asyncio.sleep(min(wait, UPDATE_GAP))
            elif (reply := await self.ask("work", link=link, job=job, progress=progress)).get(
                "busy"
            ):
                self.tally.busy, refusals = self.tally.busy + 1, refusals + 1
                await self.back_off(refusals)
            else:
                self.tally.steps, refusals = self.tally.steps + 1, 0
                progresses[job] = link, None if reply["done"] else reply["progress"]
                finished[job] = link if reply["done"] else None
                self.shown[job] = link, reply["done"], time.perf_counter()

    async def back_off(self, refusals: int) -> None:
        await asyncio.sleep(min(0.15 * 2**refusals, 3) * (0.5 + self.random.random()))

    def orders(self) -> list[dict]:
        """The jobs that run without scrolling down, the essential one first."""
        return [order for order in self.state["jobs"] if not order["shown_in"]]

    def note_outcome(self) -> None:
        for order in self.orders():
            self.tally.rests[job := order["job"]] += 1
            link, done, shown_at = self.shown.get(job, (None, False, 0.0))
            self.tally.started[job] += link == order["link"]
            if done and link == order["link"]:
                took = max(shown_at - self.rested_at + REST_SECONDS, 0)
                self.tally.finished.setdefault(job, []).append(took)

    def connect(self) -> aiohttp.ClientSession:
        self.session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=6),
            headers={"Accept-Encoding": "gzip, br, zstd"},
            timeout=aiohttp.ClientTimeout(30),
            raise_for_status=True,
        )
        return self.session

    async def attend(self, arrival: float, cycles: int) -> None:
        await asyncio.sleep(arrival)
        try:
            async with self.connect(), asyncio.TaskGroup() as tasks:
                await self.download_page()
                working = tasks.create_task(self.work())
                for _ in range(cycles):
                    await self.drag(DRAG_SECONDS, tasks)
                    await asyncio.sleep(CYCLE_SECONDS - DRAG_SECONDS)
                    self.note_outcome()
                working.cancel()
        except* FAILURES as failed:
            self.tally.fail(failed)
