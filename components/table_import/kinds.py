"""What the models predict: numbers, probabilities of classes, or labels."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from components.table_import import class_columns
from components.table_import.class_columns import Group
from components.table_import.columns import Column
from components.table_import.limits import TableError
from components.table_import.model_columns import (
    Predicted,
    is_prediction,
    labels_of,
    positions_in,
    spellings,
)
from components.table_import.models import is_bookkeeping, models_among
from components.table_import.preparation import Model, Models, chosen_inputs, unusable
from components.table_import.questions import Answer
from components.table_import.reading import Table, name_key
from components.table_import.truth import relative_error, sample_of
from components.text import named, quoted
from theory.tabular import MAX_CLASSES, one_hot
from theory.types import Array

CLASS_NAME = re.compile(r"(?i)class|label|species|digit")
USUAL_PAIRS = (["0", "1"], ["-1", "1"], ["false", "true"], ["no", "yes"], ["n", "y"])
OF_A_CODE = re.compile(r"(?i)(prob[a-z]*|class)[ _.]?(-?\d+)$")  # but model_0 is a model's number
CLEAR = 3  # standard errors


def models_of(table: Table, goal: Column, taken: list[Column]) -> Models:
    """`taken` are the columns that have another role, the truth among them."""
    task, labels = table.options.task, _classes(table, goal)
    if task == "numbers" or not labels:
        if len(goal.levels) > 2:
            raise unusable(goal, "numbers")
        return _numbers(table, goal, taken)
    free = [c for c in table.columns if c not in taken and not is_bookkeeping(c)]
    numbers = [column for column in free if column.kind in ("number", "constant")]
    if groups := class_columns.class_groups(numbers, labels):
        return _probabilities(table, goal, taken, groups)
    ignored = table.select(table.options.ignore)
    free = [
        c for c in free if c in table.select(table.options.inputs or [c.name]) and c not in ignored
    ]
    votes = [column for column in free if _holds_labels(column, labels)]
    rest = [column for column in free if column.kind == "number" and column not in votes]
    if len(labels) == 2:
        shares = [column for column in rest if _within(column.values, 0, 1)]
        rivals = [c for c in rest if is_prediction(c) or abs(_support(c, goal)) > CLEAR]
        if goal.levels:
            only_labels = len([column for column in rivals if column in shares]) < 2
        else:
            only_labels = not any(c in shares or _predicts(c, goal) for c in rivals)
        if len(votes) > 1 and only_labels:
            return _vote(table, goal, taken, votes)
        if goal.levels or labels == ["0", "1"] or len(shares) > 1 or task == "classes":
            return _two_classes(table, goal, taken, shares)
        return _numbers(table, goal, taken)
    _refuse_scores(rest, labels)
    if goal.levels or task == "classes":
        return _vote(table, goal, taken, votes)
    if len(votes) < 2 or goal.declared:
        return _numbers(table, goal, taken)
    are_amounts = any(_predicts(column, goal) for column in rest)
    if are_amounts or (len(labels) > 10 and not CLASS_NAME.search(goal.name)):
        table.report.ask(
            f"{quoted(goal.name)} and {named([c.name for c in votes], 4)} hold the same few whole "
            "numbers. Are these classes, to be voted on, or amounts, to be averaged?",
            Answer("They are classes", "task", ["classes"]),
            Answer("They are amounts", "task", ["numbers"]),
        )
    return _vote(table, goal, taken, votes)


def _predicts(column: Column, goal: Column) -> bool:
    return relative_error(column.values, goal.values) < 1


def _classes(table: Table, goal: Column) -> list[str]:
    """The true values, if they may be classes."""
    if goal.levels:
        return list(goal.levels)
    is_given = table.options.task == "classes"
    if not is_given and (goal.values[:1000] % 1 > 0).any():
        return []
    codes = np.unique(goal.values[~np.isnan(goal.values)])
    if is_given and len(codes) > MAX_CLASSES:
        raise TableError(
            f"{quoted(goal.name)} has {len(codes):,} values, and classes {MAX_CLASSES} at most."
        )
    are_codes = len(codes) <= min(MAX_CLASSES, len(goal.values) / 2) and not (codes % 1).any()
    return list(labels_of(goal)) if is_given or are_codes else []


def _numeric(table: Table, taken: list[Column]) -> list[Column]:
    columns = chosen_inputs(table, taken, ["number"])
    if wrong := [column for column in columns if column.levels]:
        raise unusable(wrong[0], "a model's predictions")
    return columns


def _numbers(table: Table, goal: Column, taken: list[Column]) -> Models:
    columns = models_among(table, goal.values, _numeric(table, taken))
    return Models("numbers", [Model(column.name, [column]) for column in columns])


def _holds_labels(column: Column, labels: Sequence[str]) -> bool:
    if column.kind not in ("number", "category", "text", "constant"):
        return False
    if column.kind == "constant" and not is_prediction(column):
        return False
    if (column.values[:1000] % 1 > 0).any() and not any("." in label for label in labels):
        return False
    places = positions_in(column, labels)
    return bool((places >= 0).sum() > (0.5 if column.levels else 0.9) * (~np.isnan(places)).sum())


def _vote(table: Table, goal: Column, taken: list[Column], votes: list[Column]) -> Models:
    labels = list(spellings([goal, *votes]))
    if len(labels) > MAX_CLASSES:
        raise TableError(f"The labels name {len(labels):,} classes, and {MAX_CLASSES} is the most.")
    others = [c for c in table.select(table.options.inputs or []) if c not in votes + taken]
    if others:
        raise TableError(
            f"{quoted(others[0].name)} does not hold the labels of {quoted(goal.name)}."
        )
    rest = [c for c in chosen_inputs(table, taken + votes, ["number"]) if c.kind == "number"]
    table.report.note_columns("Set aside {} without the classes' labels", [c.name for c in rest])
    rows = sample_of(len(goal.values) * len(labels))

    def spread(column: Column) -> Array:
        return _spread(positions_in(column, labels)[rows], len(labels))

    stand_ins = {replace(column, values=spread(column)): column for column in votes}
    chosen = models_among(table, spread(goal), list(stand_ins), may_mix=False)
    each = [Model(column.name, [stand_ins[column]]) for column in chosen]
    used = spellings([goal, *(model.columns[0] for model in each)])
    return Models("labels", each, [label for label in labels if label in used])


def _spread(positions: Array, classes: int) -> Array:
    """A 0 or 1 for each row and class, in one line, to be judged as a column of numbers is."""
    return np.where(np.isnan(positions)[:, None], np.nan, one_hot(positions, classes)).ravel()


def _probabilities(
    table: Table, goal: Column, taken: list[Column], groups: dict[str, Group]
) -> Models:
    labels = labels_of(goal)
    groups = class_columns.in_class_order(groups, labels, positions_in(goal, labels))
    labels = list(next(iter(groups.values())))
    members = [column for group in groups.values() for column in group.values()]
    others = [c for c in table.columns if c not in members]
    loose = [c for c in others if c.kind == "number" and c not in taken and not is_bookkeeping(c)]
    shares = [c for c in loose if _within(c.values, 0, 1) and (c.values % 1 > 0).any()]
    if len(labels) == 2 and shares:  # some models give both classes, and some give one
        firsts = [group[labels[0]] for group in groups.values()]
        seconds = [group[labels[1]] for group in groups.values()]
        of_class = dict.fromkeys(seconds, labels[1])
        return _two_classes(table, goal, taken + firsts, shares + seconds, of_class)

    # In the options, a model answers to its own name and to those of its columns.
    rows = sample_of(len(goal.values) * len(labels))
    by_name, stand_ins = dict[str, Column](), dict[Column, list[Column]]()
    for name, group in groups.items():
        values = np.column_stack([column.values[rows] for column in group.values()]).ravel()
        stand_ins[model := Predicted(name, "number", values)] = list(group.values())
        by_name |= {name_key(one.name): model for one in (model, *group.values())}
    by_name = by_name | {name_key(column.name): column for column in others}
    by_model = replace(table, columns=[*others, *stand_ins], by_name=by_name)
    chosen = chosen_inputs(by_model, taken, ["number"])
    rest = [column for column in chosen if column not in stand_ins]
    parts = class_columns.named_for_classes([c for c in rest if c in shares], labels)
    if partial := [c.name for group in parts.values() if len(group) > 1 for c in group.values()]:
        table.report.ask(
            f"{named(partial)} are named for classes, but lack one or do not add up to 1. "
            "Correct the file, or say what to do.",
            Answer("Leave out", "ignore", partial),
        )
    table.report.note_columns("Set aside {} outside any model's classes", [c.name for c in rest])
    truth = _spread(positions_in(goal, labels)[rows], len(labels))
    chosen = models_among(by_model, truth, [column for column in chosen if column in stand_ins])
    for columns in (stand_ins[one] for one in chosen[:1]):
        pairs = zip(columns, labels, strict=True)
        if any(
            class_columns.class_in_name(column.name, labels) != label for column, label in pairs
        ):
            table.report.notes.append(
                f"Took {named([c.name for c in columns])} for the classes "
                f"{named(labels)}, in that order, which their values bear out."
            )
    return Models("probabilities", [Model(c.name, stand_ins[c]) for c in chosen], labels)


def _refuse_scores(columns: list[Column], labels: Sequence[str]) -> None:
    for model, group in class_columns.named_for_classes(columns, labels).items():
        if len(group) == len(labels) and (
            not labels[0].lstrip("-").isdigit() or any(map(_is_no_amount, group.values()))
        ):
            raise TableError(
                f"The columns of {quoted(model)} are named for the classes, but do not add up to "
                "1. Save probabilities, not percentages or scores."
            )


def _is_no_amount(column: Column) -> bool:
    return _within(column.values, 0, 1) or bool(OF_A_CODE.search(column.name))


def _two_classes(
    table: Table,
    goal: Column,
    taken: list[Column],
    shares: list[Column],
    of_class: dict[Column, str] | None = None,
) -> Models:
    """Each model has one column: the probability of one class, which comes second in the labels."""
    labels, of_class = list(labels_of(goal)), of_class or {}
    for column in shares:
        is_named = goal.levels or OF_A_CODE.search(column.name)
        label = class_columns.class_in_name(column.name, labels) if is_named else None
        if not label or not (len(label) > 1 or label.isdigit()):
            continue
        # The values can overrule the name, since prob_0 may be the first of several models.
        if _support(column, goal) * (1 if label == labels[1] else -1) > -CLEAR:
            of_class.setdefault(column, label)
    plain = [column for column in shares if column not in of_class]
    if _positive(table, goal, plain, list(of_class.values())) == labels[0]:
        labels.reverse()
    columns, truth = _numeric(table, taken), positions_in(goal, labels)
    verdicts = [c for c in columns if c not in shares and _is_rounded(c, shares)]
    verdicts = [c for c in verdicts if c not in table.select(table.options.keep)]
    table.report.note_columns("Set aside {} that only rounds another", [c.name for c in verdicts])
    stand_ins = {
        replace(c, values=1 - c.values) if of_class.get(c) == labels[0] else c: c
        for c in columns
        if c not in verdicts
    }
    chosen = models_among(table, truth, list(stand_ins))
    each = [Model(c.name, [stand_ins[c]], stand_ins[c] is not c) for c in chosen]
    is_loose = labels == ["0", "1"] and table.options.task == "auto"
    if outside := [column for column in chosen if not _within(column.values, 0, 1)]:
        names = [column.name for column in outside]
        doubt = f"Values in {named(names)} lie outside 0 to 1, so they are no probabilities."
        if is_loose and all(_within(column.values, -1, 2) for column in outside):
            table.report.notes.append(f"{doubt} All predictions are blended as numbers.")
            return Models("numbers", each)
        table.report.ask(
            f"{doubt} What should be done?",
            Answer("Leave out", "ignore", names),
            Answer("Blend all as numbers", "task", ["numbers"]),
        )
    if not any((column.values % 1 > 0).any() for column in chosen) and labels == ["0", "1"]:
        return Models("labels", each, labels)
    return Models("probabilities", each, labels)


def _positive(table: Table, goal: Column, plain: list[Column], stated: list[str]) -> str:
    """The class whose probability is in the `plain` columns, whose names do not say."""
    spelled, labels = spellings([goal]), list(labels_of(goal))
    if (given := table.options.positive) is not None:
        if not (found := [k for k in labels if name_key(given) in map(name_key, (k, spelled[k]))]):
            classes = named(list(spelled.values()))
            raise TableError(f"{quoted(goal.name)} has no class {quoted(given)}, only {classes}.")
        return found[0]
    if not plain:
        return stated[0] if len(set(stated)) == 1 else labels[1]
    support = [_support(c, goal) for c in [c for c in plain if is_prediction(c)] or plain]
    high, low = max(support), min(support)
    if low > -CLEAR and (high > CLEAR or labels in USUAL_PAIRS):
        return labels[1]
    if high < CLEAR and low < -CLEAR and labels not in USUAL_PAIRS:
        return labels[0]
    if high > CLEAR and labels in USUAL_PAIRS:  # the odd column is asked about as a model
        return labels[1]
    table.report.ask(
        f"For which class of {quoted(goal.name)} is the probability in "
        f"{named([column.name for column in plain])}?",
        *(Answer(f"Of {quoted(spelled[label])}", "positive", [spelled[label]]) for label in labels),
    )
    table.report.require_answers()
    return labels[1]


def _support(column: Column, goal: Column) -> float:
    """In standard errors, how much higher it is in the second of two classes."""
    rows = sample_of(len(goal.values))
    x, y = column.values[rows], goal.values[rows]
    x, y = x[both := ~np.isnan(x + y)], y[both]
    return float(np.corrcoef(x, y)[0, 1] * len(x) ** 0.5) if len(x) and np.ptp(x) * np.ptp(y) else 0


def _is_rounded(column: Column, shares: list[Column]) -> bool:
    own = column.values[:1000]
    return any(((own == (c.values[:1000] > 0.5)) | (c.values[:1000] == 0.5)).all() for c in shares)


def _within(values: Array, low: float, high: float) -> bool:
    return bool(low - 1e-9 <= np.fmin.reduce(values) and np.fmax.reduce(values) <= high + 1e-6)
