"""The attributes of Plotly's traces and labels that we use. Colours are CSS variables."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict


class Line(TypedDict, total=False):
    color: str
    dash: str
    width: float


class Marker(TypedDict, total=False):
    color: str
    symbol: str
    size: float
    opacity: float
    line: Line
    pattern: Mapping[str, str]


class Trace(TypedDict, total=False):
    type: str
    meta: str  # the series' name
    name: str  # its label
    x: Any
    y: Any
    z: Any
    error_y: Mapping[str, Any]
    mode: str
    line: Line
    marker: Marker
    opacity: float
    fill: str
    fillcolor: str
    stackgroup: str
    cliponaxis: bool
    showlegend: bool
    legendgroup: str
    hoverinfo: str
    hovertext: str | Sequence[str]
    hovertemplate: str
    texttemplate: str
    textposition: str
    colorscale: Sequence[tuple[float, str]]
    showscale: bool
    colorbar: Mapping[str, Any]
    zmin: float
    zmax: float
    zsmooth: str
    contours: Mapping[str, float | str]


class Annotation(TypedDict, total=False):
    name: str  # the series that it names, "cursor", or "screen" if a saved figure leaves it out
    text: str
    x: float
    y: float
    xref: str
    yref: str
    xanchor: str
    yanchor: str
    yshift: float
    showarrow: bool
    borderpad: float
    bgcolor: str
    captureevents: bool
    font: Mapping[str, str | float]
