"""Serve the dashboard from one process, on any system."""

import errno
import logging
import socket
import sys
from pathlib import Path

import waitress
from werkzeug.serving import run_simple

from components.lessons.library import Library
from components.server.factory import create_app
from components.server.guards import MAX_UPLOAD_BODY_BYTES
from components.server.process import tune_process
from components.server.services import Services
from components.server.static import ASSETS

THREADS = 12


def serve(host: str, port: int, lessons: Path | None) -> int:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as problem:
        if problem.errno in (errno.EADDRINUSE, getattr(errno, "WSAEADDRINUSE", None)):
            print(f"Port {port} is already in use. Choose another with --port.", file=sys.stderr)
        else:
            cause = (problem.strerror or str(problem)).partition(" (while")[0]
            print(f"Cannot listen on {host}, port {port}: {cause}.", file=sys.stderr)
        return 1
    app = create_app(Services(lessons=Library.at(lessons)))
    tune_process()
    everywhere = host in ("0.0.0.0", "::")
    name = socket.gethostname() if everywhere else f"[{host}]" if ":" in host else host
    address = f"http://{name}:{listener.getsockname()[1]}{app.config.requests_pathname_prefix}"
    print(f"Ensemble Lab is at {address} (Ctrl+C stops it)", flush=True)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news
    waitress.serve(
        app.server,
        sockets=[listener],
        threads=THREADS,
        connection_limit=500,  # what select() can watch on Windows
        max_request_body_size=MAX_UPLOAD_BODY_BYTES + 1,
        # Waitress would otherwise spill a user's table to a temporary file.
        inbuf_overflow=MAX_UPLOAD_BODY_BYTES + 1,
        outbuf_overflow=MAX_UPLOAD_BODY_BYTES,
    )
    return 0


def serve_for_debugging(host: str, port: int, lessons: Path | None) -> int:
    server = create_app(Services(debug=True, lessons=Library.at(lessons))).server
    tune_process()
    assets = [str(path) for path in ASSETS.rglob("*.*")]
    # Tracebacks only: the debugger's console would run a visitor's code.
    run_simple(host, port, server, True, True, use_evalex=False, extra_files=assets, threaded=True)
    return 0
