"""Why averaging predictors works: exact theory, simulation and replicated networks."""

from theory.decomposition import decompose
from theory.ensemble import Ensemble
from theory.exact.bands import coverage
from theory.exact.boosting import boosting_error, boosting_sources
from theory.exact.errors import error_matrix, error_sources, generalization_error
from theory.exact.large_ensemble import finite_size_correction, optimal_test_fraction
from theory.exact.response import response
from theory.exact.single_student import best_single_student
from theory.exact.training import training_error_matrix
from theory.exact.tuning import tune
from theory.exact.votes import mistake_rate, vote_calibration
from theory.forests import out_of_bag
from theory.networks import replicate
from theory.simulation.boosting import simulate_boosting
from theory.simulation.outputs import simulate_outputs
from theory.simulation.trials import simulate
from theory.tabular import blend, forecast
from theory.version import __version__
from theory.weights import optimal_weights

__all__ = [
    "Ensemble",
    "__version__",
    "best_single_student",
    "blend",
    "boosting_error",
    "boosting_sources",
    "coverage",
    "decompose",
    "error_matrix",
    "error_sources",
    "finite_size_correction",
    "forecast",
    "generalization_error",
    "mistake_rate",
    "optimal_test_fraction",
    "optimal_weights",
    "out_of_bag",
    "replicate",
    "response",
    "simulate",
    "simulate_boosting",
    "simulate_outputs",
    "training_error_matrix",
    "tune",
    "vote_calibration",
]
