"""Numbers and comparisons in words, true at every value, and users' text made safe to quote."""

import math
import unicodedata
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in some scripts


def number(value: ArrayLike, digits: int = 3) -> str:
    size = float(value)  # type: ignore[arg-type]
    if math.isinf(size):
        return "∞"
    if size == 0:
        return "0"
    text = f"{size:,.0f}" if 10**digits - 0.5 <= abs(size) < 1e6 else f"{size:#.{digits}g}"
    return _typeset(text.removesuffix("."))


def _typeset(text: str) -> str:
    """With a real minus sign, and an exponent that has no plus sign or leading zero."""
    return text.replace("e+", "e").replace("e0", "e").replace("e-0", "e-").replace("-", "−")


class Rounded(str):
    """A number as shown, which remembers all its digits for the Table button."""

    exact: str


def precise(value: ArrayLike, shown: str = "") -> Rounded:
    """A readout. It has the digits of `number`, or is `shown`, to agree with the sentence."""
    text = Rounded(shown or number(value))
    text.exact = f"{float(value):.12g}".replace("inf", "∞")  # type: ignore[arg-type]
    return text


def given(value: float) -> str:
    """A setting, without the trailing zeros of a measurement."""
    return "∞" if math.isinf(value) else _typeset(f"{value:.4g}")


def number_or_count(value: float) -> str:
    """“7”, not “7.00”. From 100, `number` has no decimals either."""
    return given(value) if value % 1 == 0 and abs(value) < 100 else number(value)


def percent(share: float) -> str:
    return f"{100 * share:.3g}%" if abs(share) < 9.995 else f"{number(100 * share)}%"


def counted(count: float, noun: str) -> str:
    if math.isinf(count):
        return f"infinitely many {noun}s"
    return f"{count:,.0f} {noun}{'' if count == 1 else 's'}"


def in_effect(weights: NDArray[np.float64]) -> str:
    """How many students the weights amount to: K_eff, with the digits of a readout."""
    size = number(1 / (weights @ weights))
    return "1 student" if size == "1.00" else f"{size} students"


def error_of(value: float) -> str:
    return "∞ (it diverges)" if math.isinf(value) else number(value)


def moves(before: float, after: float, what: str = "the error") -> str:
    """Such as "lowers the error from 0.467 to 0.358"."""
    if number(before) == number(after):
        return f"leaves {what} at {error_of(after)}"
    verb = "lowers" if after < before else "raises"
    return f"{verb} {what} from {error_of(before)} to {error_of(after)}"


def compared(error: float, rival: float, name: str) -> str:
    """Such as "better than the best single student (0.455)"."""
    if number(error) == number(rival):
        return f"level with {name}"
    return f"{'better' if error < rival else 'worse'} than {name} ({number(rival)})"


def decoded(content: bytes) -> tuple[str, str]:
    """A user's file as text, and its encoding: that of a byte-order mark, UTF-8 or Windows-1252."""
    from bs4 import UnicodeDammit  # slow to import, and most requests bring no file

    if not content.strip(b"\xef\xbb\xbf\xfe\xff"):  # it would log a warning about an empty text
        return "", "utf-8"
    found = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    return found.unicode_markup or "", found.original_encoding or ""


def printable(text: str) -> str:
    """`text` on one line, without the characters that steer a terminal or reverse the text."""
    line = " ".join(text.split())
    return "".join(c for c in line if unicodedata.category(c)[0] != "C" or c in JOINERS).strip()


def shortened(text: str, length: int) -> str:
    line = printable(text[: 10 * length])
    return line if len(line) <= length else line[: length - 1] + "…"


def quoted(text: str) -> str:
    return f"“{shortened(text, 40)}”"


def listed(items: Sequence[str], most: int = 6) -> str:
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def named(names: Sequence[str], most: int = 6) -> str:
    return listed([quoted(name) for name in names], most)


def rows_at(numbers: Sequence[int]) -> str:
    """Such as "rows 3, 8 and 21"."""
    return f"row{'' if len(numbers) == 1 else 's'} {listed([str(number) for number in numbers])}"
