"""The three things that a page asks for: a view's layout, an update, and a step of slow work."""

import hashlib
from typing import Any

import orjson

from components.catalog import view_at
from components.contract import View
from components.scenes import job_orders, pinned_scene, preset_in_use, scene, view_scene
from components.shell import controls, page, payloads
from components.shell.payloads import BadRequest, Payload, field
from components.shell.slow import SLOW
from components.state.kinds import PerStudent, Settings
from components.state.link import Messages, changed, from_link, to_link, to_texts


def open_view(request: Payload) -> Payload:
    view, token = view_at(field(request, "path", str)), f"page-{request['seq']}"
    if view is None:
        return {"layout": page.not_found(token), "token": token, "title": "No such page"}
    settings, messages = from_link(view, field(request, "query", str))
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


def update(request: Payload) -> Payload:
    view, previous = payloads.view_and_settings(request)
    settings, messages = changed(view, previous, payloads.changes(request))
    state = _state(view, settings, messages, request.get("attachment"))
    if controls.has_students(view) and settings["K"] != field(request, "students", int, 0):
        state["students"] = controls.student_cards(view, settings)
    return state


def _state(view: View, settings: Settings, messages: Messages, attachment: Any) -> Payload:
    result = view.compute(settings | {"attachment": attachment})
    return {
        "link": to_link(view, settings),
        "ownLink": to_link(view, settings, view.own),
        "values": to_texts(view, settings, view.parameters),
        "positions": controls.positions(view, settings),
        "caps": controls.caps(view, settings),
        "messages": messages,
        "preset": preset_in_use(view, settings),
        "scene": view_scene(view, settings, result),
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
        return orjson.dumps(reply, option=orjson.OPT_SERIALIZE_NUMPY)

    # The carry is part of the key, so a forged one cannot reach anyone else's result.
    origin = carry and (
        carry.position,
        carry.values.size,
        hashlib.sha256(carry.values.data).digest(),
    )
    key = (view.name, name, is_pin, to_link(view, settings), origin)
    return {"step": orjson.Fragment(SLOW.step(key, step, may_wait=job.essential))}
