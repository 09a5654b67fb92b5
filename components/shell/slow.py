"""Keep slow work from starving the sliders: one step at a time, a short queue, and a cache."""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from components.shell.cache import ReplyCache

CACHE_BYTES = 16_000_000
QUEUE_PLACES = 3  # steps that may run or wait
LONG_PLACES = 2  # exports and tables, which take many steps or one long one
_PATIENCE_SECONDS = 0.5
_LONG_PATIENCE_SECONDS = 5


class Busy(Exception):
    """The worker has no room now; the page says so and asks again."""


class SlowLane:
    """One for each process. Its places add up to fewer than the server's threads."""

    def __init__(self) -> None:
        self._running = threading.Lock()
        self._places = threading.Semaphore(QUEUE_PLACES)
        self._long_places = threading.Semaphore(LONG_PLACES)
        self.cache = ReplyCache(CACHE_BYTES)

    def step(self, key: Hashable, work: Callable[[], bytes], *, may_wait: bool) -> bytes:
        """The result of `work`, computed once for each `key`."""
        if (known := self.cache.known(key)) is not None:
            return known
        with _held(self._places, 0), _held(self._running, _PATIENCE_SECONDS if may_wait else 0):
            return self.cache.get(key, work)

    def long(self, key: Hashable, work: Callable[[], bytes]) -> bytes:
        """Like `step`, for `work` that takes a `turn` for each of its own steps."""
        if (known := self.cache.known(key)) is not None:
            return known
        with self.long_place():
            return self.cache.get(key, work)

    @contextmanager
    def long_place(self) -> Iterator[None]:
        with _held(self._long_places, 0):
            yield

    @contextmanager
    def turn(self) -> Iterator[None]:
        with _held(self._running, _LONG_PATIENCE_SECONDS):
            yield
        time.sleep(0.001)  # locks are not fair: let a waiting step in before the next turn


@contextmanager
def _held(lock: "threading.Lock | threading.Semaphore", patience: float) -> Iterator[None]:
    if not lock.acquire(timeout=patience):
        raise Busy
    try:
        yield
    finally:
        lock.release()


SLOW = SlowLane()
