"""CSV for downloads, in which a user's names stay text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

FORMULA_STARTS = tuple("=+-@＝＋－＠")
# Where a spreadsheet may start a cell with a formula. A negative number is none.
_FORMULA = re.compile(
    rf"(?:^(?!-\d+(?:\.\d+)?\Z)|(?<=[;\t\r\n]))(?=[\s\"]*[{re.escape(''.join(FORMULA_STARTS))}])"
)


def csv_text(header: Sequence[str], rows: Iterable[Sequence[str | float]]) -> str:
    """Numbers keep their full precision. The byte-order mark tells Excel that this is UTF-8."""
    stream = io.StringIO()
    writer = csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC)
    for row in (header, *rows):
        writer.writerow([as_text(cell) if isinstance(cell, str) else float(cell) for cell in row])
    return "\ufeff" + stream.getvalue()


def as_text(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the text as a formula."""
    # One set up for semicolons or tabs starts a new cell after each, quoted or not.
    return ";".join(
        "'" + part if part.lstrip(' "').startswith(FORMULA_STARTS) else part
        for part in " ".join(text.split()).split(";")
    )


def without_formulas(text: str) -> str:
    """Unlike `as_text`, this adds the apostrophes and changes nothing else."""
    return _FORMULA.sub("'", text)
