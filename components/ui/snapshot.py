"""A snapshot is what the page needs to show a view at some settings, live or from a saved file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from components.charts.scenes import Scene, pinned_scene, scene
from components.framework.editing import Student, students_of
from components.framework.links import to_link, to_texts
from components.framework.results import Result
from components.framework.settings import BaseSettings
from components.framework.view import S, View
from components.jobs.orders import JobOrder, job_orders


@dataclass(frozen=True)
class Snapshot:
    link: str
    values: Mapping[str, str]
    students: Sequence[Student]
    preset: str | None  # None if the settings match none, and "" for the defaults
    scene: Scene
    jobs: Sequence[JobOrder]


def snapshot(view: View[S], settings: S, view_scene: Scene) -> Snapshot:
    return Snapshot(
        to_link(view, settings),
        to_texts(view, settings, view.parameters),
        students_of(view, settings),
        view.preset_in_use(settings),
        view_scene,
        job_orders(view, settings),
    )


def job_scene(result: Result, settings: BaseSettings, pinned: int) -> Scene:
    """What a job lays over the view's scene."""
    return pinned_scene(result, pinned) if pinned else scene(result, settings)
