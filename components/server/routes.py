"""Routes beside the page: health, QR codes and exports."""

import io
import re
from functools import partial
from urllib.parse import quote

import flask
import segno
from dash import Dash

from components.exports.bundle import FORMATS, export
from components.framework.links import from_link, to_link
from components.framework.view import refusals
from components.server.guards import plain
from components.server.offline_files import (
    file_content,
    lesson_download,
    view_download,
    wants_progress,
)
from components.server.services import Services
from components.server.workers import SMALL_REQUESTS, Busy, Unfinished
from components.views.catalog import VIEWS, keys_of_other_views

MAX_QR_BYTES = 2000


def register_routes(app: Dash, services: Services) -> None:
    server: flask.Flask = app.server
    root = app.config.routes_pathname_prefix
    for path in {"/healthz", f"{root}healthz"}:
        server.add_url_rule(path, view_func=health)
    server.add_url_rule(f"{root}qr.svg", "qr", partial(qr_code, services))
    server.add_url_rule(f"{root}export/<path:file>", "export", partial(download, services))
    server.add_url_rule(f"{root}export/<name>.html", "view-file", partial(view_download, services))
    lesson = partial(lesson_download, services)
    server.add_url_rule(
        f"{root}export/lessons.html", "lesson-file", lesson, methods=["GET", "POST"]
    )
    server.register_error_handler(Busy, busy)
    server.register_error_handler(Unfinished, ask_again)


def health() -> flask.Response:
    response = plain("OK", 200)
    response.headers["Cache-Control"] = "no-store"
    return response


def busy(_: Busy) -> flask.Response:
    response = plain("The server is busy. Please try again in a moment.", 503)
    response.headers["Retry-After"] = "1"
    return response


def ask_again(work: Unfinished) -> flask.Response:
    if wants_progress():
        return flask.make_response({"fraction_done": work.fraction_done}, 202)
    # Back to the same export, under a new address, since clients take a repeat for a loop.
    query = quote(flask.request.query_string, safe="%&=,+")
    last = re.search(r"&waited=(\d{1,6})$", query)
    query, waited = (query[: last.start()], int(last[1])) if last else (query, 0)
    response = plain("The file is still being made. Follow the redirect, as curl -L does.", 307)
    response.headers["Location"] = f"?{query}&waited={waited + 1}"
    return response


def qr_code(services: Services) -> flask.Response:
    """The browser sends its own address, which is right behind any proxy."""
    link = flask.request.args.get("link", "")
    if not link.startswith(("http://", "https://")) or len(link.encode()) > MAX_QR_BYTES:
        return plain(f"link must be an http(s) address of at most {MAX_QR_BYTES:,} bytes.", 400)

    def drawn() -> bytes:
        image = io.BytesIO()
        segno.make_qr(link).save(image, kind="svg", light="#fff", omitsize=True)
        return image.getvalue()

    code = services.interactive.run(("qr", link), drawn, SMALL_REQUESTS)
    return flask.Response(code, mimetype="image/svg+xml")


def download(services: Services, file: str) -> flask.Response:
    name, _, suffix = file.rpartition(".")
    view = VIEWS.get(name)
    if view is None or not view.exports or suffix not in FORMATS:
        names = ", ".join(name for name, view in VIEWS.items() if view.exports)
        return plain(
            f"Exports are <view>.csv, .html, .py, .txt or .zip, for these views: {names}.", 404
        )
    query = flask.request.query_string.decode(errors="replace")
    settings, messages = from_link(view, query)
    if problems := refusals(messages):
        return plain("\n".join(problems), 400)
    if suffix in ("py", "txt") and not view.calculation:
        return plain(f"There is no script for {name}; its .csv and .zip have the numbers.", 404)
    key = (file, to_link(view, settings))
    content = file_content(services, key, partial(export, view, settings, suffix))
    response = flask.Response(content, mimetype=FORMATS[suffix])
    response.headers["Content-Disposition"] = f'attachment; filename="{file}"'
    if ignored := keys_of_other_views(view, query):
        response.headers["X-Ignored-Keys"] = ", ".join(ignored)
    return response
