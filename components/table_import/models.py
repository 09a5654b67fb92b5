"""Which columns of a table of predictions are models."""

import re

import numpy as np

from components.table_import.columns import COUNTER_NAME, Column
from components.table_import.limits import TableError
from components.table_import.preparation import ask_to_keep
from components.table_import.reading import Table
from components.table_import.target import ask_about_classes
from components.table_import.truth import PREDICTION, relative_error
from components.text import quoted
from theory.tabular import MAX_MODELS, MIN_ROWS
from theory.types import Array

MIX = re.compile(r"(?i)ensemble|blend|stack|mean|avg|average")
BOUND = re.compile(r"(?i)(.*[ _.-])?(lo|hi|lower|upper)([ _.-]?\d+)?")
FOLD_OR_ERROR = re.compile(r"(?i)fold|split|repeat|err|resid|(\b|_)(cv|rep|std|sd)$")
METHOD = re.compile(
    r"(?i)xgb|l?gbm|lgb|boost|forest|tree|lasso|ridge|net\b|(\b|_)(rf|svm|glm|knn|mlp|nn)"
)


def models_among(table: Table, goal: Column, columns: list[Column]) -> list[Column]:
    """The columns that may be models' predictions. The user is asked about doubtful ones."""
    y, given = goal.values, table.select([*table.options.keep, *(table.options.inputs or [])])
    given += [column for column in columns if column.declared]
    errors = {column: relative_error(column.values, y) for column in columns}

    def without(reason: str, others: list[Column]) -> list[Column]:
        others = [column for column in others if column not in given]
        table.report.note_columns(f"Set aside {{}} {reason}", [column.name for column in others])
        return [column for column in columns if column not in others]

    def ask(doubt: str, doubtful: list[Column]) -> None:
        ask_to_keep(table, doubt, [c for c in doubtful if c in columns and c not in given])

    # A name like "lasso_cv" suggests a fold, so it counts only if the column predicts badly.
    others = [c for c in columns if FOLD_OR_ERROR.search(c.name) and errors[c] >= 1]
    others += [c for c in columns if BOUND.fullmatch(c.name) or COUNTER_NAME.fullmatch(c.name)]
    columns = without("named like folds, bounds or errors", others)
    _refuse_classes(table, goal, columns)

    called = [errors[column] for column in columns if PREDICTION.search(column.name)]
    plain = [c for c in columns if not (PREDICTION.search(c.name) or METHOD.search(c.name))]
    signs = {column: _signs_of_a_model(column.values, y) for column in plain}
    if len(called) > 1:  # several are named as predictions, so other columns need evidence
        others = [c for c in plain if not signs[c] or errors[c] > max(0.5, *called)]
        doubtful = plain
    else:
        others, all_fail = [c for c in plain if not signs[c]], min(errors.values(), default=0) > 1
        doubtful = [c for c in plain if all_fail or (signs[c] < 2 and errors[c] > 1)]
    columns = without("that neither name nor values show to be predictions", others)
    mixes = _mixes(columns, y) if len(columns) <= 2 * MAX_MODELS else []
    columns = without("that only mixes the others", [c for c in mixes if MIX.search(c.name)])
    ask("Other columns, mixed or copied, make up {}", mixes)
    ask("The true values equal {}, which suggests a leak", [c for c in columns if not errors[c]])
    ask("{} may hold inputs, and not predictions", doubtful)
    return columns


def _signs_of_a_model(values: Array, truth: Array) -> int:
    """A score from 0 to 2: one for a mean near the truth's, and one for correlating with it."""
    both = ~np.isnan(values + truth)
    if both.sum() < MIN_ROWS:
        return 1
    x, y = values[both], truth[both]
    follows = np.cov(x, y)[0, 1] > 0.3 * x.std() * y.std()
    return int(abs(x.mean() - y.mean()) <= y.std()) + int(follows)


def _mixes(models: list[Column], y: Array) -> list[Column]:
    """The columns that are weighted averages of the others, up to rounding."""
    from scipy.optimize import nnls

    misses = np.array([model.values - y for model in models]).reshape(len(models), len(y)).T
    misses = misses[~np.isnan(misses).any(axis=1)][:500]
    left = list(range(len(models))) if len(misses) > len(models) + 5 else []
    for at in left[::-1]:
        others = [k for k in left if k != at]
        if others and (size := np.linalg.norm(misses[:, at])):
            shares, misfit = nnls(misses[:, others] / size, misses[:, at] / size)
            if misfit < 0.02 and abs(shares.sum() - 1) < 0.01:
                left.remove(at)
    return [model for at, model in enumerate(models) if left and at not in left]


def _refuse_classes(table: Table, goal: Column, models: list[Column]) -> None:
    rows = np.array([column.values for column in (goal, *models)]).T
    rows = rows[~np.isnan(rows).any(axis=1)][:1000]
    X, y, codes = rows[:, 1:], rows[:, 0], np.unique(rows[:, 0])
    if X.size and np.isin(X, codes).all():
        ask_about_classes(table, goal)
    if not X.size or (codes % 1).any() or X.min() < 0 or X.max() > 1 or goal.declared:
        return
    sums = X.sum(axis=1)  # each model's probabilities add up to 1
    if sums.min() > 0.9 and np.ptp(sums) < 0.01 * X.shape[1]:
        raise TableError(
            "The columns hold a probability for each class, which cannot be blended so far. With "
            "two classes, keep each model's column for the class 1."
        )
    if goal.levels and len(codes) == 2 and X[y == 0].mean() > X[y == 1].mean():
        raise TableError(
            f"The predictions are probabilities of {quoted(goal.levels[0])}, and named classes "
            f"cannot be blended so far. In {quoted(goal.name)}, write 1 for it and 0 for the other."
        )
