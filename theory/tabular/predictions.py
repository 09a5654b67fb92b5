"""Models' predictions as `blend` is given them: numbers, class probabilities or class labels."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from theory.classes import MAX_CLASSES, Labels, Task, one_hot, texts, unmasked
from theory.tabular.arguments import paired_rows
from theory.tabular.estimate import MIN_ROWS
from theory.types import Array, Rows

Kind = Literal["numbers", "probabilities", "labels"]

MAX_MODELS = 100
_ROUNDED = 0.005  # how far a probability may be off, if it was saved with two decimals


@dataclass(frozen=True)
class Predictions:
    kind: Kind
    values: Array  # (rows, models), or (rows, models, classes); a label is its class's position
    truth: Array  # (rows,): a number, or a class's position
    classes: Labels | None = None

    @property
    def columns(self) -> int:
        """Of one model's prediction. Two classes need one, unless both were given."""
        if self.values.ndim == 3:
            return int(self.values.shape[2])
        return 1 if self.classes is None or len(self.classes) == 2 else len(self.classes)

    def at(self, rows: Rows) -> tuple[Array, Array]:
        """The predictions, (models, rows, columns), and the truth, (rows, columns)."""
        # `take` is the quicker, but would first copy a table that is not stored row by row.
        values = self.values.take(rows, 0) if self.values.flags.c_contiguous else self.values[rows]
        values, truth = values.swapaxes(0, 1), self.truth[rows]
        if self.columns == 1:
            return values[..., None], truth[:, None]
        values = one_hot(values, self.columns) if self.kind == "labels" else values
        return values, one_hot(truth, self.columns)


def checked_predictions(predictions: ArrayLike, y: ArrayLike, task: Task) -> Predictions:
    if task != "numbers" and (named := texts(y)) is not None:
        return _of_named_classes(predictions, y, named)
    values, truth = _paired(predictions, y, (2,) if task == "numbers" else (2, 3))
    if values.ndim == 3:
        classes: Labels = np.arange(values.shape[2])
        if not np.isin(truth, classes).all():
            classes = np.unique(truth)
        return _probabilities(values, np.searchsorted(classes, truth), classes)
    if task == "classes" or (task == "auto" and _may_be_codes(truth)):
        classes = np.unique(truth)
        share_known = np.mean([np.isin(column, classes).mean() for column in values.T])
        is_whole = not any((column % 1).any() for column in values.T)
        if share_known == 1 or (is_whole and share_known > (0.9 if task == "auto" else 0)):
            classes = np.union1d(classes, np.unique(values))
            return _labels(classes.searchsorted(values), classes.searchsorted(truth), classes)
        if task == "classes" or (len(classes) == 2 and 0 <= values.min() <= values.max() <= 1):
            return _probabilities(values, np.searchsorted(classes, truth), classes)
    return Predictions("numbers", values, truth)


def _paired(predictions: ArrayLike, y: ArrayLike, axes: tuple[int, ...]) -> tuple[Array, Array]:
    values, truth = paired_rows("predictions", predictions, "y", y, MIN_ROWS, axes)
    if not 2 <= (models := values.shape[1]) <= MAX_MODELS:
        raise ValueError(f"predictions must have 2 to {MAX_MODELS} columns (models), not {models}")
    return values, truth


def _may_be_codes(truth: Array) -> bool:
    """Few whole numbers, each of which comes twice on average."""
    if (truth != np.floor(truth)).any():
        return False
    return 2 <= len(np.unique(truth)) <= min(MAX_CLASSES, len(truth) // 2)


def _of_named_classes(predictions: ArrayLike, y: ArrayLike, named: Labels) -> Predictions:
    def positions(names: Labels, given: ArrayLike) -> ArrayLike:
        return np.ma.array(np.searchsorted(classes, names), mask=np.ma.getmask(given))

    classes = np.unique(unmasked(named, y))
    if (answers := texts(predictions)) is None:
        return _probabilities(*_paired(predictions, positions(named, y), (2, 3)), classes)
    if not np.isin(answered := np.unique(unmasked(answers, predictions)), classes).any():
        raise ValueError(
            f"predictions must name the classes of y, such as {str(classes[0])[:20]!r}, "
            f"not {str(answered[0])[:20]!r}"
        )
    classes = np.union1d(classes, answered)
    return _labels(*_paired(positions(answers, predictions), positions(named, y), (2,)), classes)


def _labels(values: Array | Rows, truth: Array | Rows, classes: Labels) -> Predictions:
    _require_few(classes)
    return Predictions("labels", np.asarray(values, float), np.asarray(truth, float), classes)


def _probabilities(values: Array, truth: Array | Rows, classes: Labels) -> Predictions:
    _require_few(classes)
    if values.ndim == 2 and len(classes) > 2:
        raise ValueError(
            f"y has {len(classes)} classes, so predictions must be labels, or have the shape "
            "(rows, models, classes)"
        )
    if values.ndim == 3 and values.shape[2] != len(classes):
        raise ValueError(
            f"y has {len(classes)} classes, but predictions has {values.shape[2]}: give y as "
            "positions on the last axis, counted from 0"
        )
    require_probabilities(values)
    return Predictions("probabilities", values, np.asarray(truth, float), classes)


def require_probabilities(values: Array) -> None:
    if values.min() < -1e-9 or values.max() > 1 + 1e-6:
        index = np.argwhere((values < -1e-9) | (values > 1 + 1e-6))[0]
        raise ValueError(
            f"predictions of classes must be probabilities, from 0 to 1, but "
            f"predictions{index.tolist()} is {values[tuple(index)]:g}"
        )
    if values.ndim == 3:
        sums = values.sum(axis=-1)
        if (off := np.argwhere(np.abs(sums - 1) > min(_ROUNDED * values.shape[2], 0.1))).size:
            raise ValueError(
                f"predictions must add up to 1 over the classes, on the last axis, but "
                f"predictions{off[0].tolist()} add up to {sums[tuple(off[0])]:g}"
            )


def _require_few(classes: Labels) -> None:
    if not 2 <= len(classes) <= MAX_CLASSES:
        raise ValueError(f"y must have 2 to {MAX_CLASSES} classes, not {len(classes):,}")
