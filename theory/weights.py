"""The ensemble weights that minimize ωᵀMω, with ω ≥ 0 and Σω = 1."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import nnls

from theory.decomposition import checked_matrix
from theory.types import Array

_ROUNDING = 1e-13
_MANY = 16  # matrices; from here on it pays to solve them together
_MOST_ROUNDS = 8


def optimal_weights(matrix: ArrayLike) -> Array:
    """The weights with which an ensemble has its least error.

    They solve, exactly::

        minimize ωᵀMω    subject to    ω ≥ 0,  Σ ω_k = 1

    Parameters
    ----------
    matrix : array_like, shape (..., K, K)
        M, a matrix of error products. It must be symmetric, and convex on the simplex.

    Returns
    -------
    ndarray, shape (..., K)
        ω. Identical members get identical weights. A member whose error diverges gets none, and
        if all diverge the weights are uniform.

    Raises
    ------
    ValueError
        If `matrix` is not square, symmetric and convex on the simplex, or holds NaN.

    References
    ----------
    A. Krogh and P. Sollich, Phys. Rev. E 55, 811 (1997), Sec. V.

    Examples
    --------
    >>> import theory
    >>> print(theory.optimal_weights([[1, 0], [0, 3]]).round(6))
    [0.75 0.25]
    """
    given = checked_matrix(matrix)
    count = given.shape[-1]
    stack = given.reshape(-1, count, count)
    if np.isfinite(stack).all():
        return _solve(stack).reshape(given.shape[:-1])

    weights = np.full(stack.shape[:-1], 1 / count)
    finite = np.isfinite(np.diagonal(stack, axis1=1, axis2=2))
    for usable in np.unique(finite[finite.any(axis=1)], axis=0):
        alike = np.flatnonzero((finite == usable).all(axis=1))
        rest = stack[np.ix_(alike, usable, usable)]
        if not np.isfinite(rest).all():
            raise ValueError("matrix may be infinite only for members whose own error is infinite")
        weights[alike] = 0
        weights[np.ix_(alike, usable)] = _solve(rest)
    return weights.reshape(given.shape[:-1])


def _solve(stack: Array) -> Array:
    mirrored = stack.transpose(0, 2, 1)
    if not np.array_equal(stack, mirrored):
        if (np.abs(stack - mirrored) > 1e-6 * np.abs(stack).max(axis=(1, 2), keepdims=True)).any():
            raise ValueError("matrix must be symmetric")
        stack = (stack + mirrored) / 2
    return _share_among_identical(stack, _minimize(stack))


def _minimize(stack: Array) -> Array:
    try:
        return _by_least_squares(stack)
    except (np.linalg.LinAlgError, RuntimeError):
        if len(stack) == 1:
            return _by_active_set(stack[0])[None]
        return np.concatenate([_minimize(matrix[None]) for matrix in stack])


def _by_least_squares(stack: Array) -> Array:
    """With RᵀR = M, non-negative least squares of [R; 1ᵀ] against (0, …, 0, 1), normalized."""
    count = stack.shape[-1]
    own = np.diagonal(stack, axis1=1, axis2=2)
    if not (own > 0).all():
        raise np.linalg.LinAlgError
    # Members' errors can differ by 15 orders of magnitude, so measure each in its own units.
    units = own**-0.5
    scaled = stack * units[:, :, None] * units[:, None, :]
    scaled.reshape(len(stack), count**2)[:, :: count + 1] += 1e-15 * count  # M may be singular
    systems = np.empty((len(stack), count + 1, count))
    systems[:, :-1] = np.linalg.cholesky(scaled).transpose(0, 2, 1)
    systems[:, -1] = units / units.max(axis=1, keepdims=True)
    target = np.zeros(count + 1)
    target[-1] = 1
    amounts = np.full(own.shape, np.nan)
    if len(stack) >= _MANY:
        # Where M is nearly singular, rounding would choose among the members.
        clear = np.diagonal(systems, axis1=1, axis2=2).min(axis=1) > 1e-3
        amounts[clear] = _by_pivoting(scaled[clear], systems[clear, -1])
    for k in np.flatnonzero(np.isnan(amounts[:, 0])):
        amounts[k] = nnls(systems[k], target, maxiter=30 * count)[0]
    units *= amounts
    weights: Array = units / units.sum(axis=1, keepdims=True)
    # A weight of 1e-15 has few right digits. One step along its own axis restores them.
    tiny = own > 1e6 * own.min(axis=1, keepdims=True)
    if tiny.any():
        gradient = (stack @ weights[..., None])[..., 0]
        step = ((weights * gradient).sum(axis=1, keepdims=True) - gradient) / own
        weights = np.maximum(weights + tiny * step, 0)
        weights /= weights.sum(axis=1, keepdims=True)
    return weights


def _by_pivoting(stack: Array, sides: Array) -> Array:
    """x ≥ 0 with Mx ≥ b, and Mx = b where x > 0, for all matrices at once. NaN if none is found.

    Each round solves for the members in use, then drops those below 0 and takes in those that
    would help. That nearly always ends in a few rounds, and a call to `nnls` for each costs more.
    """
    found, left = np.full(sides.shape, np.nan), np.arange(len(stack))
    used, identity = np.ones(sides.shape, bool), np.eye(stack.shape[-1])
    for _ in range(_MOST_ROUNDS):
        x = np.linalg.solve(np.where(used[..., None], stack, identity), (sides * used)[..., None])
        x = np.where(used, x[..., 0], 0)
        wanted = np.where(used, x > 0, np.matvec(stack, x) < sides)
        settled = (wanted == used).all(axis=1)
        found[left[settled]] = x[settled]
        if settled.all():
            break
        left, stack, sides, used = (each[~settled] for each in (left, stack, sides, wanted))
    return found


def _by_active_set(matrix: Array) -> Array:
    """For an M without a square root, such as a hold-out estimate: add members one at a time."""
    count = len(matrix)
    matrix = matrix / (np.abs(matrix).max() or 1)
    centring = np.eye(count) - 1 / count
    if np.linalg.eigvalsh(centring @ matrix @ centring)[0] < -1e-6:
        raise ValueError("matrix must be convex on the simplex")
    weights: Array = np.eye(count)[np.argmin(np.diagonal(matrix))]
    for _ in range(50 * count):
        gradient = matrix @ weights
        entering = int(np.argmin(gradient))
        if weights @ gradient - gradient[entering] <= _ROUNDING * (np.abs(matrix) @ weights).min():
            break
        _shift_weight_to(entering, matrix, weights)
    return weights / np.sum(weights)


def _shift_weight_to(entering: int, matrix: Array, weights: Array) -> None:
    """Descend while the other members' gradients stay level, dropping those that reach zero."""
    while (others := np.setdiff1d(np.flatnonzero(weights), entering)).size:
        system = np.ones((others.size + 1,) * 2)
        system[:-1, :-1], system[-1, -1] = matrix[np.ix_(others, others)], 0
        direction = np.zeros(len(matrix))
        direction[others] = np.linalg.lstsq(system, -np.append(matrix[others, entering], 1))[0][:-1]
        direction[entering] = 1
        slope, curvature = direction @ matrix @ weights, direction @ matrix @ direction
        if slope >= 0:
            return
        falling = np.flatnonzero(direction < 0)
        room = weights[falling] / -direction[falling]
        blocked = room.min() * curvature <= -slope
        weights += (room.min() if blocked else -slope / curvature) * direction
        weights.clip(min=0, out=weights)
        if not blocked:
            return
        weights[falling[np.argmin(room)]] = 0


def _share_among_identical(stack: Array, weights: Array) -> Array:
    """Average the weights of members that can be swapped without changing M."""
    own = np.diagonal(stack, axis1=1, axis2=2)
    identical = np.abs(own[:, :, None] - own[:, None, :]) <= _ROUNDING * np.abs(own[:, :, None])
    if np.count_nonzero(identical) == own.size:
        return weights
    # Their rows agree but for their own two columns. One generic probe tests that in O(K²).
    probe = np.sqrt(np.arange(2, stack.shape[-1] + 2) * np.pi) % 1 + 1
    seen, size = stack @ probe, np.abs(stack) @ probe
    expected = (own[:, :, None] - stack) * (probe[:, None] - probe)
    mismatch = np.abs(seen[:, :, None] - seen[:, None, :] - expected)
    identical &= mismatch <= _ROUNDING * size[:, :, None]
    shared: Array = (identical * weights[:, None, :]).sum(axis=2) / identical.sum(axis=2)
    return shared / shared.sum(axis=1, keepdims=True)  # type: ignore[no-any-return]
