"""Which column holds the true values of a blend."""

import re

import numpy as np

from components.table_import.columns import Column
from components.table_import.limits import TableError
from components.table_import.preparation import unusable
from components.table_import.questions import Answer
from components.table_import.reading import Table
from components.text import named, quoted
from theory.types import Array

TRUTH = re.compile(
    r"(?i)(y|target|label|obs)([ _.-]?(test|val|valid|train|obs))?"
    r"|(.*[ _.-]|y)?(true|truth|actual|observed)([ _.-].*)?"
)
PREDICTION = re.compile(r"(?i)pred|oof|model|forecast|hat\b|hat_")


def true_values(table: Table) -> Column:
    """The column named as the truth; else the only one that the named predictions come close to."""
    if table.options.target is not None:
        return _checked(table.select([table.options.target])[0])
    ignored = table.select([*table.options.ignore, *(table.options.inputs or [])])
    guesses = [c for c in table.columns if c.kind == "number" and PREDICTION.search(c.name)]
    usable = (c for c in table.columns if c.kind in ("number", "category"))
    left = [column for column in usable if column not in guesses + ignored]
    near = (c for c in left if any(relative_error(g.values, c.values) < 1 for g in guesses[:9]))
    close = [column for column in near if column.can_be_target]
    called = [column for column in left if TRUTH.fullmatch(column.name)]
    found = [column for column in called if column in close] or [*close, *called]
    if len(found) == 1:
        return _checked(found[0])
    doubt = "No true values were found: no column is named as such."
    if found:
        doubt = f"The true values may be {named([column.name for column in found])}."
    if not (candidates := [c for c in found or left or guesses if c.can_be_target]):
        raise TableError(f"{doubt} No column of numbers is left to predict.")
    answers = (Answer(f"{quoted(c.name)} is the truth", "target", [c.name]) for c in candidates[:8])
    table.report.ask(f"{doubt} Which column is the target?", *answers)
    return candidates[0]  # so that the other doubts can be found meanwhile


def relative_error(guesses: Array, truth: Array) -> float:
    """The mean squared error, as a multiple of that of always predicting the mean."""
    both = ~np.isnan(guesses + truth)
    spread = truth[both].var() if both.any() else 0
    return float(np.mean((guesses - truth)[both] ** 2) / spread) if spread else np.inf


def _checked(goal: Column) -> Column:
    if not goal.can_be_target:
        raise unusable(goal, "the target")
    return goal
