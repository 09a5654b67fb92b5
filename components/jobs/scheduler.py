"""Share one worker between sliders, slow work and snapshots fetched ahead, in that order."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

SLICE_SECONDS = 0.005
QUICK_SECONDS = 0.05  # an update or a first step that is estimated to take longer is costly
LONG_PLACES = 2  # exports and tables, which take many steps or one long one
_PATIENCE_SECONDS = 0.5
_LONG_PATIENCE_SECONDS = 5
_LONGEST_PAUSE_SECONDS = 0.05  # so that slow work still creeps on under any load
_CROWD = 3  # urgent requests at once: more than one person makes
_OVERLOAD = 4  # so many that they mostly wait for each other
_REMEMBERED_SECONDS = 1  # either counts for so long

Turn = Callable[[], AbstractContextManager[None]]  # held during each step of slow work

# Outside a scheduler, as in a test, slow work never pauses.
_pause: ContextVar[Callable[[], object]] = ContextVar("pause", default=lambda: None)


class Busy(Exception):
    """The worker has no room now; the page says so and asks again."""


class _Queue:
    """One piece of work runs at a time. Those that wait hold a thread, so they are few."""

    def __init__(self, places: int) -> None:
        self.running = threading.Lock()
        self._places = threading.Semaphore(places)

    @contextmanager
    def entered(self, patience: float) -> Iterator[None]:
        with _held(self._places, 0), _held(self.running, patience):
            yield


class Waiters:
    """Requests that wait for someone else's work. Each holds a thread, so few may wait long."""

    def __init__(self, places: int, moment: float, patience: float) -> None:
        self._places, self._moment, self._patience = threading.Semaphore(places), moment, patience

    def wait(self, finished: Callable[[float], object]) -> bool:
        """`finished` waits up to so many seconds. Raises `Busy` if there is no place to go on."""
        if finished(self._moment):
            return True
        with _held(self._places, 0):
            return bool(finished(self._patience))


class Scheduler:
    """One for each application. Its queues hold fewer requests than the server has threads."""

    def __init__(self) -> None:
        self._costly_updates = _Queue(3)
        self._small_requests = _Queue(2)
        self._first_steps = _Queue(3)
        self._steps = _Queue(3)
        self._batches = _Queue(3)
        self._long_places = threading.Semaphore(LONG_PLACES)
        self._lesson_places = threading.Semaphore(4)
        self._calm = threading.Condition()
        self._urgent = 0
        self._crowded_until = self._overloaded_until = 0.0

    @contextmanager
    def urgent(self) -> Iterator[None]:
        """Slow work pauses while this is held."""
        with self._calm:
            self._urgent += 1
            if self._urgent >= _CROWD:
                self._note_crowd()
            if self._urgent >= _OVERLOAD:
                self._overloaded_until = self._crowded_until
        try:
            yield
        finally:
            with self._calm:
                self._urgent -= 1
                if not self._urgent:
                    self._calm.notify_all()

    def costly_update(self) -> AbstractContextManager[None]:
        """One at a time bounds their memory, and leaves room for everyone else's sliders."""
        return self._costly_updates.entered(_LONG_PATIENCE_SECONDS)

    def small_request(self) -> AbstractContextManager[None]:
        """For a QR code or a sample table, which should not wait for exports."""
        return self._small_requests.entered(_LONG_PATIENCE_SECONDS)

    @contextmanager
    def first_step(self) -> Iterator[None]:
        """A quick step that shows the first markers waits for no slow work, and never pauses."""
        with self._first_steps.entered(_PATIENCE_SECONDS), self.urgent():
            yield

    @contextmanager
    def step(self, *, may_wait: bool) -> Iterator[None]:
        if not may_wait and self.is_overloaded():
            raise Busy
        try:
            with self._steps.entered(_PATIENCE_SECONDS if may_wait else 0), self._pausing():
                yield
        except Busy:
            self._note_crowd()
            raise

    def long_place(self) -> AbstractContextManager[None]:
        """For work that takes a `turn` for each of its own steps."""
        return _held(self._long_places, 0)

    def lesson_place(self) -> AbstractContextManager[None]:
        """The same for the values that a lesson's step quotes, which must not wait for exports."""
        return _held(self._lesson_places, 0)

    @contextmanager
    def turn(self) -> Iterator[None]:
        with _held(self._steps.running, _LONG_PATIENCE_SECONDS), self._pausing():
            yield
        time.sleep(0.001)  # locks are not fair: let a waiting step in before the next turn

    @contextmanager
    def batch(self) -> Iterator[None]:
        """For snapshots fetched ahead, which must ask `has_time_to_spare` before each."""
        if self._is_crowded():
            raise Busy
        with self._batches.entered(_PATIENCE_SECONDS):
            yield

    def is_overloaded(self) -> bool:
        """Pages then send fewer moves of a drag, which keeps each of them fresh."""
        return time.monotonic() < self._overloaded_until

    def has_time_to_spare(self) -> bool:
        return self._give_way() and not self._is_crowded()

    @contextmanager
    def _pausing(self) -> Iterator[None]:
        resumed = time.monotonic()

        def after_a_slice() -> None:
            nonlocal resumed
            if time.monotonic() - resumed >= SLICE_SECONDS:
                if self._give_way() and self.is_overloaded():
                    time.sleep(3 * SLICE_SECONDS)  # requests are still being read and written
                resumed = time.monotonic()

        token = _pause.set(after_a_slice)
        try:
            yield
        finally:
            _pause.reset(token)

    def _give_way(self) -> bool:
        with self._calm:
            return self._calm.wait_for(lambda: not self._urgent, _LONGEST_PAUSE_SECONDS)

    def _note_crowd(self) -> None:
        self._crowded_until = time.monotonic() + _REMEMBERED_SECONDS

    def _is_crowded(self) -> bool:
        return time.monotonic() < self._crowded_until


def pause() -> None:
    """Slow work calls this often. Once it has run for a slice, it waits while sliders move."""
    _pause.get()()


def slices(count: int, seconds_each: float) -> Iterator[tuple[int, int]]:
    """Split `count` items into (first, how many) for one slice each, with pauses between."""
    size = max(1, round(SLICE_SECONDS / seconds_each))
    for first in range(0, count, size):
        pause()
        yield first, min(size, count - first)


@contextmanager
def _held(lock: "threading.Lock | threading.Semaphore", patience: float) -> Iterator[None]:
    """Raises `Busy` if it cannot be had in so many seconds."""
    if not lock.acquire(timeout=patience):
        raise Busy
    try:
        yield
    finally:
        lock.release()
