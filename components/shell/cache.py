"""Finished replies, so that identical requests are computed once. Never a user's table."""

import threading
from collections.abc import Callable, Hashable

from cachetools import LRUCache

_ENTRY_BYTES = 10_000  # for the key, which may hold a whole link


class ReplyCache:
    def __init__(self, most_bytes: int) -> None:
        self._entries: LRUCache[Hashable, bytes] = LRUCache(
            most_bytes, lambda reply: len(reply) + _ENTRY_BYTES
        )
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._entries)

    def known(self, key: Hashable) -> bytes | None:
        with self._lock:
            return self._entries.get(key)

    def get(self, key: Hashable, make: Callable[[], bytes]) -> bytes:
        if (reply := self.known(key)) is None:
            reply = bytes(
                memoryview(make())
            )  # a serializer's buffer can be far larger than its text
            if len(reply) < self._entries.maxsize / 4:
                with self._lock:
                    self._entries[key] = reply
        return reply
