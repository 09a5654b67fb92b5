"""Finished replies, so that identical requests are computed once. Never a user's table."""

import threading
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, nullcontext
from typing import TypeVar, cast

import orjson
from cachetools import LRUCache

from components.jobs.scheduler import Busy, Waiters

_ENTRY_BYTES = 10_000  # for the key, which may hold a whole link

T = TypeVar("T")
Turn = AbstractContextManager[None] | None


def to_json(reply: object) -> bytes:
    return orjson.dumps(reply, lambda part: part.to_plotly_json(), orjson.OPT_SERIALIZE_NUMPY)


class ReplyCache:
    def __init__(self, most_bytes: int) -> None:
        self._entries: LRUCache[Hashable, bytes] = LRUCache(
            most_bytes, lambda reply: len(reply) + _ENTRY_BYTES
        )
        self._in_flight: dict[Hashable, threading.Event] = {}
        self._waiters = Waiters(places=2, moment=0.25, patience=5)
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._entries)

    def get(self, key: Hashable, make: Callable[[], bytes], turn: Turn = None) -> bytes:
        """Only a new reply waits for its `turn`, and identical requests wait for that reply.

        If it fails, one of them takes its own turn.
        """
        while True:
            with self._lock:
                if (reply := self._entries.get(key)) is not None:
                    return reply
                finished = self._in_flight.setdefault(key, mine := threading.Event())
            if finished is mine:
                break
            if not self._waiters.wait(finished.wait):
                raise Busy
        try:
            with turn or nullcontext():
                return self.keep(key, make())
        finally:
            with self._lock:
                del self._in_flight[key]
            finished.set()

    def keep(self, key: Hashable, reply: bytes) -> bytes:
        reply = bytes(memoryview(reply))  # a serializer's buffer can be far larger than its text
        if len(reply) < 0.8 * self._entries.maxsize:
            with self._lock:
                self._entries[key] = reply
        return reply

    def as_json(self, key: Hashable, make: Callable[[], T], turn: Turn = None) -> T:
        """A stand-in for what `make` returns, which is only good for `to_json`."""
        return cast(T, orjson.Fragment(self.get(key, lambda: to_json(make()), turn)))

    def known(self, key: Hashable) -> bytes | None:
        with self._lock:
            return self._entries.get(key)
