"""Tables of the same rows, such as one for each model, as one wide table."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

import numpy as np

from components.table_import import names
from components.table_import import row_keys as keyed
from components.table_import.columns import ID_NAME, Column, Mask, has_fractions
from components.table_import.limits import TableError
from components.table_import.model_columns import (
    Predicted,
    as_written,
    at_rows,
    is_called_truth,
    is_prediction,
    positions_in,
    renamed,
    title_of,
    with_columns,
)
from components.table_import.preparation import ROW_WEIGHTS
from components.table_import.questions import Answer
from components.table_import.reading import NamedTable, Table, name_key
from components.text import counted, listed, named, quoted, rows_at, shortened
from theory.types import Rows

Holders = dict[int, Column]  # the columns of one name, by the position of their table


def joined(tables: Sequence[NamedTable], models: Sequence[str]) -> Table:
    """In the first table's order. A table's name in `models` goes to its column of predictions."""
    files, first = [name for name, _ in tables], tables[0][1]
    keys = _with_reordered(tables, _keys(tables))
    orders = _orders(tables, keys)
    options, shared = first.options, defaultdict[str, Holders](dict)
    own = [[c for c in table.columns if _holds_values(c, keys)] for _, table in tables]
    for at, (_, table) in enumerate(tables):
        for column in table.columns:
            if not any(column in key for key in keys):
                shared[name_key(column.name)][at] = at_rows(column, orders[at])
    truth_files = {at for at, model in enumerate(models) if names.TRUTH_FILE.fullmatch(model)}
    columns = [_as_key(key[0], first) for key in keys]
    predicted, in_step = defaultdict[int, list[Column]](list), False
    for key, holders in shared.items():
        at, column = next(iter(holders.items()))
        same = [_same(column, other) for other in holders.values()]
        if not any(name_key(c.name) == key for at in holders for c in own[at]):
            if np.all(same):
                columns.append(column)
            elif ROW_WEIGHTS.fullmatch(column.name):
                _require_agreement(tables, holders, orders)
            elif names.FOLD.fullmatch(column.name):
                first.report.notes.append(
                    f"Set aside {quoted(column.name)}, which differs by model."
                )
            continue
        is_truth = is_called_truth(column, options)
        if is_prediction(column) and not is_truth:
            is_own_name = len(holders) == 1 and names.telling_words(column.name)
            keepers = set(holders) if is_own_name else set()
        elif len(holders) == 1:
            is_plain = not is_truth and len(own[at]) == 1 and _says_nothing(column.name)
            keepers = set() if is_plain and at not in truth_files else {at}
        else:
            # Beside other columns it is the truth, or an input. Alone, it is a model's answer.
            is_common = is_truth or np.mean(same[1:]) > (0.999 if column.levels else 0.8)
            keepers = {k for k in holders if k in truth_files or (is_common and len(own[k]) > 1)}
            if keepers and np.all(same):
                keepers = set(holders)
        if keepers:
            _require_agreement(tables, {at: holders[at] for at in sorted(keepers)}, orders)
            columns.append(kept := holders[min(keepers)])
            in_step |= is_truth and len(keepers) == len(tables)
            is_alone = any(len(own[k]) == 1 or len(keepers) < len(holders) for k in keepers)
            if options.target is None and keepers & truth_files and is_alone:
                options = replace(options, target=kept.name)
        for at in holders.keys() - keepers:
            predicted[at].append(holders[at])
    for at, found in sorted(predicted.items()):
        for column in found:
            name = models[at] if len(found) == 1 else f"{models[at]}_{column.name}"
            while name_key(name) in (name_key(other.name) for other in columns):
                name += f"_{column.name}"
            model = Predicted(**vars(renamed(column, name, options)))
            columns.append(replace(model, title=title_of(column)))
    if not (keys or in_step or options.join):
        _ask_how_to_join(tables)
    how = f"on {named([key[0].name for key in keys])}" if keys else "row by row"
    first.report.notes.append(f"Joined {named(files)} {how}.")
    return replace(with_columns(first, columns), options=options)


def model_names(files: Sequence[str]) -> list[str]:
    """The files' names without their endings, and with their folders where they need them."""
    paths = [PurePath(file.removesuffix(".gz")) for file in files]
    for found in ([p.stem for p in paths], [f"{p.parent.name}_{p.stem}" for p in paths]):
        if len(set(map(name_key, found))) == len(files):
            return [shortened(name, 100) for name in found]
    return [shortened(file, 100) for file in files]


def _says_nothing(name: str) -> bool:
    return bool(names.UNNAMED.fullmatch(name)) or names.telling_words(name) in ((), ("0",))


def _holds_values(column: Column, keys: list[list[Column]]) -> bool:
    """Whether it may be a prediction, the truth or an input."""
    is_key = any(column in key for key in keys) or keyed.is_counter(column)
    roles = names.FOLD, keyed.REPEAT, ROW_WEIGHTS, ID_NAME, names.MODEL
    if is_key or any(role.fullmatch(column.name) for role in roles):
        return False
    return column.kind not in ("date", "empty", "hidden")


def _as_key(column: Column, table: Table) -> Column:
    is_chosen = name_key(column.name) == name_key(table.options.join or "")
    is_identifier = column.kind == "number" and (is_chosen or keyed.is_counter(column))
    return replace(column, kind="identifier") if is_identifier else column


def _keys(tables: Sequence[NamedTable]) -> list[list[Column]]:
    """As few columns as tell the rows apart, each as every table has it."""
    join = tables[0][1].options.join
    if join and join.lower() == "none":
        return []
    for file, table in tables:
        if join and name_key(join) not in table.by_name:
            raise TableError(f"{quoted(file)} has no column {quoted(join)} to join on.")
    ranks = [keyed.key_ranks(table) for _, table in tables]
    by_name = [{name_key(column.name): column for column in own} for own in ranks]
    common = [[own[n] for own in by_name] for n in by_name[0] if all(n in own for own in by_name)]
    common.sort(key=lambda key: name_key(key[0].name) != name_key(join or ""))
    times = [key for key in common if ranks[0][key[0]] == keyed.TIME]
    if times and not join and keyed.is_counter(common[0][0]):
        # A saved index that pairs different times only numbers each file's own lines.
        first, *others = map(np.sort, keyed.row_codes([common[0], *times]))
        if not all(np.array_equal(first, other) for other in others):
            common = [key for key in common if not keyed.is_counter(key[0])]
    if not common or ranks[0][common[0][0]] > keyed.TIME:
        lone = [[c for c, rank in own.items() if rank == keyed.IDENTIFIER] for own in ranks]
        if all(len(own) == 1 for own in lone):  # one identifier, under several names
            return [[own[0] for own in lone]]
    for used in range(1, len(common) + 1):
        if all(map(keyed.are_distinct, keyed.row_codes(common[:used]))):
            return common[:used]
    return [key for key in common if ranks[0][key[0]] <= keyed.TIME]


def _with_reordered(tables: Sequence[NamedTable], keys: list[list[Column]]) -> list[list[Column]]:
    """A saved index, or keys that repeat, pair rows by position. Other columns may belie that."""
    options, named_keys = tables[0][1].options, [k for k in keys if not keyed.is_counter(k[0])]
    if options.join or not keys:
        return keys
    has_index = len(named_keys) < len(keys)
    if not has_index and keyed.are_distinct(keyed.row_codes(keys)[0]):
        return keys
    own = [[c for c in table.columns if _holds_values(c, keys)] for _, table in tables]
    orders, alike, is_reordered = _orders(tables, keys), [], False
    for column in own[0]:
        name = name_key(column.name)
        key = [c for columns in own for c in columns if name_key(c.name) == name]
        is_truth = is_called_truth(column, options)
        is_answer = is_prediction(column) or min(map(len, own)) < 2
        if len(key) < len(tables) or is_truth or is_answer or has_fractions(column.values):
            continue
        first, *others = (c[o] for c, o in zip(keyed.row_codes([key]), orders, strict=True))
        if all(np.array_equal(np.sort(first), np.sort(other)) for other in others):
            alike.append(key)
            is_reordered |= any((first != other).any() for other in others)
    return named_keys + alike if is_reordered else keys


def _orders(tables: Sequence[NamedTable], keys: list[list[Column]]) -> list[Rows | slice]:
    """For each table, where it has the first one's rows."""
    first_file, first = tables[0]
    if not keys:
        for file, table in tables:
            if len(table.row_numbers) != len(first.row_numbers):
                raise TableError(
                    f"{quoted(first_file)} has {counted(len(first.row_numbers), 'row')} and "
                    f"{quoted(file)} has {len(table.row_numbers):,}, so they cannot be joined row "
                    "by row. Give each an identifier, such as a column “id”."
                )
        return [slice(None)] * len(tables)
    codes, key_names = keyed.row_codes(keys), named([key[0].name for key in keys])
    if all(np.array_equal(own, codes[0]) for own in codes):
        return [slice(None)] * len(tables)

    def rows(at: int, which: Rows) -> str:
        cells = zip(*(as_written(at_rows(key[at], which[:5])) for key in keys), strict=True)
        numbers = tables[at][1].row_numbers[which[:5]]
        shown = [f"{quoted(', '.join(c))} (row {n})" for c, n in zip(cells, numbers, strict=True)]
        return listed(shown + [f"{len(which) - 5:,} more"] * (len(which) > 5))

    size = max(own.max() for own in codes) + 1
    places = []
    for at, ((file, _), own) in enumerate(zip(tables, codes, strict=True)):
        if len(twice := np.flatnonzero(np.bincount(own)[own] > 1)):
            twice = twice[np.argsort(own[twice], kind="stable")]
            raise TableError(
                f"{quoted(file)} cannot be joined on {key_names}, since rows share a value: "
                f"{rows(at, twice)}."
            )
        places.append(np.full(size, -1))
        places[at][own] = np.arange(len(own))
        lacks = [
            f"{quoted(tables[b][0])} lacks {counted(len(absent), 'row')} of "
            f"{quoted(tables[a][0])}: {rows(a, absent)}."
            for a, b in ((0, at), (at, 0))
            if len(absent := np.flatnonzero(places[b][codes[a]] < 0))
        ]
        if lacks:
            raise TableError(f"The predictions do not match up on {key_names}. {' '.join(lacks)}")
    return [own[codes[0]] for own in places]


def _same(one: Column, other: Column) -> Mask:
    """Row by row, up to the rounding of single precision."""
    if one.levels or other.levels:
        values = positions_in(other, one.levels)
        return np.asarray((one.values == values) | np.isnan(one.values) & np.isnan(values))
    return np.isclose(one.values, other.values, rtol=2e-7, atol=0, equal_nan=True)


def _require_agreement(
    tables: Sequence[NamedTable], holders: Holders, orders: list[Rows | slice]
) -> None:
    (first, column), *others = holders.items()
    for at, other in others:
        if len(differ := np.flatnonzero(~_same(column, other))):
            numbers = tables[first][1].row_numbers[orders[first]][differ].tolist()
            one, another = (quoted(as_written(at_rows(c, differ[:1]))[0]) for c in (column, other))
            raise TableError(
                f"{quoted(column.name)} differs between {quoted(tables[first][0])} and "
                f"{quoted(tables[at][0])}, in {rows_at(numbers)} of the first. Row {numbers[0]} "
                f"has {one} against {another}."
            )


def _ask_how_to_join(tables: Sequence[NamedTable]) -> None:
    first = tables[0][1]
    common = [c for c in first.columns if all(name_key(c.name) in t.by_name for _, t in tables)]
    whole = [c for c in common if not (c.values % 1).any() and not is_prediction(c)]
    distinct = [c.name for c in whole if len(np.unique(c.values)) == len(c.values)]
    first.report.ask(
        f"{named([file for file, _ in tables])} share no identifier. How do their rows pair up?",
        *(Answer(f"By {quoted(name)}", "join", [name]) for name in distinct[:6]),
        Answer("They are in the same order", "join", ["none"]),
    )
    first.report.require_answers()
