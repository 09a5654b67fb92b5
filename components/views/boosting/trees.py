"""The same trees on the same dots, boosted and bagged, after every number of rounds."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from components.framework.point_edits import Edits, Points
from components.views.boosting.settings import Settings
from components.views.shared import dots
from theory import forests
from theory.types import Array

INPUTS = np.linspace(0, 1, 1001)  # fine enough to show a step around a single dot
TRUTH = np.sin(2 * np.pi * INPUTS)


@dataclass(frozen=True)
class Stages:
    """Row m has an ensemble of m trees. Without a tree, it answers with the mean label."""

    fitted: Array  # its outputs at the dots
    outputs: Array  # and at INPUTS
    training: Array  # errors
    test: Array  # on new noisy labels, so that the two compare


@dataclass(frozen=True)
class Contest:
    points: Points
    boosted: Stages
    bagged: Stages
    corrections: Array  # each boosted tree's outputs at INPUTS, before the learning rate


def contest(s: Settings) -> Contest:
    return _contest(s.noise, s.seed, s.edits, s.depth, s.rate, s.last_round)


def seconds(s: Settings) -> float:
    return 0.003 + 6e-4 * s.last_round


@lru_cache(maxsize=8)  # up to 12 MB each, and a tenth of that within the slider's range
def _contest(noise: float, seed: int, edits: Edits, depth: int, rate: float, last: int) -> Contest:
    points = dots.dealt(noise, seed, edits).points
    x, y = points.at.T
    X, everywhere = x[:, None], np.append(x, INPUTS)[:, None]

    def stages(rows: Array) -> Stages:
        rows = np.vstack([np.full(len(everywhere), y.mean()), rows])
        fitted, outputs = np.hsplit(rows, [len(x)])
        training, test = ((fitted - y) ** 2).mean(axis=1), ((outputs - TRUTH) ** 2).mean(axis=1)
        return Stages(fitted, outputs, training, test + noise)

    corrections = forests.boost(X, y, everywhere, last, depth, rate, seed)
    recipe = forests.Recipe(sampling="bootstrap", seed=seed, depth=depth)
    forest = forests.grow(recipe, X, y, range(last), everywhere).outputs
    return Contest(
        points,
        stages(y.mean() + rate * corrections.cumsum(axis=0)),
        stages(forest.cumsum(axis=0) / np.arange(1, last + 1)[:, None]),
        corrections[:, len(x) :],
    )
