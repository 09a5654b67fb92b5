"""Dash callbacks, one for each channel. `assets/scripts/core/requests.js` calls them."""

import logging
import traceback
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, get_type_hints

import flask
import orjson
from dash import Dash, Input, Output
from flask.json.provider import DefaultJSONProvider
from pydantic import TypeAdapter, ValidationError

from components.framework.parameters import BadValue
from components.framework.view import ViewError
from components.server import lesson_requests, replies, sheet_requests, uploads
from components.server.services import Services, to_json
from components.server.workers import Busy

CHANNELS: Mapping[str, Callable[[Services, Any], object]] = {
    "open": replies.open_view,
    "update": replies.update,
    "ahead": replies.ahead,
    "work": replies.work,
    "table": uploads.table,
    "lesson": lesson_requests.lesson,
    "marks": sheet_requests.marks,
}
UPLOADING = ("table", "marks")  # these carry users' files, which may be large and are private

_REQUEST_TYPES: Mapping[str, TypeAdapter[object]] = {
    name: TypeAdapter(get_type_hints(handler)["request"]) for name, handler in CHANNELS.items()
}
_log = logging.getLogger(__name__)


class _Json(DefaultJSONProvider):
    """Flask's own refuses arrays and cached replies, and writes infinity as invalid JSON."""

    def dumps(self, obj: Any, **_: Any) -> str:
        return to_json(obj).decode()

    def response(self, reply: object, /) -> flask.Response:
        return flask.Response(to_json(reply), mimetype=self.mimetype)  # with no copy as text


def endpoint(app: Dash, channel: str) -> str:
    return f"{app.config.routes_pathname_prefix}api/{channel}"


def register_callbacks(app: Dash, services: Services) -> None:
    app.server.json = _Json(app.server)
    for name in CHANNELS:
        app.callback(
            Output(f"{name}-reply", "data"),
            Input(f"{name}-request", "data"),
            api_endpoint=endpoint(app, name),
        )(partial(answer, services, name))
    app.setup_apis()


def answer(services: Services, channel: str, /, **sent: Any) -> dict[str, object]:
    """Always answers, since a request without an answer would only be sent again."""
    outcome: dict[str, object]
    try:
        reply = CHANNELS[channel](services, _validated(_REQUEST_TYPES[channel], sent))
        outcome = {"reply": orjson.Fragment(to_json(reply))}
    except Busy:
        outcome = {"busy": True}
    except Exception as problem:
        private = channel in UPLOADING or sent.get("attachment") is not None
        outcome = failure(services, problem, private=private)
    return outcome | {"overloaded": services.traffic.is_overloaded()}


def failure(services: Services, problem: Exception, *, private: bool) -> dict[str, object]:
    """What to answer while `problem` is being handled. A fault of ours is logged."""
    if isinstance(problem, BadValue):
        return {"error": str(problem)}
    _log_fault(problem, private=private)
    return {"error": traceback.format_exc() if services.debug else _apology(problem)}


def _validated(request_type: TypeAdapter[object], sent: dict[str, Any]) -> object:
    try:
        return request_type.validate_python(sent)
    except ValidationError as invalid:
        first = invalid.errors(include_input=False)[0]
        field = ".".join(map(str, first["loc"]))
        raise BadValue(f"The request’s {field} is invalid: {first['msg']}"[:200]) from None


def _log_fault(fault: Exception, *, private: bool) -> None:
    if private:  # the message could quote a user's table
        place = "".join(traceback.format_tb(fault.__traceback__))
        _log.error("%s in a callback with a table\n%s", type(fault).__name__, place)
    else:
        _log.error("A callback failed", exc_info=fault)


def _apology(fault: Exception) -> str:
    if isinstance(fault, ViewError):
        return f"This view has a mistake. {fault}"
    return "Something went wrong on the server, so the last result is still shown."
