"""Timing helpers. Every target is a ratio against a baseline measured in the same run."""

import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Target:
    """One row of the report. A benchmark module's `run()` yields these."""

    work: str
    value: float
    detail: str
    at_least: float | None = None
    at_most: float | None = None

    @property
    def met(self) -> bool:
        return (self.at_least is None or self.value >= self.at_least) and (
            self.at_most is None or self.value <= self.at_most
        )

    def __str__(self) -> str:
        goal = f"≥ {self.at_least:g}" if self.at_least is not None else f"≤ {self.at_most:g}"
        verdict = "ok  " if self.met else "MISS"
        return f"{verdict} {self.work}: {self.value:.3g} (target {goal}; {self.detail})"


def fastest(*works: Callable[[], object], rounds: int = 7) -> list[float]:
    """The least seconds that each work took, taking turns so that all meet the same load."""
    best = [float("inf")] * len(works)
    for _ in range(rounds):
        for index, work in enumerate(works):
            start = time.perf_counter()
            work()
            best[index] = min(best[index], time.perf_counter() - start)
    return best


def working_memory(work: Callable[[], object]) -> int:
    """Peak bytes, beyond the result if that is an array."""
    tracemalloc.start()
    kept = getattr(work(), "nbytes", 0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak - kept


def versus(ours: float, baseline: float) -> str:
    return f"{ours * 1e3:.3g} ms against {baseline * 1e3:.3g} ms"
