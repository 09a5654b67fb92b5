"""Routes beside the page: health, previews, QR codes and exports."""

import io
import re
from functools import partial
from urllib.parse import quote

import flask
import segno
from dash import Dash

from components.server.downloads import download, lesson_download, wants_progress
from components.server.guards import plain
from components.server.previews import preview_image
from components.server.services import Services
from components.server.workers import SMALL_REQUESTS, Busy, Unfinished

MAX_QR_BYTES = 2000


def register_routes(app: Dash, services: Services) -> None:
    server: flask.Flask = app.server
    root = app.config.routes_pathname_prefix
    for path in {"/healthz", f"{root}healthz"}:
        server.add_url_rule(path, view_func=health)
    server.add_url_rule(f"{root}qr.svg", "qr", partial(qr_code, services))
    server.add_url_rule(f"{root}previews/<name>.jpg", view_func=preview_image)
    server.add_url_rule(f"{root}export/<path:file>", "export", partial(download, services))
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
    if not work.waited:  # redirects without a wait would soon reach a client's limit
        return busy(work)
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
