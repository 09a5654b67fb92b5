"""gunicorn reads this from the working directory."""

import os

from components.server import connections

workers = int(os.environ.get("WEB_CONCURRENCY", "2"))
worker_class = "components.server.gunicorn_worker.Worker"
threads = connections.THREADS
keepalive = connections.IDLE_SECONDS
worker_connections = connections.MOST_CONNECTIONS
limit_request_line = 8190  # the most that gunicorn allows, and just above our limit on links
control_socket_disable = True  # replicas on one host would all take the same one


def post_worker_init(_: object) -> None:
    from components.server.process import tune_process

    tune_process()
