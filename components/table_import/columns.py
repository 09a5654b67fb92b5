"""What kind of thing a column holds, and its cells as numbers or as labels."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from components.table_import import cells as cell
from components.table_import.arrays import EXACT_BELOW
from components.table_import.cells import OTHER_MARK, Cell, number
from components.table_import.grid import Stored
from components.table_import.limits import MAX_LEVELS, MAX_ROWS, TableError
from components.table_import.plain_numbers import Plain, widened
from components.table_import.questions import Answer, Report
from components.text import quoted
from theory.tabular import LARGEST_VALUE
from theory.types import Array, Rows

Mask = NDArray[np.bool_]
Kind = Literal["number", "category", "identifier", "date", "constant", "empty", "text", "hidden"]

MOSTLY = 0.8  # the share of its cells that makes a column numbers or dates
ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?(id|uuid)|id[ _.-].*|(subject|patient|participant|person|individual)(id|#)?)"
    r"|.*[a-z]I[Dd]"
)
COUNTER_NAME = re.compile(r"(?i)|(row[ _.]?)?(index|idx|names?|no\.?|nr\.?)|row|#|unnamed: ?\d+")
DATE_NAME = re.compile(r"(?i:(.*[ _.-])?(date|datum|datetime|timestamp)([ _.-].*)?)|.*[a-z]Date")
# Dates as numbers: a spreadsheet's days, 20240131, and seconds and milliseconds since 1970.
DATE_RANGES = ((10_000, 80_000), (19_000_101, 21_001_231), (1e8, 5e9), (1e11, 5e12))


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    kind: Kind
    values: Array  # its numbers, or positions in `levels`; NaN where missing
    levels: Sequence[str] = ()
    declared: bool = False  # its type was given, not guessed
    unit: str = ""
    unreadable: Sequence[str] = ()  # the texts that are neither numbers nor missing
    first_unreadable: str = ""  # such as “x” in row 4, column “a”
    gaps: Sequence[str] = ()  # what was read as missing without the user saying so
    suspects: Sequence[str] = ()  # numbers that may stand for a missing value
    confirmed: Sequence[float] = ()  # numbers that the user says do not
    # Each row's cell as the file has it, such as 007, for identifiers and labels to be written
    # back. None if `values` and `levels` say it all, and for fractions, which identify nothing.
    written: NDArray[np.generic] | None = None

    @property
    def can_be_target(self) -> bool:
        if len(self.levels) > 2:
            return self.kind == "category"
        return self.kind not in ("constant", "empty") and len(self.levels) != 1


class Heading(NamedTuple):
    name: str
    title: str | None  # as the file has it
    rows: Rows

    def place(self, one: Cell, at: int) -> str:
        return f"{quoted(cell.text_of(one))} in row {self.rows[at]}, column {quoted(self.name)}"


class Numbers:
    """What `Cells` would find in a column of plain numbers, from a few examples."""

    numeric = True

    def __init__(self, heading: Heading, plain: Plain) -> None:
        self.heading, self.name, self.plain, self.gaps = heading, heading.name, plain, plain.gaps
        self.joined = "\0".join([*plain.examples, ""])

    def place(self, one: str) -> str:
        return self.heading.place(one, self.plain.examples[one])

    def written(self) -> NDArray[np.generic] | None:
        return self.plain.written()

    def column(self, codes: list[float], declared: bool) -> Column:
        values = self.plain.values
        if codes:
            values = np.where(np.isin(values, self.plain.as_stored(codes)), np.nan, values)
        kind = _numeric_kind(self.heading.title, values, declared)
        return Column(self.name, kind, values, (), declared)


class Cells:
    """A column's cells, with each different one set apart so that it is read only once."""

    def __init__(self, heading: Heading, column: Stored, missing: Collection[str]) -> None:
        self.heading, self.name = heading, heading.name
        self.distinct, codes = _distinct(column)
        self.codes = codes.astype(np.min_scalar_type(len(codes)))
        types = set(map(type, self.distinct))
        self.is_text = np.full(len(self.distinct), types == {str})
        if len(types) > 1:
            self.is_text[:] = [type(one) is str for one in self.distinct]
        self.known, texts = np.ones(len(self.distinct), bool), self.distinct[self.is_text].tolist()
        # A column's strings lie all over memory, so plain numbers are read far faster joined.
        self.joined = "\0".join([*texts, ""])
        if not cell.all_bare(self.joined, "."):
            self.known[self.is_text] = [text.lower() not in missing for text in texts]
        if not self.known.all():
            self.joined = "\0".join([*self.distinct[self.is_text & self.known].tolist(), ""])
        self.gaps = self.distinct[~self.known].tolist()
        sample = self.distinct[self.known][:: max(1, self.known.sum() // 60)]
        self.dates = sum(map(cell.is_date, sample)) >= MOSTLY * len(sample)
        # Lenient, since it sees only a sample: the whole column is judged when it is read.
        numbers = sum(bool(cell.any_number(one)) for one in sample)
        self.numeric = not self.dates and 2 * numbers >= len(sample)

    def place(self, one: Cell) -> str:
        return self.heading.place(one, int(np.argmax((self.distinct == one)[self.codes])))

    def written(self) -> NDArray[np.generic]:
        return np.asarray(self.distinct[self.codes])

    def numbers(self, mark: str) -> tuple[Array, str]:
        """The different cells as numbers in their most common unit, and that unit."""
        values, unit = np.full(len(self.distinct), np.nan), ""
        if cell.all_bare(self.joined, mark):  # the common case, ten times faster
            plain = self.joined.replace("\0", " ").replace(OTHER_MARK[mark], "").replace(",", ".")
            values[self.is_text & self.known] = np.fromstring(plain, sep=" ")
            values[~self.is_text] = self.distinct[~self.is_text]
        else:
            read = [number(one, mark) for one in self.distinct]
            units = Counter(found[1] for code in self.codes.tolist() if (found := read[code]))
            unit = max(units, key=units.__getitem__, default="")
            named = "\n".join(filter(None, units))
            # "$5" and "5" are the same thing, but "5k" and "5" are not.
            unit, same = (named, {named, ""}) if cell.CURRENCY.fullmatch(named) else (unit, {unit})
            values[:] = [found[0] if found and found[1] in same else np.nan for found in read]
        return np.where(self.known & (np.abs(values) <= LARGEST_VALUE), values, np.nan), unit


def _distinct(column: Stored) -> tuple[NDArray[Any], Rows]:
    """The different cells in order of appearance, and which of them each row has."""
    if not isinstance(column, np.ndarray):
        coded = column.combine_chunks().dictionary_encode()
        return coded.dictionary.to_numpy(zero_copy_only=False), coded.indices.to_numpy()
    if column.dtype != object:
        values, column = column, widened(column).astype(object)
        column[np.isinf(values)] = values[np.isinf(values)].astype(str)
        column[np.isnan(values)] = ""
    cells = column.tolist()
    if {float}.issuperset(map(type, cells)) or len(distinct := dict.fromkeys(cells)) == len(cells):
        return column, np.arange(len(cells))
    positions = dict(zip(distinct, range(len(distinct)), strict=True))
    return np.array(list(distinct), object), np.fromiter(map(positions.get, cells), np.intp)


def decimal_mark(columns: list[Cells | Numbers], separator: str, report: Report) -> str:
    """The one mark that the numbers allow."""

    def first(test: Callable[[str], object], among: list[Cells | Numbers]) -> str:
        marked = (c for c in among if "." in c.joined or "," in c.joined)
        texts = ((c, found[0]) for c in marked for found in re.finditer("[^\0]+", c.joined))
        return next((column.place(text) for column, text in texts if test(text)), "")

    def proof(mark: str) -> str:
        marked = (c for c in columns if "," in c.joined or mark in c.joined)
        unsure = [c for c in marked if not cell.all_bare(c.joined, OTHER_MARK[mark])]
        return first(lambda text: number(text, mark) and not number(text, OTHER_MARK[mark]), unsure)

    def doubt(text: str) -> bool:
        return number(text, ".") != number(text, ",")

    point, comma = proof("."), proof(",")
    answers = [Answer(f"Use a decimal {mark}", "decimal", [mark]) for mark in ("point", "comma")]
    if point and comma:
        report.ask(
            f"{point} has a point, but {comma} a comma. Which is the decimal mark?", *answers
        )
    elif comma:
        report.notes.append(f"Commas in numbers were read as decimal commas, as in {comma}.")
    # Programs that write decimal commas separate cells with something else.
    elif not point and separator != "," and (place := first(doubt, columns)):
        report.ask(f"{place} may have a thousands separator. Which is the decimal mark?", *answers)
    elif not point and (place := first(doubt, [c for c in columns if "," in c.joined])):
        report.notes.append(f"Commas in numbers were read as thousands separators, as in {place}.")
    return "," if comma and not point else "."


def read_column(cells: Cells, mark: str, codes: list[float], declared: str, exact: bool) -> Column:
    """`codes` are the numbers that stand for a missing value. `exact`: the file lists labels."""
    name, counts = cells.name, np.bincount(cells.codes)
    numbers, unit = np.full(len(counts), np.nan), ""
    if cells.numeric or declared or codes:
        numbers, unit = cells.numbers(mark)
    known = cells.known & ~np.isin(numbers, codes)
    faulty, room = known & np.isnan(numbers), min(MAX_LEVELS, counts[known].sum() / 2)
    shown = cells.distinct[faulty][: None if cells.numeric or declared else 1]
    faults = [cell.text_of(one) for one in shown]
    fault = cells.place(cells.distinct[faulty][0]) if faults else ""
    if declared == "number" or (
        not (declared or exact or has_long_identifiers(name, numbers))
        and _holds_numbers(cells, known, faulty, unit, room)
    ):
        values = np.where(known, numbers, np.nan)[cells.codes]
        kind = _numeric_kind(cells.heading.title, values, bool(declared))
        return Column(name, kind, values, (), bool(declared), unit, faults, fault)

    spelled = cells.distinct[known].tolist()
    spelled = spelled if cells.is_text.all() else list(map(cell.text_of, spelled))
    levels, positions = _sorted(spelled if exact or cells.dates else _levels(spelled))
    values = np.full(len(counts), np.nan)
    values[known] = positions
    if not len(levels) or (len(levels) == 1 and known.all()):
        kind = "constant" if len(levels) else "empty"
    elif declared and len(levels) > MAX_LEVELS:
        raise TableError(
            f"{quoted(name)} has {len(levels):,} values, and a category {MAX_LEVELS} at most."
        )
    elif declared or cells.dates or (DATE_NAME.fullmatch(name) and len(levels) > 2):
        kind = "category" if declared else "date"
    elif ID_NAME.fullmatch(name) or (len(levels) == len(cells.codes) and not cells.numeric):
        kind = "identifier"
    else:
        kind = "category" if len(levels) <= room else "text"
    unread = faults if cells.numeric and kind == "text" else ()
    return Column(name, kind, values[cells.codes], levels, bool(declared), "", unread, fault)


def has_fractions(values: Array) -> bool:
    return any((some > np.floor(some)).any() for some in (values[:100], values))


def has_long_identifiers(name: str, numbers: Array) -> bool:
    """As floats, different ones could become equal."""
    return bool(ID_NAME.fullmatch(name) and (np.abs(numbers) >= EXACT_BELOW).any())


def _sorted(texts: list[str]) -> tuple[list[str], Rows]:
    """Like `np.unique` with its inverse, which is slow on Python's strings."""
    if len(texts) > MAX_ROWS:  # Arrow has read such a table, and sorts several times faster
        import pyarrow as pa
        from pyarrow import compute

        cells = pa.array(texts, pa.large_string())
        ranks = compute.rank(cells, tiebreaker="dense").to_numpy().astype(np.intp) - 1
        levels = np.empty(ranks.max() + 1, object)
        levels[ranks] = texts
        return levels.tolist(), ranks
    order = sorted(range(len(texts)), key=texts.__getitem__)
    ranked, is_new = np.array(texts, object)[order], np.ones(len(texts), bool)
    is_new[1:] = ranked[1:] != ranked[:-1]
    positions = np.empty(len(texts), np.intp)
    positions[order] = np.cumsum(is_new) - 1
    return ranked[is_new].tolist(), positions


def _holds_numbers(cells: Cells, known: Mask, faulty: Mask, unit: str, room: float) -> bool:
    counts = np.bincount(cells.codes)
    if not cells.numeric or not faulty.any() or ID_NAME.fullmatch(cells.name):
        return cells.numeric and not faulty.any()
    # A column with few values holds labels if a text such as "2Deck" or "5+" repeats in it.
    repeated = map(cell.text_of, cells.distinct[faulty & (counts > 1)])
    if known.sum() <= room and any(unit or text[0].isdigit() for text in repeated):
        return False
    words = [at for at in np.flatnonzero(faulty) if not cell.any_number(cells.distinct[at])]
    few_words = min(counts[words].sum() / counts[known].sum(), len(words) / known.sum())
    return bool(few_words <= 1.001 - MOSTLY and (known & ~faulty).sum() > 1)


def _numeric_kind(title: str | None, values: Array, declared: bool) -> Kind:
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    if not low < high:
        return "constant" if low == high else "empty"
    if declared:
        return "number"
    if title is None:  # no column has a name
        counts_up = low in (0, 1) and (np.diff(values[~np.isnan(values)]) == 1).all()
        return "identifier" if counts_up else "number"
    if DATE_NAME.fullmatch(title) and any(a <= low and high <= b for a, b in DATE_RANGES):
        return "date"
    if not (COUNTER_NAME.fullmatch(title) or ID_NAME.fullmatch(title)):
        return "number"
    distinct = np.unique(values := values[~np.isnan(values)])
    counter = COUNTER_NAME.fullmatch(title) and (len(distinct) == len(values) or len(title) > 5)
    named = counter or (ID_NAME.fullmatch(title) and len(distinct) > 2)
    return "identifier" if named and not has_fractions(distinct) else "number"


def _levels(texts: list[str]) -> list[str]:
    """`_level` of each, at once if they are as plain as a million identifiers usually are."""
    joined = "\0".join([*texts, ""])
    if joined.isascii() and joined.split() == [joined] and ".\0" not in joined:
        return joined.lower().split("\0")[:-1]
    return list(map(_level, texts))


def _level(one: Cell) -> str:
    folded = unicodedata.normalize("NFKC", cell.text_of(one)).casefold()
    return " ".join(folded.split()).rstrip(".")
