"""A script that recomputes a view. It runs the view's own calculation, so it cannot drift."""

import math
from collections.abc import Mapping

import numpy as np

from components.charts.figures import axis_layout
from components.exports.sources import sources
from components.jobs.trials import affordable_trials
from components.model.linear import LinearSettings
from components.model.links import to_link
from components.model.results import Axis
from components.model.view import S, View
from theory import Ensemble, __version__
from theory.checks import Array

_SCRIPT = '''\
"""{question}

Recomputes /{name} with Ensemble Lab {version}, for the link ?{link}
It writes {name}.html (the figure) and {name}-recomputed.csv.
"""

import csv

{imports}
from plotly.subplots import make_subplots

import theory

{ensemble}


{definitions}


axes = {{
{axes}
}}
figure = make_subplots(len(axes), 1)
table = [["panel", "series", "x", "y", "stderr", "z"]]

for (panel, *words), (x, y, *z) in {curves}.items():
    name, row = " ".join(words), list(axes).index(panel) + 1
{drawing}
{markers}
for row, (across, up) in enumerate(axes.values(), 1):
    figure.update_xaxes(across, row=row).update_yaxes(up, row=row)
figure.update_layout(height=480 * len(axes), template="plotly_white", legend_orientation="h")
figure.write_html("{name}.html")
with open("{name}-recomputed.csv", "w", newline="", encoding="utf-8") as file:
    csv.writer(file).writerows(table)
'''

_MAP = """\
    if z:
        top = np.quantile(z, 0.8)  # a few huge errors would pale the rest
        figure.add_heatmap(x=x, y=y, z=z[0], zmin=z[0].min(), zmax=top, row=row, col=1)
        table += [[panel, name, x[i], y[j], "", z[0][j, i]] for j, i in np.ndindex(z[0].shape)]
        continue
"""

_LINE = """\
    mode = "lines" if len(x) > 1 and panel != "weights" else "markers"
    figure.add_scatter(x=x, y=y, mode=mode, name=name, row=row, col=1)
    table += [[panel, name, *point, "", ""] for point in zip(x, y)]"""

_MARKERS = """
simulated = samples(ensemble, n_inputs={n_inputs}, trials=range({trials}), seed={seed})
for (panel, name), (x, trials) in simulated.items():
    with np.errstate(invalid="ignore"):  # trials diverge where the theory does
        stderr = np.nan_to_num(trials.std(axis=0, ddof=1) / len(trials) ** 0.5, nan=np.inf)
    y, row = trials.mean(axis=0), list(axes).index(panel) + 1
    figure.add_scatter(x=x, y=y, error_y_array=stderr, mode="markers", name=name, row=row, col=1)
    table += [[panel, name, *point, ""] for point in zip(x, y, stderr)]
"""


def script(view: View[S], s: S) -> str:
    calculation, result = view.calculation, view.compute(s)
    assert calculation and isinstance(s, LinearSettings)
    functions, markers = [calculation.curves], ""
    if calculation.samples and s.simulate and (n := affordable_trials(s, calculation.seconds(s))):
        functions.append(calculation.samples)  # type: ignore[arg-type]
        markers = _MARKERS.format(n_inputs=s.n_inputs, trials=n, seed=s.seed)
    imports, definitions = sources(*functions)
    options = "".join(f", {key}={_source(value)}" for key, value in calculation.options(s).items())
    axes = (
        f'    "{panel}": (\n        {_axis(frame.x)},\n        {_axis(frame.y)},\n    ),'
        for panel, frame in result.frames.items()
    )
    return _SCRIPT.format(
        question=view.question,
        name=view.name,
        version=__version__,
        link=to_link(view, s, view.own),
        imports="\n".join(
            sorted({*imports, "import numpy as np"} - {"import theory"}, reverse=True)
        ),
        ensemble=_call("ensemble = theory.Ensemble", _arguments(s.ensemble)),
        definitions="\n\n\n".join(definitions),
        axes="\n".join(axes),
        curves=f"{calculation.curves.__name__}(ensemble{options})",
        drawing=_MAP * any(one.z is not None for one in result.series) + _LINE,
        markers=markers,
    )


def _call(function: str, arguments: Mapping[str, str]) -> str:
    return f"{function}(\n{''.join(f'    {k}={text},{chr(10)}' for k, text in arguments.items())})"


def _arguments(ensemble: Ensemble) -> dict[str, str]:
    """The paper's six, and the others where they go beyond it."""
    names = ["alpha", "noise", "weight_decay", "temperature", "test_fraction", "size"]
    usual = {"sampling": "random", "feature_fraction": 1, "teacher": "linear"}
    names += [name for name, value in usual.items() if getattr(ensemble, name) != value]
    arguments = {name: _source(getattr(ensemble, name)) for name in names}
    if (variances := ensemble.spectrum) is not None:
        power = math.log2(variances[0] / variances[1])
        arguments["spectrum"] = f"np.arange(1.0, {variances.size + 1}) ** -{power:.14g}"
    return arguments


def _source(value: object) -> str:
    """Python for a text, a number or a list of numbers."""
    if isinstance(value, str):
        return f'"{value}"'
    numbers: Array = np.asarray(value, float)
    if numbers.ndim == 0:
        return repr(numbers.item()).removesuffix(".0").replace("inf", "np.inf")
    first, last = numbers[[0, -1]]
    if numbers.size > 4 and 0 < first < last:
        spaced = np.geomspace(first, last, numbers.size)
        if (numbers == spaced).all():
            return f"np.geomspace({_source(first)}, {_source(last)}, {numbers.size})"
    return f"[{', '.join(map(_source, numbers))}]"


def _axis(axis: Axis) -> str:
    low, high = axis_layout(axis)["range"]
    scale = ', "type": "log"' * axis.log
    return f'{{"title": "{axis.title}", "range": [{low:.4g}, {high:.4g}]{scale}}}'
