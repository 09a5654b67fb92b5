"""Ensembles on a user's own table: forecast and check ridge students or trees, and blend models."""

from theory.checks import ensemble_size, scalar
from theory.classes import LEAST_PROBABILITY, MAX_CLASSES, Task, mistakes, one_hot
from theory.copies import copies, numbered
from theory.tabular.arguments import LARGEST_VALUE
from theory.tabular.blending import Blend, blend
from theory.tabular.checking import Check, Mistakes, check
from theory.tabular.curves import curves_of, from_curves
from theory.tabular.estimate import CLEAR, MIN_ROWS, Estimate, Outlier
from theory.tabular.forecasting import Forecast, forecast
from theory.tabular.groups import count, earlier_rows
from theory.tabular.predictions import MAX_MODELS
from theory.tabular.scores import Scores
from theory.tabular.trees import (
    MIN_TREE_ROWS,
    SPLIT_FEATURES,
    TreeForecast,
    check_trees,
    forecast_trees,
)
from theory.tabular.tuning import (
    Setting,
    best_setting,
    best_single_ridge,
    best_test_fraction,
    enough_students,
    outlier_of,
    plain_mean_error,
    starting_setting,
    weight_decay_range,
)

__all__ = [
    "CLEAR",
    "LARGEST_VALUE",
    "LEAST_PROBABILITY",
    "MAX_CLASSES",
    "MAX_MODELS",
    "MIN_ROWS",
    "MIN_TREE_ROWS",
    "SPLIT_FEATURES",
    "Blend",
    "Check",
    "Estimate",
    "Forecast",
    "Mistakes",
    "Outlier",
    "Scores",
    "Setting",
    "Task",
    "TreeForecast",
    "best_setting",
    "best_single_ridge",
    "best_test_fraction",
    "blend",
    "check",
    "check_trees",
    "copies",
    "count",
    "curves_of",
    "earlier_rows",
    "enough_students",
    "ensemble_size",
    "forecast",
    "forecast_trees",
    "from_curves",
    "mistakes",
    "numbered",
    "one_hot",
    "outlier_of",
    "plain_mean_error",
    "scalar",
    "starting_setting",
    "weight_decay_range",
]
