"""What slow work calls, to let other work run and to say how far it has come.

`server/workers.py` gives these calls their effect. Elsewhere, as in a test or a command, the work
simply runs.
"""

from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar

SLICE_SECONDS = 0.005

T = TypeVar("T")


@dataclass
class LongWork:
    """Work of many steps, such as an export."""

    run_step: Callable[[Callable[[], Any]], Any]
    fraction_done: float = 0
    part: tuple[float, float] = (0, 1)  # the start and the size of the fraction that is under way


on_pause: ContextVar[Callable[[], None]] = ContextVar("on_pause", default=lambda: None)
long_work: ContextVar[LongWork | None] = ContextVar("long_work", default=None)


def pause() -> None:
    """Slow work calls this often. Once it has run for a slice, it waits while sliders move."""
    on_pause.get()()


def slices(
    count: int, seconds_each: float, seconds: float = SLICE_SECONDS
) -> Iterator[tuple[int, int]]:
    """Split `count` items into (first, how many) for one slice each, with pauses between."""
    size = max(1, round(seconds / seconds_each))
    for first in range(0, count, size):
        pause()
        yield first, min(size, count - first)


def in_background(step: Callable[..., T], *arguments: object) -> T:
    """One step of long work. It queues with everyone else's, so that none waits for the whole."""
    work = long_work.get()
    return work.run_step(lambda: step(*arguments)) if work else step(*arguments)


def report_progress(fraction: float) -> None:
    """Of the item that `with_progress` last gave, or else of the whole work."""
    if work := long_work.get():
        start, size = work.part
        work.fraction_done = max(work.fraction_done, start + size * min(fraction, 1))


def with_progress(items: Sequence[T]) -> Iterator[T]:
    """Each item counts as an equal part of the work. Such loops may be nested."""
    work = long_work.get() or LongWork(lambda step: step())
    start, size = work.part
    for index, item in enumerate(items):
        work.part = start + size * index / len(items), size / len(items)
        yield item
        report_progress(1)
    work.part = start, size
