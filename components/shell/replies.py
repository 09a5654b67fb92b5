"""The three things that a page asks for: a view's layout, an update, and a step of slow work."""

import hashlib
from typing import Any

import orjson

from components.catalog import view_at
from components.compute.pace import urgent
from components.contract import View
from components.scenes import job_orders, pinned_scene, preset_in_use, scene, view_scene
from components.shell import controls, page, payloads
from components.shell.cache import ReplyCache
from components.shell.payloads import BadRequest, Payload, field
from components.shell.slow import SLOW
from components.state.kinds import PerStudent, Settings
from components.state.link import Messages, changed, from_link, to_link, to_texts

SCENES = ReplyCache(12_000_000)  # a hall opens one link, and drags over the same stops


@urgent()
def open_view(request: Payload) -> Payload:
    asked = field(request, "path", str), field(request, "query", str), f"page-{request['seq']}"
    key = ("page", hashlib.sha256(ascii(asked).encode()).digest())
    return {"page": orjson.Fragment(SCENES.get(key, lambda: _as_json(_page(*asked))))}


def _as_json(reply: Payload) -> bytes:
    return orjson.dumps(
        reply,
        lambda part: part.to_plotly_json(),
        orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS,
    )


def _page(path: str, query: str, token: str) -> Payload:
    view = view_at(path)
    if view is None:
        return {"layout": page.not_found(token), "token": token, "title": "No such page"}
    settings, messages = from_link(view, query)
    return {
        "layout": page.view_page(view, settings, token),
        "token": token,
        "title": view.question,
        "view": {
            "name": view.name,
            "script": view.script,
            "lists": [key for key, kind in view.own.items() if isinstance(kind, PerStudent)],
            "keptByPresets": list(view.simulation_keys),
            "stops": controls.stops(view),
            "presets": {
                name: to_texts(view, {**view.defaults, **differences}, view.own)
                for name, differences in {**view.presets, "": {}}.items()
            },
        },
        "state": _state(view, settings, messages, None),
    }


@urgent()
def update(request: Payload) -> Payload:
    view, previous = payloads.view_and_settings(request)
    settings, messages = changed(view, previous, payloads.changes(request))
    state = _state(view, settings, messages, request.get("attachment"))
    if controls.has_students(view) and settings["K"] != field(request, "students", int, 0):
        state["students"] = controls.student_cards(view, settings)
    return state


def _state(view: View, settings: Settings, messages: Messages, attachment: Any) -> Payload:
    def drawn() -> bytes:
        result = view.compute(settings | {"attachment": attachment})
        return _as_json(view_scene(view, settings, result))

    link = to_link(view, settings)
    # What comes from a user's table is never kept.
    shown = SCENES.get((view.name, link), drawn) if attachment is None else drawn()
    return {
        "link": link,
        "ownLink": to_link(view, settings, view.own),
        "values": to_texts(view, settings, view.parameters),
        "positions": controls.positions(view, settings),
        "caps": controls.caps(view, settings),
        "messages": messages,
        "preset": preset_in_use(view, settings),
        "scene": orjson.Fragment(shown),
        "jobs": job_orders(view, settings),
    }


def work(request: Payload) -> Payload:
    view, settings = payloads.view_and_settings(request)
    name, is_pin = field(request, "job", str), field(request, "pinned", bool, False)
    job = next((job for job in view.jobs if job.name == name), None)
    if job is None:
        raise BadRequest("The request’s job is not one of this view’s.")
    carry = payloads.read_carry(request)

    def step() -> bytes:
        made = job.advance(settings, carry)
        reply = {
            "scene": pinned_scene(made.result) if is_pin else scene(made.result, settings),
            "carry": made.carry and payloads.write_carry(made.carry),
            "done": made.done,
        }
        return _as_json(reply)

    # The carry is part of the key, so a forged one cannot reach anyone else's result.
    origin = carry and (
        carry.position,
        carry.values.size,
        hashlib.sha256(carry.values.data).digest(),
    )
    key = (view.name, name, is_pin, to_link(view, settings), origin)
    # When there is not room for all, first markers come before tighter error bars.
    may_wait = job.essential or carry is None
    return {"step": orjson.Fragment(SLOW.step(key, step, may_wait=may_wait))}
