"""Which columns of a table of predictions are models."""

import re

import numpy as np

from components.table_import.columns import COUNTER_NAME, Column
from components.table_import.model_columns import is_prediction
from components.table_import.names import FOLD, METHOD
from components.table_import.preparation import ask_to_keep
from components.table_import.reading import Table
from components.table_import.row_keys import REPEAT
from components.table_import.truth import relative_error, sample_of
from theory.tabular import MAX_MODELS, MIN_ROWS
from theory.types import Array

MIX = re.compile(r"(?i)ensemble|blend|stack|mean|avg|average")
BOUND = re.compile(r"(?i)(.*[ _.-])?(lo|hi|lower|upper)([ _.-]?\d+)?")
FOLD_OR_ERROR = re.compile(r"(?i)fold|split|repeat|err|resid|(\b|_)(cv|rep|std|sd)$")


def is_bookkeeping(column: Column) -> bool:
    return any(name.fullmatch(column.name) for name in (FOLD, REPEAT, COUNTER_NAME))


def models_among(
    table: Table, truth: Array, columns: list[Column], may_mix: bool = True
) -> list[Column]:
    """The columns that may be models' predictions. The user is asked about doubtful ones."""
    chosen = {c.name for c in table.select([*table.options.keep, *(table.options.inputs or [])])}
    given = [column for column in columns if column.declared or column.name in chosen]
    rows = sample_of(len(truth))
    y, errors = truth[rows], {c: relative_error(c.values[rows], truth[rows]) for c in columns}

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

    called = [errors[column] for column in columns if is_prediction(column)]
    plain = [c for c in columns if not (is_prediction(c) or METHOD.search(c.name))]
    signs = {column: _signs_of_a_model(column.values[rows], y) for column in plain}
    if len(called) > 1:  # several are named as predictions, so other columns need evidence
        others = [c for c in plain if not signs[c] or errors[c] > max(0.5, *called)]
        doubtful = plain
    else:
        others, all_fail = [c for c in plain if not signs[c]], min(errors.values(), default=0) > 1
        doubtful = [c for c in plain if all_fail or (signs[c] < 2 and errors[c] > 1)]
    columns = without("that neither name nor values show to be predictions", others)
    mixed = (
        _mixes([c.values[rows] for c in columns], y)
        if may_mix and len(columns) <= 2 * MAX_MODELS
        else []
    )
    mixes = [columns[at] for at in mixed]
    columns = without("that only mixes the others", [c for c in mixes if MIX.search(c.name)])
    ask("Other columns, mixed or copied, make up {}", mixes)
    exact = [c for c in columns if not (errors[c] or relative_error(c.values, truth))]
    ask("The true values equal {}, which suggests a leak", exact)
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


def _mixes(models: list[Array], y: Array) -> list[int]:
    """The positions of the columns that are weighted averages of the others, up to rounding."""
    from scipy.optimize import nnls

    misses = np.array([model - y for model in models]).reshape(len(models), len(y)).T
    misses = misses[~np.isnan(misses).any(axis=1)][:500]
    left = list(range(len(models))) if len(misses) > len(models) + 5 else []
    for at in left[::-1]:
        others = [k for k in left if k != at]
        if others and (size := np.linalg.norm(misses[:, at])):
            shares, misfit = nnls(misses[:, others] / size, misses[:, at] / size)
            if misfit < 0.02 and abs(shares.sum() - 1) < 0.01:
                left.remove(at)
    return [at for at in range(len(models)) if left and at not in left]
