"""A script that recomputes a view. It runs the view's own calculation, so it cannot drift."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from components.charts.figures import axis_layout, y_axis
from components.charts.pins import Kept, kept_series, pinned_result
from components.charts.styles import style_of
from components.charts.traces import pinned_name
from components.exports.sources import sources
from components.jobs.trials import affordable_trials
from components.model.linear import LinearSettings
from components.model.links import to_link
from components.model.results import Axis, Series
from components.model.settings import AXES_AND_PIN, BaseSettings
from components.model.source import arguments, as_python
from components.model.view import Calculation, S, View
from theory import __version__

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


lines = {curves}
{pins}
axes = {{
{axes}
}}
figure = make_subplots(len(axes), 1)
table = [["panel", "series", "x", "y", "stderr", "z"]]

for (panel, *words), (x, y, *z) in lines.items():
    name, row = " ".join(words), list(axes).index(panel) + 1
{drawing}
{markers}{fitting}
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

_OUTLINE = """\
    if name.startswith("pinned") and z:
        level = {{"start": {level}, "end": {level}, "size": 1, "coloring": "none"}}
        figure.add_contour(x=x, y=y, z=z[0], contours=level, name=name, row=row, col=1)
        table += [[panel, name, x[i], y[j], "", z[0][j, i]] for j, i in np.ndindex(z[0].shape)]
        continue
"""

_LINE = """\
    look = {{"mode": {mode}, "name": name{opacity}}}
    figure.add_scatter(x=x, y=y, **look, row=row, col=1)
    table += [[panel, name, *point, "", ""] for point in zip(x, y)]"""

_FITTING = """
for panel in {panels}:  # fit the y axis to all that lies within the x axis
    across, up = axes[panel]
    left, right = np.power(10.0, across["range"]) if "type" in across else across["range"]
    rows = [row for row in table if row[0] == panel and 0.999 * left <= row[2] <= 1.001 * right]
    y = np.array([row[3] for row in rows], float)
    if "type" in up:  # five decades, since anything smaller is rounding noise
        y = np.log10(y[y > 1e-5 * y.max(where=y < np.inf, initial=0)])
    if (y := y[np.isfinite(y)]).size:
        room = 0.05 * (np.ptp(y) or abs(y[0]) or 1)
        up["range"] = [y.min() - room, y.max() + room]
"""

_MARKERS = """
simulated = samples(ensemble, n_inputs={n_inputs}, trials=range({trials}), seed={seed}{options})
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
    functions: list[Callable[..., object]] = [calculation.curves]
    markers = ""
    if calculation.samples and s.simulate and (n := affordable_trials(s, calculation.seconds(s))):
        functions.append(calculation.samples)
        markers = _MARKERS.format(
            n_inputs=s.n_inputs,
            trials=n,
            seed=s.seed,
            options=_keywords(calculation.sample_options(s)),
        )
    imports, definitions = sources(*functions)
    pins = {pin: kept_series(view, pin, result) for pin in s.pins}
    kept = [one for some in pins.values() for one in some]
    drawn = [*result.series]
    for number, some in enumerate(pins.values(), 1):
        drawn += [
            replace(old, name=pinned_name(old, number), style=old.style or old.name)
            for old in (one.series for one in some)
        ]
    points = {one.name for one in drawn if not one.decoration and _is_points(one)}
    drawing = _MAP * any(one.z is not None for one in result.series) + _LINE.format(
        mode=f'"markers" if name in {_texts(points)} else "lines"' if points else '"lines"',
        opacity=', "opacity": 0.4 if "pinned" in name else 1' if kept else "",
    )
    for level in [one.series.outline for one in kept if one.series.outline is not None][:1]:
        drawing = _OUTLINE.format(level=f"{level:.6g}") + drawing
    axes = (
        f'    "{panel}": (\n        {_axis(frame.x)},\n        {_axis(y_axis(frame, s))},\n    ),'
        for panel, frame in result.frames.items()
    )
    fitted = [panel for panel, frame in result.frames.items() if frame.y.scalable and s.fit_axes]
    return _SCRIPT.format(
        question=view.question,
        name=view.name,
        version=__version__,
        link=to_link(view, s, [*view.own, *(p.key for p in AXES_AND_PIN)]),
        imports="\n".join(
            sorted({*imports, "import numpy as np"} - {"import theory"}, reverse=True)
        ),
        ensemble=_ensemble("ensemble", s),
        definitions="\n\n\n".join(definitions),
        curves=_curves(calculation, "ensemble", s),
        pins="".join(
            _pin(calculation, pinned_result(view, pin)[0], some, n)
            for n, (pin, some) in enumerate(pins.items(), 1)
            if some
        ),
        axes="\n".join(axes),
        drawing=drawing,
        markers=markers,
        fitting=_FITTING.format(panels=_texts(fitted)) if fitted else "",
    )


def _is_points(series: Series) -> bool:
    look = style_of(series).trace
    return look["type"] == "bar" or look.get("mode") == "markers"


def _texts(texts: Iterable[str]) -> str:
    return json.dumps(sorted(texts))


def _keywords(options: Mapping[str, object]) -> str:
    texts = [f"{key}={as_python(value)}" for key, value in options.items()]
    return "".join(f",\n    {text}" if len(texts) > 3 else f", {text}" for text in texts)


def _curves(calculation: Calculation[S], ensemble: str, s: S) -> str:
    return f"{calculation.curves.__name__}({ensemble}{_keywords(calculation.options(s))})"


def _pin(calculation: Calculation[S], then: S, kept: list[Kept], number: int) -> str:
    lines = ["", _ensemble("pinned", then), f"before = {_curves(calculation, 'pinned', then)}"]
    for one in kept:
        data = f'before["{one.series.panel}", "{one.series.name}"]'
        if one.points is not None:
            data = f"{as_python(one.series.x)}, np.take({data}[1], {one.points})"
        lines.append(f'lines["{one.series.panel}", "{pinned_name(one.series, number)}"] = {data}')
    return "\n".join(lines) + "\n"


def _ensemble(name: str, s: BaseSettings) -> str:
    assert isinstance(s, LinearSettings)
    lines = (f"    {argument}," for argument in arguments(s.ensemble))
    return "\n".join([f"{name} = theory.Ensemble(", *lines, ")"])


def _axis(axis: Axis) -> str:
    low, high = axis_layout(axis)["range"]
    scale = ', "type": "log"' * axis.log
    if axis.ticks and any(label != f"{at:g}" for at, label in axis.ticks.items()):
        places, labels = as_python([*axis.ticks]), json.dumps([*axis.ticks.values()])
        scale += f', "tickvals": {places}, "ticktext": {labels}'
    return f'{{"title": "{axis.title}", "range": [{low:.4g}, {high:.4g}]{scale}}}'
