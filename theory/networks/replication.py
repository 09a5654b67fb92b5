"""The paper's experiment (§5) in one call."""

from __future__ import annotations

from dataclasses import dataclass

from numpy.typing import ArrayLike

from theory.networks.data import Labels, Task, draw_data
from theory.networks.recipe import Recipe
from theory.networks.state import State, start
from theory.networks.training import outputs, train
from theory.types import Array


@dataclass(frozen=True, eq=False)
class Replication:
    """Trained networks and their data, from `replicate`.

    Attributes
    ----------
    recipe : Recipe
        What the networks are and how they were trained. Its fields are not public.
    state : State
        Their weights and the optimizer's moments. Its fields are not public.
    train_inputs, test_inputs : ndarray, shape (points, 2)
        The 200 training points and the 1,000 test points.
    train_labels, test_labels : ndarray, shape (points,)
        Their labels, 0 or 1.
    train_outputs, test_outputs : ndarray, shape (networks, points)
        Each network's output there, in [0, 1].

    Examples
    --------
    >>> import theory
    >>> nets = theory.replicate(networks=3, epochs=10)
    >>> nets.train_outputs.shape, nets.test_outputs.shape
    ((3, 200), (3, 1000))
    """

    recipe: Recipe
    state: State
    train_inputs: Array
    train_labels: Labels
    train_outputs: Array
    test_inputs: Array
    test_labels: Labels
    test_outputs: Array

    def predict(self, points: ArrayLike) -> Array:
        """Each network's output at new points. The ensemble's is their ``.mean(axis=0)``.

        Parameters
        ----------
        points : array_like, shape (n, 2)
            One row (x₁, x₂) for each point.

        Returns
        -------
        ndarray, shape (networks, n)
            Outputs in [0, 1].

        Raises
        ------
        ValueError
            If `points` has another shape, or is not finite and within ±1e6.

        Examples
        --------
        >>> import theory
        >>> nets = theory.replicate(networks=3, epochs=100)
        >>> print(nets.predict([[-1, 0], [1, 0]]).mean(axis=0) > 0.5)
        [False  True]
        """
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
    """Train small classifiers that differ only by chance, on 200 noisy points in the plane.

    Each is a 2–`hidden`–1 network of logistic units. From random initial weights, full-batch Adam
    minimizes::

        mean (output − label)² + ½ λ Σ w²

    Parameters
    ----------
    networks : int, default 17
        The number of networks. Network k is the same however many there are.
    seed : int, default 0
        It draws the data.
    hidden : int, default 20
        The number of hidden units; 0 gives a single logistic unit.
    epochs : int, default 1500
        The number of steps.
    weight_decay : float, default 0
        λ, from 0 to 100.
    test_fraction : float, default 0
        The random share of the training points that a network is not shown, below 1.
    init_seed : int, optional
        It draws the initial weights and those shares. By default it is `seed`.

    Returns
    -------
    Replication
        The networks, their data and their outputs.

    Raises
    ------
    ValueError
        If an argument is out of range.

    References
    ----------
    B. A. Pearlmutter and R. Rosenfeld, Chaitin-Kolmogorov complexity and generalization in neural
    networks, Advances in Neural Information Processing Systems 3 (1990), Sec. 5.

    Examples
    --------
    >>> import theory
    >>> nets = theory.replicate(networks=5, epochs=300)
    >>> misses = nets.test_outputs - nets.test_labels
    >>> print((misses.mean(axis=0) ** 2).mean() < (misses**2).mean())
    True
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
        train_outputs=outputs(recipe, state, data.train_inputs),
        test_outputs=outputs(recipe, state, data.test_inputs),
        **data._asdict(),
    )
