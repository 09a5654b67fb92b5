"""Standardized inputs, served in blocks so that a large table is never copied whole."""

from collections.abc import Iterator

import numpy as np

from theory.types import Array, Rows

BLOCK_CELLS = 250_000
FARTHEST = 1e20  # standard deviations; keeps the errors on wild held-out rows finite


class Inputs:
    """The N varying columns of X, with mean 0 and variance 1/N on the training rows."""

    def __init__(self, X: Array, training: Rows) -> None:
        self._X, self.columns = X, X.shape[1]
        self._block_rows = max(256, BLOCK_CELLS // max(self.columns, 256))
        # Measuring from one row makes constant columns exactly 0, and large offsets harmless.
        self._origin = X[training[0]]
        pieces = list(self.pieces(training))
        reach = np.max([np.abs(self._shifted(rows)).max(axis=0) for rows in pieces], axis=0)
        varies = reach > 1e-200
        reach[~varies] = 1
        width = max(1, int(varies.sum()))
        total = np.sum([self._shifted(rows).sum(axis=0) for rows in pieces], axis=0)
        self._mean = total / len(training)
        squares = np.sum(
            [(((self._shifted(rows) - self._mean) / reach) ** 2).sum(axis=0) for rows in pieces],
            axis=0,
        )
        spread = reach * np.sqrt(squares * width / len(training))
        self._factor = np.divide(1, spread, out=np.zeros_like(spread), where=varies)

    def pieces(self, rows: Rows) -> Iterator[Rows]:
        """`rows`, cut into runs short enough to hold in memory."""
        for start in range(0, len(rows), self._block_rows):
            yield rows[start : start + self._block_rows]

    def block(self, rows: Rows) -> Array:
        block = self._shifted(rows)
        block -= self._mean
        block *= self._factor
        return np.clip(block, -FARTHEST, FARTHEST, out=block)

    def mean(self, rows: Rows) -> Array:
        total = np.sum([self.block(piece).sum(axis=0) for piece in self.pieces(rows)], axis=0)
        return np.asarray(total / len(rows))

    def _shifted(self, rows: Rows) -> Array:
        block = self._X[rows]
        block -= self._origin
        return block
