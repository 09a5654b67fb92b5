"""`ensemble-lab forecast FILE`, and what `blend` shares with it: options and questions."""

import argparse
import shlex
import sys
from dataclasses import fields
from pathlib import Path
from typing import get_args, get_type_hints

from components.cli.output import fail, write
from components.table_import.inputs import prepare
from components.table_import.limits import TableError
from components.table_import.preparation import Prepared
from components.table_import.questions import Answer, Question, Report, TableOptions
from components.table_import.reading import read_table
from components.table_report import analysis, summary
from components.text import counted, printable
from theory import tabular
from theory.tabular import ensemble_size, scalar

Paragraphs = list[list[str]]


def add_forecast_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(results=_results)
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="text, ARFF, xlsx, Parquet or .npy")
    add("--target", metavar="COLUMN", help="the column to predict (default: the last)")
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
    add_reading(parser)


def add_reading(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("which rows are held out").add_argument
    add("--group", metavar="COLUMN", help="rows that share it stay together; or none")
    add("--order", metavar="COLUMN", help="the latest rows by it are held out; or none")
    add = parser.add_argument_group("reading the file").add_argument
    for flag, item, meaning in (
        ("--ignore", "COLUMN", "columns to leave out"),
        ("--keep", "COLUMN", "columns to use although they look like a leak, or like no model"),
        ("--numbers", "COLUMN", "columns to read as numbers"),
        ("--categories", "COLUMN", "columns to read as categories"),
        ("--missing", "CODE", "more codes for a missing value, such as -999 or COLUMN=0"),
        ("--not-missing", "CODE", "codes that are values here, such as None or COLUMN=-99"),
    ):
        add(flag, metavar=item, nargs="+", action="extend", default=[], help=meaning)
    add("--header-row", type=_row, metavar="ROW", help="the row of names, or 0 for none")
    add("--sheet", metavar="NAME", help="default: the visible one with the most values")
    for name in ("task", "separator", "encoding", "decimal"):
        choices = get_args(get_type_hints(TableOptions)[name])
        add(f"--{name}", choices=choices, default="auto", help="default: auto")


def _row(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"must be a row's number, or 0 for none, not {text!r}")
    return int(text)


def run(given: argparse.Namespace) -> int:
    known = (one.name for one in fields(TableOptions) if one.name in given)
    options, report = TableOptions(**{name: getattr(given, name) for name in known}), Report()
    try:
        paragraphs = given.results(given, options, report)
    except ValueError as error:  # a TableError, or a setting out of range
        if not report.questions:
            return fail(str(error))
        write("\n".join(_asked(report.questions)), sys.stderr)
        return 1
    write("\n\n".join("\n".join(lines) for lines in paragraphs), sys.stdout)
    return 0


def _asked(questions: list[Question]) -> list[str]:
    doubts = counted(len(questions), "question")
    lines = [f"error: The table leaves {doubts} open. Run again with one option for each."]
    for question in questions:
        flags = [_flag(answer) for answer in question.answers]
        width = min(50, max(map(len, flags)))
        lines += ["", question.text]
        lines += [f"  {f:{width}}  {a.label}" for f, a in zip(flags, question.answers, strict=True)]
    return lines


def _flag(answer: Answer) -> str:
    # Names match whatever their spaces, and with one in front a name is not taken for a flag.
    values = (f" {value}" if value.startswith("-") else value for value in answer.values)
    return printable(shlex.join([f"--{answer.option.replace('_', '-')}", *values]))


def _results(given: argparse.Namespace, options: TableOptions, report: Report) -> Paragraphs:
    data = prepare(read_table(given.file, options, report))
    return [[summary.describe_table(data), *report.notes], *_forecast(given, data)]


def _forecast(given: argparse.Namespace, data: Prepared) -> Paragraphs:
    decay, size = given.weight_decay, ensemble_size("size", given.size)
    fraction = given.test_fraction and scalar("test_fraction", given.test_fraction, 1)
    if given.model == "trees" and decay is not None:
        raise ValueError("--weight-decay is for ridge students: trees have none.")
    table = analysis.summarize(data, with_trees=given.model == "trees")
    if table.trees:
        fraction = table.trees.best_fraction(size) if fraction is None else fraction
        words = summary.describe_trees(table, fraction, size)
    elif given.model == "trees":
        raise TableError(summary.too_few_for_trees(len(data.y)))
    else:
        if decay is None:
            decay = tabular.starting_setting(table.ridge, size).weight_decay
        if fraction is None:
            best = tabular.best_test_fraction(table.ridge, decay, size)
            fraction = float(f"{best.test_fraction:.2g}")
        words = summary.describe_forecast(table, decay, fraction, size)
    if not (given.check or data.ordered):
        return [words]
    check = analysis.check(data, decay, fraction, size, given.seed)
    if data.ordered:
        return [summary.describe_latest(check, data.target)]
    return [words, summary.describe_check(check)]
