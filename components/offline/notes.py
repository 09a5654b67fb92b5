"""What a file says about itself: what is fixed, and what had to be left out."""

from collections.abc import Collection
from typing import Any

from components.framework.parameters import Choice, Number, Parameter, PerStudent
from components.framework.point_edits import PointEdits
from components.framework.settings import BaseSettings
from components.offline.sweep import Sweep
from components.text import counted, given


def _named(parameter: Parameter[Any]) -> str:
    symbol = parameter.plain_symbol
    return f"{parameter.name} {symbol if symbol[:1].isalpha() else ''}".strip()


def _setting(parameter: Parameter[Any], settings: BaseSettings) -> str:
    value, parameter = settings[parameter], parameter.named_at(settings)
    if isinstance(parameter, PointEdits):
        return f"{counted(len(value), 'edit')} to the data"
    if isinstance(parameter, Choice):
        return f"{parameter.name}: {parameter.shown(value)}"
    if isinstance(parameter, PerStudent):
        return f"{_named(parameter)} = {', '.join(map(given, value))}"
    text = parameter.write(value).replace("inf", "∞") if isinstance(parameter, Number) else None
    return f"{_named(parameter)} = {text or parameter.write(value)}"


def fixed(sweep: Sweep, idle: Collection[str]) -> str:
    """The controls that the page shows at first, and the others that differ from their defaults."""
    view, settings, positions = sweep.view, sweep.opening.settings, sweep.positions()

    def worth_saying(p: Parameter[Any]) -> bool:
        if isinstance(p, Number) and p.follows:
            return bool(settings[p] != settings.by_key[p.follows])
        in_sight = p in view.controls or (view.more_is_open and isinstance(p, Number))
        return in_sight or not p.is_default(settings[p])

    said = [
        _setting(p, settings).replace(" = ", "\u00a0=\u00a0")  # kept on one line
        for p in view.own.values()
        if p.key not in idle and (p.in_rail or isinstance(p, PointEdits)) and worth_saying(p)
        if all(one.settings[p] == settings[p] for one in positions)
    ]
    others = "Any other control that the text names is only on the live site."
    return f"Fixed in this file: {'; '.join(said)}. {others}" if said else ""


def coarsened(sweep: Sweep) -> str:
    said = [
        f"{_named(slider.named_at(sweep.opening.settings))} has {len(kept)} of its {len(stops)}"
        for (slider, kept), stops in zip(sweep.reached(), sweep.all_stops, strict=True)
        if len(kept) < len(stops)
    ]
    return f"Steps were coarsened to fit: {', and '.join(said)}." if said else ""


def left_out(sweep: Sweep) -> dict[str, str]:
    """By job: the words that stand in its slot, wherever the file does not have it."""
    settings, never = sweep.opening.settings, sweep.missing_jobs([sweep.opening])
    said = {}
    for job in sweep.view.jobs:
        matter = (
            p for p in sweep.sliders if p not in job.ignores and p.key != job.cursor(settings)
        )
        where = " and ".join(
            f"{p.plain_symbol if p.symbol[:1].isalpha() else p.name} = {given(settings[p])}"
            for p in matter
        )
        said[job.name] = (
            "This file leaves out the simulation."
            if job.name in never
            else f"This file has the simulation only at {where}."
        )
    return said
