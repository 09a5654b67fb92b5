"""What a chat or a search engine shows for a link. `make previews` draws the pictures."""

from html import escape
from pathlib import Path
from typing import Any

import flask

from components.framework.view import View, explanation_parts
from components.ui.assets import ROOT
from components.ui.navigation import preview_path
from components.views.catalog import HOME, LESSON_EDITOR, VIEWS

SITE = "Ensemble Lab"
WIDTH, HEIGHT = 1200, 630
_ABOUT = "Explore why averaging predictors works: exact theory, simulation and networks."


def picture_file(view: View[Any]) -> Path:
    return ROOT / view.folder / "preview.jpg"


def preview_image(name: str) -> flask.Response:
    if name not in VIEWS:
        flask.abort(404, "There is no view of that name.")
    own = picture_file(VIEWS[name])
    return flask.send_file(own if own.exists() else picture_file(HOME), max_age=24 * 3600)


def title_and_preview(view: View[Any] | None, root: str) -> str:
    """Tags for the document's head."""
    request, title, about = flask.request, SITE, _ABOUT
    if "lesson" in request.args:  # the view's own words and plot could give away a prediction
        view = LESSON_EDITOR
    elif view:
        title = f"{view.question} · {SITE}"
        parts = explanation_parts(view.explanation)
        about = "".join(plain + coloured for plain, coloured, _ in parts) or _ABOUT
    is_secure = request.is_secure or request.headers.get("X-Forwarded-Proto") == "https"
    origin = f"{'https' if is_secure else 'http'}://{request.host}"
    properties = {
        "og:site_name": SITE,
        "og:title": title.removesuffix(f" · {SITE}"),
        "og:description": about,
        "og:image": f"{origin}{root}{preview_path(view or HOME)}",
        "og:image:width": str(WIDTH),
        "og:image:height": str(HEIGHT),
    }
    return "\n".join(
        [
            f"<title>{escape(title)}</title>",
            f'<meta name="description" content="{escape(about)}">',
            '<meta name="twitter:card" content="summary_large_image">',
            *(f'<meta property="{key}" content="{escape(v)}">' for key, v in properties.items()),
        ]
    )
