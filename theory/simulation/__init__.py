"""Real students and networks of finite size. Nothing here uses the exact theory."""

from theory.simulation.draws import SAMPLE_OF_ENDLESS
from theory.simulation.holdout import SHARES, Attempt, follow_recipe
from theory.simulation.langevin import descend
from theory.simulation.sampling import whole_count
from theory.simulation.trials import error_products

__all__ = [
    "SAMPLE_OF_ENDLESS",
    "SHARES",
    "Attempt",
    "descend",
    "error_products",
    "follow_recipe",
    "whole_count",
]
