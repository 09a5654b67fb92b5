"""A scene is everything that the browser shows for one result: figures, words and blocks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from components.charts.figures import Figure, draw
from components.charts.pins import pin_label, pinnable, pinned_curves
from components.charts.traces import faded
from components.model.blocks import Block
from components.model.results import Result, Series
from components.model.settings import BaseSettings
from components.model.view import S, View


@dataclass
class Scene:
    figures: dict[str, Figure] = field(default_factory=dict)  # by panel
    sentence: str = ""
    badges: Sequence[str] = ()
    blocks: Mapping[str, Sequence[Block]] = field(default_factory=dict)  # by slot
    pin: str = ""  # the pin's entry in the key


def scene(result: Result, settings: BaseSettings) -> Scene:
    return Scene(draw(result, settings), result.sentence, result.badges, result.blocks)


def view_scene(view: View[S], settings: S) -> Scene:
    shown = scene(view.compute(settings), settings)
    if settings.pin:
        then, curves = pinned_curves(view, settings.pin)
        shown.pin = pin_label(view, settings, then)
        _underlay(shown, curves)
    return shown


def pinned_scene(result: Result) -> Scene:
    """What a job shows when it runs for the pinned settings."""
    return _underlay(Scene(), pinnable(result))


def _underlay(shown: Scene, curves: list[Series]) -> Scene:
    for series in curves:
        shown.figures.setdefault(series.panel, Figure()).pinned.append(faded(series))
    return shown
