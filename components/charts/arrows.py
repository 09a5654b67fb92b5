"""Labels for curves and bars that leave the frame, with the value that they reach."""

import math
from collections.abc import Iterator

import numpy as np

from components.charts.styles import colour, style_of
from components.model.results import Axis, Series
from components.model.traces import Annotation
from components.text import number
from theory.checks import Array


def arrows(x_axis: Axis, floor: float, ceiling: float, members: list[Series]) -> list[Annotation]:
    labels: list[Annotation] = []
    for series, x, y in _heights(members):
        if not y.size or (floor <= y.min() and y.max() <= ceiling and y.max() < math.inf):
            continue
        inside = (x >= x_axis.low) & (x <= x_axis.high)
        if not inside.any() and x.size > 2:
            continue
        # A level line's two ends may both lie beyond the frame.
        x, y = (x[inside], y[inside]) if inside.any() else (x.clip(x_axis.low, x_axis.high), y)
        style = style_of(series.name)
        hue = colour(style.hue.removesuffix("-soft"))
        if (top := y.max()) > ceiling or top == math.inf:
            text = f"↑{'diverges' if top == math.inf else number(top)}"
            _add(labels, text, x_axis.share(x[y.argmax()]), 1, hue)
        if y.min() < floor and style.trace.get("mode") == "lines":
            _add(labels, f"↓{number(y.min())}", x_axis.share(x[y.argmin()]), 0, hue)
    return labels


def _heights(members: list[Series]) -> Iterator[tuple[Series, Array, Array]]:
    """Each series that deserves a label. The top layer of a stack speaks for all of it."""
    layers = [one for one in members if style_of(one.name).stacked]
    if layers:
        total = np.sum([np.asarray(one.y) for one in layers], axis=0)
        yield layers[-1], np.asarray(layers[-1].x), total
        return
    for series in members:
        if not (series.decoration or series.member or series.z is not None):
            yield series, np.asarray(series.x), np.asarray(series.y)


def _add(labels: list[Annotation], text: str, across: float, edge: int, hue: str) -> None:
    """Labels for the same part of an edge line up side by side, and equal ones appear once."""
    anchor = "left" if across < 0.25 else "right" if across > 0.75 else "center"
    neighbours = [other for other in labels if (other["xanchor"], other["y"]) == (anchor, edge)]
    if any(other["text"] == text for other in neighbours):
        return
    width = sum(8 * len(other["text"]) + 10 for other in neighbours)
    labels.append(
        {
            "text": text,
            "x": neighbours[0]["x"] if neighbours else across,
            "xshift": -width if anchor == "right" else width + 8 * bool(width),
            "y": edge,
            "xref": "paper",
            "yref": "paper",
            "xanchor": anchor,
            "yanchor": "bottom",
            "showarrow": False,
            "borderpad": 0,
            "bgcolor": colour("panel"),
            "font": {"color": hue},
        }
    )
