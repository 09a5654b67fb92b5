"""One trial of one finite ensemble, for experiments that look inside it."""

from dataclasses import dataclass

import numpy as np

from theory.checks import Array
from theory.ensemble import Ensemble
from theory.simulation.trials import input_variances
from theory.simulation.world import Worlds, example_counts, visible_inputs, whole_count


@dataclass(frozen=True)
class Classroom:
    """The same teacher, examples and subsets as that trial of `simulate`."""

    world: Worlds
    labels: Array  # (p,), with noise
    visible: Array  # (1, K, N)
    sampling: str
    rng: np.random.Generator  # for whatever else the experiment draws

    def counts(self, test_fraction: Array | float) -> Array:
        c = test_fraction + np.zeros(self.visible.shape[1])
        return example_counts(self.world.example_luck, c, self.sampling, endless=False)


def draw_classroom(ensemble: Ensemble, n_inputs: int, seed: int, trial: int) -> Classroom:
    e, size = ensemble, int(ensemble.size)
    examples = int(whole_count(e.alpha * n_inputs))
    variances = input_variances(e, n_inputs)
    world = Worlds(seed, range(trial, trial + 1), size, examples, variances, e.teacher)
    return Classroom(
        world=world,
        labels=world.clean[0] + np.sqrt(e.noise) * world.label_noise[0],
        visible=visible_inputs(world, e.feature_fraction + np.zeros(size)),
        sampling=e.sampling,
        rng=np.random.default_rng((seed, trial, 4)),
    )
