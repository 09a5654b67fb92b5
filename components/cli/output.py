"""Text for a terminal."""

import sys
from typing import TextIO

from components.text import printable

_IN_ASCII = str.maketrans({"λ": "lambda", "±": "+/-", "−": "-", "“": '"', "”": '"'})


def write(text: str, stream: TextIO) -> None:
    """A Windows pipe may have no λ, and the name of a column or a file can hold anything."""
    encoding = stream.encoding or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        text = text.translate(_IN_ASCII).encode(encoding, "replace").decode(encoding)
    print(text, file=stream)


def fail(cause: str) -> int:
    write(f"error: {printable(cause)}", sys.stderr)
    return 1
