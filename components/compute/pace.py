"""Slow work runs in slices, and between them gives way to the sliders' requests."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

SLICE_SECONDS = 0.005
_LONGEST_PAUSE_SECONDS = 0.05  # so that slow work still creeps on under any load

_calm = threading.Condition()
_urgent = 0


@contextmanager
def urgent() -> Iterator[None]:
    global _urgent
    with _calm:
        _urgent += 1
    try:
        yield
    finally:
        with _calm:
            _urgent -= 1
            if not _urgent:
                _calm.notify_all()


def slices(count: int, seconds_each: float) -> Iterator[tuple[int, int]]:
    """Split `count` items into (first, how many), pausing before each slice while others wait."""
    size = max(1, round(SLICE_SECONDS / seconds_each))
    for first in range(0, count, size):
        with _calm:
            _calm.wait_for(lambda: not _urgent, _LONGEST_PAUSE_SECONDS)
        yield first, min(size, count - first)
