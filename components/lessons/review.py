"""What the editor shows beside a step: its problems, and what its view offers to choose from."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from components.charts.styles import STYLES
from components.framework.view import View
from components.lessons.draft import DraftStep
from components.lessons.quotes import names_in
from components.lessons.step_values import Readouts, StepValues
from components.text import percent


@dataclass(frozen=True)
class Readout:
    name: str
    label: str
    shown: str
    as_percent: str
    finite: bool
    other: str = ""  # the name of the link under `compare` that it comes from


@dataclass(frozen=True)
class Review:
    problems: Mapping[str, str]  # by key
    view: str  # its label
    panels: Sequence[tuple[str, str]]  # the name, and the title
    controls: Sequence[tuple[str, str]]
    plays: bool
    readouts: Sequence[Readout] | None  # None if they were not asked for
    filled: Mapping[str, str]  # by key: the words that quote values, as the class will read them


def _listed(values: StepValues, other: str) -> list[Readout]:
    """The results first, and then the settings."""
    view = values.links[other][0]
    found = [
        Readout(
            name,
            _label(view, name),
            values.shown(other, name),
            percent(value),
            math.isfinite(value),
            other,
        )
        for name, value in values.at(other).items()
    ]
    return sorted(found, key=lambda readout: readout.name in view.own)


def _label(view: View[Any], name: str) -> str:
    if name in view.own:
        return view.own[name].name
    series = name.removesuffix("-at")
    label = STYLES[series].trace.get("name") if series in STYLES else ""
    label = label or series.replace("-", " ").capitalize()
    return label if series == name else f"{label}, its position"


def review(step: DraftStep, readouts: Readouts, *, list_readouts: bool) -> Review:
    unchecked = step.unchecked()
    values = StepValues(unchecked, readouts)
    offered = None
    if list_readouts:
        offered = [one for other in sorted(values.links) for one in _listed(values, other)]
    view = values.links[""][0] if "" in values.links else None
    return Review(
        values.problems() | step.problem(),
        view.label if view else "",
        [(panel.id, panel.title) for panel in view.panels.values()] if view else [],
        [(key, p.name) for key, p in view.own.items() if p.in_rail] if view else [],
        bool(view and view.timeline),
        offered,
        {key: values.filled(key) for key in ("says", "asks", "answer") if names_in(unchecked, key)},
    )
