"""A first visit to /claims, through Flask's test client and with nothing cached."""

import time
from collections.abc import Iterator
from dataclasses import replace
from unittest.mock import patch

from benchmarks.timing import Target, versus
from components.server.factory import create_app
from components.views.claims.network_claims import RUNS, SEEDS
from tests.support.channels import ask
from theory import networks


def plainly() -> float:
    """Seconds to train every run for every seed, on all the points and with NumPy's own tanh."""
    start = time.perf_counter()
    with patch("theory.networks.layers.LACKS_AVX_512", False):
        for seed in range(SEEDS):
            data = networks.draw_data(networks.Task(seed=seed))
            for changes, epochs in RUNS.values():
                plan = replace(networks.Recipe(init_seed=seed), **changes | {"test_fraction": 0})
                first = networks.start(plan)
                networks.train(plan, data.train_inputs, data.train_labels, first, epochs)
    return time.perf_counter() - start


def run() -> Iterator[Target]:
    client, start = create_app().server.test_client(), time.perf_counter()
    assert "hold" in ask(client, "open", path="claims", query="")["state"]["scene"]["sentence"]
    first = time.perf_counter() - start
    step = {"done": False, "progress": None}
    while not step["done"]:
        step = ask(
            client, "work", view="claims", link="", job="networks", progress=step["progress"]
        )
    rest, baseline = time.perf_counter() - start - first, plainly()
    work = "over training every run plainly"
    yield Target(
        f"the first verdicts, {work}", first / baseline, versus(first, baseline), at_most=0.05
    )
    yield Target(f"the rest, {work}", rest / baseline, versus(rest, baseline), at_most=1 / 3)
