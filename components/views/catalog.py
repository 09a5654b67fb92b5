"""Every view, in the order and groups of the navigation."""

from typing import Any

from components.model.view import View
from components.views import (
    builder,
    claims,
    data,
    landscape,
    large_ensemble,
    learning_curves,
    learning_noise,
    lessons,
    networks,
    simulator,
    start,
    two_groups,
    weights,
    xor,
)

GROUPS: dict[str, list[View[Any]]] = {
    "The idea": [start.VIEW],
    "The four figures": [large_ensemble.VIEW, learning_noise.VIEW, weights.VIEW, two_groups.VIEW],
    "Neural networks": [networks.VIEW, xor.VIEW],
    "Laboratory": [builder.VIEW, landscape.VIEW, learning_curves.VIEW, simulator.VIEW, data.VIEW],
    "Teaching": [lessons.VIEW, claims.VIEW],
}
VIEWS = {view.name: view for group in GROUPS.values() for view in group}


def view_at(path: str) -> View[Any] | None:
    return VIEWS.get(path.strip("/") or start.VIEW.name)
