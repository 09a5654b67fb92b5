"""Train students with a random hidden layer, f(x) = a·φ(Fx/√N)/√H, by ridge regression on a."""

import math

import numpy as np
from numpy.typing import NDArray

from theory.simulation.draws import Draws
from theory.simulation.ridge import solve_ridge
from theory.simulation.transfer import standardized
from theory.types import Array

_LEAST_DECAY = 1e-8  # below this, hidden units that repeat each other make the system singular


def train_readouts(
    draws: Draws,
    counts: Array,
    visible: Array,
    weight_decay: Array,
    units: Array,
    activation: str,
    points: Array,
) -> tuple[Array, NDArray[np.bool_]]:
    """Outputs at `points` (trials, P, N) as (trials, K, 3, P), in the parts of `train_students`.

    With them comes, over (trials, K), whether the examples leave some weights undetermined.
    A student with infinitely many `units`, which must be linear, has no hidden layer.
    """
    trials, students, n = visible.shape
    parts = np.zeros((trials, students, 3, points.shape[1]))
    undetermined = np.zeros((trials, students), dtype=bool)
    for t, k in np.ndindex(trials, students):
        rows, columns = np.flatnonzero(counts[t, k]), np.flatnonzero(visible[t, k])
        x = np.concatenate([draws.inputs[t, rows], points[t]])[:, columns]
        if units[k] == math.inf:
            features, prior_noise = x, draws.learning_noise[t, k, columns]
        else:
            layer, prior_noise = draws.hidden_layer(t, k, int(units[k]))
            features = _features(x, layer[:, columns], activation)
        scale = np.sqrt(counts[t, k, rows, None])
        labels = np.column_stack([draws.clean[t, rows], draws.label_noise[t, rows]])
        targets = np.column_stack([labels * scale, draws.learning_noise[t, k, n + rows]])
        readout, rank = _solve(
            features[: rows.size] * scale,
            targets,
            prior_noise[: features.shape[1]],
            float(weight_decay[k]),
        )
        parts[t, k], undetermined[t, k] = (features[rows.size :] @ readout).T, rank < len(readout)
    return parts, undetermined


def _features(x: Array, layer: Array, activation: str) -> Array:
    scale = 1 / math.sqrt(max(len(layer), 1))
    if activation != "linear":
        return standardized(activation, x @ layer.T, scale)
    # With F = QR only Qᵀa reaches the output, and turning a changes neither penalty nor noise.
    return np.asarray(x @ np.transpose(np.linalg.qr(layer, mode="r")) * scale)


def _solve(x: Array, targets: Array, prior_noise: Array, lam: float) -> tuple[Array, int]:
    """As `solve_ridge` for one student, whose features may be dependent; and their rank."""
    if lam >= _LEAST_DECAY:
        weights = solve_ridge(x[None], targets[None], prior_noise[None], np.array([[lam]]))
        return weights[0], min(x.shape)
    left, singular, right = np.linalg.svd(x, full_matrices=False)
    nonzero = singular > 1e-10 * singular.max(initial=0)
    left, singular, right = left[:, nonzero], singular[nonzero, None], right[nonzero]
    right_side = singular * (left.T @ targets)
    right_side[:, 2] += math.sqrt(lam) * (right @ prior_noise)
    readout = right.T @ (right_side / (singular**2 + lam))
    if lam > 0 and len(right) < len(readout):
        readout[:, 2] += (prior_noise - right.T @ (right @ prior_noise)) / math.sqrt(lam)
    return readout, len(right)
