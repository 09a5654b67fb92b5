"""The engine's results for a prepared table, with its groups, time order and row numbers."""

from dataclasses import dataclass, field, replace

from components.table_import.preparation import Prepared, PreparedBlend
from components.table_report.measure import Measure
from theory import tabular


@dataclass(frozen=True)
class Summary:
    """All that is needed to forecast a table's errors at any setting."""

    target: str
    ridge: tabular.Forecast
    outlier: tabular.Outlier | None = None
    trees: tabular.TreeForecast | None = None  # grown only when asked for
    ordered: bool = False  # then the forecasts only propose λ and c
    measure: Measure = field(default_factory=Measure)


def summarize(data: Prepared, with_trees: bool = False) -> Summary:
    X, y, groups, trees, task = data.X, data.y, data.groups, None, _task(data)
    if with_trees and len(y) >= tabular.MIN_TREE_ROWS:
        trees = tabular.forecast_trees(X, y, groups=groups, ordered=data.ordered, task=task)
    if data.ordered and groups is not None:  # what proposes must not see the rows that will judge
        rows = tabular.earlier_rows(groups)
        X, y, groups = X[rows], y[rows], groups[rows]
    ridge = tabular.forecast(X, y, groups=groups, task=task)
    outlier = in_file(tabular.outlier_of(ridge), data)
    return Summary(data.target, ridge, outlier, trees, data.ordered, Measure(len(data.classes)))


def check(
    data: Prepared, weight_decay: float | None, test_fraction: float, size: float, seed: int
) -> tabular.Check:
    """Without a weight decay, the students are trees."""
    X, y, groups, ordered = data.X, data.y, data.groups, data.ordered
    setting, task = (test_fraction, size, seed), _task(data)
    if weight_decay is None:
        found = tabular.check_trees(X, y, *setting, groups=groups, ordered=ordered, task=task)
    else:
        found = tabular.check(
            X, y, weight_decay, *setting, groups=groups, ordered=ordered, task=task
        )
    return replace(found, outlier=in_file(found.outlier, data))


def blend(data: PreparedBlend, seed: int) -> tabular.Blend:
    found = tabular.blend(
        data.X,
        data.y,
        seed,
        groups=data.groups,
        ordered=data.ordered,
        folds=data.folds,
        sample_weight=data.sample_weight,
        task=_task(data),
    )
    found.outlier = in_file(found.outlier, data)
    return found


def _task(data: Prepared) -> tabular.Task:
    return "classes" if data.classes else "numbers"


def in_file(outlier: tabular.Outlier | None, data: Prepared) -> tabular.Outlier | None:
    return outlier and replace(outlier, row=data.row_numbers[outlier.row])
