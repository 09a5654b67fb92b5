"""Columns with a probability for each class, grouped into models by their names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from components.table_import.columns import Column
from components.table_import.limits import TableError
from components.table_import.names import WORD, telling_words
from components.table_import.truth import sample_of
from components.text import counted, named, quoted
from theory.types import Array

Group = dict[str, Column]  # one model's columns, by what their names call the class
_EDGE = r"(?:(?<![^\W\d_])|(?![^\W\d_])|(?<=[a-z])(?=[A-Z]))(?:(?<!\d)|(?!\d))"
_FILLER = re.compile(r"(^|[ _.:-]+|(?=Prob))(?i:p|prob(s|as?|ability)?|class|column)?[ _.:-]*$")


def rounding(classes: int) -> float:
    """How far from 1 probabilities may add up, if they were saved with two decimals."""
    return min(0.005 * classes, 0.1) + 1e-9


def class_groups(columns: list[Column], labels: Sequence[str]) -> dict[str, Group]:
    """By model: columns whose names differ in one place, and whose values add up to 1."""
    columns = [column for column in columns if not column.levels]
    found = [
        item
        for cut in _cuts(columns, labels)
        for item in cut.items()
        if adds_up(list(item[1].values()))
    ]
    found.sort(key=lambda item: -len(item[1]))
    # Names such as "column 2" say nothing, but neighbours may still add up.
    for at in range(len(columns) - len(labels) + 1):
        run = columns[at : at + len(labels)]
        if adds_up(run):
            group = {f"#{k}": column for k, column in enumerate(run)}
            found.append((f"{run[0].name} to {run[-1].name}", group))
    groups, taken = dict[str, Group](), set[Column]()
    for name, group in found:
        if taken.isdisjoint(group.values()):
            is_free = name and name not in groups
            groups[name if is_free else next(iter(group.values())).name] = group
            taken.update(group.values())
    return groups


def named_for_classes(columns: list[Column], labels: Sequence[str]) -> dict[str, Group]:
    """By model: the columns whose names hold a class, whatever their values."""
    return next(_cuts(columns, labels))


def class_in_name(name: str, labels: Sequence[str]) -> str | None:
    found = _mentions(name, labels)
    return found[-1][0] if found else None


def in_class_order(
    groups: dict[str, Group], labels: Sequence[str], truth: Array
) -> dict[str, Group]:
    """Each model's columns under the same classes: `labels`, and any that no true value has."""
    ordered = {model: _by_class(model, group, labels, truth) for model, group in groups.items()}
    classes = max((list(group) for group in ordered.values()), key=len)
    for model, group in ordered.items():
        if lacking := [label for label in classes if label not in group]:
            raise TableError(f"The model {quoted(model)} has no column for {named(lacking)}.")
    return {model: {label: group[label] for label in classes} for model, group in ordered.items()}


def _by_class(model: str, group: Group, labels: Sequence[str], truth: Array) -> Group:
    from scipy.optimize import linear_sum_assignment

    if set(labels) <= set(group):
        return dict(sorted(group.items(), key=lambda item: _sorting(item[0])))
    columns = named([column.name for column in group.values()])
    if len(group) != len(labels):
        raise TableError(
            f"The model {quoted(model)} has {counted(len(group), 'column')}, {columns}, but the "
            f"true values have {len(labels)} classes: {named(labels)}."
        )
    # Libraries number the classes in sorted order. The values must bear that out.
    numbered = all(re.fullmatch(r"#?\d+", label) for label in group)
    own = [group[k] for k in (sorted(group, key=_sorting) if numbered else group)]
    means = [[np.nan_to_num(c.values[truth == k]).mean() for c in own] for k in range(len(labels))]
    if (linear_sum_assignment(means, maximize=True)[1] != np.arange(len(labels))).any():
        raise TableError(
            f"The names {columns} do not say which is for which class, and their values do not "
            f"follow the order {named(labels)}. Put each class in its column's name."
        )
    return dict(zip(labels, own, strict=True))


def _sorting(label: str) -> tuple[float, str]:
    return (float(label.lstrip("#")) if re.fullmatch(r"[-#]?\d+", label) else np.inf), label


def _cuts(columns: list[Column], labels: Sequence[str]) -> Iterator[dict[str, Group]]:
    """The groups for each place that the class may have in a name."""
    mentions = {column: _mentions(column.name, labels) for column in columns}
    words = {
        column: [(w[0].casefold().removesuffix(".0"), w) for w in WORD.finditer(column.name)]
        for column in columns
    }
    for places, at in [(mentions, -1), (mentions, 0), *((words, k) for k in (-1, -2, 0, 1, 2))]:
        groups = defaultdict[str, Group](dict)
        for column, found in places.items():
            if -len(found) <= at < len(found):
                label, place = found[at]
                before, after = column.name[: place.start()], column.name[place.end() :]
                model = "_".join(
                    filter(None, (_FILLER.sub("", s).strip(" _.:-") for s in (before, after)))
                )
                groups[model if telling_words(model) else (before + after).strip(" _")][label] = (
                    column
                )
        yield groups


def _mentions(name: str, labels: Sequence[str]) -> list[tuple[str, re.Match[str]]]:
    longest = sorted(labels, key=len, reverse=True)
    spelled = ("[ _.-]?".join(map(re.escape, re.split(r"(?<=\w)[ _.-]", k))) for k in longest)
    pattern = rf"{_EDGE}(?i:{'|'.join(f'({one})' for one in spelled)})(?:\.0\b)?{_EDGE}"
    return [(longest[(m.lastindex or 1) - 1], m) for m in re.finditer(pattern, name)]


def adds_up(group: Sequence[Column]) -> bool:
    rows = sample_of(20 * len(group[0].values))
    values = np.array([column.values[rows] for column in group])
    values = values[:, ~np.isnan(values).any(axis=0)]
    fits = (np.abs(values.sum(axis=0) - 1) <= rounding(len(group))) & (values.min(axis=0) >= 0)
    return len(group) > 1 and fits.sum() > 0.75 * len(fits)
