"""A bootstrap sample, as the subset of its distinct examples with less weight decay.

An example that is seen m times counts as u = m/(1 + mG). So the sample acts like its distinct
examples, each seen m̄ = E[u]/E[u/m] times, which is to divide λ by m̄ and to multiply G by it.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from theory.exact.fixed_point import FixedPoint
from theory.types import Array

REPEATS = np.arange(1.0, 19)  # a Poisson count of mean ≤ 1 exceeds 18 once in 10¹⁷

_POWERS = REPEATS ** np.arange(3)[:, None]


def solve(
    seen: Array, decay: Array, solve_subset: Callable[[Array, Array | None], FixedPoint]
) -> tuple[FixedPoint, Array, Array]:
    """The fixed point for Poisson counts of mean `seen`, given a solver that takes λ and a guess.

    With it come α E[u]²/E[u²] as a share of the distinct examples, and 1 − d over that number.
    """
    repeats, last, guess = 1 + 0.4 * seen, None, None
    for _ in range(20):  # the secant method; m̄ varies so little that five steps are enough
        subset = solve_subset(decay / repeats, guess)
        z = subset.inverse_G * repeats
        if last is None:
            m = REPEATS.reshape(-1, *[1] * z.ndim)
            chance = np.cumprod(seen / m, axis=0)  # but for the factor exp(−seen)
        sums = _moments(chance / (m + z))
        miss = sums[1] / sums[0] - repeats
        if np.abs(miss).max() < 1e-14:
            break
        step = miss
        if last is not None:
            with np.errstate(divide="ignore", invalid="ignore"):
                step = miss * np.fmin(np.fmax((repeats - last[0]) / (last[1] - miss), 0.8), 1.2)
        repeats, last, guess = repeats + step, (repeats, miss), subset.kappa

    per_repeat = (1 + z) / (m + z)  # u/m, but for a factor that keeps it near 1
    weighted = chance * per_repeat
    mean_u, (_, spare, mean_square) = _moments(weighted)[1], _moments(weighted * per_repeat)
    # Without weight decay u = 1, and the share must be exactly 1 for the threshold to diverge.
    share = np.where(z > 0, mean_u / mean_square * mean_u / np.expm1(seen), 1)
    return replace(subset, inverse_G=z), share, z / (1 + z) * spare / mean_u


def _moments(terms: Array) -> Array:
    """Σ terms·mʲ over the first axis, for j = 0, 1 and 2."""
    return (_POWERS @ terms.reshape(REPEATS.size, -1)).reshape(3, *terms.shape[1:])
