"""The forest view and the trees of /start, against scikit-learn and values measured with it."""

import re
import subprocess
import sys

import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import make_friedman1
from sklearn.tree import DecisionTreeRegressor

import theory
from components.framework.editing import Editor
from components.framework.intents import UsePreset
from components.framework.links import from_link
from components.framework.view import Progress
from components.jobs import scheduler
from components.text import number
from components.views.catalog import VIEWS
from components.views.forests.settings import Settings
from components.views.shared.plane import PIXELS
from tests.support.channels import finish
from tests.support.servers import ROOT
from theory.simulation.curve_fits import GRID, draw_noisy_curve

VIEW = VIEWS["forests"]
JOBS = {job.name: job for job in VIEW.jobs}


def settings(query):
    s, messages = from_link(VIEW, query)
    assert not messages
    return s


def result(job, query=""):
    return finish(JOBS[job], settings(query))[0].result


def code(query):
    return VIEW.compute(settings(query)).blocks["translation"][1].text


def run_code(query):
    names = {}
    exec(code(query), names)
    return names


@pytest.mark.parametrize(
    "query",
    [
        "",
        "sampling=bootstrap&c=0&split_features=1&K=12&dataset=moons&seed=4294967295",
        "c=0.33&leaf=5&points=77&dataset=circle&label_noise=0.2&jitter=0&seed=2&tree_seed=9",
        "c=0&K=1",
        "c=0.00001&K=3&dataset=xor&jitter=0.6&seed=4",
        "points=40&edits=add2_1_1_0,remove7,move3_-2_0.5,flip3,flip12,add1_-1_2_1,remove2,flip99",
    ],
)
def test_the_code_grows_the_forest_on_the_page(query, capsys):
    names, shown = run_code(query), result("forest", query)
    model, X, y = names["model"], names["X"], names["y"]
    assert shown.named("map", "ensemble-map").z.ravel() == approx(model.predict(PIXELS))
    assert len(shown.named("map", "wrong").x) == np.sum((model.predict(X) > 0.5) != y)
    error = float(re.search(r"Test error: (\S+)", capsys.readouterr().out)[1])
    assert shown.named("size", "ensemble").y[-1] == approx(error)
    assert number(error) in shown.sentence
    members = [tree.predict(names["X_test"]) - names["y_test"] for tree in model.estimators_]
    assert number(np.mean(np.square(members))) in shown.sentence


@pytest.mark.slow
def test_the_code_runs_with_scikit_learn_alone(tmp_path):
    program = "import sys; sys.modules.update(theory=None, components=None)\n" + code("edits=flip3")
    run = subprocess.run([sys.executable, "-I", "-c", program], cwd=tmp_path, capture_output=True)
    assert run.stdout.startswith(b"Test error: 0.1") and not run.stderr


@pytest.mark.parametrize("rows", [80, 1000])
@pytest.mark.parametrize(
    ("query", "share", "tried"),
    [("K=2", 0.5, 10), ("K=2&c=0&sampling=bootstrap&split_features=1", 1, 5)],
)
def test_the_code_keeps_the_pages_shares_on_other_data(query, share, tried, rows):
    X, y = make_friedman1(rows, random_state=0)
    names = {"own": (X, y, X, y)}
    exec(re.sub("# .*To use your own.*", "X, y, X_test, y_test = own", code(query)), names)
    assert len(names["model"].estimators_samples_[0]) == share * rows
    assert names["model"].estimators_[0].max_features_ == tried


@pytest.mark.filterwarnings("ignore:Using the fractional value")
def test_the_codes_share_draws_as_many_rows_as_the_page():
    rng = np.random.default_rng(0)
    for c in [*Settings.test_fraction.stops, *rng.uniform(0, 0.99, 20).round(4)]:
        points = int(rng.choice([10, 37, 100, 200, 999]))
        query = f"K=1&leaf=100&c={c}&points={points}"
        model = run_code(query)["model"]
        assert len(model.estimators_samples_[0]) == settings(query).recipe.draws(points)
        assert model.max_samples == approx(1 - c, abs=0.5 / points + 1e-4)


@pytest.mark.parametrize("preset", VIEW.presets)
def test_a_preset_keeps_the_points_and_is_never_refused(preset):
    added = ",".join(f"add{n}_0.5_{n / 20}_1" for n in range(1, 41))
    data = f"dataset=moons&seed=3&label_noise=0.2&jitter=0.1&points=1000&edits={added}"
    before = settings(f"{data}&tree_seed=8&map=disagreement&leaf=7&K=3")
    editor = Editor(VIEW, before)
    editor.apply(UsePreset(preset))
    assert not editor.messages and VIEW.preset_in_use(editor.settings) == preset
    changed = {key for key, value in before.by_key.items() if editor.settings.by_key[key] != value}
    assert {"leaf", "K"} <= changed <= {"leaf", "K", "c", "sampling", "split_features"}


def test_the_dictionary_holds_the_models_parameters():
    query = "sampling=bootstrap&c=0.25&K=7&leaf=3&split_features=1&tree_seed=5"
    model = run_code(query)["model"]
    now = {
        name: value
        for _, name, value in VIEW.compute(settings(query)).blocks["translation"][0].rows
    }
    assert now["max_samples"] == "0.75 (here 150 rows)" and model.max_samples == 0.75
    assert now["max_features"] == "0.5 (here 1 input)" and model.max_features == 0.5
    assert "1.0 (here 200 rows)" in str(VIEW.compute(settings("c=0")).blocks["translation"][0])
    for name in ("n_estimators", "bootstrap", "min_samples_leaf", "random_state"):
        assert now[name] == str(getattr(model, name))


def test_the_forecast_is_that_of_the_first_ten_trees():
    names, drawn = run_code("K=10"), result("forest", "K=40").named("size", "out-of-bag")
    assert drawn.y == approx(
        theory.out_of_bag(names["model"], names["X"], names["y"]).error(drawn.x)
    )


def test_the_out_of_bag_error_is_that_of_scikit_learn():
    query = "sampling=bootstrap&c=0&split_features=1&dataset=moons"
    drawn = result("forest", f"{query}&K=40").named("size", "out-of-bag-error")
    names = run_code(f"{query}&K=30")
    model = names["model"].set_params(oob_score=True).fit(names["X"], names["y"])
    assert drawn.y[29] == approx(np.mean((model.oob_prediction_ - names["y"]) ** 2))
    assert "out-of-bag error" not in result("forest", "c=0").frames["size"].reading


def test_the_forecast_is_right_on_average_and_knows_its_luck():
    readings = [result("forest", f"seed={seed}").frames["size"].reading for seed in range(30)]
    _, measured, foretold, luck = np.array([re.findall(r"0\.\d+", r) for r in readings], float).T
    assert foretold.mean() == approx(measured.mean(), rel=0.07)
    assert np.std(foretold - measured) == approx(luck.mean(), rel=0.4)


# Test MSE of 30 of scikit-learn's regression trees on the paper's data, as means over 10 data sets.
SHARES = [0, 0.2, 0.4, 0.6, 0.8, 0.9]
MEASURED = {
    (1, "members"): [0.253, 0.255, 0.257, 0.255, 0.258, 0.263],
    (1, "ensemble"): [0.235, 0.175, 0.160, 0.148, 0.141, 0.137],
    (20, "ensemble"): [0.140, 0.135, 0.133, 0.132, 0.135, 0.253],
}


@pytest.mark.slow
def test_fig_1_for_trees_has_the_measured_values():
    runs = {
        leaf: [result("hold-out", f"leaf={leaf}&seed={n}") for n in range(10)] for leaf in (1, 20)
    }
    for (leaf, name), expected in MEASURED.items():
        curves = [run.named("hold-out", name) for run in runs[leaf]]
        mean = np.mean([np.interp(SHARES, curve.x, curve.y) for curve in curves], axis=0)
        assert mean == approx(expected, rel=0.06)


def test_the_map_and_fig_1_describe_the_same_forest():
    query = "c=0.35&K=8&leaf=2&sampling=bootstrap&split_features=1&dataset=xor&tree_seed=3"
    curves = result("hold-out", query)
    for now in result("forest", query).tabulated[:3]:
        curve = curves.named("hold-out", now.name.removeprefix("current-"))
        assert curve.y[curve.x == 0.35] == approx(now.y)
    members, ambiguity, error = (one.y for one in curves.series[:3])
    assert error == approx(members - ambiguity)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("job", "query", "words"),
    [
        ("forest", "", "each grown on 100 of the 200 points"),
        ("forest", "K=1&c=0", "One tree, grown on all 200 points"),
        ("forest", "K=1", "needs at least two trees"),
        ("forest", "sampling=bootstrap&c=0.99&points=10", "on 1 draw from the 10 points"),
        ("forest", "c=0&leaf=100", "averaging changes nothing"),
        ("forest", "leaf=60", "no tree has enough points"),
        ("forest", "c=0", "No forecast"),
        ("forest", "K=100", "The first 30 of the 100 trees"),
        ("hold-out", "", "A valley"),
        ("hold-out", "leaf=20", "Hardly a valley"),
        ("hold-out", "leaf=70&dataset=circle", "No gain"),
        ("hold-out", "label_noise=0.5", "No rise at the end"),
    ],
)
def test_the_words_fit_the_setting(job, query, words):
    shown = result(job, query)
    assert words in str([shown.sentence, shown.blocks, shown.frames])


@pytest.mark.slow
@pytest.mark.parametrize("sampling", ["random", "bootstrap"])
def test_scikit_learns_bagged_ridge_lands_on_the_exact_curve(sampling):
    markers = result("ridge", f"sampling={sampling}").named("ridge", "scikit-learn")
    curve = VIEW.compute(settings(f"sampling={sampling}")).named("ridge", "ensemble")
    assert (abs(markers.y - np.interp(markers.x, curve.x, curve.y)) < 3 * markers.stderr).all()
    assert (markers.stderr < 0.06 * markers.y).all()


@pytest.mark.slow
@pytest.mark.parametrize("job", ["hold-out", "ridge"])
@pytest.mark.parametrize(("position", "values"), [(0, 0), (2, 7), (22, 66), (20, 100)])
def test_unusable_progress_starts_again(job, position, values):
    fresh, misled = (
        JOBS[job].advance(VIEW.defaults, p) for p in (None, Progress(position, np.ones(values)))
    )
    assert misled.progress.values == approx(fresh.progress.values)


def test_a_costly_forest_is_refused_with_advice_that_works():
    (message,) = from_link(VIEW, "K=100&points=1000")[1].values()
    most = int(re.search(r"at most (\d+) trees", message)[1])
    assert settings(f"K={most}&points=1000")[Settings.size] == most
    assert from_link(VIEW, f"K={most + 1}&points=1000")[1]


@pytest.mark.slow
def test_scikit_learn_is_imported_only_when_a_forest_grows():
    program = """
import sys, theory, app
from tests.support.channels import ask
client = app.server.test_client()
for path in ("start", "forests"):
    ask(client, "open", path=path, query="")
ask(client, "update", view="start", link="learner=trees")
assert "sklearn" not in sys.modules
ask(client, "work", view="forests", link="", job="forest")
assert "sklearn" in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)


def test_a_forest_gives_way_to_sliders_as_it_grows():
    pauses = []
    token = scheduler.on_pause.set(lambda: pauses.append(1))
    result("forest", "K=100")
    scheduler.on_pause.reset(token)
    assert len(pauses) >= 10


@pytest.mark.parametrize(("c", "kept"), [(0, 30), (0.5, 15), (0.9, 3)])
def test_the_trees_of_the_opening_picture_are_scikit_learns(c, kept):
    view, data = VIEWS["start"], draw_noisy_curve(0.2, 4, 1)
    shown = view.compute(from_link(view, f"learner=trees&K=4&seed=1&lambda=0.25&c={c}")[0])
    fits = [one.y for one in shown.series if one.name == "fits"]
    for fit, rows in zip(fits, data.seen(kept), strict=True):
        tree = DecisionTreeRegressor().fit(data.x[rows, None], data.y[rows])
        assert fit == approx(tree.predict(GRID[:, None]) / 1.25)
    error = np.mean((np.mean(fits, axis=0) - np.sin(2 * np.pi * GRID)) ** 2)
    assert shown.named("error", "ensemble").y[30 - kept] == approx(error)
