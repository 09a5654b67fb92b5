"""What the editor shows beside a step: its problems, and what its view offers to choose from."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from components.charts.styles import STYLES
from components.framework.settings import BaseSettings
from components.framework.view import View
from components.lessons.draft import DraftStep
from components.lessons.lesson import MAX_OTHER_LINKS
from components.lessons.quotes import QUOTE, QUOTING_KEYS, names_in
from components.lessons.readouts import readouts
from components.lessons.step_links import read_step_link
from components.text import given, listed, number, percent, quoted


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


def readouts_at(view: View[Any], settings: BaseSettings) -> list[Readout]:
    """The results first, and then the settings."""
    found = [
        Readout(
            name,
            _label(view, name),
            (given if name in view.own else number)(value),
            percent(value),
            math.isfinite(value),
        )
        for name, value in readouts(view, settings).items()
    ]
    return sorted(found, key=lambda readout: readout.name in view.own)


def _label(view: View[Any], name: str) -> str:
    if name in view.own:
        return view.own[name].name
    series = name.removesuffix("-at")
    label = STYLES[series].trace.get("name") if series in STYLES else ""
    label = label or series.replace("-", " ").capitalize()
    return label if series == name else f"{label}, its position"


def review(
    step: DraftStep,
    computed: Callable[[View[Any], BaseSettings], Sequence[Readout]],
    *,
    list_readouts: bool,
) -> Review:
    """A link is computed only if its readouts are to be listed, or the step names one of them."""
    opened = {}
    for other, link in [*islice(step.compare.items(), MAX_OTHER_LINKS), ("", step.link)]:
        with suppress(ValueError):  # `step.problem()` reports it
            opened[other] = read_step_link(link)
    named = [(key, *name) for key in QUOTING_KEYS for name in names_in(step.unchecked(), key)]
    wanted = opened.keys() if list_readouts else opened.keys() & {other for _, other, _ in named}
    known = {
        (other, one.name): replace(one, other=other)
        for other in sorted(wanted)
        for one in computed(*opened[other])
    }
    problems = {}
    for key, other, name in named:
        if other in opened and (other, name) not in known:
            offered = listed([one for at, one in known if at == other], 60) or "none"
            problems[key] = (
                f"/{opened[other][0].name} has no readout {quoted(name)} at these settings; "
                f"it has {offered}."
            )
        elif key == "check" and other in opened and not known[other, name].finite:
            problems[key] = f"{name} is not finite at these settings."

    def written(found: re.Match[str]) -> str:
        one = known.get((found[1] or "", found[2]))
        return found[0] if one is None else one.as_percent if found[3] else one.shown

    view = opened[""][0] if "" in opened else None
    return Review(
        problems | step.problem(),
        view.label if view else "",
        [(panel.id, panel.title) for panel in view.panels.values()] if view else [],
        [(key, p.name) for key, p in view.own.items() if p.in_rail] if view else [],
        bool(view and view.timeline),
        [*known.values()] if list_readouts else None,
        {key: QUOTE.sub(written, getattr(step, key)) for key, _, _ in named if key != "check"},
    )
