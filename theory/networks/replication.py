"""The paper's experiment (§5) in one call."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from theory.checks import Array
from theory.networks.data import Labels, Task, draw_data
from theory.networks.recipe import Recipe
from theory.networks.state import State, start
from theory.networks.training import outputs, train


@dataclass(frozen=True, eq=False)
class Replication:
    """Trained networks and their data. Outputs have shape (networks, points); labels are 0 or 1."""

    recipe: Recipe
    state: State
    train_inputs: Array
    train_labels: Labels
    train_outputs: Array
    test_inputs: Array
    test_labels: Labels
    test_outputs: Array

    def predict(self, points: ArrayLike) -> Array:
        """Each network's output at `points`, of shape (n, 2). The ensemble's is `.mean(axis=0)`."""
        return outputs(self.recipe, self.state, points)


def replicate(
    networks: int = 17,
    seed: int = 0,
    *,
    hidden: int = 20,
    epochs: int = 1500,
    weight_decay: float = 0,
    test_fraction: float = 0,
    init_seed: int | None = None,
) -> Replication:
    """Train networks that differ only by chance on the paper's 200 noisy points.

    `seed` draws the data. `init_seed`, which defaults to it, draws the initial weights and the
    share `test_fraction` of the points that each network is not shown. The loss is
    MSE + ½·`weight_decay`·Σw².
    """
    data = draw_data(Task(seed=seed))
    recipe = Recipe(
        networks=networks,
        hidden=hidden,
        weight_decay=weight_decay,
        test_fraction=test_fraction,
        init_seed=seed if init_seed is None else init_seed,
    )
    state = train(recipe, data.train_inputs, data.train_labels, start(recipe), epochs)
    return Replication(
        recipe=recipe,
        state=state,
        train_inputs=data.train_inputs,
        train_labels=data.train_labels,
        train_outputs=outputs(recipe, state, data.train_inputs),
        test_inputs=data.test_inputs,
        test_labels=data.test_labels,
        test_outputs=outputs(recipe, state, data.test_inputs),
    )
