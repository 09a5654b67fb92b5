"""`ensemble-lab blend FILE ...`: weights for models' predictions, and new rows blended."""

import argparse
import os
from dataclasses import replace
from pathlib import Path

from components.cli.output import write_whole
from components.cli.progress import progress_line
from components.cli.tables import Paragraphs, add_reading
from components.table_import.limits import BLEND_COMMAND, TableError
from components.table_import.predictions import prepare_blend
from components.table_import.preparation import PreparedBlend
from components.table_import.questions import Report, TableOptions
from components.table_import.reading import NamedTable, read_table
from components.table_import.shapes import read_tables
from components.table_report import analysis, blend_words, summary
from components.table_report.blended import blended_csv
from components.text import number, printable, shortened
from theory.tabular import Blend

ENDINGS = (
    ".csv",
    ".tsv",
    ".gz",
    ".bz2",
    ".xz",
    ".zip",
    ".xlsx",
    ".parquet",
    ".pq",
    ".npy",
    ".arff",
)


def add_blend_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(results=_results)
    add = parser.add_argument
    add("files", type=Path, nargs="+", metavar="FILE", help="held-out predictions, or their folder")
    add("--target", metavar="COLUMN", help="the true values (default: the column named so)")
    add("--inputs", metavar="COLUMN", nargs="+", help="the models (default: all predictions)")
    add("--seed", type=int, default=0, help="of the rows that judge the weights (default: 0)")
    add(
        "--weigh-by",
        metavar="COLUMN",
        help="the rows' weights, or series that count equally, or none (default: sample_weight)",
    )
    add(
        "--fold", metavar="COLUMN", help="the folds that judge the weights, or none (default: fold)"
    )
    add("--join", metavar="COLUMN", help="what pairs the files' rows, or none for their order")
    add("--positive", metavar="CLASS", help="the class whose probability one column holds")
    add = parser.add_argument_group("blending new rows").add_argument
    add(
        "--apply",
        type=Path,
        metavar="FILE",
        help="their predictions, or a folder",
        nargs="+",
        action="extend",
        default=[],
    )
    add("-o", "--output", type=Path, metavar="FILE", help="the CSV file to write; never an input")
    add(
        "--match",
        metavar="OLD=NEW",
        help="a model's column in the new rows",
        nargs="+",
        action="extend",
        default=[],
    )
    add_reading(parser)


def _results(given: argparse.Namespace, options: TableOptions, report: Report) -> Paragraphs:
    if bool(given.apply) != bool(given.output):
        raise TableError("--apply and -o go together, as in --apply test.csv -o blended.csv.")
    files, new_files = _files(given.files), _files(given.apply)
    if given.output:
        # Before the long wait.
        _check_output(given.output, [*files, *new_files, *given.files, *given.apply])
    with progress_line() as report.progress:
        data = prepare_blend(_read(files, options, report))
        report.progress("Finding the weights", 0)
        blend = analysis.blend(data, given.seed)
        paragraphs = [
            [summary.describe_table(data), *report.notes],
            _weights(blend, data),
            blend_words.describe_blend(blend, data),
        ]
        if not given.output:
            return paragraphs
        report.notes.clear()
        if not any(path.suffix.lower() == ".xlsx" for path in new_files):
            options = replace(options, sheet=None)
        tables = _read(new_files, options, report, must_name=True)
        report.progress("Blending the new rows", 0)
        _write(given.output, blended_csv(data, blend, tables), files + new_files)
    used, _ = blend_words.applied(blend, data.inputs)
    done = f"Wrote the new rows to {given.output}, blended with {used}."
    return [*paragraphs, [*report.notes, printable(done)]]


def _weights(blend: Blend, data: PreparedBlend) -> list[str]:
    errors = blend_words.own_scores(blend)
    title = {"numbers": "error", "probabilities": "Brier", "labels": "mistakes"}[blend.kind]
    cells = [f"{error:.1%}" if blend.kind == "labels" else number(error) for error in errors]
    models = zip(blend.advised_weights, blend.weights, cells, data.inputs, strict=True)
    rows = [f"{a:7.3f}  {w:7.3f}  {cell:>9}  {shortened(name, 60)}" for a, w, cell, name in models]
    return [f"advised  optimal  {title:>9}  model", *rows]


def _files(paths: list[Path]) -> list[Path]:
    """A folder stands for the tables in it, less the hidden ones and a spreadsheet's locks."""
    found = []
    try:
        for path in paths:
            if not path.is_dir():
                found.append(path)
                continue
            inside = (
                p for p in path.iterdir() if not (p.name.startswith((".", "~$")) or p.is_dir())
            )
            if not (tables := sorted(p for p in inside if p.suffix.lower() in ENDINGS)):
                raise TableError(f"The folder {path} holds no table, such as a .csv file.")
            found += tables
    except OSError as error:
        raise TableError(f"Cannot read {error.filename}: {error.strerror}.") from None
    if twice := [path for at, path in enumerate(found) if path in found[:at]]:
        raise TableError(f"{twice[0]} is given twice.")
    return found


def _read(
    paths: list[Path], options: TableOptions, report: Report, must_name: bool = False
) -> list[NamedTable]:
    if len(paths) == 1 and not must_name:
        return [(paths[0].name, read_table(paths[0], options, report, BLEND_COMMAND))]
    are_distinct = len({path.name for path in paths}) == len(paths)
    files = [(path.name if are_distinct else str(path), path) for path in paths]
    return read_tables(files, options, report, BLEND_COMMAND)


def _check_output(output: Path, inputs: list[Path]) -> None:
    try:
        exists, place = output.exists(), Path(os.path.realpath(output))
        if exists != output.is_file() or not place.parent.is_dir():
            raise TableError(f"-o must name a file in a folder that exists, not {output}.")
        for path in inputs:
            if exists and path.exists() and output.samefile(path):
                raise TableError(f"-o would replace the input {path}. Name another file.")
            if path.is_dir() and place.suffix.lower() in ENDINGS and place.parent.samefile(path):
                raise TableError(
                    f"-o would add a table to {path}, and the next run would read it as a "
                    "model's predictions. Name a file outside that folder."
                )
    except OSError as error:
        raise TableError(f"Cannot use {error.filename}: {error.strerror}.") from None
    if output.suffix.lower() in ENDINGS[1:]:
        raise TableError(
            f"-o writes plain CSV, so name the file {output.with_suffix('.csv').name}."
        )
    if exists and not os.access(output, os.W_OK):
        raise TableError(f"{output} is read-only, so it is left as it is. Name another file.")


def _write(output: Path, text: str, inputs: list[Path]) -> None:
    try:
        write_whole(output, text.encode(), lambda: _check_output(output, inputs))
    except OSError as error:
        raise TableError(f"Cannot write {output}: {error.strerror}.") from None
