"""From a table of true values and models' predictions to the arrays of a blend."""

from collections.abc import Sequence

import numpy as np

from components.table_import import preparation as steps
from components.table_import.columns import Column
from components.table_import.judging import arranged, group_means
from components.table_import.limits import TableError
from components.table_import.models import models_among
from components.table_import.questions import Answer
from components.table_import.reading import NamedTable, Table
from components.table_import.truth import true_values
from components.text import quoted
from theory.tabular import MAX_MODELS, MIN_ROWS, copies, numbered
from theory.types import Array, Rows


def prepare_blend(tables: Sequence[NamedTable]) -> steps.PreparedBlend:
    """From the tables of one or more files, read with the same options and the same report."""
    if len(tables) > 1:
        raise TableError("Several files cannot be joined so far. Put their columns in one table.")
    return prepare_predictions(tables[0][1])


def prepare_predictions(table: Table) -> steps.PreparedBlend:
    """Nothing is filled in, which would blame a model for a guess that it never made."""
    report, options = table.report, table.options
    weights = table.chosen(options.weigh_by)
    if options.weigh_by is None:
        found = [column for column in table.columns if steps.ROW_WEIGHTS.fullmatch(column.name)]
        weights = next((c for c in found if c not in table.select(options.ignore)), None)
    doubts = len(report.questions)
    goal = true_values(table)
    models = steps.chosen_inputs(table, [goal, *filter(None, [weights])], ["number"])
    if wrong := [model for model in models if model.levels]:
        raise steps.unusable(wrong[0], "a model's predictions")
    if len(report.questions) == doubts:  # models can be told only once the truth is known
        models = models_among(table, goal, models)
    if len(models) < 2 and "model" in [c.name.lower() for c in table.columns if c.levels]:
        raise TableError("“model” names each row's model. Give each model a column instead.")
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
                oddity = "comes often, and far from the truth,"
                steps.ask_about_code(table, "0", [model.name], oddity)
    scale = np.sqrt(_row_weights(table, weights, rows, squared.mean(axis=1)))
    if options.weigh_by is None and not weights:
        _ask_about_scales(table, rows, squared.mean(axis=1), y)
    data = steps.PreparedBlend(X * scale[:, None], y * scale, goal.name, [m.name for m in models])
    # In repeats of cross-validation, nearly every true value comes equally often.
    counts = np.unique_counts(goal.values).counts
    repeats = int(np.median(counts))
    is_repeated = len(counts) >= MIN_ROWS and repeats > 1 and (counts % repeats == 0).mean() > 0.8
    return arranged(table, data, rows, copies(X, y), goal if is_repeated else None)


def _row_weights(table: Table, column: Column | None, rows: Rows, errors: Array) -> Array:
    """From a column of numbers, or so that each series that a column names counts equally."""
    if column is None:
        return np.ones(len(rows))
    name, weights = quoted(column.name), column.values[rows]
    if column.levels or column.kind == "identifier":
        table.report.notes.append(f"Each {name} counts equally: errors are relative to its own.")
        own = group_means(errors, labels := numbered(weights))
        return np.divide(1, own, out=np.zeros_like(own), where=own > 0)[labels]
    if weights.min() < 0 or not weights.any():
        raise TableError(f"{name} cannot weigh the rows: it is negative, or all 0.")
    table.report.notes.append(f"Weighted the rows by {name}.")
    return np.asarray(weights / weights.mean())


def _ask_about_scales(table: Table, rows: Rows, errors: Array, y: Array) -> None:
    for series in (column for column in table.columns if column.kind in ("identifier", "category")):
        own = group_means(errors, numbered(series.values[rows]))
        is_series = len(np.unique(y)) >= 4 * len(own)  # and not one row's repeats
        if is_series and own.max() > 50 * np.quantile(own, 0.25, method="lower"):
            table.report.ask(
                f"Errors differ so much in size between the series in {quoted(series.name)} that "
                "the largest would decide the weights. How should the series count?",
                Answer("All equally", "weigh_by", [series.name]),
                Answer("By the size of their errors", "weigh_by", ["none"]),
            )
            return
