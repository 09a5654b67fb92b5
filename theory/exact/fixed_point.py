"""Eq. 13 for a student with unequal inputs or a hidden layer, who sees a subset of the examples.

The student fits dN parameters. It has α_k N examples, fN inputs of variances s, and ψN hidden units
whose activation has the linear share b. The effective weight decay κ solves

    d = f⟨h⟩ + (1 − b)/κ,    h = bs/(bs + κ),    λ = κ (α_k − d)(1 − d/ψ),    G = d/(α_k − d).

As λ → 0, d reaches the smallest of α_k, ψ and, if b = 1, f. What is left of each is computed
directly, since subtracting d would lose every digit.
"""

from dataclasses import dataclass

import numpy as np

from theory.exact.response import roots
from theory.types import Array

_TINY = 1e-120  # stands in for λ = 0 inside logarithms; the limit is put back afterwards


@dataclass(frozen=True)
class FixedPoint:
    kappa: Array
    inverse_G: Array
    spare_width: Array | float  # 1 − d/ψ


def mean_over_inputs(values: Array, variances: Array | None = None) -> Array:
    """⟨values⟩ along the last axis, or ⟨s·values⟩ for variances s of mean 1."""
    count = values.shape[-1]
    if count == 1:
        return values[..., 0]
    weights = np.full(count, 1 / count) if variances is None else variances / count
    means: Array = values.reshape(-1, count) @ weights  # one product, not one for each row
    return means.reshape(values.shape[:-1])


def solve_plain(examples: Array, decay: Array, features: Array) -> FixedPoint:
    """For equal inputs and no hidden layer it is Eq. 14, on the fN inputs seen."""
    rho, inverse_G = roots(examples / features, decay / features)
    return FixedPoint(rho * (1 + inverse_G) * (features / examples), inverse_G, 1)


def solve(
    examples: Array, decay: Array, f: Array, width: Array, b: float, s: Array, guess: Array | None
) -> FixedPoint:
    """Newton's method in log κ, kept inside a bracket, on d + gap = min(α_k, ψ)."""
    lam, room, bs = np.maximum(decay, _TINY), np.minimum(examples, width), b * s
    mismatch = np.abs(1 - examples / width)

    def gap(kappa: Array) -> tuple[Array, Array]:
        """min(α_k, ψ) − d by the equation for λ, a quadratic, and its slope against −log κ."""
        ratio = lam / kappa
        root = np.sqrt(mismatch**2 + ratio * (4 / width))
        return 2 * ratio / (mismatch + root), ratio / root

    # With room for few parameters ⟨h⟩ keeps its digits, and otherwise ⟨1 − h⟩ does.
    few = room < f / 2
    surplus = np.where(few, 0, np.maximum(f - room, 0))
    shortfall = np.where(few, room, np.maximum(room - f, 0))
    low, high = lam / examples / 2, np.maximum(2 / room, 4 * lam / examples)
    if guess is None:  # exact for equal inputs and ψ = ∞
        guess = b * solve_plain(room, (1 - b + lam * (room / examples)) / b, f).kappa
    kappa = np.clip(guess, low, high)
    for _ in range(200):
        inverse = bs + kappa[..., None]
        np.reciprocal(inverse, out=inverse)
        (left, falling), nonlinear = gap(kappa), (1 - b) / kappa
        above = left + nonlinear + surplus + (few * f * b) * mean_over_inputs(inverse, s)
        below = shortfall + (~few * f) * kappa * mean_over_inputs(inverse)
        inverse *= inverse
        turning = f * b * kappa * mean_over_inputs(inverse, s)  # f⟨h(1 − h)⟩
        slope = (falling + nonlinear) / above + turning / np.where(few, above, below)
        step = np.clip(np.log(above / below) / slope, -50, 50)
        low, high = np.where(step > 0, kappa, low), np.where(step < 0, kappa, high)
        kappa = kappa * np.exp(step)
        unsettled = np.abs(step) > 1e-8  # the next step is then below rounding
        if not unsettled.any():
            break
        if (outside := unsettled & ((kappa <= low) | (kappa >= high))).any():
            kappa = np.where(outside, np.sqrt(low) * np.sqrt(high), kappa)

    fitted = f * b * mean_over_inputs(1 / (bs + kappa[..., None]), s) + (1 - b) / kappa
    left = np.where((decay == 0) & ((room <= f) | (b < 1)), 0, gap(kappa)[0])
    return FixedPoint(
        kappa=np.where((decay == 0) & (room >= f) & (b == 1), 0, kappa),
        inverse_G=(examples - room + left) / fitted,
        spare_width=np.maximum(1 - examples / width, 0) + left / width,
    )
