"""A series as a Plotly trace. Dicts cost a tenth of `go.Figure`; the tests validate them."""

import base64
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from components.charts.styles import colour, style_of
from components.framework.results import Series
from components.framework.traces import Marker, Trace
from components.text import given, percent

PER_CENT = ".3~%"  # Plotly's format for a share


def trace(series: Series) -> Trace:
    style = style_of(series)
    drawn: Trace = {**style.trace, "meta": series.name, "x": _sent(series.x), "y": _sent(series.y)}
    if series.label is not None:
        drawn["name"] = series.label
    if series.stderr is not None:
        bars = {"color": colour(style.hue), "thickness": 1.5, "width": 3}
        drawn["error_y"] = {"array": _sent(series.stderr), **bars}
    if series.z is not None:
        z = np.minimum(series.z, 1e30).astype("<f4")  # a hole in a map would be smoothed over
        data = base64.b64encode(z.tobytes()).decode()
        drawn["z"] = {"dtype": "f4", "bdata": data, "shape": f"{z.shape[0]},{z.shape[1]}"}
    drawn |= series.extra
    if series.z is not None and drawn.get("showscale") and "zmax" in drawn:
        write = percent if drawn["colorbar"].get("tickformat") == PER_CENT else given
        ticks = _open_ends(np.asarray(series.z), drawn["zmin"], drawn["zmax"], write)
        drawn["colorbar"] = {**drawn["colorbar"], **ticks}
    return drawn


def _open_ends(
    z: NDArray[np.floating], low: float, high: float, write: Callable[[float], str]
) -> dict[str, object]:
    """Ticks for a colour bar whose end colours also stand for values beyond them."""
    slack = 1e-3 * (high - low)
    under, over = z.min() < low - slack, z.max() > high + slack
    if not (under or over):
        return {}
    choices = (np.linspace(low, high, count).tolist() for count in (4, 5, 6))
    ticks = min(choices, key=lambda ticks: max(len(write(at)) for at in ticks))
    texts = [write(at) for at in ticks]
    if under:
        texts[0] = f"≤ {texts[0]}"
    if over:
        texts[-1] = f"≥ {texts[-1]}"
    return {"tickvals": ticks, "ticktext": texts}


def faded(series: Series, pin: int) -> Trace:
    """A pinned series. Bars become rings and maps an outline, to leave room for the live ones.

    The first pin keeps the curves' own colours, and each further one has a colour of its own.
    """
    drawn, ink = trace(series), colour(f"pin-{pin}")
    common: Trace = {"meta": pinned_name(series, pin), "name": f"Pinned: {drawn['name']}"}
    common |= {"x": drawn["x"], "y": drawn["y"], "opacity": 0.4 if pin == 1 else 0.7}
    common |= {"showlegend": False, "legendgroup": str(pin)}
    if (level := series.outline) is not None:
        return {
            **common,
            "type": "contour",
            "z": drawn["z"],
            "contours": {"start": level, "end": level, "size": 1, "coloring": "none"},
            "line": {"color": colour("map-ink") if pin == 1 else ink, "width": 3},
            "showscale": False,
            "hoverinfo": "skip",
        }
    if drawn["type"] == "bar":
        ring: Marker = {"color": ink, "symbol": "circle-open", "size": 10}
        common["opacity"] = 1  # or it would vanish in a dark bar
        return common | {
            "type": "scatter",
            "mode": "markers",
            "marker": ring | {"line": {"width": 2}},
        }
    if pin > 1 and "line" in drawn:
        drawn["line"] = {**drawn["line"], "color": ink}
    if pin > 1 and "marker" in drawn:
        is_ring = drawn["marker"]["color"] == colour("panel")
        outline: Marker = {"line": {**drawn["marker"]["line"], "color": ink}}
        drawn["marker"] = drawn["marker"] | (outline if is_ring else {"color": ink})
    return drawn | common


def pinned_name(series: Series, pin: int) -> str:
    return f"pinned{pin if pin > 1 else ''}-{series.name}"


def _sent(values: ArrayLike) -> NDArray[np.float32]:
    """Seven digits are enough to draw. ∞ is sent as null, which leaves a gap."""
    return np.array(values, dtype=np.float32, order="C", ndmin=1)
