"""The paper's findings. Training is chaotic, so these are statistics over seeds, not digits."""

from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from theory.networks import (
    Recipe,
    Task,
    best_possible,
    draw_data,
    ensemble_disagreement,
    label_entropy,
    outputs,
    replicate,
    start,
    train,
)

SEEDS = range(12)
GRID = np.mgrid[-3:3:32j, -3:3:32j].reshape(2, -1).T


@pytest.fixture(scope="module")
def runs():
    return [replicate(seed=seed) for seed in SEEDS]


def mse(predictions, labels):
    return np.mean((predictions - labels) ** 2)


def ensemble_mse(run):
    return mse(run.test_outputs.mean(axis=0), run.test_labels)


def mean_entropy(**settings):
    maps = [replicate(seed=seed, **settings).predict(GRID) for seed in range(4)]
    return np.mean([label_entropy(members) for members in maps])


@pytest.mark.slow
def test_members_give_up_five_to_eight_training_points(runs):
    errors = [((run.train_outputs > 0.5) != run.train_labels).sum(axis=1) for run in runs]
    assert 5 <= np.mean(errors) <= 8


def test_the_ensemble_beats_its_members(runs):
    for run in runs:
        assert ensemble_mse(run) <= 0.9 * mse(run.test_outputs, run.test_labels)
        assert ensemble_mse(run) < min(mse(row, run.test_labels) for row in run.test_outputs)


def test_the_right_model_beats_the_ensemble(runs):
    for seed, run in zip(SEEDS, runs, strict=True):
        assert ensemble_mse(replicate(1, seed, hidden=0)) < ensemble_mse(run)


def test_holding_points_out_helps_the_ensemble(runs):
    for seed in range(4):
        assert ensemble_mse(replicate(seed=seed, test_fraction=0.8)) < ensemble_mse(runs[seed])


@pytest.mark.slow
def test_disagreement_falls_as_one_over_the_size():
    maps, sizes = replicate(64).predict(GRID), [1, 2, 4, 8]
    disagreements = [ensemble_disagreement(maps, size) for size in sizes]
    assert np.polyfit(np.log(sizes), np.log(disagreements), 1)[0] == pytest.approx(-1, abs=0.15)


@pytest.mark.slow
def test_early_stopping_weight_decay_and_fewer_units_each_lower_the_entropy():
    usual = mean_entropy()
    assert usual == pytest.approx(0.33, abs=0.1)
    assert mean_entropy(epochs=100) < mean_entropy(epochs=300) < usual
    assert mean_entropy(weight_decay=1e-4) < 0.06 < mean_entropy(weight_decay=1e-5) < usual
    assert mean_entropy(hidden=0) < mean_entropy(hidden=3) < usual


@pytest.mark.parametrize("dataset", ["xor", "circle", "moons"])
def test_the_other_data_sets_need_hidden_units(dataset):
    task = Task(dataset, points=500)
    data = draw_data(task)

    def excess_mse(hidden):
        recipe = Recipe(networks=5, hidden=hidden, weight_decay=1e-5)
        state = train(recipe, data.train_inputs, data.train_labels, start(recipe), 300)
        average = outputs(recipe, state, data.test_inputs).mean(axis=0)
        return mse(average, best_possible(task, data.test_inputs))

    assert excess_mse(10) < excess_mse(0) / 2


def test_label_entropy_counts_bits_for_each_point():
    assert label_entropy([[0.9, 0.6, 0.0], [0.1, 0.7, 0.4]]) == pytest.approx(1 / 3)


def test_disagreement_is_the_mean_over_pairs_of_groups():
    members = np.random.default_rng(0).random((7, 5))
    averages = [members[first : first + 2].mean(axis=0) for first in (0, 2, 4)]
    expected = np.mean([mse(one, other) for one, other in combinations(averages, 2)])
    assert ensemble_disagreement(members, 2) == pytest.approx(expected)
    with pytest.raises(ValueError, match="size"):
        ensemble_disagreement(members, 4)


def test_the_two_seeds_are_separate():
    usual, same, other = (replicate(3, 5, epochs=9, init_seed=seed) for seed in (None, 5, 6))
    assert usual.train_outputs.shape == (3, 200)
    assert_array_equal(usual.predict(usual.test_inputs), same.test_outputs)
    assert_array_equal(usual.train_inputs, other.train_inputs)
    assert not np.allclose(usual.test_outputs, other.test_outputs)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("networks", 0),
        ("seed", -1),
        ("hidden", 2.5),
        ("epochs", -1),
        ("weight_decay", np.nan),
        ("weight_decay", [0, 1]),
        ("test_fraction", 1),
        ("init_seed", "one"),
    ],
)
def test_a_bad_argument_is_named(name, value):
    with pytest.raises(ValueError, match=f"^{name} "):
        replicate(**{name: value})
