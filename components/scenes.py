"""A scene is everything that the browser shows for one result: figures, words and blocks."""

from typing import Any

from components.charts.figures import draw
from components.charts.traces import faded
from components.contract import Job, View
from components.pins import pin_label, pinnable, pinned_curves
from components.results import Result, Series
from components.state.kinds import Settings
from components.state.link import pinned, to_link

Scene = dict[str, Any]


def scene(result: Result, settings: Settings) -> Scene:
    return {
        "figures": draw(result, settings),
        "sentence": result.sentence,
        "badges": result.badges,
        "blocks": result.blocks,
    }


def view_scene(view: View, settings: Settings, result: Result) -> Scene:
    shown = scene(result, settings)
    if settings["pin"]:
        then, curves = pinned_curves(view, settings["pin"])
        _underlay(shown, curves)
        shown["pin"] = pin_label(view, settings, then)
    return shown


def pinned_scene(result: Result) -> Scene:
    """What a job shows when it runs for the pinned settings."""
    shown: Scene = {"figures": {}, "blocks": {}}
    _underlay(shown, pinnable(result))
    return shown


def _underlay(shown: Scene, curves: list[Series]) -> None:
    for series in curves:
        shown["figures"].setdefault(series.panel, {"data": []})["data"].append(faded(series))


def active_jobs(view: View, settings: Settings) -> list[tuple[Job, Settings, bool]]:
    """Each job that runs, its settings, and whether those are the pinned ones."""
    jobs = [(job, settings, False) for job in view.jobs if settings.get(job.switch, True)]
    if settings["pin"]:
        then = pinned(view, settings["pin"])[0]
        jobs += [(job, then, True) for job in view.jobs if job.essential or job.pinnable]
    return jobs


def job_orders(view: View, settings: Settings) -> list[dict[str, Any]]:
    """What the browser should ask for. A job starts again when its `link` changes."""
    orders = []
    for job, own, is_pin in active_jobs(view, settings):
        keys = [key for key in view.own if key not in job.ignores]
        lasting = [key for key in keys if key not in job.redraws_for]
        orders.append(
            {
                "job": job.name,
                "pinned": is_pin,
                "link": to_link(view, own, [*keys, "logy", "fit"] if job.essential else keys),
                "lineage": to_link(view, own, lasting),  # carries stay valid while this holds
                "until": own["epoch"] if view.timeline and job.essential else None,
                "essential": job.essential and not is_pin,
                "shownIn": job.shown_in,
            }
        )
    return orders


def preset_in_use(view: View, settings: Settings) -> str:
    """The name of the preset that the settings match, or "modified"."""
    keys = view.own.keys() - view.simulation_keys
    for name, differences in (view.presets or {"": {}}).items():
        wanted = {**view.defaults, **differences}
        if all(settings[key] == wanted[key] for key in keys):
            return name
    return "modified"
