"""What kind of thing a column holds, and its cells as numbers."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from components.table_import.cells import (
    JOINT,
    MISSING,
    NATIVE,
    all_bare,
    is_currency,
    is_date,
    is_number,
    number,
)
from components.table_import.decimals import OTHER_MARK, Place
from components.table_import.layout import TextColumn
from components.table_import.limits import MAX_LEVELS
from theory.checks import Array
from theory.tabular.arguments import LARGEST_VALUE

Kind = Literal["number", "category", "identifier", "date", "constant", "empty", "text"]

MOSTLY = 0.8  # the share of its cells that makes a column numbers or dates
SAMPLE_CELLS = 60
IDENTIFIER_NAME = re.compile(
    r"(?i:(.*[ _.-])?(id|uuid)|id[ _.-].*|index|idx|key|row|no\.?|nr\.?|#|unnamed: ?\d+)"
    r"|.*[a-z]I[Dd]"
)
DATE_NAME = re.compile(r"(?i:(.*[ _.-])?(date|datum|datetime|timestamp)([ _.-].*)?)|.*[a-z]Date")
# Spreadsheet days, 20240131, and seconds and milliseconds since 1970.
DATE_RANGES = ((10_000, 80_000), (19_000_101, 21_001_231), (1e8, 5e9), (1e11, 5e12))


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    kind: Kind
    values: NDArray[np.floating] | None = None  # numbers or indices of levels; NaN where missing
    levels: tuple[str, ...] = ()
    unit: str = ""
    unreadable: int = 0  # cells that are neither numbers nor missing
    first_unreadable: Place | None = None

    @property
    def can_be_input(self) -> bool:
        return self.values is not None and self.kind != "constant"

    @property
    def can_be_target(self) -> bool:
        return self.can_be_input and not self.levels


def present_cells(column: TextColumn) -> list[str]:
    """Its cells, with every spelling of "missing" made empty."""
    return ["" if cell.lower() in MISSING else cell for cell in column.cells()]


def looks_numeric(cells: list[str]) -> bool:
    # Lenient, since it sees only a sample: the whole column is judged when it is read.
    return _share(cells, is_number) >= 0.5 and _share(cells, is_date) < MOSTLY


def read_column(source: TextColumn, row_numbers: list[int], mark: str, width: int) -> Column:
    """`width`, the table's number of columns, tells a row counter from a table's only input."""
    cells, name = present_cells(source), source.name
    present = len(cells) - cells.count("")
    if not present:
        return Column(name, "empty")
    if _share(cells, is_date) >= MOSTLY:
        return Column(name, "date")
    if not looks_numeric(cells):
        return _text_column(name, cells, row_numbers)

    values, unit = _numbers(cells, mark)
    failed = [index for index in np.flatnonzero(np.isnan(values)).tolist() if cells[index]]
    first = Place(cells[failed[0]], row_numbers[failed[0]], name) if failed else None
    if len(failed) > (1 - MOSTLY) * present + 1e-9:
        if first and not number(first.text, mark) and number(first.text, OTHER_MARK[mark]):
            return Column(name, "text", first_unreadable=first)  # never a category for each number
        return replace(_text_column(name, cells, row_numbers), first_unreadable=first)
    kind = _numeric_kind(source, values[~np.isnan(values)], width)
    return Column(name, kind, _compact(values), (), unit, len(failed), first)


def _share(cells: list[str], test: Callable[[str], bool]) -> float:
    present = list(filter(None, cells))
    sample = present[:: max(1, len(present) // SAMPLE_CELLS)]
    return sum(map(test, sample)) / max(1, len(sample))


def _numbers(cells: list[str], mark: str) -> tuple[Array, str]:
    """The cells as numbers in their most common unit, and that unit."""
    values, unit = _plain_numbers(cells, mark), ""
    if values is None:
        read = {cell: found for cell in set(cells) if (found := number(cell, mark))}
        units = Counter(read[cell].unit for cell in cells if cell in read)
        named = [unit for unit in units if unit]
        # "$5" and "5" are the same thing, but "5k" and "5" are not.
        if len(named) == 1 and is_currency(named[0]):
            unit, accepted = named[0], set(units)
        else:
            unit = max(units, key=units.__getitem__, default="")
            accepted = {unit}
        kept = {cell: found.value for cell, found in read.items() if found.unit in accepted}
        values = np.array([kept.get(cell, np.nan) for cell in cells])
    values[np.abs(values) > LARGEST_VALUE] = np.nan
    return values, unit


def _plain_numbers(cells: list[str], mark: str) -> Array | None:
    """The common cases, ten times faster than reading cell by cell."""
    text = JOINT.join(cells)
    if text.count(NATIVE) == len(cells) - cells.count(""):
        text = text.replace(NATIVE, "")
    elif all_bare(cells, mark):
        text = text.replace(OTHER_MARK[mark], "").replace(",", ".")
    else:
        return None
    return np.array([float(cell or "nan") for cell in text.split(JOINT)])


def _numeric_kind(source: TextColumn, values: Array, width: int) -> Kind:
    low, high = values.min(), values.max()
    if low == high:
        return "constant"
    if DATE_NAME.fullmatch(source.name) and any(a <= low and high <= b for a, b in DATE_RANGES):
        return "date"
    if (values != np.round(values)).any():
        return "number"
    distinct = len(np.unique(values))
    counts_rows = width > 2 and low in (0, 1) and bool((np.diff(values) == 1).all())
    labels_rows = source.unnamed and distinct == len(values)
    named_so = IDENTIFIER_NAME.fullmatch(source.name) and distinct > 2
    return "identifier" if counts_rows or labels_rows or named_so else "number"


def _text_column(name: str, cells: list[str], row_numbers: list[int]) -> Column:
    words = (Place(c, row, name) for row, c in zip(row_numbers, cells, strict=True) if c)
    first = next((place for place in words if not is_number(place.text)), None)
    level_of = {cell: _level(cell) for cell in set(cells) if cell}
    levels = sorted(set(level_of.values()))
    present = len(cells) - cells.count("")
    if len(levels) == 1 and present == len(cells):
        return Column(name, "constant", first_unreadable=first)
    if len(levels) > min(MAX_LEVELS, present / 2):
        names_rows = len(levels) == len(cells) or IDENTIFIER_NAME.fullmatch(name)
        return Column(name, "identifier" if names_rows else "text", first_unreadable=first)
    index_of = {cell: levels.index(level) for cell, level in level_of.items()}
    values = np.array([index_of.get(cell, np.nan) for cell in cells], dtype=np.float32)
    kind: Kind = "identifier" if IDENTIFIER_NAME.fullmatch(name) else "category"
    return Column(name, kind, values, tuple(levels), first_unreadable=first)


def _level(cell: str) -> str:
    folded = unicodedata.normalize("NFKC", cell.lstrip(NATIVE)).casefold()
    return " ".join(folded.split()).rstrip(".")


def _compact(values: Array) -> NDArray[np.floating]:
    """A quarter of the memory where nothing is lost, as in the tables with the most cells."""
    with np.errstate(over="ignore"):
        short = values.astype(np.float16)
    return short if np.array_equal(short, values, equal_nan=True) else values
