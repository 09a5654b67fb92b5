"""A table's cells by column, as every reader hands them over."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from components.table_import.cells import Cell
from theory.types import Rows

if TYPE_CHECKING:
    from pyarrow import ChunkedArray

# An array of `Cell`s, an array of floats with NaN where one is missing, or Arrow's strings.
Stored: TypeAlias = "NDArray[Any] | ChunkedArray"


@dataclass(frozen=True, eq=False)
class Grid:
    titles: list[str | None]  # all None if the columns have no names
    columns: list[Stored]
    rows: Rows  # their numbers in the file
    header_row: int = 0
    separator: str = ","
    nominal: Collection[str] = ()  # the columns that the file itself calls categories
    hidden: Collection[int] = ()  # columns, by position

    def is_filled(self, at: int) -> bool:
        column = self.columns[at]
        if self.titles[at]:
            return True
        if isinstance(column, np.ndarray):
            return column.dtype != object or bool((column != "").any())
        return bool(column.unique()[:2].to_pylist() != [""])

    def first_cell(self, at: int) -> Cell:
        column = self.columns[at]
        cell: Cell = column[0] if isinstance(column, np.ndarray) else column[0].as_py()
        return cell

    def without(self, positions: list[int]) -> Grid:
        kept = np.delete(np.arange(len(self.rows)), positions)
        return replace(self, columns=[c.take(kept) for c in self.columns], rows=self.rows[kept])
