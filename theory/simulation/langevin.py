"""Noisy gradient descent in time: dw = −(g⁻¹w − Xᵀy/√N) dt + √(2T) dW, from w = 0."""

from dataclasses import dataclass

import numpy as np

from theory.checks import Array
from theory.ensemble import Ensemble
from theory.simulation.classroom import draw_classroom
from theory.simulation.world import Worlds


@dataclass(frozen=True)
class Descent:
    world: Worlds
    weights: Array  # (times, K, N)
    minima: Array  # (K, N), where descent without noise would end


def descend(ensemble: Ensemble, n_inputs: int, seed: int, trial: int, times: Array) -> Descent:
    """The equation is linear, so each eigendirection is stepped exactly, however long the step."""
    room = draw_classroom(ensemble, n_inputs, seed, trial)
    seen = room.world.inputs[0] * room.visible[0, :, None, :]
    weighted = seen.mT * room.counts(ensemble.test_fraction)[0, :, None, :]
    curvature, axes = np.linalg.eigh(weighted @ seen)
    pull = ((weighted @ room.labels)[:, None, :] @ axes)[:, 0] * (curvature > 1e-10)
    rate = np.maximum(curvature + np.reshape(ensemble.weight_decay, (-1, 1)), 1e-12)
    minima, T = pull / rate, np.reshape(ensemble.temperature, (-1, 1))

    path = room.rng.standard_normal((times.size, *rate.shape))
    now = np.zeros(rate.shape)
    for index, dt in enumerate(np.diff(times, prepend=0)):
        spread = np.sqrt(-T * np.expm1(-2 * rate * dt) / rate)
        now = path[index] = now - (minima - now) * np.expm1(-rate * dt) + spread * path[index]
    weights = (path.swapaxes(0, 1) @ axes.mT).swapaxes(0, 1) * room.visible
    return Descent(room.world, weights, (axes @ minima[..., None])[..., 0] * room.visible[0])
