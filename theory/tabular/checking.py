"""Train the ensemble that a forecast describes, and measure it on rows that it never saw."""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from theory.checks import ensemble_size, scalar, whole
from theory.classes import Task, mistakes
from theory.tabular.arguments import examples
from theory.tabular.estimate import (
    MIN_ROWS,
    Estimate,
    Outlier,
    mean_of,
    outlier,
    paired_gain,
)
from theory.tabular.forecasting import FEWEST_STUDENT_ROWS, forecast_with_spread
from theory.tabular.groups import independent, split
from theory.tabular.inputs import Inputs
from theory.tabular.ridge import Fit, RidgePath, fit_cost, fit_ridge
from theory.tabular.tuning import best_single_ridge, outlier_of
from theory.types import Array, Rows

MAX_STUDENTS = 200
WORK_BUDGET = 4e10  # in the units of `fit_cost`: about two seconds of one core


@dataclass(frozen=True)
class Mistakes:
    """The shares of held-out rows whose likeliest class is wrong."""

    ensemble: Estimate
    one_student: Estimate
    single_ridge: Estimate
    plain_mean: Estimate  # always the commonest class


@dataclass(frozen=True)
class Check:
    """Mean squared errors on the held-out rows. A gain is positive where the ensemble wins."""

    weight_decay: float | None  # None for trees
    test_fraction: float
    size: float  # as asked for
    trained_size: int  # as measured and forecast; below `size` where the work was capped
    training_rows: int
    student_rows: int
    held_out_rows: int
    unused_rows: int  # where the work was capped
    ordered: bool  # the held-out rows are the latest, for which there is no forecast
    forecast: Estimate | None  # from the training rows alone, if they allow one
    outlier: Outlier | None  # in the measurement, or else in the forecast; classes have none
    ensemble: Estimate
    members: Estimate  # a student on its own, on average
    one_student: Estimate  # the same kind on all training rows: no ensemble at all
    single_ridge: Estimate
    single_ridge_weight_decay: float  # tuned on the training rows
    plain_mean: Estimate
    gain_over_one_student: Estimate
    gain_over_single_ridge: Estimate
    gain_over_plain_mean: Estimate
    mistakes: Mistakes | None  # for classes
    held_out: Rows = field(compare=False)
    predictions: Array = field(compare=False)  # the ensemble's, for those rows and any classes

    @property
    def difference(self) -> Estimate:
        """How far the measurement lies above the forecast, which used other rows."""
        assert self.forecast is not None
        spread = math.hypot(self.forecast.standard_error, self.ensemble.standard_error)
        return Estimate(self.ensemble.value - self.forecast.value, spread)

    @property
    def disagrees(self) -> bool:
        """Whether forecast and measurement, which use different rows, differ beyond chance."""
        if self.forecast is None:
            return False
        difference = abs(self.difference.value)
        # A few held-out rows that happen to be easy understate their own spread.
        expected = self.forecast.standard_error * math.sqrt(self.training_rows / self.held_out_rows)
        measured = max(self.ensemble.standard_error, expected)
        chance = self.ensemble.clear * math.hypot(self.forecast.standard_error, measured)
        negligible = 1e-9 * self.plain_mean.value  # both are rounding on noise-free data
        return difference == math.inf or difference > max(chance, negligible)


def check(
    X: ArrayLike,
    y: ArrayLike,
    weight_decay: float,
    test_fraction: float,
    size: float,
    seed: int = 0,
    *,
    groups: ArrayLike | None = None,
    ordered: bool = False,
    task: Task = "auto",
) -> Check:
    """Hold out a quarter of the rows, random groups or the last, and train up to 200 students.

    A large table gets fewer students, at least two, so that the work stays at a few seconds.
    """
    table, target, labels, has_classes = examples(X, y, groups, MIN_ROWS, task)
    decay = scalar("weight_decay", weight_decay)
    fraction = scalar("test_fraction", test_fraction, 1)
    size = ensemble_size("size", size)
    random = np.random.default_rng(whole("seed", seed, 0))
    held_out, training = split(random, labels, ordered)
    inputs = Inputs(table, training)
    student_rows = max(FEWEST_STUDENT_ROWS, round((1 - fraction) * len(training)))
    affordable = int(WORK_BUDGET / fit_cost(student_rows, inputs.columns, decay))
    identical = student_rows == len(training)
    trained_size = int(
        min(size, most_students(target), MAX_STUDENTS if identical else max(2, affordable))
    )

    path = RidgePath(inputs, target, training)
    forecast, spread = forecast_with_spread(inputs, target, training, labels, path)
    tuned_decay = best_single_ridge(forecast).weight_decay
    tuned, untuned = path.fit(tuned_decay), path.fit(decay)
    del path  # megabytes that the students can use
    subsets = (random.choice(training, student_rows, replace=False) for _ in range(trained_size))
    students = [untuned] if identical else [fit_ridge(inputs, target, s, decay) for s in subsets]

    truth, apart = target[held_out], independent(labels[held_out], ordered)
    misses, members = misses_of(students, inputs, target, held_out)
    rivals = [misses_of([fit], inputs, target, held_out)[0] for fit in (untuned, tuned)]
    every = np.array([misses, *rivals, target[training].mean(axis=0) - truth])
    ensemble, alone, ridge, mean = (every**2).sum(axis=-1)
    trained = decay, 1 - student_rows / len(training), trained_size
    expected = Estimate(float(forecast.error(*trained)), float(spread.error(*trained)))
    worst = outlier(held_out[ensemble.argmax()], ensemble.max(), ensemble.sum(), len(held_out))
    return Check(
        weight_decay=decay,
        test_fraction=fraction,
        size=size,
        trained_size=trained_size,
        training_rows=len(training),
        student_rows=student_rows,
        held_out_rows=len(held_out),
        unused_rows=0,
        ordered=ordered,
        forecast=None if ordered else expected,
        outlier=None if has_classes else worst if ordered else worst or outlier_of(forecast),
        ensemble=mean_of(ensemble, apart),
        members=mean_of(members, apart),
        one_student=mean_of(alone, apart),
        single_ridge=mean_of(ridge, apart),
        single_ridge_weight_decay=tuned_decay,
        plain_mean=mean_of(mean, apart),
        gain_over_one_student=paired_gain(alone, ensemble, apart),
        gain_over_single_ridge=paired_gain(ridge, ensemble, apart),
        gain_over_plain_mean=paired_gain(mean, ensemble, apart),
        mistakes=mistakes_of(every, truth, apart) if has_classes else None,
        held_out=held_out,
        predictions=as_given(truth + misses),
    )


def most_students(y: Array) -> int:
    """Each student has an output for each class, and all must fit in memory."""
    return min(MAX_STUDENTS, max(20, 3 * MAX_STUDENTS // y.shape[1]))


def mistakes_of(misses: Array, truth: Array, groups: Rows) -> Mistakes:
    return Mistakes(*(mean_of(one, groups) for one in mistakes(truth + misses, truth)))


def as_given(outputs: Array) -> Array:
    return outputs[:, 0] if outputs.shape[1] == 1 else outputs


def misses_of(fits: list[Fit], inputs: Inputs, y: Array, rows: Rows) -> tuple[Array, Array]:
    """For each row, the residual of the fits' average, and their average squared error."""
    weights = np.array([fit.weights for fit in fits])
    intercepts = np.array([fit.intercept for fit in fits])
    together, apart = [], []
    for piece in inputs.pieces(rows):
        residuals = np.inner(inputs.block(piece), weights) + intercepts - y[piece, None]
        together.append(residuals.mean(axis=1))
        apart.append((residuals**2).sum(axis=2).mean(axis=1))
    return np.concatenate(together), np.concatenate(apart)
