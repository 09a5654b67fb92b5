"""Dash callbacks. Each lane is a request store and a reply store, with one request in flight.

A plain callback freezes during a drag, since Dash drops every reply that a newer request has
superseded. So the browser sends its next request only when a reply echoes the last one's number.
"""

import logging
import traceback
from collections.abc import Callable
from functools import partial

from dash import ALL, ClientsideFunction, Dash, Input, Output

from components.shell import replies, uploads
from components.shell.payloads import BadRequest, Payload
from components.shell.slow import Busy
from components.state.kinds import BadValue

LANES: dict[str, Callable[[Payload], Payload]] = {
    "open": replies.open_view,
    "update": replies.update,
    "work": replies.work,
    "table": uploads.table,
}

_log = logging.getLogger(__name__)


def register_callbacks(app: Dash) -> None:
    for lane, handler in LANES.items():
        reply = f"{lane}-reply"
        app.callback(Output(reply, "data"), Input(f"{lane}-request", "data"))(
            partial(answer, handler)
        )
        app.clientside_callback(ClientsideFunction("lab", f"{lane}Reply"), Input(reply, "data"))
    for control in ("slider", "box"):
        app.clientside_callback(ClientsideFunction("lab", control), Input({control: ALL}, "value"))


def answer(handler: Callable[[Payload], Payload], request: Payload) -> Payload:
    """Always echo `seq`: a request without an answer would only be sent again."""
    try:
        reply = handler(request)
    except Busy:
        reply = {"busy": True}
    except (BadRequest, BadValue) as problem:
        reply = {"error": str(problem)}
    except Exception as fault:
        # Only the place is logged: an exception's text could quote a user's table.
        place = "".join(traceback.format_tb(fault.__traceback__))
        _log.error("%s in a callback\n%s", type(fault).__name__, place)
        reply = {"error": "Something went wrong on the server, so the last result is still shown."}
    return reply | {"seq": request["seq"]}
