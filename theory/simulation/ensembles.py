"""Train an ensemble in every trial and at every point of its sweep."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from theory.checks import whole
from theory.ensemble import Ensemble, shape_of
from theory.simulation.draws import Draws, trained_size
from theory.simulation.hidden_layer import train_readouts
from theory.simulation.ridge import student_weights, train_students
from theory.simulation.sampling import whole_count
from theory.types import Array

_BATCH_FLOATS = 150_000
_MOST_FLOATS = 1e11  # 800 GB


@dataclass(frozen=True)
class Trained:
    """The students of a batch of trials, at one point of the sweep."""

    place: tuple[slice, int]  # in an array over (trials, points of the sweep)
    draws: Draws
    parts: Array  # as from `train_students`
    noise: Array
    temperature: Array
    diverging: NDArray[np.bool_]  # (trials, K): λ = 0 lets learning noise carry their weights off

    def students(self, *, learning_noise: bool = True) -> Array:
        """Their weights, or with a nonlinear activation their outputs at the test inputs."""
        return student_weights(self.parts, self.noise, self.temperature * learning_noise)


def checked_run(n_inputs: int, trials: int, seed: int, first_trial: int) -> tuple[int, range, int]:
    n, count = whole("n_inputs", n_inputs, 1), whole("trials", trials, 1)
    seed, first = whole("seed", seed, 0), whole("first_trial", first_trial, 0)
    return n, range(first, first + count), seed


def require_buildable(e: Ensemble, n_inputs: int, trials: range, results: float) -> None:
    """`results` is the number of floats that are kept of each trial at each point."""
    if e.activation != "linear" and (e.width == math.inf).any():
        raise ValueError(f'a simulation needs a finite width for activation="{e.activation}"')
    examples = float(e.alpha.max()) * n_inputs
    units = float(e.width.max(initial=0, where=e.width < math.inf)) * n_inputs
    kept = (trials.stop - trials.start) * math.prod(shape_of(e)[:-1]) * results
    floats = {
        "alpha, n_inputs and size": (examples + n_inputs) * (n_inputs + trained_size(e)),
        "width, alpha and n_inputs": units * (examples + n_inputs),
        "trials, size and the sweep": kept,
    }
    for names, needed in floats.items():
        if needed > _MOST_FLOATS:
            raise ValueError(f"{names} are too large together: the simulation would not fit memory")


def train_ensembles(
    e: Ensemble, n: int, trials: range, seed: int, test_points: int = 0
) -> Iterator[Trained]:
    *sweep, kinds = shape_of(e)
    size = trained_size(e)

    def per_student(values: Array) -> Array:
        return np.tile(np.broadcast_to(values, (*sweep, kinds)).reshape(-1, kinds), size // kinds)

    examples = whole_count(per_student(e.alpha[..., None]) * n)
    decay, units = per_student(e.weight_decay), whole_count(per_student(e.width) * n)
    fitted = (examples, decay, per_student(e.test_fraction), per_student(e.feature_fraction), units)
    # Points of the sweep that differ only in σ² and T share their training.
    designs, design_of = np.unique(np.stack(fitted, axis=1), axis=0, return_inverse=True)
    noise, temperature = per_student(e.noise[..., None]), per_student(e.temperature)

    batch = max(1, _BATCH_FLOATS // ((int(examples.max()) + n + test_points) * (n + 4 * size)))
    if e.activation != "linear":
        batch = 1  # test inputs take room, and such students are trained one by one anyway
    for start in range(0, len(trials), batch):
        some = slice(start, start + batch)
        draws = Draws(e, n, seed, trials[some], test_points)
        for index, design in enumerate(designs):
            parts, undetermined = _train(e, draws, design)
            for at in np.flatnonzero(design_of == index):
                diverging = undetermined & (decay[at] == 0) & (temperature[at] > 0)
                yield Trained((some, int(at)), draws, parts, noise[at], temperature[at], diverging)


def _train(e: Ensemble, draws: Draws, design: Array) -> tuple[Array, NDArray[np.bool_]]:
    """The students' parts, and whether their examples leave some weights undetermined."""
    examples, lam, c, f, units = design
    counts, visible = draws.example_counts(c, int(examples[0])), draws.visible_inputs(f)
    if (units == math.inf).all():
        parts = train_students(draws, counts, visible, lam, gibbs=bool(e.temperature.any()))
        return parts, np.count_nonzero(counts, axis=-1) < visible.sum(axis=-1)
    trials, n = draws.teacher.shape
    # A linear student's outputs at the unit vectors are its weights.
    linear = e.activation == "linear"
    points = np.broadcast_to(np.eye(n), (trials, n, n)) if linear else draws.test_inputs
    return train_readouts(draws, counts, visible, lam, units, e.activation, points)
