"""`ensemble-lab forecast FILE` and `ensemble-lab blend FILE`: the page's words, in a terminal."""

import argparse
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TextIO

from components import table_import
from components.table_import import MAX_BYTES, Prepared, TableError
from components.table_import.columns import Type
from components.table_import.delimited import ENCODINGS, SEPARATORS
from components.table_report import summary
from components.text import number, printable, shortened
from theory import tabular
from theory.checks import ensemble_size, scalar

Paragraphs = list[list[str]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Those of `forecast`."""
    parser.set_defaults(report=_forecast)
    add = parser.add_argument
    add("--target", metavar="COLUMN", help="the column to predict (default: the last of numbers)")
    add("--inputs", metavar="COLUMN", nargs="+", help="the columns to use (default: all usable)")
    add(
        "--model", choices=("ridge", "trees"), default="ridge", help="the students (default: ridge)"
    )
    add(
        "--weight-decay",
        type=float,
        metavar="LAMBDA",
        help="the ridge penalty (default: a tenth of the best)",
    )
    add(
        "--test-fraction",
        type=float,
        metavar="C",
        help="the held-out share (default: the best at that ridge penalty)",
    )
    add("--size", type=float, default=10, metavar="K", help="students, or inf (default: 10)")
    add("--check", action="store_true", help="also train the ensemble, and measure its error")
    add("--seed", type=int, default=0, help="of the check's split and subsets (default: 0)")
    _add_reading(parser)


def add_blend_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(report=_blend)
    add = parser.add_argument
    add("--target", metavar="COLUMN", help="the true values (default: the column named so)")
    add("--inputs", metavar="COLUMN", nargs="+", help="the models (default: all predictions)")
    add("--seed", type=int, default=0, help="of the rows that judge the weights (default: 0)")
    _add_reading(parser)


def _add_reading(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a text, ARFF or xlsx file")
    add = parser.add_argument_group("reading the file").add_argument
    for flag, item, meaning in (
        ("--ignore", "COLUMN", "columns to leave out"),
        ("--numbers", "COLUMN", "columns to read as numbers"),
        ("--categories", "COLUMN", "columns to read as categories"),
        ("--missing", "CODE", "more codes for a missing value, such as -999"),
        ("--not-missing", "CODE", "usual codes that are values here, such as None"),
    ):
        add(flag, metavar=item, nargs="+", action="extend", default=[], help=meaning)
    add("--header-row", type=_row, metavar="ROW", help="the row of names, or 0 for none")
    add("--sheet", metavar="NAME", help="default: the visible one with the most values")
    add("--separator", choices=("auto", *SEPARATORS), default="auto", help="default: auto")
    add("--encoding", choices=ENCODINGS, default="auto", help="default: auto")
    add("--decimal", choices=("auto", "point", "comma"), default="auto", help="default: auto")


def _row(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"must be a row's number, or 0 for none, not {text!r}")
    return int(text)


def run(arguments: argparse.Namespace) -> int:
    try:
        paragraphs = arguments.report(arguments)
    except ValueError as error:  # a TableError, or a setting out of range
        _write(f"error: {printable(str(error))}", sys.stderr)
        return 1
    _write("\n\n".join("\n".join(lines) for lines in paragraphs), sys.stdout)
    return 0


def _read(
    given: argparse.Namespace, prepare: Callable[..., Prepared]
) -> tuple[Prepared, list[str]]:
    if both := set(given.numbers) & set(given.categories):
        raise TableError(f"--numbers and --categories both name {min(both)}.")
    types: dict[str, Type] = dict.fromkeys(given.numbers, "number")
    options = table_import.Options(
        decimal=given.decimal,
        separator=given.separator,
        encoding=given.encoding,
        sheet=given.sheet,
        header_row=given.header_row,
        missing=given.missing,
        not_missing=given.not_missing,
        types=types | dict.fromkeys(given.categories, "category"),
    )
    table = table_import.read_table(_content(given.file), options)
    data = prepare(table, given.target, given.inputs, given.ignore)
    warnings = [f"Warning: {warning}" for warning in data.warnings]
    return data, [summary.describe_table(data), *data.notes, *warnings]


def _forecast(given: argparse.Namespace) -> Paragraphs:
    data, about = _read(given, table_import.prepare)
    forecast = tabular.forecast(data.X, data.y)
    outlier = summary.in_file(tabular.outlier_of(forecast), data.row_numbers)
    decay, size = given.weight_decay, ensemble_size("size", given.size)
    fraction = given.test_fraction and scalar("test_fraction", given.test_fraction, 1)
    if given.model == "trees":
        if decay is not None:
            raise ValueError("--weight-decay is for ridge students: trees have none.")
        if len(data.y) < tabular.MIN_TREE_ROWS:
            raise TableError(summary.too_few_for_trees(len(data.y)))
        trees = tabular.forecast_trees(data.X, data.y)
        fraction = trees.best_fraction(size) if fraction is None else fraction
        words = summary.describe_trees(trees, forecast, fraction, size, data.target, outlier)
        check = partial(tabular.check_trees, data.X, data.y)
    else:
        if decay is None:
            decay = tabular.starting_setting(forecast, size).weight_decay
        if fraction is None:
            best = tabular.best_test_fraction(forecast, decay, size)
            fraction = float(f"{best.test_fraction:.2g}")
        words = summary.describe_forecast(forecast, decay, fraction, size, data.target, outlier)
        check = partial(tabular.check, data.X, data.y, decay)
    if not given.check:
        return [about, words]
    return [
        about,
        words,
        summary.describe_check(check(fraction, size, given.seed), data.row_numbers),
    ]


def _blend(given: argparse.Namespace) -> Paragraphs:
    data, about = _read(given, table_import.prepare_predictions)
    blend = tabular.blend(data.X, data.y, given.seed)
    models = zip(data.inputs, blend.weights, blend.error_matrix.diagonal(), strict=True)
    rows = [f"{w:6.3f}  {number(error):>9}  {shortened(name, 60)}" for name, w, error in models]
    words = summary.describe_blend(blend, data.inputs, data.row_numbers)
    return [about, [f"weight  {'error':>9}  model", *rows], words]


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
