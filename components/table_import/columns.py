"""What kind of thing a column holds, and its cells as numbers or categories."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache
from itertools import repeat
from typing import TYPE_CHECKING, Literal

import numpy as np

from components.table_import import cells as cell
from components.table_import.cells import OTHER_MARK, Cell, number
from components.table_import.limits import MAX_LEVELS, DecimalMarkError, TableError
from components.text import quoted
from theory.checks import Array
from theory.tabular.arguments import LARGEST_VALUE

if TYPE_CHECKING:
    from pandas import Series

Type = Literal["number", "category"]
Kind = Literal[Type, "identifier", "date", "constant", "empty", "text"]

MOSTLY = 0.8  # the share of its cells that makes a column numbers or dates
ID_NAME = re.compile(r"(?i:(.*[ _.-])?(id|uuid)|id[ _.-].*)|.*[a-z]I[Dd]")
COUNTER_NAME = re.compile(r"(?i)|index|idx|row|no\.?|nr\.?|#|unnamed: ?\d+")
DATE_NAME = re.compile(r"(?i:(.*[ _.-])?(date|datum|datetime|timestamp)([ _.-].*)?)|.*[a-z]Date")
# Spreadsheet days, 20240131, and seconds and milliseconds since 1970.
DATE_RANGES = ((10_000, 80_000), (19_000_101, 21_001_231), (1e8, 5e9), (1e11, 5e12))


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    kind: Kind
    first_cells: list[str]  # as they were read; empty where missing
    values: Series | None = None  # floats or a categorical, by row number
    declared: bool = False  # its type was given, not guessed
    unit: str = ""
    unreadable: int = 0  # cells that are neither numbers nor missing
    first_unreadable: str = ""  # such as “x” in row 4

    @property
    def levels(self) -> list[str]:
        return [] if self.values is None or self.is_numeric else list(self.values.cat.categories)

    @property
    def is_numeric(self) -> bool:
        return self.values is not None and self.values.dtype == float

    @property
    def can_be_target(self) -> bool:
        return (
            self.values is not None
            and self.kind not in ("constant", "empty")
            and len(self.levels) in (0, 2)
        )


class Cells:
    """A column's cells, with each different text set apart so that it is read only once."""

    def __init__(self, name: str, column: Series, missing: Collection[str]) -> None:
        from pandas.api.types import infer_dtype

        self.name, self.column, self.all = name, column, column.to_numpy()
        self.is_text = np.full(len(column), (holds := infer_dtype(self.all)) == "string")
        if holds not in ("string", "floating"):
            self.is_text = np.fromiter(map(isinstance, self.all, repeat(str)), bool)
        codes, found = column[self.is_text].factorize()
        texts = np.asarray(found, object)
        known = np.array([text.lower() not in missing for text in texts], bool)
        self.present = ~self.is_text
        self.present[self.is_text] = known[codes]
        self.is_text &= self.present
        self.texts, self.gaps = texts[known].tolist(), texts[~known].tolist()
        self.codes = (known.cumsum() - 1)[codes[known[codes]]].astype(np.uint16)  # into `texts`
        sample = self.all[np.flatnonzero(self.present)[:: max(1, self.present.sum() // 60)]]
        self.dates = sum(map(cell.is_date, sample)) >= MOSTLY * len(sample)
        # Lenient, since it sees only a sample: the whole column is judged when it is read.
        self.numeric = not self.dates and sum(map(cell.is_number, sample)) >= len(sample) / 2

    def place(self, one: Cell) -> str:
        row = self.column.index[np.argmax(self.all == one)]
        return f"{quoted(cell.text_of(one))} in row {row}, column {quoted(self.name)}"

    def numbers(self, mark: str) -> tuple[Array, str]:
        """The cells as numbers in their most common unit, and that unit."""
        values, native = np.full(len(self.all), np.nan), self.present & ~self.is_text
        if cell.all_bare(self.texts, mark):  # the common case, ten times faster
            plain = " ".join(self.texts).replace(OTHER_MARK[mark], "").replace(",", ".")
            parsed, unit, same = list(map(float, plain.split())), "", {""}
        else:
            read = [number(text, mark) for text in self.texts]
            units = Counter(found[1] for code in self.codes.tolist() if (found := read[code]))
            units[""] += int(native.sum())
            unit, named = units.most_common(1)[0][0], "\n".join(filter(None, units))
            # "$5" and "5" are the same thing, but "5k" and "5" are not.
            unit, same = (named, {named, ""}) if cell.CURRENCY.fullmatch(named) else (unit, {unit})
            parsed = [found[0] if found and found[1] in same else np.nan for found in read]
        values[self.is_text] = np.array(parsed)[self.codes]
        values[native] = self.all[native] if "" in same else np.nan
        return np.where(np.abs(values) > LARGEST_VALUE, np.nan, values), unit


def decimal_mark(columns: list[Cells], separator: str, notes: list[str]) -> str:
    """The one mark that the numbers allow."""

    def first(test: Callable[[str], object], among: list[Cells]) -> str:
        marked = ((c, text) for c in among for text in c.texts if "." in text or "," in text)
        return next((column.place(text) for column, text in marked if test(text)), "")

    def proof(mark: str) -> str:
        unsure = [c for c in columns if not cell.all_bare(c.texts, OTHER_MARK[mark])]
        return first(lambda text: number(text, mark) and not number(text, OTHER_MARK[mark]), unsure)

    def doubt(text: str) -> bool:
        return number(text, ".") != number(text, ",")

    point, comma = proof("."), proof(",")
    if point and comma:
        raise DecimalMarkError(
            f"{point} has a decimal point, but {comma} has a decimal comma. Correct one of them, "
            "or set the decimal mark to point or comma."
        )
    if comma:
        notes.append(f"Commas in numbers were read as decimal commas, as in {comma}.")
    # Programs that write decimal commas separate cells with something else.
    elif not point and separator != "," and (place := first(doubt, columns)):
        raise DecimalMarkError(
            f"{place} can be read with a decimal mark or with a thousands separator, and no other "
            "number settles it. Set the decimal mark to point or comma."
        )
    elif not point and (place := first(lambda text: "," in text and doubt(text), columns)):
        notes.append(
            f"Commas in numbers were read as thousands separators, as in {place}. "
            "If they are decimal commas, set the decimal mark to comma."
        )
    return "," if comma else "."


def read_column(cells: Cells, mark: str, codes: list[float], declared: Type | None) -> Column:
    """`codes` are the numbers that stand for a missing value."""
    import pandas as pd

    name, rows, present = cells.name, cells.column.index, int(cells.present.sum())
    numbers, unit = np.full(len(rows), np.nan), ""
    if cells.numeric or declared or codes:
        numbers, unit = cells.numbers(mark)
    known = cells.present & ~np.isin(numbers, codes)
    head = [cell.text_of(one)[:40] for one in np.where(known[:6], cells.all[:6], "")]
    if not present or (cells.dates and not declared):
        return Column(name, "date" if present else "empty", head)
    faults = cells.all[np.isnan(numbers) & known].tolist()
    fault, room = cells.place(faults[0]) if faults else "", min(MAX_LEVELS, present / 2)
    is_numbers = len(faults) <= (1 - MOSTLY) * present + 1e-9
    if is_numbers and faults and len(set(cells.all[known])) <= room:
        # Among a few repeated values, "Split" beside "2Deck", or "5+" beside "4", shows labels.
        repeated = [str(text) for text, count in Counter(faults).items() if count > 1]
        is_numbers = not any(unit or text[0].isdigit() for text in repeated)
    if declared == "number" or (is_numbers and not declared):
        values = pd.Series(np.where(known, numbers, np.nan), rows)
        head = ["" if np.isnan(value) else f"{value:.10g}" for value in values.to_numpy()[:6]]
        kind = _numeric_kind(cells.column.name, values.dropna().to_numpy(), bool(declared))
        return Column(name, kind, head, values, bool(declared), unit, len(faults), fault)

    values = cells.column.where(known).map(cache(_level), na_action="ignore").astype("category")
    levels, named = len(values.cat.categories), ID_NAME.fullmatch(name) and not declared
    if declared and levels > MAX_LEVELS:
        raise TableError(
            f"{quoted(name)} has {levels:,} values, and a category {MAX_LEVELS} at most."
        )
    # With the wrong decimal mark, each number must not become a category.
    wrong_mark = (
        cells.numeric and faults and not number(faults[0], mark) and cell.is_number(faults[0])
    )
    if levels == 1 and known.all():
        return Column(name, "constant", head, values, first_unreadable=fault)
    if not declared and (wrong_mark or levels > room):
        kind = "identifier" if not wrong_mark and (levels == len(rows) or named) else "text"
        return Column(name, kind, head, first_unreadable=fault)
    kind = "identifier" if named else "category" if levels else "empty"
    return Column(name, kind, head, values, bool(declared), first_unreadable=fault)


def _numeric_kind(title: str | None, values: Array, declared: bool) -> Kind:
    distinct = np.unique(values)
    if len(distinct) < 2:
        return "constant" if len(distinct) else "empty"
    low, high = distinct[[0, -1]]
    if declared:
        return "number"
    if title is None:  # no column has a name
        return "identifier" if low in (0, 1) and (np.diff(values) == 1).all() else "number"
    if DATE_NAME.fullmatch(title) and any(a <= low and high <= b for a, b in DATE_RANGES):
        return "date"
    counter = COUNTER_NAME.fullmatch(title) and len(distinct) == len(values)
    named = counter or (ID_NAME.fullmatch(title) and len(distinct) > 2)
    return "identifier" if named and not (distinct % 1).any() else "number"


def _level(one: Cell) -> str:
    folded = unicodedata.normalize("NFKC", cell.text_of(one)).casefold()
    return " ".join(folded.split()).rstrip(".")
