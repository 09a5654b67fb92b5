"""What the text of one cell is: missing, a number or a date."""

import re
from typing import NamedTuple

NATIVE = "\x01"  # leads a workbook's own numbers, which need no decimal mark to be guessed
JOINT = "\0"  # between the cells of a column; neither reader lets it through
MISSING = frozenset(
    {"", "na", "n/a", "n.a.", "nan", "null", "none", "nil", "missing", "<na>", "\\n", "nat"}
    | {"?", "-", "--", "–", "—", ".", "..", "#n/a", "#na", "#nv"}
    | {"#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
)

_TYPOGRAPHY = str.maketrans(
    "−–‐－＋．，０１２３４５６７８９\xa0\u202f\u2009’", "----+.,0123456789   '"
)
_CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹₩₽₺₪]|USD|EUR|GBP|CHF|JPY|kr\.?)"
_NUMBER = re.compile(
    rf"'?(?P<sign>[-+]?) ?(?P<currency>{_CURRENCY}?) ?(?P<late_sign>[-+]?)"
    r"(?P<digits>\d(?:[\d.,' ]*[\d.,])?|[.,]\d+)(?P<exponent>(?:[eE][-+]?\d+)?)(?P<minus>-?)"
    r" ?(?P<unit>(?:[^\d\s.,()+\-:/'][^\d,()]{0,11}(?:(?<=m)[23])?)?)",
)
_DIGITS = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}(?P<gap>[{group}' ])(?:\d{{2,3}}(?P=gap))*\d{{3}})(?:[{mark}]\d*)?"
    )
    for mark, group in (".,", ",.")
}
_BARE_COLUMN = {
    mark: re.compile(
        rf"(?:(?:[-+]?(?:[1-9][0-9]{{0,2}}(?:[{group}][0-9]{{3}})+|[0-9]+)"
        rf"(?:[{mark}][0-9]*)?(?:[eE][-+]?[0-9]+)?)?{JOINT})*+"
    )
    for mark, group in (".,", ",.")
}
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_TIME = r"\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]m)? ?(?:z|utc|gmt|[-+]\d\d:?\d\d)?"
_DATE = re.compile(
    r"(?:[a-z]{3,9},? )?"
    r"(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:\d\d){1,2}|\d{4}[-/][01]\d"
    rf"|\d\d?\.?[- ]{_MONTH}(?:,?[- ]\d{{2,4}})?|{_MONTH}[- ](?:\d\d?,? )?\d{{2,4}}"
    rf"|\d{{4}}年\d\d?月\d\d?日)(?:[t, ]+{_TIME})?|{_TIME}",
    re.IGNORECASE,
)
_LONGEST = 80  # characters in a number or a date; bounds the patterns' work


class Number(NamedTuple):
    value: float
    unit: str


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING


def is_date(cell: str) -> bool:
    return len(cell) <= _LONGEST and _DATE.fullmatch(cell) is not None


def is_currency(unit: str) -> bool:
    return re.fullmatch(_CURRENCY, unit) is not None


def is_number(cell: str) -> bool:
    return (number(cell, ".") or number(cell, ",")) is not None


def all_bare(cells: list[str], mark: str) -> bool:
    """Whether each cell is empty or a number with no unit: one search, far faster than `number`."""
    return _BARE_COLUMN[mark].fullmatch(JOINT.join(cells) + JOINT) is not None


def number(cell: str, mark: str) -> Number | None:
    """The cell as a number whose decimal mark is `mark`, such as (1.234,50 €) or −3 kg."""
    if cell.startswith(NATIVE):
        return Number(float(cell[1:]), "")
    if len(cell) > _LONGEST:
        return None
    if not cell.isascii():
        cell = cell.translate(_TYPOGRAPHY)
    bracketed = cell.startswith("(") and cell.endswith(")")
    parts = _NUMBER.fullmatch(cell[1:-1] if bracketed else cell)
    written = parts and _DIGITS[mark].fullmatch(parts["digits"])
    if not (parts and written):
        return None
    signs = "-" * bracketed + parts["sign"] + parts["late_sign"] + parts["minus"]
    if len(signs) > 1:
        return None
    digits = parts["digits"].replace(written["gap"] or "_", "").replace(",", ".")
    return Number(float(signs + digits + parts["exponent"]), parts["currency"] + parts["unit"])
