"""Helpers for the views' curve recipes.

Exported scripts contain the source of these functions, so they use only NumPy, the public API of
`theory` and each other.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

import theory
from components.state.kinds import Settings
from theory.checks import Array


def ensemble(s: Settings, **changes: Any) -> theory.Ensemble:
    """The ensemble that the settings describe, with `changes`."""
    power = s.get("spectrum", 0)
    arguments: dict[str, Any] = {
        "alpha": s["alpha"],
        "noise": s["sigma2"],
        "weight_decay": s.get("lambda"),
        "temperature": s["T"],
        "test_fraction": s["c"],
        "size": s["K"],
        "sampling": s.get("sampling", "random"),
        "feature_fraction": s.get("features", 1),
        "spectrum": np.arange(1.0, s["N"] + 1) ** -power if power else None,
        "teacher": s.get("teacher", "linear"),
    }
    return theory.Ensemble(**arguments | changes)


def has_plain_students(s: Settings) -> bool:
    """Whether students see subsets of the examples and all of the equal inputs, as in the paper."""
    return s.get("sampling") != "bootstrap" and s.get("features", 1) == 1 and not s.get("spectrum")


def is_extension(s: Settings) -> bool:
    usual = s.get("sampling", "random") == "random" and s.get("teacher", "linear") == "linear"
    return not (usual and has_plain_students(s))


def error(s: Settings, **changes: Any) -> Array:
    return theory.generalization_error(ensemble(s, **changes))


def lone_error(s: Settings, **changes: Any) -> Array:
    """One student who sees all the examples and all the inputs."""
    return error(s, size=1, test_fraction=0, feature_fraction=1, sampling="random", **changes)


def ideal_decay(s: Settings) -> float:
    """The best λ for one student at T = 0. It is σ² for a linear teacher."""
    if s.get("teacher", "linear") == "linear":
        return float(s["sigma2"])
    # With endless data only the part of the teacher that is not linear is left: it acts as noise.
    rest = lone_error(s, alpha=1e30, weight_decay=0, temperature=0, spectrum=None)
    whole = lone_error(s, alpha=1e-30, weight_decay=1, temperature=0, spectrum=None)
    return float((s["sigma2"] + rest) / (whole - rest))


def best_possible(s: Settings, **changes: Any) -> Array:
    """The least error of any linear learner; for a linear teacher, of any learner."""
    return lone_error(s, weight_decay=ideal_decay(s), temperature=0, **changes)


def held_out_axis(s: Settings) -> Array:
    """Values of c, with the cursor and the point where students have one example per input."""
    needed = s.get("features", 1) / s["alpha"]
    if s.get("sampling") == "bootstrap" and needed < 1:
        needed = -np.log1p(-needed)
    c = np.append(np.arange(120) / 200, np.arange(60, 101) / 100)
    return np.unique(np.append(c, [s["c"], max(1 - needed, 0)]))


def refined_minima(
    errors_at: Callable[[Array], Array], c: Array, errors: Array
) -> tuple[Array, Array]:
    """The lowest point of each row of `errors`, with c to four decimals."""
    rough = c[errors.argmin(axis=-1)][..., None]
    near = np.round(rough + np.arange(-100, 101) / 1e4, 4).clip(0, 0.999)
    finer = errors_at(near)
    best = finer.argmin(axis=-1)[..., None]
    return np.take_along_axis(near, best, -1)[..., 0], finer.min(axis=-1)


def noise_axis(s: Settings) -> Array:
    """Values of σ², with the cursor."""
    cursor = s["sigma2"]
    low, high = np.log10([min(cursor or 1, 1e-3), max(cursor, 1)])
    return np.unique(np.append(np.round(np.logspace(low, high, 49), 20), cursor))


def drawable_shares(s: Settings, highest: float) -> Array:
    """About ten values of c at which a whole number of examples is held out."""
    examples = max(np.floor(s["alpha"] * s["N"] + 0.5), 1)
    return np.unique(np.floor(np.linspace(0, highest, 10) * examples + 1e-9)) / examples  # type: ignore[no-any-return]


def weighted(matrices: Array, weights: Array | None = None) -> Array:
    return theory.decompose(matrices, weights).error
