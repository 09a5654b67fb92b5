"""The weight decay and the hold-out with the least generalization error."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from theory.checks import LARGEST, one_of
from theory.ensemble import Ensemble, checked_ensemble, has_hidden_layer, shape_of
from theory.exact.errors import generalization_error
from theory.exact.scope import require_covered_layer
from theory.exact.search import least
from theory.sweeps import at_points, chunks, in_chunk
from theory.types import Array

Tunable = Literal["weight_decay", "test_fraction"]

# log₁₀ λ. The ends stand for 0 and ∞.
_LOG_DECAYS = np.concatenate(
    [[-100, -40, -20, -13, -9, -7, -5.5], np.arange(-4.5, 2, 0.5), [2, 3, 4, 6, 9, 14, 40, 100]]
)
_FRACTIONS = np.concatenate([[0, 1e-6], np.arange(1, 10) / 10, [0.95, 0.99, 0.999, 1 - 1e-6, 1]])
# A student's examples, over the number at which its error peaks. In a large ensemble with little
# noise the minimum is a narrow dip just below 1.
_NEAR_THRESHOLD = np.array(
    [0.01, 0.2, 0.5, 0.75, 0.9, 0.98, 0.999, 1 - 3e-5, 1 - 3e-7, 1, 1.02, 1.2, 1.6, 3, 8, 30]
)
_MOST_KINKS = 256


def tune(ensemble: Ensemble, *names: Tunable) -> Ensemble:
    """The ensemble with the best weight decay, hold-out or both, at each point of its sweep.

    All students get the same value. With uniform weights, it solves::

        minimize ε(λ, c)    over    λ ≥ 0,  0 ≤ c ≤ 1

    The search covers the whole range with its ends, and compares all minima. When both are
    tuned, c is 0 unless the students differ in their feature fractions or widths: holding out
    can do nothing for like students that weight decay does not do with less variance.

    Parameters
    ----------
    ensemble : Ensemble
        The task and its students, of any kind. Its own values for `names` are ignored.
    *names : {"weight_decay", "test_fraction"}
        What to tune: either or both.

    Returns
    -------
    Ensemble
        A copy in which each tuned argument has the shape (..., 1), or is a scalar if there is no
        sweep. Where it is best to learn nothing, λ is 1e100, the largest that is allowed. Where
        the error does not depend on a value, or always diverges, that value is 0.

    Raises
    ------
    ValueError
        If `names` is empty or holds anything else, or `error_matrix` does not cover the kind of
        ensemble.

    Examples
    --------
    >>> import theory
    >>> e = theory.Ensemble(1, 0.2, weight_decay=1, temperature=0.1, test_fraction=0.2, size=10)
    >>> best = theory.tune(e, "weight_decay")
    >>> print(f"{best.weight_decay:.4f} {theory.generalization_error(best):.6f}")
    0.1447 0.401449
    >>> print(theory.tune(e.replace(size=[1, 10, 100]), "weight_decay").weight_decay.round(3))
    [[0.521]
     [0.145]
     [0.095]]
    """
    sweep = shape_of(checked_ensemble(ensemble))[:-1]
    if not names:
        raise ValueError('names must say what to tune: "weight_decay", "test_fraction" or both')
    tuned = {one_of("names", name, get_args(Tunable)) for name in names}
    require_covered_layer(ensemble)
    e = ensemble.replace(**dict.fromkeys(tuned, 0))

    def shared(best: Array) -> Array:
        return np.broadcast_to(best, sweep)[..., None] if sweep else best

    if tuned == {"test_fraction"}:
        return e.replace(test_fraction=shared(_best_fraction(e)))
    if tuned == {"weight_decay"}:
        return e.replace(weight_decay=shared(_best_decay(e)[0]))
    c = _best_fraction_with_decay(e) if _students_differ(e) else np.zeros(())
    decay = _best_decay(e.replace(test_fraction=c[..., None]))[0]
    return e.replace(weight_decay=shared(decay), test_fraction=shared(c))


def _students_differ(e: Ensemble) -> bool:
    """Whether students with the same λ and c can have different effective weight decays."""
    return any(
        values.ndim and (values != values[..., :1]).any()
        for values in (e.feature_fraction, e.width)
    )


def _decay(log_decay: Array) -> Array:
    return np.where(log_decay > _LOG_DECAYS[0], np.minimum(10.0**log_decay, LARGEST), 0)


def _best_decay(e: Ensemble) -> tuple[Array, Array]:
    def error(e: Ensemble, log_decay: Array) -> Array:
        return generalization_error(e.replace(weight_decay=_decay(log_decay)[..., None]))

    log_decay, lowest = _minimize(e, error, lambda _: _LOG_DECAYS)
    return _decay(log_decay), lowest


def _best_fraction(e: Ensemble) -> Array:
    def error(e: Ensemble, c: Array) -> Array:
        return generalization_error(e.replace(test_fraction=c[..., None]))

    return _minimize(e, error, _fraction_grid)[0]


def _best_fraction_with_decay(e: Ensemble) -> Array:
    def error(e: Ensemble, c: Array) -> Array:
        return _best_decay(e.replace(test_fraction=c[..., None]))[1]

    return _minimize(e, error, _fraction_grid)[0]


def _minimize(
    ensemble: Ensemble, error: Callable[[Ensemble, Array], Array], grid: Callable[[Ensemble], Array]
) -> tuple[Array, Array]:
    """The best value and its error over the sweep. `grid` gives the nodes, over (..., nodes)."""
    sweep = shape_of(ensemble)[:-1]
    best, lowest = np.empty(sweep), np.empty(sweep)
    # The grid is longest at the largest finite size, since rotated blocks add nodes.
    largest = np.broadcast_to(_finite_sizes(ensemble), sweep).argmax()
    longest = grid(at_points(ensemble, np.array([largest]))).shape[-1]
    for chunk in chunks(sweep, (sweep, longest)):
        e = in_chunk(ensemble, chunk)
        shape, nodes = shape_of(e)[:-1], grid(e)
        nodes = np.moveaxis(nodes[(None,) * (len(shape) + 1 - nodes.ndim)], -1, 0)
        values = error(e, nodes)

        def at(points: NDArray[np.intp], x: Array, e: Ensemble = e) -> Array:
            return error(at_points(e, points), x)

        flat = (np.broadcast_to(a, values.shape).reshape(len(nodes), -1) for a in (nodes, values))
        best[chunk], lowest[chunk] = (found.reshape(shape) for found in least(at, *flat))
    return best, lowest


def _around_thresholds(e: Ensemble) -> Array:
    """Values of c near those where a student has as many examples as it can fit."""
    capacity = np.minimum(e.width, e.feature_fraction if e.activation == "linear" else math.inf)
    # An infinitely wide nonlinear layer has no such point, but learns most around α_k = 1.
    capacity = np.atleast_1d(np.where(capacity < math.inf, capacity, 1))
    if has_hidden_layer(e):
        capacity = np.concatenate([capacity, np.ones_like(capacity[..., :1])], axis=-1)
    seen = capacity / e.alpha[..., None]
    if e.sampling == "bootstrap":
        seen = -np.log1p(-np.minimum(seen, 0.99))
    nearby: Array = 1 - seen[..., None] * _NEAR_THRESHOLD
    return nearby.reshape(*seen.shape[:-1], -1)


def _kinks(e: Ensemble) -> Array:
    """Rotated blocks cover the examples evenly at c = j/K, where the error has a dip.

    These are those values, and the ones halfway between.
    """
    if e.sampling != "rotated":
        return np.empty(0)
    size = _finite_sizes(e)[..., None]
    count = min(int(size.max()), _MOST_KINKS)
    return np.asarray(np.rint(np.arange(1, 2 * count) / count * size) / (2 * size))


def _finite_sizes(e: Ensemble) -> Array:
    sizes = np.asarray(e.size, dtype=float)
    return np.where(sizes < math.inf, sizes, 1)


def _fraction_grid(e: Ensemble) -> Array:
    """Values of c that increase from 0 to 1. Repeated ones are scattered over the range instead."""
    grids = _FRACTIONS, _kinks(e), _around_thresholds(e)
    shape = np.broadcast_shapes(*(grid.shape[:-1] for grid in grids))
    nodes = np.concatenate([np.broadcast_to(g, (*shape, g.shape[-1])) for g in grids], axis=-1)
    nodes = np.sort(nodes.clip(0, 1))
    repeated = np.diff(nodes, prepend=-1) <= 1e-7 * (1 - nodes)
    scattered = (np.arange(1, nodes.shape[-1] + 1) * math.sqrt(2)) % 1
    return np.sort(np.where(repeated, scattered, nodes))
