"""What training costs, known before it is run."""

from theory.networks.recipe import Recipe
from theory.networks.training import batch_count

# Seconds, fitted to timings on one core of an AMD EPYC without AVX-512. With it they are high.
PER_BATCH = 19e-6
PER_NETWORK = 0.12e-6
PER_WEIGHT = 11e-9
PER_OUTPUT = 5e-9
PER_ACTIVATION = 2.2e-9


def epoch_cost(recipe: Recipe, points: int) -> float:
    """Roughly the seconds that one epoch of all the networks takes on `points` points."""
    units = recipe.hidden + 1 if recipe.hidden else 0
    network = (
        PER_NETWORK + PER_WEIGHT * recipe.weights + points * (PER_OUTPUT + PER_ACTIVATION * units)
    )
    return PER_BATCH * batch_count(recipe, points) + max(2, recipe.networks) * network


def outputs_cost(recipe: Recipe, points: int) -> float:
    """The same for their outputs at so many points, which take the exact tanh."""
    return 1e-4 + 1.5 * epoch_cost(recipe, points)
