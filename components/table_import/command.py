"""`ensemble-lab forecast FILE`: the page's summary, in a terminal."""

import argparse
import sys
from pathlib import Path
from typing import TextIO

from components.table_import.errors import TableError
from components.table_import.limits import MAX_BYTES
from components.table_import.preparation import prepare
from components.table_import.reading import DECIMALS, read_table
from components.table_import.summary import describe_check, describe_forecast, describe_table
from components.text import printable
from theory import tabular


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a CSV, TSV or xlsx file")
    add("--target", metavar="COLUMN", help="the column to predict (default: the last of numbers)")
    add("--inputs", metavar="COLUMN", nargs="+", help="the columns to use (default: all usable)")
    add("--decimal", choices=DECIMALS, default="auto", help="the decimal mark (default: auto)")
    add("--weight-decay", type=float, metavar="LAMBDA", help="default: a tenth of the best")
    add("--test-fraction", type=float, metavar="C", help="default: the best at that weight decay")
    add("--size", type=float, default=10, metavar="K", help="students, or inf (default: 10)")
    add("--check", action="store_true", help="also train the ensemble, and measure its error")
    add("--seed", type=int, default=0, help="of the check's split and subsets (default: 0)")


def run(arguments: argparse.Namespace) -> int:
    try:
        paragraphs = _report(arguments)
    except ValueError as error:  # a TableError, or a setting out of range
        _write(f"error: {printable(str(error))}", sys.stderr)
        return 1
    _write("\n\n".join("\n".join(lines) for lines in paragraphs), sys.stdout)
    return 0


def _report(arguments: argparse.Namespace) -> list[list[str]]:
    table = read_table(_content(arguments.file), arguments.file.name, arguments.decimal)
    data = prepare(table, arguments.target, arguments.inputs)
    forecast = tabular.forecast(data.X, data.y)
    decay, fraction, size = arguments.weight_decay, arguments.test_fraction, arguments.size
    if decay is None:
        decay = tabular.starting_setting(forecast, size).weight_decay
    if fraction is None:
        best = tabular.best_test_fraction(forecast, decay, size)
        fraction = float(f"{best.test_fraction:.2g}")
    paragraphs = [
        [describe_table(data), *data.notes],
        describe_forecast(forecast, decay, fraction, size, data.target),
    ]
    if arguments.check:
        check = tabular.check(data.X, data.y, decay, fraction, size, arguments.seed)
        paragraphs.append(describe_check(check))
    return paragraphs


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return stream.read(MAX_BYTES + 1)  # enough to tell that it is too large
    except OSError as error:
        raise TableError(f"Cannot read {path}: {error.strerror}.") from None


def _write(text: str, stream: TextIO) -> None:
    """A Windows pipe may have no λ, and a column's name can hold anything."""
    encoding = stream.encoding or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        plain = str.maketrans({"λ": "lambda", "±": "+/-", "−": "-", "“": '"', "”": '"'})
        text = text.translate(plain).encode(encoding, "replace").decode(encoding)
    print(text, file=stream)
