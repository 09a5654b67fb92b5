"""The columns of a Parquet file, as the CSV of the same frame would give them."""

from __future__ import annotations

import json
import re
from typing import IO, TYPE_CHECKING, Any

import numpy as np

from components.table_import.arrays import EXACT_BELOW, stored
from components.table_import.grid import Grid, Stored
from components.table_import.limits import Limits, TableError
from components.table_import.parquet_pages import page_sizes
from components.table_import.questions import Report

if TYPE_CHECKING:
    from pyarrow import ChunkedArray, Field
    from pyarrow.parquet import ParquetFile

UNNAMED_INDEX = re.compile(r"__index_level_\d+__|__null_dask_index__")


def read_parquet(file: IO[bytes], report: Report, limits: Limits) -> Grid:
    from pyarrow import parquet

    try:
        return _grid(parquet.ParquetFile(file, pre_buffer=False), file, report, limits)
    except TableError:
        raise
    except Exception:  # Arrow has many, and pandas' notes in the file can hold anything
        raise TableError(
            "The Parquet file is damaged, cut short or encrypted. Save it again."
        ) from None


def _grid(file: ParquetFile, raw: IO[bytes], report: Report, limits: Limits) -> Grid:
    """One column at a time, so that little is in memory but the result."""
    import pyarrow as pa

    about, schema = file.metadata, file.schema_arrow
    groups = list(map(about.row_group, range(about.num_row_groups)))
    limits.check_shape(rows := sum(group.num_rows for group in groups), len(schema))
    largest, declared = dict[str, int](), 0
    for chunk in (group.column(at) for group in groups for at in range(about.num_columns)):
        before, name = declared, chunk.path_in_schema
        for size in page_sizes(raw, chunk):
            limits.check_unpacked(declared := declared + max(size, 64))  # even an empty one is work
        largest[name] = max(largest.get(name, 1), declared - before)

    index = (schema.pandas_metadata or {}).get("index_columns", [])
    titles, columns = _counted_index(index, rows)
    nested, unpacked = [], 0
    for at, field in sorted(enumerate(schema), key=lambda one: one[1].name not in index):
        if field.name not in largest or pa.types.is_nested(field.type):
            nested.append(field.name)
            continue
        # A long text can be saved once and repeated in every row, so texts come in batches.
        is_small = pa.types.is_primitive(field.type)
        step = rows if is_small else min(rows, 1 + limits.unpacked // 2 // largest[field.name])
        pieces = []
        for batch in file.iter_batches(step, columns=[field.name], use_threads=False):
            piece = batch.column(schema.names[:at].count(field.name))
            pieces.append(piece.dictionary_decode() if hasattr(piece, "dictionary") else piece)
            limits.check_unpacked(unpacked := unpacked + pieces[-1].nbytes)
        if len(column := pa.chunked_array(pieces)) != rows:
            raise ValueError("the file misstates its rows")
        titles.append("" if UNNAMED_INDEX.fullmatch(field.name) else field.name.strip())
        columns.append(_stored(column, field))
        report.progress("Reading", len(columns) / (len(schema) + 1))
    pa.default_memory_pool().release_unused()  # NumPy, which works on, cannot use what Arrow keeps
    report.note_columns("Set aside {} holding lists or records", nested)
    return Grid(titles, columns, np.arange(1, rows + 1))


def _counted_index(index: list[Any], rows: int) -> tuple[list[str | None], list[Stored]]:
    """pandas saves an index that counts as its start and step alone. The default says nothing."""
    for one in (one for one in index if isinstance(one, dict)):
        counts = range(one["start"], one["stop"], one["step"])
        if len(counts) == rows and (one["name"] is not None or counts != range(rows)):
            values = np.arange(counts.start, counts.stop, counts.step)
            return [str(one["name"] or "")], [stored(values)]
    return [], []


def _stored(column: ChunkedArray, field: Field) -> Stored:
    import pyarrow as pa
    from pyarrow import compute, types

    kind, notes = column.type, field.metadata or {}
    if notes.get(b"ARROW:extension:name") == b"pandas.period" or hasattr(kind, "freq"):
        from pandas import PeriodIndex

        unit = getattr(kind, "freq", None) or json.loads(notes[b"ARROW:extension:metadata"])["freq"]
        ordinals = column.cast(pa.int64()).fill_null(np.iinfo(np.int64).min).to_numpy()
        column = _as_text(PeriodIndex.from_ordinals(ordinals, freq=unit))
    elif types.is_floating(kind):
        return stored(column.to_numpy())
    elif types.is_integer(kind):
        if not (np.abs(values := column.to_numpy().astype(float)) >= EXACT_BELOW).any():
            return values
    elif types.is_boolean(kind):
        column = compute.if_else(column, "True", "False")
    elif types.is_timestamp(kind) or types.is_duration(kind):
        column = _as_text(column.to_pandas())
    try:
        column = column.cast(pa.string())
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):  # bytes, such as a UUID's
        texts = [
            one.hex() if type(one) is bytes else one and str(one) for one in column.to_pylist()
        ]
        column = pa.chunked_array([texts], pa.string())
    column.validate(full=True)
    return compute.utf8_trim_whitespace(compute.replace_substring(column.fill_null(""), "\0", ""))


def _as_text(times: Any) -> ChunkedArray:
    import pyarrow as pa

    return pa.chunked_array([np.where(times.isna(), "", times.astype(str))], pa.string())
