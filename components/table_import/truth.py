"""Which column holds the true values of a blend."""

import numpy as np

from components.table_import.columns import Column
from components.table_import.limits import TableError
from components.table_import.model_columns import at_rows, is_prediction
from components.table_import.names import FOLD, METHOD, TRUTH
from components.table_import.preparation import ROW_WEIGHTS, unusable
from components.table_import.questions import Answer
from components.table_import.reading import Table, name_key
from components.text import named, quoted
from theory.tabular import MAX_CLASSES
from theory.types import Array

SAMPLE = 20_000  # rows that suffice to tell what a column is


def true_values(table: Table) -> Column:
    """The column named as the truth; else the only one that the named predictions come close to."""
    if table.options.target is not None:
        if not _may_be_true(goal := table.select([table.options.target])[0]):
            raise unusable(goal, "the target")
        return goal
    given = [*table.options.ignore, *(table.options.inputs or [])]  # some may name whole models
    ignored = [table.by_name[key] for key in map(name_key, given) if key in table.by_name]
    usable = [
        c
        for c in table.columns
        if (c.kind in ("number", "category") or TRUTH.fullmatch(c.name)) and _may_be_true(c)
        if not (FOLD.fullmatch(c.name) or ROW_WEIGHTS.fullmatch(c.name))
    ]
    guesses = list(filter(is_prediction, usable))
    left = [column for column in usable if column not in guesses + ignored]
    close = [c for c in left if any(_is_close(guess, c) for guess in guesses[:9])]
    close += [c for c in left if c not in close and _names_columns(c, table)]
    # In xgb_True, the word is a class.
    called = [c for c in left if TRUTH.fullmatch(c.name) and not _is_of_a_class(c, left)]
    found = [column for column in called if column in close] or [*close, *called]
    found = found or _labels_beside_probabilities(left)
    if len(found) == 1:
        return found[0]
    doubt = "No true values were found: no column is named as such."
    if found:
        doubt = f"The true values may be {named([column.name for column in found])}."
    if not (candidates := found or left or guesses):
        raise TableError(f"{doubt} No column of numbers is left to predict.")
    answers = (Answer(f"{quoted(c.name)} is the truth", "target", [c.name]) for c in candidates[:8])
    table.report.ask(f"{doubt} Which column is the target?", *answers)
    return candidates[0]  # so that the other doubts can be found meanwhile


def relative_error(guesses: Array, truth: Array) -> float:
    """The mean squared error, as a multiple of that of always predicting the mean."""
    both = ~np.isnan(guesses + truth)
    spread = truth[both].var() if both.any() else 0
    return float(np.mean((guesses - truth)[both] ** 2) / spread) if spread else np.inf


def sample_of(rows: int) -> slice:
    return slice(None, None, rows // SAMPLE | 1)


def _may_be_true(column: Column) -> bool:
    is_labels = column.kind in ("category", "text") and not column.unreadable
    fits = not column.levels or (is_labels and 2 <= len(column.levels) <= MAX_CLASSES)
    return fits and column.kind not in ("constant", "empty")


def _is_close(guess: Column, column: Column) -> bool:
    if guess.levels:
        return len(set(guess.levels) & set(column.levels)) > len(guess.levels) / 2
    x, y = (at_rows(c, sample_of(len(c.values))).values for c in (guess, column))
    if column.levels:  # a probability may be of either class
        return len(column.levels) == 2 and min(relative_error(x, y), relative_error(x, 1 - y)) < 1
    return relative_error(x, y) < 1 or bool(
        np.mean(x == y) > 0.6 and np.mean(x[y != 0] == y[y != 0]) > 0.6
    )


def _labels_beside_probabilities(columns: list[Column]) -> list[Column]:
    """The only column of text, if it has two labels and one named like xgb is their probability."""
    texts = [c for c in columns if c.levels]
    if len(texts) != 1 or METHOD.search(texts[0].name):
        return []
    guesses = [c for c in columns if METHOD.search(c.name)]
    return texts if any(_is_close(guess, texts[0]) for guess in guesses[:9]) else []


def _names_columns(column: Column, table: Table) -> bool:
    """Whether each of its labels is in the names of two columns, as a class is for two models."""
    names = [c.name.casefold().replace("_", " ") for c in table.columns if c.kind == "number"]
    labels = [label.replace("_", " ") for label in column.levels if len(label) > 1]
    return len(labels) > 1 and all(sum(label in name for name in names) > 1 for label in labels)


def _is_of_a_class(column: Column, columns: list[Column]) -> bool:
    name = column.name.lower()
    return "true" in name and name.replace("true", "false") in (c.name.lower() for c in columns)
