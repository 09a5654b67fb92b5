"""“Copy as Python” recomputes the main plot of every theory view and preset."""

import re
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from pytest import approx

import theory
from components.exports import values
from components.exports.script import script
from components.exports.snippet import snippet
from components.framework.links import from_link, to_link
from components.framework.view import Calculation, ViewError
from components.views.catalog import VIEWS

PRESETS = [
    f"{name}?{to_link(view, view.defaults.updated(changes))}"
    for name, view in VIEWS.items()
    if view.calculation
    for changes in ({}, *view.presets.values())
]
OTHERS = [
    "explore?x=K&y=T&plot=curves&budget=width&total=4&tune=lambda&show=ambiguity",
    "explore?x=spectrum&y=c&plot=curves&show=gain&N=10",
    "explore?x=K&y=spectrum&budget=features&show=gain&N=10",
    "explore?x=spectrum&show=c&tune=c&N=10",
    "large-ensemble?K=5&T=0.1&width=2&activation=tanh&teacher=sign",
    "explore?x=alignment&y=spectrum&N=10",
    "explore?x=spectrum&y=alignment&plot=curves&alignment=0.3&N=10",
    "large-ensemble?spectrum=1.5&alignment=-0.7",
    "learning-noise?spectrum=1&features=0.5",
    "weights?sampling=bootstrap&teacher=relu",
    "builder?width=1,2,inf&activation=relu",
    "explore?x=K&show=members&c=0.3",
    "explore?x=spectrum&features=0.5&spread=1&show=members&N=10",
    "explore?x=features&y=c&spread=0.5&show=ambiguity",
    "explore?x=spectrum&alignment=1&N=10",
    "explore?x=alignment&features=0.5&spread=1&N=10",
    "explore?x=c&y=alignment&N=10",
    "explore?x=c&y=alignment&show=gain&T=0.1&K=20&N=10",
    "explore?x=alignment&y=c&show=gain&T=0.1&K=20&N=10",
    "explore?x=K&show=vote&c=0.3",
    "explore?x=c&y=alpha&show=mistakes&tune=lambda",
    "explore?x=T&y=K&plot=curves&show=coverage",
    "learning-curves?teacher=sign",
    "explore?x=alpha&budget=data&total=5&show=training",
    *(
        f"explore?x=width&y=T&show={show}&tune=both"
        for show in ("ambiguity", "bias", "variance", "lambda")
    ),
]


@pytest.mark.slow
@pytest.mark.parametrize("link", [*dict.fromkeys(PRESETS), *OTHERS])
def test_a_snippet_recomputes_the_main_plot(client, link):
    name, _, query = link.partition("?")
    code, view = client.get(f"/export/{name}.txt?{query}").text, VIEWS[name]
    assert len(code.splitlines()) <= 25, code
    assert max(map(len, code.splitlines())) <= 100, code
    assert set(re.findall(r"\btheory\.(\w+)", code)) <= set(theory.__all__)
    exec(code, ran := {})

    result = view.compute(from_link(view, query)[0])
    panel = view.calculation.panel or view.main.id
    shown = {f"{s.name} {s.member}".strip(): s for s in result.series if s.panel == panel}
    assert ran["figure"].data
    for trace in (one for one in ran["figure"].data if one.type != "contour"):
        series, x = shown[trace.name], np.array(trace.x, float)
        if series.z is not None:
            assert np.array(trace.z) == approx(series.z, rel=1e-5, abs=1e-9), trace.name
        elif len(series.x) == 2:  # a level
            assert np.array(trace.y) == approx(series.y[0])
        else:
            nearest = np.abs(np.subtract.outer(x, series.x)).argmin(axis=1)
            assert series.x[nearest] == approx(x)
            assert np.array(trace.y) == approx(series.y[nearest], rel=1e-5, abs=1e-9), trace.name


@pytest.mark.parametrize("export", [script, snippet])
@pytest.mark.parametrize(
    ("query", "levels"),
    [
        ("x=alpha&y=sigma2&show=gain&tune=c&lambda=0.05&T=0.1", [1]),
        ("x=T&y=alpha&show=coverage", [0.95]),
        ("x=alpha&y=sigma2&show=gain", []),  # it never wins
    ],
)
def test_a_map_keeps_its_contour(export, query, levels, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    view = VIEWS["explore"]
    exec(export(view, from_link(view, query)[0]), ran := {})
    colours, *contours = ran["figure"].data
    assert [one.contours.value for one in contours] == approx(levels, abs=2e-4)
    assert all(np.array_equal(one.z, colours.z) for one in contours)


def uses_the_dashboard(ensemble):
    # Copy as Python
    curves = VIEWS["landscape"].calculation.curves(ensemble)

    return dict(curves)


@pytest.mark.parametrize("export", [script, snippet])
def test_a_calculation_that_could_not_run_alone_is_refused(export):
    view = replace(VIEWS["landscape"], calculation=Calculation(uses_the_dashboard))
    with pytest.raises(ViewError, match=r"needs: from components\.views\.catalog import VIEWS"):
        export(view, view.defaults)


def test_a_calculation_that_marks_nothing_to_copy_is_refused():
    view = replace(VIEWS["landscape"], calculation=Calculation(lambda e: {}))
    with pytest.raises(ViewError, match="no paragraph under the comment # Copy as Python"):
        snippet(view, view.defaults)


def test_a_new_engine_parameter_is_written_when_it_is_set(monkeypatch):
    monkeypatch.setattr(values, "Ensemble", lambda alpha, *, size, dropout=0: None)
    usual, changed = (SimpleNamespace(alpha=1, size=3, dropout=rate) for rate in (0, 0.5))
    assert values.arguments(usual) == ["alpha=1", "size=3"]
    assert values.arguments(changed) == ["alpha=1", "size=3", "dropout=0.5"]
