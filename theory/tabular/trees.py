"""Bagged regression trees on a table: forecast from the rows that they did not see, and checked."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from theory import forests
from theory.checks import ensemble_size, scalar, whole
from theory.classes import Task
from theory.copies import numbered
from theory.tabular.arguments import examples
from theory.tabular.checking import Check, as_given, misses_of, mistakes_of, most_students
from theory.tabular.estimate import Estimate, Outlier, mean_of, outlier, paired_gain
from theory.tabular.forecasting import forecast_with_spread
from theory.tabular.groups import earlier_rows, independent, split
from theory.tabular.inputs import Inputs
from theory.tabular.ridge import RidgePath
from theory.tabular.tuning import CLOSE_ENOUGH, best_single_ridge
from theory.types import Array, Rows

MIN_TREE_ROWS = 30  # three quarters of them still give an estimate out of bag
FRACTIONS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)
PILOT_TREES = 20  # grown at each of the fractions
SPLIT_FEATURES = 100  # the most columns that a split tries
TREE_SECONDS = 0.03  # for one tree on all the rows that are used
MAX_HELD_OUT = 2_000


@dataclass(frozen=True)
class TreeForecast:
    """Mean squared errors at some test fractions. Those between them are interpolated."""

    rows: int  # that were used; fewer than the table has if the work was capped
    fractions: tuple[float, ...]
    members: tuple[float, ...]  # ε_kk, of one tree
    limits: tuple[float, ...]  # ε_kl, of infinitely many

    def error(self, test_fraction: ArrayLike, size: ArrayLike) -> Array:
        """NaN below the first fraction, where pairs of trees share too few unseen rows."""
        one, limit = (
            np.interp(np.asarray(test_fraction, float), self.fractions, errors, left=np.nan)
            for errors in (self.members, self.limits)
        )
        return np.asarray(limit + (one - limit) / np.asarray(size, float))

    def best_fraction(self, size: float) -> float:
        return self.fractions[int(np.argmin(self.error(self.fractions, size)))]

    def enough(self, test_fraction: float) -> float:
        """The fewest trees within 1% of infinitely many: a whole number, or `inf`."""
        one, limit = self.error(test_fraction, [1, math.inf])
        if one <= limit * (1 + CLOSE_ENOUGH):
            return 1
        return math.ceil((one / limit - 1) / CLOSE_ENOUGH) if limit > 1e-12 * one else math.inf


def forecast_trees(
    X: ArrayLike,
    y: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    ordered: bool = False,
    task: Task = "auto",
) -> TreeForecast:
    """Grow 20 full trees at each test fraction, on a random part of the rows if they are many.

    A tree draws whole groups. Of `ordered` rows, those that a check holds out are not used.
    """
    table, target, labels, _ = examples(X, y, groups, MIN_TREE_ROWS, task)
    recipe = _recipe(table)
    rows = np.random.default_rng(0).permutation(earlier_rows(labels) if ordered else len(target))
    rows = rows[: _affordable(recipe, len(rows), table.shape[1], target.shape[1])]
    inputs, unit = _scaled(table[rows], len(rows)), target[rows].std() or 1
    scaled = (target[rows] - target[rows].mean()) / unit
    grid = forests.forecast_grid(
        recipe, inputs, scaled, FRACTIONS, PILOT_TREES, numbered(labels[rows])
    )
    known = {c: found for c, found in zip(FRACTIONS, grid, strict=True) if found}
    members, limits = (
        tuple(float(unit**2 * found.error(size)) for found in known.values())
        for size in (1, math.inf)
    )
    return TreeForecast(len(rows), tuple(known), members, limits)


def check_trees(
    X: ArrayLike,
    y: ArrayLike,
    test_fraction: float,
    size: float,
    seed: int = 0,
    *,
    groups: ArrayLike | None = None,
    ordered: bool = False,
    task: Task = "auto",
) -> Check:
    """Hold out the same quarter as `check` does, and grow up to 200 trees on the other rows.

    Of a large table only a random part is used, by the trees and their rivals alike.
    """
    table, target, labels, has_classes = examples(X, y, groups, MIN_TREE_ROWS, task)
    fraction, size = scalar("test_fraction", test_fraction, 1), ensemble_size("size", size)
    held_out, training = split(np.random.default_rng(whole("seed", seed, 0)), labels, ordered)
    whole_tree = replace(_recipe(table), seed=seed % 2**32)
    recipe = replace(whole_tree, test_fraction=fraction)
    training = training[: _affordable(whole_tree, len(training), table.shape[1], target.shape[1])]
    held_out, trained_size = held_out[:MAX_HELD_OUT], int(min(size, most_students(target)))

    known, new = np.split(_scaled(table[np.r_[training, held_out]], len(training)), [len(training)])
    level, unit = target[training].mean(), target[training].std() or 1
    taught, truth = (target[training] - level) / unit, (target[held_out] - level) / unit
    drawn, apart = numbered(labels[training]), independent(labels[held_out], ordered)
    trees = forests.grow(recipe, known, taught, range(max(trained_size, PILOT_TREES)), new, drawn)
    misses = unit * (trees.outputs[:trained_size] - truth)
    single = unit * (forests.grow(whole_tree, known, taught, range(1), new).outputs[0] - truth)

    inputs = Inputs(table, training)
    path = RidgePath(inputs, target, training)
    by_decay, _ = forecast_with_spread(inputs, target, training, labels, path)
    decay = best_single_ridge(by_decay).weight_decay
    of_ridge, _ = misses_of([path.fit(decay)], inputs, target, held_out)
    every = np.array([misses.mean(axis=0), single, of_ridge, unit * (taught.mean(axis=0) - truth)])
    ensemble, alone, ridge, mean = (every**2).sum(axis=-1)
    forecast, in_training = (
        (None, None) if ordered else _out_of_bag(trees, taught, unit, trained_size, training, drawn)
    )
    worst = outlier(held_out[ensemble.argmax()], ensemble.max(), ensemble.sum(), len(held_out))
    return Check(
        weight_decay=None,
        test_fraction=fraction,
        size=size,
        trained_size=trained_size,
        training_rows=len(training),
        student_rows=round(trees.seen.sum(axis=1).mean()),
        held_out_rows=len(held_out),
        unused_rows=len(target) - len(training) - len(held_out),
        ordered=ordered,
        forecast=forecast,
        outlier=None if has_classes else worst or in_training,
        ensemble=mean_of(ensemble, apart),
        members=mean_of((misses**2).sum(axis=-1).mean(axis=0), apart),
        one_student=mean_of(alone, apart),
        single_ridge=mean_of(ridge, apart),
        single_ridge_weight_decay=decay,
        plain_mean=mean_of(mean, apart),
        gain_over_one_student=paired_gain(alone, ensemble, apart),
        gain_over_single_ridge=paired_gain(ridge, ensemble, apart),
        gain_over_plain_mean=paired_gain(mean, ensemble, apart),
        mistakes=mistakes_of(every, target[held_out], apart) if has_classes else None,
        held_out=held_out,
        predictions=as_given(target[held_out] + every[0]),
    )


def _out_of_bag(
    trees: forests.Trees, y: Array, unit: float, size: int, rows: Rows, groups: Rows
) -> tuple[Estimate | None, Outlier | None]:
    """The forecast with a standard error, which needs each row's part in it."""
    try:
        value = unit**2 * float(trees.out_of_bag(y).error(size))
    except forests.TooFewRows:
        return None, None
    counted = (~trees.seen).sum(axis=0) >= 2
    misses = unit * np.where(trees.seen[..., None], np.nan, trees.fitted - y)[:, counted]
    parts = np.nanmean(misses**2, axis=0) - np.nanvar(misses, axis=0, ddof=1) * (1 - 1 / size)
    parts = parts.sum(axis=-1)
    worst = outlier(rows[counted][parts.argmax()], parts.max(), np.abs(parts).sum(), len(parts))
    return Estimate(value, mean_of(parts, groups[counted]).standard_error), worst


def _recipe(table: Array) -> forests.Recipe:
    return forests.Recipe(split_features=min(table.shape[1], SPLIT_FEATURES))


def _affordable(recipe: forests.Recipe, rows: int, columns: int, targets: int) -> int:
    while forests.tree_cost(recipe, rows, columns, targets=targets) > TREE_SECONDS and rows > 100:
        rows = (rows * 9 // 10) // 50 * 50
    return rows


def _scaled(table: Array, training: int) -> Array:
    """Trees split in single precision, which large offsets or tiny units would defeat."""
    centred = table - np.median(table[:training], axis=0)
    spread = np.median(np.abs(centred[:training]), axis=0)
    spread = np.where(spread > 0, spread, np.abs(centred[:training]).max(axis=0))
    return np.asarray(np.clip(centred / np.maximum(spread, 1e-200), -1e30, 1e30))
