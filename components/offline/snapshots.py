"""Views at given settings, with their slow work finished: what the page would end up showing."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic

from components.charts.scenes import Scene, pinned_scene, scene, view_scene
from components.framework.editing import Student, students_of
from components.framework.links import from_link, to_link, to_texts
from components.framework.view import Progress, S, View
from components.jobs.orders import JobOrder, job_orders
from components.jobs.scheduler import Turn, slices

TURN_SECONDS = 0.04

JobKey = tuple[str, int, str]  # a job, its pin and its link


def job_key(order: JobOrder) -> JobKey:
    return order.job, order.pinned, order.link


@dataclass(frozen=True)
class Snapshot:
    link: str
    values: Mapping[str, str]
    students: Sequence[Student]
    preset: str | None
    scene: Scene
    jobs: Sequence[tuple[JobOrder, Scene | None]]  # None where the job was not wanted


class Snapshots(Generic[S]):
    """Settings that share a job share its work, and training goes on from an earlier epoch."""

    def __init__(self, view: View[S], turn: Turn) -> None:
        self.view, self.turn = view, turn
        self._finished: dict[JobKey, Scene] = {}
        self._checkpoints: dict[JobKey, list[Progress]] = defaultdict(list)

    def at(self, stops: Sequence[S], wanted: Callable[[JobOrder], bool]) -> Iterator[Snapshot]:
        """One for each of `stops`. Give epochs in rising order, so that each is trained once."""
        view = self.view
        seconds = max((view.seconds(settings) for settings in stops), default=1)
        in_a_turn = max(1, int(TURN_SECONDS / seconds))
        for start in range(0, len(stops), in_a_turn):
            some = stops[start : start + in_a_turn]
            with self.turn():
                scenes = [
                    view_scene(view, settings)
                    for first, count in slices(len(some), seconds)
                    for settings in some[first : first + count]
                ]
            for settings, own in zip(some, scenes, strict=True):
                orders = job_orders(view, settings)
                yield Snapshot(
                    to_link(view, settings),
                    to_texts(view, settings, view.parameters),
                    students_of(view, settings),
                    view.preset_in_use(settings),
                    own,
                    [(order, self._scene_of(order) if wanted(order) else None) for order in orders],
                )

    def _scene_of(self, order: JobOrder) -> Scene:
        if order.essential:  # it is large, and differs from stop to stop
            return self._finish(order)
        if job_key(order) not in self._finished:
            self._finished[job_key(order)] = self._finish(order)
        return self._finished[job_key(order)]

    def _finish(self, order: JobOrder) -> Scene:
        job = next(job for job in self.view.jobs if job.name == order.job)
        settings = from_link(self.view, order.link)[0]
        checkpoints = self._checkpoints[order.job, order.pinned, order.progress_link]
        earlier = (one for one in checkpoints if one.position <= (order.until or 0))
        step = job.finished(
            settings, self.turn, max(earlier, key=lambda one: one.position, default=None)
        )
        if order.until is not None and step.progress:
            checkpoints.append(step.progress)
        if order.pinned:
            return pinned_scene(step.result, order.pinned)
        return scene(step.result, settings)
