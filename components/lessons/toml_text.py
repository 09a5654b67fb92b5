"""A user's TOML file, a lesson or an answer sheet, as text and as a table."""

import io
import re
import tomllib
from typing import Any

from components.text import decoded

# Each may be unclosed, so that no text is scanned twice.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:\\.|"(?!"")|[^"\\])*+"{0,5}'
    r"|'''(?:'(?!'')|[^'])*+'{0,5}"
    r'|"(?:\\.|[^"\\\n])*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*",
    re.DOTALL,
)
# tomllib's memory grows with the square of a key's parts. Our own keys have at most three.
_DEEP_KEY = re.compile(r"(?:\.[ \t]*+[\w-]++[ \t]*+){16}")
# TOML's integers have 64 bits. tomllib reads longer ones, which cannot be printed or sent as JSON.
_LONG_INTEGER = re.compile(r"(?<![\w.])(?:0[xob]\w{16}|\d[\d_]{18})")
_TOO_DEEP = "The file is nested too deeply."


class UnreadableFile(ValueError):
    """Its message is for the user. A mistake in the syntax is tomllib's own ValueError."""


def text_in(content: bytes) -> str:
    text, _ = decoded(content)
    if "\0" in text:
        raise UnreadableFile("The file is not text. Save it as plain text, in UTF-8.")
    return io.StringIO(text, newline=None).read()  # with any kind of line end


def parsed(text: str) -> dict[str, Any]:
    if _DEEP_KEY.search(bare := _STRING_OR_COMMENT.sub("_", text)):
        raise UnreadableFile(_TOO_DEEP)
    if long := _LONG_INTEGER.search(bare):
        raise UnreadableFile(f"The number {long[0]}… has too many digits.")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise UnreadableFile(_TOO_DEEP) from None
