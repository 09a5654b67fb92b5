"""A result as Plotly figures, one for each panel."""

import html
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypedDict

from components.charts.styles import colour, style_of
from components.charts.traces import trace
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
    uirevision: str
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
                value = "%{fullData.name}: %{z:.4~g}<extra></extra>"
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
    bare = {"visible": False, "fixedrange": True} if frame.bare else {}
    return {
        "xaxis": axis_layout(frame.x) | bare | square,
        "yaxis": axis_layout(y) | bare | (square and square | {"scaleanchor": "x"}),
        "uirevision": f"{y.log} {fitted}",  # a zoom lasts until one of the switches changes
        "shapes": _cursor(frame, settings),
        "annotations": [_label(note, frame.x, y) for note in frame.notes],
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
    elif axis.log:
        drawn |= _decades(*drawn["range"])
    return drawn


def _decades(low: float, high: float) -> AxisLayout:
    """Plain numbers where they are short, and powers of ten where the axis is long."""
    if low < -4.5 or high > 4.5:
        return {"exponentformat": "power", "dtick": math.ceil((high - low) / 5)}
    return {"exponentformat": "none", "dtick": 1} if high - low >= 1 else {}


def _cursor(frame: Frame, settings: BaseSettings) -> list[Mapping[str, Any]]:
    if not frame.cursor or frame.cursor_y:
        return []
    x = min(max(settings[frame.cursor], frame.x.low), frame.x.high)
    line = {"color": colour("accent"), "width": 1.5}
    return [{"type": "line", "x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1, "line": line}]


def _label(note: Note, x: Axis, y: Axis) -> Annotation:
    return {
        "x": x.place(note.x),
        "y": y.place(note.y),
        "text": note.text,
        "xanchor": note.anchor,
        "yanchor": "top" if note.below else "bottom",
        "showarrow": False,
        "font": {"color": colour(note.hue)},
    }
