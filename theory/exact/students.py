"""What each student learns on its own: G_k, and how far the data fix each of its parameters."""

from dataclasses import dataclass

import numpy as np

from theory.ensemble import Ensemble, has_hidden_layer, shape_of
from theory.exact import bootstrap, fixed_point
from theory.exact.nonlinear import LINEAR_SHARE
from theory.exact.response import roots
from theory.limits import over
from theory.types import Array

_ONE = np.ones(1)


@dataclass(frozen=True)
class Layer:
    """How the dN parameters that a student fits relate to its hidden layer."""

    nonlinear: Array  # (1 − b)/κ, the part of d that the activation's curvature gives
    spare_width: Array | float  # 1 − d/ψ
    spare_examples: Array  # 1 − d/effective_examples
    width: Array


@dataclass(frozen=True)
class Students:
    """Arrays over (..., kinds); `fixed` and `free` have a last axis over `signal`."""

    inverse_G: Array
    fixed: Array  # h, the paper's 1 − ρ
    free: Array  # 1 − h, computed without cancellation
    effective_examples: Array  # α E[u]²/E[u²] with u = m/(1 + mG); α_k for subsets
    test_fraction: Array
    features: Array  # f
    signal: Array  # s·w₀², each input's part in the teacher's variance
    layer: Layer | None = None


def solve_students(ensemble: Ensemble) -> Students:
    e, layered = ensemble, has_hidden_layer(ensemble)
    kinds = np.zeros(shape_of(e)[-1])
    alpha, c, f = e.alpha[..., None], e.test_fraction + kinds, e.feature_fraction + kinds
    closed_form = e.spectrum is None and not layered
    if closed_form and e.sampling != "bootstrap":
        examples = _snapped(alpha * (1 - c), f, alpha)
        rho, z = roots(examples / f, e.weight_decay / f)  # Eq. 14, on the f·N inputs seen
        fixed = examples / (f * (1 + z))  # Eq. 13
        return Students(z, fixed[..., None], rho[..., None], examples, c, f, _ONE)

    b, s = LINEAR_SHARE[e.activation], _ONE if e.spectrum is None else e.spectrum
    seen, width = np.maximum(1 - c, 1e-30), np.maximum(e.width, 1e-30)
    distinct = alpha * (-np.expm1(-seen) if e.sampling == "bootstrap" else seen)
    distinct = np.maximum(_snapped(_snapped(distinct, f, alpha), width, alpha), 1e-100)

    def solve_subset(decay: Array, guess: Array | None) -> fixed_point.FixedPoint:
        if closed_form:
            return fixed_point.solve_plain(distinct, decay, f)
        return fixed_point.solve(distinct, decay, f, width, b, s, guess)

    if e.sampling == "bootstrap":
        found, share, spare = bootstrap.solve(seen, e.weight_decay, solve_subset)
    else:
        found = solve_subset(e.weight_decay, None)
        share, spare = _ONE, found.inverse_G / (1 + found.inverse_G)
    layer = Layer(over(1 - b, found.kappa), found.spare_width, spare, width) if layered else None
    kappa = found.kappa[..., None]
    total = b * s + kappa
    signal = s if e.teacher_weights is None else s * e.teacher_weights**2
    return Students(
        found.inverse_G, b * s / total, kappa / total, distinct * share, c, f, signal, layer
    )


def _snapped(examples: Array, threshold: Array, alpha: Array) -> Array:
    """α(1 − c) for α = 10, c = 0.9 must land on the threshold, not a rounding error beside it."""
    rounding = 3e-16 * np.minimum(alpha, 1e6)
    return np.where(np.abs(examples - threshold) < rounding, threshold, examples)
