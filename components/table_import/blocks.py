"""The regular stretches of a long text, which Arrow splits into columns many times faster."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from components.table_import.cells import Cell, Row
from components.table_import.limits import MAX_COLUMNS
from theory.types import Rows

if TYPE_CHECKING:
    from pyarrow import ChunkedArray


class Block(NamedTuple):
    """Rows with equally many fields. It is like a `Row` whose cells are columns."""

    numbers: Rows
    cells: list[ChunkedArray]
    fields: int

    def may_repeat(self, titles: list[Cell]) -> bool:
        last = len(titles) - 1
        return 0 <= last < len(self.cells) and self.cells[last].index(titles[last]).as_py() >= 0

    def rows(self) -> Iterator[Row]:
        columns = (column.to_pylist() for column in self.cells)
        for number, *cells in zip(self.numbers.tolist(), *columns, strict=True):
            yield Row(number, cells, self.fields).trimmed()


def block_of(lines: bytes, separator: str, first: int) -> Block | None:
    """The lines from number `first` on; None unless Python's `csv` would read the same."""
    import pyarrow as pa
    from pyarrow import compute, csv

    mark = separator.encode()
    fields = lines.count(mark, 0, lines.find(b"\n")) + 1  # enough, even if some are in quotes
    if fields > MAX_COLUMNS or not _is_plain(lines, mark):
        return None
    try:
        table = csv.read_csv(
            pa.BufferReader(lines),
            csv.ReadOptions(
                use_threads=False, block_size=len(lines) + 1, autogenerate_column_names=True
            ),
            csv.ParseOptions(delimiter=separator, ignore_empty_lines=False),
            csv.ConvertOptions(column_types={f"f{at}": pa.string() for at in range(fields)}),
        )
    except pa.ArrowInvalid:  # rows of unequal length
        return None
    if len(table) != lines.count(b"\n"):  # a value runs over several lines
        return None
    columns, filled = [], np.zeros(len(table), bool)
    for column in map(compute.utf8_trim_whitespace, table.columns):
        columns.append(column)
        if not filled.all():
            filled |= compute.binary_length(column).to_numpy() > 0
    while columns and not compute.max(compute.binary_length(columns[-1])).as_py():
        columns.pop()
    if not filled.all():
        columns = [column.filter(filled) for column in columns]
    return Block(first + np.flatnonzero(filled), columns, table.num_columns)


def _is_plain(lines: bytes, mark: bytes) -> bool:
    """Whether it is free of padding, of an open quote at its end, and of spaces before a quote."""
    odd = [bytes([pad]) + b"\n" for pad in b",;".replace(mark, b"") if pad in lines]
    odd += [b"\t", b"  ", b" \n", b"\n "] if mark == b" " else []
    if lines.startswith(b" ") or any(text in lines for text in odd):
        return False
    if b'"' not in lines:
        return True
    last = lines[lines.rfind(b"\n", 0, -1) + 1 : -1]
    is_closed = re.fullmatch(rb'(?:(?:(?:"[^"]*")++|[^"%b]*+)(?:[%b]|\Z))*+' % (mark, mark), last)
    is_spaced = b' "' in lines and re.search(rb'[\n%b] +"' % mark, lines)
    return bool(is_closed and not is_spaced)
