"""Where, among a file's first rows, the names are and the data begin."""

import re
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from components.table_import.cells import NATIVE, is_date, is_missing, is_number
from components.table_import.rows import Row

SAMPLE_ROWS = 80
PROFILE_ROWS = 20


@dataclass(frozen=True)
class Profile:
    """What a row of data looks like, judged from the end of the sample."""

    filled: float
    numeric: frozenset[int]  # the columns that hold numbers or dates

    def is_wide(self, row: Row) -> bool:
        return _filled(row) > self.filled / 2

    def values(self, row: Row) -> int:
        return sum(map(_is_value, self._numeric_cells(row)))

    def words(self, row: Row) -> int:
        """How many of the cells where data have numbers hold text instead."""
        return sum(map(_is_word, self._numeric_cells(row)))

    def _numeric_cells(self, row: Row) -> list[str]:
        return [cell for index, cell in enumerate(row.cells) if index in self.numeric]


@dataclass(frozen=True)
class Start:
    profile: Profile
    above: list[Row]  # titles and the like
    header: Row | None
    below: list[Row]  # units and the like
    data: list[Row]


def find_start(sample: list[Row]) -> Start:
    profile = _profile(sample)
    at = _header_index(sample, profile)
    if at is None:
        first = next((i for i, row in enumerate(sample) if _is_data(row, profile)), 0)
        return Start(profile, sample[:first], None, [], sample[first:])
    first = at + 1
    while first < len(sample) and profile.words(sample[first]) > 0 == profile.values(sample[first]):
        first += 1
    header = _with_index_column(sample[at], sample[first:], profile)
    return Start(profile, sample[:at], header, sample[at + 1 : first], sample[first:])


def _profile(sample: list[Row]) -> Profile:
    with_values = [row for row in sample if any(map(_is_value, row.cells))] or sample
    body = with_values[len(with_values) // 3 :][-PROFILE_ROWS:]
    votes: dict[int, int] = {}
    for row in body:
        for index, cell in enumerate(row.cells):
            if not is_missing(cell):
                votes[index] = votes.get(index, 0) + (1 if _is_value(cell) else -1)
    numeric = frozenset(index for index, vote in votes.items() if vote > 0)
    return Profile(median(map(_filled, body)), numeric)


def _header_index(sample: list[Row], profile: Profile) -> int | None:
    """The wide row with the most different words, unless data as wide come before it."""
    best, best_score, widest_data = None, (0, 0), 0
    for index, row in enumerate(sample):
        if not profile.is_wide(row) or _filled(row) <= widest_data:
            continue
        if profile.words(row) or not profile.numeric or _counts_columns(row, sample[index + 1 :]):
            score = len(set(filter(_is_word, row.cells))), _filled(row)
            # A stray word in the first row of data must not unseat a header of numbers.
            unseats = best is None or not profile.values(row) or _filled(row) > best_score[1] + 1
            if score > best_score and unseats:
                best, best_score = index, score
        elif profile.values(row):
            if best is not None and _filled(row) >= profile.filled:
                break
            widest_data = _filled(row)
    return best


def _counts_columns(row: Row, later: list[Row]) -> bool:
    """Whether the row names columns by even steps: 0, 1, 2 or 2019, 2020, 2021."""
    return _steps_evenly(row) and not any(map(_steps_evenly, later[:5]))


def _steps_evenly(row: Row) -> bool:
    cells = [cell.lstrip(NATIVE) for cell in row.cells if _is_value(cell)]
    if len(cells) < 3 or not all(re.fullmatch(r"\d{1,9}", cell) for cell in cells):
        return False
    steps = {int(right) - int(left) for left, right in pairwise(cells)}
    # Three or four small whole numbers step evenly by chance.
    telling = len(cells) > 4 or (steps == {1} and not 0 < int(cells[0]) < 1900)
    return len(steps) == 1 and min(steps) > 0 and telling


def _with_index_column(header: Row, data: list[Row], profile: Profile) -> Row:
    """R leaves the column of row names out of the header altogether."""
    rows = [row for row in data if profile.is_wide(row)]
    one_short = all(row.fields == header.fields + 1 for row in rows)
    last_is_used = any(len(row.cells) > header.fields for row in rows)
    if one_short and last_is_used and len({row.cells[0] for row in rows}) == len(rows):
        return Row(header.number, ["", *header.cells], header.fields + 1)
    return header


def _is_data(row: Row, profile: Profile) -> bool:
    return profile.values(row) > 0 and (profile.is_wide(row) or not profile.words(row))


def _filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def _is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def _is_word(cell: str) -> bool:
    return not (is_missing(cell) or _is_value(cell))
