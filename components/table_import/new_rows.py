"""The models' predictions for new rows, matched with those that chose the weights."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from components.table_import import row_keys as keyed
from components.table_import.class_columns import class_in_name
from components.table_import.columns import Column, has_fractions
from components.table_import.limits import TableError
from components.table_import.model_columns import (
    as_written,
    is_prediction,
    renamed,
    spellings,
    title_of,
)
from components.table_import.names import FOLD, MODEL, UNNAMED, telling_words
from components.table_import.predictions import values_of
from components.table_import.preparation import PreparedBlend, ask_about_code, unusable
from components.table_import.questions import Answer
from components.table_import.reading import NamedTable, Table, name_key
from components.table_import.shapes import is_array, wide_table
from components.text import listed, named, quoted, rows_at
from theory.types import Array


@dataclass(frozen=True)
class NewRows:
    X: Array
    identifiers: dict[str, list[str]]  # each column's cells, as they were written
    classes: Sequence[str]  # for a vote, with any labels that only the new rows have


def new_rows(data: PreparedBlend, tables: Sequence[NamedTable]) -> NewRows:
    models = data.models
    wanted = [column.name for model in models.each for column in model.columns]
    # Without true values, a wide table with a column such as a car's model can look long.
    present = {telling_words(c.name) for _, table in tables for c in table.columns}
    is_wide = len(tables) == 1 and present.issuperset(map(telling_words, wanted))
    table = tables[0][1] if is_wide else wide_table(tables)
    found = _matched(table, data, wanted)
    # A code that meant "missing" under the old name still does.
    columns = {
        old: replace(renamed(c, old, table.options), name=c.name) for old, c in found.items()
    }
    for column in columns.values():
        _require_values(table, column, models.kind == "labels")
    table.report.require_answers()
    each = [
        replace(model, columns=[columns[c.name] for c in model.columns]) for model in models.each
    ]
    if models.kind == "probabilities" and len(wanted) == len(each):
        for at, (old, new) in enumerate(zip(models.each, each, strict=True)):
            before, now = title_of(old.columns[0]), title_of(new.columns[0])
            if _names_class(now, before, models.labels) == models.labels[int(old.opposite)]:
                each[at] = replace(new, opposite=not old.opposite)
                table.report.notes.append(
                    f"In the new rows, {quoted(now)} is for the other class than {quoted(before)}, "
                    "so 1 − p took its place."
                )
    classes = dict(zip(models.labels, data.classes, strict=False))
    if models.kind == "labels":
        for column in columns.values():
            _require_labels(column, own := spellings([column]), models.labels)
            classes |= {label: text for label, text in own.items() if label not in classes}
    models = replace(models, each=each, labels=list(classes))
    X = values_of(table, models, np.arange(len(table.row_numbers)))
    keys = _identifiers(table, [*found.values(), table.by_name.get(name_key(data.target))])
    return NewRows(X, {c.name: as_written(c).tolist() for c in keys}, list(classes.values()))


def _names_class(now: str, before: str, labels: Sequence[str]) -> str | None:
    """The class that a column's name has gained. A bare number may be a model's or a fold's."""
    label = class_in_name(now, labels)
    is_sure = label and (not label.isdigit() or "prob" in now.lower())
    return label if is_sure and label != class_in_name(before, labels) else None


def _matched(table: Table, data: PreparedBlend, wanted: list[str]) -> dict[str, Column]:
    """The new rows' column for each of the `wanted` ones."""
    ranks = keyed.key_ranks(table)
    keys = [column for column, rank in ranks.items() if rank != keyed.LABEL]
    free = [c for c in table.columns if c not in keys and c.kind != "hidden"]
    if is_array(table) and len(free) == len(wanted) and all(map(UNNAMED.fullmatch, wanted)):
        # Without the truth's column, the others have moved up.
        table.report.notes.append(
            "The new rows have no names, so their columns are the models in order."
        )
        return dict(zip(sorted(wanted, key=lambda name: int(name.split()[1])), free, strict=True))
    found, by_key = dict[str, Column](), {name_key(name): name for name in wanted}
    for pair in table.options.match:
        cuts = [(pair[:at], pair[at + 1 :]) for at, sign in enumerate(pair) if sign == "="]
        if not (cuts := [(old, new) for old, new in cuts if name_key(old) in by_key]):
            raise TableError(
                f"{quoted(pair)} must be OLD=NEW, where OLD is one of {named(wanted)}."
            )
        found[by_key[name_key(cuts[0][0])]] = table.select([cuts[0][1]])[0]
    for name in wanted:
        if (column := table.by_name.get(name_key(name))) and column not in found.values():
            found.setdefault(name, column)
    free = [
        c for c in free if c not in found.values() and name_key(c.name) != name_key(data.target)
    ]
    words = {name: telling_words(name) for name in wanted if name not in found}
    for name, own in words.items():
        alike = [column for column in free if telling_words(column.name) == own]
        if own and len(alike) == 1 and list(words.values()).count(own) == 1:
            found[name] = alike[0]
    if pairs := [f"{quoted(c.name)} for {quoted(n)}" for n, c in found.items() if c.name != n]:
        table.report.notes.append(f"In the new rows, took {listed(pairs)}.")
    if lacking := [name for name in wanted if name not in found]:
        free = [c for c in free if c not in found.values()]
        _ask_for(table, lacking, [c for c in free if data.models.kind == "labels" or not c.levels])
    if len(set(found.values())) < len(found):
        raise TableError("Two models are matched with the same column of the new rows.")
    return found


def _ask_for(table: Table, lacking: list[str], free: list[Column]) -> None:
    if len(free) < len(lacking):
        raise TableError(
            f"The new rows have no predictions for {named(lacking)}. Their columns are "
            f"{named([column.name for column in table.columns], 12)}."
        )
    for name in lacking[:12]:
        own = set(telling_words(name))
        free.sort(key=lambda c: (-len(own & set(telling_words(c.name))), not is_prediction(c)))
        table.report.ask(
            f"The new rows have no column {quoted(name)}. Which one holds its predictions?",
            *(Answer(f"{quoted(c.name)} does", "match", [f"{name}={c.name}"]) for c in free[:6]),
        )
    table.report.require_answers()


def _require_values(table: Table, column: Column, are_labels: bool) -> None:
    if column.levels and not are_labels:
        raise unusable(column, "a model's predictions for the new rows")
    if column.unreadable and not column.levels:
        raise TableError(f"In the new rows, {column.first_unreadable} is not a number.")
    if (gaps := np.isnan(column.values)).any():
        raise TableError(
            f"The new rows have no prediction of {quoted(column.name)} in "
            f"{rows_at(table.row_numbers[gaps].tolist())}. Fill them in, or take them out."
        )
    for code in column.suspects:
        ask_about_code(table, code, [column.name], "lies apart from the new rows' other values")


def _require_labels(column: Column, own: dict[str, str], labels: Sequence[str]) -> None:
    if sum(label in labels for label in own) < len(own) / 2:
        other = next(text for label, text in own.items() if label not in labels)
        raise TableError(
            f"In the new rows, {quoted(column.name)} holds {quoted(other)}, but the models vote "
            f"with labels such as {named(labels, 4)}."
        )


def _identifiers(table: Table, taken: list[Column | None]) -> list[Column]:
    """Identifiers and times; if those leave rows alike, whatever else holds no fractions."""
    ranks = {c: rank for c, rank in keyed.key_ranks(table).items() if c not in taken}
    keys = [column for column, rank in ranks.items() if rank <= keyed.TIME]
    if keys and keyed.are_distinct(keyed.row_codes([[column] for column in keys])[0]):
        return [column for column in table.columns if column in keys]
    rest = [c for c in table.columns if c not in taken and c.kind not in ("empty", "hidden")]
    guesses = [c for c in rest if is_prediction(c) and not MODEL.fullmatch(c.name)]
    others = guesses + [c for c in rest if FOLD.fullmatch(c.name) or has_fractions(c.values)]
    return [column for column in rest if column in keys or column not in others]
