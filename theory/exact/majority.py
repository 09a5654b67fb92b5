"""The integrals of a majority vote.

The students' outputs share a standard Gaussian z. Given z, each says yes with probability Φ(bz),
and the teacher with probability Φ(κz). Both can be nearly steps, so the nodes lie on a sinh grid,
which is fine near a step and wide in the tails.
"""

import math

import numpy as np
from scipy.special import erf, log_ndtr, ndtr, ndtri, owens_t, xlog1py

from theory.types import Array

_STEP = 0.2  # on the sinh grid; the midpoint rule then errs by about 1e-11
_TAIL = 7  # in standard deviations
_FINEST = 1e-9  # a narrower feature adds less than this to the integral

_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(6)
_PIECE = 0.5  # of the sinh grid, for each set of Gauss nodes
_AROUND_STEP = np.array([-6, -3, -1.5, 0, 1.5, 3, 6])
MISTAKE_NODES = math.ceil(math.asinh(_TAIL / _FINEST) / _STEP)
CALIBRATION_NODES = 800


def mistakes(b: Array, kappa: Array, size: Array) -> Array:
    """A majority of an odd K answers as its median does, whose own part u has a known density.

    Given u, the rate is 1/2 − 2T(u/b, κ), with Owen's T. Ties count half, so an even K errs as
    K − 1 does.
    """
    on_each_side = np.ceil(size / 2) - 1
    spread = np.sqrt(math.pi / 2 / (2 * on_each_side + 1))
    finest = np.clip(b / np.hypot(1, np.minimum(kappa, 1e100)) / spread, _FINEST, 1)
    count = math.ceil(math.asinh(_TAIL / finest.min()) / _STEP)
    t = _STEP * (np.arange(count) + 0.5)
    u = (spread * finest)[..., None] * np.sinh(t)
    log_density = xlog1py(on_each_side[..., None], -(erf(u / math.sqrt(2)) ** 2)) - u * u / 2
    weights = np.exp(log_density) * np.cosh(t)
    right = owens_t(u / np.maximum(b, 1e-100)[..., None], kappa[..., None])
    rate: Array = 0.5 - 2 * (weights * right).sum(axis=-1) / weights.sum(axis=-1)
    return rate.clip(0, 0.5)


def teacher_agrees(b: Array, kappa: Array, size: Array, share: Array) -> Array:
    """E[Φ(κz)], given that `share` of a finite K say yes. It integrates over u = bz."""
    b, kappa = b.clip(1e-8, 1e8)[..., None], kappa.clip(1e-8, 1e16)[..., None]
    yes, no = (share * size)[..., None], ((1 - share) * size)[..., None]
    mode, width = _likeliest(b, yes, no)
    reach = np.arcsinh(_TAIL * np.maximum(b / width, 1))
    pieces = math.ceil(reach.max() / _PIECE)
    around_mode = mode + width * np.sinh(reach / pieces * np.arange(-pieces, pieces + 1))
    around_step = np.clip(b / kappa * _AROUND_STEP, around_mode[..., :1], around_mode[..., -1:])
    edges = np.sort(np.concatenate([around_mode, around_step], axis=-1))
    half = (edges[..., 1:, None] - edges[..., :-1, None]) / 2
    u = (edges[..., :-1, None] + half * (1 + _NODES)).reshape(*half.shape[:-2], -1)
    rare = log_ndtr(-np.abs(u))  # one call serves both answers, and it is most of the cost
    common, for_common = np.log1p(-np.exp(rare)), np.where(u > 0, yes, no)
    log_density = for_common * common + (yes + no - for_common) * rare - (u / b) ** 2 / 2
    weights = np.exp(log_density - log_density.max(axis=-1, keepdims=True))
    weights *= (half * _WEIGHTS).reshape(u.shape)
    chance: Array = (weights * ndtr(kappa / b * u)).sum(axis=-1) / weights.sum(axis=-1)
    return chance


def _likeliest(b: Array, yes: Array, no: Array) -> tuple[Array, Array]:
    """Near the mode of Φ(u)^yes Φ(−u)^no φ(u/b), by Newton's method, and the peak's width there."""
    u = ndtri((np.minimum(yes, no) + 0.5) / (yes + no + 1)) * np.sign(no - yes)
    for _ in range(50):
        log_density = -u * u / 2 - math.log(2 * math.pi) / 2
        up, down = np.exp(log_density - log_ndtr(u)), np.exp(log_density - log_ndtr(-u))
        curvature = yes * up * (up + u) + no * down * (down - u) + 1 / b**2
        step = (yes * up - no * down - u / b**2) / curvature
        u = u + step
        if (step * step * curvature).max() < 1:  # it was already within the peak
            break
    return u, np.minimum(1 / np.sqrt(curvature), 1)
