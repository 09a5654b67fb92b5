"""Which sliders a file has, and which of their stops."""

import math
from collections.abc import Sequence
from typing import Any

from components.framework.parameters import BadValue, Number, PerStudent
from components.framework.results import Result
from components.framework.settings import BaseSettings
from components.framework.view import View
from components.lessons.lesson import LessonStep
from components.text import listed, quoted

MAX_SLIDERS = 2

Slider = Number[float]


def idle_keys(settings: BaseSettings, result: Result) -> set[str]:
    """Of the controls that do nothing at these settings."""
    return {*result.computed, *result.unused, *settings.unused}


def _working(view: View[Any], settings: BaseSettings, result: Result) -> dict[str, Slider]:
    idle = idle_keys(settings, result)
    return {
        key: p
        for key, p in view.own.items()
        if isinstance(p, Number) and p.stops and p.in_rail and key not in idle
    }


def _usual(view: View[Any], settings: BaseSettings, result: Result, panel: str) -> list[Slider]:
    """The timeline, or else the cursor of the plot that is shown, or else the first."""
    frames = (result.frames.get(one) for one in (panel, *view.panels))
    cursors = (frame.cursor for frame in frames if frame)
    working = _working(view, settings, result)
    keys = (p.key for p in (view.timeline, *cursors, *working.values()) if p)
    return [working[key] for key in keys if key in working][:1]


def view_sliders(
    view: View[Any], settings: BaseSettings, result: Result, text: str
) -> list[Slider]:
    """Those of `controls=text`."""
    keys = list(dict.fromkeys(filter(None, map(str.strip, text.split(",")))))
    if keys in ([], ["all"]):
        return _usual(view, settings, result, settings.panel)
    if keys == ["none"]:
        return []
    if len(keys) > MAX_SLIDERS:
        raise BadValue(
            f"controls can name at most {MAX_SLIDERS} sliders, and {quoted(text)} has {len(keys)}."
        )
    working = _working(view, settings, result)
    for key in (key for key in keys if key not in working):
        if key in idle_keys(settings, result):
            cause = "has no effect at these settings"
        elif isinstance(view.own.get(key), PerStudent):
            cause = "is not one slider, but one for each student"
        else:
            cause = "is no slider of this view"
        offered = f"Choose from {listed([*working], 30)}." if working else "It has none."
        raise BadValue(f"controls names {quoted(key)}, which {cause}. {offered}")
    return [working[key] for key in keys]


def step_sliders(
    view: View[Any], settings: BaseSettings, result: Result, step: LessonStep
) -> list[Slider]:
    """The first of the step's controls that are sliders. A step that plays needs its timeline."""
    own = None if settings.controls == "all" else settings.controls.split(",")
    keys = step.controls if own is None else [key.strip() for key in own if key != "none"]
    if step.action and view.timeline:
        keys = [view.timeline.key, *(keys or ())]
    working = _working(view, settings, result)
    named = [working[key] for key in dict.fromkeys(keys or ()) if key in working][:MAX_SLIDERS]
    if named or keys == []:
        return named
    return _usual(view, settings, result, settings.panel or step.panel)


def all_stops(slider: Slider, settings: BaseSettings, others: Sequence[Slider]) -> list[float]:
    """As on the page, and the value that the file opens on."""
    stops = {*slider.stops, settings[slider]}
    if slider.cap and slider.cap not in (other.key for other in others):
        most = settings.by_key[slider.cap]
        stops = {min(stop, most) for stop in (*stops, most)}
    return sorted(stops)


def shared_out(positions: int, lengths: Sequence[int]) -> list[int]:
    """How many stops each slider keeps, for at most so many `positions`. The first gets more."""
    if len(lengths) < 2:
        return [min(length, positions) for length in lengths]
    second = max(math.isqrt(positions * 2 // 3), min(math.isqrt(positions), 3))
    first = min(lengths[0], positions // min(second, lengths[1]))
    return [first, min(lengths[1], positions // first)]


def thinned(stops: Sequence[float], count: int, own: float, wanted: Sequence[float]) -> list[float]:
    """`count` evenly spread stops with both ends. The nearest make way for `own` and `wanted`."""
    if count < 3:
        return sorted([own, *(stop for stop in stops if stop != own)][:count])
    last = len(stops) - 1
    indices = [round(k * last / (count - 1)) for k in range(count)]
    movable = set(indices[1:-1])
    for index in (stops.index(value) for value in (own, *wanted) if value in stops):
        if index not in indices and movable:
            nearest = min(movable, key=lambda one: (abs(one - index), one))
            if stops[index] == own or abs(nearest - index) <= math.ceil(last / (count - 1) / 2):
                indices[indices.index(nearest)] = index
                movable.remove(nearest)
        movable.discard(index)
    return sorted({stops[index] for index in indices})
