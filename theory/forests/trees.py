"""Grow scikit-learn's regression trees a few at a time, each on its own sample of the rows."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from theory.checks import one_of, scalar, whole
from theory.forests.pairs import FEWEST_ROWS, OutOfBag, TooFewRows, by_pairs
from theory.types import Array

SAMPLINGS = ("random", "bootstrap")
_SEEDS = np.iinfo(np.int32).max


@dataclass(frozen=True)
class Recipe:
    """How each tree is made. It draws (1 − c)p of the p rows, with repeats in a bootstrap."""

    test_fraction: float = 0.0
    sampling: str = "random"
    leaf_size: int = 1
    split_features: int | None = None  # how many are tried at each split; None for all
    seed: int = 0
    depth: int | None = None  # None for no limit

    def __post_init__(self) -> None:
        features = self.split_features
        vars(self).update(
            test_fraction=scalar("test_fraction", self.test_fraction, 1),
            sampling=one_of("sampling", self.sampling, SAMPLINGS),
            leaf_size=whole("leaf_size", self.leaf_size, 1),
            split_features=None if features is None else whole("split_features", features, 1),
            seed=whole("seed", self.seed, 0, 2**32 - 1),
            depth=None if self.depth is None else whole("depth", self.depth, 1),
        )

    def draws(self, rows: int) -> int:
        """How many rows a tree draws: at least one."""
        return max(1, rows - int(self.test_fraction * rows + 0.5))


@dataclass(frozen=True)
class Trees:
    """What some trees predict, with a row for each tree."""

    counts: NDArray[np.int32]  # how often it drew each training row
    fitted: Array  # its outputs on all training rows
    outputs: Array  # its outputs on the other points

    @property
    def seen(self) -> NDArray[np.bool_]:
        return self.counts > 0

    @staticmethod
    def joined(parts: Sequence["Trees"]) -> "Trees":
        return Trees(
            np.concatenate([part.counts for part in parts]),
            np.concatenate([part.fitted for part in parts]),
            np.concatenate([part.outputs for part in parts]),
        )

    def out_of_bag(self, y: Array) -> OutOfBag:
        """Raises `TooFewRows` if pairs of trees share too few unseen rows."""
        return by_pairs(zip(self.fitted - y, self.seen, strict=True))

    def out_of_bag_errors(self, y: ArrayLike) -> Array:
        """The usual out-of-bag error of the first 1, 2, … trees, or NaN where it has too few rows.

        Each row is predicted by the trees that did not draw it, and is skipped if all did.
        """
        unseen = ~self.seen
        voters = unseen.cumsum(axis=0)
        misses = ((self.fitted - np.asarray(y)) * unseen).cumsum(axis=0) / np.maximum(voters, 1)
        rows = np.count_nonzero(voters, axis=1)
        return np.asarray((misses**2).sum(axis=1) / np.where(rows < FEWEST_ROWS, np.nan, rows))


def grow(
    recipe: Recipe,
    X: Array,
    y: ArrayLike,
    members: range,
    points: Array | None = None,
    groups: NDArray[np.intp] | None = None,
) -> Trees:
    """The trees with the numbers `members`, from finite `X` and `y` that the caller has checked.

    A tree depends only on the recipe and its number, and a larger c takes rows away from its
    sample. Seeds are drawn as scikit-learn draws them, so these are the very trees of its
    `RandomForestRegressor` (for a bootstrap) or `BaggingRegressor` with that `random_state`.
    With `groups`, numbered from 0, a tree draws whole groups in place of rows. A `y` with several
    columns gives outputs with as many.
    """
    from sklearn import config_context
    from sklearn.tree import DecisionTreeRegressor
    from sklearn.utils.random import sample_without_replacement

    rows = len(X)
    groups = np.arange(rows) if groups is None else groups
    pool = int(groups.max()) + 1
    draws = recipe.draws(pool)
    everywhere = np.ascontiguousarray(X if points is None else np.vstack([X, points]), np.float32)
    target = np.ascontiguousarray(y, np.float64)
    samples = np.empty((len(members), rows), dtype=np.int32)
    outputs = np.empty((len(members), len(everywhere), *target.shape[1:]))
    # Making a generator, or checking the arguments, takes as long as growing a small tree.
    random = np.random.RandomState(recipe.seed)
    seeds = random.randint(_SEEDS, size=members.stop)[members]
    tree = DecisionTreeRegressor(
        max_depth=recipe.depth,
        min_samples_leaf=recipe.leaf_size,
        max_features=recipe.split_features,
        random_state=random,
    )
    with config_context(skip_parameter_validation=True, assume_finite=True):
        for k, seed in enumerate(seeds):
            random.seed(seed)
            if recipe.sampling == "bootstrap":
                drawn = random.randint(0, pool, draws)
            else:
                drawn = sample_without_replacement(pool, draws, random_state=random)
                random.seed(seed)
                seed = random.randint(_SEEDS)
            random.seed(seed)
            counts = np.bincount(drawn, minlength=pool)[groups]
            tree.fit(everywhere[:rows], target, counts.astype(np.float64), check_input=False)
            samples[k] = counts
            outputs[k] = tree.tree_.predict(everywhere).reshape(outputs.shape[1:])
    return Trees(samples, outputs[:, :rows], outputs[:, rows:])


def forecast_grid(
    recipe: Recipe,
    X: Array,
    y: Array,
    test_fractions: Iterable[float],
    members: int = 10,
    groups: NDArray[np.intp] | None = None,
) -> list[OutOfBag | None]:
    """For each c, the errors at every K from `members` trees; None if too few rows are unseen."""
    found: list[OutOfBag | None] = []
    for c in test_fractions:
        trees = grow(replace(recipe, test_fraction=c), X, y, range(members), groups=groups)
        try:
            found.append(trees.out_of_bag(y))
        except TooFewRows:
            found.append(None)
    return found


def tree_cost(recipe: Recipe, rows: int, columns: int, points: int = 0, targets: int = 1) -> float:
    """Roughly the seconds that `grow` takes for one tree."""
    draws = recipe.draws(rows)
    depth = math.log2(2 + draws / recipe.leaf_size)
    tried = min(recipe.split_features or columns, columns) * (0.95 + 0.05 * targets)
    return (
        3e-4 + 1e-8 * tried * draws * math.log2(2 + draws) * depth + 1e-8 * (rows + points) * depth
    )
