"""One slider update on the server, as a multiple of an empty Dash callback."""

import json
import statistics
import time
from collections.abc import Iterator

from dash import Dash, Input, Output, dcc, html

from app import server
from benchmarks.timing import Target, versus
from tests.support.lanes import envelope

LIMITS = {
    "large-ensemble": 5,
    "learning-noise": 15,
    "weights": 15,
    "two-groups": 15,
    "builder": 15,
    "landscape": 10,
}
HEADERS = {"Content-Type": "application/json", "Accept-Encoding": "gzip, deflate, br, zstd"}


def empty_app() -> Dash:
    app = Dash(__name__)
    app.layout = html.Div([dcc.Store("update-request"), dcc.Store("update-reply")])
    app.callback(Output("update-reply", "data"), Input("update-request", "data"))(lambda _: None)
    return app


def run() -> Iterator[Target]:
    clients = server.test_client(), empty_app().server.test_client()
    for view, limit in LIMITS.items():
        times: tuple[list[float], list[float]] = [], []
        for step in range(400):  # a new value each time, so nothing can be remembered
            request = {
                "view": view,
                "link": "",
                "changes": {"alpha": str(0.8 + step / 1000)},
                "students": 4,
            }
            body = json.dumps(envelope("update", request))
            # Each side runs in bursts, so that neither finds its caches cleared by the other.
            for client, taken in zip(clients, times, strict=True):
                for _ in range(2):
                    start = time.perf_counter()
                    reply = client.post("/_dash-update-component", data=body, headers=HEADERS)
                    seconds = time.perf_counter() - start
                assert reply.status_code == 200
                taken.append(seconds)
        ours, empty = map(statistics.median, times)
        yield Target(
            f"/{view}, over an empty callback", ours / empty, versus(ours, empty), at_most=limit
        )
