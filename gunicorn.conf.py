"""gunicorn reads this from the working directory."""

import os
from typing import Any

from uvicorn_worker import UvicornWorker

from components.server import connections

workers = int(os.environ.get("WEB_CONCURRENCY", "2"))
worker_class = "uvicorn_worker.UvicornH11Worker"  # the other parser takes headers of any size
keepalive = connections.IDLE_SECONDS
control_socket_disable = True  # replicas on one host would all take the same one


def post_worker_init(worker: Any) -> None:
    from components.server.process import tune_process

    tune_process()
    if isinstance(worker, UvicornWorker):  # `app:server` is a WSGI application, as others expect
        worker.wsgi = connections.AsgiApp(worker.wsgi)
        for listener in worker.sockets:
            connections.tune_listener(listener)
