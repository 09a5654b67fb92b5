"""No result takes two things from the same random numbers."""

import itertools
from collections import Counter

import numpy as np
import pytest
from pytest import approx

import theory
from theory import networks, tabular
from theory.simulation.curve_fits import draw_noisy_curve
from theory.simulation.draws import Draws, Stream
from theory.simulation.holdout import follow_recipe
from theory.simulation.langevin import descend

E = theory.Ensemble(1, 0.2, 0.05, 0.1, 0.3, size=3, feature_fraction=0.8)
TABLE = np.random.default_rng(5).normal(size=(20, 3))
TIMES = np.array([1.0, 2])


@pytest.fixture
def opened(monkeypatch):
    """The starting state of every generator that is made."""
    states, make = [], np.random.default_rng

    def recording(seed):
        generator = make(seed)
        states.append(generator.bit_generator.state["state"]["state"])
        return generator

    monkeypatch.setattr(np.random, "default_rng", recording)
    return states


EXPERIMENTS = {
    "simulate": lambda seed: theory.simulate(E, 10, 7, seed),
    "layers": lambda seed: theory.simulate(E.replace(width=2, activation="relu"), 10, 7, seed),
    "descend": lambda seed: [descend(E, 10, seed, t, TIMES).prediction_errors() for t in range(7)],
    "recipe": lambda seed: [follow_recipe(E, 10, seed, trial) for trial in range(7)],
    "networks": lambda seed: theory.replicate(7, seed, epochs=1, test_fraction=0.5),
    "curves": lambda seed: draw_noisy_curve(0.2, 3, seed),
    "check": lambda seed: tabular.check(TABLE, TABLE[:, 0], 0.1, 0.3, 3, seed),
    "blend": lambda seed: tabular.blend(TABLE, TABLE[:, 0], seed),
}


@pytest.mark.parametrize("name", EXPERIMENTS)
@pytest.mark.parametrize("seeds", [range(7), [2**32 - 1], [2**32], [2**64 + 1], [2**130]], ids=str)
def test_no_stream_is_opened_twice(opened, name, seeds):
    for seed in seeds:
        EXPERIMENTS[name](seed)
    assert max(Counter(opened).values()) == 1


def test_control_a_bare_seed_is_the_first_trials_task(opened):
    theory.simulate(E, 10, 1, seed=1)
    np.random.default_rng(1)
    assert opened[-1] == opened[0]


def test_initial_weights_never_repeat_the_data_or_a_simulation(opened):
    for seed in range(5):
        networks.draw_data(networks.Task(seed=seed))
        networks.start(networks.Recipe(5, init_seed=seed))
        theory.simulate(E, 10, 5, seed)
    assert len(set(opened)) == len(opened) == 5 * (4 + 5 + 5 * 4)


def test_all_streams_are_uncorrelated():
    runs = [Draws(E, 10, seed, range(3)) for seed in range(3)]
    draws = np.concatenate(
        [run.normal(stream, 40_000) for run, stream in itertools.product(runs, Stream)]
    )
    assert np.abs(np.corrcoef(draws) - np.eye(len(draws))).max() < 5 / 200


@pytest.mark.parametrize("kind", [{}, {"teacher": "tanh", "spectrum": 1 / np.arange(1, 41)}])
def test_predictions_in_training_have_the_generalization_error(kind):
    e = theory.Ensemble(1, 0.2, 0.05, 0.1, 0.3, size=3, **kind)
    runs = [descend(e, 40, seed, 0, np.array([1e3])).prediction_errors() for seed in range(600)]
    for found, exact in zip(zip(*runs, strict=True), (e, e.replace(temperature=0)), strict=True):
        average = np.mean(found, axis=-1)
        assert abs(average.mean()) < 3 * average.std() / 600**0.5
        assert np.mean(average**2) == approx(theory.generalization_error(exact), rel=0.2)


def test_seeded_results_are_as_released():
    assert theory.simulate(E, 10, 2, seed=1).errors == approx([1.18755003, 0.64180255])
    assert descend(E, 10, 1, 0, TIMES).weights[-1, 0, :2] == approx([0.36624111, 0.52546134])
    assert follow_recipe(E, 10, 1, 0).estimates[0] == approx(0.2366702)
