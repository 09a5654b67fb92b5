"""Interactive work, background work and tables, each with one thread and a cache of its replies.

A key names a piece of work, and all who ask for that key share it.
"""

import math
import sys
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from cachetools import LRUCache

from components.jobs.scheduler import LongWork, long_work

QUICK_SECONDS = 0.05  # work that is estimated to take no longer runs in its request's thread
UNWANTED_SECONDS = 60.0  # long work that nobody has asked about for so long is dropped
# So many requests may wait in their threads, of a pool's 24. Further ones need a `Wait`.
WAITERS = 10
LONG_WAITERS = 6  # of those; the others give up after a short wait
SHORT_WAIT_SECONDS = 0.5
KEY_BYTES = 10_000  # a key may hold a whole link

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
    queued_seconds: float = math.inf  # work that has not begun so long after a request is refused


UPDATES = Limit("costly updates", 3)
SMALL_REQUESTS = Limit("first markers, QR codes and sample tables", 4)
STEPS = Limit("steps of jobs", 24, queued_seconds=2)
SNAPSHOTS = Limit("snapshots ahead", 3)
FILES = Limit("exports", 2)
TABLES = Limit("users’ tables", 2)
LARGE_TABLES = Limit("users’ tables of over 1 MB", 1)
LESSON_VALUES = Limit("values that lessons quote", 4)
_QUICK = Limit("quick work", sys.maxsize)


@dataclass
class _Task:
    key: Hashable
    limit: Limit
    reply: Future[bytes] = field(default_factory=Future)
    collected: threading.Event = field(default_factory=threading.Event)
    asked_at: float = 0
    askers: int = 0
    work: LongWork | None = None


@dataclass
class Wait:
    """Lets a request wait without a thread. If `task` is set when its reply is made, that reply is
    dropped, and the request is made again once the task is done or the deadline has come.
    """

    task: _Task | None = None
    awaited: _Task | None = None  # by the last attempt; its outcome may be in no cache
    deadline: float = math.inf


request_wait: ContextVar[Wait | None] = ContextVar("request_wait", default=None)


@dataclass(eq=False)
class _Queued:
    task: _Task
    run: Callable[[], object]
    seconds_left: float


class Worker:
    """Raises `Busy` where a limit is reached, and `Unfinished` where a request may wait no more."""

    def __init__(self, cache_bytes: int, start_thread: Callable[[], object] | None = None) -> None:
        self._executor = ThreadPoolExecutor(1, initializer=start_thread)
        self._queue: list[_Queued] = []
        self._ran_long_work = False
        self._cache: LRUCache[Hashable, bytes] = LRUCache(
            cache_bytes, lambda reply: len(reply) + KEY_BYTES
        )
        self._tasks: dict[Hashable, _Task] = {}
        self._lock = threading.RLock()
        self._waiters = threading.Semaphore(WAITERS)
        self._long_waiters = threading.Semaphore(LONG_WAITERS)

    def run_here(self, key: Hashable, make: Make) -> bytes:
        """For quick work, which waits for no other."""
        return self._shared(key, _QUICK, lambda task: self._run(task, make, cache=True))

    def run(
        self,
        key: Hashable,
        make: Make,
        limit: Limit,
        *,
        cache: bool = True,
        seconds_left: float = 0,
    ) -> bytes:
        """Work with the fewest `seconds_left` for each who waits goes first, so that most ends."""

        def start(task: _Task) -> None:
            self._enqueue(_Queued(task, partial(self._run, task, make, cache=cache), seconds_left))

        return self._shared(key, limit, start)

    def run_long(self, key: Hashable, make: Make, limit: Limit, *, cache: bool = True) -> bytes:
        """For work that calls `in_background` for each step. It goes on between requests."""

        def coordinate(task: _Task) -> None:
            def run_step(step: Callable[[], Any]) -> Any:
                if time.monotonic() > task.asked_at + UNWANTED_SECONDS:
                    raise Busy
                outcome: Future[Any] = Future()
                self._enqueue(_Queued(task, partial(_settle, outcome, step), 0))
                return outcome.result()

            task.work = LongWork(run_step)
            long_work.set(task.work)
            self._run(task, make, cache=cache, hold_seconds=UNWANTED_SECONDS)

        def start(task: _Task) -> None:
            # An executor's thread would keep the server from stopping until the work was done.
            threading.Thread(target=coordinate, args=[task], daemon=True).start()

        return self._shared(key, limit, start)

    def has_room(self, limit: Limit) -> bool:
        with self._lock:
            under_way = [one.limit.use for one in self._tasks.values() if not one.reply.done()]
        return under_way.count(limit.use) < limit.tasks

    def _enqueue(self, queued: _Queued) -> None:
        with self._lock:
            self._queue.append(queued)
        self._executor.submit(self._run_next)

    def _run_next(self) -> None:
        with self._lock:
            for one in list(self._queue):
                if time.monotonic() > one.task.asked_at + one.task.limit.queued_seconds:
                    self._queue.remove(one)
                    self._forget(one.task)
                    one.task.reply.set_exception(Busy())
            if not self._queue:
                return
            # Two exports would otherwise pass the thread to each other until they were done.
            due = [one for one in self._queue if not (self._ran_long_work and one.task.work)]
            first = min(due or self._queue, key=lambda one: one.seconds_left / one.task.askers)
            self._queue.remove(first)
            self._ran_long_work = first.task.work is not None
        first.run()

    def _shared(self, key: Hashable, limit: Limit, start: Callable[[_Task], None]) -> bytes:
        without_thread = request_wait.get()
        with self._lock:
            is_new = False
            if without_thread and (task := without_thread.awaited) and task.key == key:
                without_thread.awaited = None
            elif not (task := self._tasks.get(key)):
                if key in self._cache:
                    return self._cache[key]
                if not self.has_room(limit):
                    raise Busy
                task = self._tasks[key] = _Task(key, limit)
                is_new = True
            task.asked_at, task.askers = time.monotonic(), task.askers + 1
        deadline = time.monotonic() + limit.seconds
        if without_thread:
            deadline = without_thread.deadline = min(deadline, without_thread.deadline)
        if is_new:
            start(task)
        if waited := self._waiters.acquire(blocking=False):
            self._wait(task, deadline - time.monotonic())
            self._waiters.release()
        if not task.reply.done():
            if without_thread:
                without_thread.task, waited = task, True
            raise Unfinished(task.work.fraction_done if task.work else 0, waited=waited)
        self._forget(task)
        return task.reply.result()

    def _wait(self, task: _Task, seconds: float) -> None:
        finished = wait([task.reply], min(seconds, SHORT_WAIT_SECONDS)).done
        if not finished and self._long_waiters.acquire(blocking=False):
            wait([task.reply], seconds - SHORT_WAIT_SECONDS)
            self._long_waiters.release()

    def _run(self, task: _Task, make: Make, *, cache: bool, hold_seconds: float = 0) -> None:
        """The outcome, even one that is not cached, is held so long for a request to collect."""

        def made() -> bytes:
            reply = bytes(memoryview(make()))  # a serializer's buffer can be far larger
            if cache and len(reply) < 0.8 * self._cache.maxsize:
                with self._lock:
                    self._cache[task.key] = reply
            return reply

        _settle(task.reply, made)
        task.collected.wait(hold_seconds)
        self._forget(task)

    def _forget(self, task: _Task) -> None:
        with self._lock:
            if self._tasks.get(task.key) is task:
                del self._tasks[task.key]
        task.collected.set()


def _settle(outcome: Future[Any], work: Callable[[], object]) -> None:
    try:
        outcome.set_result(work())
    except Exception as problem:
        outcome.set_exception(problem)
