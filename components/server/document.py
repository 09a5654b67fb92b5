"""The HTML document, with its view's first state, and the downloads that it needs and no others."""

from functools import cached_property
from html import escape
from typing import Any

import flask
from dash import Dash

from components.server.bundle import MAIN
from components.server.callbacks import answer
from components.server.previews import title_and_preview
from components.server.replies import opens_quickly
from components.server.services import Services, to_json
from components.server.static import PLOTLY, STYLES, SUPPORT, own_files, release
from components.views.catalog import LESSON_EDITOR, view_at


class LabDash(Dash):
    def __init__(self, services: Services, *args: Any, **options: Any) -> None:
        self._services = services
        super().__init__(*args, **options)

    @cached_property
    def _layout_json(self) -> str:
        return to_json(self.layout).decode()

    def _first_reply(self, path: str) -> object:
        """What the page would ask for first, since it starts with no remembered settings."""
        query = flask.request.query_string.decode(errors="replace")
        if not opens_quickly(path, query):
            return None
        outcome = answer(self._services, "open", path=path, query=query)
        if "reply" not in outcome:
            return None
        return {"path": path, "query": query, "reply": outcome["reply"]}

    def index(self, *_args: Any, **_kwargs: Any) -> str:
        """With the layout and without Dash's renderer: `scripts/layout.js` builds the page."""
        root = self.config.requests_pathname_prefix
        static = escape(f"{root}static/{release()}")
        path = flask.request.path.removeprefix(self.config.routes_pathname_prefix)
        view = view_at(path)
        flask.g.unknown_view = view is None
        first_reply = to_json(self._first_reply(path)).decode()
        script = view.script if view else ""
        hint = f'<link rel="modulepreload" href="{static}/{script}">' if script else ""
        plots = f'<script async id="plotly" fetchpriority="low" src="{static}/{PLOTLY}"></script>'
        return f"""<!DOCTYPE html>
<html lang="en" data-root="{escape(root)}" data-lesson-editor="{LESSON_EDITOR.name}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
{title_and_preview(view, root)}
<link rel="icon" href="{static}/assets/icon.svg">
<link rel="preload" href="{static}/assets/vendor/sans.woff2" as="font" crossorigin>
<link rel="stylesheet" href="{static}/{STYLES}">
<script type="module" src="{static}/{MAIN}"></script>
{plots if view and view.main else ""}
{hint}
</head>
<body>
<noscript>Ensemble Lab needs JavaScript.</noscript>
<script>{own_files()[SUPPORT].decode()}</script>
<script type="application/json" id="layout">{self._layout_json}</script>
<script type="application/json" id="first-reply">{first_reply}</script>
</body>
</html>"""
