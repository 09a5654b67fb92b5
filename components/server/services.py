"""What one application's requests share."""

from dataclasses import dataclass, field

from components.jobs.scheduler import Scheduler
from components.lessons.library import Library
from components.server.cache import ReplyCache


@dataclass(frozen=True)
class Services:
    debug: bool = False
    lessons: Library = field(default_factory=Library.at)
    scheduler: Scheduler = field(default_factory=Scheduler)
    # A hall opens one link, and drags over the same stops.
    scenes: ReplyCache = field(default_factory=lambda: ReplyCache(12_000_000))
    slow_work: ReplyCache = field(default_factory=lambda: ReplyCache(16_000_000))
