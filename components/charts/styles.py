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


def _line(
    label: str, hue: str, dash: str = "solid", width: float = 2.5, **more: Unpack[Trace]
) -> Style:
    line: Line = {"color": colour(hue), "dash": dash, "width": width}
    trace: Trace = {"type": "scatter", "mode": "lines", "name": label, "line": line, **more}
    return Style(trace, hue, pinnable="stackgroup" not in more)  # layers mean nothing unstacked


def _points(
    label: str, hue: str, symbol: str = "circle", size: float = 8, **more: Unpack[Trace]
) -> Style:
    outline: Line = {"color": colour("panel"), "width": 1}
    if "-open" in symbol or hue == "panel":
        outline = {"color": colour(hue), "width": 1.5}
    marker: Marker = {"color": colour(hue), "symbol": symbol, "size": size, "line": outline}
    return Style(
        {"type": "scatter", "mode": "markers", "name": label, "marker": marker, **more}, hue
    )


def _bars(label: str, hue: str, pattern: str = "") -> Style:
    marker: Marker = {"color": colour(hue)}
    if pattern:
        marker["pattern"] = {"shape": pattern, "fillmode": "overlay", "fgcolor": colour("panel")}
    return Style({"type": "bar", "name": label, "marker": marker}, hue, pinnable=True)


def _layer(label: str, hue: str, dash: str) -> Style:
    return _line(label, hue, dash, 1.5, stackgroup="parts", fillcolor=colour(f"{hue}-soft"))


def _map(label: str, *hues: str, **more: Unpack[Trace]) -> Style:
    scale = [(index / (len(hues) - 1), colour(hue)) for index, hue in enumerate(hues)]
    trace: Trace = {"type": "heatmap", "name": label, "colorscale": scale, "showscale": True}
    trace["colorbar"] = {"thickness": 10, "outlinewidth": 0, "xpad": 2}
    return Style(trace | more, hues[-1])


_SILENT: Trace = {"showlegend": False, "hoverinfo": "skip"}
_ON_SCREEN: Trace = {"legendgroup": "screen", **_SILENT}  # left out of a saved figure
_FILLED: Trace = {"fill": "toself", "fillcolor": colour("gap"), **_SILENT}

STYLES: dict[str, Style] = {
    "ensemble": _line("Ensemble ε", "ensemble", width=3.5),
    "members": _line("Students, on average ε̄", "members", "dot"),
    "ambiguity": _line("Ambiguity (disagreement) ā", "ambiguity", "dash"),
    "gap": _line("", "ambiguity", width=0, **_FILLED),
    "best-possible": _line("Best possible", "best-soft", width=7),
    "best-single": _line("Best single student", "best-soft", width=7),
    "level": _line("", "muted", "dot", 1, **_SILENT),
    "optimum": _points("Optimum", "ensemble", "diamond", 13),
    "cursor": _points("", "accent", size=11, **_ON_SCREEN),
    "family": _line("T = 0, 0.1, …, 1", "faint", width=1.2),
    "minima": _points("Each T’s optimum", "muted", size=7),
    "crossings": _points("Ties the best single student", "best", "star", 13),
    "unreached": _points("Best single, not reached", "best", "star-open", 12),
    "uniform": _line("Uniform weights", "uniform", "dash"),
    "optimal": _line("Optimal weights", "ensemble", width=3),
    "train-optimal": _line("Weights from training error", "training", "dashdot"),
    "best-member": _line("Best of these students", "members", "dot", 2),
    "decays": _points("The students’ λ", "text", "star", 10, cliponaxis=False),
    "wide": _line("Wide range of λ", "ambiguity", "longdash", 2),
    "group-weight": _line("First group’s weight", "uniform", "dashdot", showlegend=False),
    "weights": _bars("Optimal", "ensemble"),
    "train-weights": _bars("From training error", "training", "/"),
    "errors": _bars("Students", "members-soft"),
    "shares": _bars("Fixed by the data", "ambiguity-soft"),
    "matrix": _map("Shared error", "panel", "uniform"),
    "truth": _line("True rule (teacher)", "best-soft", width=7),
    "fits": _line("Students", "members", width=1, opacity=0.4),
    "unedited": _line("Before your edits", "muted", "dash", 2, showlegend=False),
    "fit-1": _line("", "members", width=2),
    "fit-2": _line("", "members", "dash", 2),
    "fit-3": _line("", "members", "dot", 2),
    "spread": _line("", "ambiguity", width=0, **_FILLED | {"fillcolor": colour("ambiguity-soft")}),
    "all-the-dots": _line("One, with all dots", "uniform", "dash", 2),
    "cloud-teacher": _points("Teacher", "best", "star", 18),
    "cloud-students": _points("Students", "members", size=7, opacity=0.4),
    "cloud-average": _points("Their average", "ensemble", "diamond", 13),
    "cloud-spread": _line("", "ambiguity", "dash", 1, **_FILLED),
    "cloud-members": _line("√ε̄", "members", "dot", **_SILENT),
    "cloud-ambiguity": _line("√ā", "ambiguity", "dash", **_SILENT),
    "cloud-ensemble": _line("√ε", "ensemble", width=3.5, **_SILENT),
    "average": _line("Their average", "ensemble", width=3.5),
    "spotlight": _line("", "members", width=3, **_ON_SCREEN),
    "data": _points("Noisy examples", "text"),
    "single": _line("One student, all the data", "members", "dot"),
    "unregularized": _line("One student, λ = 0", "muted", "dash", 1.5),
    "training": _line("Training error", "training", "dashdot"),
    "held-out": _line("True error on new labels", "ensemble", width=3),
    "bias": _layer("Bias²", "ensemble", "solid"),
    "input-variance": _layer("Variance from inputs", "uniform", "dash"),
    "noise-variance": _layer("From label noise", "training", "dot"),
    "learning-variance": _layer("From learning noise", "ambiguity", "dashdot"),
    "correction": _line("With the best c", "ambiguity", "longdash", 2),
    "bound": _line("Its bound", "training", "dashdot", 2),
    "plain-mean": _line("Plain mean", "muted", "dot", 1.5),
    "endless": _line("K = ∞", "muted", "dot", 1.5),
    "landscape": _map("Error ε", "panel", "ensemble", zsmooth="best", showscale=False),
    "optima": _line("Optima for K = ∞", "map-line", "dash", 3),
    "valley": _line("Best c for each λ", "map-ink", width=2),
    "contour": _line("Same error as here", "map-ink", "dot", 2),
    "band": _points("", "panel", "square", 14, hoverinfo="skip"),
    "theory": _line("Theory", "best-soft", width=7),
    "gibbs-ensemble": _line("Theory: ensemble", "ensemble-soft", width=7),
    "gibbs-members": _line("Theory: students", "members-soft", width=7),
    "minimum": _line("Their minima", "muted", "dot", 1),
    "estimate": _line("Out-of-bag estimate", "training", "dashdot", mode="lines+markers"),
    "stop": _points("Where the recipe stops", "training", "diamond", 14),
    "flattery": _points("True error − estimate", "training", size=10, showlegend=False),
    "ensemble-map": _map("Output", "zero", "half", "one", zmin=0, zmax=1, zsmooth="fast"),
    "disagreement-map": _map(
        "Standard deviation", "half", "ambiguity", zmin=0, zmax=0.5, zsmooth="fast"
    ),
    "label-0": _points("Label 0", "zero-ink", "x", 8),
    "label-1": _points("Label 1", "one-ink", "diamond", 8),
    "wrong": _points("Got wrong", "map-ink", "circle-open", 17),
    "members-training": _line("Students, training", "members", "dashdot", 1.2),
    "ensemble-training": _line("Ensemble, training", "ensemble", "dashdot", 1.2),
    "mistakes": _points("Misclassified", "members", "square", 9, showlegend=False),
    "histogram": _bars("This run", "members"),
    "paper-histogram": _bars("Quoted from the paper", "muted", "/"),
    "entropy": _line("Entropy", "ambiguity", mode="lines+markers", showlegend=False),
    "disagreement": _points("Measured", "ambiguity", size=10),
    "slope": _line("Slope −1", "muted", "dot", 1.5),
    "frequencies": _bars("Networks", "members"),
    "split": _line("At your λ", "ensemble", mode="lines+markers"),
    "tuned-split": _line("With λ tuned", "uniform", "dash"),
    "value-map": _map("Value", "band-0", "band-2", "band-4", "band-6", "one-ink"),
    "gain-map": _map("Gain", "one", "half", "zero"),
    "tie": Style(
        {
            "type": "contour",
            "name": "Gain 1: a tie",
            "contours": {"start": 0.9999, "end": 0.9999, "size": 1, "coloring": "none"},
            "line": {"color": colour("map-ink"), "width": 2},
            "showscale": False,
            "hoverinfo": "skip",
        },
        "map-ink",
    ),
    "out-of-bag": _line("Out-of-bag forecast", "training", "dashdot"),
    "scikit-learn": _points("scikit-learn", "training", size=10),
    "checked": _points("Held-out check", "training", "circle", 11),
}


def _simulated(series: str, symbol: str) -> Style:
    line = STYLES[series]
    return _points(f"Simulated: {line.trace['name']}", line.hue, symbol, showlegend=False)


STYLES |= {
    "simulation": replace(_points("Simulated", "ensemble", showlegend=False), pinnable=True),
    "simulation-ensemble": _simulated("ensemble", "circle"),
    "simulation-members": _simulated("members", "square"),
    "simulation-ambiguity": _simulated("ambiguity", "triangle-up"),
    "simulation-uniform": _simulated("uniform", "square"),
    "simulation-optimal": _simulated("optimal", "circle"),
    "simulation-train-optimal": _simulated("train-optimal", "triangle-up"),
}


# For a family whose members each have an entry in the key.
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


def style_of(series: Series | str) -> Style:
    series = series if isinstance(series, str) else series.style or series.name
    if series not in STYLES:
        raise ViewError(f"The series {series!r} has no style. Add one to charts/styles.py.")
    return STYLES[series]
