"""Requests of over 1 MB, which a worker hands to its process for tables without parsing them.

Parsing would take three copies of the body, and hold up the worker's other threads.
"""

import hashlib
import io
import json
import threading
from dataclasses import replace
from functools import partial

import flask

from components.server.callbacks import answer, failure
from components.server.services import Services, to_json
from components.server.workers import LARGE_TABLES, Busy

ARRIVING = 2  # bodies at once
_CHUNK_BYTES = 2**18


class LargeUploads:
    def __init__(self, services: Services) -> None:
        self._services, self._arriving = services, threading.Semaphore(ARRIVING)

    def reply(self, channel: str) -> flask.Response:
        """A table that finds no room waits in its browser, which sends it again."""
        services, body = self._services, bytearray()
        admitted = self._arriving.acquire(timeout=0.5)
        has_room = admitted and services.tables.has_room(LARGE_TABLES)
        try:
            key = channel, _receive(body if has_room else None)
        finally:
            if admitted:
                self._arriving.release()
        # Even without room, it can wait for the same table, or collect its result.
        limit = LARGE_TABLES if has_room else replace(LARGE_TABLES, tasks=0)
        work = partial(_answered, channel, body, debug=services.debug)
        try:
            reply = services.run_table(key, work, limit, on_sent=body.clear)
        except Busy:
            raise Busy from None  # never a redirect, as for an unfinished export
        except Exception as problem:
            reply = to_json(failure(services, problem, private=True))
        return flask.Response(reply, mimetype="application/json")


def _receive(body: bytearray | None) -> bytes:
    """The request's digest. All of it is read, since until then a browser reads no reply."""
    request, digest = flask.request, hashlib.sha256()
    # A body of no stated length has been read already, to measure it.
    stream = request.stream if request.content_length else io.BytesIO(request.get_data())
    while chunk := stream.read(_CHUNK_BYTES):
        digest.update(chunk)
        if body is not None:
            body += chunk
    return digest.digest()


def _answered(channel: str, body: bytearray, *, debug: bool) -> bytes:
    try:
        sent = json.loads(body)
    except (ValueError, RecursionError):
        sent = None
    body.clear()
    if not isinstance(sent, dict):
        return to_json({"error": "The request must be a JSON object."})
    return to_json(answer(Services(debug=debug), channel, **sent))
