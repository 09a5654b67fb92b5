"""A script that recomputes a view. It runs the view's own calculation, so it cannot drift."""

import json
from functools import partial

from jinja2 import Environment, PackageLoader, StrictUndefined

from components.charts.figures import y_axis
from components.charts.pins import pinned_result, pinned_series
from components.charts.styles import style_of
from components.charts.traces import pinned_name
from components.exports.contours import contour_levels
from components.exports.sources import sources
from components.exports.values import arguments, as_python
from components.framework.linear import LinearSettings
from components.framework.links import to_link
from components.framework.results import Axis, Result, Series
from components.framework.settings import AXES_AND_PIN
from components.framework.view import S, View
from components.jobs.trials import affordable_trials
from theory import __version__

_TEMPLATES = Environment(
    loader=PackageLoader(__package__, "."),
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.filters |= {"python": as_python, "json": partial(json.dumps, ensure_ascii=False)}


def script(view: View[S], s: S) -> str:
    calculation, result = view.calculation, view.compute(s)
    assert calculation and isinstance(s, LinearSettings)
    if only := calculation.panel:
        result = Result(
            [one for one in result.series if one.panel == only], {only: result.frames[only]}
        )
    samples = calculation.samples if s.simulate else None
    trials = affordable_trials(s, calculation.seconds(s)) if samples else 0
    called = [calculation.curves, samples] if samples and trials else [calculation.curves]
    imports, definitions = sources(calculation.curves, "\n".join(one.__name__ for one in called))
    pins = []  # each one's settings, and its series with their names in the export
    for number, pin in enumerate(s.pins, 1):
        if placed := pinned_series(view, pin, result):
            named = [(pinned_name(one.series, number), one) for one in placed]
            pins.append((pinned_result(view, pin)[0], named))
    pinned = [(name, one.series) for _, named in pins for name, one in named]
    drawn = pinned + [(one.name, one) for one in result.series if not one.decoration]
    frames = result.frames.items()
    return _TEMPLATES.get_template("script.py.jinja").render(
        view=view,
        s=s,
        calculation=calculation,
        version=__version__,
        link=to_link(view, s, [*view.own, *(p.key for p in AXES_AND_PIN)]),
        imports=sorted(imports, reverse=True),
        definitions=definitions,
        arguments=arguments,
        pins=pins,
        trials=trials,
        axes={panel: (_axis(frame.x), _axis(y_axis(frame, s))) for panel, frame in frames},
        fitted=[panel for panel, frame in frames if frame.y.scalable and s.fit_axes],
        has_map=any(one.z is not None for _, one in drawn),
        outlines={name: one.outline for name, one in pinned if one.outline is not None},
        contours={panel: at for panel, _ in frames if (at := contour_levels(result, panel))},
        points=sorted({name for name, one in drawn if _is_points(one)}),
    )


def _is_points(series: Series) -> bool:
    look = style_of(series).trace
    return look["type"] == "bar" or look.get("mode") == "markers"


def _axis(axis: Axis) -> dict[str, object]:
    ends = [float(f"{axis.place(end):.4g}") for end in (axis.low, axis.high)]
    drawn: dict[str, object] = {"title": axis.title, "range": ends}
    if axis.log:
        drawn["type"] = "log"
    if axis.ticks and any(label != f"{at:g}" for at, label in axis.ticks.items()):
        drawn |= {"tickvals": [*axis.ticks], "ticktext": [*axis.ticks.values()]}
    return drawn
