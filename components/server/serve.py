"""Serve the dashboard from one process, on any system."""

import errno
import ipaddress
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path

import ifaddr
import uvicorn
from werkzeug.serving import run_simple

from components.lessons.library import Library
from components.server import connections
from components.server.factory import create_app
from components.server.process import tune_process
from components.server.services import Services
from components.ui.assets import browser_files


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
    app = create_app(services := Services(lessons=Library.at(lessons)))
    services.table_process.enable()
    tune_process()
    place = f":{listener.getsockname()[1]}{app.config.requests_pathname_prefix}"
    first, *others = (f"http://{name}{place}" for name in reachable_names(host))
    print(f"Ensemble Lab is at {first} (Ctrl+C stops it)", flush=True)
    if others:
        print(f"On this computer's other networks, it is at {' or '.join(others)}", flush=True)
    connections.tune_listener(listener)
    config = uvicorn.Config(
        connections.AsgiApp(app.server),
        http="h11",  # the other parser takes headers of any size
        log_level="warning",
        timeout_keep_alive=connections.IDLE_SECONDS,
        timeout_graceful_shutdown=1,
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that made files are removed
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
    return 0


def reachable_names(host: str) -> list[str]:
    """For a server that listens everywhere, the addresses that a phone can use, likeliest first."""
    if host not in ("0.0.0.0", "::"):
        return [f"[{host}]" if ":" in host else host]
    own = [
        ipaddress.ip_address(one.ip if isinstance(one.ip, str) else one.ip[0])
        for adapter in ifaddr.get_adapters()
        for one in adapter.ips
        if one.is_IPv6 == (host == "::")
    ]
    usable = [address for address in own if not (address.is_loopback or address.is_link_local)]
    # Containers and virtual machines usually take 172.x, and Wi-Fi something else.
    usable.sort(key=lambda address: str(address).startswith("172."))
    return [f"[{one}]" if one.version == 6 else str(one) for one in usable] or ["localhost"]


def serve_for_debugging(host: str, port: int, lessons: Path | None) -> int:
    server = create_app(Services(debug=True, lessons=Library.at(lessons))).server
    tune_process()
    assets = [str(path) for path in browser_files()]
    # Tracebacks only: the debugger's console would run a visitor's code.
    run_simple(host, port, server, True, True, use_evalex=False, extra_files=assets, threaded=True)
    return 0
