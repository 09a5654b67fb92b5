"""Put the web application together."""

import logging

import flask
from dash import Dash
from flask_compress import Compress

from components.server.callbacks import register_callbacks
from components.server.document import LabDash
from components.server.guards import register_guards
from components.server.routes import register_routes
from components.server.services import Services
from components.server.static import StaticFiles
from components.ui.layout import site_layout
from components.views.catalog import VIEWS
from components.views.validation import validate


def create_app(services: Services | None = None) -> Dash:
    """A new application, by default with caches and threads of its own."""
    services = services or Services()
    for view in VIEWS.values():
        validate(view)
    for problem in services.lessons.problems():
        logging.getLogger(__name__).warning(problem)
    server = flask.Flask(__name__, static_folder=None)
    server.config.update(
        COMPRESS_ALGORITHM=["zstd", "br", "gzip"],
        COMPRESS_ZSTD_LEVEL=1,
        COMPRESS_BR_LEVEL=1,
        COMPRESS_LEVEL=1,
        COMPRESS_MIMETYPES=["application/json", "text/html", "text/csv", "image/svg+xml"],
        PROPAGATE_EXCEPTIONS=services.debug,
    )
    server.extensions["services"] = services
    Compress(server)
    app = LabDash(
        services,
        __name__,
        server=server,
        compress=False,
        include_assets_files=False,
        suppress_callback_exceptions=True,
        prevent_initial_callbacks=True,
        shared_storage=None,
        enable_mcp=False,
    )
    app.layout = site_layout()
    register_callbacks(app, services)
    register_routes(app, services)
    register_guards(app)
    server.wsgi_app = StaticFiles(app, server.wsgi_app)  # type: ignore[method-assign]
    return app
