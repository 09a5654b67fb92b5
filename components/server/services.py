"""What one application's requests share."""

from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from components.jobs.scheduler import Scheduler, Turn
from components.lessons.library import Library
from components.server.cache import ReplyCache
from components.server.long_work import LongWork


@dataclass(frozen=True)
class Services:
    debug: bool = False
    lessons: Library = field(default_factory=Library.at)
    scheduler: Scheduler = field(default_factory=Scheduler)
    # A hall opens one link, and drags over the same stops.
    scenes: ReplyCache = field(default_factory=lambda: ReplyCache(5_000_000))
    slow_work: ReplyCache = field(default_factory=lambda: ReplyCache(10_000_000))
    long_work: LongWork = field(default_factory=LongWork)

    def long_reply(
        self,
        key: Hashable,
        make: Callable[[Turn], bytes],
        place: AbstractContextManager[None] | None = None,
    ) -> bytes:
        """A reply of many steps, which is kept. By default it takes one of the exports' places."""
        return self.slow_work.known(key) or self.long_work.result(
            key,
            lambda turn: self.slow_work.keep(key, make(turn)),
            self.scheduler.turn,
            place or self.scheduler.long_place(),
        )
