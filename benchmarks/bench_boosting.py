"""The updates of /boosting, against plain scikit-learn."""

import itertools
from collections.abc import Iterator
from unittest.mock import patch

import numpy as np
from flask.testing import FlaskClient
from sklearn.tree import DecisionTreeRegressor

from benchmarks.timing import Target, fastest, versus
from components.server.factory import create_app
from components.server.process import tune_process
from components.views.boosting.settings import LAST_ROUNDS
from components.views.boosting.trees import INPUTS
from tests.support.channels import ask, set_to
from theory.simulation.curve_fits import TYPICAL_SEED, draw_noisy_curve

DOTS = draw_noisy_curve(0.2, 1, TYPICAL_SEED)
ROUNDS = LAST_ROUNDS[0]
FRESH = itertools.count(1)  # never the same twice, so the cache is no help


def update(client: FlaskClient, link: str, **texts: str) -> None:
    link = ask(client, "update", view="boosting", link=link, intents=set_to(texts))["link"]
    assert ask(client, "work", view="boosting", link=link, job="trees")["done"]


def bare_trees(depth: int) -> None:
    """The boosted and the bagged ones, each evaluated where the page evaluates it."""
    X, rng, left = DOTS.x[:, None], np.random.default_rng(0), DOTS.y - DOTS.y.mean()
    everywhere = np.append(DOTS.x, INPUTS)[:, None]
    for _ in range(ROUNDS):
        tree = DecisionTreeRegressor(max_depth=depth).fit(X, left)
        left = left - 0.5 * tree.predict(everywhere)[: len(X)]
        rows = rng.integers(len(X), size=len(X))
        DecisionTreeRegressor(max_depth=depth).fit(X[rows], DOTS.y[rows]).predict(everywhere)


def run() -> Iterator[Target]:
    tune_process()
    client = create_app().server.test_client()

    update(client, "")
    fit = DecisionTreeRegressor.fit
    with patch.object(DecisionTreeRegressor, "fit", autospec=True, side_effect=fit) as fits:
        for m in range(ROUNDS + 1):
            update(client, "", rounds=str(m))
        moving = fits.call_count
        update(client, "", depth="2")
    assert fits.call_count > moving, "the count must see the trees of a new depth"
    detail = f"a change of depth fits {fits.call_count - moving}"
    yield Target("trees fitted over all of the round's slider", moving, detail, at_most=0)

    depth, point, bare = fastest(
        lambda: update(client, f"seed={next(FRESH)}", depth="3"),
        lambda: update(client, "depth=3", edits=f"move7_0.2_{next(FRESH) / 1000}"),
        lambda: bare_trees(3),
        rounds=30,
    )
    for work, ours in (("a change of depth", depth), ("a moved point", point)):
        yield Target(f"{work}, over its bare trees", ours / bare, versus(ours, bare), at_most=1.5)
