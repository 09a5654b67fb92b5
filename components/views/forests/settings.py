"""The forest's parameters, and what they describe."""

from dataclasses import replace

import numpy as np

from components.framework import linear
from components.framework.parameters import Choice, Number, by_ratio, evenly
from components.framework.results import Axis
from components.framework.view import Refusal
from components.jobs.scheduler import slices
from components.views.shared import plots
from components.views.shared.plane import PIXELS, PlaneSettings, least_error
from theory import forests
from theory.networks import TEST_POINTS
from theory.types import Array

MAX_FOREST_SECONDS = 0.15  # a forest is grown in one step, so that its plots change together


class Settings(PlaneSettings):
    size = replace(
        linear.FINITE_SIZE,
        name="Trees",
        default=30,
        high=100,
        stops=by_ratio(1, 100, whole=True),
        help="How many trees are averaged.",
    )
    test_fraction = replace(
        linear.HELD_OUT,
        default=0.5,
        high=0.99,
        stops=(*evenly(0, 0.95, 0.05), 0.97, 0.99),
        help="A tree draws 1 − c of the points.",
    )
    sampling = replace(
        linear.SAMPLING,
        help="Bagging can draw a point twice.",
        options={key: linear.SAMPLING.options[key] for key in ("random", "bootstrap")},
    )
    leaf_size = Number(
        key="leaf",
        name="Leaf size",
        default=1,
        low=1,
        high=100,
        whole=True,
        help="Large leaves make trees cautious.",
        stops=by_ratio(1, 100, whole=True),
    )
    split_features = Choice(
        key="split_features",
        name="Inputs tried",
        default="2",
        help="At each branch of a tree, drawn at random.",
        options={"2": "Both", "1": "One"},
    )
    tree_seed = replace(
        PlaneSettings.seed,
        key="tree_seed",
        name="Trees’ seed",
        follows="seed",
        help="Draws each tree’s points and features.",
    )

    @property
    def recipe(self) -> forests.Recipe:
        features = int(self.split_features)
        return forests.Recipe(
            self.test_fraction, self.sampling, self.leaf_size, features, self.tree_seed
        )


def forest_seconds(s: Settings, points: int) -> float:
    """A rough cost of growing the forest, and of its outputs at so many points."""
    return s.size * forests.tree_cost(s.recipe, s.most_points, 2, points)


def grow_in_slices(s: Settings, points: Array) -> forests.Trees:
    plan, (inputs, labels, *_) = s.recipe, s.data
    each = forests.tree_cost(plan, s.point_count, 2, len(points))
    parts = [
        forests.grow(plan, inputs, labels, range(at, at + count), points)
        for at, count in slices(s.size, each)
    ]
    return forests.Trees.joined(parts)


def error_axis(s: Settings) -> Axis:
    # A deep tree repeats the noise of one label, which doubles the least possible error.
    top = np.ceil(20 * least_error(s.task) + 1.2) / 10
    return plots.error_axis(0, max(top, 0.4), plots.NOISY_TEST_ERROR)


def check(s: Settings) -> Refusal | None:
    """The cost is that of the deepest trees, so that no drag of c or the leaf size is refused."""
    each = forests.tree_cost(forests.Recipe(), s.most_points, 2, TEST_POINTS + len(PIXELS))
    most = int(MAX_FOREST_SECONDS / each)
    if s.size <= most:
        return None
    return Refusal(
        (Settings.points, Settings.size),
        f"{s.size} trees on {s.most_points:,} points would take too long to follow the sliders. "
        f"With that many points, use at most {most} trees.",
    )
