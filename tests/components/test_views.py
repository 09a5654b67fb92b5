"""Every view at its defaults, at its corners and at seeded random settings."""

import math
import re

import numpy as np
import orjson
import plotly.graph_objects as go
import pytest
from pytest import approx

import theory
from components.charts.scenes import scene, view_scene
from components.framework.links import from_link
from components.server.static import PLOTLY, own_files
from components.table_report.summary import describe_check
from components.text import number
from components.views.catalog import VIEWS
from components.views.landscape import equivalent_decay
from tests.support.settings import random_settings
from theory.tabular import check

OUR_PLOTLY = own_files()[PLOTLY].decode()
TRACES_IN_OUR_PLOTLY = set(re.findall(r'moduleType:"trace",name:"(\w+)"', OUR_PLOTLY))


def computed(name, query=""):
    settings, messages = from_link(VIEWS[name], query)
    assert not messages
    return VIEWS[name].compute(settings)


def assert_sound(result, settings):
    for series in result.series + result.tabulated:
        for values in (series.x, series.y, series.z, series.stderr):
            assert values is None or not np.isnan(values).any(), (series.name, settings)
    for frame in result.frames.values():
        for axis in (frame.x, frame.y):
            assert np.isfinite([axis.low, axis.high]).all() and axis.low != axis.high, settings
    words = [result.sentence, *(frame.reading for frame in result.frames.values())]
    words += [
        str({**vars(block), "pixels": ""}) for slot in result.blocks.values() for block in slot
    ]
    assert not re.search(r"\bnan\b", " ".join(words)), settings
    orjson.dumps(scene(result, settings), option=orjson.OPT_SERIALIZE_NUMPY)


@pytest.mark.slow
@pytest.mark.parametrize("name", VIEWS)
def test_no_setting_breaks_a_view_or_its_jobs(name):
    view, rng = VIEWS[name], np.random.default_rng(0)
    for attempt in range(60 if view.own else 1):
        settings = random_settings(view, rng)
        assert_sound(view.compute(settings), settings)
        for job in view.jobs if attempt < 20 else ():
            assert_sound(job.advance(settings, None).result, settings)


@pytest.mark.slow
@pytest.mark.parametrize("name", VIEWS)
def test_figures_are_valid_plotly_and_have_a_place_on_the_page(name):
    view = VIEWS[name]
    key = next((key for key in ("c", "K") if key in view.own), None)
    settings = from_link(view, f"fit=on&pin={key}%3D{0.5 if key == 'c' else 5}" if key else "")[0]
    scenes = [view_scene(view, settings)]
    scenes += [scene(job.advance(settings, None).result, settings) for job in view.jobs]
    items = [view.main, *view.side]
    items += [item for part in view.sections for item in part.items]
    places = {item.id for item in items if hasattr(item, "id")} | {"simulation"}
    for shown in scenes:
        assert {*shown.figures, *shown.blocks} <= places
        for figure in shown.figures.values():
            go.Figure(figure.data + figure.pinned, {**(figure.layout or {}), "meta": None})
            assert {trace["type"] for trace in figure.data + figure.pinned} <= TRACES_IN_OUR_PLOTLY


@pytest.mark.parametrize(
    ("name", "query", "words"),
    [
        ("large-ensemble", "c=0.27", "lowers the error from 0.467 to 0.358, the least that any"),
        ("large-ensemble", "c=0.9", "raises the error"),
        ("large-ensemble", "lambda=0.3", "Holding out nothing would give"),
        ("large-ensemble", "lambda=0&T=1&K=3", "diverges at every hold-out"),
        ("large-ensemble", "K=10&c=0.256", "No other hold-out does noticeably better"),
        ("learning-noise", "T=0", "worse than the best single student (0.358)"),
        ("learning-noise", "T=0.9", "best to hold out nothing"),
        ("weights", "T=0&c=0", "level with the best single student"),
        ("learning-curves", "lambda=0&c=0.5&K=1", "∞ (it diverges) at α = 2.00"),
        ("learning-curves", "lambda=0.2&c=0&K=1", "it has no peak"),
    ],
)
def test_the_sentence_reads_the_plot(name, query, words):
    assert words in computed(name, query).sentence


def test_the_number_of_students_needed_is_the_least_that_will_do():
    needed = int(re.search(r"need (\d+)", computed("learning-curves").frames["size"].reading)[1])
    fewer, enough, endless = (
        theory.generalization_error(theory.Ensemble(1, 0.2, 0.01, 0, 0.3, size=size))
        for size in (needed - 1, needed, math.inf)
    )
    assert enough <= 1.01 * endless < fewer


@pytest.mark.parametrize(("lam", "c"), [(0.05, 0.27), (0, 0.6), (1, 0.1), (0, 0.1)])
def test_the_landscapes_equivalent_student_has_the_same_error(lam, c):
    decay = equivalent_decay(from_link(VIEWS["landscape"], f"alpha=1.5&lambda={lam}&c={c}")[0])
    alone, endless = (
        theory.Ensemble(1.5, 0.2, decay, size=1),
        theory.Ensemble(1.5, 0.2, lam, 0, c, size=math.inf),
    )
    assert theory.generalization_error(alone) == approx(theory.generalization_error(endless))


@pytest.mark.parametrize("kind", ["teacher=relu", "teacher=tanh&spectrum=1", "spectrum=2"])
def test_no_weight_decay_beats_the_best_possible_line(kind):
    def level(query, name):
        series = computed("large-ensemble", f"{kind}&K=1&{query}").series
        return next(one.y[0] for one in series if one.name == name)

    least = min(level(f"lambda={lam}", "ensemble") for lam in np.geomspace(0.1, 3, 30))
    assert least / 1.001 < level("", "best-possible") <= least


def test_the_opening_picture_holds_for_nearly_every_seed():
    def error(seed, lam):
        series = computed("start", f"seed={seed}&lambda={lam}").series
        return next(one.y for one in series if (one.panel, one.name) == ("error", "ensemble"))

    assert all((y := error(seed, 0.01))[15] < y[0] for seed in range(15))
    assert sum((y := error(seed, 1))[15] > y[0] for seed in range(15)) >= 14


@pytest.mark.parametrize(
    ("value", "text"), [(0.4, "0.400"), (-2e-7, "−2.00e−7"), (123.4, "123"), (45678, "45,678")]
)
def test_numbers_in_words(value, text):
    assert number(value) == text


def test_an_exact_table_is_not_judged_by_its_rounding():
    x = np.arange(30.0)[:, None] ** 1.5
    words = " ".join(describe_check(check(x, 2 * x[:, 0] + 1, 1e-9, 0, 10)))
    assert "next to zero" in words and "beats" not in words


def test_the_learning_curves_presets_go_from_the_peak_through_its_cures():
    view = VIEWS["learning-curves"]
    peak, moved, decayed, averaged = (view.defaults.updated(p) for p in view.presets.values())
    assert "diverges) at α = 1.00" in view.compute(peak).sentence
    assert "diverges) at α = 2.50" in view.compute(moved).sentence
    assert decayed.weight_decay == decayed.noise and averaged.weight_decay < 0.01 * averaged.noise
    assert all("no peak" in view.compute(cure).sentence for cure in (decayed, averaged))
    assert view.preset_in_use(view.defaults) == ""


@pytest.mark.parametrize("name", ["large-ensemble", "learning-noise"])
def test_no_hold_out_is_the_best_where_all_diverge(name):
    assert "Best hold-out" not in str(computed(name, "lambda=0&T=0.1&K=10").blocks["readouts"])


@pytest.mark.parametrize(
    "link",
    [
        "large-ensemble?sigma2=3",
        "learning-noise?alpha=100&logy=on",
        "weights?sigma2=100&lambda_max=0.01",
        "two-groups?sigma2=5",
        "builder?sigma2=5",
        "learning-curves?sigma2=5",
    ],
)
def test_the_sentence_points_to_fit_axes_when_its_number_is_out_of_the_frame(link):
    name, _, query = link.partition("?")
    sentences = [
        view_scene(VIEWS[name], from_link(VIEWS[name], one)[0]).sentence
        for one in (query, f"{query}&fit=on", "")
    ]
    assert ["Fit axes" in sentence for sentence in sentences] == [True, False, False]
