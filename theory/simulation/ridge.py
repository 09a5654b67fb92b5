"""Train many ridge-regression students at once."""

import numpy as np

from theory.simulation import leave_out
from theory.simulation.draws import Draws
from theory.types import Array

_BATCH_FLOATS = 40_000  # small enough to stay in the processor's cache


def train_students(
    draws: Draws, counts: Array, visible: Array, weight_decay: Array, *, gibbs: bool
) -> Array:
    """Weights with shape (trials, K, 3, N), from one factorization for each student.

    A student's weights are linear in three parts: clean labels + σ·label noise + √T·learning
    noise. `counts` says how often it sees each example, and `visible` which inputs it sees.
    The third part, a sample of the Gibbs distribution, is drawn only if `gibbs`.
    """
    repeated = counts.max(initial=0) > 1
    if not repeated and leave_out.suits(counts, visible, weight_decay):
        return leave_out.train(draws, counts, weight_decay[0], gibbs=gibbs)
    trials, students, n = visible.shape
    parts = np.zeros((trials, students, 3, n))
    examples, inputs = np.count_nonzero(counts, axis=-1), np.count_nonzero(visible, axis=-1)
    labels = np.stack([draws.clean, draws.label_noise, 0 * draws.clean], axis=-1)
    sizes = examples * (n + 1) + inputs
    for size in np.unique(sizes):
        p, m = divmod(int(size), n + 1)
        alike = np.argwhere(sizes == size)
        batch = max(1, _BATCH_FLOATS // ((p + 1) * n))
        for start in range(0, len(alike), batch):
            trial, student = alike[start : start + batch].T
            rows = np.nonzero(counts[trial, student])[1].reshape(trial.size, p)
            columns = np.nonzero(visible[trial, student])[1].reshape(trial.size, m)
            t, k = trial[:, None], student[:, None]
            x = draws.inputs[t, rows]
            if m < n:
                x = np.take_along_axis(x, columns[:, None, :], axis=2)
            targets = labels[t, rows]
            if repeated:
                scale = np.sqrt(counts[t, k, rows, None])
                x, targets = x * scale, targets * scale
            prior_noise = np.zeros(columns.shape)
            if gibbs:
                targets[..., 2] = draws.learning_noise[t, k, n + rows]
                prior_noise = draws.learning_noise[t, k, columns]
            parts[t, k, :, columns] = solve_ridge(x, targets, prior_noise, weight_decay[k])
    return parts


def student_weights(parts: Array, noise: Array, temperature: Array) -> Array:
    """Students' weights at the given σ² and T_k, from the parts that training gives."""
    scales = np.sqrt(np.stack(np.broadcast_arrays(1.0, noise, temperature), axis=-1))
    return (scales[..., None, :] @ parts)[..., 0, :]  # type: ignore[no-any-return]


def solve_ridge(x: Array, targets: Array, prior_noise: Array, lam: Array) -> Array:
    """g·Xᵀ·targets with g = (λ + XᵀX)⁻¹, solved in the smaller of examples and inputs.

    For unit Gaussians e and e′, g(Xᵀe + √λ e′) has covariance g: that is the Gibbs noise.
    """
    p, m = x.shape[1:]
    gram = x.mT @ x if p >= m else x @ x.mT
    np.einsum("...ii->...i", gram)[...] += lam
    if p >= m:
        right_side = x.mT @ targets
        right_side[..., 2] += np.sqrt(lam) * prior_noise
        return np.linalg.solve(gram, right_side).astype(np.float64, copy=False)
    # At λ = 0 the directions without data diffuse for ever; the caller marks that as infinite.
    drift = prior_noise / np.sqrt(np.where(lam > 0, lam, np.inf))
    targets[..., 2] -= (x @ drift[..., None])[..., 0]
    weights: Array = x.mT @ np.linalg.solve(gram, targets)
    weights[..., 2] += drift
    return weights
