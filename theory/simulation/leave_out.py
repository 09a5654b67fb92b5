"""A shortcut for students who differ only in which few examples they leave out.

With A = λ + XXᵀ over all examples and a = A⁻¹y, a student who leaves out the set H has weights
Xᵀ(a − A⁻¹[:, H] A⁻¹[H, H]⁻¹ a[H]). So all share one inverse, and each solves a system of size |H|.
"""

import numpy as np

from theory.simulation.draws import Draws
from theory.types import Array

_LEAST_DECAY = 1e-4  # below this, A⁻¹ loses digits that a student's own system would keep


def suits(counts: Array, visible: Array, weight_decay: Array) -> bool:
    students, p = counts.shape[1:]
    n_seen = counts.sum(axis=-1)
    return bool(
        students > 2
        and 0 < p <= 1.5 * visible.shape[-1]
        and weight_decay.min() == weight_decay.max() >= _LEAST_DECAY
        and n_seen.min() == n_seen.max() >= p / 2
        and visible.all()
    )


def train(draws: Draws, counts: Array, weight_decay: float, *, gibbs: bool) -> Array:
    """The same weights as `ridge.train_students`, for settings that this shortcut `suits`."""
    trials, students, p = counts.shape
    x, n = draws.inputs[:, :p], draws.variances.size
    inverse = draws.kernel_inverse(p, weight_decay)
    dual = np.zeros((trials, students, 3, p))
    labels = np.stack([draws.clean[:, :p], draws.label_noise[:, :p]], axis=1)
    dual[:, :, :2] = (labels @ inverse)[:, None]
    drift = draws.learning_noise[..., :n] / np.sqrt(weight_decay) if gibbs else 0
    if gibbs:
        dual[:, :, 2] = (draws.learning_noise[..., n : n + p] - drift @ x.mT) @ inverse

    held = np.nonzero(counts == 0)[2].reshape(trials, students, p - int(counts[0, 0].sum()))
    trial = np.arange(trials)[:, None, None]
    block = inverse.take(((trial * p + held) * p)[..., None] + held[..., None, :])
    correction = np.linalg.solve(block, dual.mT[trial, np.arange(students)[:, None], held])
    dual -= correction.mT @ inverse[trial, held]
    parts: Array = (dual.reshape(trials, -1, p) @ x).reshape(trials, students, 3, n)
    parts[:, :, 2] += drift
    return parts
