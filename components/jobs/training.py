"""Train networks in short steps, with a history that the browser holds between them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from components.calculations.two_classes import mistakes
from components.framework.parameters import Number, by_ratio
from components.framework.results import Axis
from components.framework.settings import BaseSettings, Changes
from components.framework.view import Progress
from components.jobs.scheduler import pause
from theory import networks
from theory.types import Array

STEP_SECONDS = 0.15
MAX_RUN_SECONDS = 15

# The history is recorded at these epochs, and play steps through them.
CHECKPOINTS = (0, *map(int, by_ratio(1, 5000, whole=True)))

EPOCHS = Number(
    key="epochs",
    name="Epochs",
    default=1500,
    low=1,
    high=5000,
    whole=True,
    help="How many passes over the data in all.",
    stops=by_ratio(10, 5000),
)
EPOCH = replace(
    EPOCHS,
    key="epoch",
    name="Epoch",
    low=0,
    stops=CHECKPOINTS,
    help="",
    follows="epochs",
    cap="epochs",
)
INIT_RANGE = Number(
    key="init_range",
    name="Random start",
    symbol="±",
    default=1.0,
    low=0,
    high=10,
    help="Parameters start uniform in this range.",
    stops=(0, *by_ratio(0.01, 10)),
)


def next_epoch(s: BaseSettings) -> Changes:
    """At the end of a run, a step trains on."""
    epoch = next((later for later in CHECKPOINTS if later > s[EPOCH]), s[EPOCH])
    return {EPOCHS: epoch} if s[EPOCH] == s[EPOCHS] else {EPOCH: min(epoch, s[EPOCHS])}


def previous_epoch(s: BaseSettings) -> Changes:
    return {EPOCH: max((epoch for epoch in CHECKPOINTS if epoch < s[EPOCH]), default=0)}


STEPS = {"step": next_epoch, "step-back": previous_epoch}  # the commands that a timeline needs


@dataclass(frozen=True)
class Run:
    state: networks.State
    epochs: Array  # the checkpoints so far, and the current epoch
    history: Array  # one row of measurements for each
    progress: Progress


def drawing_seconds(recipe: networks.Recipe) -> float:
    """A rough cost of one picture of networks that are trained already."""
    return 0.012 + networks.outputs_cost(recipe, 8000)


def continue_run(
    recipe: networks.Recipe,
    inputs: Array,
    labels: np.ndarray,
    measure: Callable[[networks.State], Array],
    measured_points: int,
    progress: Progress | None,
    until: int,
) -> Run:
    """Train towards epoch `until` for one step's time. With unusable progress it starts again."""
    state = networks.start(recipe)
    history = [np.asarray(measure(state), np.float32)]
    if progress and progress.position <= until and progress.values.dtype == np.float32:
        packed, past = np.split(progress.values, [3 * state.parameters.size])
        checkpoints = np.searchsorted(CHECKPOINTS, progress.position, "right")
        with suppress(ValueError):  # the browser's numbers are not those of this recipe
            rows = past.reshape(checkpoints, history[0].size)
            state = networks.restore(
                recipe, progress.position, packed.reshape(3, recipe.networks, -1)
            )
            history = list(rows)

    goal = _goal(recipe, len(labels), measured_points, state.epoch, until)
    for stop in CHECKPOINTS[len(history) :]:
        state = networks.train(recipe, inputs, labels, state, min(stop, goal) - state.epoch, pause)
        if stop > goal:
            break
        pause()
        history.append(np.asarray(measure(state), np.float32))
    arrays = state.parameters, state.first_moment, state.second_moment
    reached = Progress(goal, np.concatenate([*arrays, *history], axis=None))
    epochs = list(CHECKPOINTS[: len(history)])
    if goal > epochs[-1]:
        epochs.append(goal)
        history.append(np.asarray(measure(state), np.float32))
    return Run(state, np.array(epochs), np.array(history, np.float64), reached)


def _goal(recipe: networks.Recipe, points: int, measured: int, epoch: int, until: int) -> int:
    """As far as one step gets from `epoch`, with a measurement at each checkpoint on the way."""
    training = networks.epoch_cost(recipe, points)
    measuring = networks.outputs_cost(recipe, measured)
    rest = (until - epoch) * training + measuring * sum(epoch < at < until for at in CHECKPOINTS)
    if rest < 1.3 * STEP_SECONDS:  # a short last step would cost a picture and a round trip more
        return until
    left = STEP_SECONDS
    for stop in (min(later, until) for later in CHECKPOINTS if later > epoch):
        if (stop - epoch) * training >= left:
            return min(stop, epoch + max(1, int(left / training)))
        left, epoch = left - (stop - epoch) * training - measuring, stop
    return epoch


def epoch_axis(epochs: int) -> Axis:
    return Axis("Epoch", 1, max(epochs, 10), log=True)


def grid(reach: float, side: int) -> tuple[Array, Array]:
    """The pixel centres along one side of a square map, and all its points, row by row."""
    line = (np.arange(side) + 0.5) / side * 2 * reach - reach
    return line, np.stack(np.meshgrid(line, line), axis=-1).reshape(-1, 2)


def scores(outputs: Array, labels: np.ndarray, counted: np.ndarray | bool = True) -> Array:
    """Mean squared error and number of mistakes, over the points that are `counted`."""
    squared = np.mean((outputs - labels) ** 2, axis=-1, where=counted)
    return np.stack([squared, (mistakes(outputs, labels) * counted).sum(axis=-1)], axis=-1)
