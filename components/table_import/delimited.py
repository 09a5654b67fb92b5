"""The rows of a text file: its encoding, its separator and its quoting."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from components.table_import.cells import NATIVE, is_date, is_number
from components.table_import.errors import TableError
from components.table_import.limits import too_many_columns, too_many_rows
from components.table_import.rows import Row, trimmed_row
from components.text import counted, rows_at

SEPARATORS = "\t;|,"  # the rarer in ordinary text, the earlier: ties go to the first
BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
MAX_LINES = 1_100_000  # a spreadsheet may export every empty row that it has
MAX_FIELDS = 20_000  # and every empty column
SAMPLE_CHARACTERS = 200_000
END = "\0"  # a last line of our own: it goes missing if a quote is left open
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)


class DelimitedText:
    def __init__(self, content: bytes) -> None:
        self._content = content
        self._encoding = _encoding(content)
        self.notes: list[str] = []
        if self._encoding == "cp1252":
            self.notes.append("The file is not UTF-8, so it was read as Windows-1252.")
        sample = _cleaned(self._text().read(SAMPLE_CHARACTERS))
        self._declared = SEPARATOR_LINE.match(sample)
        self.separator = (
            self._declared[1]
            if self._declared and self._declared[1] in SEPARATORS
            else max(SEPARATORS, key=lambda separator: _fitness(sample, separator))
        )

    def rows(self) -> Iterator[Row]:
        row_number, separators_seen = 1, 0
        continued: list[int] = []  # a pair of stray quotes would swallow the rows between them

        def lines() -> Iterator[str]:
            nonlocal separators_seen
            for index, line in enumerate(self._text()):
                if END in line:
                    raise TableError(
                        f"Row {index + 1} holds binary data. Save the table as CSV, TSV or xlsx."
                    )
                if index > MAX_LINES:
                    raise too_many_rows()
                separators_seen += line.count(self.separator)
                if separators_seen > MAX_FIELDS:
                    raise too_many_columns(row_number)
                skipped = index == 0 and self._declared
                yield "\n" if skipped else _cleaned(line)
            yield END

        reader = csv.reader(lines(), delimiter=self.separator, skipinitialspace=True)
        with suppress(csv.Error):  # an overlong cell, which an open quote makes too
            for fields in reader:
                if fields == [END]:
                    if continued:
                        self.notes.append(
                            f"Found {counted(len(continued), 'row')} that a quoted value carries "
                            f"over more than one line: {rows_at(continued)}."
                        )
                    return
                if fields and fields[-1].endswith(END):
                    break
                if row := trimmed_row(row_number, list(map(str.strip, fields)), len(fields)):
                    yield row
                if reader.line_num > row_number:
                    continued.append(row_number)
                row_number, separators_seen = reader.line_num + 1, 0
        raise TableError(
            f'Row {row_number} has a quotation mark (") that is never closed, or a cell too long '
            "to be data."
        )

    def _text(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BytesIO(self._content), self._encoding, errors="replace")


def _cleaned(text: str) -> str:
    return text.replace(NATIVE, "").replace("\ufeff", "")


def _encoding(content: bytes) -> str:
    for mark, encoding in BYTE_ORDER_MARKS:
        if content.startswith(mark):
            return encoding
    even, odd = content[0:2000:2], content[1:2000:2]
    for high, low, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if high.count(0) > len(high) / 3 > 3 * low.count(0):
            return encoding
    decoder = codecs.getincrementaldecoder("utf-8")()
    try:
        for start in range(0, len(content), 2**20):
            decoder.decode(content[start : start + 2**20])
        decoder.decode(b"", final=True)
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def _fitness(sample: str, separator: str) -> tuple[bool, float]:
    """The right separator leaves most digits in cells that are numbers, and rows equally long."""
    reader = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows.extend(islice(filter(None, reader), 60))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return False, 0
    cells = (cell.strip() for row in rows for cell in row[:200])
    digits = sum(sum(map(str.isdigit, c)) for c in cells if is_number(c) or is_date(c))
    regular = max(widths.values()) / len(rows)
    return regular > 0.25, (digits + 1) * regular
