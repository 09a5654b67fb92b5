"""How far a worker has taken each job, so that people with the same link need it only once.

All that is here was computed by this worker from the job's start, never from a browser's numbers.
Any of it may be forgotten, which only costs the time to compute it again.
"""

import math
import threading
import time
from collections.abc import Hashable
from dataclasses import dataclass

from cachetools import LRUCache

from components.framework.view import Progress
from components.server.workers import KEY_BYTES

RUNS_BYTES = 6_000_000
CHECKPOINTS_BYTES = 6_000_000
_CROWD = 3  # replies beyond one for each scene, which is more than a reload or a retry makes


@dataclass(frozen=True)
class Reached:
    """What a step of a job gave."""

    scene: bytes = b""  # as JSON
    progress: Progress | None = None
    done: bool = False


@dataclass
class Run:
    """One job at one link."""

    latest: Reached = Reached()
    scenes: int = 0
    replies: int = 0

    @property
    def has_crowd(self) -> bool:
        return self.replies >= self.scenes + _CROWD


class Runs:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._runs: LRUCache[Hashable, Run] = LRUCache(
            RUNS_BYTES, lambda run: len(run.latest.scene) + _size(run.latest.progress)
        )
        self._checkpoints: LRUCache[tuple[Hashable, int], Progress] = LRUCache(
            CHECKPOINTS_BYTES, _size
        )
        self._left_at: LRUCache[int, float] = LRUCache(1000)

    def of(self, key: Hashable) -> Run:
        with self._lock:
            return self._runs.setdefault(key, Run())

    def record(self, key: Hashable, run: Run, reached: Reached) -> None:
        with self._lock:
            run.latest, run.scenes = reached, run.scenes + 1
            self._runs[key] = run  # at its new size

    def keep_checkpoint(self, timeline: Hashable, progress: Progress) -> None:
        with self._lock:
            self._checkpoints[timeline, progress.position] = progress

    def checkpoint(self, timeline: Hashable, until: int) -> Progress | None:
        """The furthest one that is not beyond `until`."""
        with self._lock:
            usable = [at for own, at in self._checkpoints if own == timeline and at <= until]
            return self._checkpoints[timeline, max(usable)] if usable else None

    def leave(self, view: str, link: str) -> None:
        """Someone has moved a slider on from these settings."""
        with self._lock:
            self._left_at[hash((view, link))] = time.monotonic()

    def was_left(self, view: str, link: str, since: float) -> bool:
        with self._lock:
            return self._left_at.get(hash((view, link)), -math.inf) > since


def position_of(progress: Progress | None) -> int:
    return progress.position if progress else -1


def _size(progress: Progress | None) -> int:
    return KEY_BYTES + (progress.values.nbytes if progress else 0)
