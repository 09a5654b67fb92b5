"""From a table of inputs and a target to the arrays of a forecast."""

import re

import numpy as np

from components.table_import import preparation as steps
from components.table_import.columns import Column
from components.table_import.judging import arranged, is_year
from components.table_import.limits import MAX_CELLS, MAX_COLUMNS, TableError
from components.table_import.questions import Answer
from components.table_import.reading import Table
from components.text import counted, listed, named, quoted
from theory.checks import Array
from theory.copies import copies
from theory.tabular.inputs import Rows

TARGET_NAME = re.compile(r"(?i)target|y|class|label|outcome|response")


def prepare(table: Table) -> steps.Prepared:
    """The target is predicted from all other numbers and categories."""
    report, doubts = table.report, len(table.report.questions)
    goal = steps.checked_target(table, _target(table))
    is_sure = len(report.questions) == doubts
    chosen = steps.chosen_inputs(table, [goal], ("number", "category"))
    rows = steps.complete_rows(table, [goal], "with no number for the target")
    if np.ptp(y := goal.values[rows]) == 0:
        raise TableError(f"The target {quoted(goal.name)} has the same value in every row.")
    widths = {column: _width(column, rows) for column in chosen}
    flat, bulky = [column.name for column in chosen if not widths[column]], []
    while sum(widths.values()) > min(MAX_COLUMNS, MAX_CELLS // len(y)):
        widths[widest := max(widths, key=widths.__getitem__)] = 0
        bulky.append(widest.name)
    report.note_columns("Set aside {} with one value in the rows that remain", flat)
    report.note_columns("Set aside {} of categories that would make the table too wide", bulky)
    if not (used := [column for column in chosen if widths[column]]):
        nothing = f"No column is left to predict {quoted(goal.name)} from."
        raise TableError(" ".join([nothing, *report.notes[-3:]]))
    steps.question_cells(table, goal, used)

    X, owners = np.empty((len(y), sum(widths.values()))), list[str]()
    for column in used:
        values = column.values[rows]
        if column.levels:  # missing is a level; of two levels, one says it all
            codes = np.nan_to_num(values, nan=-1)
            block = codes[:, None] == np.unique(codes)[-widths[column] :]
        else:
            block = np.where(np.isnan(values), np.nanmedian(values), values)[:, None]
        X[:, len(owners) : len(owners) + widths[column]] = block
        owners += [column.name] * widths[column]
    total = counted(sum(widths[column] for column in used if column.levels), "input")
    report.note_columns(
        f"Encoded {{}} of categories as {total} of 0 or 1", [c.name for c in used if c.levels]
    )
    for filler, labels in (("the column's median", False), ("a category of their own", True)):
        gaps = {c.name: np.isnan(c.values[rows]).sum() for c in used if bool(c.levels) == labels}
        if where := [f"{count:,} in {quoted(name)}" for name, count in gaps.items() if count]:
            filled = counted(sum(gaps.values()), "missing value")
            report.notes.append(f"Filled {filled} with {filler}: {listed(where)}.")

    kept = {column.name for column in table.select(table.options.keep)}
    whole = np.all([~np.isnan(c.values[rows]) | bool(c.levels) for c in used], axis=0)
    leaking = _leaks(X, y, np.flatnonzero(whole) if whole.mean() > 0.5 else np.arange(len(y)))
    if is_sure and (
        names := [n for n in dict.fromkeys(np.array(owners)[leaking].tolist()) if n not in kept]
    ):
        _ask_about_inputs(
            table,
            f"{quoted(goal.name)} follows exactly from {named(names)}, which "
            "suggests a leak: something computed from the target, or not known when you predict.",
            names,
        )
    if names := [
        c.name for c in used if steps.ROW_WEIGHTS.fullmatch(c.name) and c.name not in kept
    ]:
        _ask_about_inputs(table, f"A forecast cannot weigh its rows by {named(names)}.", names)
    prepared = steps.Prepared(X, y, goal.name, [column.name for column in used])
    return arranged(table, prepared, rows, copies(X, y))


def _ask_about_inputs(table: Table, doubt: str, names: list[str]) -> None:
    answers = Answer("Leave out", "ignore", names), Answer("Use as inputs", "keep", names)
    table.report.ask(f"{doubt} What should be done?", *answers)


def _target(table: Table) -> Column:
    """The column named as the target, or else the last one, if that holds numbers."""
    if table.options.target is not None:
        return table.select([table.options.target])[0]
    ignored = table.select(table.options.ignore)
    left = [
        c
        for c in table.columns
        if c not in ignored and c.kind not in ("identifier", "date", "hidden")
    ]
    left = [c for c in left if not steps.ROW_WEIGHTS.fullmatch(c.name)]
    names, numbers = [c.name.lower() for c in left], [c for c in left if c.kind == "number"]
    telling = [c for c in left[:1] + left[-1:] if TARGET_NAME.fullmatch(c.name)]
    if telling and telling[-1] is left[-1]:
        return left[-1]
    if "target" in names or names[:1] == ["y"]:
        return left[names.index("target") if "target" in names else 0]
    # Names, remarks and constants are not targets; numbers that could not be read may be.
    remarks = [c for c in left if len(c.levels) > 2 and np.isnan(c.values).mean() > 0.5]
    plain = [
        c for c in left if c.unreadable or (c.kind not in ("text", "constant") and c not in remarks)
    ]
    inputs = table.select(table.options.inputs or [])
    last = next((c for c in plain[::-1] if c.kind == "number" or c not in inputs), None)
    if last is None:
        raise TableError("The table has no column of numbers to predict.")
    if last.kind == "number" and not telling and not is_year(last):
        return last
    holds = "years" if is_year(last) else steps.HOLDS[last.kind]
    doubt = f"The last column, {quoted(last.name)}, holds {holds}"
    if len(last.levels) > 2 and last.kind == "category":
        doubt += f", and {len(last.levels)} classes cannot be predicted so far"
    if telling:
        doubt += f", but {quoted(telling[0].name)} is named like a target"
    return steps.ask_for_target(
        table, f"{doubt}.", [*telling, last, *[c for c in numbers if not is_year(c)][-1:]]
    )


def _width(column: Column, rows: Rows) -> int:
    values = np.unique(column.values[rows])
    count = len(values) if column.levels else np.isfinite(values).sum()
    return int(count if column.levels and count > 2 else count > 1)


def _leaks(X: Array, y: Array, rows: Rows) -> Rows:
    """The inputs that fix the target: several as a sum or a product, or one alone by its order."""
    rows = np.random.default_rng(0).permutation(rows)[: 300 + X.shape[1]]
    rows = np.array(list({hash(X[row].tobytes()): row for row in rows}.values()))  # no copies
    x, goal = X[rows], y[rows]
    varied = len(goal) - np.unique_counts(goal).counts.max()
    found = np.array([], np.intp)
    if varied >= 5 and len(goal) > x.shape[1] + 5:
        found = _terms(x.copy(), goal)
        if not found.size and goal.min() > 0:
            found = _terms(np.log(np.where((x > 0).all(axis=0), x, 1)), np.log(goal))
    if not found.size and varied >= 10 and len(goal) >= 20:
        found = np.flatnonzero([_fixes_by_order(column, goal) for column in x.T])
    return found


def _terms(x: Array, goal: Array) -> Rows:
    """The columns of which `goal` is a weighted sum, up to rounding. This overwrites `x`."""
    x -= x.mean(axis=0)
    x /= np.maximum(x.max(axis=0), 1e-300)
    weights = np.linalg.lstsq(x, goal - goal.mean())[0]
    is_exact = np.var(goal - x @ weights) < 1e-5 * goal.var()
    return np.flatnonzero(is_exact & (np.abs(weights) * x.std(axis=0) > 1e-2 * goal.std()))


def _fixes_by_order(values: Array, goal: Array) -> bool:
    rises = np.diff(goal[np.argsort(values)])
    is_steady = (rises >= 0).all() or (rises <= 0).all()
    return bool(is_steady and not rises[np.diff(np.sort(values)) == 0].any())
