"""Find the mistakes in a view that types cannot, and name them."""

from collections.abc import Collection, Iterable
from typing import Any

from components.charts.styles import style_of
from components.framework.blocks import Button
from components.framework.intents import Intent, Run
from components.framework.links import changed, edits_of
from components.framework.parameters import Number, Parameter
from components.framework.results import Result
from components.framework.settings import BaseSettings, declared_in
from components.framework.view import STATUS, S, Slot, View, ViewError

TIMELINE_COMMANDS = ("step", "step-back")


def validate(view: View[S]) -> None:
    """Check the declaration, and the result at the defaults."""
    try:
        _check_declaration(view)
        if view.main:  # pages without a plot are essays, which take long to compute
            result = view.compute(view.defaults)
            check_result(view, result)
            if edits_of(view) and not result.frames[view.main.id].handles:
                raise ViewError("Its points can be edited, so its main frame needs `handles`.")
    except (ViewError, AttributeError, KeyError) as mistake:
        raise ViewError(f"In the view {view.name!r}: {mistake}") from mistake


def _check_declaration(view: View[S]) -> None:
    attributes = [getattr(view.settings, name) for name in dir(view.settings)]
    for key, control in view.own.items():
        if not any(control is attribute for attribute in attributes):
            raise ViewError(f"The control {key!r} is not an attribute of its settings class.")
    named: list[Parameter[Any] | None] = [*view.outside_presets]
    named += declared_in(view.settings) if view.settings is not BaseSettings else []
    named += [parameter for preset in view.presets.values() for parameter in preset]
    named += [p for job in view.jobs for p in (*job.ignores, *job.redraws_for, job.until)]
    _require_controls(view, named)
    leaders = (
        k
        for p in view.own.values()
        if isinstance(p, Number)
        for k in (p.follows, p.cap, *p.between)
        if k
    )
    _require("control", leaders, view.own)
    _require("command", TIMELINE_COMMANDS if view.timeline else (), view.commands)
    _require("panel", (panel for job in view.jobs for panel in job.shown_in), view.panels)
    for name in ("", *view.presets):
        texts = {p.key: p.write(value) for p, value in view.preset(name).items()}
        if problems := changed(view, view.defaults, texts)[1]:
            raise ViewError(f"{name or 'Defaults'}: {' '.join(problems.values())}")


def check_result(view: View[S], result: Result) -> None:
    """The server also checks each step of a job, whose results are only known as it runs."""
    frames = result.frames.values()
    for one in result.series:
        style_of(one)
    for name in (name for frame in frames for name in frame.awaits):
        style_of(name)
    _require("panel", [*result.frames, *(one.panel for one in result.series)], view.panels)
    _require("slot", result.blocks, {STATUS, *_slots(view)})
    _require_controls(view, (p for frame in frames for p in (frame.cursor, frame.cursor_y)))
    offered: list[Intent] = [target.intent for frame in frames for target in frame.targets]
    offered += [b.intent for slot in result.blocks.values() for b in slot if isinstance(b, Button)]
    _require("command", (one.command for one in offered if isinstance(one, Run)), view.commands)


def _slots(view: View[S]) -> set[str]:
    below = (item for section in view.sections for item in section.items)
    items = (*view.side, *below)
    return {item.id for item in items if isinstance(item, Slot)}


def _require_controls(view: View[S], parameters: Iterable[Parameter[Any] | None]) -> None:
    for parameter in filter(None, parameters):
        if view.own.get(parameter.key) is not parameter:
            raise ViewError(f"The parameter {parameter.key!r} is not one of its controls.")


def _require(kind: str, wanted: Iterable[str], known: Collection[str]) -> None:
    for name in wanted:
        if name not in known:
            raise ViewError(f"There is no {kind} {name!r}, only: {', '.join(sorted(known))}.")
