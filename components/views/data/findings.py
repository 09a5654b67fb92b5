"""What is measured on a table itself: the check of a forecast, and a blend of predictions."""

import math
from dataclasses import astuple

import numpy as np

from components.framework import blocks
from components.framework.results import Axis, Frame, Result, Series
from components.table_import.preparation import Prepared, PreparedBlend
from components.table_report import analysis, blend_words, summary
from components.table_report.download import csv_text
from components.table_report.measure import Measure
from components.text import number, shortened
from components.views.data import latest
from components.views.data.settings import Settings
from components.views.shared import equations, plots
from theory import tabular

VERDICTS = {
    "agree": "Forecast and check agree.",
    "disagree": "Forecast and check disagree.",
    "inconclusive": "Forecast and check are inconclusive; see below.",
    "exact": "The fit is next to exact.",
    "unforecast": "There is no forecast at this c.",
}
# The check's forecast has fewer rows than the plot's, so the page says which it is.
LABELS = {"Its forecast": "Forecast from ¾ of rows"}


def checked(data: Prepared, s: Settings) -> tuple[Result, str]:
    """The marker and the words, and the same numbers as a CSV."""
    decay = None if s.model == "trees" else s.weight_decay
    check = analysis.check(data, decay, s.test_fraction, s.size, s.seed)
    measure = Measure.of(check)
    every = {
        "Ensemble, held out": check.ensemble,
        "Its forecast": check.forecast,
        "Single tree": check.one_student if s.model == "trees" else None,
        "Tuned ridge fit": check.single_ridge,
        measure.baseline: check.plain_mean,
    }
    rows = {name: estimate for name, estimate in every.items() if estimate}
    result = latest.measured(data, check) if check.ordered else _marked(check, rows)
    about: dict[str, str | float] = {
        "target": data.target,
        "lambda": "" if s.model == "trees" else s.weight_decay,
        "c": s.test_fraction,
        "K": s.size,
        "seed": s.seed,
        "model": s.model,
    }
    header = ["what", "mean_squared_error", "stderr", *about]
    numbers = [[name, one.value, one.standard_error, *about.values()] for name, one in rows.items()]
    if wrong := check.mistakes:
        header += ["error_is", "mistakes", "mistakes_stderr"]
        each = wrong.ensemble, None, wrong.one_student, wrong.single_ridge, wrong.plain_mean
        shares = dict(zip(every, each, strict=True))
        for name, row in zip(rows, numbers, strict=True):
            row.append(measure.plotted_name)
            row += [share.value, share.standard_error] if (share := shares[name]) else ["", ""]
    return result, csv_text(header, numbers)


def _marked(check: tabular.Check, rows: dict[str, tabular.Estimate]) -> Result:
    measure, stderr = Measure.of(check), check.ensemble.standard_error
    miss = float(measure.plotted(check.ensemble.value))
    if not measure.classes:
        stderr = stderr / (2 * miss) if 0 < miss < math.inf else 0
    outcome, _ = summary.verdict(check)
    doubtful = outcome in ("disagree", "inconclusive")
    readouts = [(LABELS.get(name, name), summary.with_error(one)) for name, one in rows.items()]
    if outcome in ("agree", "disagree"):
        readouts.insert(2, ("Their difference", summary.difference(check)))
    if wrong := check.mistakes:
        readouts += [
            ("Ensemble’s mistakes", summary.in_percent(wrong.ensemble)),
            ("Commonest class’s mistakes", summary.in_percent(wrong.plain_mean)),
        ]
    errors = "Brier scores" if measure.classes else "Mean squared errors"
    return Result(
        [Series("error", "checked", [check.test_fraction], [miss], [stderr])],
        blocks={
            "verdict": [
                blocks.Text(f"{VERDICTS[outcome]} {errors}:", "warning" if doubtful else "quiet"),
                blocks.Readouts(readouts),
            ],
            "check": [blocks.Items(summary.describe_check(check))],
        },
    )


def blended(data: Prepared, s: Settings) -> tuple[Result, str]:
    """The whole view for a table of predictions, and the weights as a CSV."""
    assert isinstance(data, PreparedBlend)
    blend = analysis.blend(data, s.seed)
    k, split = np.arange(1, len(data.inputs) + 1), blend.weighted_split
    own = np.diagonal(blend.error_matrix)
    models = plots.numbered("Model", k.size)
    room = 48 // k.size  # letters that fit under a bar
    names: dict[float, str] = {n: shortened(name, room) for n, name in enumerate(data.inputs, 1)}
    named = Axis("Model", models.low, models.high, ticks=names) if k.size <= 6 else models
    *details, advice = blend_words.describe_blend(blend, data)
    rows = [(*row, data.target) for row in zip(data.inputs, blend.weights, own, strict=True)]
    cells = [[f"{n}. {name}", number(w), number(e)] for n, (name, w, e, _) in enumerate(rows, 1)]
    result = Result(
        series=[
            Series("error", "weights", k, blend.weights),
            Series("decay", "errors", k, own, label="Each model"),
            Series("decay", "uniform", [0, k.size + 1], [blend.uniform_split.error] * 2),
            Series("decay", "optimal", [0, k.size + 1], [split.error] * 2),
            Series("size", "matrix", k, k, z=blend.error_matrix),
        ],
        frames={
            "error": Frame(named, Axis("Weight ω", 0, 1), title="The optimal weights"),
            "decay": Frame(
                models,
                Axis("Mean squared error on all rows", 0, 1.1 * own.max() or 1),
                "Models are numbered as in the table of models.",
                title="Errors, alone and together",
            ),
            "size": Frame(
                models,
                Axis("Model", models.high, models.low, ticks=models.ticks),
                "The mean product of two models’ errors.",
                square=True,
                title="The error matrix",
            ),
        },
        sentence=f"{blend_words.headline(blend)} {advice}",
        blocks={
            "summary": [
                blocks.Items(details),
                blocks.Text("With the optimal weights, on all rows:"),
                equations.decomposition(
                    *map(float, astuple(split)), curves=("optimal", "errors", "ambiguity")
                ),
                blocks.Table("The models", ["Model", "Weight", "Mean squared error"], cells),
            ]
        },
    )
    return result, csv_text(["model", "weight", "mean_squared_error", "target"], rows)
