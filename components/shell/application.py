"""Put the web application together."""

import sys

import flask
from dash import Dash
from flask_compress import Compress
from threadpoolctl import threadpool_limits

from components.shell.callbacks import register_callbacks
from components.shell.document import LabDash
from components.shell.guards import register_guards
from components.shell.layout import site_layout
from components.shell.routes import register_routes
from components.shell.static import register_static


def create_app() -> Dash:
    # Our matrices are small: workers whose BLAS threads compete are many times slower.
    threadpool_limits(1)
    # A slider's request should not wait 5 ms at a time for a thread that is reading a table.
    sys.setswitchinterval(0.001)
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
    register_static(app)
    register_routes(app)
    register_guards(app)
    return app
