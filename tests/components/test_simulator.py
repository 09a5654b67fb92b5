"""The simulator opens on agreement, and says how often the recipe works."""

import re

import numpy as np
import pytest
from pytest import approx

from components.framework.editing import Editor
from components.framework.intents import UsePreset
from components.framework.links import from_link
from components.views.simulator import FEW, MANY, VIEW, agreement, practice
from tests.support.channels import finish
from theory.simulation.holdout import follow_recipe

OPENING = VIEW.defaults.updated(VIEW.opens_with)


def recipe(settings):
    """The estimate and the truth where it stops, the truth all along, and what it says."""
    result = practice.one_data_set(settings, None).result
    stop, truths = result.named("recipe", "stop"), result.named("recipe", "held-out")
    words = " ".join(block.text for slot in result.blocks.values() for block in slot)
    return stop.y[0], np.interp(stop.x[0], truths.x, truths.y), truths.y, words


def test_the_markers_land_on_the_curves_and_the_sentence_reads_one():
    drawn, simulated = VIEW.compute(OPENING), finish(agreement.MARKERS, OPENING)[0].result
    for name in ("members", "ensemble"):
        curve = drawn.named(VIEW.main.id, name)
        markers = simulated.named(VIEW.main.id, f"simulation-{name}")
        assert markers.y == approx(np.interp(markers.x, curve.x, curve.y), rel=0.05)
    at_cursor = np.interp(OPENING.test_fraction, markers.x, markers.y)
    sentence = finish(agreement.SENTENCE, OPENING)[0].result.sentence
    assert f"error {at_cursor:.3f} ±" in sentence and "They agree" in sentence


def test_at_the_opening_size_the_recipe_helps_on_other_data_too():
    estimate, truth, truths, _ = recipe(OPENING)
    assert estimate == approx(truth, rel=0.1) and truth < 1.1 * truths.min()
    runs = [recipe(OPENING.updated({VIEW.settings.seed: seed})) for seed in range(1, 21)]
    assert np.mean([truth / truths[0] for _, truth, truths, _ in runs]) < 0.9


def test_with_few_examples_it_fails():
    estimate, truth, truths, _ = recipe(VIEW.defaults.updated(VIEW.presets[FEW]))
    assert estimate < truth / 2 and truth > 1.5 * truths.min()


@pytest.mark.slow
@pytest.mark.parametrize("preset", [MANY, FEW])
def test_it_says_on_how_many_data_sets_the_recipe_works(preset):
    s = VIEW.defaults.updated(VIEW.presets[preset]).updated({VIEW.settings.trials: 16})
    stopped = lowest = 0
    for trial in range(16):
        run = follow_recipe(s.ensemble, s.n_inputs, s.seed, trial)
        near = run.truths <= 1.1 * min(run.truths)
        stopped, lowest = stopped + near[run.stop], lowest + near[np.argmin(run.estimates)]
    result = finish(practice.JOBS[1], s)[0].result
    said = result.blocks["reliability"][0].text
    assert said.startswith(f"On {stopped} of 16 data sets") and said.endswith(f"on {lowest}.")
    assert stopped < lowest and "works" not in [one.name for one in result.series]


def test_a_preset_keeps_the_seed():
    editor = Editor(VIEW, from_link(VIEW, "seed=2")[0])
    editor.apply(UsePreset(MANY))
    assert (editor.settings.seed, editor.settings.n_inputs) == (2, 200)


@pytest.mark.parametrize(("n", "markers"), [(20, 10), (500, 1), (1000, 0)])
def test_the_headline_reports_a_simulation_only_over_its_marker(n, markers):
    s = from_link(VIEW, f"N={n}&trials=2")[0]
    results = [finish(job, s)[0].result for job in (agreement.MARKERS, agreement.SENTENCE)]
    drawn = [one for r in results for one in r.series if one.name == "simulation-ensemble"]
    (status,) = (block.text for r in results for block in r.blocks.get("simulation", ()))
    assert sum(len(one.x) for one in drawn) == markers
    assert ("Too large" in status) == (not results[1].sentence) == (markers == 0)
    for one in drawn:
        assert f"error {np.interp(s.test_fraction, one.x, one.y):.3f} ±" in results[1].sentence


def test_a_recipe_that_cannot_run_says_why_under_its_plot():
    result = finish(practice.JOBS[1], from_link(VIEW, "N=500")[0])[0].result
    assert "Too large" in result.blocks["reliability"][0].text


def test_without_learning_noise_no_jitter_is_said_to_be_divided():
    calm, noisy = (VIEW.compute(from_link(VIEW, f"T={T}")[0]).frames["jitter"] for T in (0, 0.1))
    assert "divides" in noisy.reading and "divides" not in calm.reading


def test_a_negative_estimate_is_called_a_breakdown_and_never_quoted():
    for query in ("", "N=5&seed=1", "N=10&T=1"):
        words = recipe(from_link(VIEW, query)[0])[-1]
        assert "breaks down" in words and not re.search(r"−\d", words), query
    assert "breaks down" not in recipe(OPENING)[-1]
