"""Limits on requests, and the headers that every reply carries."""

import base64
import hashlib

import flask
from dash import Dash
from werkzeug.exceptions import ClientDisconnected, HTTPException

from components.server.callbacks import CHANNELS, UPLOADING, endpoint
from components.server.large_uploads import LargeUploads
from components.server.static import SUPPORT, own_files

MAX_BODY_BYTES = 1_000_000
MAX_UPLOAD_BODY_BYTES = 15_000_000  # a table of 10 MB in base64, with room to spare


def plain(message: str, status: int) -> flask.Response:
    return flask.Response(f"{message}\n", status, mimetype="text/plain")


def register_guards(app: Dash) -> None:
    server: flask.Flask = app.server
    server.config["MAX_CONTENT_LENGTH"] = MAX_UPLOAD_BODY_BYTES
    channels = {endpoint(app, name): name for name in CHANNELS}
    dash_routes = f"{app.config.routes_pathname_prefix}_dash-"
    uploads = LargeUploads(server.extensions["services"])
    inline = base64.b64encode(hashlib.sha256(own_files()[SUPPORT]).digest()).decode()
    # No frame-ancestors: slides opened from a file must be able to embed the page too.
    policy = (
        f"default-src 'self'; script-src 'self' 'sha256-{inline}'; "
        "style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
        "object-src 'none'; base-uri 'self'; form-action 'self'"
    )

    @server.before_request
    def check_callback() -> flask.Response | None:
        """Dash would answer a malformed request with status 500."""
        request = flask.request
        if request.path.startswith(f"{dash_routes}component-suites"):
            flask.abort(404)  # the page loads none of Dash's scripts
        if request.method != "POST":
            return None
        if request.path not in channels:
            if request.path.startswith(dash_routes):
                flask.abort(404)  # only Dash's renderer would post there
            return None
        size = request.content_length or len(request.get_data())
        if size > MAX_BODY_BYTES:
            if channels[request.path] not in UPLOADING or size > MAX_UPLOAD_BODY_BYTES:
                flask.abort(413)
            if request.is_json:
                return uploads.reply(channels[request.path])
        _check_json_object()
        return None

    @server.after_request
    def headers(response: flask.Response) -> flask.Response:
        if flask.g.get("unknown_view"):
            response.status_code = 404
        if response.mimetype == "text/html":  # it holds a state, and names this release's files
            response.headers.setdefault("Cache-Control", "no-cache")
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


def _check_json_object() -> None:
    try:
        body = flask.request.get_json()
    except RecursionError:
        flask.abort(400, "The request is nested too deeply.")
    if not isinstance(body, dict):
        flask.abort(400, "The request must be a JSON object.")
