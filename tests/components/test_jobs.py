"""Slow work gives the same result however it is split, and whoever carries it."""

import itertools

import numpy as np
import pytest
from pytest import approx
from scipy import stats

import theory
from components.framework.links import from_link
from components.framework.results import Series
from components.framework.view import Progress
from components.jobs import straying
from components.server.factory import create_app
from components.views.catalog import VIEWS
from components.views.claims.network_claims import MEASURED
from tests.support.channels import ask, finish
from theory.networks import Recipe
from theory.networks.training import batch_count


def job_and_settings(name, query, index=0):
    return VIEWS[name].jobs[index], from_link(VIEWS[name], query)[0]


def named(step, name):
    return next(series for series in step.result.series if series.name == name)


def test_streamed_markers_equal_one_simulation():
    step, steps = finish(*job_and_settings("learning-noise", "trials=45&seed=2"))
    markers = named(step, "simulation")
    run = theory.simulate(
        theory.Ensemble(1, 0.2, 0.05, 0.1, markers.x[:, None], size=10), 50, 45, 2
    )
    assert steps > 2 and markers.x * 50 == approx(np.round(markers.x * 50))
    assert (markers.y, markers.stderr) == (approx(run.error), approx(run.standard_error))


def test_markers_on_weighted_curves_are_not_flattered():
    step = finish(*job_and_settings("weights", "T=0&N=100"))[0]
    markers = named(step, "simulation-optimal")
    e = theory.Ensemble(1, markers.x, np.logspace(-3, 0, 10), 0, 0.2, size=10)
    exact = theory.generalization_error(e, theory.optimal_weights(theory.error_matrix(e)))
    assert (np.abs(markers.y - exact) < 3.5 * markers.stderr + 0.02 * exact).all()


def test_learning_noise_does_not_scatter_the_markers_of_an_infinite_ensemble():
    step = finish(*job_and_settings("large-ensemble", "c=0.3&T=1"))[0]
    for name, size in (("simulation-ensemble", np.inf), ("simulation-members", 1)):
        markers = named(step, name)
        e = theory.Ensemble(1, 0.2, 0.05, 1, markers.x[:, None], size=size)
        assert markers.y == approx(theory.generalization_error(e), rel=0.03)
    assert not step.result.blocks["straying"]


@pytest.mark.parametrize(
    ("name", "query", "argument"),
    [
        ("width", "N=15&K=4&trials=150", "width"),
        ("large-ensemble", "T=1&K=3&N=4&trials=2000", "test_fraction"),
    ],
)
def test_markers_off_their_curves_are_counted_and_explained(name, query, argument):
    job, settings = job_and_settings(name, query)
    step, rows = finish(job, settings)[0], []
    for markers in step.result.series:
        e = settings.ensemble.replace(**{argument: np.array(markers.x)[:, None]})
        together, alone = map(theory.generalization_error, (e, e.replace(size=1)))
        exact = {"ensemble": together, "members": alone, "ambiguity": alone - together}
        curve = exact[markers.name.removeprefix("simulation-")]
        rows += [*(markers.y - curve) / markers.stderr]
    by_chance = stats.t.isf(0.005 / len(rows), settings.trials - 1)
    off, words = np.sum(np.abs(rows) > by_chance), step.result.blocks["straying"][0].text
    assert words.startswith(f"{off} markers lie above their curves")
    assert words.endswith(f"not {settings.n_inputs}.")


def test_chance_alone_seldom_raises_the_note_on_straying_markers():
    rng, x, trials = np.random.default_rng(0), np.arange(30.0), 20

    def noted(shift):
        draws = rng.normal(shift, 1, (trials, x.size))
        markers = Series("error", "simulation", x, draws.mean(axis=0), stats.sem(draws))
        curves = {("error", "ensemble"): (x, 0 * x)}
        return bool(straying.explained([markers], curves, "ensemble", 50, trials))

    assert sum(noted(0) for _ in range(500)) <= 12 and all(noted(1) for _ in range(20))


@pytest.mark.parametrize("name", ["large-ensemble", "builder"])
def test_the_default_markers_need_no_note(name):
    assert not finish(*job_and_settings(name, ""))[0].result.blocks["straying"]


def test_a_simulation_past_the_limits_says_so():
    step, steps = finish(*job_and_settings("large-ensemble", "N=1000&alpha=100"))
    assert steps == 1 and not step.result.series
    assert "Too large" in step.result.blocks["simulation"][0].text
    job, settings = job_and_settings("large-ensemble", "trials=5000&K=100")
    assert "time limit" in job.advance(settings, None).result.blocks["simulation"][0].text


def test_training_through_the_wire_is_the_same_from_any_checkpoint():
    def run(link, progress=None):
        client = create_app().server.test_client()  # a worker that has no checkpoint of its own
        while True:
            step = ask(
                client, "work", view="networks", job="training", link=link, progress=progress
            )
            progress = step["progress"]
            if step["done"]:
                return step

    straight = run("K=3&epochs=333")
    assert run("K=3&epochs=333", run("K=3&epochs=333&epoch=37")["progress"]) == straight
    assert run("K=3&epochs=333", run("K=3&epochs=900")["progress"]) == straight
    assert run("K=3&epochs=333", run("K=4&epochs=20")["progress"]) == straight


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name, view in VIEWS.items() if view.jobs])
def test_progress_of_the_wrong_size_starts_again(name):
    first_has_one_step = name in ("forests", "boosting")
    job, settings = job_and_settings(name, "", index=first_has_one_step)

    def first_step(progress):
        MEASURED.clear()  # a step takes along all that the process has measured
        return job.advance(settings, progress)

    fresh, misled = first_step(None), first_step(Progress(3, np.ones(5, np.float32)))
    assert misled.progress.position == fresh.progress.position
    assert (misled.progress.values == fresh.progress.values).all()


@pytest.mark.slow
def test_the_pictures_of_the_bound():
    step = finish(*job_and_settings("networks", "", index=1))[0]
    by_decay, by_hidden = (series.y for series in step.result.series[:2])
    apart = named(step, "disagreement")
    assert by_decay[0] > 3 * by_decay[3] and by_hidden[4] > 3 * by_hidden[1]
    assert np.polyfit(np.log(apart.x), np.log(apart.y), 1)[0] == approx(-1, abs=0.15)


def test_a_flat_map_is_explained():
    step = finish(*job_and_settings("networks", "lambda=0.1&epochs=200"))[0]
    assert "with this ridge penalty, training found no" in step.result.blocks["simulation"][0].text


def test_the_first_k_networks_are_the_ensemble_on_the_whole_page():
    result = finish(*job_and_settings("networks", "average=3&epochs=300"))[0].result
    run = theory.replicate(17, epochs=300)
    train, test = run.train_outputs[:3], run.test_outputs[:3]
    error = np.mean((test.mean(axis=0) - run.test_labels) ** 2)
    wrong = (train > 0.5) != run.train_labels
    assert f"average has {error:.3f}" in result.sentence
    assert result.named("errors", "ensemble").y[-1] == approx(error, rel=1e-5)
    assert result.named("errors", "members").y[-1] == approx(
        np.mean((test - run.test_labels) ** 2), rel=1e-5
    )
    trained = np.mean((train.mean(axis=0) - run.train_labels) ** 2)
    assert result.named("errors", "ensemble-training").y[-1] == approx(trained, rel=1e-5)
    assert len(result.named("mistakes", "mistakes").x) == wrong.sum()
    assert sum(result.named("histogram", "histogram").y) == 3
    table = {one.name: one.y for one in result.tabulated if one.panel == "table-test-mse"}
    assert table["ensemble"] == approx([error], rel=1e-5) and len(table["members"]) == 3


def test_a_single_unit_is_said_to_stay_on_the_saddle():
    result = finish(*job_and_settings("xor", "hidden=0"))[0].result
    assert "that is the saddle, with error 0.250" in result.sentence
    assert "right" not in result.sentence


def test_the_watched_prediction_settles_near_the_truth():
    result = finish(*job_and_settings("simulator", "N=200&seed=1", index=1))[0].result
    assert abs(np.mean(result.named("jitter", "average").y[100:])) < 0.65


@pytest.mark.parametrize(
    ("name", "query"),
    [
        ("simulator", "N=1000&K=50"),
        ("simulator", "N=500"),
        ("large-ensemble", "K=1000"),
        ("learning-curves", "N=1000"),
        ("weights", "N=1000&alpha=20"),
    ],
)
def test_advice_on_a_simulation_that_is_too_large_can_be_followed(name, query):
    view, advised = VIEWS[name], 0
    moves = {"lower N": "N=2", "lower α": "alpha=0.01", "lower K": "K=1", "set K = ∞": "K=inf"}
    for job in view.jobs:
        said = str(job.advance(from_link(view, query)[0], None).result.blocks)
        for move in (move for words, move in moves.items() if words in said):
            settings, messages = from_link(view, f"{query}&{move}")
            assert not messages and "Too large" not in str(
                job.advance(settings, None).result.blocks
            )
            advised += 1
    assert advised


def test_every_network_run_that_a_released_link_was_allowed_still_is():
    """The first release allowed 6 s by an estimate of its own."""
    for size, hidden, points in itertools.product((1, 17, 50), (0, 1, 5, 20, 50), (10, 200, 1000)):
        recipe, units = Recipe(size, hidden), hidden + 1 if hidden else 0
        network = 0.15e-6 + 6e-9 * recipe.weights + points * (1.4e-9 + 0.9e-9 * units)
        epoch = 17e-6 * batch_count(recipe, points) + max(2, size) * network
        link = f"K={size}&hidden={hidden}&points={points}&epochs={min(int(6 / epoch), 5000)}"
        assert from_link(VIEWS["networks"], link)[1] == {}
