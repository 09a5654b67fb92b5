"""The engine's results for a prepared table, each with the table's own groups and time order."""

from components.table_import.preparation import Prepared
from theory import tabular


def ridge_forecast(data: Prepared) -> tabular.Forecast:
    """In time order it only proposes λ and c, so it does not see the rows that will judge them."""
    if data.ordered and data.groups is not None:
        rows = tabular.earlier_rows(data.groups)
        return tabular.forecast(data.X[rows], data.y[rows], groups=data.groups[rows])
    return tabular.forecast(data.X, data.y, groups=data.groups)


def tree_forecast(data: Prepared) -> tabular.TreeForecast:
    return tabular.forecast_trees(data.X, data.y, groups=data.groups, ordered=data.ordered)


def check(
    data: Prepared, weight_decay: float | None, test_fraction: float, size: float, seed: int
) -> tabular.Check:
    """Without a weight decay, the students are trees."""
    X, y, groups, ordered = data.X, data.y, data.groups, data.ordered
    if weight_decay is None:
        return tabular.check_trees(X, y, test_fraction, size, seed, groups=groups, ordered=ordered)
    return tabular.check(
        X, y, weight_decay, test_fraction, size, seed, groups=groups, ordered=ordered
    )


def blend(data: Prepared, seed: int) -> tabular.Blend:
    return tabular.blend(data.X, data.y, seed, groups=data.groups, ordered=data.ordered)
