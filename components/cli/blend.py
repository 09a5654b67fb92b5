"""`ensemble-lab blend FILE ...`: weights for models' predictions."""

import argparse
from pathlib import Path

from components.cli.tables import Paragraphs, add_reading
from components.table_import.predictions import prepare_blend
from components.table_import.questions import Report, TableOptions
from components.table_import.reading import read_table
from components.table_report import analysis, summary
from components.text import number, shortened


def add_blend_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(results=_blend)
    add = parser.add_argument
    add("files", type=Path, nargs="+", metavar="FILE", help="the models' predictions")
    add("--target", metavar="COLUMN", help="the true values (default: the column named so)")
    add("--inputs", metavar="COLUMN", nargs="+", help="the models (default: all predictions)")
    add("--seed", type=int, default=0, help="of the rows that judge the weights (default: 0)")
    add(
        "--weigh-by",
        metavar="COLUMN",
        help="the rows' weights, or series that count equally, or none (default: sample_weight)",
    )
    add_reading(parser)


def _blend(given: argparse.Namespace, options: TableOptions, report: Report) -> Paragraphs:
    data = prepare_blend([(path.name, read_table(path, options, report)) for path in given.files])
    blend = analysis.blend(data, given.seed)
    models = zip(data.inputs, blend.weights, blend.error_matrix.diagonal(), strict=True)
    rows = [f"{w:6.3f}  {number(error):>9}  {shortened(name, 60)}" for name, w, error in models]
    words = summary.describe_blend(blend, data.inputs)
    return [
        [summary.describe_table(data), *report.notes],
        [f"weight  {'error':>9}  model", *rows],
        words,
    ]
