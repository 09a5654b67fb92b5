"""Small helpers for Dash's HTML components."""

import json
from typing import Any

from dash import get_relative_path, html
from dash.development.base_component import Component

from components.framework.intents import Intent


def tag(kind: str, *children: Any, **attributes: Any) -> Component:
    """`tag("div.row", a, b, data_key="x")`: CSS classes after dots, and dashes for underscores."""
    name, *classes = kind.split(".")
    named = {
        key.replace("_", "-") if key.startswith(("data_", "aria_")) else key: value
        for key, value in attributes.items()
        if value is not None
    }
    if classes:
        named["className"] = " ".join(classes)
    content = [child for child in children if child is not None]
    made: Component = getattr(html, name.capitalize())(
        content or None, disable_n_clicks=True, **named
    )
    return made


def button(label: Any, action: str, kind: str = "button", **attributes: Any) -> Component:
    """The browser's scripts find buttons by their `action`."""
    return tag(kind, label, type="button", data_action=action, **attributes)


def intent_button(label: Any, intent: Intent, kind: str = "button", **attributes: Any) -> Component:
    return button(label, "intent", kind, data_intent=json.dumps(vars(intent)), **attributes)


def site_link(label: Any, address: str, kind: str = "a", **attributes: Any) -> Component:
    return tag(kind, label, href=get_relative_path(f"/{address}"), **attributes)


def menu(label: str, *entries: Component | None, **attributes: Any) -> Component:
    """`assets/scripts/menus.js` closes it."""
    return tag("details.menu", tag("summary", label, **attributes), tag("div", *entries))


def with_small_print(label: str) -> list[Any]:
    """In "Held-out share (Fig. 1)", the figure's number is small print."""
    words, _, note = label.partition(" (")
    return [words, " ", tag("small", note.removesuffix(")"))] if note else [label]
