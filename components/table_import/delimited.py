"""The rows of a text file: separated values, or ARFF."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from charset_normalizer import from_bytes

from components.table_import.cells import Cell, is_value
from components.table_import.layout import Row, Source
from components.table_import.limits import TOO_MANY_COLUMNS, TOO_MANY_ROWS, TableError
from components.text import counted, rows_at, shortened

if TYPE_CHECKING:
    from _csv import Reader

# The rarer in ordinary text, the earlier: ties go to the first.
SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}
ENCODINGS = {
    "auto": ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"],
    "utf-8": ["utf_8"],
    "utf-16": ["utf_16", "utf_16_le", "utf_16_be"],
    "windows-1252": ["cp1252"],
}
MAX_LINES = 1_100_000  # a spreadsheet may export every empty row that it has
MAX_FIELDS = 20_000  # and every empty column
END = "\0"  # a last line of our own: it goes missing if a quote is left open


def read_text(content: bytes, separator: str, encoding: str) -> Source:
    # Tables are not prose: none is too odd to accept, and none is judged by its language.
    decoded = from_bytes(
        content,
        steps=1,
        chunk_size=96,
        threshold=10,
        cp_isolation=ENCODINGS[encoding],
        language_threshold=2,
    ).best()
    if decoded is None:
        tried = "UTF-8, UTF-16 or Windows-1252" if encoding == "auto" else encoding
        raise TableError(f"The file is not text in {tried}. Save it as UTF-8.")
    guessed = (encoding, decoded.encoding) == ("auto", "cp1252")
    notes = [
        "The file was read as Windows-1252. If letters look wrong, set its encoding."
    ] * guessed
    text = re.sub("\r\n?", "\n", str(decoded).replace("\ufeff", ""))
    if END in text:
        row = text.count("\n", 0, text.index(END)) + 1
        raise TableError(f"Row {row} holds binary data. Save the table as CSV, TSV or xlsx.")
    if text.count("\n") > MAX_LINES:
        raise TableError(TOO_MANY_ROWS)
    if re.match(r"(?i)(?:\s|%.*)*+@relation\b", text):
        return _read_arff(text, notes)
    if declared := re.match(r'(?i)"?sep=([\t;|,])"?[,;\t]*(?=\n)', text):
        text = text[declared.end() :]
    mark = SEPARATORS.get(separator) or (declared[1] if declared else _separator(text[:200_000]))
    return Source(_rows(text.split("\n"), mark, notes), notes, mark)


def _parser(lines: Iterable[str], separator: str) -> "Reader":
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    ended = (line + "\n" for line in lines)
    return csv.reader(chain(ended, [END]), delimiter=separator, skipinitialspace=True)


def _rows(lines: list[str], separator: str, notes: list[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, start=1):
        if separator != " " and line.count(separator) > MAX_FIELDS:
            raise TableError(TOO_MANY_COLUMNS.format(number))
    seen: dict[str, str] = {}  # so that equal cells share their memory
    parser, number, continued = _parser(lines, separator), 1, []
    with suppress(csv.Error):  # an overlong cell, which an open quote makes too
        for fields in parser:
            if parser.line_num > len(lines):
                break
            cells, shared = (
                list(map(str.strip, fields)),
                seen.get if len(seen) > 2**15 else seen.setdefault,
            )
            yield Row(number, list(map(shared, cells, cells)), len(fields))
            # A pair of stray quotes would swallow the rows between them.
            continued += [number] * (parser.line_num > number)
            number = parser.line_num + 1
    if number <= len(lines):
        raise TableError(
            f'Row {number} has a quotation mark (") that is never closed, or a cell too long '
            "to be data."
        )
    if continued:
        notes.append(
            f"Found {counted(len(continued), 'row')} that a quoted value carries over more than "
            f"one line: {rows_at(continued)}."
        )


def _separator(sample: str) -> str:
    """The right one leaves most digits in cells that are numbers, and rows equally long."""

    def fitness(separator: str) -> float:
        rows: list[list[str]] = []
        with suppress(csv.Error):
            rows += islice(filter(None, _parser(sample.split("\n"), separator)), 60)
        rows = [row for row in rows if row != [END]]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        regular = max(widths.values(), default=0) / max(1, len(rows))
        values = (cell for row in rows for cell in row[:200] if is_value(cell.strip()))
        return (sum(map(str.isdigit, "".join(values))) + 1) * regular * (regular > 0.25 or 1e-9)

    scores = {separator: fitness(separator) for separator in SEPARATORS.values()}
    spaced, best = scores.pop(" "), max(scores, key=scores.__getitem__)
    # Spaces also stand inside labels, so the other must fail, or be a decimal comma.
    fails = scores[best] <= 1 or (best == "," and "," not in sample.lstrip().partition("\n")[0])
    return " " if fails and spaced > 2 * max(1, scores[best]) else best


def _read_arff(text: str, notes: list[str]) -> Source:
    from scipy.io import arff

    try:
        array, about = arff.loadarff(io.StringIO(text + "\n"))
    except Exception as problem:  # the parser raises half a dozen kinds
        cause = shortened(str(problem), 80) or "it ends early"
        raise TableError(f"This ARFF file cannot be read ({cause}). Save it as CSV.") from None
    records: list[Any] = list(array)
    lines = [n for n, line in enumerate(text.split("\n"), 1) if re.match(r"\s*[^%\s]", line)]
    names: list[Cell] = list(about.names())
    cells: Iterator[list[Cell]] = (
        [c.decode() if isinstance(c, bytes) else str(c) for c in r] for r in records
    )
    # The line that says @data stands for the row of names.
    numbered = zip(lines[-len(records) - 1 :], chain([names], cells), strict=False)
    nominal = [name for name in about.names() if about[name][0] == "nominal"]
    return Source((Row(n, row, len(row)) for n, row in numbered), notes, ",", nominal=nominal)
