"""Noisy gradient descent in time: dw = −(g⁻¹w − Xᵀy/√N) dt + √(2T) dW, from w = 0."""

from dataclasses import dataclass

import numpy as np

from theory.ensemble import Ensemble, has_hidden_layer
from theory.simulation.draws import Draws, Stream
from theory.types import Array


@dataclass(frozen=True)
class Descent:
    draws: Draws
    weights: Array  # (times, K, N)
    minima: Array  # (K, N), where descent without noise would end

    def prediction_errors(self) -> tuple[Array, Array]:
        """Student less teacher at one fresh input: in time, (times, K), and at the minima, (K,)."""
        x = self.draws.fresh_inputs(Stream.TEST_INPUTS, 1)
        truth = self.draws.teacher_outputs(x)[0, 0]
        return self.weights @ x[0, 0] - truth, self.minima @ x[0, 0] - truth


def descend(ensemble: Ensemble, n_inputs: int, seed: int, trial: int, times: Array) -> Descent:
    """The equation is linear, so each eigendirection is stepped exactly, however long the step."""
    if has_hidden_layer(ensemble):
        raise ValueError(
            "Langevin training does not cover a hidden layer (a width or an activation)"
        )
    draws = Draws(ensemble, n_inputs, seed, range(trial, trial + 1))
    visible = draws.visible_inputs(ensemble.feature_fraction)[0]
    seen = draws.inputs[0] * visible[:, None, :]
    weighted = seen.mT * draws.example_counts(ensemble.test_fraction)[0, :, None, :]
    curvature, axes = np.linalg.eigh(weighted @ seen)
    right_side = ((weighted @ draws.labels()[0])[:, None, :] @ axes)[:, 0]
    right_side[curvature <= 1e-10] = 0  # directions without data hold only rounding errors
    rate = np.maximum(curvature + np.reshape(ensemble.weight_decay, (-1, 1)), 1e-12)
    minima, T = right_side / rate, np.reshape(ensemble.temperature, (-1, 1))

    # Noise is drawn along the inputs and then turned, since the signs of eigenvectors, and their
    # directions within a repeated eigenvalue, differ between processors.
    kicks = draws.normal(Stream.EXPERIMENT, times.size, *rate.shape)[0]
    path = (kicks.swapaxes(0, 1) @ axes).swapaxes(0, 1)
    now = np.zeros(rate.shape)
    for index, dt in enumerate(np.diff(times, prepend=0)):
        spread = np.sqrt(-T * np.expm1(-2 * rate * dt) / rate)
        now = path[index] = now - (minima - now) * np.expm1(-rate * dt) + spread * path[index]
    weights = (path.swapaxes(0, 1) @ axes.mT).swapaxes(0, 1) * visible
    return Descent(draws, weights, (axes @ minima[..., None])[..., 0] * visible)
