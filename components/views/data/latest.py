"""The view of a table in time order: no forecast, but the error measured on its latest rows."""

import numpy as np

from components.framework import blocks
from components.framework.results import Axis, Frame, Result, Series
from components.table_import.preparation import Prepared
from components.table_report.measure import Measure
from components.table_report.summary import describe_latest
from components.text import listed, number, shortened
from theory import tabular
from theory.types import Array

MOST_POINTS = 500
TITLES = {
    "error": "The latest rows, and the ensemble’s predictions",
    "decay": "Beside its rivals",
    "size": "Do the misses drift with time?",
}


def awaited() -> Result:
    """Only the table itself can be measured, and an update has just its summary."""
    empty = Axis("", 0, 1, ticks={})
    frames = {panel: Frame(empty, empty, title=title) for panel, title in TITLES.items()}
    return Result(frames=frames, sentence="Measuring the ensemble on the latest rows…")


def measured(data: Prepared, check: tabular.Check) -> Result:
    measure, step = Measure.of(check), -(-len(check.held_out) // MOST_POINTS)
    order = np.argsort(check.held_out)
    truth, guesses = data.y[check.held_out[order]], check.predictions[order]
    if measure.classes:
        result = _classes_in_time(truth, guesses, step)
    else:
        result = _amounts_in_time(truth, guesses, step, shortened(data.target, 16))
    rivals = measure.plotted(
        [e.value for e in (check.ensemble, check.one_student, check.single_ridge, check.plain_mean)]
    )
    error, method, *details, ridge, mean = describe_latest(check, data.target)
    height = Axis(measure.axis_title(data.target), 0, 1.1 * rivals.max() or 1)
    thinned = f" One row in {step} is drawn." if step > 1 else ""
    result.series.append(Series("decay", "errors", [1, 2, 3, 4], rivals, label="Measured"))
    result.frames["decay"] = rivals_frame(measure, "Single", height, rivals)
    result.sentence = f"{error} {ridge}"
    result.blocks["simulation"] = [blocks.Text(method + thinned, "quiet")]
    result.blocks["summary"] = [blocks.Items([*details, mean])]
    return result


def _amounts_in_time(truth: Array, guesses: Array, step: int, target: str) -> Result:
    positions, time = _time(len(truth), step)
    truth, guesses = truth[::step], guesses[::step]
    return Result(
        series=[
            Series("error", "ensemble", positions, guesses, label="Ensemble"),
            Series("error", "data", positions, truth, label="True values"),
            Series("size", "level", [time.low, time.high], [0, 0]),
            Series("size", "checked", positions, guesses - truth, label="Prediction − true value"),
        ],
        frames={
            "error": Frame(time, _around(target, np.append(truth, guesses)), title=TITLES["error"]),
            "size": Frame(
                time,
                _around(f"Miss in {target}", np.append(guesses - truth, 0)),
                "Misses that lean to one side, or grow, show that the rule changes with time.",
                title=TITLES["size"],
            ),
        },
    )


def _classes_in_time(labels: Array, guesses: Array, step: int) -> Result:
    """Classes have no order to draw them in, so each row shows what its own class was given."""
    positions, time = _time(len(labels), step)
    if guesses.ndim == 1:
        guesses = np.column_stack([1 - guesses, guesses])
    truth = tabular.one_hot(labels, guesses.shape[1])
    given, wrong = (guesses * truth).sum(axis=1), tabular.mistakes(guesses, truth)
    right = (wrong == 0)[::step]
    given, so_far = given[::step], wrong.cumsum()[::step]
    height = _around("Probability given to the true class", np.append(given, [0, 1]))
    return Result(
        series=[
            Series("error", "data", positions[right], given[right], label="Right"),
            Series("error", "mistaken", positions[~right], given[~right], label="Mistakes"),
            Series("size", "ensemble", positions, so_far, label="Ensemble"),
        ],
        frames={
            "error": Frame(time, height, title=TITLES["error"]),
            "size": Frame(
                time,
                Axis("Mistakes so far", 0, 1.1 * max(so_far[-1], 4)),
                "Where the line is steeper, mistakes come more often.",
                title=TITLES["size"],
            ),
        },
    )


def _time(rows: int, step: int) -> tuple[Array, Axis]:
    positions = np.arange(1.0, rows + 1, step)
    return positions, Axis("The latest rows, in time order", 0, positions[-1] + 1)


def rivals_frame(measure: Measure, single: str, y: Axis, errors: Array | None = None) -> Frame:
    """For bars at 1 to 4: the ensemble, a single student, a tuned ridge fit and the plain mean."""
    mean, verb = ("Shares", "score") if measure.classes else ("Mean", "miss by")
    x = Axis("", 0.4, 4.6, ticks={1: "Ensemble", 2: single, 3: "Ridge", 4: mean})
    reading = "" if errors is None else f"They {verb} {listed([number(one) for one in errors])}."
    return Frame(x, y, reading, title=TITLES["decay"])


def _around(title: str, values: Array) -> Axis:
    low, high = values.min(), values.max()
    margin = 0.08 * (high - low) or 1
    return Axis(title, low - margin, high + margin)
