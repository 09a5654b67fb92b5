"""Numbers as people type them, and as links spell them."""

import math
import re
import unicodedata

_DASHES = str.maketrans("−–—", "---")
_GROUPED = re.compile(r"[1-9]\d{0,2}([, _']\d{3})+")
# A link turns the + of 1e+2 into a space.
_NUMBER = re.compile(r"([+-]?) *(\d+\.?\d*|\.\d+)(?: *e *([+-]?) *(\d+))?", re.ASCII)


def read_number(text: str, *, whole: bool = False) -> float | None:
    """The number that `text` means, or None. In a whole number a comma may group thousands."""
    text = unicodedata.normalize("NFKC", text).translate(_DASHES).strip().lower()
    if text.removeprefix("+") in ("inf", "infinity", "∞"):
        return math.inf
    if whole and _GROUPED.fullmatch(text):
        return float(re.sub(r"\D", "", text))
    if not (match := _NUMBER.fullmatch(text.replace(",", "."))):
        return None
    sign, digits, exponent_sign, exponent = match.groups("")
    value = float(f"{sign}{digits}e{exponent_sign}{exponent or 0}") + 0.0  # −0 becomes 0
    return value if math.isfinite(value) else None


def write_number(value: float) -> str:
    """The shortest text that reads back as exactly `value`."""
    return repr(float(value)).removesuffix(".0").replace("e-0", "e-")
