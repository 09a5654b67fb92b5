"""Noisy classification tasks in the plane, and the best that any classifier can do on them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from theory.checks import one_of, scalar, whole
from theory.networks.arguments import in_plane
from theory.networks.shapes import SHAPES
from theory.networks.streams import Purpose, stream
from theory.types import Array

Labels = NDArray[np.int64]

DATASETS = tuple(SHAPES)
TEST_POINTS = 1000


@dataclass(frozen=True)
class Task:
    """Draw points, flip each label with probability `label_noise`, then add N(0, jitter²)."""

    dataset: str = "paper"
    points: int = 200
    label_noise: float = 0.1
    jitter: float = 0.25
    seed: int = 0

    def __post_init__(self) -> None:
        vars(self).update(
            dataset=one_of("dataset", self.dataset, DATASETS),
            points=whole("points", self.points, 1, 1_000_000),
            label_noise=scalar("label_noise", self.label_noise, 0.5),
            jitter=scalar("jitter", self.jitter, 100),
            seed=whole("seed", self.seed, 0),
        )


class Data(NamedTuple):
    """Inputs of shape (points, 2), with labels 0 or 1."""

    train_inputs: Array
    train_labels: Labels
    test_inputs: Array
    test_labels: Labels


def draw_data(task: Task) -> Data:
    """The task's points. A larger training set extends a smaller one; the test set stays."""
    return Data(
        *_sample(task, Purpose.TRAINING_SET, task.points),
        *_sample(task, Purpose.TEST_SET, TEST_POINTS),
    )


def best_possible(task: Task, points: ArrayLike) -> Array:
    """P(label = 1 | observed point): the output with the least MSE and the fewest errors."""
    unflipped = SHAPES[task.dataset].posterior(in_plane("points", points), task.jitter)
    return task.label_noise + (1 - 2 * task.label_noise) * unflipped


def _sample(task: Task, purpose: Purpose, count: int) -> tuple[Array, Labels]:
    normal = stream(task.seed, purpose, 0).standard_normal((count, 4))
    uniform = stream(task.seed, purpose, 1).random((count, 3))
    clean, classes = SHAPES[task.dataset].place(normal[:, :2], uniform[:, :2])
    flipped = uniform[:, 2] < task.label_noise
    return clean + task.jitter * normal[:, 2:], (classes ^ flipped).astype(np.int64)
