"""Routes beside the page: health, QR codes and exports."""

import io

import flask
import segno
from dash import Dash

from components.catalog import VIEWS
from components.exports.bundle import FORMATS, export
from components.shell.guards import plain
from components.shell.slow import SLOW, Busy
from components.state.link import from_link, to_link

MAX_QR_BYTES = 2000


def register_routes(app: Dash) -> None:
    server: flask.Flask = app.server
    root = app.config.routes_pathname_prefix
    for path in {"/healthz", f"{root}healthz"}:
        server.add_url_rule(path, view_func=health)
    server.add_url_rule(f"{root}qr.svg", view_func=qr_code)
    server.add_url_rule(f"{root}export/<path:file>", view_func=download)
    server.register_error_handler(Busy, busy)


def health() -> flask.Response:
    response = plain("OK", 200)
    response.headers["Cache-Control"] = "no-store"
    return response


def busy(_: Busy) -> flask.Response:
    response = plain("The server is busy. Please try again in a moment.", 503)
    response.headers["Retry-After"] = "1"
    return response


def qr_code() -> flask.Response:
    """The browser sends its own address, which is right behind any proxy."""
    link = flask.request.args.get("link", "")
    if not link.startswith(("http://", "https://")) or len(link.encode()) > MAX_QR_BYTES:
        return plain(f"link must be an http(s) address of at most {MAX_QR_BYTES:,} bytes.", 400)

    def drawn() -> bytes:
        image = io.BytesIO()
        with SLOW.turn():
            segno.make_qr(link).save(image, kind="svg", light="#fff", omitsize=True)
        return image.getvalue()

    return flask.Response(SLOW.long(("qr", link), drawn), mimetype="image/svg+xml")


def download(file: str) -> flask.Response:
    name, _, suffix = file.rpartition(".")
    view = VIEWS.get(name)
    if view is None or not view.exports or suffix not in FORMATS:
        names = ", ".join(name for name, view in VIEWS.items() if view.exports)
        return plain(f"Exports are <view>.csv, .py or .zip, for these views: {names}.", 404)
    settings, messages = from_link(view, flask.request.query_string.decode(errors="replace"))
    if messages:
        return plain("\n".join(messages.values()), 400)
    if suffix == "py" and view.recipe is None:
        return plain(f"There is no script for {name}; its .csv and .zip have the numbers.", 404)
    key = (file, to_link(view, settings))
    content = SLOW.long(key, lambda: export(view, settings, suffix, SLOW.turn))
    response = flask.Response(content, mimetype=FORMATS[suffix])
    response.headers["Content-Disposition"] = f'attachment; filename="{file}"'
    return response
