"""The HTML document, which starts the downloads that its view will need and no others."""

import re
from functools import cached_property
from html import escape
from typing import Any

import flask
from dash import Dash

from components.server.previews import title_and_preview
from components.server.services import to_json
from components.server.static import PLOTLY, STYLES, SUPPORT, own_files, release
from components.views.catalog import LESSON_EDITOR, view_at


class LabDash(Dash):
    @cached_property
    def _layout_json(self) -> str:
        return to_json(self.layout).decode().replace("<", r"\u003c")  # it stands in a <script>

    def index(self, *_args: Any, **_kwargs: Any) -> str:
        """With the layout and without Dash's renderer: `scripts/layout.js` builds the page."""
        root = self.config.requests_pathname_prefix
        static = escape(f"{root}static/{release()}")
        view = view_at(flask.request.path.removeprefix(self.config.routes_pathname_prefix))
        flask.g.unknown_view = view is None
        shared = [
            name
            for name in own_files()
            if re.fullmatch(r"assets/scripts/(?!dialogs/|offline/|support).*\.js", name)
        ]
        hints = [f'<link rel="modulepreload" href="{static}/{name}">' for name in shared]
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
{"".join(hints)}
</head>
<body>
<noscript>Ensemble Lab needs JavaScript.</noscript>
<script>{own_files()[SUPPORT].decode()}</script>
<script type="application/json" id="layout">{self._layout_json}</script>
<script type="module" src="{static}/assets/scripts/main.js"></script>
{plots if view and view.main else ""}
</body>
</html>"""
