"""The simulator opens on agreement and on a recipe that works, and shows where that fails."""

import re

import numpy as np
from pytest import approx

from components.model.links import from_link
from components.views.simulator import FEW, VIEW, agreement, practice
from tests.support.channels import finish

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


def test_a_negative_estimate_is_called_a_breakdown_and_never_quoted():
    for query in ("", "N=5&seed=1", "N=10&T=1"):
        words = recipe(from_link(VIEW, query)[0])[-1]
        assert "breaks down" in words and not re.search(r"−\d", words), query
    assert "breaks down" not in recipe(OPENING)[-1]
