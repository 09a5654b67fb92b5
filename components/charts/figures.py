"""A result as Plotly figures, one for each panel."""

import html
import math
from typing import Any

import numpy as np

from components.charts.styles import STYLES, colour, style_name
from components.charts.traces import Trace, trace
from components.compute.words import number
from components.results import Axis, Frame, Result, Series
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
        "annotations": [
            _label(_place(frame.x, note.x), _place(y, note.y), note.text, note.anchor)
            for note in frame.notes
        ],
        "meta": {
            "title": frame.title,
            "reading": frame.reading,
            "cursor": [frame.cursor, frame.cursor_y],
            "targets": [vars(target) for target in frame.targets],
            "awaits": [STYLES[name] for name in frame.awaits],
            "spotlight": frame.spotlight,
            "scalable": y.scalable,
            "logarithmic": y.scalable and y.low >= 0,
        },
    }
    if fitted:
        layout["yaxis"] |= {"range": None, "autorange": True, "rangemode": "tozero", "dtick": None}
    if frame.square:
        layout["xaxis"] |= {"constrain": "domain"}
        layout["yaxis"] |= {"constrain": "domain", "scaleanchor": "x"}
    if y.scalable:
        layout["annotations"] += _arrows(frame.x, math.inf if fitted else y.high, members)
    return layout


def _as_text(words: str) -> str:
    """Plotly reads some HTML in labels, and these may hold a user's column names."""
    return html.escape(words, quote=False)


def _place(axis: Axis, value: float) -> float:
    return math.log10(max(value, 1e-300)) if axis.log else float(value)


def axis_layout(axis: Axis) -> Figure:
    drawn: Figure = {
        "title": {"text": _as_text(axis.title)},
        "type": "log" if axis.log else "linear",
        "range": [_place(axis, axis.low), _place(axis, axis.high)],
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


def _label(x: float, y: float, text: str, anchor: str, hue: str = colour("muted")) -> Figure:
    return {
        "x": x,
        "y": y,
        "text": text,
        "xanchor": anchor,
        "yanchor": "bottom",
        "showarrow": False,
        "font": {"color": hue},
    }


def _arrows(x_axis: Axis, ceiling: float, members: list[Series]) -> list[Figure]:
    """Mark each curve or bar that leaves through the top, with the height that it reaches."""
    arrows: list[Figure] = []
    stacked: Any = 0
    for series in members:
        style = STYLES[style_name(series.name)]
        if series.decoration or " " in series.name or series.z is not None:
            continue
        x, y = np.asarray(series.x), np.asarray(series.y)
        if "stackgroup" in style:
            y = stacked = stacked + y
            if series.name != "learning-variance":  # the top layer speaks for the stack
                continue
        if not y.size or (y.max() <= ceiling and y.max() < math.inf):
            continue
        y = np.where((x >= x_axis.low) & (x <= x_axis.high), y, 0)
        if (top := y.max()) <= ceiling and top < math.inf:
            continue
        low, high = _place(x_axis, x_axis.low), _place(x_axis, x_axis.high)
        across = (_place(x_axis, x[y.argmax()]) - low) / (high - low)
        anchor = "left" if across < 0.25 else "right" if across > 0.75 else "center"
        hue = (style.get("line") or style["marker"])["color"].replace("-soft", "")
        arrow = _label(across, 1, f"↑{'diverges' if top == math.inf else number(top)}", anchor, hue)
        # Labels stand above the frame; those for the same part of it line up side by side.
        if neighbours := [other for other in arrows if other["xanchor"] == anchor]:
            width = sum(8 * len(other["text"]) + 10 for other in neighbours)
            arrow |= {"x": neighbours[0]["x"], "xshift": -width if anchor == "right" else width + 8}
        arrows.append(arrow | {"xref": "paper", "yref": "paper", "borderpad": 0})
    return arrows
