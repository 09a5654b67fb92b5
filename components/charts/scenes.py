"""A scene is everything that the browser shows for one result: figures, words and blocks."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from components.charts.figures import Figure, draw, y_axis
from components.charts.pins import pin_label, pinnable, pinned_result, pinned_series
from components.charts.traces import faded
from components.framework.blocks import Block
from components.framework.results import Result, Series
from components.framework.settings import BaseSettings
from components.framework.view import S, View


@dataclass
class Scene:
    figures: dict[str, Figure] = field(default_factory=dict)  # by panel
    sentence: str = ""
    badges: Sequence[str] = ()
    blocks: Mapping[str, Sequence[Block]] = field(default_factory=dict)  # by slot
    pins: list[str] = field(default_factory=list)  # their entries in the key
    computed: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    unused: Sequence[str] = ()


def scene(result: Result, settings: BaseSettings) -> Scene:
    return Scene(
        draw(result, settings),
        result.sentence,
        result.badges,
        result.blocks,
        [],
        result.computed,
        [*result.unused, *settings.unused],
    )


def view_scene(view: View[S], settings: S) -> Scene:
    result = view.compute(settings)
    if view.main and _cursor_is_hidden(result, view.main.id, settings):
        result.sentence += " Press Fit axes to see that value."
    by_pin = {
        pin: [one.series for one in pinned_series(view, pin, result)] for pin in settings.pins
    }
    panels = {pin: {one.panel for one in pinnable(pinned_result(view, pin)[1])} for pin in by_pin}
    lost = {panel for pin in by_pin for panel in panels[pin] - {one.panel for one in by_pin[pin]}}
    for panel in lost & result.frames.keys():
        note, frame = " A pin was made on another axis, so it is not shown.", result.frames[panel]
        if view.main and panel == view.main.id:
            result.sentence += note
        else:
            result.frames[panel] = replace(frame, reading=frame.reading + note)
    shown = scene(result, settings)
    for number, pin in enumerate(settings.pins, 1):
        shown.pins.append(pin_label(view, settings, pinned_result(view, pin)[0]))
        _underlay(shown, by_pin[pin], number)
    return shown


def _cursor_is_hidden(result: Result, panel: str, settings: BaseSettings) -> bool:
    """Whether the value that the sentence reads is out of the frame, where a button would help."""
    frame = result.frames.get(panel)
    if not frame or frame.value is None or settings.fit_axes or settings.mode == "present":
        return False
    y = y_axis(frame, settings)
    return 0 < frame.value < y.low or y.high < frame.value < math.inf


def pinned_scene(result: Result, pin: int) -> Scene:
    """What a job shows when it runs for the pinned settings."""
    return _underlay(Scene(), pinnable(result), pin)


def _underlay(shown: Scene, curves: list[Series], pin: int) -> Scene:
    for series in curves:
        shown.figures.setdefault(series.panel, Figure()).pinned.append(faded(series, pin))
    return shown
