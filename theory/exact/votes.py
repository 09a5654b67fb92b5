"""Students that classify, by the sign of their output. This goes beyond the paper."""

from __future__ import annotations

import math
from typing import get_args

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betainc, ndtr, ndtri

from theory.checks import common_shape, one_of, within
from theory.ensemble import Ensemble, checked_ensemble, shape_of
from theory.exact import majority
from theory.exact.chunked import in_chunks
from theory.exact.errors import weigh, weights_and_rows
from theory.exact.outputs import output_moments
from theory.exact.scope import (
    identical_students,
    require_covered_layer,
    require_independent,
    require_teacher,
)
from theory.limits import over
from theory.types import Array, Rule


def mistake_rate(ensemble: Ensemble, rule: Rule = "average") -> Array:
    """How often the ensemble's answer, yes or no, differs from the noise-free teacher's.

    With R_k the overlap of student k with the teacher, and Q_kl that of two students::

        average:  arccos(ωᵀR/√(ωᵀQω))/π,  with ω_k = 1/K
        vote:     2 E[Φ(−κz) P(Binomial(K, Φ(bz)) > K/2)]

    Here z is standard Gaussian, b = √(q/(Q − q)) and κ = R/√(q − R²), with Q = Q_kk and q = Q_kl.
    A tie counts as half a mistake, so an even K votes no better than K − 1. At K = ∞ the vote
    equals the average. The result is exact for N → ∞, and goes beyond Krogh and Sollich's paper.

    Parameters
    ----------
    ensemble : Ensemble
        The task and its students, with ``teacher="sign"``.
    rule : {"average", "vote", "independent"}, default "average"
        The sign of the mean output, the majority of the signs, or the majority of Condorcet's
        jury, whose members each err as often as a student but independently of each other.

    Returns
    -------
    ndarray
        The share of mistakes at each point of the sweep. It is 1/2 for guessing, which is what
        students do if they have no data or if their outputs diverge.

    Raises
    ------
    ValueError
        If the teacher is not "sign", or `error_matrix` does not cover the ensemble. Both
        majorities need identical students, and the vote does not cover ``sampling="rotated"``.

    Examples
    --------
    >>> import theory
    >>> e = theory.Ensemble(2, 0.2, 0.01, test_fraction=0.4, size=[1, 9, 999], teacher="sign")
    >>> print(theory.mistake_rate(e, "vote").round(3))
    [0.337 0.265 0.235]
    """
    e = checked_ensemble(ensemble)
    one_of("rule", rule, get_args(Rule))
    require_teacher(e, "sign", "mistake_rate")
    require_covered_layer(e)
    if rule == "average":
        return in_chunks(_of_average, e, *weights_and_rows(e, None))
    e = identical_students(e, f'rule="{rule}"')
    if rule == "independent":
        return in_chunks(_of_independent, e, None, 1)
    require_independent(e, 'rule="vote"')
    return in_chunks(_of_vote, e, None, 1, nodes=majority.MISTAKE_NODES)


def vote_calibration(ensemble: Ensemble, share: ArrayLike) -> Array:
    """How often the noise-free teacher says yes, where this share of the students does.

    With b and κ as in `mistake_rate`, an infinite ensemble has::

        Φ((κ/b) Φ⁻¹(share))

    So its votes are calibrated at κ/b = 1, and overconfident below it. For a finite K it is the
    mean of Φ(κz), given the number of votes. This goes beyond Krogh and Sollich's paper.

    Parameters
    ----------
    ensemble : Ensemble
        The task and its identical students, with ``teacher="sign"``.
    share : array_like
        From 0 to 1. It broadcasts against the sweep. Between the shares that K votes can give,
        the result is smooth.

    Returns
    -------
    ndarray
        The probability of a yes. It is NaN for a split vote of students who always agree.

    Raises
    ------
    ValueError
        If `share` is out of range, or `mistake_rate` does not cover the ensemble's vote.

    Examples
    --------
    >>> import math, theory
    >>> e = theory.Ensemble(1, 0, 0.05, test_fraction=0.3, size=math.inf, teacher="sign")
    >>> print(theory.vote_calibration(e, [0.5, 0.8]).round(3))
    [0.5   0.711]
    """
    e, shares = checked_ensemble(ensemble), within("share", share, 1)
    require_teacher(e, "sign", "vote_calibration")
    require_covered_layer(e)
    e = identical_students(e, "vote_calibration")
    require_independent(e, "vote_calibration")
    common_shape(share=shares.shape, **{"the sweep": shape_of(e)[:-1]})
    return in_chunks(_calibration, e, shares[..., None], 1, nodes=majority.CALIBRATION_NODES)


def _of_average(e: Ensemble, weights: Array | None) -> Array:
    outputs = output_moments(e, alike=weights is None)
    aside = np.sqrt(weigh(e, weights, outputs.own, outputs.cross).clip(0))
    return _angle(over(outputs.overlap.mean(axis=-1), aside))


def _angle(cotangent: Array) -> Array:
    """As a share of π: how often the signs along two directions differ."""
    return np.asarray(np.arctan2(1, cotangent) / math.pi)


def _of_independent(e: Ensemble, _: Array | None) -> Array:
    outputs, size = output_moments(e, alike=True), np.asarray(e.size)
    rate = _angle(over(outputs.overlap, np.sqrt(outputs.own)))[..., 0]
    rate = rate + np.zeros(shape_of(e)[:-1])
    half = np.ceil(np.where(size < math.inf, size, 1) / 2)
    return np.where(size < math.inf, betainc(half, half, rate), np.where(rate < 0.5, 0, 0.5))


def _slopes(e: Ensemble) -> tuple[Array, Array]:
    """b and κ, over the whole sweep. Students who always agree have b = ∞."""
    outputs, sweep = output_moments(e, alike=True), np.zeros(shape_of(e)[:-1])
    overlap, aside, scatter = outputs.overlap[..., 0], outputs.cross[..., 0, 0], outputs.scatter
    b = np.where(scatter > 0, np.sqrt(over(overlap**2 + aside, scatter)), np.inf)
    return b + sweep, over(overlap, np.sqrt(aside)) + sweep


def _of_vote(e: Ensemble, _: Array | None) -> Array:
    b, kappa = _slopes(e)
    finite = np.asarray(e.size) < math.inf
    rate = majority.mistakes(b, kappa, np.where(finite, e.size, 1))
    return np.where(finite & (b < math.inf), rate, _angle(kappa))


def _calibration(e: Ensemble, shares: Array | None) -> Array:
    assert shares is not None
    b, kappa, size, share = np.broadcast_arrays(*_slopes(e), e.size, shares[..., 0])
    finite, unanimous = size < math.inf, b == math.inf
    counted = np.zeros(())
    if finite.any():
        counted = majority.teacher_agrees(b, kappa, np.where(finite, size, 1), share)
        if finite.all() and not unanimous.any():
            return counted
    with np.errstate(invalid="ignore"):  # 0·∞, where the votes or the students say nothing
        endless = np.nan_to_num(ndtr(over(kappa, b) * ndtri(share)), nan=0.5)
    as_one = np.select([share == 0, share == 1], [_angle(kappa), 1 - _angle(kappa)], np.nan)
    return np.where(unanimous, as_one, np.where(finite, counted, endless))
