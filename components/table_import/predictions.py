"""From a table of true values and models' predictions to the arrays of a blend."""

import re
from collections.abc import Sequence

import numpy as np

from components.table_import import preparation as steps
from components.table_import import suspicions
from components.table_import.columns import Column
from components.table_import.limits import TableError
from components.table_import.reading import Table
from components.text import quoted
from theory.tabular import MAX_MODELS

TRUTH = re.compile(
    r"(?i)(y|target|label)([ _.-]?(test|val|valid|train|obs))?"
    r"|(.*[ _.-]|y)?(true|truth|actual|observed)([ _.-].*)?"
)
PREDICTION = re.compile(r"(?i)pred|oof|model|forecast|hat\b|hat_")
FOLD = re.compile(r"(?i)(k|cv)?[ _.-]?(fold|split)s?([ _.-]?(no|nr|number|index))?|cv")


def prepare_predictions(
    table: Table,
    target: str | None = None,
    inputs: Sequence[str] | None = None,
    ignore: Sequence[str] = (),
) -> steps.Prepared:
    """`target` holds the true values and each of `inputs` one model's predictions of them.

    Nothing is filled in, which would blame a model for a guess that it never made.
    """
    warnings: list[str] = []
    goal = steps.target_column(table, target or _truth(table, ignore, warnings), ignore)
    models = steps.input_columns(table, goal, inputs, ignore, ["number"])
    notes = table.notes + steps.aside_notes(table, [goal, *models], ["number"])
    if wrong := [model for model in models if model.levels]:
        raise steps.unusable(wrong[0], "a model's predictions")
    if inputs is None:
        others = _not_models(goal, models, table.row_numbers)
        warnings += steps.note("Set aside {} that cannot be predictions of the true values", others)
        models = [model for model in models if model not in others]
    if not 2 <= len(models) <= MAX_MODELS:
        raise TableError(
            f"Blending takes 2 to {MAX_MODELS} columns of predictions beside the true values "
            f"{quoted(goal.name)}, not {len(models):,}."
        )
    lack = "without a true value or a prediction"
    rows, y = steps.complete_rows(table, [goal, *models], lack, notes)
    X = np.column_stack([steps.values_in(model, rows) for model in models])
    notes += steps.cell_notes([goal, *models])
    warnings += suspicions.codes([goal, *models]) + suspicions.repeats(X, y, rows)
    exact = [model for model, guesses in zip(models, X.T, strict=True) if (guesses == y).all()]
    warnings += steps.note("Found {} equal to the true values, which suggests leakage", exact)
    if y.var() > 0 and ((X - y[:, None]) ** 2).mean(axis=0).min() > y.var():
        warnings.append(
            f"Every column does worse than always predicting the mean of {quoted(goal.name)}, so "
            "these may be inputs and not predictions."
        )
    return steps.Prepared(X, y, goal.name, [m.name for m in models], rows, notes, warnings)


def _truth(table: Table, ignore: Sequence[str], warnings: list[str]) -> str | None:
    """The column named as the truth; else one that is not named as a prediction."""
    ignored, rows = table.select(ignore), table.row_numbers
    usable = [c for c in table.columns if c.can_be_target and c not in ignored]
    plain = [c for c in usable if not PREDICTION.search(c.name) and not FOLD.fullmatch(c.name)]
    if named := [column.name for column in plain if TRUTH.fullmatch(column.name)]:
        return named[0]
    numbers = [c for c in plain if c.kind == "number"][::-1]
    guesses = [c for c in usable if c.kind == "number" and PREDICTION.search(c.name)]
    if guesses:
        first = steps.values_in(guesses[0], rows)
        numbers.sort(key=lambda column: (steps.values_in(column, rows) - first).abs().mean())
    found = numbers[0] if numbers else steps.target_column(table, None, ignore)
    if len(numbers) != 1:
        warnings.append(
            f"No column is named as the true values, so {quoted(found.name)} was taken for them. "
            "If that is a model, choose another target."
        )
    return found.name


def _not_models(goal: Column, columns: list[Column], rows: list[int]) -> list[Column]:
    """Folds; and, beside two good models, what is off the truth's level or unrelated to it."""
    truth = steps.values_in(goal, rows)
    truth = truth.cat.codes.where(truth.notna()) if goal.levels else truth
    good, odd = 0, []
    for column in columns:
        values = steps.values_in(column, rows)
        good += ((values - truth) ** 2).mean() < truth.var() / 2
        related = values.cov(truth, min_periods=2) > 0.2 * values.std() * truth.std()
        if abs((values - truth).mean()) > truth.std() or not related:
            odd += [column] * (not PREDICTION.search(column.name))
    odd *= int(good >= 2)
    return [c for c in columns if not c.declared and (FOLD.fullmatch(c.name) or c in odd)]
