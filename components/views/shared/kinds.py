"""Kinds of ensemble on the page: which the theory covers, and what they cost."""

import math
from collections.abc import Callable

from components.model import linear, source
from components.model.view import Refusal
from theory import Ensemble
from theory.exact.coverage import require_covered_layer

MAX_UPDATE_SECONDS = 0.5
_WAY_OUT = "Set the activation to Linear and the width to ∞ first, or take the other setting back."
_CAUSES = (linear.ACTIVATION, linear.WIDTH, linear.FEATURES, linear.SPECTRUM, linear.TEACHER)


def uncovered(ensemble: Ensemble) -> Refusal | None:
    """The engine's own reason, in the page's words."""
    try:
        require_covered_layer(ensemble)
    except ValueError as reason:
        words = str(reason).replace("a feature_fraction", "a share of inputs")
        words = words.replace('="', " ").replace('"', "").replace("relu", "ReLU")
        return Refusal(_CAUSES, f"{words[0].upper()}{words[1:]}. {_WAY_OUT}")
    return None


def check_kind(s: linear.LinearSettings) -> Refusal | None:
    plain = s.activation == "linear" and s.width == math.inf
    return None if plain else uncovered(s.ensemble)


def point_seconds(s: linear.LinearSettings, size: float, spectrum: bool) -> float:
    """A rough cost of the error at one point of a sweep."""
    cost = (3 if s.sampling == "bootstrap" else 1) * (
        1e-6 + 3e-8 * s.n_inputs if spectrum else 1.5e-7
    )
    cost += 3e-8 * size if s.sampling == "rotated" and size < math.inf else 0
    return cost + 4e-7 * (s.sampling == "bootstrap") + 3e-7 * (s.activation != "linear")


def scene_seconds(least: float, points: int) -> Callable[[linear.LinearSettings], float]:
    """The estimate for a view that evaluates the theory at so many points."""
    return lambda s: least + points * point_seconds(s, s.size, bool(s.spectrum))


def weighted_scene_seconds(s: linear.LinearSettings) -> float:
    """The same for a view that solves a K×K problem at each point of its curves."""
    return float(scene_seconds(0.005, 3500)(s) + 2.5e-5 * s.size**2)


def best_single_source(s: linear.LinearSettings, of: str) -> list[str]:
    """Lines that define `single`, the error of the best single student."""
    return [
        f"lone = {source.lone_student(s.ensemble, of)}",
        'single = error(theory.tune(lone, "weight_decay"))',
    ]
