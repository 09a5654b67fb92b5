"""“Copy as Python”: a few lines that recompute a view's main plot, to carry on from."""

import textwrap

from components.charts.figures import y_axis
from components.framework.linear import LinearSettings
from components.framework.source import arguments
from components.framework.view import S, View

_SNIPPET = """\
import numpy as np
import plotly.graph_objects as go
import theory  # installed with Ensemble Lab: `pip install .` in its folder
from theory import generalization_error as error

{ensemble}
{note}{lines}
curves = {{
{curves}
}}
figure = go.Figure([{trace} for name, v in curves.items()])
figure.update_xaxes(title="{x}"{x_scale})
figure.update_yaxes(title="{y}"{y_scale})  # in a script, add .show()
"""


def snippet(view: View[S], s: S) -> str:
    assert view.main and view.snippet and isinstance(s, LinearSettings)
    own, result = view.snippet(s), view.compute(s)
    frame, y = result.frames[view.main.id], y_axis(result.frames[view.main.id], s)
    is_map = any(
        one.z is not None
        for one in result.series
        if one.panel == view.main.id and not one.decoration
    )
    ensemble = f"e = theory.Ensemble({', '.join(arguments(s.ensemble))})"
    limits = f", range=[{y.low:g}, {y.high:g}]" if y.scalable and not (y.log or s.fit_axes) else ""
    return _SNIPPET.format(
        ensemble=textwrap.fill(ensemble, 96, subsequent_indent="    ", break_on_hyphens=False),
        note="# The pins are left out here; the exported script has them.\n" if s.pin else "",
        lines="\n".join(own.lines),
        curves="\n".join(f"    {item}," for item in own.curves),
        trace="go.Heatmap(x=x, y=y, z=v, name=name)"
        if is_map
        else "go.Scatter(x=x, y=v, name=name)",
        x=frame.x.title,
        y=y.title,
        x_scale=', type="log"' if frame.x.log else "",
        y_scale=', type="log"' if y.log else limits,
    )
