"""The training engine, held against a plain float64 network written from the definitions."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit

from theory.networks import (
    DATASETS,
    Recipe,
    Task,
    draw_data,
    epoch_cost,
    outputs,
    restore,
    seen,
    start,
    train,
)
from theory.networks.activation import SLOPE, tanh_by_exp, tanh_by_squaring
from theory.networks.training import batch_count

INPUTS, LABELS, TEST_INPUTS, _ = draw_data(Task())
RECIPES = [
    Recipe(networks=3),
    Recipe(networks=3, hidden=1, init_range=2),
    Recipe(networks=3, hidden=5, weight_decay=0.01, test_fraction=0.4),
    Recipe(networks=3, hidden=0, weight_decay=0.01, test_fraction=0.4),
]


def plain_output(row, hidden, points):
    if not hidden:
        return expit(points @ row[:2] + row[2])
    first = row[: 3 * hidden].reshape(hidden, 3)
    return expit(expit(points @ first[:, :2].T + first[:, 2]) @ row[3 * hidden : -1] + row[-1])


def finite_differences(row, recipe, shown):
    def loss(at):
        errors = plain_output(at, recipe.hidden, INPUTS[shown]) - LABELS[shown]
        return np.mean(errors**2) + recipe.weight_decay / 2 * at @ at

    return np.array([(loss(row + h) - loss(row - h)) / 2e-5 for h in 1e-5 * np.eye(len(row))])


def arrays(state):
    return np.stack([state.parameters, state.first_moment, state.second_moment])


def trained(recipe, epochs):
    return train(recipe, INPUTS, LABELS, start(recipe), epochs)


@pytest.mark.parametrize("recipe", RECIPES)
def test_outputs_are_those_of_logistic_networks(recipe):
    state = trained(recipe, 20)
    expected = [plain_output(row, recipe.hidden, TEST_INPUTS) for row in state.parameters]
    assert_allclose(outputs(recipe, state, TEST_INPUTS), expected, atol=1e-5)


def test_tanh_by_squaring_is_tanh():
    x = np.concatenate([np.linspace(-15, 15, 300_001), [-1e12, -128, 128, 1e12]])
    values = (1 + SLOPE * x).astype(np.float32)
    tanh_by_squaring(values)()
    assert_allclose(values, np.tanh(x), rtol=0, atol=2e-5)
    assert values[-4:].tolist() == [-1, -1, 1, 1]  # or a saturated unit would still get a gradient


def test_tanh_by_exp_is_tanh_to_within_rounding():
    x = np.concatenate([np.linspace(-15, 15, 300_001), [-1e12, 1e12]])
    tanh_by_exp(values := (-2 * x).astype(np.float32))
    assert_allclose(values, np.tanh(x), rtol=0, atol=3e-7)


@pytest.mark.parametrize("lacks_avx_512", [False, True])
@pytest.mark.parametrize("recipe", RECIPES)
def test_gradients_match_finite_differences(recipe, lacks_avx_512, monkeypatch):
    monkeypatch.setattr("theory.networks.layers.LACKS_AVX_512", lacks_avx_512)
    members = zip(start(recipe).parameters.astype(float), seen(recipe, len(LABELS)), strict=True)
    expected = [finite_differences(row, recipe, shown) for row, shown in members]
    # After one epoch the discounted sum of gradients is the gradient.
    assert_allclose(trained(recipe, 1).first_moment, expected, rtol=1e-4, atol=1e-7)


@pytest.mark.parametrize("recipe", RECIPES)
def test_a_batch_equals_textbook_adam_on_one_network_at_a_time(recipe):
    rows, epochs = start(recipe).parameters.astype(float), 6
    for row, shown in zip(rows, seen(recipe, len(LABELS)), strict=True):
        mean = square = 0
        for step in range(1, epochs + 1):
            gradient = finite_differences(row, recipe, shown)
            mean, square = 0.9 * mean + 0.1 * gradient, 0.98 * square + 0.02 * gradient**2
            row -= 0.2 * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.98**step)) + 1e-8)
    assert_allclose(trained(recipe, epochs).parameters, rows, atol=2e-3)


@pytest.mark.parametrize("recipe", RECIPES)
@pytest.mark.parametrize("few", [1, 2, 17])
def test_a_network_is_the_same_in_any_company(recipe, few):
    many = replace(recipe, networks=100)
    assert batch_count(many, len(LABELS)) > 1
    expected = trained(many, 50).parameters[:few]
    assert_array_equal(trained(replace(recipe, networks=few), 50).parameters, expected)


@pytest.mark.parametrize("recipe", [Recipe(), *RECIPES[2:]])
def test_chunks_through_restore_give_the_same_bits(recipe):
    state = start(recipe)
    for epochs in (1, 0, 30, 1, 333, 1135):
        reached = arrays(train(recipe, INPUTS, LABELS, state, epochs))
        state = restore(recipe, state.epoch + epochs, reached)
    whole = trained(recipe, 1500)
    assert whole.epoch == 1500
    assert arrays(state).tobytes() == arrays(whole).tobytes()


@pytest.mark.parametrize("recipe", RECIPES)
def test_training_leaves_its_input_alone(recipe):
    state = trained(recipe, 3)
    before = arrays(state)
    train(recipe, INPUTS, LABELS, state, 3)
    assert_array_equal(arrays(state), before)


def test_initial_weights_fill_their_range_and_follow_their_seed():
    weights = start(Recipe(init_range=3)).parameters
    assert_allclose(np.quantile(weights, [0, 0.25, 0.75, 1]), [-3, -1.5, 1.5, 3], atol=0.2)
    assert len(np.unique(weights[:, 0])) == len(weights)
    assert not np.isin(start(Recipe(init_range=3, init_seed=1)).parameters[:, 0], weights).any()


@pytest.mark.parametrize(
    ("fraction", "points", "kept"), [(0, 9, 9), (0.4, 200, 120), (0.95, 10, 1)]
)
def test_each_network_sees_its_share(fraction, points, kept):
    shown = seen(Recipe(test_fraction=fraction), points)
    assert_array_equal(shown.sum(axis=1), [kept] * 17)
    assert (shown != shown[0]).any() == (fraction > 0)


@pytest.mark.slow
@pytest.mark.parametrize("hidden", [0, 1, 50])
@pytest.mark.parametrize("weight_decay", [0, 1e-40, 1e-7, 0.1])
@pytest.mark.parametrize("init_range", [0, 1e-40, 10])
def test_the_corners_of_the_ranges_stay_finite_and_free_of_denormals(
    hidden, weight_decay, init_range
):
    seed = 2**32 - 1
    easy = Task(points=10, label_noise=0, jitter=0, seed=seed)
    noisy = Task(DATASETS[hidden % 4], points=1000, label_noise=0.5, jitter=1, seed=seed)
    for task, fraction, chunks in [(easy, 0.95, (900, 1100)), (easy, 0, (900,)), (noisy, 0, (99,))]:
        recipe = Recipe(2, hidden, weight_decay, init_range, fraction, seed)
        data, state = draw_data(task), start(recipe)
        for epochs in chunks:
            reached = arrays(train(recipe, data.train_inputs, data.train_labels, state, epochs))
            assert np.abs(reached[reached != 0]).min(initial=1) >= np.finfo(np.float32).tiny
            state = restore(recipe, state.epoch + epochs, reached)
        assert (np.abs(outputs(recipe, state, data.test_inputs) - 0.5) <= 0.5).all()


@pytest.mark.parametrize(
    ("part", "value", "reason"),
    [
        (0, np.nan, "finite"),
        (1, np.inf, "finite"),
        (0, 1e9, "absurd"),
        (2, 1e300, "absurd"),
        (2, -1e-3, "negative"),
        (1, 1e3, "first moments"),
    ],
)
def test_restore_refuses_what_training_cannot_give(part, value, reason):
    parts = arrays(trained(Recipe(), 2)).astype(float)
    parts[part, 0, 5] = value
    with pytest.raises(ValueError, match=reason):
        restore(Recipe(), 2, parts)


def test_mismatched_arguments_are_named():
    recipe = Recipe()
    state = start(recipe)
    with pytest.raises(ValueError, match="state"):
        restore(recipe, 0, arrays(state)[1:])
    with pytest.raises(ValueError, match="epoch"):
        restore(recipe, -1, arrays(state))
    with pytest.raises(ValueError, match="state"):
        outputs(Recipe(hidden=3), state, INPUTS)
    with pytest.raises(ValueError, match="labels"):
        train(recipe, INPUTS, LABELS[1:], state, 1)
    with pytest.raises(ValueError, match="inputs"):
        train(recipe, INPUTS.T, LABELS, state, 1)
    with pytest.raises(ValueError, match="points"):
        outputs(recipe, state, [[0, np.nan]])


def test_the_cost_grows_with_networks_hidden_units_and_points():
    usual = epoch_cost(Recipe(), 200)
    assert epoch_cost(Recipe(networks=170), 200) == pytest.approx(10 * usual, rel=0.15)
    assert epoch_cost(Recipe(hidden=0), 200) < usual < epoch_cost(Recipe(hidden=50), 200)
    assert epoch_cost(Recipe(), 1000) > 3 * usual
