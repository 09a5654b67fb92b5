"""Train the networks, and ask them for their outputs."""

from collections.abc import Iterator

import numpy as np
from numpy import multiply, subtract
from numpy.typing import ArrayLike, NDArray

from theory.checks import Array, whole, within
from theory.networks.adam import Adam
from theory.networks.arguments import in_plane
from theory.networks.buffers import Floats, constant, tiled, zeros
from theory.networks.layers import Batch, HiddenLayers, SingleUnits, with_bias
from theory.networks.recipe import Recipe, seen
from theory.networks.state import MOST_EPOCHS, State

# A batch this large stays in a core's cache, which keeps time linear in the number of networks.
BATCH_FLOATS = 150_000
FLOATS_BESIDE_HIDDEN = 9  # at each point of each network
# Less decay than this cannot be felt against Adam's ε, and would only breed denormals.
LEAST_DECAY = 1e-15


def train(recipe: Recipe, inputs: ArrayLike, labels: ArrayLike, state: State, epochs: int) -> State:
    """The state after `epochs` more epochs. Any split into calls gives the same digits."""
    points, targets = in_plane("inputs", inputs), within("labels", labels, 1)
    if targets.shape != (len(points),):
        raise ValueError(f"labels must have shape ({len(points)},), not {targets.shape}")
    steps = range(state.epoch + 1, state.epoch + 1 + whole("epochs", epochs, 0, MOST_EPOCHS))
    shown, columns = seen(recipe, len(points)), with_bias(points)
    trained = np.empty((3, recipe.networks, recipe.weights), dtype=np.float32)
    for members, batch in _batches(recipe, state, columns):
        first, second = state.first_moment[members], state.second_moment[members]
        adam = Adam(batch.parameters, batch.arrange(first), batch.arrange(second), recipe.rate)
        _descend(batch, adam, columns, targets, shown[members], recipe.weight_decay, steps)
        trained[:, members] = [batch.rows(a) for a in (adam.parameters, adam.first, adam.second)]
    return State(state.epoch + len(steps), *trained)


def outputs(recipe: Recipe, state: State, points: ArrayLike) -> Array:
    """Each network's output in [0, 1], of shape (networks, points)."""
    columns = with_bias(in_plane("points", points))
    result = np.empty((recipe.networks, columns.shape[1]))
    # One pass gains little from the cache, and each batch takes time to set up.
    for members, batch in _batches(recipe, state, columns, larger=4):
        result[members] = batch.forward()
    result += 1
    result /= 2
    return result


def batch_count(recipe: Recipe, n_points: int) -> int:
    """How many batches the networks are trained in."""
    fitting = max(1, BATCH_FLOATS // ((recipe.hidden + FLOATS_BESIDE_HIDDEN) * n_points))
    return -(-recipe.networks // fitting)


def _batches(
    recipe: Recipe, state: State, columns: Floats, larger: int = 1
) -> Iterator[tuple[NDArray[np.intp], Batch]]:
    if state.parameters.shape != (recipe.networks, recipe.weights):
        raise ValueError("state belongs to a recipe with other networks or hidden units")
    kind = HiddenLayers if recipe.hidden else SingleUnits
    # A lone network runs twice over: BLAS has special kernels for one row, with other rounding.
    everyone = np.arange(max(2, recipe.networks)) % recipe.networks
    for members in np.array_split(everyone, -(-batch_count(recipe, columns.shape[1]) // larger)):
        yield members, kind(state.parameters[members], columns)


def _descend(
    batch: Batch,
    adam: Adam,
    columns: Floats,
    labels: Array,
    shown: NDArray[np.bool_],
    weight_decay: float,
    steps: range,
) -> None:
    # With t = 2·output − 1 and s = 2·label − 1, δ = ∂MSE/∂z = (t − s)(1 − t²)/4n at a seen point.
    # A copy for each network is quicker than broadcasting.
    signs, x1, x2, mask = (tiled(row, shown.shape) for row in (2 * labels - 1, *columns[:2], shown))
    deltas, masked = zeros(3, *shown.shape), not shown.all()
    delta_x1, delta_x2, delta = deltas
    backward = batch.backward_pass(deltas, 1 / (4 * int(shown[0].sum())), adam.gradient)
    one, decay, shrinkage = constant(1), constant(weight_decay), zeros(*adam.gradient.shape)
    for step in steps:
        t = batch.forward()
        subtract(t, signs, delta)
        t *= t
        delta *= subtract(one, t, t)
        if masked:
            delta *= mask
        multiply(delta, x1, delta_x1)
        multiply(delta, x2, delta_x2)
        backward()
        if weight_decay >= LEAST_DECAY:
            adam.gradient += multiply(batch.parameters, decay, shrinkage)
        adam.step(step)
