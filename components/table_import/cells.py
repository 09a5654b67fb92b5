"""What one cell is: missing, a number or a date."""

import re
from typing import NamedTuple

Cell = str | float  # a workbook's own numbers need no decimal mark

MISSING = frozenset(
    {"", "na", "n/a", "n.a.", "nan", "null", "none", "nil", "missing", "<na>", "\\n", "nat"}
    | {"?", "-", "--", "–", "—", ".", "..", "#n/a", "#na", "#nv"}
    | {"#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
)
UNCOMPUTED = "(formula without a result)"
OTHER_MARK = {".": ",", ",": "."}
CURRENCY = re.compile(r"(?:[A-Z]{0,2}[$€£¥₹₩₽₺₪]|USD|EUR|GBP|CHF|JPY|kr\.?)")
_TYPOGRAPHY = str.maketrans(
    "−–‐－＋．，０１２３４５６７８９\xa0\u202f\u2009’", "----+.,0123456789   '"
)
_NUMBER = {
    mark: re.compile(
        rf"'?(?P<sign>[-+]?) ?(?P<currency>{CURRENCY.pattern}?) ?(?P<late_sign>[-+]?)"
        rf"(?=[{mark}]?\d)"
        rf"(?P<whole>[1-9]\d{{0,2}}(?P<gap>[{group}' ])(?:\d{{2,3}}(?P=gap))*\d{{3}}|\d*)"
        rf"(?P<rest>(?:[{mark}](?:\d+|(?! ?[^\W\d]{{3}})))?(?:[eE][-+]?\d+)?)(?P<minus>-?)"
        r" ?(?P<unit>(?:[^\d\s.,()+\-:/'][^\d,()]{0,11}(?:(?<=m)[23])?)?)"
    )
    for mark, group in OTHER_MARK.items()
}
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])"
_ENDING = r"(?:r?uary?|ch|z|il|[eyi]|ust|t|t?ember|ober)?\.?"
_TIME = r"\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]m)? ?(?:z|utc|gmt|[-+]\d\d:?\d\d)?"
_DATE = re.compile(
    r"(?:[a-z]{3,9},? )?"
    r"(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:\d\d){1,2}|\d{4}(?:[-/][01]\d|[- ]?q[1-4])"
    rf"|\d\d?\.?[- ]{_MONTH}(?:{_ENDING}|[a-z]{{0,6}}\.?,?[- ]\d{{2,4}})"
    rf"|{_MONTH}{_ENDING}[- ](?:\d\d?,? )?\d{{2,4}}"
    rf"|\d{{4}}年\d\d?月\d\d?日)(?:[t, ]+{_TIME})?|{_TIME}",
    re.IGNORECASE,
)
_LONGEST = 80  # characters in a number or a date; bounds the patterns' work


class Row(NamedTuple):
    number: int  # as an editor or a spreadsheet shows it
    cells: list[Cell]
    fields: int  # how many the line had, empty ones included; 0 in a workbook

    def trimmed(self) -> "Row":
        while self.cells and self.cells[-1] == "":
            self.cells.pop()
        return self


def text_of(cell: Cell) -> str:
    return cell if isinstance(cell, str) else f"{cell:.15g}"


def is_date(cell: Cell) -> bool:
    return isinstance(cell, str) and len(cell) <= _LONGEST and bool(_DATE.fullmatch(cell))


def any_number(cell: Cell) -> tuple[float, str] | None:
    return number(cell, ".") or number(cell, ",")


def is_value(cell: Cell) -> bool:
    return bool(any_number(cell)) or is_date(cell)


def is_word(cell: Cell) -> bool:
    return not (text_of(cell).lower() in MISSING or is_value(cell))


def all_bare(texts: str, mark: str) -> bool:
    """Whether all the texts, each ended by NUL, are numbers with no unit: faster than `number`."""
    whole = rf"(?:[1-9][0-9]{{0,2}}(?:[{OTHER_MARK[mark]}][0-9]{{3}})+|[0-9]+)"
    bare = rf"[-+]?{whole}(?:[{mark}][0-9]*)?(?:[eE][-+]?[0-9]+)?"
    return bool(re.fullmatch(rf"(?:{bare}\0)*+", texts))


def number(cell: Cell, mark: str) -> tuple[float, str] | None:
    """The value and unit of a cell such as (1.234,50 €) or −3 kg, whose decimal mark is `mark`."""
    if not isinstance(cell, str):
        return cell, ""
    text = cell if cell.isascii() else cell.translate(_TYPOGRAPHY)
    bracketed = text.startswith("(") and text.endswith(")")
    parts = len(text) <= _LONGEST and _NUMBER[mark].fullmatch(text[1:-1] if bracketed else text)
    if not parts:
        return None
    signs = ("-" if bracketed else "") + parts["sign"] + parts["late_sign"] + parts["minus"]
    digits = parts["whole"].replace(parts["gap"] or "_", "") + parts["rest"].replace(",", ".")
    return (float(signs + digits), parts["currency"] + parts["unit"]) if len(signs) < 2 else None
