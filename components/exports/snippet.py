"""“Copy as Python”: the statements that compute a view's main plot, to carry on from."""

import ast
import copy
import inspect
import re
import textwrap
from types import ModuleType

import numpy as np

from components.charts.figures import y_axis
from components.exports.sources import sources
from components.exports.specializing import Specializer
from components.exports.values import arguments, as_array
from components.framework.linear import LinearSettings
from components.framework.view import S, View

_SNIPPET = """\
import numpy as np
import plotly.graph_objects as go
import theory  # installed with Ensemble Lab: `pip install .` in its folder
{note}{code}
figure = go.Figure([{traces} in curves.items() if on == "{panel}"])
figure.update_xaxes(title="{x}"{x_scale})
figure.update_yaxes(title="{y}"{y_scale})  # in a script, add .show()
"""
_LINES = 'go.Scatter(x=x, y=y, name=" ".join(name)) for (on, *name), (x, y)'
_MAP = "go.Heatmap(x=x, y=y, z=z, name=name) for (on, name), (x, y, z)"


def snippet(view: View[S], s: S) -> str:
    assert view.main and view.calculation and isinstance(s, LinearSettings)
    result = view.compute(s)
    frame = result.frames[view.main.id]
    y = y_axis(frame, s)
    drawn = [one for one in result.series if one.panel == view.main.id and not one.decoration]
    limits = f", range=[{y.low:g}, {y.high:g}]" if y.scalable and not (y.log or s.fit_axes) else ""
    return _SNIPPET.format(
        note="# The pins are left out here; the exported script has them.\n" if s.pin else "",
        code="\n".join(map(_wrapped, _statements(view, s))),
        traces=_MAP if any(one.z is not None for one in drawn) else _LINES,
        panel=view.main.id,
        x=frame.x.title,
        y=y.title,
        x_scale=', type="log"' if frame.x.log else "",
        y_scale=', type="log"' if y.log else limits,
    )


def _statements(view: View[S], s: S) -> list[str]:
    """The ensemble, the grids, the functions that are called, and the main function's own body."""
    calculation = view.calculation
    assert calculation and isinstance(s, LinearSettings)
    function = calculation.main_plot or calculation.curves
    options = (calculation.main_options if calculation.main_plot else calculation.options)(s)
    grids = {name: as_array(v) for name, v in options.items() if isinstance(v, np.ndarray)}
    fixed = {name: value for name, value in options.items() if name not in grids}

    def text_of(module: ModuleType, node: ast.stmt) -> str:
        short = Specializer(module, fixed).visit(copy.deepcopy(node))
        return ast.unparse(short).replace("'", '"').replace("\n\n", "\n")

    imports, (*called, main) = sources([function], text_of)
    body = re.sub("(?m)^return", "curves =", textwrap.dedent(main.partition("\n")[2]))
    ensemble = next(iter(inspect.signature(function).parameters))
    lines = sorted({*imports} - {"import numpy as np", "import theory"})
    lines.append(f"{ensemble} = theory.Ensemble({', '.join(arguments(s.ensemble))})")
    if grids:
        lines.append(f"{', '.join(grids)} = {', '.join(grids.values())}")
    return "\n".join([*lines, *called, body]).splitlines()


def _wrapped(line: str) -> str:
    """Breaks a long line after a comma within brackets, between a dict's items if it can."""
    parts = re.split(r'(?<=[)}],) (?=\("|\*\*)' if "curves = " in line else r"(?<=,) ", line)
    lines = parts[:1]
    for part in parts[1:]:
        start = "".join(lines)
        within_brackets = sum(map(start.count, "([{")) > sum(map(start.count, ")]}"))
        if within_brackets and len(lines[-1]) + len(part) > 124:
            lines.append(f"    {part}")
        else:
            lines[-1] += f" {part}"
    return "\n".join(lines)
