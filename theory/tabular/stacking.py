"""Choose a blend's weights from the error matrices of its folds. No row is needed here."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from theory.types import Array
from theory.weights import optimal_weights

NEARLY_ALL = 0.95  # of the gain over the best single model


@dataclass(frozen=True)
class Folds:
    products: (
        Array  # (folds, models, models): two models' errors, multiplied and summed over a fold
    )
    ordered: bool  # the folds are in time order, with the latest first

    @cached_property
    def total(self) -> Array:
        return np.asarray(self.products.sum(axis=0))

    @cached_property
    def optimal(self) -> Array:
        return optimal_weights(self.total)

    @property
    def best_model(self) -> int:
        return int(np.argmin(self.total.diagonal()))

    @cached_property
    def held_out(self) -> list[tuple[Array, "Folds"]]:
        """Each fold that can judge, with the others, which choose the weights for it."""
        judging = range(1 if self.ordered else len(self.products))
        others = (Folds(np.delete(self.products, f, axis=0), self.ordered) for f in judging)
        return list(zip(self.products, others, strict=False))

    @cached_property
    def trust(self) -> float:
        """The share of the way from equal to optimal weights that has the least held-out error."""
        gain = size = 0.0
        for judge, others in self.held_out:
            step = others.optimal - 1 / len(judge)
            gain -= float(judge.mean(axis=0) @ step)
            size += _error(judge, step)
        return min(max(gain / size, 0), 1) if size > 0 else 1

    def trust_without(self, others: "Folds") -> float:
        """One fold cannot hold out another, so of two folds both choose this one number."""
        return others.trust if len(others.products) > 1 else self.trust

    def shortlist(self) -> tuple[int, ...]:
        """The fewest models that keep nearly all of the advised weights' held-out gain."""
        judges = [(m, others, self.trust_without(others)) for m, others in self.held_out]
        alone = sum(m[others.best_model, others.best_model] for m, others, _ in judges)
        every = sum(_error(m, shrunk(others.optimal, trust)) for m, others, trust in judges)
        enough, size = every + (1 - NEARLY_ALL) * max(alone - every, 0), 0
        for chosen in zip(*(_growing(others.total) for _, others, _ in judges), strict=True):
            size += 1
            errors = (
                _error(m[np.ix_(models, models)], shrunk(weights, trust))
                for (m, _, trust), (models, weights) in zip(judges, chosen, strict=True)
            )
            if sum(errors) <= enough * (1 + 1e-9):
                break
        return tuple(next(islice(_growing(self.total), size - 1, None))[0])


def shrunk(weights: Array, trust: float) -> Array:
    return trust * weights + (1 - trust) / len(weights)


def _error(matrix: Array, weights: Array) -> float:
    return float(weights @ matrix @ weights)


def _growing(matrix: Array) -> Iterator[tuple[list[int], Array]]:
    """From the best model on, add the one that helps most; give the models and their weights."""
    own, models = matrix.diagonal(), [int(np.argmin(matrix.diagonal()))]
    while True:
        weights = optimal_weights(matrix[np.ix_(models, models)])
        yield models, weights
        if len(models) == len(matrix):
            return
        with_blend = matrix[:, models] @ weights
        error = weights @ with_blend[models]
        # Squared, this is what the best mix of the blend and one more model takes off the error.
        helps = (error - with_blend) / np.sqrt(np.maximum(error - 2 * with_blend + own, 1e-300))
        helps[models] = -np.inf
        models = [*models, int(np.argmax(helps))]
