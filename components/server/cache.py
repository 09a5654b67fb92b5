"""Finished replies, so that identical requests are computed once. Never a user's table."""

import threading
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, nullcontext
from typing import TypeVar, cast

import orjson
from cachetools import LRUCache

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
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._entries)

    def get(self, key: Hashable, make: Callable[[], bytes], turn: Turn = None) -> bytes:
        """Only a new reply waits for its `turn`, and another request may make it meanwhile."""
        if (reply := self._known(key)) is not None:
            return reply
        with turn or nullcontext():
            if (reply := self._known(key)) is None:
                # A serializer's buffer can be far larger than its text.
                reply = bytes(memoryview(make()))
                if len(reply) < self._entries.maxsize / 4:
                    with self._lock:
                        self._entries[key] = reply
        return reply

    def as_json(self, key: Hashable, make: Callable[[], T], turn: Turn = None) -> T:
        """A stand-in for what `make` returns, which is only good for `to_json`."""
        return cast(T, orjson.Fragment(self.get(key, lambda: to_json(make()), turn)))

    def _known(self, key: Hashable) -> bytes | None:
        with self._lock:
            return self._entries.get(key)
