"""Which column is the target of a forecast."""

import re
from collections.abc import Sequence

import numpy as np

from components.table_import.columns import ID_NAME, Column
from components.table_import.limits import MAX_LEVELS, TableError
from components.table_import.preparation import HOLDS, ROW_WEIGHTS, unusable
from components.table_import.questions import Answer
from components.table_import.reading import Table
from components.table_import.time_order import is_year
from components.text import quoted

TARGET_NAME = re.compile(r"(?i)target|y|class|label|outcome|response")
LABEL_NAME = re.compile(r"(?i)(.*[ _.-])?(label|target|species)")
DURATION = re.compile(r"\d+:\d\d")
RANGE = re.compile(r"[<>~]? ?\d[\d.,]*( ?[-–/x]? ?[\d.,]*)$")  # or a bound, such as "<5"


def forecast_target(table: Table) -> Column:
    """The column named as the target, or else the last one, if that leaves no doubt."""
    if table.options.target is not None:
        return _checked(table.select([table.options.target])[0])
    ignored, inputs = table.select(table.options.ignore), table.select(table.options.inputs or [])
    left = [c for c in table.columns if c not in ignored and _may_be_target(c, c in inputs)]
    if not left:
        raise TableError("The table has no column of numbers or classes to predict.")
    first, last, by_name = left[0], left[-1], {column.name.lower(): column for column in left}
    if TARGET_NAME.fullmatch(last.name):
        return _checked(last)
    if "target" in by_name or (by_name.get("y") is first and "x" not in by_name):
        return _checked(by_name.get("target", first))
    rivals = [first] if TARGET_NAME.fullmatch(first.name) else []
    is_label = table.options.task == "classes" or LABEL_NAME.fullmatch(last.name)
    is_wanted = last.kind == "number" or (last.kind == "category" and is_label)
    if is_wanted and not rivals and not is_year(last):
        return _checked(last)
    holds = "years" if is_year(last) else HOLDS[last.kind]
    doubt = f"The last column, {quoted(last.name)}, holds {holds}"
    if rivals:
        doubt += f", but {quoted(first.name)} is named like a target"
    numbers = [column for column in left if column.kind == "number" and not is_year(column)]
    return _ask(table, f"{doubt}.", [*rivals, last, *numbers[-1:]], "Predict {}")


def _may_be_target(column: Column, is_input: bool) -> bool:
    """Names, dates and remarks cannot be. A column of unreadable numbers still may be."""
    if column.kind == "hidden" or ROW_WEIGHTS.fullmatch(column.name):
        return False
    if not column.levels:
        return column.kind not in ("identifier", "date")
    if column.kind == "category":
        is_remark = len(column.levels) > 2 and np.isnan(column.values).mean() > 0.5
        return not (is_input or is_remark)
    like_numbers = DURATION if column.kind == "date" else RANGE
    is_like_numbers = column.unreadable or like_numbers.match(column.levels[0])
    is_plausible = is_like_numbers or TARGET_NAME.fullmatch(column.name)
    return bool(is_plausible) and not ID_NAME.fullmatch(column.name)


def _checked(goal: Column) -> Column:
    if goal.kind == "text" and not goal.unreadable and not goal.can_be_target:
        raise TableError(
            f"Column {quoted(goal.name)} cannot be the target: it has {len(goal.levels):,} "
            f"different texts. There can be up to {MAX_LEVELS} classes, with two rows each on "
            "average. Merge the rare ones, or choose another target."
        )
    if not goal.can_be_target:
        raise unusable(goal, "the target")
    return goal


def _ask(table: Table, doubt: str, candidates: Sequence[Column], label: str) -> Column:
    """Gives the first candidate, so that the other doubts can be found meanwhile."""
    if not (usable := [column for column in dict.fromkeys(candidates) if column.can_be_target]):
        raise TableError(f"{doubt} No column of numbers or classes is left to predict.")
    answers = (Answer(label.format(quoted(c.name)), "target", [c.name]) for c in usable[:8])
    table.report.ask(f"{doubt} Which column is the target?", *answers)
    return usable[0]
