"""What /forests says, against what it draws, over seeded settings and edits."""

import re

import numpy as np
import pytest
from pytest import approx

from components.framework.links import from_link
from components.text import number
from components.views.catalog import VIEWS
from tests.support.channels import finish

VIEW = VIEWS["forests"]
JOBS = {job.name: job for job in VIEW.jobs}
CHOICES = {
    "dataset": ["paper", "xor", "circle", "moons"],
    "points": [10, 25, 39, 40, 200],
    "label_noise": [0, 0.1, 0.3, 0.5],
    "jitter": [0, 0.25, 1],
    "K": [1, 2, 5, 12],
    "c": [0, 0.05, 0.2, 0.5, 0.9, 0.99],
    "leaf": [1, 1, 5, 20, 100],
    "sampling": ["random", "bootstrap"],
    "split_features": [1, 2],
    "edits": ["", "flip1,flip2,flip3", "remove2,move4_2.5_-2", "add1_-2_0_1,add2_2_0_0,flip7"],
    "seed": range(100),
}


def drawn(job, values):
    s, messages = from_link(VIEW, "&".join(f"{key}={value}" for key, value in values.items()))
    assert not messages
    return finish(JOBS[job], s)[0].result


def sweep(count):
    rng = np.random.default_rng(0)
    return [{key: rng.choice(among) for key, among in CHOICES.items()} for _ in range(count)]


@pytest.mark.slow
def test_the_shape_that_is_named_is_the_curves():
    named = set()
    for values in sweep(60):
        shown = drawn("hold-out", values)
        curve, text = shown.named("hold-out", "ensemble"), shown.blocks["valley"][0].text
        best = curve.y.argmin()
        fall, rise = (1 - curve.y[best] / side for side in (curve.y[0], curve.y[best:].max()))
        shape = text.partition(":")[0]
        named.add(shape)
        assert {
            "No gain": fall <= 0.01,
            "No rise at the end": rise <= 0.01 < fall,
            "Hardly a valley": 0.01 < min(fall, rise) <= 0.1,
            "A valley": min(fall, rise) > 0.1,
        }[shape], values
        assert f"{number(curve.y[0])} at c = 0" in text
        assert shape == "No gain" or f"{number(curve.y[best])} at c = {curve.x[best]:g}." in text
    assert len(named) == 4


def test_the_headline_reads_the_plots():
    for values in sweep(150):
        shown = drawn("forest", values)
        error, members, ambiguity = (one.y[0] for one in shown.tabulated[:3])
        best, text = shown.named("size", "best-possible").y[0], shown.sentence
        assert shown.named("size", "ensemble").y[-1] == error
        assert number(error) in text and number(members) in text and number(best) in text
        assert ("luck" in text) == (error < best)
        if gain := re.search(r"(\d+)% less", text):
            assert int(gain[1]) == approx(100 * (1 - error / members), abs=0.51)
        elif "changes nothing" in text:
            assert ambiguity == approx(0, abs=1e-12)
        else:
            assert error > 0.99 * members


def test_the_advice_for_a_forecast_works():
    followed = set()
    for values in sweep(150):
        advice = drawn("forest", values).frames["size"].reading.lower()
        if "no forecast" in advice:
            remedy = {"c": 0.9} if "raise c" in advice else {}
            remedy |= {"points": 400} if "add training points" in advice else {}
            followed.add(tuple(remedy))
            assert "Forecast for K" in drawn("forest", values | remedy).frames["size"].reading
    assert len(followed) == 3


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_the_presets_make_their_point_with_any_seed(seed):
    overfitting, careful, forest = VIEW.presets

    def with_preset(job, name):
        return drawn(job, {"seed": seed} | {p.key: v for p, v in VIEW.presets[name].items()})

    deep, cautious = (with_preset("hold-out", name) for name in (overfitting, careful))
    assert deep.blocks["valley"][0].text.startswith("A valley")
    deep_fall, cautious_fall = (
        (errors := one.named("hold-out", "ensemble").y)[0] - errors.min()
        for one in (deep, cautious)
    )
    assert cautious_fall < deep_fall / 4
    trees = deep.named("hold-out", "members")
    assert trees.y[trees.x <= 0.8].max() < 1.25 * trees.y[0]  # "hardly harms a deep tree"
    error, members, _ = (one.y[0] for one in with_preset("forest", forest).tabulated[:3])
    assert error < 0.75 * members
