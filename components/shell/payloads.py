"""Read what a browser sends. None of it can be trusted."""

import base64
from typing import Any, TypeVar

import numpy as np

from components.catalog import VIEWS
from components.contract import Carry, View
from components.state.kinds import Settings
from components.state.link import MAX_LINK_LENGTH, from_link

MAX_CHANGES = 64
MAX_CARRY_LENGTH = 900_000  # base64 characters
MAX_POSITION = 1_000_000

Payload = dict[str, Any]
T = TypeVar("T")


class BadRequest(ValueError):
    """Its message can be shown on the page."""


def field(payload: Payload, name: str, kind: type[T], default: T | None = None) -> T:
    value = payload.get(name)
    value = default if value is None else value
    if type(value) is not kind:
        raise BadRequest(f"The request’s {name} must be of type {kind.__name__}.")
    return value


def view_and_settings(payload: Payload) -> tuple[View, Settings]:
    """The page only sends links that the server wrote, so here a bad one is refused whole."""
    view = VIEWS.get(field(payload, "view", str))
    if view is None:
        raise BadRequest(f"The request’s view must be one of {', '.join(VIEWS)}.")
    settings, messages = from_link(view, field(payload, "link", str))
    if messages:
        raise BadRequest(" ".join(messages.values()))
    return view, settings


def changes(payload: Payload) -> dict[str, str]:
    texts = field(payload, "changes", dict, {})
    if len(texts) > MAX_CHANGES or not all(isinstance(text, str) for text in texts.values()):
        raise BadRequest(f"The request’s changes must be at most {MAX_CHANGES} texts.")
    return {key: text[:MAX_LINK_LENGTH] for key, text in texts.items()}


def read_carry(payload: Payload) -> Carry | None:
    if payload.get("carry") is None:
        return None
    sent = field(payload, "carry", dict)
    position, data = field(sent, "position", int), field(sent, "data", str)
    if len(data) > MAX_CARRY_LENGTH or not 0 <= position <= MAX_POSITION:
        raise BadRequest(
            f"The request’s carry is past the limit of {MAX_CARRY_LENGTH:,} characters."
        )
    try:
        values = np.frombuffer(base64.b64decode(data), "<f4" if sent.get("single") else "<f8")
    except ValueError:
        raise BadRequest("The request’s carry is not an array in base64.") from None
    if not np.isfinite(values).all() or float(np.abs(values).max(initial=0)) > 1e100:
        raise BadRequest("The request’s carry holds numbers out of range.")
    return Carry(position, values)


def write_carry(carry: Carry) -> Payload:
    single = carry.values.dtype == np.float32
    data = base64.b64encode(carry.values.astype("<f4" if single else "<f8").tobytes()).decode()
    return {"position": carry.position, "single": single, "data": data}
