"""Columns that hold only plain numbers and gaps, which need not be read cell by cell."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from components.table_import.grid import Stored
from components.table_import.limits import MAX_ROWS
from theory.tabular import LARGEST_VALUE
from theory.types import Array

if TYPE_CHECKING:
    from pyarrow import ChunkedArray


class Plain(NamedTuple):
    values: Array
    gaps: list[str]  # the texts that were read as missing
    mark: str  # the decimal mark that `values` rest on, if any
    examples: dict[str, int]  # the first cell that proves the mark, and that does not, by position
    texts: ChunkedArray | None = None
    precision: str = "f8"  # as the file has them

    def as_stored(self, numbers: list[float]) -> list[float]:
        with np.errstate(over="ignore"):
            return [*numbers, *np.array(numbers).astype(self.precision).tolist()]

    def written(self) -> NDArray[np.generic] | None:
        """The cells, if a whole number among them is not in its shortest form, as 007 is not."""
        if self.texts is None:
            return None
        from pyarrow import compute

        is_longer = compute.any(compute.match_substring_regex(self.texts, r"^\+|^-?0\d|[.,eE]"))
        return self.texts.fill_null("").to_numpy() if is_longer.as_py() else None


def plain_numbers(column: Stored, missing: Collection[str]) -> Plain | None:
    if not isinstance(column, np.ndarray):
        found = _parsed(column, missing)
    elif column.dtype == object:
        return None
    else:
        found = Plain(widened(column), [], "", {}, precision=column.dtype.str)
    if found and max(np.fmax.reduce(found.values), -np.fmin.reduce(found.values)) > LARGEST_VALUE:
        return None
    return found


def widened(values: Array) -> Array:
    """A float32 −99.9 as −99.9, not −99.90000153. In a long column, only where codes can lie."""
    if values.itemsize == 8:
        return values
    wide = values.astype(float)
    chosen = np.ones(len(values), bool)
    if len(values) > MAX_ROWS:
        chosen = (values == np.fmin.reduce(values)) | (values == np.fmax.reduce(values))
    distinct, codes = np.unique(values[chosen], return_inverse=True)
    wide[chosen] = distinct.astype(str).astype(float)[codes]
    return wide


def _parsed(texts: ChunkedArray, missing: Collection[str]) -> Plain | None:
    import pyarrow as pa
    from pyarrow import compute

    def floats(cells: ChunkedArray, mark: str) -> Array | None:
        cells = cells if mark == "." else compute.replace_substring(cells, ",", ".")
        try:
            cells[:100].cast(pa.float64())  # Arrow is slow to fail on a whole column of words
            values: Array = cells.cast(pa.float64()).to_numpy()
        except pa.ArrowInvalid:
            return None
        return values if np.isnan(values).sum() == cells.null_count else None

    gaps, mark = [], "."
    if (values := floats(texts, mark)) is None:
        is_gap = compute.is_in(compute.utf8_lower(texts), pa.array(list(missing), pa.string()))
        gaps, texts = (
            texts.filter(is_gap).unique().to_pylist(),
            compute.if_else(is_gap, None, texts),
        )
        mark = "." if compute.any(compute.match_substring(texts, ".")).as_py() else ","
        if (values := floats(texts, mark)) is None:
            return None
    examples = {}
    for piece in (texts[:200], texts):
        marked = compute.match_substring(piece, mark)
        if not compute.any(marked).as_py():
            continue
        grouped = rf"^[-+]?[1-9]\d{{0,2}}[{mark}]\d{{3}}([eE].*)?$"  # the mark may group thousands
        doubtful = compute.match_substring_regex(piece, grouped)
        proof, doubt = compute.and_not(marked, doubtful).index(True), doubtful.index(True)
        examples = {texts[at].as_py(): at for at in (proof.as_py(), doubt.as_py()) if at >= 0}
        if proof.as_py() >= 0:
            break
    return Plain(values, gaps, mark if examples else "", examples, texts)
