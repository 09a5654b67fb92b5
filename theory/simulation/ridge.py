"""Train many ridge-regression students at once."""

import numpy as np

from theory.checks import Array
from theory.simulation import leave_out
from theory.simulation.world import Worlds

_BATCH_FLOATS = 40_000  # small enough to stay in the processor's cache


def train_students(
    worlds: Worlds, counts: Array, visible: Array, weight_decay: Array, *, hot: bool
) -> Array:
    """Weights with shape (trials, K, 3, N), from one factorization for each student.

    A student's weights are linear in three parts: clean labels + σ·label noise + √T·learning
    noise. `counts` says how often it sees each example, and `visible` which inputs it sees.
    The third part is drawn only if `hot`.
    """
    repeated = counts.max(initial=0) > 1
    if not repeated and leave_out.suits(counts, visible, weight_decay):
        return leave_out.train_by_leaving_out(worlds, counts, weight_decay[0], hot=hot)
    trials, students, n = visible.shape
    parts = np.zeros((trials, students, 3, n))
    examples, inputs = np.count_nonzero(counts, axis=-1), np.count_nonzero(visible, axis=-1)
    labels = np.stack([worlds.clean, worlds.label_noise, 0 * worlds.clean], axis=-1)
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
            x = worlds.inputs[t, rows]
            if m < n:
                x = np.take_along_axis(x, columns[:, None, :], axis=2)
            targets = labels[t, rows]
            if repeated:
                scale = np.sqrt(counts[t, k, rows, None])
                x, targets = x * scale, targets * scale
            kicks = np.zeros(columns.shape)
            if hot:
                targets[..., 2], kicks = worlds.kicks[t, k, n + rows], worlds.kicks[t, k, columns]
            parts[t, k, :, columns] = _solve(x, targets, kicks, weight_decay[k])
    return parts


def _solve(x: Array, targets: Array, kicks: Array, lam: Array) -> Array:
    """g·Xᵀ·targets with g = (λ + XᵀX)⁻¹, solved in the smaller of examples and inputs.

    For unit Gaussians e and e′, g(Xᵀe + √λ e′) has covariance g: that is the Gibbs noise.
    """
    p, m = x.shape[1:]
    gram = x.mT @ x if p >= m else x @ x.mT
    np.einsum("...ii->...i", gram)[...] += lam
    if p >= m:
        pull = x.mT @ targets
        pull[..., 2] += np.sqrt(lam) * kicks
        return np.linalg.solve(gram, pull).astype(np.float64, copy=False)
    # At λ = 0 the directions without data diffuse for ever; the caller marks that as infinite.
    drift = kicks / np.sqrt(np.where(lam > 0, lam, np.inf))
    targets[..., 2] -= (x @ drift[..., None])[..., 0]
    weights: Array = x.mT @ np.linalg.solve(gram, targets)
    weights[..., 2] += drift
    return weights
