"""Ensembles of ridge students on a user's own table: forecast them, check them, blend models."""

from theory.tabular.blending import MAX_MODELS, Blend, blend
from theory.tabular.checking import Check, check
from theory.tabular.estimate import MIN_ROWS, Estimate
from theory.tabular.forecasting import Forecast, forecast
from theory.tabular.summary import from_summary, to_summary
from theory.tabular.tuning import (
    Setting,
    best_setting,
    best_single_ridge,
    best_test_fraction,
    enough_students,
    plain_mean_error,
    starting_setting,
    weight_decay_range,
)

__all__ = [
    "MAX_MODELS",
    "MIN_ROWS",
    "Blend",
    "Check",
    "Estimate",
    "Forecast",
    "Setting",
    "best_setting",
    "best_single_ridge",
    "best_test_fraction",
    "blend",
    "check",
    "enough_students",
    "forecast",
    "from_summary",
    "plain_mean_error",
    "starting_setting",
    "to_summary",
    "weight_decay_range",
]
