"""What an epoch costs, known before it is run."""

from theory.networks.recipe import Recipe
from theory.networks.training import batch_count

# Seconds, fitted to timings on one core of an AMD EPYC with AVX-512.
PER_BATCH = 17e-6
PER_NETWORK = 0.15e-6
PER_WEIGHT = 6e-9
PER_OUTPUT = 1.4e-9
PER_ACTIVATION = 0.9e-9


def epoch_cost(recipe: Recipe, points: int) -> float:
    """Roughly the seconds that one epoch of all the networks takes on `points` points."""
    units = recipe.hidden + 1 if recipe.hidden else 0
    network = (
        PER_NETWORK + PER_WEIGHT * recipe.weights + points * (PER_OUTPUT + PER_ACTIVATION * units)
    )
    return PER_BATCH * batch_count(recipe, points) + max(2, recipe.networks) * network
