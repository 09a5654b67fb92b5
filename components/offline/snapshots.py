"""Snapshots with their jobs finished: what the page would end up showing."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from typing import Generic

from components.charts.scenes import Scene, view_scene
from components.framework.links import from_link
from components.framework.view import S, View
from components.jobs.finishing import JobRunner
from components.jobs.orders import JobOrder
from components.jobs.scheduler import in_background, pause
from components.lessons.shown_step import ShownStep
from components.offline.withholding import withheld
from components.ui.snapshot import Snapshot, job_scene, snapshot

STEP_SECONDS = 0.04


class Snapshots(Generic[S]):
    """Settings that share a job share its work."""

    def __init__(self, view: View[S]) -> None:
        self.view, self._runner = view, JobRunner(view)
        self._finished: dict[JobOrder, Scene] = {}
        self._step: ShownStep | None = None

    def for_step(self, step: ShownStep | None) -> "Snapshots[S]":
        """They share the work of these, and lack what the step never shows."""
        own = copy(self)
        own._step = step
        return own

    def at(self, stops: Sequence[S], wanted: Callable[[JobOrder], bool]) -> Iterator[object]:
        """One for each of `stops`, with each order paired with its scene, or None if not `wanted`.

        Give epochs in rising order, so that each is trained once.
        """
        seconds = max((self.view.seconds(settings) for settings in stops), default=1)
        in_a_step = max(1, int(STEP_SECONDS / seconds))
        for start in range(0, len(stops), in_a_step):
            for made in in_background(self._snapshots, stops[start : start + in_a_step]):
                jobs = [
                    (one, withheld(self._step, self._job_scene(one)) if wanted(one) else None)
                    for one in made.jobs
                ]
                yield vars(made) | {"scene": withheld(self._step, made.scene), "jobs": jobs}

    def _snapshots(self, stops: Sequence[S]) -> list[Snapshot]:
        made = []
        for settings in stops:
            pause()
            made.append(snapshot(self.view, settings, view_scene(self.view, settings)))
        return made

    def _job_scene(self, order: JobOrder) -> Scene:
        if order in self._finished:
            return self._finished[order]
        settings = from_link(self.view, order.link)[0]
        scene = job_scene(self._runner.finish(order), settings, order.pinned)
        if not order.essential:  # an essential job's is large, and differs from stop to stop
            self._finished[order] = scene
        return scene
