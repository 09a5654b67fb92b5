"""The rows of a text file: separated values, or ARFF."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import TYPE_CHECKING

from components.table_import.blocks import Block, block_of
from components.table_import.cells import Row, is_value
from components.table_import.layout import Source
from components.table_import.limits import MARGIN, TOO_MANY_COLUMNS, Limits, TableError
from components.table_import.questions import Report, TableOptions
from components.text import decoded

if TYPE_CHECKING:
    from _csv import Reader

# Ties go to the first, so those that are rare in ordinary text come first.
SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}
MAX_LINES = 1_100_000  # a spreadsheet may export every empty row that it has
MAX_FIELDS = 20_000  # and every empty column
# The layout is judged from the first rows and the last lines, so these are read one by one.
HEAD_ROWS, TAIL_LINES = 200, 2_000
BLOCK_BYTES = 2**20  # a shorter text has no blocks, and does not load Arrow
END = "\0"  # a last line of our own: it goes missing if a quote is left open
# The library knows no dates, and would cut the fractions off an "integer".
ARFF_TYPE = re.compile(r"""(?im)^( *@attribute +(?:'.*?'|".*?"|\S+) +)(?:date\b.*|integer *)$""")


def read_text(content: bytes, options: TableOptions, report: Report, limits: Limits) -> Source:
    text = _in_utf8(content, options.encoding, report)
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if (binary := text.find(END.encode())) >= 0:
        row = text.count(b"\n", 0, binary) + 1
        raise TableError(f"Row {row} holds binary data. Save the table as xlsx, or CSV in UTF-8.")
    if (lines := text.count(b"\n")) > MAX_LINES:
        limits.check_rows(lines - MARGIN)
    if re.match(rb"(?i)(?:\s|%.*)*+@relation\b", text):
        nominal: set[str] = set()
        return Source(_arff_rows(text.decode(), nominal), ",", nominal)
    if declared := re.match(rb'(?i)"?sep=([\t;|,])"?[,;\t]*(?=\n)', text):
        text = text[declared.end() :]
    mark = SEPARATORS.get(options.separator) or (
        declared[1].decode() if declared else _separator(text[:200_000].decode(errors="ignore"))
    )
    return Source(_rows(text, mark, options.header_row or 0, report), mark)


def _in_utf8(content: bytes, given: str, report: Report) -> bytes:
    if given != "utf-16" and content.isascii():
        return content
    try:
        text, found = decoded(content) if given == "auto" else (content.decode(given), "utf")
        content = text.replace("\ufeff", "").encode()
    except UnicodeError:
        raise TableError(f"The file is not text in {given}. Save it as UTF-8.") from None
    if not found.startswith("utf"):
        report.notes.append(f"The file was read as {found.title()}, since it is not UTF-8.")
    return content


def _parser(lines: Iterable[str], separator: str) -> "Reader":
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    # A spreadsheet that took another separator pads the lines with it.
    ended = (line.rstrip(",;".replace(separator, "")) + "\n" for line in lines)
    return csv.reader(chain(ended, [END]), delimiter=separator, skipinitialspace=True)


def _rows(text: bytes, separator: str, header_row: int, report: Report) -> Iterator[Row | Block]:
    """Blocks where a long text is regular, and single rows elsewhere."""
    stream, number, read, continued = io.BytesIO(text), 1, 0, []

    def lines() -> Iterator[str]:
        nonlocal read
        for line in map(bytes.decode, iter(stream.readline, b"")):
            read += 1
            if separator != " " and line.count(separator) > MAX_FIELDS:
                raise TableError(TOO_MANY_COLUMNS.format(read))
            yield line.removesuffix("\n")
        read += 1  # END

    seen: dict[str, str] = {}  # so that equal cells share their memory
    head, tail, irregular, is_closed = 0, _tail(text), 0, False
    with suppress(csv.Error):  # an overlong cell, which an open quote makes too
        for fields in _parser(lines(), separator):
            if fields and END in fields[-1]:
                is_closed = number == read
                break
            cells = list(map(str.strip, fields))
            head += number > header_row and any(cells)
            shared = seen.get if len(seen) > 2**15 else seen.setdefault
            yield Row(number, list(map(shared, cells, cells)), len(fields))
            if read > number:  # a pair of stray quotes swallows the rows between them
                continued.append(number)
            while head >= HEAD_ROWS and irregular <= (start := stream.tell()) < tail:
                report.progress("Reading", start / len(text))
                irregular = text.index(b"\n", min(start + BLOCK_BYTES, tail - 1)) + 1
                if block := block_of(text[start:irregular], separator, read + 1):
                    yield block
                    read += text.count(b"\n", start, stream.seek(irregular))
            number = read + 1
    if not is_closed:
        raise TableError(
            f'Row {number} has a quotation mark (") that is not closed, or a huge cell.'
        )
    report.note_rows("Found {} that a quoted value carries over more than one line", continued)


def _tail(text: bytes) -> int:
    """Where the last lines start, not counting empty ones at the end; 0 in a short text."""
    end = len(text) if len(text) > BLOCK_BYTES else 0
    while end and (last := text[max(0, end - 9999) : end]) != (kept := last.rstrip(b"\n\t ,;|")):
        end -= len(last) - len(kept)
    for _ in range(TAIL_LINES):
        end = max(0, text.rfind(b"\n", 0, end))
    return end and end + 1


def _separator(sample: str) -> str:
    """The right separator leaves most digits in cells that are numbers, and rows equally long."""

    def fitness(separator: str) -> float:
        rows: list[list[str]] = []
        with suppress(csv.Error):
            rows += islice(filter(None, _parser(sample.split("\n"), separator)), 60)
        rows = [row for row in rows if row != [END]]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        regular = max(widths.values(), default=0) / max(1, len(rows))
        values = (cell for row in rows for cell in row[:200] if is_value(cell.strip()))
        digits = sum(map(str.isdigit, "".join(values)))
        return (digits + 1) * (regular if regular > 0.25 else regular * 1e-9)  # ragged rows: last

    scores = {separator: fitness(separator) for separator in SEPARATORS.values()}
    spaced, best = scores.pop(" "), max(scores, key=scores.__getitem__)
    # Labels hold spaces too, so spaces win only if the best separator fails or is a decimal comma.
    fails = scores[best] <= 1 or (best == "," and "," not in sample.lstrip().partition("\n")[0])
    return " " if fails and spaced > 2 * max(1, scores[best]) else best


def _arff_rows(text: str, nominal: set[str]) -> Iterator[Row]:
    """The line that says @data stands for the row of names."""
    import arff

    text = ARFF_TYPE.sub(r"\1string", text.replace("\t", " "))
    lines = (
        n for n, line in enumerate(text.split("\n"), 1) if re.match(r"(?i) *(@data|[^%@ ])", line)
    )
    try:
        read = arff.loads(text, return_type=arff.DENSE_GEN)
        nominal.update(name for name, kind in read["attributes"] if isinstance(kind, list))
        for row in chain([[name for name, _ in read["attributes"]]], read["data"]):
            yield Row(next(lines), [c if type(c) is float else str(c or "") for c in row], len(row))
    except Exception as problem:  # the library raises many kinds, and some cannot be printed
        cause = f"{type(problem).__name__}, near row {next(lines, 1)}"
        raise TableError(f"This ARFF file cannot be read ({cause}). Save it as CSV.") from None
