"""A Dash layout as plain trees for the browser to build, without what would need the server."""

import re
from collections.abc import Collection
from typing import Any

Tree = list[Any]  # a tag, its attributes, and then its children: text, or more of these

_RENAMED = {"className": "class", "htmlFor": "for"}
_ONLY_WITH_A_SERVER = {"menu", "next-question", "advice"}  # CSS classes


def step_address(number: int) -> str:
    return f"#step={number}"


def trees(content: Any, actions: Collection[str]) -> list[Tree | str]:
    """A button stays only if its action is among `actions`."""
    if isinstance(content, list | tuple):
        return [tree for child in content for tree in trees(child, actions)]
    if not hasattr(content, "to_plotly_json"):
        return [] if content is None else [str(content)]
    component = content.to_plotly_json()
    tag, given = component["type"].lower(), dict(component["props"])
    children = trees(given.pop("children", None), actions)
    attributes = {
        _RENAMED.get(name, name.lower()): "" if value is True else str(value)
        for name, value in given.items()
        if value is not None and value is not False and name != "disable_n_clicks"
    }
    if step := re.search(r"#step=\d+$", attributes.get("href", "")):
        attributes["href"] = step[0]  # without the site's root
    elif attributes.get("rel") == "next":  # from the last step; the lesson's script looks for it
        return [[tag, {"rel": "next", "hidden": ""}]]
    only_a_heading = tag == "section" and [child[0] for child in children] == ["h2"]
    if only_a_heading or _needs_server(attributes, actions):
        return []
    return [[tag, attributes, *children]]


def _needs_server(attributes: dict[str, str], actions: Collection[str]) -> bool:
    return (
        attributes.get("href", "").startswith("/")
        or "data-scripted" in attributes
        or ("data-action" in attributes and attributes["data-action"] not in actions)
        or not _ONLY_WITH_A_SERVER.isdisjoint(attributes.get("class", "").split())
    )
