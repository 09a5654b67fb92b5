"""The forest view and the out-of-bag forecast, against plain scikit-learn."""

import itertools
import statistics
import threading
import time
from collections.abc import Iterator

import numpy as np
from flask.testing import FlaskClient
from sklearn.datasets import load_diabetes
from sklearn.ensemble import RandomForestRegressor
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.tree import DecisionTreeRegressor

from benchmarks.timing import Target, fastest, versus
from components.server.factory import create_app
from components.server.process import tune_process
from components.views.forests.hold_out import SHARES
from components.views.shared.plane import PIXELS
from tests.support.channels import ask, set_to
from theory import forests, networks

HEADERS = {"Accept-Encoding": "gzip, deflate, br, zstd"}
SEEDS = itertools.count(1)  # never the same twice, so the cache is no help
DATA = networks.draw_data(networks.Task())


def update(client: FlaskClient, hold_out: bool) -> None:
    """A new forest at the defaults, and perhaps every step of its curves against c."""
    intents = set_to({"tree_seed": str(next(SEEDS))})
    link = ask(client, "update", view="forests", link="", intents=intents)["link"]
    # The forest's reply is the only large one, so it pays for compression.
    request = {"view": "forests", "link": link, "job": "forest"}
    assert len(client.post("/api/work", json=request, headers=HEADERS).data) > 5000
    step = {"done": not hold_out, "progress": None}
    while not step["done"]:
        step = ask(client, "work", **request | {"job": "hold-out", "progress": step["progress"]})


def bare_trees(c: float, points: np.ndarray) -> None:
    rng = np.random.default_rng(0)
    for _ in range(30):
        rows = rng.permutation(200)[: round(200 * (1 - c))]
        tree = DecisionTreeRegressor().fit(DATA.train_inputs[rows], DATA.train_labels[rows])
        tree.predict(points)


def updates(client: FlaskClient) -> Iterator[Target]:
    everywhere = np.concatenate([DATA.train_inputs, DATA.test_inputs, PIXELS])
    ours, bare = fastest(
        lambda: update(client, hold_out=False), lambda: bare_trees(0.5, everywhere), rounds=30
    )
    yield Target("a new map, over its bare trees", ours / bare, versus(ours, bare), at_most=1.5)
    ours, bare = fastest(
        lambda: update(client, hold_out=True),
        lambda: [bare_trees(0.5, everywhere), *(bare_trees(c, DATA.test_inputs) for c in SHARES)],
        rounds=5,
    )
    yield Target("with Fig. 1 for trees", ours / bare, versus(ours, bare), at_most=1.5)


def drags(client: FlaskClient, other: FlaskClient) -> Iterator[Target]:
    def median_move() -> float:
        times = []
        for _ in range(150):
            intents, start = set_to({"alpha": str(1 + next(SEEDS) / 1e4)}), time.perf_counter()
            ask(client, "update", view="large-ensemble", link="", intents=intents)
            times.append(time.perf_counter() - start)
            time.sleep(0.01)
        return statistics.median(times)

    def keep_growing() -> None:
        while not stop.is_set():
            update(other, hold_out=True)

    alone, stop = median_move(), threading.Event()
    grower = threading.Thread(target=keep_growing)
    grower.start()
    try:
        beside = median_move()
    finally:
        stop.set()
        grower.join()
    work = "a slider's move while forests grow, over one alone"
    yield Target(work, beside / alone, versus(beside, alone), at_most=2)


def choosing() -> Iterator[Target]:
    X, y = load_diabetes(return_X_y=True)
    sizes, shares = [10, 25, 50, 100, 200], [0, 0.2, 0.4, 0.6, 0.8]
    recipe = forests.Recipe(sampling="bootstrap")
    grid = {"n_estimators": sizes, "max_samples": [1.0 - c for c in shares]}
    search = GridSearchCV(
        RandomForestRegressor(), grid, scoring="neg_mean_squared_error", cv=KFold(5), refit=False
    )
    (ours,) = fastest(
        lambda: np.argmin([one.error(sizes) for one in forests.forecast_grid(recipe, X, y, shares)])
    )
    (theirs,) = fastest(lambda: search.fit(X, y), rounds=1)
    work = "choosing K and c, faster than 5-fold cross-validation"
    yield Target(work, theirs / ours, versus(ours, theirs), at_least=20)


def run() -> Iterator[Target]:
    tune_process()
    server = create_app().server
    yield from updates(server.test_client())
    yield from drags(server.test_client(), server.test_client())
    yield from choosing()
