"""The data sets, and the best possible classifier for each."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy.stats import norm

from theory.networks import DATASETS, Task, best_possible, draw_data


def test_the_floor_of_the_papers_task():
    task = Task()
    x = np.linspace(-9, 9, 180_001)
    density = norm.pdf(x, scale=np.hypot(1, task.jitter))
    best = best_possible(task, np.column_stack([x, np.cos(x)]))
    error_rate = np.trapezoid(density * np.minimum(best, 1 - best), x)
    assert error_rate == pytest.approx(0.162383, abs=1e-6)
    assert np.trapezoid(density * best * (1 - best), x) == pytest.approx(0.125111, abs=1e-6)


def miscalibration(task, assumed):
    """The largest z-score of labels minus predictions, over ranges of the prediction."""
    inputs, labels, *_ = draw_data(task)
    best = best_possible(assumed, inputs)
    ranges = np.digitize(best, [0.15, 0.3, 0.5, 0.7, 0.85])
    surplus, variance = np.bincount(ranges, labels - best), np.bincount(ranges, best * (1 - best))
    return np.max(np.abs(surplus) / np.sqrt(variance + 1))


@pytest.mark.parametrize("dataset", DATASETS)
@pytest.mark.parametrize(("label_noise", "jitter"), [(0.1, 0), (0.1, 0.25), (0, 1)])
def test_the_best_output_is_the_frequency_of_label_one(dataset, label_noise, jitter):
    task = Task(dataset, 30_000, label_noise, jitter)
    assert miscalibration(task, task) < 4
    assert miscalibration(task, replace(task, jitter=jitter + 0.6)) > 4


@pytest.mark.parametrize("dataset", DATASETS)
@pytest.mark.parametrize("jitter", [0, 5e-324, 1])
def test_the_best_output_is_a_probability_everywhere(dataset, jitter):
    best = best_possible(Task(dataset, jitter=jitter), [[0, 0], [3, -3], [-1e6, 1e6], [1e-9, 0]])
    assert (np.abs(best - 0.5) <= 0.4 + 1e-12).all()


@pytest.mark.parametrize("dataset", DATASETS)
def test_balanced_classes_fill_the_map(dataset):
    inputs, labels, *_ = draw_data(Task(dataset, points=10_000))
    assert set(labels) == {0, 1}
    assert labels.mean() == pytest.approx(0.5, abs=0.02)
    assert 2.5 < np.quantile(np.abs(inputs).max(axis=1), 0.99) < 3.3


def test_more_points_extend_the_training_set_and_keep_the_test_set():
    small, large = draw_data(Task(points=10)), draw_data(Task(points=1000))
    assert small.test_inputs.shape == (1000, 2)
    for few, many in zip(small, large, strict=True):
        assert_array_equal(few, many[: len(few)])
    assert not np.isin(large.train_inputs, large.test_inputs).any()
    assert not np.isin(draw_data(Task(seed=1)).train_inputs, large.train_inputs).any()


@pytest.mark.parametrize(
    ("name", "value"),
    [("dataset", "spiral"), ("points", 0), ("label_noise", 0.6), ("jitter", -1), ("seed", 0.5)],
)
def test_a_bad_task_is_named(name, value):
    with pytest.raises(ValueError, match=name):
        Task(**{name: value})
