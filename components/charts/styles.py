"""One look for each quantity, in every view. Colours name the page's CSS variables."""

from dataclasses import dataclass, replace
from typing import Unpack

from components.framework.results import Series
from components.framework.traces import Line, Marker, Trace
from components.framework.view import ViewError


@dataclass(frozen=True)
class Style:
    trace: Trace  # without its data
    hue: str
    pinnable: bool = False


def colour(name: str) -> str:
    return f"var(--{name})"


def line(
    label: str, hue: str, dash: str = "solid", width: float = 2.5, **more: Unpack[Trace]
) -> Style:
    stroke: Line = {"color": colour(hue), "dash": dash, "width": width}
    trace: Trace = {"type": "scatter", "mode": "lines", "name": label, "line": stroke, **more}
    return Style(trace, hue, pinnable="stackgroup" not in more)  # layers mean nothing unstacked


def points(
    label: str, hue: str, symbol: str = "circle", size: float = 8, **more: Unpack[Trace]
) -> Style:
    outline: Line = {"color": colour("panel"), "width": 1}
    if "-open" in symbol or hue == "panel":
        outline = {"color": colour(hue), "width": 1.5}
    marker: Marker = {"color": colour(hue), "symbol": symbol, "size": size, "line": outline}
    return Style(
        {"type": "scatter", "mode": "markers", "name": label, "marker": marker, **more}, hue
    )


def bars(label: str, hue: str, pattern: str = "") -> Style:
    marker: Marker = {"color": colour(hue)}
    if pattern:
        marker["pattern"] = {"shape": pattern, "fillmode": "overlay", "fgcolor": colour("panel")}
    return Style({"type": "bar", "name": label, "marker": marker}, hue, pinnable=True)


def layer(label: str, hue: str, dash: str) -> Style:
    return line(label, hue, dash, 1.5, stackgroup="parts", fillcolor=colour(f"{hue}-soft"))


def heatmap(label: str, *hues: str, **more: Unpack[Trace]) -> Style:
    scale = [(index / (len(hues) - 1), colour(hue)) for index, hue in enumerate(hues)]
    trace: Trace = {"type": "heatmap", "name": label, "colorscale": scale, "showscale": True}
    trace["colorbar"] = {"thickness": 10, "outlinewidth": 0, "xpad": 2}
    return Style(trace | more, hues[-1])


def rings(label: str, hue: str) -> Style:
    """The markers of a simulation."""
    style = points(label, hue, size=7, showlegend=False)
    style.trace["marker"] |= {
        "color": colour("panel"),
        "line": {"color": colour(hue), "width": 1.5},
    }
    return style


def simulated(series: str) -> Style:
    curve = STYLES[series]
    return rings(f"Simulated: {curve.trace['name']}", curve.hue)


SILENT: Trace = {"showlegend": False, "hoverinfo": "skip"}
ON_SCREEN: Trace = {"legendgroup": "screen", **SILENT}  # left out of a saved figure
FILLED: Trace = {"fill": "toself", "fillcolor": colour("gap"), **SILENT}

# By series name: those that several views draw. A view adds its own with `add`.
STYLES: dict[str, Style] = {
    "ensemble": line("Ensemble ε", "ensemble", width=3.5),
    "members": line("Students, on average ε̄", "members", "dot"),
    "ambiguity": line("Disagreement ā", "ambiguity", "dash"),
    "part-bias": line("Bias²", "training", "dash"),
    "part-variance": line("Variance", "members", "dot"),
    "gap": line("", "ambiguity", width=0, **FILLED),
    "best-possible": line("Best possible", "best-soft", width=7),
    "best-single": line("Best single student", "best-soft", width=7),
    "level": line("", "muted", "dot", 1, **SILENT),
    "optimum": points("Optimum", "ensemble", "diamond", 13),
    "cursor": points("", "accent", size=11, **ON_SCREEN),
    "family": line("T = 0, 0.1, …, 1", "faint", width=1.2),
    "uniform": line("Uniform weights", "uniform", "dash"),
    "optimal": line("Optimal weights", "ensemble", width=3),
    "decays": points("The students’ λ", "text", "star", 10, cliponaxis=False),
    "weights": bars("Optimal", "ensemble"),
    "errors": bars("Students", "members-soft"),
    "matrix": heatmap("Shared error", "panel", "uniform"),
    "fits": line("Students", "members", width=1, opacity=0.4),
    "truth": line("True rule (teacher)", "best-soft", width=7),
    "spotlight": line("", "members", width=3, **ON_SCREEN),
    "cloud-teacher": points("Teacher", "best", "star", 18),
    "cloud-students": points("Students", "members", size=7, opacity=0.4),
    "cloud-average": points("Their average", "ensemble", "diamond", 13),
    "cloud-spread": line("", "ambiguity", "dash", 1, **FILLED),
    "cloud-members": line("√ε̄", "members", "dot", **SILENT),
    "cloud-ambiguity": line("√ā", "ambiguity", "dash", **SILENT),
    "cloud-ensemble": line("√ε", "ensemble", width=3.5, **SILENT),
    "average": line("Their average", "ensemble", width=3.5),
    "data": points("Noisy examples", "text"),
    "single": line("One student, all the data", "members", "dot"),
    "training": line("Training error", "training", "dashdot"),
    "held-out": line("True error on new labels", "ensemble", width=3),
    "endless": line("K = ∞", "muted", "dot", 1.5),
    "ensemble-map": heatmap("Output", "zero", "half", "one", zmin=0, zmax=1, zsmooth="fast"),
    "disagreement-map": heatmap(
        "Standard deviation", "half", "ambiguity", zmin=0, zmax=0.5, zsmooth="fast"
    ),
    "label-0": points("Label 0", "zero-ink", "x", 8),
    "label-1": points("Label 1", "one-ink", "diamond", 8),
    "wrong": points("Got wrong", "map-ink", "circle-open", 17),
}


STYLES |= {
    "simulation": replace(rings("Simulated", "ensemble"), pinnable=True),
    "simulation-ensemble": simulated("ensemble"),
    "simulation-members": simulated("members"),
    "simulation-ambiguity": simulated("ambiguity"),
    "simulation-uniform": simulated("uniform"),
    "simulation-optimal": simulated("optimal"),
}


# For a family whose members each have a name.
FAMILY_LINES: list[Line] = [
    {"color": colour(hue), "dash": dash, "width": 2}
    for hue, dash in {
        "uniform": "dot",
        "ambiguity": "dash",
        "best": "dashdot",
        "training": "longdash",
        "members": "solid",
    }.items()
]


def add(name: str, style: Style) -> None:
    if name in STYLES:
        raise ViewError(f"The series {name!r} has a style already. Share it in charts/styles.py.")
    STYLES[name] = style


def style_of(series: Series | str) -> Style:
    series = series if isinstance(series, str) else series.style or series.name
    if series not in STYLES:
        raise ViewError(f"The series {series!r} has no style. Give it one with `styles.add`.")
    return STYLES[series]


_LEGIBLE = {
    "map-ink": "text",
    "map-line": "members",
    "zero-ink": "training",
    "one-ink": "uniform",
    "faint": "muted",
}


def text_hue(series: str) -> str:
    """For words in a series' colour. Some inks keep their colour in the dark, or are too faint."""
    hue = style_of(series).hue.removesuffix("-soft")
    return _LEGIBLE.get(hue, hue)
