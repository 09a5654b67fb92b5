"""From tables of true values and models' predictions to the arrays of a blend."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from components.table_import import preparation as steps
from components.table_import import weighing
from components.table_import.class_columns import rounding
from components.table_import.columns import Column
from components.table_import.judging import arranged
from components.table_import.kinds import models_of
from components.table_import.limits import TableError
from components.table_import.model_columns import Predicted, positions_in, spellings, title_of
from components.table_import.names import FOLD
from components.table_import.preparation import Models
from components.table_import.reading import NamedTable, Table
from components.table_import.shapes import wide_table
from components.table_import.truth import true_values
from components.text import named, quoted, rows_at
from theory.tabular import MAX_MODELS, MIN_ROWS, copies, one_hot
from theory.types import Array, Rows

BLOCK = 2048  # rows that are gathered at a time, few enough to stay in the processor's cache


def prepare_predictions(table: Table) -> steps.PreparedBlend:
    return prepare_blend([("", table)])


def prepare_blend(tables: Sequence[NamedTable]) -> steps.PreparedBlend:
    """From the tables of one or more files, read with the same options and the same report.

    Nothing is filled in, which would blame a model for a guess that it never made.
    """
    table = wide_table(tables)
    report, options, doubts = table.report, table.options, len(table.report.questions)
    report.progress("Finding the models", 0)
    weights = weighing.column_for(table, options.weigh_by, steps.ROW_WEIGHTS)
    folds = weighing.column_for(table, options.fold, FOLD)
    goal = true_values(table)
    if len(report.questions) > doubts:  # models can be told only once the truth is known
        report.require_answers()
    models = models_of(table, goal, [goal, *filter(None, [weights, folds])])
    _require_several(table, goal, models)
    columns = [column for model in models.each for column in model.columns]
    steps.question_cells(table, goal, columns)
    if unread := [c.name for c in columns if "none" in models.labels and "None" in c.gaps]:
        steps.ask_about_code(table, "None", unread, "is one of the classes, but was read as a gap")
    truth = goal
    if models.labels:
        truth = replace(goal, values=positions_in(goal, models.labels), levels=())
    needed = [truth, *columns, *filter(None, [weights])]
    rows = steps.complete_rows(table, needed, "without a true value or a prediction")
    y = truth.values[rows]
    if models.labels and not np.ptp(y):
        raise TableError(f"{quoted(goal.name)} has only one class in the rows that remain.")
    if models.kind != "labels" and len(columns) == len(models.each):
        _ask_about_zeros(table, models, rows, y)
    X = values_of(table, models, rows)

    def errors() -> Array:
        if models.kind == "labels":
            return np.asarray((y[:, None] != X).mean(axis=1))
        right = one_hot(y, X.shape[2]) if X.ndim == 3 else y
        misses = (
            ((X[:, k] - right) ** 2).reshape(len(y), -1).sum(axis=1) for k in range(X.shape[1])
        )
        return np.asarray(sum(misses) / X.shape[1])

    others = replace(table, columns=[c for c in table.columns if c not in (*columns, goal, folds)])
    shares = weighing.row_weights(table, weights, rows, errors) if weights else None
    if options.weigh_by is None and not weights and not models.labels:
        weighing.ask_about_scales(others, rows, errors, y)
    spelled = (
        spellings([goal, *columns] if models.kind == "labels" else [goal]) if models.labels else {}
    )
    classes = [spelled.get(label, label) for label in models.labels]
    _note_kind(table, models, classes)
    data = steps.PreparedBlend(
        X.reshape(len(y), -1),
        y,
        goal.name,
        [model.name for model in models.each],
        classes=classes,
        models=_without_values(models),
    )
    repeats = None if classes or not _is_repeated(goal) else goal
    same = None if models.kind == "labels" else copies(data.X, y)  # labels agree by chance
    data = arranged(others, data, rows, same, repeats)
    order = (
        np.searchsorted(table.row_numbers[rows], data.row_numbers) if data.ordered else slice(None)
    )
    data = replace(
        data, X=data.X.reshape(X.shape), sample_weight=None if shares is None else shares[order]
    )
    return weighing.with_folds(table, data, folds, rows[order]) if folds else data


def values_of(table: Table, models: Models, rows: Rows) -> Array:
    """The predictions as the engine takes them, with a last axis if each class has a column."""
    sources = [
        positions_in(column, models.labels)
        if models.kind == "labels"
        else (1 - column.values if model.opposite else column.values)
        for model in models.each
        for column in model.columns
    ]
    X: Array = np.empty((len(rows), len(sources)))
    for start in range(0, len(rows), BLOCK):
        part = slice(start, start + BLOCK)
        block = part if len(rows) == len(sources[0]) else rows[part]  # a slice copies nothing
        X[part] = np.transpose([values[block] for values in sources])
    if models.kind != "probabilities":
        return X
    table.report.require_answers()
    X = X.reshape(len(rows), len(models.each), -1)
    for model, own in zip(models.each, X.swapaxes(0, 1), strict=True):
        wrong, rule = ((own < -1e-9) | (own > 1 + 1e-6)).any(axis=1), "lie between 0 and 1"
        if own.shape[1] > 1 and not wrong.any():
            wrong, rule = np.abs(own.sum(axis=1) - 1) > rounding(own.shape[1]), "add up to 1"
        if wrong.any():
            where = rows_at(table.row_numbers[rows[wrong]].tolist())
            raise TableError(f"The probabilities of {quoted(model.name)} do not {rule} in {where}.")
    if X.shape[2] == 1:
        return X[..., 0]
    X /= X.sum(axis=2, keepdims=True)  # undoes rounding, so that a blend adds up to 1 too
    return X


def _require_several(table: Table, goal: Column, models: Models) -> None:
    if not 2 <= (found := len(models.each)) <= MAX_MODELS:
        what, classes, notes = "columns of predictions", "", " ".join(table.report.notes[-3:])
        if len(models.labels) > 2:
            what = "models, each with a column of labels or a probability for each class,"
            classes = f"The classes are {named(list(spellings([goal]).values()))}. "
        raise TableError(
            f"Blending takes 2 to {MAX_MODELS} {what} beside the true values "
            f"{quoted(goal.name)}, not {found:,}. {classes}{notes}".strip()
        )


def _note_kind(table: Table, models: Models, classes: list[str]) -> None:
    notes = table.report.notes
    if models.kind == "labels":
        notes.append(f"The predictions are labels, so the models vote among {named(classes)}.")
    elif classes and len(models.each[0].columns) > 1:
        notes.append(f"Each model gives a probability for each of the classes {named(classes)}.")
    elif classes:
        notes.append(f"The predictions are probabilities of {quoted(classes[1])}.")
    if opposite := [model.name for model in models.each if model.opposite]:
        table.report.note_columns("Took 1 − p for {} named for the other class", opposite)


def _without_values(models: Models) -> Models:
    """New rows need only the columns' names, and the table's memory can then be freed."""
    each = [
        replace(
            model,
            columns=[
                Predicted(c.name, c.kind, np.empty(0), title=title_of(c)) for c in model.columns
            ],
        )
        for model in models.each
    ]
    return replace(models, each=each)


def _ask_about_zeros(table: Table, models: Models, rows: Rows, y: Array) -> None:
    """A model's column may have been filled with zeros where it made no prediction."""
    columns = [model.columns[0] for model in models.each if not model.opposite]
    for column in columns:
        if 0 in column.confirmed or np.count_nonzero(column.values == 0) < 3:
            continue
        zero = (guesses := column.values[rows]) == 0
        if 2 < zero.sum() < len(y) and y.var() > 0:
            own = (guesses - y) ** 2
            best = min(np.mean((other.values[rows[zero]] - y[zero]) ** 2) for other in columns)
            is_far = own[zero].mean() > max(2 * own[~zero].mean(), 1.5 * best)
            if is_far and len(np.unique(guesses)) > (~zero).sum() / 4:
                oddity = "comes often, and far from the truth,"
                steps.ask_about_code(table, "0", [column.name], oddity)


def _is_repeated(goal: Column) -> bool:
    """In repeats of cross-validation, nearly every true value comes equally often."""
    counts = np.unique_counts(goal.values).counts
    repeats = int(np.median(counts))
    return bool(len(counts) >= MIN_ROWS and repeats > 1 and (counts % repeats == 0).mean() > 0.8)
