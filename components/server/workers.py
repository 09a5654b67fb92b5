"""Interactive work, background work and tables, each with one thread and a cache of its replies.

A key names a piece of work, and all who ask for that key share it.
"""

import sys
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from typing import Any

from cachetools import LRUCache

from components.jobs.scheduler import LongWork, long_work

QUICK_SECONDS = 0.05  # work that is estimated to take no longer runs in its request's thread
UNWANTED_SECONDS = 60.0  # long work that nobody has asked about for so long is dropped
# A waiting request holds one of a pool's 24 threads, so each kind of work has few of them.
WAITERS = 10
LONG_WAITERS = 6  # of those; the others give up after a short wait
SHORT_WAIT_SECONDS = 0.5
_KEY_BYTES = 10_000  # a key may hold a whole link

Make = Callable[[], bytes]


class Busy(Exception):
    """The worker has no room now; the page says so and asks again."""


class Unfinished(Busy):
    """The work goes on. Ask again."""

    def __init__(self, fraction_done: float, *, waited: bool) -> None:
        self.fraction_done, self.waited = fraction_done, waited


@dataclass(frozen=True)
class Limit:
    """Each use has its own, so that exports, say, cannot crowd out a lesson."""

    use: str
    tasks: int  # running or queued
    seconds: float = 22  # that a request waits, of a proxy's 30


UPDATES = Limit("costly updates", 3)
SMALL_REQUESTS = Limit("first markers, QR codes and sample tables", 4)
STEPS = Limit("steps of jobs", 3)
SNAPSHOTS = Limit("snapshots ahead", 3)
FILES = Limit("exports", 2)
TABLES = Limit("users’ tables", 2)
LARGE_TABLES = Limit("users’ tables of over 1 MB", 1)
LESSON_VALUES = Limit("values that lessons quote", 4)
_QUICK = Limit("quick work", sys.maxsize)


@dataclass
class _Task:
    use: str
    reply: Future[bytes] = field(default_factory=Future)
    collected: threading.Event = field(default_factory=threading.Event)
    asked_at: float = 0
    work: LongWork | None = None


class Worker:
    """Raises `Busy` where a limit is reached, and `Unfinished` where a request may wait no more."""

    def __init__(self, cache_bytes: int, start_thread: Callable[[], object] | None = None) -> None:
        self._executor = ThreadPoolExecutor(1, initializer=start_thread)
        self._cache: LRUCache[Hashable, bytes] = LRUCache(
            cache_bytes, lambda reply: len(reply) + _KEY_BYTES
        )
        self._tasks: dict[Hashable, _Task] = {}
        self._lock = threading.RLock()
        self._waiters = threading.Semaphore(WAITERS)
        self._long_waiters = threading.Semaphore(LONG_WAITERS)

    def run_here(self, key: Hashable, make: Make) -> bytes:
        """For quick work, which waits for no other."""
        return self._shared(key, _QUICK, lambda task: self._run(key, task, make, cache=True))

    def run(self, key: Hashable, make: Make, limit: Limit, *, cache: bool = True) -> bytes:
        def start(task: _Task) -> None:
            self._executor.submit(self._run, key, task, make, cache=cache)

        return self._shared(key, limit, start)

    def run_long(self, key: Hashable, make: Make, limit: Limit, *, cache: bool = True) -> bytes:
        """For work that calls `in_background` for each step. It goes on between requests."""

        def coordinate(task: _Task) -> None:
            def run_step(step: Callable[[], Any]) -> Any:
                if time.monotonic() > task.asked_at + UNWANTED_SECONDS:
                    raise Busy
                return self._executor.submit(step).result()

            task.work = LongWork(run_step)
            long_work.set(task.work)
            self._run(key, task, make, cache=cache, hold_seconds=UNWANTED_SECONDS)

        def start(task: _Task) -> None:
            # An executor's thread would keep the server from stopping until the work was done.
            threading.Thread(target=coordinate, args=[task], daemon=True).start()

        return self._shared(key, limit, start)

    def has_room(self, limit: Limit) -> bool:
        with self._lock:
            under_way = [one.use for one in self._tasks.values() if not one.reply.done()]
        return under_way.count(limit.use) < limit.tasks

    def _shared(self, key: Hashable, limit: Limit, start: Callable[[_Task], None]) -> bytes:
        with self._lock:
            if is_new := key not in self._tasks:
                if key in self._cache:
                    return self._cache[key]
                if not self.has_room(limit):
                    raise Busy
                self._tasks[key] = _Task(limit.use)
            task = self._tasks[key]
            task.asked_at = time.monotonic()
        if is_new:
            start(task)
        if waited := self._waiters.acquire(blocking=False):
            self._wait(task, limit.seconds)
            self._waiters.release()
        if not task.reply.done():
            raise Unfinished(task.work.fraction_done if task.work else 0, waited=waited)
        self._forget(key, task)
        return task.reply.result()

    def _wait(self, task: _Task, seconds: float) -> None:
        finished = wait([task.reply], SHORT_WAIT_SECONDS).done
        if not finished and self._long_waiters.acquire(blocking=False):
            wait([task.reply], seconds - SHORT_WAIT_SECONDS)
            self._long_waiters.release()

    def _run(
        self, key: Hashable, task: _Task, make: Make, *, cache: bool, hold_seconds: float = 0
    ) -> None:
        """The outcome, even one that is not cached, is held so long for a request to collect."""
        try:
            reply = bytes(memoryview(make()))  # a serializer's buffer can be far larger
            if cache and len(reply) < 0.8 * self._cache.maxsize:
                with self._lock:
                    self._cache[key] = reply
            task.reply.set_result(reply)
        except Exception as problem:
            task.reply.set_exception(problem)
        task.collected.wait(hold_seconds)
        self._forget(key, task)

    def _forget(self, key: Hashable, task: _Task) -> None:
        with self._lock:
            if self._tasks.get(key) is task:
                del self._tasks[key]
        task.collected.set()
