"""What is measured on a table itself: the check of a forecast."""

import math

from components.framework import blocks
from components.framework.results import Result, Series
from components.table_import.preparation import Prepared
from components.table_report import analysis, summary
from components.table_report.download import csv_text
from components.table_report.measure import Measure
from components.views.data import latest
from components.views.data.settings import Settings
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
