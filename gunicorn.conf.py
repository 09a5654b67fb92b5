"""gunicorn reads this from the working directory."""

import os

workers = int(os.environ.get("WEB_CONCURRENCY", "2"))
threads = 12  # more than slow work can occupy, so some are always free for the sliders
keepalive = 75  # longer than a proxy's, so that the proxy closes idle connections first
worker_connections = 2000
limit_request_line = 8190  # the most that gunicorn allows, and just above our limit on links


def post_worker_init(_: object) -> None:
    from components.server.process import tune_process

    tune_process()
