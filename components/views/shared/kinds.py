"""Kinds of ensemble on the page: which the theory covers, and what they cost."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from typing import Any, TypeVar

from components.framework import linear
from components.framework.parameters import Parameter, PerStudent
from components.framework.settings import Changes
from components.framework.view import Refusal
from theory import Ensemble
from theory.exact import require_covered_layer

MAX_UPDATE_SECONDS = 0.5
# The further controls of the paper's figures.
MORE: dict[str, Sequence[Parameter[Any]]] = {
    "Simulation": linear.SIMULATION,
    "Beyond the paper": [*linear.EXTENSIONS, *linear.HIDDEN_LAYER],
}

S = TypeVar("S", bound=linear.LinearSettings)


def _if_layered(s: linear.LinearSettings) -> list[Ensemble]:
    """Only a hidden layer is ever refused, so other links are checked without an `Ensemble`."""
    return [] if s.activation == "linear" and s.width == math.inf else [s.ensemble]


def check_kind(
    s: S,
    drawn: Callable[[S], Iterable[Ensemble]] = _if_layered,
    menus: Changes | None = None,
) -> Refusal | None:
    """Refuses settings for which the theory does not cover all the ensembles that are `drawn`.

    `menus` are harmless values for the view's own choices that decide what it draws.
    """
    if not (reason := _uncovered(drawn(s))):
        return None
    harmless = dict(menus or {})
    for name in ("activation", "width", "feature_fraction", "spectrum", "teacher"):
        p, usual = getattr(type(s), name), getattr(linear.LinearSettings, name).default
        harmless[p] = (usual,) * int(s.size) if isinstance(p, PerStudent) else usual
    unmet = [(p, value) for p, value in harmless.items() if s[p] != value]
    tries = (dict(some) for n in range(len(unmet)) for some in combinations(unmet, n + 1))
    ways_out = [changes for changes in tries if not _uncovered(drawn(s.updated(changes)))]
    return Refusal([*harmless], reason, ways_out=ways_out)


def _uncovered(ensembles: Iterable[Ensemble]) -> str:
    """The engine's own reason, in the page's words."""
    try:
        for ensemble in ensembles:
            require_covered_layer(ensemble)
    except ValueError as reason:
        words = str(reason).replace("a feature_fraction", "a share of inputs")
        words = words.replace('="', " ").replace('"', "").replace("relu", "ReLU")
        return f"{words[0].upper()}{words[1:]}."
    return ""


def point_seconds(s: linear.LinearSettings, size: float, spectrum: bool) -> float:
    """A rough cost of the error at one point of a sweep."""
    cost = 1e-6 + 3e-8 * s.n_inputs if spectrum else 1.5e-7
    if s.sampling == "bootstrap":
        cost = 3 * cost + 4e-7
    if s.sampling == "rotated" and size < math.inf:
        cost += 3e-8 * size
    return cost if s.activation == "linear" else cost + 3e-7


def scene_seconds(least: float, points: int) -> Callable[[linear.LinearSettings], float]:
    """The estimate for a view that evaluates the theory at so many points."""
    return lambda s: least + points * point_seconds(s, s.size, bool(s.spectrum))


def weighted_scene_seconds(s: linear.LinearSettings) -> float:
    """The same for a view that solves a K×K problem at each point of its curves."""
    return float(scene_seconds(0.005, 3500)(s) + 2.5e-5 * s.size**2)
