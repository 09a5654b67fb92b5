"""Put the web application together."""

import logging

import flask
from dash import Dash

from components.server.callbacks import endpoint, register_callbacks
from components.server.compression import register_compression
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
    server.config["PROPAGATE_EXCEPTIONS"] = services.debug
    server.extensions["services"] = services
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
    register_compression(server, [endpoint(app, channel) for channel in ("open", "work")])
    register_callbacks(app, services)
    register_routes(app, services)
    register_guards(app)
    server.wsgi_app = StaticFiles(app, server.wsgi_app)  # type: ignore[method-assign]
    return app
