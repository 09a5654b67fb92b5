"""Put the web application together."""

import flask
from dash import Dash
from flask_compress import Compress

from components.shell.callbacks import register_callbacks
from components.shell.document import LabDash
from components.shell.guards import register_guards
from components.shell.layout import site_layout
from components.shell.process import tune_process
from components.shell.routes import register_routes
from components.shell.static import StaticFiles


def create_app() -> Dash:
    server = flask.Flask(__name__, static_folder=None)
    server.config.update(
        COMPRESS_ALGORITHM=["zstd", "br", "gzip"],
        COMPRESS_ZSTD_LEVEL=1,
        COMPRESS_BR_LEVEL=1,
        COMPRESS_LEVEL=1,
        COMPRESS_MIMETYPES=["application/json", "text/html", "text/csv", "image/svg+xml"],
    )
    Compress(server)
    app = LabDash(
        __name__,
        server=server,  # type: ignore[arg-type]
        compress=False,
        include_assets_files=False,
        update_title=None,
        suppress_callback_exceptions=True,
        prevent_initial_callbacks=True,
        shared_storage=None,
        enable_mcp=False,
    )
    app.layout = site_layout()
    register_callbacks(app)
    register_routes(app)
    register_guards(app)
    # Dash lists its own scripts on the first request, which on this worker may be for one of them.
    server.test_client().get(app.config.routes_pathname_prefix)
    server.wsgi_app = StaticFiles(app, server.wsgi_app)  # type: ignore[method-assign]
    tune_process()
    return app
