"""A result as Plotly figures, one for each panel."""

import html
import math
from typing import Any

from components.charts.arrows import arrows
from components.charts.styles import STYLES, colour
from components.charts.traces import Trace, trace
from components.results import Axis, Frame, Note, Result, Series
from components.state.kinds import Settings

Figure = dict[str, Any]


def draw(result: Result, settings: Settings) -> dict[str, Figure]:
    """A panel without a frame gets only traces, which the browser lays over the view's own."""
    panels: dict[str, list[Series]] = {panel: [] for panel in result.frames}
    for series in result.series:
        panels.setdefault(series.panel, []).append(series)
    figures: dict[str, Figure] = {}
    for panel, members in panels.items():
        figures[panel] = {"data": _listed_once([trace(series) for series in members])}
        if frame := result.frames.get(panel):
            figures[panel]["layout"] = _layout(frame, members, settings)
    return figures


def _listed_once(traces: list[Trace]) -> list[Trace]:
    named = set()
    for drawn in traces:
        if drawn["name"] in named:
            drawn["showlegend"] = False
        named.add(drawn["name"])
    return traces


def _layout(frame: Frame, members: list[Series], settings: Settings) -> Figure:
    y = frame.y
    if y.scalable and settings["logy"] and y.low >= 0:
        y = y.on_log_scale()
    fitted = y.scalable and settings["fit"]
    layout: Figure = {
        "xaxis": axis_layout(frame.x),
        "yaxis": axis_layout(y),
        "uirevision": f"{y.log} {fitted}",  # a zoom lasts until one of the switches changes
        "shapes": _cursor(frame, settings),
        "annotations": [_label(note, frame.x, y) for note in frame.notes],
        "meta": {
            "title": frame.title,
            "reading": frame.reading,
            "cursor": [frame.cursor, frame.cursor_y],
            "targets": [vars(target) for target in frame.targets],
            "awaits": [STYLES[name] for name in frame.awaits],
            "spotlight": frame.spotlight,
            "scalable": y.scalable,
            "fitted": fitted,  # by the browser, which also has the markers
            "logarithmic": y.scalable and y.low >= 0,
        },
    }
    if frame.square:
        layout["xaxis"] |= {"constrain": "domain"}
        layout["yaxis"] |= {"constrain": "domain", "scaleanchor": "x"}
    if y.scalable:
        # On a log axis every curve that touches 0 would get an arrow.
        floor = -math.inf if fitted or y.log else y.low
        layout["annotations"] += arrows(frame.x, floor, math.inf if fitted else y.high, members)
    return layout


def _as_text(words: str) -> str:
    """Plotly reads some HTML in labels, and these may hold a user's column names."""
    return html.escape(words, quote=False)


def axis_layout(axis: Axis) -> Figure:
    drawn: Figure = {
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


def _decades(low: float, high: float) -> Figure:
    """Plain numbers where they are short, and powers of ten where the axis is long."""
    if low < -4.5 or high > 4.5:
        return {"exponentformat": "power", "dtick": math.ceil((high - low) / 5)}
    return {"exponentformat": "none", "dtick": 1} if high - low >= 1 else {}


def _cursor(frame: Frame, settings: Settings) -> list[Figure]:
    if not frame.cursor or frame.cursor_y:
        return []
    x = min(max(settings[frame.cursor], frame.x.low), frame.x.high)
    line = {"color": colour("accent"), "width": 1.5}
    return [{"type": "line", "x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1, "line": line}]


def _label(note: Note, x: Axis, y: Axis) -> Figure:
    return {
        "x": x.place(note.x),
        "y": y.place(note.y),
        "text": note.text,
        "xanchor": note.anchor,
        "yanchor": "top" if note.below else "bottom",
        "showarrow": False,
        "font": {"color": colour("muted")},
    }
