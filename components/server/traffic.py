"""How many people wait for a worker's sliders. Background work gives way to them."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_TURN_SECONDS = 0.005  # that background work runs before it gives way
_LONGEST_PAUSE_SECONDS = 0.05  # so that background work still advances under any load
_CROWD = 3  # interactive requests at once: more than one person makes
_OVERLOAD = 4  # so many that they mostly wait for each other
_REMEMBERED_SECONDS = 1  # either counts for so long


class Traffic:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._requests = 0
        self._crowded_until = self._overloaded_until = self._resumed_at = 0.0

    @contextmanager
    def interactive_request(self) -> Iterator[None]:
        with self._changed:
            self._requests += 1
            if self._requests >= _CROWD:
                self.note_crowd()
            if self._requests >= _OVERLOAD:
                self._overloaded_until = self._crowded_until
        try:
            yield
        finally:
            with self._changed:
                self._requests -= 1
                self._changed.notify_all()

    def note_crowd(self) -> None:
        self._crowded_until = time.monotonic() + _REMEMBERED_SECONDS

    def is_crowded(self) -> bool:
        """No snapshots are then computed ahead, and jobs send fewer scenes."""
        return time.monotonic() < self._crowded_until

    def is_overloaded(self) -> bool:
        """Pages then send fewer requests."""
        return time.monotonic() < self._overloaded_until

    def give_way(self) -> bool:
        """Waits briefly for the interactive requests to end, and says whether they did."""
        with self._changed:
            return self._changed.wait_for(lambda: not self._requests, _LONGEST_PAUSE_SECONDS)

    def pause(self) -> None:
        """For the background thread, which gives way after each slice of its work."""
        if time.monotonic() - self._resumed_at >= _TURN_SECONDS:
            self.give_way()
            self._resumed_at = time.monotonic()
