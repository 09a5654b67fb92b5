"""Whether the target of a forecast holds amounts or classes."""

import re

import numpy as np

from components.table_import.columns import Column
from components.table_import.limits import MAX_LEVELS, TableError
from components.table_import.preparation import Prepared
from components.table_import.questions import Answer, Report
from components.table_import.reading import Table
from components.text import counted, listed, quoted
from theory.tabular import earlier_rows
from theory.types import Array, Rows

CLASS_NAME = re.compile(r"(?i)(.*[ _.-])?(class|label|target|species|type|category|code)")
AMOUNT_NAME = re.compile(
    r"(?i)(n|num|number)[ _.-].*|(.*[ _.-])?(count|rating|score|price|age|quantity|amount)s?"
)
FEW_CODES = 10  # more whole numbers are amounts, unless the name says otherwise
RARE = 5  # a class with fewer rows can hardly be learned


def target_values(table: Table, goal: Column, rows: Rows, may_ask: bool) -> tuple[Array, list[str]]:
    """The amounts in `rows` and no classes, or each row's position in the classes."""
    values, name = goal.values[rows], quoted(goal.name)
    codes, positions, counts = np.unique(values, return_inverse=True, return_counts=True)
    if len(codes) == 1:
        raise TableError(f"The target {name} has the same value in every row.")
    if not _holds_classes(table, goal, codes, len(rows), may_ask):
        return values, []
    if len(codes) > min(MAX_LEVELS, len(rows) / 2):
        raise TableError(
            f"{name} has {len(codes):,} different values in {len(rows):,} rows. There can be up "
            f"to {MAX_LEVELS} classes, with two rows each on average. Merge the rare ones"
            f"{'' if goal.levels else ', or take the values as numbers'}."
        )
    classes = [goal.levels[int(code)] if goal.levels else _written(code) for code in codes]
    sizes = [f"{quoted(c)} ({n:,})" for c, n in zip(classes, counts, strict=True)]
    table.report.notes.append(
        f"{name} has {len(classes)} classes, with these rows: {listed(sizes)}."
    )
    if rare := [size for size, count in zip(sizes, counts, strict=True) if count < RARE]:
        table.report.notes.append(
            f"Fewer than {RARE} rows hardly teach a class, so correct or merge those that you "
            f"can: {listed(rare)}."
        )
    return positions.astype(float), classes


def _holds_classes(table: Table, goal: Column, codes: Array, rows: int, may_ask: bool) -> bool:
    task, name = table.options.task, quoted(goal.name)
    if goal.levels:
        if task == "numbers" and len(goal.levels) > 2:
            raise TableError(
                f"{name} holds {len(goal.levels)} classes, which cannot be predicted as numbers. "
                "Take them as classes, or choose another target."
            )
        return task != "numbers"
    if task == "classes" and goal.unreadable and not goal.declared and len(codes) < MAX_LEVELS:
        table.report.ask(
            f"{goal.first_unreadable} is not a number, as the other classes are. Is it a class?",
            Answer("Such cells are classes", "categories", [goal.name]),
            Answer("Take such cells as missing", "numbers", [goal.name]),
        )
    if task != "auto" or goal.declared:
        return task == "classes"
    is_named = bool(CLASS_NAME.fullmatch(goal.name))
    if len(codes) == 2:  # the two readings differ only in the error's unit
        return is_named or codes.tolist() == [0, 1]
    are_few = len(codes) <= min(
        MAX_LEVELS if is_named else FEW_CODES, rows / (2 if is_named else 4)
    )
    is_amount = goal.unit or AMOUNT_NAME.fullmatch(goal.name) or (codes % 1).any()
    if may_ask and are_few and not is_amount:
        table.report.ask(
            f"{name} holds only {listed([_written(code) for code in codes])}. Are these the codes "
            "of classes, or amounts?",
            Answer("They are classes", "task", ["classes"]),
            Answer("They are amounts", "task", ["numbers"]),
        )
        return True  # until it is answered, so that no doubt rests on the codes' order
    return False


def _written(code: float) -> str:
    return f"{code:.15g}".replace("-", "−")


def require_earlier_classes(data: Prepared, report: Report) -> None:
    """In time order, only the classes of the earlier rows can be learned."""
    if not (data.classes and data.ordered and data.groups is not None):
        return
    earlier = data.y[earlier_rows(data.groups)]
    seen = np.unique(earlier)
    if not 2 <= len(seen) <= len(earlier) / 2:
        found = "only one class" if len(seen) == 1 else "too few rows for their classes"
        raise TableError(
            f"The {counted(len(earlier), 'earlier row')} of {quoted(data.target)} have {found}, "
            "so they cannot teach the latest. Add rows, or say that the order means nothing."
        )
    if new := [quoted(name) for at, name in enumerate(data.classes) if at not in seen]:
        report.notes.append(f"Only the latest rows have {listed(new)}, which no model can learn.")
