"""Limits on requests, and the headers that every reply carries."""

import base64
import hashlib
import threading
from typing import Any

import flask
from dash import Dash
from werkzeug.exceptions import BadRequest, ClientDisconnected, HTTPException

from components.jobs.scheduler import LONG_PLACES, Busy
from components.server.callbacks import CHANNELS
from components.server.static import SUPPORT, own_files

MAX_BODY_BYTES = 1_000_000
MAX_UPLOAD_BODY_BYTES = 15_000_000  # a table of 10 MB in base64, with room to spare


def plain(message: str, status: int) -> flask.Response:
    return flask.Response(f"{message}\n", status, mimetype="text/plain")


def register_guards(app: Dash) -> None:
    server: flask.Flask = app.server
    server.config["MAX_CONTENT_LENGTH"] = MAX_UPLOAD_BODY_BYTES
    callbacks = f"{app.config.routes_pathname_prefix}_dash-update-component"
    uploads = threading.Semaphore(LONG_PLACES)
    inline = base64.b64encode(hashlib.sha256(own_files()[SUPPORT]).digest()).decode()
    # No frame-ancestors: slides opened from a file must be able to embed the page too.
    policy = (
        f"default-src 'self'; script-src 'self' 'sha256-{inline}' {' '.join(app.csp_hashes())}; "
        "style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
        "object-src 'none'; base-uri 'self'; form-action 'self'"
    )

    @server.before_request
    def only_our_callbacks() -> None:
        """Dash answers a malformed callback with status 500, so it never gets to see one."""
        if flask.request.method == "POST" and flask.request.path == callbacks:
            if (flask.request.content_length or 0) > MAX_BODY_BYTES:
                _admit_upload(uploads)
            channel = _channel_of(_body())
            if channel != "table" and len(flask.request.get_data()) > MAX_BODY_BYTES:
                flask.abort(413)

    @server.teardown_request
    def upload_done(_: BaseException | None) -> None:
        if flask.g.pop("uploading", False):
            uploads.release()

    @server.after_request
    def headers(response: flask.Response) -> flask.Response:
        if flask.g.get("unknown_view"):
            response.status_code = 404
        response.headers["Content-Security-Policy"] = policy
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "same-origin"
        return response

    @server.errorhandler(HTTPException)
    def as_text(problem: HTTPException) -> flask.Response:
        if isinstance(problem, ClientDisconnected):
            return plain("The request stopped halfway. Please send it again.", 408)
        if problem.code == 413:
            limits = f"{MAX_BODY_BYTES:,} bytes, or {MAX_UPLOAD_BODY_BYTES:,} with a table"
            return plain(f"The request is too large: the limit is {limits}.", 413)
        return plain(problem.description or problem.name, problem.code or 400)


def _admit_upload(uploads: threading.Semaphore) -> None:
    """Only a few large bodies are in memory at once."""
    if (flask.request.content_length or 0) > MAX_UPLOAD_BODY_BYTES:
        flask.abort(413)
    if not uploads.acquire(timeout=0.5):
        # A browser reads no reply until it has sent everything.
        while flask.request.stream.read(65536):
            pass
        raise Busy
    flask.g.uploading = True


def _body() -> Any:
    try:
        return flask.request.get_json()
    except RecursionError:
        flask.abort(400, "The request is nested too deeply.")


def _channel_of(body: Any) -> str:
    """Check the envelope, and cut it down to what our page sends. Dash gets the same dict."""
    match body:
        case {"output": str(output), "inputs": [{"value": dict(request)}]}:
            channel = output.removesuffix("-reply.data")
            if channel in CHANNELS and channel != output:
                body.clear()
                body.update(
                    output=output,
                    outputs={"id": f"{channel}-reply", "property": "data"},
                    inputs=[{"id": f"{channel}-request", "property": "data", "value": request}],
                    changedPropIds=[f"{channel}-request.data"],
                )
                return channel
    raise BadRequest("The request is not one of this page’s callbacks.")
