"""Where, among a file's first rows, the names are."""

from collections import Counter
from itertools import pairwise
from statistics import median

from components.table_import.cells import Cell, any_number, is_value, is_word, text_of

Cells = list[Cell]


class Profile:
    """What a row of data looks like, judged from the end of a sample."""

    def __init__(self, sample: list[Cells]) -> None:
        with_values = [row for row in sample if any(map(is_value, row))] or sample
        body = with_values[len(with_values) // 3 :][-20:]
        values = Counter(i for row in body for i, cell in enumerate(row) if is_value(cell))
        words = Counter(i for row in body for i, cell in enumerate(row) if is_word(cell))
        self.numeric = set(values - words)  # the columns that hold numbers or dates
        self.filled = median(map(_filled, body))

    def is_wide(self, row: Cells) -> bool:
        return _filled(row) > self.filled / 2

    def values(self, row: Cells) -> int:
        return sum(is_value(row[i]) for i in self.numeric if i < len(row))

    def words(self, row: Cells) -> int:
        """How often it has text where data have numbers."""
        return sum(is_word(row[i]) for i in self.numeric if i < len(row))

    def is_data(self, row: Cells) -> bool:
        return bool(self.values(row)) and (self.is_wide(row) or not self.words(row))

    def header(self, sample: list[Cells]) -> tuple[int, bool | None]:
        """The row most like names, and whether it holds them: None if that is in doubt."""
        plain = [self.is_wide(row) and not self.words(row) for row in sample[:40]]
        # The names cannot be below four plain rows in succession.
        data = next(at for at in range(len(plain) + 1) if all(plain[at : at + 4]))
        wide = [at for at, row in enumerate(sample[: data + 1]) if self.is_wide(row)] or [0]
        at = max(wide, key=lambda at: (self.words(sample[at]), _distinct_words(sample[at])))
        at = at if self.words(sample[at]) > self.values(sample[at]) else wide[0]
        row, below = sample[at], [other for other in sample[at + 1 :] if other != sample[at]]
        if not self.numeric:  # names do not come again among their own column's values
            again = [cell in _column(below, i) for i, cell in enumerate(row) if cell]
            return at, None if any(again) and not all(again) else not any(again)
        if self.numeric == {0} and row[0] == "" and _names_labels(row, below):
            return at, True  # pandas leaves its index unnamed
        if _steps_evenly(row) and not any(map(_steps_evenly, below[:5])):
            return at, True
        near = sum(_is_near(row[i], _column(below[:20], i)) for i in self.numeric if i < len(row))
        odd = self.words(row) + self.values(row) - near
        if self.words(row):
            return at, True if odd > near else None
        return at, False if near > odd else None


def _column(rows: list[Cells], index: int) -> Cells:
    return [row[index] for row in rows if index < len(row)]


def _names_labels(row: Cells, below: list[Cells]) -> bool:
    """Whether each cell after the first stands above a few repeated labels, and is none of them."""
    labels = [set(_column(below, i)) for i in range(1, len(row))]
    return all(
        cell not in own and 4 * len(own) <= len(below)
        for cell, own in zip(row[1:], labels, strict=True)
    )


def _is_near(cell: Cell, column: Cells) -> bool:
    """Whether it is a value like those of the column."""
    own, others = any_number(cell), [read[0] for read in map(any_number, column) if read]
    if not (own and others):
        return is_value(cell)
    return 2 * min(others) - max(others) <= own[0] <= 2 * max(others) - min(others)


def _steps_evenly(row: Cells) -> bool:
    """Whether the row could name columns 0, 1, 2 or 2019, 2020, 2021."""
    texts = [text_of(cell) for cell in row if is_value(cell)]
    if len(texts) < 3 or not all(map(str.isdecimal, texts)):
        return False
    steps = {int(right) - int(left) for left, right in pairwise(texts)}
    # Three or four small whole numbers step evenly by chance.
    beyond_chance = len(texts) > 4 or (steps == {1} and not 0 < int(texts[0]) < 1900)
    return len(steps) == 1 and min(steps) > 0 and beyond_chance


def _distinct_words(row: Cells) -> int:
    return len(set(filter(is_word, row)))


def _filled(row: Cells) -> int:
    return len(row) - row.count("")
