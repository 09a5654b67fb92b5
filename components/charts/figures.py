"""A result as Plotly figures, one for each panel."""

import html
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypedDict

from components.charts.styles import colour, style_of
from components.charts.traces import PER_CENT, trace
from components.framework.results import (
    Axis,
    Frame,
    Handles,
    Note,
    Result,
    Series,
    Spotlight,
    Target,
)
from components.framework.settings import BaseSettings
from components.framework.traces import Annotation, Trace
from components.text import given, percent

AxisLayout = dict[str, Any]


@dataclass(frozen=True)
class PlotInfo:
    """What the page's scripts need to know of a plot."""

    title: str
    reading: str
    cursor: tuple[str, str]  # the keys that a click sets, along x and y
    targets: Sequence[Target]
    awaits: Sequence[Trace]
    spotlight: Spotlight | None
    handles: Handles | None
    scalable: bool
    logarithmic: bool
    fitted: bool  # by the browser, which also has the markers


class Layout(TypedDict):
    xaxis: AxisLayout
    yaxis: AxisLayout
    shapes: Sequence[Mapping[str, Any]]
    annotations: Sequence[Annotation]
    meta: PlotInfo


@dataclass
class Figure:
    data: list[Trace] = field(default_factory=list)
    pinned: list[Trace] = field(default_factory=list)
    layout: Layout | None = None  # without one, the browser lays the traces over the view's own


def draw(result: Result, settings: BaseSettings) -> dict[str, Figure]:
    panels: dict[str, list[Series]] = {panel: [] for panel in result.frames}
    for series in result.series:
        panels.setdefault(series.panel, []).append(series)
    figures = {}
    for panel, members in panels.items():
        figures[panel] = figure = Figure(_listed_once([trace(series) for series in members]))
        if frame := result.frames.get(panel):
            figure.layout = _layout(frame, settings)
            for drawn in (one for one in figure.data if one["type"] == "heatmap"):
                across, up = _as_text(frame.x.title), _as_text(frame.y.title)
                digits = drawn.get("colorbar", {}).get("tickformat", ".4~g")
                value = f"%{{fullData.name}}: %{{z:{digits}}}<extra></extra>"
                drawn["hovertemplate"] = f"{across}: %{{x}}<br>{up}: %{{y}}<br>{value}"
    return figures


def _listed_once(traces: list[Trace]) -> list[Trace]:
    named = set()
    for drawn in traces:
        if drawn["name"] in named:
            drawn["showlegend"] = False
        named.add(drawn["name"])
    return traces


def y_axis(frame: Frame, settings: BaseSettings) -> Axis:
    y = frame.y
    return y.on_log_scale() if y.scalable and settings.log_y and y.low >= 0 else y


def _layout(frame: Frame, settings: BaseSettings) -> Layout:
    y = y_axis(frame, settings)
    fitted = y.scalable and settings.fit_axes
    across, up = (p.key if p else "" for p in (frame.cursor, frame.cursor_y))
    square = {"constrain": "domain"} if frame.square else {}
    cursor, pill = _cursor(frame, settings)
    bare = {"visible": False, "fixedrange": True} if frame.bare else {}
    return {
        "xaxis": axis_layout(frame.x) | bare | square,
        "yaxis": axis_layout(y) | bare | (square and square | {"scaleanchor": "x"}),
        "shapes": cursor,
        "annotations": [*pill, *(_label(note, frame.x, y) for note in frame.notes)],
        "meta": PlotInfo(
            frame.title,
            frame.reading,
            (across, up),
            frame.targets,
            [style_of(name).trace for name in frame.awaits],
            frame.spotlight,
            frame.handles,
            scalable=y.scalable,
            logarithmic=y.scalable and y.low >= 0,
            fitted=fitted,
        ),
    }


def _as_text(words: str) -> str:
    """Plotly reads some HTML in labels, and these may hold a user's column names."""
    return html.escape(words, quote=False)


def axis_layout(axis: Axis) -> AxisLayout:
    drawn: AxisLayout = {
        "title": {"text": _as_text(axis.title)},
        "type": "log" if axis.log else "linear",
        "range": [axis.place(axis.low), axis.place(axis.high)],
    }
    if axis.ticks is not None:
        drawn |= {
            "tickvals": list(axis.ticks),
            "ticktext": list(map(_as_text, axis.ticks.values())),
        }
    if axis.share and not axis.log:
        drawn["tickformat"] = PER_CENT
    return drawn


def _cursor(
    frame: Frame, settings: BaseSettings
) -> tuple[list[Mapping[str, Any]], list[Annotation]]:
    """The cursor's line, and its value, which the browser puts in a pill on top of the line."""
    if not frame.cursor or frame.cursor_y:
        return [], []
    value = settings[frame.cursor]
    x = min(max(value, frame.x.low), frame.x.high)
    line = {"type": "line", "x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1}
    text = (
        percent(value) if frame.x.share else given(value if value > 100 else float(f"{value:.3g}"))
    )
    return [line | {"line": {"color": colour("accent")}}], [{"name": "cursor", "text": text}]


def _label(note: Note, x: Axis, y: Axis) -> Annotation:
    return {
        "name": "screen" if note.aside else "",
        "x": x.place(note.x),
        "y": y.place(note.y),
        "text": note.text,
        "xanchor": note.anchor,
        "yanchor": "top" if note.below else "bottom",
        "showarrow": False,
        "font": {"color": colour(note.hue)},
    }
