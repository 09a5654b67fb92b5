"""The students' scatter as an error bar. This goes beyond the paper."""

from __future__ import annotations

import math

import numpy as np
from scipy.special import ndtri, stdtr

from theory.checks import confidence_level
from theory.ensemble import Ensemble, checked_ensemble
from theory.exact.chunked import in_chunks
from theory.exact.outputs import output_moments
from theory.exact.scope import (
    identical_students,
    require_covered_layer,
    require_independent,
    require_teacher,
)
from theory.limits import over
from theory.types import Array

_NEARLY_NO_DECAY = 1e-20


def coverage(ensemble: Ensemble, level: float = 0.95) -> Array:
    """How often the students' band holds the noise-free teacher, at a new input.

    The band reaches z sample standard deviations of the outputs to each side of their average,
    where z is the Gaussian's quantile for `level`. With d = ε_kk − ε_kl, ε the error of the
    average, and F Student's t distribution with K − 1 degrees of freedom::

        2 F(z √(d/ε)) − 1

    The band is honest where this equals `level`. An infinite ensemble is so at λ = T = σ² and
    c = 0, where its students are samples of the Bayesian posterior. The result is exact for
    N → ∞, and goes beyond Krogh and Sollich's paper.

    Parameters
    ----------
    ensemble : Ensemble
        The task and its identical students, at least 2, with ``teacher="linear"``.
    level : float, default 0.95
        The share that the band claims to hold, between 0 and 1.

    Returns
    -------
    ndarray
        The share that it does hold, at each point of the sweep. Students who always agree have a
        band of no width, which holds nothing unless they are exactly right.

    Raises
    ------
    ValueError
        If `level` is out of range, the ensemble is not as above, it has ``sampling="rotated"``,
        or `error_matrix` does not cover it.

    Examples
    --------
    >>> import math, theory
    >>> e = theory.Ensemble(1, noise=0.2, weight_decay=0.2, temperature=0.2, size=[10, math.inf])
    >>> print(theory.coverage(e).round(3))
    [0.906 0.95 ]
    """
    e, z = checked_ensemble(ensemble), ndtri((1 + confidence_level(level)) / 2)
    require_teacher(e, "linear", "coverage")
    require_covered_layer(e)
    e = identical_students(e, "coverage")
    require_independent(e, "coverage")
    if np.min(e.size) < 2:
        raise ValueError("coverage needs a size of at least 2: one student has no scatter")
    ratio = in_chunks(_scatter_over_error, e, None, 1)
    return np.asarray(1 - 2 * stdtr(np.asarray(e.size) - 1, -z * np.sqrt(ratio)))


def _scatter_over_error(e: Ensemble, _: Array | None) -> Array:
    scatter, shared = _parts_of_error(e)
    if (shared == math.inf).any():  # at λ = 0 both can diverge, while their ratio has a limit
        near = _parts_of_error(e.replace(weight_decay=np.maximum(e.weight_decay, _NEARLY_NO_DECAY)))
        scatter, shared = np.where(shared == math.inf, near, np.broadcast_arrays(scatter, shared))
    ratio = over(1, over(shared, scatter) + 1 / np.asarray(e.size))
    return np.where((scatter == 0) & (shared == 0), np.inf, ratio)


def _parts_of_error(e: Ensemble) -> tuple[Array, Array]:
    """d and ε_kl, with which ε = ε_kl + d/K."""
    outputs = output_moments(e, alike=True)
    shared = (1 - outputs.overlap[..., 0]) ** 2 + outputs.cross[..., 0, 0]
    scatter, shared = np.broadcast_arrays(outputs.scatter, shared)
    return scatter, shared
