"""gunicorn reads this from the working directory."""

import os
import sys
from typing import Any

from uvicorn_worker import UvicornWorker

from components.server import connections, process

workers = int(os.environ.get("WEB_CONCURRENCY", "2"))
worker_class = "uvicorn_worker.UvicornH11Worker"  # the other parser takes headers of any size
keepalive = connections.IDLE_SECONDS
control_socket_disable = True  # replicas on one host would all take the same one
# The workers then share one copy of the libraries. On macOS, these are not safe to fork.
preload_app = sys.platform == "linux"

_table_turn = process.shared_lock()  # one table at a time, however many workers there are


def on_starting(arbiter: Any) -> None:
    if arbiter.cfg.preload_app:
        process.tune_process()
        process.import_libraries()


def post_worker_init(worker: Any) -> None:
    process.tune_process()
    if services := getattr(worker.wsgi, "extensions", {}).get("services"):
        services.table_process.enable(_table_turn, fork=worker.cfg.preload_app)
    if isinstance(worker, UvicornWorker):  # `app:server` is a WSGI application, as others expect
        worker.wsgi = connections.AsgiApp(worker.wsgi)
        for listener in worker.sockets:
            connections.tune_listener(listener)
