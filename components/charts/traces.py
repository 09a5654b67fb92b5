"""A series as a Plotly trace. Dicts cost a tenth of `go.Figure`; the tests validate them."""

import base64
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from components.charts.styles import STYLES, colour, style_name
from components.results import Series

Trace = dict[str, Any]


def trace(series: Series) -> Trace:
    meta = style_name(series.name)
    drawn = {**STYLES[meta], "meta": meta, "x": _sent(series.x), "y": _sent(series.y)}
    if series.label is not None:
        drawn["name"] = series.label
    if series.stderr is not None:
        hue = drawn["marker"]["color"]
        drawn["error_y"] = {
            "array": _sent(series.stderr),
            "color": hue,
            "thickness": 1.5,
            "width": 3,
        }
    if series.z is not None:
        z = np.minimum(series.z, 1e30).astype("<f4")  # a hole in a map would be smoothed over
        shape = f"{z.shape[0]},{z.shape[1]}"
        drawn["z"] = {
            "dtype": "f4",
            "bdata": base64.b64encode(z.tobytes()).decode(),
            "shape": shape,
        }
    return drawn | dict(series.extra)


def faded(series: Series) -> Trace:
    """A pinned series. Bars become rings and maps an outline, to leave room for the live ones."""
    drawn = trace(series)
    if series.outline is not None:
        at = {"start": series.outline, "end": series.outline, "size": 1, "coloring": "none"}
        line = {"color": colour("map-ink"), "width": 3}
        drawn = {key: drawn[key] for key in ("x", "y", "z", "meta", "name")}
        drawn |= {"type": "contour", "contours": at, "line": line, "showscale": False}
    if drawn["type"] == "bar":
        marker = {
            "color": colour("text"),
            "symbol": "circle-open",
            "size": 10,
            "line": {"width": 2},
        }
        drawn |= {"type": "scatter", "mode": "markers", "marker": marker}
    for attribute in ("stackgroup", "fillcolor", "width", "texttemplate", "textposition"):
        drawn.pop(attribute, None)
    named = {"meta": f"pinned-{drawn['meta']}", "name": f"Pinned: {drawn['name']}"}
    return drawn | named | {"opacity": 0.4, "showlegend": False}


def can_be_pinned(series: Series) -> bool:
    style = STYLES[style_name(series.name)] | dict(series.extra)
    curve_or_bars = style["type"] == "bar" or "lines" in style.get("mode", "")
    curve_or_bars |= series.name == "simulation"  # only a pinnable job's markers get here
    curve_or_bars |= series.outline is not None
    # Crowds of thin lines would hide the live ones, and layers mean nothing unstacked.
    crowded = " " in series.name or "stackgroup" in style
    return curve_or_bars and not (series.decoration or crowded)


def _sent(values: ArrayLike) -> NDArray[np.float32]:
    """Seven digits are enough to draw. ∞ is sent as null, which leaves a gap."""
    return np.array(values, dtype=np.float32, order="C", ndmin=1)
