"""One wide table of predictions, from a wide one, a long one, or a file for each model."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from components.table_import import row_keys as keyed
from components.table_import.class_columns import adds_up
from components.table_import.joining import joined, model_names
from components.table_import.limits import Limits, TableError
from components.table_import.model_columns import (
    at_rows,
    is_called_truth,
    is_prediction,
    labels_of,
    positions_in,
    spellings,
    with_columns,
)
from components.table_import.names import MODEL, UNNAMED
from components.table_import.questions import Report, TableOptions
from components.table_import.reading import NamedTable, Table, read_table
from components.text import printable, quoted, rows_at, shortened
from theory.tabular import MAX_MODELS
from theory.types import Rows


def read_tables(
    files: Sequence[tuple[str, bytes | Path]], options: TableOptions, report: Report, limits: Limits
) -> list[NamedTable]:
    """Each note, question and error names its file. The limit on cells holds for all together."""
    tables, cells = [], 0
    for name, file in files:
        notes, questions, prefix = len(report.notes), len(report.questions), f"{printable(name)}: "
        try:
            tables.append((name, table := read_table(file, options, report, limits, not files[1:])))
        except TableError as error:
            raise TableError(f"{'' if name in str(error) else prefix}{error}") from None
        finally:
            report.notes[notes:] = [prefix + note for note in report.notes[notes:]]
            asked = report.questions[questions:]
            report.questions[questions:] = [replace(q, text=prefix + q.text) for q in asked]
        limits.check_cells(cells := cells + len(table.row_numbers) * len(table.columns))
    return tables


def wide_table(tables: Sequence[NamedTable]) -> Table:
    if not tables:
        raise TableError("There is no file of predictions.")
    wide = [(file, _widened(_without_false_truth(table))) for file, table in tables]
    return joined(wide, model_names([file for file, _ in wide])) if wide[1:] else wide[0][1]


def is_array(table: Table) -> bool:
    """The reader calls an array's first column “target”, and numbers the others."""
    first, *others = (column.name for column in table.columns)
    return (first == "target" or bool(UNNAMED.fullmatch(first))) and all(
        map(UNNAMED.fullmatch, others)
    )


def _without_false_truth(table: Table) -> Table:
    """If an array's rows add up to 1, it holds one model's probabilities and no true values."""
    if not is_array(table) or not adds_up(table.columns):
        return table
    first, *others = table.columns
    table.report.notes[:] = [note for note in table.report.notes if "called “target”" not in note]
    return with_columns(table, [replace(first, name="column 1"), *others])


def _widened(table: Table) -> Table:
    """A long table is a table for each model, one below the other."""
    for column in table.columns:
        if not MODEL.fullmatch(column.name) or not 2 <= len(labels_of(column)) <= 2 * MAX_MODELS:
            continue
        places = positions_in(column, labels_of(column))
        parts = {
            name: places == labels_of(column).index(k) for k, name in spellings([column]).items()
        }
        rows = dict(
            sorted(((n, np.flatnonzero(p)) for n, p in parts.items()), key=lambda r: r[1][0])
        )
        # A column that counts the long table's own lines pairs nothing.
        lines = [c for c in keyed.key_ranks(table) if keyed.are_distinct(keyed.row_codes([[c]])[0])]
        rest = with_columns(table, (c for c in table.columns if c not in (column, *lines)))
        if not _repeats_rows(rest, list(rows.values())):
            continue
        if (gaps := np.isnan(places)).any():
            where = rows_at(table.row_numbers[gaps].tolist())
            raise TableError(f"{quoted(column.name)} names no model in {where}.")
        table.report.notes.append(f"Each value of {quoted(column.name)} is a model.")
        prefix = "" if column.levels else f"{column.name} "
        models = [shortened(prefix + name, 100) for name in rows]
        return joined(
            [(m, _part(rest, r)) for m, r in zip(models, rows.values(), strict=True)], models
        )
    return table


def _part(table: Table, rows: Rows) -> Table:
    part = with_columns(table, (at_rows(column, rows) for column in table.columns))
    return replace(part, row_numbers=table.row_numbers[rows])


def _repeats_rows(table: Table, parts: list[Rows]) -> bool:
    """Whether the parts are about the same rows, as they are not if “model” is that of a car."""

    is_truth = partial(is_called_truth, options=table.options)
    one, other = sorted(parts, key=len)[-2:]
    keys = [c for c, rank in keyed.key_ranks(table).items() if rank <= keyed.TIME]
    others = [c for c in table.columns if c.kind in ("number", "category") and c not in keys]
    is_one_model = sum(not is_truth(column) for column in others) < 2  # so it cannot be wide
    if keys:
        truth = [column for column in others if is_truth(column)] if len(others) > 1 else []
        (codes,) = keyed.row_codes([[column] for column in keys + truth[:1]])
        return bool(np.isin(codes[one], codes[other]).mean() > 0.7) or is_one_model
    plain = (column.values for column in others if is_truth(column) or not is_prediction(column))
    return is_one_model or any(
        np.array_equal(values[one], values[other], equal_nan=True) and np.ptp(values[one]) != 0
        for values in plain
    )
