"""Bagged and boosted trees, and the error of a bagged ensemble from its members' unseen rows.

scikit-learn takes a second and 50 MB to import, so each function imports it when first called.
"""

from theory.forests.bagged_ridge import bagged_ridge_error
from theory.forests.boosted import boost
from theory.forests.fitted import out_of_bag
from theory.forests.pairs import FEWEST_ROWS, OutOfBag, TooFewRows, by_pairs, standard_error
from theory.forests.trees import SAMPLINGS, Recipe, Trees, forecast_grid, grow, tree_cost

__all__ = [
    "FEWEST_ROWS",
    "SAMPLINGS",
    "OutOfBag",
    "Recipe",
    "TooFewRows",
    "Trees",
    "bagged_ridge_error",
    "boost",
    "by_pairs",
    "forecast_grid",
    "grow",
    "out_of_bag",
    "standard_error",
    "tree_cost",
]
