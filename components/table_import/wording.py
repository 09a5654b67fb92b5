"""Small pieces of sentences, safe to build from what a user's file contains."""

import unicodedata
from collections.abc import Sequence

JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in some scripts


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


def rows_at(numbers: Sequence[int]) -> str:
    """Such as "rows 3, 8 and 21"."""
    return f"row{'' if len(numbers) == 1 else 's'} {listed([str(number) for number in numbers])}"
