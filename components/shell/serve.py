"""Serve the dashboard from one process, on any system."""

import errno
import logging
import socket
import sys

import waitress
from dash import Dash

from components.shell.guards import MAX_UPLOAD_BODY_BYTES

THREADS = 12


def serve(app: Dash, host: str, port: int) -> int:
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
