"""Keep slow work from starving the sliders: one step at a time, a short queue, and a cache."""

import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from cachetools import LRUCache

CACHE_BYTES = 24_000_000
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
        # The overhead keeps a crowd of tiny entries bounded too.
        self._cache: LRUCache[Hashable, bytes] = LRUCache(CACHE_BYTES, lambda v: len(v) + 10_000)
        self._cache_lock = threading.Lock()

    def step(self, key: Hashable, work: Callable[[], bytes], *, may_wait: bool) -> bytes:
        """The result of `work`, computed once for each `key`."""
        if (known := self._recall(key)) is not None:
            return known
        with _held(self._places, 0), _held(self._running, _PATIENCE_SECONDS if may_wait else 0):
            return self._recall(key) or self._remember(key, work())

    def long(self, key: Hashable, work: Callable[[], bytes]) -> bytes:
        """Like `step`, for `work` that takes a `turn` for each of its own steps."""
        if (known := self._recall(key)) is not None:
            return known
        with self.long_place():
            return self._remember(key, work())

    @contextmanager
    def long_place(self) -> Iterator[None]:
        with _held(self._long_places, 0):
            yield

    @contextmanager
    def turn(self) -> Iterator[None]:
        with _held(self._running, _LONG_PATIENCE_SECONDS):
            yield

    def _recall(self, key: Hashable) -> bytes | None:
        with self._cache_lock:
            return self._cache.get(key)

    def _remember(self, key: Hashable, result: bytes) -> bytes:
        if len(result) < CACHE_BYTES / 4:
            with self._cache_lock:
                self._cache[key] = result
        return result


@contextmanager
def _held(lock: "threading.Lock | threading.Semaphore", patience: float) -> Iterator[None]:
    if not lock.acquire(timeout=patience):
        raise Busy
    try:
        yield
    finally:
        lock.release()


SLOW = SlowLane()
