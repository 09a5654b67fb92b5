"""The routes that export a view, in any format, or a lesson."""

from collections.abc import Callable
from dataclasses import replace
from urllib.parse import parse_qsl

import flask
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.utils import secure_filename

from components.exports.bundle import FORMATS, export
from components.framework.links import from_link, to_link
from components.framework.parameters import BadValue
from components.framework.settings import BaseSettings
from components.framework.view import refusals
from components.lessons.file import read_lesson
from components.lessons.lesson import MAX_BYTES, Lesson, LessonError
from components.lessons.library import IN_LINK
from components.offline.files import lesson_file, view_file
from components.server.guards import plain
from components.server.services import Services
from components.server.workers import FILES
from components.text import listed
from components.views.catalog import VIEWS, keys_of_other_views

PROGRESS_SECONDS = 1
REDIRECT_SECONDS = 27  # as late as a proxy's 30 allow, since not every client follows a redirect


def wants_progress() -> bool:
    """The page asks so (RFC 7240), to get status 202 and how far its file is, not a long wait."""
    return flask.request.headers.get("Prefer") == "respond-async"


def download(services: Services, file: str) -> flask.Response:
    name, _, suffix = file.rpartition(".")
    view = VIEWS.get(name)
    if view is None and suffix == "html":
        return plain(f"Interactive pages are <view>.html, for {listed([*VIEWS], 30)}.", 404)
    if view is None or not (suffix == "html" or (view.exports and suffix in FORMATS)):
        names = ", ".join(name for name, view in VIEWS.items() if view.exports)
        return plain(
            f"Exports are <view>.csv, .html, .py, .txt or .zip, for these views: {names}.", 404
        )
    query = flask.request.query_string.decode(errors="replace")
    settings, messages = from_link(view, query)
    controls = ""
    if suffix == "html":
        messages.pop("controls", None)  # only sliders will do, and the file's refusal lists them
        controls = dict(parse_qsl(query)).get("controls", "")
    if problems := refusals(messages):
        return plain("\n".join(problems), 400)
    if suffix in ("py", "txt") and not view.calculation:
        return plain(f"There is no script for {name}; its .csv and .zip have the numbers.", 404)

    def make() -> bytes:
        if suffix == "html":
            return view_file(view, settings, controls).html
        return export(view, settings, suffix)

    response = _attachment(services, file, (file, to_link(view, settings), controls), make)
    if ignored := keys_of_other_views(view, query):
        response.headers["X-Ignored-Keys"] = ", ".join(ignored)
    return response


def lesson_download(services: Services) -> flask.Response:
    """GET names a lesson of this site, and POST brings a lesson file as its body."""
    request = flask.request
    posted, files = request.method == "POST", services.lessons.files()
    name = IN_LINK if posted else BaseSettings.lesson.read(request.args.get("lesson", ""))
    if not posted and name in ("", IN_LINK):
        known = listed([*files], 12)
        return plain(f"lesson must be one of {known}. POST a lesson’s file to export another.", 400)
    try:
        projected = BaseSettings.mode.read(request.args.get("mode", "")) == "present"
        lesson = _posted_lesson() if posted else services.lessons.find(name)
    except RequestEntityTooLarge:
        return plain(f"The file is too large. A lesson can have at most {MAX_BYTES:,} bytes.", 413)
    except (BadValue, LessonError) as problem:
        return plain(str(problem), 400 if posted or name in files else 404)
    mode = "present" if projected else ""
    filename = f"{secure_filename(lesson.title if posted else name) or 'lesson'}.html"
    key = name, lesson, mode
    return _attachment(services, filename, key, lambda: lesson_file(name, lesson, mode).html)


def _posted_lesson() -> Lesson:
    flask.request.max_content_length = MAX_BYTES + 1  # a body of unknown length is cut off there
    if len(content := flask.request.get_data()) > MAX_BYTES:
        raise RequestEntityTooLarge
    return read_lesson(content)


def _attachment(
    services: Services, filename: str, key: object, make: Callable[[], bytes]
) -> flask.Response:
    suffix = filename.rpartition(".")[2]
    gzipped = suffix != "zip" and flask.request.accept_encodings["gzip"] > 0
    limit = replace(FILES, seconds=PROGRESS_SECONDS if wants_progress() else REDIRECT_SECONDS)
    try:
        size, pieces = services.files.read(key, make, limit, gzipped=gzipped)
    except BadValue as problem:
        return plain(str(problem), 400)
    response = flask.Response(pieces, mimetype=FORMATS.get(suffix, "text/html"))
    response.headers["Content-Disposition"] = f'attachment; filename="{filename}"'
    response.content_length = size
    if gzipped:
        response.content_encoding = "gzip"
    return response
