"""Every view, in the order and groups of the navigation."""

from typing import Any
from urllib.parse import parse_qsl

from components.model.links import MAX_LINK_LENGTH
from components.model.view import Messages, Notice, View
from components.text import listed
from components.views import (
    builder,
    claims,
    data,
    explore,
    forests,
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
    width,
    xor,
)

GROUPS: dict[str, list[View[Any]]] = {
    "The idea": [start.VIEW],
    "The four figures": [large_ensemble.VIEW, learning_noise.VIEW, weights.VIEW, two_groups.VIEW],
    "Neural networks": [networks.VIEW, xor.VIEW, width.VIEW],
    "Trees": [forests.VIEW],
    "Laboratory": [
        explore.VIEW,
        builder.VIEW,
        landscape.VIEW,
        learning_curves.VIEW,
        simulator.VIEW,
        data.VIEW,
    ],
    "Teaching": [lessons.VIEW, claims.VIEW],
}
VIEWS = {view.name: view for group in GROUPS.values() for view in group}


def view_at(path: str) -> View[Any] | None:
    return VIEWS.get(path.strip("/") or start.VIEW.name)


def keys_of_other_views(view: View[Any], query: str) -> Messages:
    """Other unknown keys, such as a mail program's, pass without a word."""
    keys = (key.strip() for key, _ in parse_qsl(query[:MAX_LINK_LENGTH].removeprefix("?")))
    owners = {key: [f"/{v.name}" for v in VIEWS.values() if key in v.own] for key in keys}
    return {
        key: Notice(
            f"This view has no setting {key}, so it was left out. It works on {listed(at, 4)}."
        )
        for key, at in owners.items()
        if at and key not in view.parameters
    }
