"""Keep slow work from starving the sliders: one step at a time, in slices, with a short queue."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

SLICE_SECONDS = 0.005
QUEUE_PLACES = 3  # steps that may run or wait
LONG_PLACES = 2  # exports and tables, which take many steps or one long one
_PATIENCE_SECONDS = 0.5
_LONG_PATIENCE_SECONDS = 5
_LONGEST_PAUSE_SECONDS = 0.05  # so that slow work still creeps on under any load

Turn = Callable[[], AbstractContextManager[None]]  # held during each step of slow work

# Outside a scheduler, as in a test, slow work never pauses.
_pause: ContextVar[Callable[[], None]] = ContextVar("pause", default=lambda: None)


class Busy(Exception):
    """The worker has no room now; the page says so and asks again."""


class Scheduler:
    """One for each application. Its places add up to fewer than the server's threads."""

    def __init__(self) -> None:
        self._running = threading.Lock()
        self._places = threading.Semaphore(QUEUE_PLACES)
        self._long_places = threading.Semaphore(LONG_PLACES)
        self._calm = threading.Condition()
        self._urgent = 0

    @contextmanager
    def urgent(self) -> Iterator[None]:
        """Slow work pauses while this is held."""
        with self._calm:
            self._urgent += 1
        try:
            yield
        finally:
            with self._calm:
                self._urgent -= 1
                if not self._urgent:
                    self._calm.notify_all()

    @contextmanager
    def step(self, *, may_wait: bool) -> Iterator[None]:
        with _held(self._places, 0), self._run(_PATIENCE_SECONDS if may_wait else 0):
            yield

    def long_place(self) -> AbstractContextManager[None]:
        """For work that takes a `turn` for each of its own steps."""
        return _held(self._long_places, 0)

    @contextmanager
    def turn(self) -> Iterator[None]:
        with self._run(_LONG_PATIENCE_SECONDS):
            yield
        time.sleep(0.001)  # locks are not fair: let a waiting step in before the next turn

    @contextmanager
    def _run(self, patience: float) -> Iterator[None]:
        with _held(self._running, patience):
            token = _pause.set(self._give_way)
            try:
                yield
            finally:
                _pause.reset(token)

    def _give_way(self) -> None:
        with self._calm:
            self._calm.wait_for(lambda: not self._urgent, _LONGEST_PAUSE_SECONDS)


def slices(count: int, seconds_each: float) -> Iterator[tuple[int, int]]:
    """Split `count` items into (first, how many), pausing before each slice while others wait."""
    size = max(1, round(SLICE_SECONDS / seconds_each))
    for first in range(0, count, size):
        _pause.get()()
        yield first, min(size, count - first)


@contextmanager
def _held(lock: "threading.Lock | threading.Semaphore", patience: float) -> Iterator[None]:
    if not lock.acquire(timeout=patience):
        raise Busy
    try:
        yield
    finally:
        lock.release()
