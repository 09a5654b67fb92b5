"""The control rail. The browser builds each control from its description, and keeps it current."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from dash.development.base_component import Component

from components.framework.intents import Reset, UsePreset
from components.framework.parameters import Choice, Number, Parameter, PerStudent, Renaming, Switch
from components.framework.point_edits import PointEdits
from components.framework.spelling import write_number
from components.framework.view import NARRATION, PRESETS, S, View
from components.ui.elements import button, intent_button, tag, with_small_print


@dataclass(frozen=True)
class Control:
    key: str
    name: str
    symbol: str
    help: str
    kind: Literal["number", "choice", "switch", "points"]
    options: Sequence[tuple[str, str]] = ()  # value, label
    stops: Sequence[str] = ()
    cap: str = ""  # the key at whose value the slider ends
    button: str = ""
    range: tuple[float, float] = (0, 0)  # of what can be typed
    whole: bool = False
    between: tuple[str, str] = ("", "")  # the keys at whose values the thumb stops
    noun: str = ""  # for one of the points
    renaming: Renaming | None = None


def describe(parameter: Parameter[Any]) -> Control:
    p = parameter.each if isinstance(parameter, PerStudent) else parameter
    named = p.key, p.name, p.symbol, p.help
    if isinstance(p, Choice):
        return Control(*named, "choice", options=list(p.options.items()), renaming=p.renaming)
    if isinstance(p, Switch):
        return Control(*named, "switch")
    if isinstance(p, PointEdits):
        return Control(*named, "points", noun=p.noun)
    if not isinstance(p, Number):
        return Control(*named, "number")
    stops = [write_number(at) for at in p.stops]
    slider = Control(*named, "number", stops=stops, cap=p.cap, button=p.button, renaming=p.renaming)
    return replace(slider, range=(p.low, p.high), whole=p.whole, between=p.between)


def rail(view: View[S], settings: S) -> Component | None:
    picked = settings.picked_controls
    if not view.own or picked <= {"none"}:
        return None
    everything = "all" in picked
    first = view.controls if everything else [p for key, p in view.own.items() if key in picked]
    groups = {name: _in_rail(group) for name, group in view.more.items() if _in_rail(group)}
    changed = (not p.is_default(settings[p]) for group in groups.values() for p in group)
    opened = view.more_is_open or any(changed)
    more = [tag("fieldset", tag("legend", name), *_places(group)) for name, group in groups.items()]
    # A lesson has its own Reset, which returns to the step's settings.
    reset = None if settings.lesson else intent_button("Reset", Reset(), "button.link.reset")
    folded = tag("details.more", tag("summary", "More settings"), *more, open=opened)
    return tag(
        "aside.rail",
        tag("div.story", data_slot=NARRATION.id) if NARRATION in view.side and everything else None,
        _transport() if view.timeline in first else None,
        *_places(_in_rail(first)),
        tag("div.rest", folded if more else None, reset) if everything else None,
        presets(view) if view.presets and everything and PRESETS not in view.side else None,
        aria_label="Settings",
    )


def _in_rail(parameters: Iterable[Parameter[Any]]) -> list[Parameter[Any]]:
    return [p for p in parameters if p.in_rail]


def _places(parameters: Iterable[Parameter[Any]]) -> list[Component]:
    lists = [p.key for p in parameters if isinstance(p, PerStudent)]
    single = [tag("div.control", data_param=p.key) for p in parameters if p.key not in lists]
    return single + ([tag("div.students", data_keys=" ".join(lists))] if lists else [])


def presets(view: View[S]) -> Component:
    preset = partial(intent_button, kind="button.link", aria_pressed="false")
    questions = (
        preset(with_small_print(name), UsePreset(name), data_preset=name) for name in view.presets
    )
    return tag("div.try", tag("p", "Try"), *questions, role="group", aria_label="Questions to try")


def _transport() -> Component:
    return tag(
        "div.transport",
        button("Play", "play", "button.primary"),
        button("‹", "step", aria_label="Step back", data_command="step-back"),
        button("Step ›", "step", aria_label="Step", data_command="step"),
        button("Replay", "replay"),
    )
