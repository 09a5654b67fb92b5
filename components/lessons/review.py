"""What the editor shows beside a step: its problems, and what its view offers to choose from."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from components.charts.styles import STYLES
from components.framework.view import View
from components.lessons.draft import DraftStep
from components.lessons.step_values import Readouts, StepValues

Readout = tuple[str, str, bool]  # as a step names it, its label and value, and if that is finite


@dataclass(frozen=True)
class Review:
    problems: Mapping[str, str]  # by key
    view: str  # its label
    panels: Sequence[tuple[str, str]]  # the name, and the title
    controls: Sequence[tuple[str, str]]
    plays: bool
    readouts: Sequence[Readout] | None  # None if they were not asked for
    filled: Mapping[str, str]  # by key: the words that quote values, as the class will read them


def _listed(values: StepValues) -> Iterator[Readout]:
    """For each link the results first, and then the settings."""
    for other, (view, _) in sorted(values.links.items()):
        for name in sorted(values.at(other), key=lambda name: name in view.own):
            label = f"{_label(view, name)} = {values.shown(other, name)}"
            finite = math.isfinite(values.at(other)[name])
            yield (
                (f"{other}.{name}", f"{other}: {label}", finite) if other else (name, label, finite)
            )


def _label(view: View[Any], name: str) -> str:
    if name in view.own:
        return view.own[name].name
    series = name.removesuffix("-at")
    label = STYLES[series].trace.get("name") if series in STYLES else ""
    label = label or series.replace("-", " ").capitalize()
    return label if series == name else f"{label}, its position"


def review(step: DraftStep, readouts: Readouts, list_readouts: bool) -> Review:
    unchecked = step.unchecked()
    values = StepValues(unchecked, readouts)
    view = values.links[""][0] if "" in values.links else None
    return Review(
        values.problems() | step.problem(),
        view.label if view else "",
        [(panel.id, panel.title) for panel in view.panels.values()] if view else [],
        [(key, p.name) for key, p in view.own.items() if p.in_rail] if view else [],
        bool(view and view.timeline),
        [*_listed(values)] if list_readouts else None,
        {key: values.filled(key) for key, _, _ in unchecked.quotes() if key != "check"},
    )
