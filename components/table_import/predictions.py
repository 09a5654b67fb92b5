"""From a table of true values and models' predictions to the arrays of a blend."""

import re

import numpy as np

from components.table_import import preparation as steps
from components.table_import.columns import COUNTER_NAME, Column
from components.table_import.judging import arranged, chosen
from components.table_import.limits import TableError
from components.table_import.questions import Answer
from components.table_import.reading import Table
from components.text import named, quoted
from theory.checks import Array
from theory.copies import copies
from theory.tabular import MAX_MODELS, MIN_ROWS
from theory.tabular.groups import numbered
from theory.tabular.inputs import Rows

TRUTH = re.compile(
    r"(?i)(y|target|label|obs)([ _.-]?(test|val|valid|train|obs))?"
    r"|(.*[ _.-]|y)?(true|truth|actual|observed)([ _.-].*)?"
)
PREDICTION = re.compile(r"(?i)pred|oof|model|forecast|hat\b|hat_")
MIX = re.compile(r"(?i)ensemble|blend|stack|mean|avg|average")
# Folds, bounds of intervals and errors.
NO_MODEL = re.compile(
    r"(?i)(.*[ _.-])?((k|cv)?(fold|split|repeat)s?([ _.-]?(no|nr|number|index))?|cv|rep"
    r"|(lo|hi|lower|upper)([ _.-]?\d+)?|err|error|resid|residual|std|sd)"
)


def prepare_predictions(table: Table) -> steps.Prepared:
    """Nothing is filled in, which would blame a model for a guess that it never made."""
    report, options = table.report, table.options
    if long := [
        c.name for c in table.columns if c.kind == "category" and c.name.lower() == "model"
    ]:
        raise TableError(f"{named(long)} names each row's model. Give each model a column instead.")
    weights = chosen(table, options.weigh_by)
    if options.weigh_by is None:
        found = [column for column in table.columns if steps.ROW_WEIGHTS.fullmatch(column.name)]
        weights = next((c for c in found if c not in table.select(options.ignore)), None)
    doubts = len(report.questions)
    goal = steps.checked_target(table, _truth(table))
    models = steps.chosen_inputs(table, [goal, *filter(None, [weights])], ["number"])
    if wrong := [model for model in models if model.levels]:
        raise steps.unusable(wrong[0], "a model's predictions")
    if len(report.questions) == doubts:  # what a model is depends on the truth
        models = _models(table, goal, models)
    if not 2 <= len(models) <= MAX_MODELS:
        raise TableError(
            f"Blending takes 2 to {MAX_MODELS} columns of predictions beside the true values "
            f"{quoted(goal.name)}, not {len(models):,}. {' '.join(report.notes[-3:])}".strip()
        )
    steps.question_cells(table, goal, models)
    needed = [goal, *models, *filter(None, [weights])]
    rows = steps.complete_rows(table, needed, "without a true value or a prediction")
    X, y = np.column_stack([model.values[rows] for model in models]), goal.values[rows]
    squared = (X - y[:, None]) ** 2
    for model, guesses, own in zip(models, X.T, squared.T, strict=True):
        zero = guesses == 0
        if 2 < zero.sum() < len(y) and 0 not in model.confirmed and y.var() > 0:
            rivals = max(2 * own[~zero].mean(), 1.5 * squared[zero].mean(axis=0).min())
            if own[zero].mean() > rivals and len(np.unique(guesses)) > (~zero).sum() / 4:
                steps.ask_about_code(table, 0, [model.name], "comes often, and far from the truth,")
    # In repeats of cross-validation, every true value comes equally often.
    counts = np.unique_counts(y).counts
    same = numbered(y) if len(counts) >= MIN_ROWS and np.gcd.reduce(counts) > 1 else copies(X, y)
    scale = np.sqrt(_row_weights(table, weights, rows, squared.mean(axis=1), y))
    data = steps.Prepared(X * scale[:, None], y * scale, goal.name, [m.name for m in models])
    return arranged(table, data, rows, same)


def _error(guesses: Array, truth: Array) -> float:
    """The mean squared error, as a multiple of that of always predicting the mean."""
    both = ~np.isnan(guesses + truth)
    spread = truth[both].var() if both.any() else 0
    return float(np.mean((guesses - truth)[both] ** 2) / spread) if spread else np.inf


def _truth(table: Table) -> Column:
    """The column named as the truth; else the only one that the named predictions come close to."""
    if table.options.target is not None:
        return table.select([table.options.target])[0]
    ignored = table.select([*table.options.ignore, *(table.options.inputs or [])])
    guesses = [c for c in table.columns if c.kind == "number" and PREDICTION.search(c.name)]
    left = [
        c for c in table.columns if c.kind in ("number", "category") and c not in guesses + ignored
    ]
    found = [c for c in left if TRUTH.fullmatch(c.name)]
    numbers = [c for c in left if c.can_be_target and not NO_MODEL.fullmatch(c.name)]
    found = found or [
        c for c in numbers if any(_error(g.values, c.values) < 1 for g in guesses[:9])
    ]
    if len(found) == 1:
        return found[0]
    doubt = "No true values were found: no column is named as such."
    if found:
        doubt = f"The true values may be {named([column.name for column in found])}."
    return steps.ask_for_target(table, doubt, found or numbers or guesses)


def _models(table: Table, goal: Column, columns: list[Column]) -> list[Column]:
    """Without what is known to be something else, and with a question about the doubtful."""
    report, y = table.report, goal.values
    given = table.select([*table.options.keep, *(table.options.inputs or [])])
    given += [column for column in columns if column.declared]

    def set_aside(reason: str, others: list[Column]) -> list[Column]:
        others = [column for column in others if column not in given]
        report.note_columns(f"Set aside {{}} {reason}", [column.name for column in others])
        return [column for column in columns if column not in others]

    def ask(doubt: str, doubtful: list[Column]) -> None:
        if names := [column.name for column in doubtful if column not in given]:
            answers = Answer("Leave out", "ignore", names), Answer("Use as models", "keep", names)
            report.ask(f"{doubt}: {named(names)}. What should be done?", *answers)

    others = [c for c in columns if NO_MODEL.fullmatch(c.name) or COUNTER_NAME.fullmatch(c.name)]
    columns = set_aside("named like folds, bounds or errors", others)
    _refuse_classes(table, goal, columns)
    errors = {column: _error(column.values, y) for column in columns}
    plain = [column for column in columns if not PREDICTION.search(column.name)]
    called = [errors[column] for column in columns if column not in plain]
    bar = max(0.5, *called) if len(called) > 1 else np.inf
    signs = {column: _signs_of_a_model(column.values, y) for column in plain}
    others = [column for column in plain if errors[column] > bar or signs[column] == 0]
    columns = set_aside("that neither name nor values show to be predictions", others)
    mixes = _mixes(columns, y) if len(columns) <= 2 * MAX_MODELS else []
    columns = set_aside("that only mixes the others", [c for c in mixes if MIX.search(c.name)])
    ask("A mere mix or copy of other columns", [c for c in mixes if c in columns])
    ask("Equal to the true values, which suggests a leak", [c for c in columns if not errors[c]])
    all_odd = len(called) > 1 or min(errors.values(), default=0) > 1
    odd = [c for c in plain if c in columns and (all_odd or (signs[c] < 2 and errors[c] > 1))]
    ask("Perhaps an input, and not a model's predictions", odd)
    return columns


def _signs_of_a_model(values: Array, truth: Array) -> int:
    """One for lying at the truth's level, and one for following it."""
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
        steps.ask_about_classes(table, goal)
    if not X.size or (codes % 1).any() or X.min() < 0 or X.max() > 1:
        return
    sums = np.cumsum(np.insert(X, 0, 0, axis=1), axis=1)
    if len(codes) > 2 or (np.abs(sums[:, 2:] - sums[:, :-2] - 1) < 0.011).all(axis=0).any():
        raise TableError(
            "The columns hold a probability for each class, which cannot be blended so far. With "
            "two classes, keep each model's column for the class 1."
        )
    if goal.levels and len(codes) == 2 and X[y == 0].mean() > X[y == 1].mean():
        raise TableError(
            f"The predictions are probabilities of {quoted(goal.levels[0])}, and named classes "
            f"cannot be blended so far. In {quoted(goal.name)}, write 1 for it and 0 for the other."
        )


def _row_weights(table: Table, column: Column | None, rows: Rows, errors: Array, y: Array) -> Array:
    """From a column of numbers, or so that each series that a column names counts equally."""
    if column and column.kind in ("number", "constant") and not column.levels:
        if (weights := column.values[rows]).min() < 0 or not weights.any():
            raise TableError(
                f"{quoted(column.name)} cannot weigh the rows: it is negative, or all 0."
            )
        table.report.notes.append(f"Weighted the rows by {quoted(column.name)}.")
        return np.asarray(weights / weights.mean())
    for series in [column] if column else table.columns if table.options.weigh_by is None else []:
        if column or series.kind in ("identifier", "category"):
            labels = numbered(series.values[rows])
            sizes = np.bincount(labels)
            own = np.bincount(labels, errors) / sizes
            if column:
                table.report.notes.append(
                    f"Each {quoted(series.name)} counts equally: errors are relative to its own."
                )
                return np.divide(1, own, out=np.zeros_like(own), where=own > 0)[labels]
            varies = len(np.unique(y)) > 2 * len(sizes)
            if (
                varies
                and np.median(sizes) >= 5
                and own.max() > 50 * np.quantile(own, 0.25, method="lower")
            ):
                table.report.ask(
                    f"Errors differ so much in size between the series in {quoted(series.name)} "
                    "that the largest would decide the weights. How should the series count?",
                    Answer("All equally", "weigh_by", [series.name]),
                    Answer("By the size of their errors", "weigh_by", ["none"]),
                )
                break
    return np.ones(len(rows))
