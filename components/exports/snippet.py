"""“Copy as Python”: the paragraph of a view's calculation that computes its main plot.

Its statements, and the functions that they call, are copied as they stand, except that options'
values are written in, and an `if` on an option gives way to the branch that it takes.
"""

import ast
import inspect
import re
import textwrap
from collections.abc import Mapping

import numpy as np

from components.charts.figures import y_axis
from components.exports.contours import contour_levels
from components.exports.sources import sources
from components.exports.values import arguments, as_array, as_python
from components.framework.linear import LinearSettings
from components.framework.view import S, View, ViewError

_MARK = "    # Copy as Python\n"
_SNIPPET = """\
import numpy as np
import plotly.graph_objects as go  # a script needs figure.show() at its end
import theory  # installed with Ensemble Lab: `pip install .` in its folder
{note}{code}
figure = go.Figure([{trace} for name, values in curves.items()])
{contours}figure.update_xaxes(title="{x}"{x_scale})
figure.update_yaxes(title="{y}"{y_scale})
"""
_CONTOUR = """\
figure.add_contour(x=x, y=y, z=figure.data[0].z, line_color="black", showlegend=False,
    contours_type="constraint", contours_value={})
"""


def snippet(view: View[S], s: S) -> str:
    assert view.main and view.calculation and isinstance(s, LinearSettings)
    function, given = view.calculation.curves, view.calculation.copy_options(s)
    grids = {name: as_array(v) for name, v in given.items() if isinstance(v, np.ndarray)}
    options = {name: value for name, value in given.items() if name not in grids}
    paragraph = inspect.getsource(function).partition(_MARK)[2].partition("\n\n")[0]
    if not paragraph:
        raise ViewError(f"The calculation has no paragraph under the comment {_MARK.strip()}.")
    paragraph = _with_options(textwrap.dedent(paragraph), options)
    imports, called = sources(function, paragraph, lambda text: _with_options(text, options))
    inputs = [f"e = theory.Ensemble({', '.join(arguments(s.ensemble))})"]
    inputs += [f"{name} = {grid}" for name, grid in grids.items()]
    wrapped = (textwrap.fill(line, 100, subsequent_indent="    ") for line in inputs)

    result, panel = view.compute(s), view.calculation.panel or view.main.id
    frame = result.frames[panel]
    y = y_axis(frame, s)
    limits = f", range=[{y.low:g}, {y.high:g}]" if y.scalable and not (y.log or s.fit_axes) else ""
    trace = "Heatmap(x=x, y=y, z=values" if frame.cursor_y else "Scatter(x=x, y=values"
    return _SNIPPET.format(
        note="# The pins are left out here; the exported script has them.\n" if s.pin else "",
        code="\n".join([*sorted(imports), *wrapped, *called, paragraph]),
        trace=f"go.{trace}, name=name)",
        contours="".join(map(_CONTOUR.format, contour_levels(result, panel))),
        x=frame.x.title,
        y=y.title,
        x_scale=', type="log"' if frame.x.log else "",
        y_scale=', type="log"' if y.log else limits,
    )


def _with_options(source: str, options: Mapping[str, object]) -> str:
    """Functions pass an option on as a keyword of the same name, as in `show=show`."""
    text = "\n".join(_reached(ast.parse(source).body, source.splitlines(), options))
    for name, value in options.items():
        written = ", ".join(map(as_python, value)) if isinstance(value, tuple) else as_python(value)
        text = text.replace(f", {name}={name}", "")
        text = re.sub(rf"(?<![\w.\"])\*?{name}\b", written, text)
    return re.sub(r'\*\*\{"(\w+)": (.*?)\}', r"\1=\2", text)  # f(**{"a": x}) is f(a=x)


def _reached(block: list[ast.stmt], lines: list[str], options: Mapping[str, object]) -> list[str]:
    """The text of the statements that can run with these options, without docstrings."""
    found: list[str] = []
    while block:
        node, *block = block
        match node:
            case ast.If(ast.Name(name)) if name in options:
                block = (node.body if options[name] else node.orelse) + block
            case ast.If(ast.Compare(ast.Name(name), [ast.Eq()], [value])) if name in options:
                holds = options[name] == ast.literal_eval(value)
                block = (node.body if holds else node.orelse) + block
            case ast.FunctionDef(name):
                parameters = ", ".join(one.arg for one in node.args.args if one.arg not in options)
                body = _reached(
                    node.body[1:] if ast.get_docstring(node) else node.body, lines, options
                )
                found += [f"def {name}({parameters}):", textwrap.indent("\n".join(body), "    ")]
            case _:
                found.append(textwrap.dedent("\n".join(lines[node.lineno - 1 : node.end_lineno])))
                if isinstance(node, ast.Return):
                    break
    return found
