"""Work that may take longer than a proxy waits. It runs on while its callers ask again."""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from components.jobs.scheduler import Busy, Turn, Waiters

WAIT_SECONDS = 22.0  # of a proxy's 30, which must also carry the request and the reply
UNWANTED_SECONDS = 60.0  # work or a result that nobody has asked about for so long is dropped

T = TypeVar("T")


class Unfinished(Busy):
    """The work goes on. Ask again."""


@dataclass
class _Task:
    outcome: Future[Any] = field(default_factory=Future)
    collected: threading.Event = field(default_factory=threading.Event)
    wanted_until: float = 0


class LongWork:
    def __init__(self, wait_seconds: float = WAIT_SECONDS) -> None:
        self._tasks: dict[Hashable, _Task] = {}
        self._waiters = Waiters(places=4, moment=0.5, patience=wait_seconds)
        self._lock = threading.Lock()

    def result(
        self,
        key: Hashable,
        make: Callable[[Turn], T],
        turn: Turn,
        place: AbstractContextManager[None],
    ) -> T:
        """What `make` returns or raises. Callers with one key share it, and its one `place`."""
        with self._lock:
            task = self._tasks.get(key) or self._start(key, make, turn, place)
            task.wanted_until = time.monotonic() + UNWANTED_SECONDS
        if not self._waiters.wait(lambda seconds: wait([task.outcome], seconds).done):
            raise Unfinished
        self._forget(key, task)
        found: T = task.outcome.result()
        return found

    def _start(
        self,
        key: Hashable,
        make: Callable[[Turn], object],
        turn: Turn,
        place: AbstractContextManager[None],
    ) -> _Task:
        taken = ExitStack()
        taken.enter_context(place)
        task = self._tasks[key] = _Task(wanted_until=time.monotonic() + UNWANTED_SECONDS)

        def run() -> None:
            try:
                with taken:
                    made = make(lambda: _patient(turn, task))
                task.outcome.set_result(made)
            except Exception as problem:
                task.outcome.set_exception(problem)
            task.collected.wait(UNWANTED_SECONDS)
            self._forget(key, task)

        threading.Thread(target=run, daemon=True).start()
        return task

    def _forget(self, key: Hashable, task: _Task) -> None:
        with self._lock:
            if self._tasks.get(key) is task:
                del self._tasks[key]
        task.collected.set()


@contextmanager
def _patient(turn: Turn, task: _Task) -> Iterator[None]:
    """Waits for as long as anyone wants the result, so that no finished part is lost."""
    with ExitStack() as taken:
        while time.monotonic() < task.wanted_until:
            with suppress(Busy):
                taken.enter_context(turn())
                break
        else:
            raise Busy
        yield
