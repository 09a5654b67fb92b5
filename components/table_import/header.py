"""Where, among a file's first rows, the names are."""

from collections import Counter
from itertools import pairwise
from statistics import median

from components.table_import.cells import Cell, is_value, is_word, text_of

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

    def values(self, row: Cells) -> bool:
        return any(is_value(row[i]) for i in self.numeric if i < len(row))

    def words(self, row: Cells) -> bool:
        """Whether it has text where data have numbers."""
        return any(is_word(row[i]) for i in self.numeric if i < len(row))

    def is_data(self, row: Cells) -> bool:
        return self.values(row) and (self.is_wide(row) or not self.words(row))

    def header(self, sample: list[Cells]) -> int | None:
        """The wide row with the most different words, unless data as wide come before it."""
        best, best_score, widest_data = None, (0, 0), 0
        for index, row in enumerate(sample):
            if not self.is_wide(row) or _filled(row) <= widest_data:
                continue
            counts = _steps_evenly(row) and not any(map(_steps_evenly, sample[index + 1 :][:5]))
            if self.words(row) or not self.numeric or counts:
                score = len(set(filter(is_word, row))), _filled(row)
                # A stray word in the first row of data must not unseat a header of numbers.
                unseats = best is None or not self.values(row) or _filled(row) > best_score[1] + 1
                if score > best_score and unseats:
                    best, best_score = index, score
            elif self.values(row):
                if best is not None and _filled(row) >= self.filled:
                    break
                widest_data = _filled(row)
        return best


def _steps_evenly(row: Cells) -> bool:
    """Whether the row could name columns 0, 1, 2 or 2019, 2020, 2021."""
    texts = [text_of(cell) for cell in row if is_value(cell)]
    if len(texts) < 3 or not all(map(str.isdecimal, texts)):
        return False
    steps = {int(right) - int(left) for left, right in pairwise(texts)}
    # Three or four small whole numbers step evenly by chance.
    telling = len(texts) > 4 or (steps == {1} and not 0 < int(texts[0]) < 1900)
    return len(steps) == 1 and min(steps) > 0 and telling


def _filled(row: Cells) -> int:
    return len(row) - row.count("")
