"""A simulated class, whose members open the same addresses within seconds of each other."""

import asyncio
import contextlib
import itertools
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass, field

from benchmarks.hall import FAILURES, OVERLOADED_GAP, REST_SECONDS, Member, Tally

SPREAD_SECONDS = 2  # within which all open an address
# The lecturer moves on once all have their results, and at the latest after so many seconds.
STEP_SECONDS, PLAY_SECONDS = 20, 20  # the second is added for a step that is played
EXPLORERS = 10  # at each step, one in so many then drags a slider
EXPLORING_SECONDS = 0.5
FRAME_SECONDS = 0.09  # of Play, at least


@dataclass
class Job:
    """As in `assets/scripts/core/jobs.js`."""

    order: dict
    checkpoints: list[dict] = field(default_factory=list)
    steps: int = 0
    done: bool = False


@dataclass
class StepOutcome:
    view: str = ""
    shown: list[float] = field(default_factory=list)  # seconds until each had the step's results
    missed: set[int] = field(default_factory=set)  # members who lacked anything when it ended


class Follower(Member):
    """Unlike a `Member`, it changes views and goes back in time, so it keeps checkpoints."""

    def __init__(self, number: int, url: str, tally: Tally) -> None:
        super().__init__(number, url, tally)
        self.number, self.page = number, {}
        self.jobs: dict[tuple[str, int], Job] = {}
        self.stepped = asyncio.Event()

    async def insist(self, channel: str, **request: object) -> dict:
        refusals = 0
        while (reply := await self.ask(channel, **request)).get("busy"):
            self.tally.busy, refusals = self.tally.busy + 1, refusals + 1
            await self.back_off(refusals)
        return reply

    async def go(self, address: str) -> None:
        path, _, query = address.partition("?")
        page = None if self.page else await self.download(address)
        self.page = page = page or await self.insist("open", path=path, query=f"?{query}")
        self.view, self.state, self.jobs = page["view"]["name"], page["state"], {}
        if page["view"]["main"]:
            layout = self.state["scene"]["figures"].get(page["view"]["main"], {}).get("layout")
            self.cursor = layout["meta"]["cursor"] if layout else []
        self.stops = {key: control["stops"] for key, control in page["view"]["controls"].items()}

    def unfinished(self) -> list[Job]:
        """Of the jobs in sight, with whatever still holds of those for earlier settings."""
        jobs = {}
        for order in self.state["jobs"]:
            if order["shown_in"] and self.page["view"]["main"] not in order["shown_in"]:
                continue
            job = self.jobs.get(name := (order["job"], order["pinned"]))
            if not job or job.order["progress_link"] != order["progress_link"]:
                job = Job(order)
            jobs[name] = job if job.order["link"] == order["link"] else Job(order, job.checkpoints)
        self.jobs = jobs
        waiting = (job for job in jobs.values() if not job.done)
        return sorted(waiting, key=lambda job: (not job.order["essential"], job.steps))

    async def work(self) -> None:
        refusals = 0
        while True:
            start, job = time.perf_counter(), next(iter(self.unfinished()), None)
            if not job:
                self.changed.clear()
                await self.changed.wait()
            elif not job.order["essential"] and start < self.rested_at:
                await asyncio.sleep(self.rested_at - start)
            elif await self.take_step(job):
                self.tally.steps, refusals = self.tally.steps + 1, 0
                self.stepped.set()
                await self.keep_gap(start)
            else:
                self.tally.busy, refusals = self.tally.busy + 1, refusals + 1
                await self.back_off(refusals)

    async def take_step(self, job: Job) -> bool:
        until = job.order["until"]
        usable = (one for one in job.checkpoints if until is None or one["position"] <= until)
        progress = max(usable, key=lambda one: one["position"], default=None)
        named = {key: job.order[key] for key in ("job", "link", "pinned")}
        if (reply := await self.ask("work", **named, progress=progress)).get("busy"):
            return False
        job.checkpoints += filter(None, [reply["progress"]])
        job.steps, job.done = job.steps + 1, reply["done"]
        return True

    async def keep_gap(self, start: float) -> None:
        await asyncio.sleep(start + OVERLOADED_GAP * self.overloaded - time.perf_counter())

    async def results(self, *, essential: bool = False) -> None:
        self.changed.set()
        while any(job.order["essential"] or not essential for job in self.unfinished()):
            self.stepped.clear()
            await self.stepped.wait()

    async def play(self) -> None:
        key = self.page["view"]["timeline"]
        cap = self.page["view"]["controls"][key]["cap"]
        end = self.state["values"][cap] if cap else self.stops[key][-1]
        onward = {"type": "run", "command": "step"}
        rewind = {"type": "set", "key": key, "text": "0"}
        first = rewind if self.state["values"][key] == end else onward
        for intent in itertools.chain([first], itertools.repeat(onward)):
            start = time.perf_counter()
            self.rested_at = start + REST_SECONDS
            self.state = await self.insist("update", link=self.state["link"], intents=[intent])
            await self.results(essential=True)
            if self.state["values"][key] == end:
                return
            await asyncio.sleep(start + FRAME_SECONDS - time.perf_counter())
            await self.keep_gap(start)

    def first_position(self, key: str) -> int:
        value = float(self.state["values"][key].split(",")[0])
        stops = [float(stop) for stop in self.stops[key]]
        return stops.index(value) if value in stops else sum(stop < value for stop in stops)

    async def explore(self, tasks: asyncio.TaskGroup) -> None:
        """It drags one of the sliders that the step offers, from where that stands."""
        offered = self.page["lesson"]["controls"]
        keys = list(self.stops)[:4] if offered is None else offered
        self.keys = " ".join(key for key in keys if self.stops.get(key))
        if self.keys:
            await self.drag(EXPLORING_SECONDS, tasks)

    async def follow(self, address: str, number: int, outcome: StepOutcome) -> None:
        outcome.missed.add(self.number)
        limit = asyncio.timeout(STEP_SECONDS)
        try:
            async with limit:
                await asyncio.sleep(self.random.uniform(0, SPREAD_SECONDS))
                start = time.perf_counter()
                await self.go(address)
                outcome.view = self.view
                async with self.working() as tasks:
                    await self.results()
                    outcome.shown.append(time.perf_counter() - start)
                    if self.page["lesson"]["action"] == "play" and self.page["view"]["timeline"]:
                        limit.reschedule(limit.when() + PLAY_SECONDS)
                        await self.play()
                    if (self.number + number) % EXPLORERS == 0:
                        await self.explore(tasks)
                    await self.results()
            outcome.missed.remove(self.number)
        except* FAILURES as failed:
            if not limit.expired():
                self.tally.fail(failed)

    @contextlib.asynccontextmanager
    async def working(self) -> AsyncIterator[asyncio.TaskGroup]:
        async with asyncio.TaskGroup() as tasks:
            chaining = tasks.create_task(self.work())
            yield tasks
            chaining.cancel()


@contextlib.asynccontextmanager
async def _class_of(url: str, tally: Tally, users: int) -> AsyncIterator[list[Follower]]:
    members = [Follower(number, url, tally) for number in range(users)]
    async with contextlib.AsyncExitStack() as sessions:
        for member in members:
            await sessions.enter_async_context(member.connect())
        yield members


async def follow_lesson(url: str, tally: Tally, users: int, name: str) -> list[StepOutcome]:
    steps, addresses = [], [f"?lesson={name}&step=1"]
    async with _class_of(url, tally, users) as members:
        while len(steps) < len(addresses):
            address, outcome = addresses[len(steps)], StepOutcome()
            await asyncio.gather(*(one.follow(address, len(steps), outcome) for one in members))
            steps.append(outcome)
            addresses = members[0].page["lesson"]["addresses"]
    return steps


async def open_together(url: str, tally: Tally, users: int, address: str) -> tuple[float, int]:
    """The most seconds and the most bytes that anyone needed for all results."""

    async def seconds(member: Follower) -> float:
        await asyncio.sleep(SPREAD_SECONDS * member.number / users)
        start = time.perf_counter()
        try:
            await member.go(address)
            async with member.working():
                await member.results()
        except* FAILURES as failed:
            tally.fail(failed)
        return time.perf_counter() - start

    async with _class_of(url, tally, users) as members:
        slowest = max(await asyncio.gather(*map(seconds, members)))
    return slowest, max(member.bytes for member in members)
