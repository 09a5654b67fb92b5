"""Train the networks, and ask them for their outputs."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from numpy import multiply, subtract
from numpy.typing import ArrayLike, NDArray

from theory.checks import whole, within
from theory.networks.adam import Adam
from theory.networks.arguments import in_plane
from theory.networks.buffers import Floats, constant, tiled, zeros
from theory.networks.layers import Batch, HiddenLayers, SingleUnits, with_bias
from theory.networks.recipe import Recipe, seen
from theory.networks.state import MOST_EPOCHS, State
from theory.types import Array

# A batch this large stays in a core's cache, which keeps time linear in the number of networks.
BATCH_FLOATS = 150_000
FLOATS_BESIDE_HIDDEN = 9  # at each point of each network
# Less decay than this cannot be felt against Adam's ε, and would only breed denormals.
LEAST_DECAY = 1e-15
EPOCHS_BETWEEN_PAUSES = 16  # a few milliseconds, for the largest batch


def train(
    recipe: Recipe,
    inputs: ArrayLike,
    labels: ArrayLike,
    state: State,
    epochs: int,
    pause: Callable[[], object] = lambda: None,
) -> State:
    """The state after `epochs` more epochs. Any split into calls gives the same digits.

    It calls `pause` often, so that a server can let other work in.
    """
    points, targets = in_plane("inputs", inputs), within("labels", labels, 1)
    if targets.shape != (len(points),):
        raise ValueError(f"labels must have shape ({len(points)},), not {targets.shape}")
    steps = range(state.epoch + 1, state.epoch + 1 + whole("epochs", epochs, 0, MOST_EPOCHS))
    shown = np.nonzero(seen(recipe, len(points)))[1].reshape(recipe.networks, -1)
    columns = with_bias(points)
    if shown.shape[1] < len(points):
        columns = np.ascontiguousarray(columns[:, shown].swapaxes(0, 1))
    trained = np.empty((3, recipe.networks, recipe.weights), dtype=np.float32)
    for members, own, batch in _batches(recipe, state, columns, training=True):
        first, second = state.first_moment[members], state.second_moment[members]
        adam = Adam(batch.parameters, batch.arrange(first), batch.arrange(second), recipe.rate)
        _descend(batch, adam, own, targets[shown[members]], recipe.weight_decay, steps, pause)
        trained[:, members] = [batch.rows(a) for a in (adam.parameters, adam.first, adam.second)]
    return State(state.epoch + len(steps), *trained)


def outputs(recipe: Recipe, state: State, points: ArrayLike) -> Array:
    """Each network's output in [0, 1], of shape (networks, points)."""
    columns = with_bias(in_plane("points", points))
    result = np.empty((recipe.networks, columns.shape[1]))
    for members, _, batch in _batches(recipe, state, columns, training=False):
        result[members] = batch.forward()
    result += 1
    result /= 2
    return result


def batch_count(recipe: Recipe, n_points: int) -> int:
    """How many batches the networks are trained in."""
    fitting = max(1, BATCH_FLOATS // ((recipe.hidden + FLOATS_BESIDE_HIDDEN) * n_points))
    return -(-recipe.networks // fitting)


def _batches(
    recipe: Recipe, state: State, columns: Floats, *, training: bool
) -> Iterator[tuple[NDArray[np.intp], Floats, Batch]]:
    """Each batch, with its members' numbers and their inputs."""
    if state.parameters.shape != (recipe.networks, recipe.weights):
        raise ValueError("state belongs to a recipe with other networks or hidden units")
    kind = partial(HiddenLayers, training=training) if recipe.hidden else SingleUnits
    # One pass gains little from the cache, and each batch takes time to set up.
    larger = 1 if training else 4
    # A lone network runs twice over: BLAS has special kernels for one row, with other rounding.
    everyone = np.arange(max(2, recipe.networks)) % recipe.networks
    for members in np.array_split(everyone, -(-batch_count(recipe, columns.shape[-1]) // larger)):
        own = columns[members] if columns.ndim == 3 else columns
        yield members, own, kind(state.parameters[members], own)


def _descend(
    batch: Batch,
    adam: Adam,
    columns: Floats,
    labels: Array,
    weight_decay: float,
    steps: range,
    pause: Callable[[], object],
) -> None:
    # With t = 2·output − 1 and s = 2·label − 1, δ = ∂MSE/∂z = (t − s)(1 − t²)/4n.
    # A copy for each network is quicker than broadcasting.
    rows = 2 * labels - 1, columns[..., 0, :], columns[..., 1, :]
    signs, x1, x2 = (tiled(row, labels.shape) for row in rows)
    delta_x1, delta_x2, delta = deltas = zeros(3, *labels.shape)
    backward = batch.backward_pass(deltas, 1 / (4 * labels.shape[1]), adam.gradient)
    one, decay, shrinkage = constant(1), constant(weight_decay), zeros(*adam.gradient.shape)
    for step in steps:
        t = batch.forward()
        subtract(t, signs, delta)
        t *= t
        delta *= subtract(one, t, t)
        multiply(delta, x1, delta_x1)
        multiply(delta, x2, delta_x2)
        backward()
        if weight_decay >= LEAST_DECAY:
            adam.gradient += multiply(batch.parameters, decay, shrinkage)
        adam.step(step)
        if step % EPOCHS_BETWEEN_PAUSES == 0:
            pause()
