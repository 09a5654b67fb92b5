"""A script that recomputes a view: the source of the view's own recipe, so it cannot drift."""

import dis
import inspect
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any

from components.charts.figures import axis_layout
from components.compute.trials import affordable_trials
from components.contract import View
from components.results import Frame
from components.state.kinds import Settings
from components.state.link import to_link
from theory import __version__

_OPENING = '''\
"""{question}

Recomputes /{name} with Ensemble Lab {version}, for the link ?{link}
It writes {name}.html (the figure) and {name}-recomputed.csv.
"""

from __future__ import annotations

import csv
from math import inf

import numpy as np
from plotly.subplots import make_subplots

import theory

SETTINGS = {settings}
TRIALS = {trials}
AXES = {axes}
'''

_CLOSING = """\
found = {{key: (*data, None, None)[:3] + (None,) for key, data in curves(SETTINGS).items()}}
{simulation}
figure = make_subplots(len(AXES), 1).update_layout(height=480 * len(AXES), template="plotly_white")
with open("{name}-recomputed.csv", "w", newline="", encoding="utf-8") as file:
    table = csv.writer(file)
    table.writerow(["panel", "series", "x", "y", "stderr", "z"])
    for (panel, name), (x, y, z, stderr) in found.items():
        place = {{"row": list(AXES).index(panel) + 1, "col": 1}}
        if z is None:
            mode = "lines" if stderr is None and len(x) > 1 and panel != "weights" else "markers"
            figure.add_scatter(x=x, y=y, error_y={{"array": stderr}}, mode=mode, name=name, **place)
        else:
            figure.add_heatmap(x=x, y=y, z=z, zmax=np.quantile(z, 0.8), zmin=z.min(), **place)
            x, y = np.meshgrid(x, y)
        figure.update_xaxes(AXES[panel][0], **place).update_yaxes(AXES[panel][1], **place)
        blank = [""] * np.size(x)
        columns = [blank if v is None else np.ravel(v).tolist() for v in (x, y, stderr, z)]
        table.writerows([panel, name, *row] for row in zip(*columns))
figure.update_layout(legend={{"orientation": "h"}}).write_html("{name}.html")
"""

_SIMULATION = """\
with np.errstate(invalid="ignore"):  # trials diverge where the theory does
    for key, (x, rows) in samples(SETTINGS, 0, TRIALS).items():
        stderr = np.nan_to_num(rows.std(axis=0, ddof=1) / TRIALS**0.5, nan=inf)
        found[key] = (x, rows.mean(axis=0), None, stderr)
"""


def script(view: View, settings: Settings) -> str:
    recipe = view.recipe
    assert recipe is not None
    trials = 0
    if recipe.markers and settings["simulate"]:
        trials = affordable_trials(settings, recipe.markers.seconds(settings))
    roots: list[Callable[..., Any]] = [recipe.curves]
    if recipe.markers and trials:
        roots.append(recipe.markers.samples)
    functions = dict.fromkeys(function for root in roots for function in _with_helpers(root))
    axes = {panel: _axes(frame) for panel, frame in view.compute(settings).frames.items()}
    opening = _OPENING.format(
        question=view.question,
        name=view.name,
        version=__version__,
        link=to_link(view, settings, view.own),
        settings=_one_to_a_line({key: settings[key] for key in view.own}),
        trials=trials,
        axes=_one_to_a_line(axes),
    )
    closing = _CLOSING.format(name=view.name, simulation=_SIMULATION if trials else "")
    return "\n\n".join([opening, *map(inspect.getsource, functions), closing])


def _with_helpers(function: Callable[..., Any]) -> Iterator[Callable[..., Any]]:
    for name in _names(function.__code__):
        helper = function.__globals__.get(name)
        if inspect.isfunction(helper) and helper.__module__.startswith("components."):
            yield from _with_helpers(helper)
    yield function


def _names(code: CodeType) -> Iterator[str]:
    """The global names that `code` and the functions inside it load."""
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _axes(frame: Frame) -> tuple[dict[str, Any], ...]:
    drawn = (axis_layout(frame.x), axis_layout(frame.y))
    return tuple({key: axis[key] for key in ("title", "type", "range")} for axis in drawn)


def _one_to_a_line(values: dict[str, Any]) -> str:
    return "{\n" + "".join(f"    {key!r}: {value!r},\n" for key, value in values.items()) + "}"
