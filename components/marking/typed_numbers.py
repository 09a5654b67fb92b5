"""A typed number, read and judged exactly as `assets/scripts/core/answers.js` does on the page."""

import math
import re
import unicodedata
from itertools import pairwise
from typing import Literal

Verdict = Literal["right", "high", "low", "percent", "no percent", "no number"]

_DECIMAL = r"[+-]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]++)?"
_ANSWER = re.compile(rf"({_DECIMAL})(?: ?/ ?({_DECIMAL}))? ?(%)?")
_SPACES = re.compile("[\t-\r \u1680\u2028\u2029\ufeff]+")  # JavaScript's, once normalized
# The page prints 1200 as 1,200, which others write for 1.2.
_THOUSANDS = re.compile(r"[+−–-]?[1-9][0-9]{0,2},[0-9]{3}")
_PLAIN = str.maketrans("−–\N{FRACTION SLASH},", "--/.")


def _normalized(text: str) -> str:
    return _SPACES.sub(" ", unicodedata.normalize("NFKC", text)).strip(" ")


def number_in(text: str) -> float:
    """A decimal with a point or a comma, a percentage or a fraction; otherwise NaN."""
    # Normalizing would turn 1½ into 11/2, and 10² into 102.
    if any("0" <= a <= "9" and unicodedata.category(b) == "No" for a, b in pairwise(text)):
        return math.nan
    plain = _normalized(text).translate(_PLAIN)
    if not (found := _ANSWER.fullmatch(plain)) or not (below := float(found[2] or 1)):
        return math.nan
    value = float(found[1]) / below / (100 if found[3] else 1)
    return value if math.isfinite(value) else math.nan


def judged(text: str, value: float, within: float) -> Verdict:
    """An answer that lacks only its percent sign is "percent"; the reverse is "no percent"."""
    typed = number_in(text)
    if math.isnan(typed):
        return "no number"
    if _THOUSANDS.fullmatch(_normalized(text)) and abs(value) > 100 * abs(typed):
        typed *= 1000
    if abs(typed - value) <= within + 1e-12 * (abs(value) + within):
        return "right"
    if "%" not in text and abs(typed / 100 - value) <= within and value:
        return "percent"
    if "%" in text and abs(typed * 100 - value) <= within + 1e-12 * abs(value):
        return "no percent"
    return "high" if typed > value else "low"
