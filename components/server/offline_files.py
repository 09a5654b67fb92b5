"""The routes that give a view or a lesson as one HTML file."""

import hashlib
from collections.abc import Callable, Hashable
from dataclasses import replace
from urllib.parse import parse_qsl

import flask
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.utils import secure_filename

from components.framework.links import from_link, to_link
from components.framework.parameters import BadValue
from components.framework.settings import BaseSettings
from components.framework.view import refusals
from components.lessons.file import read_lesson
from components.lessons.lesson import MAX_BYTES, Lesson, LessonError
from components.lessons.library import IN_LINK
from components.offline.files import File, lesson_file, view_file
from components.server.guards import plain
from components.server.services import Services
from components.server.workers import FILES
from components.text import listed
from components.views.catalog import VIEWS, keys_of_other_views

PROGRESS_SECONDS = 1


def wants_progress() -> bool:
    """The page asks so (RFC 7240), to get status 202 and how far its file is, not a long wait."""
    return flask.request.headers.get("Prefer") == "respond-async"


def file_content(services: Services, key: Hashable, make: Callable[[], bytes]) -> bytes:
    limit = replace(FILES, seconds=PROGRESS_SECONDS) if wants_progress() else FILES
    return services.background.run_long(key, make, limit)


def view_download(services: Services, name: str) -> flask.Response:
    if name not in VIEWS:
        return plain(f"Interactive pages are <view>.html, for {listed([*VIEWS], 30)}.", 404)
    view, query = VIEWS[name], flask.request.query_string.decode(errors="replace")
    settings, messages = from_link(view, query)
    messages.pop("controls", None)  # only sliders will do here, and the file's refusal lists them
    if problems := refusals(messages):
        return plain("\n".join(problems), 400)
    controls = dict(parse_qsl(query)).get("controls", "")
    response = _download(
        services,
        name,
        (name, to_link(view, settings), controls),
        lambda: view_file(view, settings, controls),
    )
    if ignored := keys_of_other_views(view, query):
        response.headers["X-Ignored-Keys"] = ", ".join(ignored)
    return response


def lesson_download(services: Services) -> flask.Response:
    """GET names a lesson of this site, and POST brings a lesson file as its body."""
    request = flask.request
    name = BaseSettings.lesson.read(request.args.get("lesson", ""))
    if request.method != "POST" and name in ("", IN_LINK):
        known = listed([*services.lessons.files()], 12)
        return plain(f"lesson must be one of {known}. POST a lesson’s file to export another.", 400)
    try:
        mode = (
            "present" if BaseSettings.mode.read(request.args.get("mode", "")) == "present" else ""
        )
        lesson = _posted_lesson() if request.method == "POST" else services.lessons.find(name)
    except RequestEntityTooLarge:
        return plain(f"The file is too large. A lesson can have at most {MAX_BYTES:,} bytes.", 413)
    except (BadValue, LessonError) as problem:
        unknown = request.method != "POST" and name not in services.lessons.files()
        return plain(str(problem), 404 if unknown else 400)
    filename, name = (lesson.title, IN_LINK) if request.method == "POST" else (name, name)
    return _download(
        services,
        filename,
        hashlib.sha256(ascii((name, lesson, mode)).encode()).digest(),
        lambda: lesson_file(name, lesson, mode),
    )


def _posted_lesson() -> Lesson:
    flask.request.max_content_length = MAX_BYTES + 1  # a body of unknown length is cut off there
    if len(content := flask.request.get_data()) > MAX_BYTES:
        raise RequestEntityTooLarge
    return read_lesson(content)


def _download(
    services: Services, name: str, key: Hashable, make: Callable[[], File]
) -> flask.Response:
    try:
        html = file_content(services, ("html", key), lambda: make().html)
    except (BadValue, LessonError) as problem:
        return plain(str(problem), 400)
    response = flask.Response(html, mimetype="text/html")
    filename = f"{secure_filename(name) or 'lesson'}.html"
    response.headers["Content-Disposition"] = f'attachment; filename="{filename}"'
    return response
