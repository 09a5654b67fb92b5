"""The values that a view shows, by names that last: its query keys and its exports' series."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from components.framework import blocks
from components.framework.links import to_link
from components.framework.parameters import Number
from components.framework.results import Result, Series
from components.framework.view import Panel, S, Slot, View
from components.jobs.finishing import JobRunner
from components.jobs.orders import job_orders

BELOW = "↓"
_NUMBER = re.compile(r"(?<![\w.])[−-]?\d+(?:,\d{3})*(?:\.\d+)?(?:e[−-]?\d+)?%?")


class ViewValues(NamedTuple):
    readouts: dict[str, float]
    # Every number in the view's words, by its spelling. `BELOW` marks those in its sections.
    printed: dict[str, float]


ComputeValues = Callable[[View[Any], Any], ViewValues]  # `view_values`, or a cache of it


def view_values(view: View[S], settings: S) -> ViewValues:
    """Simulated markers are left out: they are slow, and only check the curves."""
    essential = (one for one in job_orders(view, settings) if one.essential)
    results = [view.compute(settings), *(JobRunner(view).finish(one) for one in essential)]
    return ViewValues(_readouts(view, settings, results), _printed(view, results))


def values_key(view: View[S], settings: S) -> tuple[str, str, str]:
    """For a cache of `view_values`."""
    return "values", view.name, to_link(view, settings, view.own)


def _readouts(view: View[S], settings: S, results: list[Result]) -> dict[str, float]:
    frames = {panel: frame for result in results for panel, frame in result.frames.items()}
    exported = [one for result in results for one in (*result.tabulated, *result.series)]
    found = {key: settings[p] for key, p in view.own.items() if isinstance(p, Number)}
    for panel in view.panels:  # the main one first
        if (frame := frames.get(panel)) and frame.cursor and not frame.cursor_y:
            series = [one for one in exported if one.panel == panel]
            found = _at_cursor(series, settings[frame.cursor]) | found
    # A plot without a cursor can give single values for the CSV. Earlier names win.
    tabulated = (one for result in results for one in result.tabulated if np.size(one.y) == 1)
    loose = [one for one in tabulated if one.panel in frames and not frames[one.panel].cursor]
    found = _at_cursor(loose, np.nan) | found
    return {name: float(value) for name, value in sorted(found.items())}


def _at_cursor(series: list[Series], cursor: float) -> dict[str, float]:
    # Where a view rounds the setting, as to whole dots, its cursor's dot says to what.
    cursor = next((np.ravel(one.x)[0] for one in series if one.name == "cursor"), cursor)
    found: dict[str, float] = {}
    for one in series:
        x, y = np.ravel(one.x), np.ravel(one.y)
        if one.decoration or one.member or one.z is not None or not y.size:
            continue
        if y.size == 1:
            found |= {one.name: y[0], f"{one.name}-at": x[0]}
        elif (here := np.isclose(x, cursor, 1e-9, 0)).any() or (y == y[0]).all():
            found[one.name] = y[here.argmax()]
    return found


def _printed(view: View[S], results: list[Result]) -> dict[str, float]:
    items = (item for section in view.sections for item in section.items)
    below = {item.id for item in items if isinstance(item, Panel | Slot)}
    return {
        spelling + (BELOW if place in below else ""): value
        for result in results
        for place, texts in _words(result)
        for spelling, value in numbers_in(" ".join(texts)).items()
    }


def numbers_in(text: str) -> dict[str, float]:
    found = {}
    for spelling in _NUMBER.findall(text):
        plain = float(spelling.replace("−", "-").replace(",", "").removesuffix("%"))
        found[spelling] = plain / 100 if spelling.endswith("%") else plain
    return found


def _words(result: Result) -> Iterator[tuple[str, Sequence[str]]]:
    """With the panel or slot that they stand in."""
    yield "", [result.sentence, *result.badges]
    for panel, frame in result.frames.items():
        yield panel, [frame.title, frame.reading, *(note.text for note in frame.notes)]
    for slot, content in result.blocks.items():
        yield from ((slot, _words_of(block)) for block in content)


def _words_of(block: blocks.Block) -> Sequence[str]:
    match block:
        case blocks.Text():
            return [block.text]
        case blocks.Items():
            return block.lines
        case blocks.Equation():
            return [*block.values.values()]
        case blocks.Readouts():
            return [value for _, value in block.rows]
        case blocks.Table():
            return [cell for row in block.rows for cell in row if isinstance(cell, str)]
        case blocks.Thumbnails():
            return [title.partition(":")[2] for title in block.titles]
        case blocks.Button() | blocks.Link():
            return [block.label]
    return []
