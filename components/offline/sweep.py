"""The positions of a page's sliders that a file holds, and what they cost."""

import itertools
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from components.framework.editing import Editor
from components.framework.intents import Set
from components.framework.links import from_link
from components.framework.settings import BaseSettings
from components.framework.view import View, refusals
from components.jobs.orders import JobOrder, job_orders
from components.offline.sliders import Slider, all_stops, shared_out, thinned

MAX_POSITIONS = 2500  # a phone has to hold them all

_ROUND = (1, 0.1, 0.5, 10, 0.01, 100)  # values that people look for on a slider

Values = tuple[float, ...]  # one for each slider


@dataclass(frozen=True)
class Position:
    values: Values
    settings: BaseSettings
    orders: Sequence[JobOrder]


class Sweep:
    """It starts with one position, the `opening`, which it always keeps."""

    def __init__(
        self, view: View[Any], settings: BaseSettings, sliders: Sequence[Slider], panel: str = ""
    ) -> None:
        """`panel` is the one that is shown large."""
        self.view, self.sliders, self._panel = view, sliders, panel
        self.opening = self._position(settings)
        self.all_stops = [all_stops(slider, settings, sliders) for slider in sliders]
        self.stops = [[value] for value in self.opening.values]
        self.extra_jobs: set[JobOrder] = set()  # those that are not needed, but affordable
        self._jobs = {job.name: job for job in view.jobs}
        self._moved_to = cache(self._move_to)
        self._reached = cache(self._find_reached)
        self._job_seconds = cache(self._estimate_job)

    def __len__(self) -> int:
        return math.prod(map(len, self.stops))

    def resize(self, positions: int, among: Sequence[Sequence[float]] | None = None) -> None:
        among = among or self.all_stops
        counts = shared_out(min(max(positions, 1), MAX_POSITIONS), [*map(len, among)])
        self.stops = [
            thinned(stops, count, own, _ROUND)
            for stops, count, own, slider in zip(
                among, counts, self.opening.values, self.sliders, strict=True
            )
        ]

    def grow(self, more_seconds: float) -> None:
        """Take as many positions as that much more time allows."""
        least, before = len(self), self.stops
        allowed = self.seconds() + more_seconds
        cheapest = min(self.view.seconds(one.settings) for one in self.positions())
        self.resize(int(allowed / cheapest))
        while len(self) > least and (seconds := self.seconds()) > allowed:
            # Shared work, such as training, does not shrink with the count, so halve it at most.
            self.resize(int(len(self) * min(max(allowed / seconds, 0.5), 0.95)))
        if len(self) <= least:
            self.stops = before

    def positions(self, stops: Iterable[Iterable[float]] | None = None) -> list[Position]:
        """Without those that the view refuses, and once each where a cap makes several alike."""
        found = map(self._moved_to, itertools.product(*(self.stops if stops is None else stops)))
        return list({position.values: position for position in found if position}.values())

    def reached(self) -> Iterator[tuple[Slider, list[float]]]:
        """Each slider, with those of its stops that some position has."""
        return zip(self.sliders, self._reached(*map(tuple, self.stops)), strict=True)

    def free_memory(self) -> None:
        """Forgets the positions, of which a lesson tries thousands. They can be found again."""
        self._moved_to.cache_clear()
        self._job_seconds.cache_clear()

    def wants(self, order: JobOrder) -> bool:
        return (
            order.essential
            or (self._jobs[order.job].always_offline and not order.pinned)
            or self._panel in order.shown_in
            or order in self.extra_jobs
        )

    def seconds(self) -> float:
        positions = self.positions()
        orders = (order for one in positions for order in one.orders if self.wants(order))
        scenes = sum(self.view.seconds(one.settings) for one in positions)
        moved = [s.key for s, stops in zip(self.sliders, self.stops, strict=True) if len(stops) > 1]
        scenes += sum(self.view.uncached_seconds(p.settings, k) for p in positions for k in moved)
        return scenes + self.seconds_of(orders)

    def seconds_of(self, orders: Iterable[JobOrder]) -> float:
        """Orders that share their progress are trained once, as far as the last needs."""
        runs: dict[tuple[str, int, str], float] = {}
        redraws = 0.0
        for order in dict.fromkeys(orders):
            whole, redraw = self._job_seconds(order)
            run = order.job, order.pinned, order.progress_link
            runs[run] = max(runs.get(run, 0), whole)
            redraws += redraw
        return sum(runs.values()) + redraws

    def missing_jobs(self, positions: Iterable[Position]) -> Mapping[str, list[JobOrder]]:
        """The orders at `positions` that the file would leave out, by job."""
        missing: dict[str, list[JobOrder]] = {}
        for order in (order for one in positions for order in one.orders if not self.wants(order)):
            missing.setdefault(order.job, []).append(order)
        return missing

    def _find_reached(self, *stops: Values) -> list[list[float]]:
        positions = self.positions(stops)
        return [
            sorted({one.settings[slider] for one in positions} & {*own})
            for slider, own in zip(self.sliders, stops, strict=True)
        ]

    def _estimate_job(self, order: JobOrder) -> tuple[float, float]:
        """The seconds of the work that orders can share, and of drawing its result once."""
        job, settings = self._jobs[order.job], from_link(self.view, order.link)[0]
        drawing = job.seconds(settings.updated({job.until: 0})) if job.until else 0
        return job.seconds(settings) - drawing, drawing

    def _position(self, settings: BaseSettings) -> Position:
        values = tuple(settings[slider] for slider in self.sliders)
        return Position(values, settings, job_orders(self.view, settings))

    def _move_to(self, values: Values) -> Position | None:
        """As a user would, so that whatever follows a slider on the page follows it here."""
        editor = Editor(self.view, self.opening.settings)
        moves = zip(self.sliders, values, strict=True)
        for slider, value in sorted(moves, key=lambda move: bool(move[0].cap)):
            most = editor.settings.by_key.get(slider.cap, math.inf)
            editor.apply(Set(slider.key, slider.write(min(value, most))))
        return None if refusals(editor.messages) else self._position(editor.settings)
