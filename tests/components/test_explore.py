"""The explorer, /width and the other kinds of ensemble, against the engine point by point."""

import math
import re
from urllib.parse import urlencode

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import minimize_scalar

import theory
from components.charts.scenes import view_scene
from components.framework.editing import Editor
from components.framework.intents import Set
from components.framework.links import from_link
from components.views.catalog import VIEWS
from components.views.explore.settings import VARIABLES
from tests.support.channels import finish
from theory import Ensemble, generalization_error


def settings_of(link):
    name, _, query = link.partition("?")
    settings, messages = from_link(VIEWS[name], query)
    assert not messages
    return VIEWS[name], settings


def computed(link):
    view, settings = settings_of(link)
    return view.compute(settings)


def at(series, x):
    return series.y[np.flatnonzero(np.isclose(series.x, x))[0]]


@pytest.mark.parametrize(
    ("key", "argument"),
    {
        "alpha": "alpha",
        "sigma2": "noise",
        "lambda": "weight_decay",
        "T": "temperature",
        "c": "test_fraction",
        "K": "size",
        "features": "feature_fraction",
        "width": "width",
    }.items(),
)
def test_any_parameter_on_x(key, argument):
    curve = computed(f"explore?x={key}&lambda=0.05&c=0.3").named("plot", "error")
    base = {"alpha": 1, "noise": 0.2, "weight_decay": 0.05, "test_fraction": 0.3, "size": 10}
    for x, y in list(zip(curve.x, curve.y, strict=True))[::7]:
        assert y == approx(generalization_error(Ensemble(**base | {argument: x})))


@pytest.mark.parametrize(
    ("query", "x", "value"),
    [
        ("x=c&lambda=0.05&c=0.3&show=members", 0.3, 0.562347538),
        ("x=c&lambda=0.05&c=0.3&show=ambiguity", 0.3, 0.562347538 - 0.379860125),
        ("x=c&lambda=0.05&c=0.3&show=bias", 0.3, 0.1453),
        ("x=c&lambda=0.05&c=0.3&show=variance", 0.3, 0.0987 + 0.1359),
        ("x=K&lambda=0.05&c=0.3&T=0.1&show=training", 10, 0.125820185),
        ("x=T&lambda=0.05&c=0.3&T=0.1&show=gain", 0.1, 0.456094879 / 0.498074),
        ("x=c&c=0.2&T=0.1&show=lambda&tune=lambda", 0.2, 0.144696),
        ("x=lambda&lambda=0.05&K=inf&show=c&tune=c", 0.05, 0.268693),
        ("x=spectrum&spectrum=1&N=200&lambda=0.05&c=0.3", 1, 0.220743),
        ("x=K&K=4&budget=features&tune=lambda", 4, 0.726667),
        ("x=K&K=4&budget=width&total=4&activation=relu&alpha=2&lambda=0.001", 4, 0.477700),
        ("x=K&K=10&budget=data&total=7&lambda=0.05", 10, 0.379860125),
    ],
)
def test_tabulated_values(query, x, value):
    result = computed(f"explore?{query}")
    show = (re.findall(r"show=(\w+)", query) or ["error"])[0]
    assert at(result.named("plot", show), x) == approx(value, abs=1e-4)
    assert f"is {value:.3f}." in result.sentence


def test_a_tuned_gain_map_with_ranges_of_ones_own():
    link = (
        "explore?x=alpha&x_min=1&x_max=5&x_scale=linear&y=sigma2&show=gain&tune=lambda&T=0.1&c=0.4"
    )
    result = computed(link)
    drawn = result.named("plot", "gain")
    assert drawn.x == approx(np.linspace(1, 5, drawn.x.size)) and result.frames["plot"].y.log
    for row, column in ((0, 3), (17, 20), (-1, -1)):
        alpha, noise = drawn.x[column], drawn.y[row]
        e = Ensemble(alpha, noise, 1, 0.1, 0.4, size=10)
        best = minimize_scalar(
            lambda v, e=e: generalization_error(e.replace(weight_decay=10**v)), bounds=(-6, 3)
        )
        assert drawn.z[row, column] == approx(
            best.fun / theory.best_single_student(alpha, noise, 0.1).error, rel=1e-5
        )
    assert drawn.z.min() < 1 < drawn.z.max() and result.named("plot", "tie")


def test_a_click_opens_the_tuned_point_in_the_builder():
    result = computed("explore?x=K&K=4&budget=width&total=4&activation=relu&alpha=2&tune=lambda")
    assert "has error 0.447," in computed(result.blocks["point"][-1].address).sentence
    assert result.computed["width"][0] == "1"


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("x=c&y=c", "other axis"),
        ("x=lambda&tune=both", "both on an axis and tuned"),
        ("x=alpha&budget=data&tune=c", "tuned and set by the budget"),
        ("x=width&budget=width", "First set “Against” to Students K."),
        ("x=alpha&budget=data&K=inf", "Infinitely many"),
        ("x=width&features=0.5", "both a hidden layer"),
        ("x=spectrum&activation=relu", "with a spectrum"),
        ("x=alpha&show=training&sampling=bootstrap", "training error is known only"),
        ("show=vote&teacher=linear", "yes or no. First set “Teacher” to Sign."),
        ("show=coverage&teacher=tanh", "only for a linear teacher"),
        ("show=vote&sampling=rotated", "independently. First set “Show” to Mistakes of the av"),
        ("show=coverage&sampling=rotated", "independently"),
        ("show=coverage&K=1", "One student has no band"),
        ("show=coverage&y=K&y_min=1", "One student has no band"),
        ("x=c&x_max=2", "from 0 to 0.999"),
        ("x=alpha&x_min=3&x_max=2", "must rise"),
        ("x=T&x_min=0&x_scale=log", "cannot start at 0"),
        ("x=alpha&y=spectrum&tune=lambda&N=1000&sampling=bootstrap", "the limit is 0.5 s"),
    ],
)
def test_a_senseless_or_costly_question_is_refused_with_its_reason(client, query, cause):
    reply = client.get(f"/export/explore.csv?{query}")
    assert reply.status_code == 400 and cause in reply.text


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("explore?budget=features&tune=lambda", "No split into smaller"),
        (
            "explore?x=K&budget=data&total=4&lambda=0.2",
            "On the curve it is lowest, 0.358, at K = 1,",
        ),
        ("explore?x=width", "With width ψ = ∞ (off the plot), the error is 0.954. On the curve"),
        (
            "explore?x=alpha&y=sigma2&show=gain&tune=c&T=0.1",
            "σ² = 0.2, c tuned, λ = 0.01 and T = 0.1,",
        ),
        ("explore?x=alpha&y=sigma2&show=gain&tune=both", "only ties with"),
        ("explore", "With a share f = 1 of the inputs seen, the error is 0.954."),
        ("explore?x=K&y=c&sampling=bootstrap", "With K = 10 students and cut in draws c = 0, the"),
        ("explore?show=vote&tune=lambda", " and λ tuned for squared error, the majority vote’s"),
        ("explore?show=coverage&x=K", "is 0%, since the students all agree. It is 0% over all"),
        ("explore?show=coverage&x=c&alpha=3&sigma2=0&lambda=0", "100%, since the students are ex"),
        ("explore?show=coverage&x=alpha&K=inf&T=0.2&lambda=0.2", "as promised. It is 95% over"),
        ("explore?show=coverage&x=c&c=0.3&lambda=0.05", "81.4%, so the band is too narrow."),
        ("explore?show=coverage&x=c&c=0.5&lambda=0.05&alpha=4", "96%, so the band is too wide."),
        ("explore?show=coverage&x=T&K=inf&lambda=0.2", "crosses 95% near T = 0.2."),  # Bayes
        ("width?activation=linear&alpha=1.2", "no peak"),
    ],
)
def test_the_sentence_reads_the_plot(link, words):
    assert words in computed(link).sentence


def test_the_menus_can_be_used_in_any_order():
    editor = Editor(*settings_of("explore?x=alpha&x_max=5&y=sigma2"))
    for key, text in (("show", "lambda"), ("x", "sigma2")):
        editor.apply(Set(key, text))
    s = editor.settings
    assert (s.tune, s.x, s.y, s.x_max, editor.messages) == ("lambda", "sigma2", "alpha", None, {})
    editor.apply(Set("tune", "none"))
    assert editor.settings.show == "error"


@pytest.mark.parametrize(
    ("link", "curve", "markers"),
    [
        ("explore?x=K&x_max=8&budget=features&tune=lambda&trials=60", "error", "simulation"),
        ("explore?x=c&show=gain&lambda=0.1&T=0.1&trials=60", "gain", "simulation"),
        ("explore?x=c&show=mistakes&alpha=2&trials=30", "mistakes", "simulation"),
        ("explore?x=K&x_max=9&show=vote&alpha=2&c=0.4&trials=60", "vote", "simulation"),
        ("explore?x=K&x_max=20&show=coverage&lambda=0.2&T=0.1&trials=30", "coverage", "simulation"),
        ("width?K=3&lambda=0.05&trials=20", "ensemble", "simulation-ensemble"),
    ],
)
def test_markers_land_on_their_curve(link, curve, markers):
    view, settings = settings_of(link)
    line = view.compute(settings).named(view.main.id, curve)
    found = finish(view.jobs[0], settings)[0].result.named(view.main.id, markers)
    exact = np.interp(found.x, line.x, line.y)
    assert len(exact) >= 6 and (np.abs(found.y - exact) < 3 * found.stderr + 0.04 * exact).all()


SHARES = {
    "mistakes": lambda e: theory.mistake_rate(e.replace(teacher="sign")),
    "vote": lambda e: theory.mistake_rate(e.replace(teacher="sign"), "vote"),
    "coverage": theory.coverage,
}


@pytest.mark.parametrize("show", SHARES)
@pytest.mark.parametrize("key", VARIABLES)
def test_mistakes_and_coverage_along_any_axis(show, key):
    other = "alpha" if key == "sigma2" else "sigma2"
    link = f"explore?show={show}&x={key}&lambda=0.05&c=0.3&N=20"
    result, drawn = computed(link), computed(f"{link}&y={other}").named("plot", show)

    def exact(**values):
        texts = {"x": "T", "lambda": 0.05, "c": 0.3, "N": 20} | values
        texts |= {"spectrum": 1} if key == "alignment" else {}  # which that axis brings with it
        return SHARES[show](settings_of(f"explore?{urlencode(texts)}")[1].ensemble)

    curve = result.named("plot", show)
    for k in (0, 7, -1):
        assert curve.y[k] == approx(exact(**{key: curve.x[k]}))
        assert drawn.z[3, k] == approx(exact(**{key: drawn.x[k], other: drawn.y[3]}))
    assert f" is {100 * exact():.3g}%" in result.sentence
    assert result.badges == ["overfitting", "beyond the papers"]


def test_the_best_coverage_is_the_one_that_is_promised():
    def coverage(c, alpha):
        return theory.coverage(Ensemble(alpha, 0.2, 0.01, test_fraction=c, size=10))

    sentence = computed("explore?show=coverage&x=c&alpha=4").sentence
    crossings = [float(c) for c in re.findall(r"c = (0\.\d+)", sentence)]
    assert "crosses 95% near" in sentence and len(crossings) == 2
    assert [coverage(c, 4) for c in crossings] == approx([0.95, 0.95], abs=1e-3)
    most = minimize_scalar(lambda c: -coverage(c, 1), bounds=(0, 0.9))
    sentence = computed("explore?show=coverage&x=c").sentence
    c, value = re.search(r"closest to 95% at c = (.*), with (.*)%", sentence).groups()
    assert (float(c), float(value) / 100) == approx((most.x, -most.fun), abs=0.005)
    wide = "explore?show=coverage&x=T&x_min=0.5&lambda=0.2"
    assert "closest to 95% at T = 0.5," in computed(wide).sentence  # where it is least


def test_a_map_of_coverage_is_in_per_cent_with_a_line_where_it_is_honest():
    drawn, line, _ = figure_of("explore?show=coverage&x=T&y=K&show_min=0.5").data
    assert drawn["y"][0] == 2 and line["contours"]["start"] == 0.95
    assert drawn["colorscale"][1] == (approx(0.9), "var(--half)")
    assert drawn["colorbar"]["ticktext"][::5] == ["≤ 50%", "100%"]
    assert "%{z:.3~%}" in drawn["hovertemplate"]


def test_a_quantity_brings_the_teacher_and_the_students_that_it_needs():
    editor = Editor(*settings_of("explore?x=K&x_min=1&K=1&teacher=tanh"))
    for show, teacher in (
        ("bias", "tanh"),
        ("vote", "sign"),
        ("coverage", "linear"),
        ("mistakes", "sign"),
        ("error", "linear"),
    ):
        editor.apply(Set("show", show))
        assert (editor.settings.show, editor.settings.teacher) == (show, teacher)
        assert not editor.messages
    assert (editor.settings.size, editor.settings.x_min) == (10, None)


def test_infinitely_many_students_cannot_be_asked():
    view, settings = settings_of("explore?show=vote&K=inf")
    (words,) = view.jobs[0].advance(settings, None).result.blocks["simulation"]
    assert "choose a finite K" in words.text


def test_the_width_view_has_the_known_values():
    result = computed("width")
    assert [
        at(result.named("error", name), 2) for name in ("members", "ensemble", "endless")
    ] == approx([4.573804, 0.421841, 0.162343], abs=1e-6)
    assert at(result.named("variance", "members"), 2) == approx(
        17 * at(result.named("variance", "ensemble"), 2)
    )
    assert at(result.named("budget", "split"), 4) == approx(0.477700, abs=1e-6)
    assert "With λ tuned: 1 network (0.359)" in result.frames["budget"].reading
    assert "removes the peak" in computed("width?K=inf").sentence
    assert "no peak" in computed("width?K=1&lambda=0.2").sentence


def test_the_builders_students_have_their_own_inputs_and_widths():
    errors = (
        computed("builder?lambda=0.05&T=0&c=0&features=0.5,1&width=inf,2")
        .named("errors", "errors")
        .y
    )
    own = [{"feature_fraction": 0.5}, {"width": 2}]
    assert errors == approx(
        [generalization_error(Ensemble(1, 0.2, 0.05, size=1, **k)) for k in own]
    )
    assert settings_of("builder?features=0,6")[1].feature_fraction == (0.6,) * 4  # an old link
    assert "hidden layer" in from_link(VIEWS["builder"], "features=0.5&width=2")[1]["width"]


def test_figures_2_to_4_with_other_kinds():
    assert at(
        computed("learning-noise?sampling=bootstrap&c=0.4").named("error", "ensemble"), 0.4
    ) == approx(0.589990, abs=1e-6)
    costly = "spectrum=1&N=1000&sampling=bootstrap"
    assert "the limit is" in from_link(VIEWS["learning-noise"], costly)[1]["N"]
    bagged = computed("weights?sampling=bootstrap")
    assert not any("train" in one.name for one in bagged.series)
    assert "left out" in bagged.frames["weights"].reading
    single = at(computed("two-groups?spectrum=1&T=0").named("error", "best-single"), 0.5)
    lone = Ensemble(1, 0.5, 0.5, size=1, spectrum=1 / np.arange(1, 51), width=math.inf)
    assert single == approx(generalization_error(lone))  # at T = 0 the best λ is σ²


def figure_of(link):
    return view_scene(*settings_of(link)).figures["plot"]


@pytest.mark.parametrize(
    ("query", "ends"),
    [
        ("", [0.012, 12]),
        ("show_min=0.3&show_max=2", [0.3, 2]),
        ("show_min=0&show_max=2", [0.02, 2]),
        ("show_min=0.3", [0.3, 15]),
    ],
)
def test_a_log_axis_keeps_the_range_of_values(query, ends):
    axis = figure_of(f"explore?logy=on&{query}").layout["yaxis"]
    assert axis["type"] == "log" and axis["range"] == approx(np.log10(ends))


@pytest.mark.parametrize(
    ("query", "texts"),
    [
        ("", ["0", "1", "2", "≥ 3"]),
        ("show_min=0.5&show_max=2", ["≤ 0.5", "1", "1.5", "≥ 2"]),
        ("show_max=1000", None),
    ],
)
def test_a_colour_bar_says_where_values_go_beyond_it(query, texts):
    bar = figure_of(f"explore?x=alpha&y=sigma2&{query}").data[0]["colorbar"]
    assert bar.get("ticktext") == texts
    assert bar.get("tickvals") == (texts and [float(text.lstrip("≤≥")) for text in texts])


@pytest.mark.parametrize("alpha", ["1", "2"])
def test_the_key_lists_each_curve_of_a_family_once(alpha):
    traces = figure_of(f"explore?x=sigma2&y=alpha&plot=curves&alpha={alpha}").data
    names = [one["name"].partition(",")[0] for one in traces if one["name"]]
    assert sorted(names) == sorted({f"α = {a}" for a in (0.1, 0.316, 1, 3.16, 10, alpha)})


@pytest.mark.parametrize(
    ("link", "agree"), [("K=10", True), ("c=0.3", False), ("c=0.3&K=1", False)]
)
def test_a_vote_that_gains_nothing_says_how_students_come_to_differ(link, agree):
    said = str(computed(f"explore?show=vote&x=K&{link}").blocks)
    assert ("These students all agree" in said) == agree
