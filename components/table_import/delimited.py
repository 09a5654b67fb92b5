"""The rows of a text file: separated values, or ARFF."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import TYPE_CHECKING

from components.table_import.cells import is_value
from components.table_import.layout import Row, Source
from components.table_import.limits import SERVER, TOO_MANY_COLUMNS, TableError
from components.table_import.questions import Report, TableOptions
from components.text import decoded

if TYPE_CHECKING:
    from _csv import Reader

# Ties go to the first, so those that are rare in ordinary text come first.
SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}
MAX_LINES = 1_100_000  # a spreadsheet may export every empty row that it has
MAX_FIELDS = 20_000  # and every empty column
END = "\0"  # a last line of our own: it goes missing if a quote is left open
# The library knows no dates, and would cut the fractions off an "integer".
ARFF_TYPE = re.compile(r"""(?im)^( *@attribute +(?:'.*?'|".*?"|\S+) +)(?:date\b.*|integer *)$""")


def read_text(content: bytes, options: TableOptions, report: Report) -> Source:
    given = options.encoding
    try:
        text, found = decoded(content) if given == "auto" else (content.decode(given), "utf")
    except UnicodeError:
        raise TableError(f"The file is not text in {given}. Save it as UTF-8.") from None
    if not found.startswith("utf"):
        report.notes.append(f"The file was read as {found.title()}, since it is not UTF-8.")
    text = re.sub("\r\n?", "\n", text.replace("\ufeff", ""))
    if END in text:
        row = text.count("\n", 0, text.index(END)) + 1
        raise TableError(f"Row {row} holds binary data. Save the table as xlsx, or CSV in UTF-8.")
    if text.count("\n") > MAX_LINES:
        SERVER.check_rows(text.count("\n"))
    if re.match(r"(?i)(?:\s|%.*)*+@relation\b", text):
        nominal: set[str] = set()
        return Source(_arff_rows(text, nominal), ",", nominal)
    if declared := re.match(r'(?i)"?sep=([\t;|,])"?[,;\t]*(?=\n)', text):
        text = text[declared.end() :]
    mark = SEPARATORS.get(options.separator) or (declared[1] if declared else _separator(text))
    return Source(_rows(text.split("\n"), mark, report), mark)


def _parser(lines: Iterable[str], separator: str) -> "Reader":
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    # A spreadsheet that took another separator pads the lines with it.
    ended = (line.rstrip(",;".replace(separator, "")) + "\n" for line in lines)
    return csv.reader(chain(ended, [END]), delimiter=separator, skipinitialspace=True)


def _rows(lines: list[str], separator: str, report: Report) -> Iterator[Row]:
    for number, line in enumerate(lines, start=1):
        if separator != " " and line.count(separator) > MAX_FIELDS:
            raise TableError(TOO_MANY_COLUMNS.format(number))
    seen: dict[str, str] = {}  # so that equal cells share their memory
    parser, number, continued = _parser(lines, separator), 1, []
    with suppress(csv.Error):  # an overlong cell, which an open quote makes too
        for fields in parser:
            if parser.line_num > len(lines):
                break
            cells = list(map(str.strip, fields))
            shared = seen.get if len(seen) > 2**15 else seen.setdefault
            yield Row(number, list(map(shared, cells, cells)), len(fields))
            if parser.line_num > number:  # a pair of stray quotes swallows the rows between them
                continued.append(number)
            number = parser.line_num + 1
    if number <= len(lines):
        raise TableError(
            f'Row {number} has a quotation mark (") that is not closed, or a huge cell.'
        )
    report.note_rows("Found {} that a quoted value carries over more than one line", continued)


def _separator(text: str) -> str:
    """The right separator leaves most digits in cells that are numbers, and rows equally long."""
    sample = text[:200_000]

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
