"""Which query keys mean the same on which views, so that a user's changes can follow them.

The same spelling is not enough. The λ and σ² of /start belong to curves through 30 dots, the
networks' λ has another scale, the builder has a list of each, and /data has the user's own table.
/start, /xor and /data therefore share nothing.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from components.framework.view import View


@dataclass(frozen=True)
class Shared:
    """Keys with one meaning on all of these views that have them."""

    subject: str
    views: Collection[str]
    keys: Collection[str]


_LINEAR = (
    *("large-ensemble", "learning-noise", "weights", "two-groups"),
    *("landscape", "learning-curves", "simulator", "width", "explore"),
)
SHARED = (
    # The seed is left out: it redraws the markers, and nobody chooses it for its value.
    Shared(
        "task",
        (*_LINEAR, "builder"),
        ("alpha", "sigma2", "spectrum", "teacher", "sampling", "activation"),
    ),
    Shared("students", _LINEAR, ("lambda", "T", "c", "K", "features", "width")),
    Shared("simulation", (*_LINEAR, "builder"), ("simulate", "N", "trials")),
    # Here the seed picks the very points that are on the map.
    Shared(
        "plane",
        ("networks", "forests"),
        ("dataset", "points", "label_noise", "jitter", "seed", "edits", "K", "c", "map"),
    ),
)


def meanings_of(view: View[Any]) -> dict[str, str]:
    """By query key, a name that is the same wherever the key means the same."""
    return {
        key: f"{shared.subject}.{key}"
        for shared in SHARED
        for key in shared.keys
        if view.name in shared.views and key in view.own
    }
