"""One slider update on the server, as a multiple of an empty Dash callback."""

import json
import statistics
import time
from collections.abc import Iterator

import numpy as np
from dash import Dash, Input, Output, dcc, html
from flask.testing import FlaskClient

from app import server
from benchmarks.timing import Target, versus
from components.server.process import tune_process
from tests.support.channels import envelope, set_to

LIMITS = {
    "large-ensemble": 5,
    "learning-noise": 15,
    "weights": 15,
    "two-groups": 15,
    "builder": 15,
    "landscape": 10,
    "vote": 12,
    "uncertainty": 12,
    "uncertainty#sigma2": 12,  # α leaves the curves through the dots as they are
    "derivation": 15,
    "explore": 15,
    "explore?x=sigma2&y=c&show=gain&tune=lambda&T=0.1": 100,
}
HEADERS = {"Content-Type": "application/json", "Accept-Encoding": "gzip, deflate, br, zstd"}


def empty_app() -> Dash:
    app = Dash(__name__)
    app.layout = html.Div([dcc.Store("update-request"), dcc.Store("update-reply")])
    wiring = Output("update-reply", "data"), Input("update-request", "data")
    app.callback(*wiring, api_endpoint="/api/update")(lambda **_: None)
    app.setup_apis()
    return app


def timed_update(client: FlaskClient, view: str, value: float) -> float:
    """It drags α, or the key after a #."""
    address, _, key = view.partition("#")
    name, _, link = address.partition("?")
    request = {
        "view": name,
        "link": link,
        "intents": set_to({key or "alpha": str(value)}),
    }
    body, start = json.dumps(envelope("update", request)), time.perf_counter()
    reply = client.post("/api/update", data=body, headers=HEADERS)
    assert reply.status_code == 200
    return time.perf_counter() - start


def run() -> Iterator[Target]:
    tune_process()
    clients = server.test_client(), empty_app().server.test_client()
    for view, limit in LIMITS.items():
        times: tuple[list[float], list[float]] = [], []
        values = iter(np.linspace(0.8, 1.2, 1600))  # never the same twice, so the cache is no help
        for _ in range(400 if limit < 100 else 60):
            # The second of two requests is timed, so neither side pays for the other's traces.
            for client, taken in zip(clients, times, strict=True):
                seconds = [timed_update(client, view, next(values)) for _ in range(2)]
                taken.append(seconds[1])
        ours, empty = map(statistics.median, times)
        yield Target(
            f"/{view}, over an empty callback", ours / empty, versus(ours, empty), at_most=limit
        )
