"""The view of a table in time order: no forecast, but the error measured on its latest rows."""

import numpy as np

from components.framework import blocks
from components.framework.results import Axis, Frame, Result, Series
from components.table_import.preparation import Prepared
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
    step = -(-len(check.held_out) // MOST_POINTS)
    shown = np.argsort(check.held_out)[::step]
    truth, guesses = data.y[check.held_out[shown]], check.predictions[shown]
    positions, target = 1 + step * np.arange(len(shown)), shortened(data.target, 16)
    time = Axis("The latest rows, in time order", 0, positions[-1] + 1)
    rivals = np.sqrt(
        [e.value for e in (check.ensemble, check.one_student, check.single_ridge, check.plain_mean)]
    )
    error, method, *training, single, ridge, mean = describe_latest(check, data.target)
    height = Axis(f"Test error (RMS) in {target}", 0, 1.1 * rivals.max() or 1)
    thinned = f" One row in {step} is drawn." if step > 1 else ""
    return Result(
        series=[
            Series("error", "ensemble", positions, guesses, label="Ensemble"),
            Series("error", "data", positions, truth, label="True values"),
            Series("decay", "errors", [1, 2, 3, 4], rivals, label="Measured"),
            Series("size", "level", [time.low, time.high], [0, 0]),
            Series("size", "checked", positions, guesses - truth, label="Prediction − true value"),
        ],
        frames={
            "error": Frame(time, _around(target, np.append(truth, guesses)), title=TITLES["error"]),
            "decay": rivals_frame("Single", height, rivals),
            "size": Frame(
                time,
                _around(f"Miss in {target}", np.append(guesses - truth, 0)),
                "Misses that lean to one side, or grow, show that the rule changes with time.",
                title=TITLES["size"],
            ),
        },
        sentence=f"{error} {ridge}",
        blocks={
            "simulation": [blocks.Text(method + thinned, "quiet")],
            "summary": [blocks.Items([*training, single, mean])],
        },
    )


def rivals_frame(single: str, y: Axis, misses: Array | None = None) -> Frame:
    """For bars at 1 to 4: the ensemble, a single student, a tuned ridge fit and the plain mean."""
    x = Axis("", 0.4, 4.6, ticks={1: "Ensemble", 2: single, 3: "Ridge", 4: "Mean"})
    reading = "" if misses is None else f"They miss by {listed([number(one) for one in misses])}."
    return Frame(x, y, reading, title=TITLES["decay"])


def _around(title: str, values: Array) -> Axis:
    low, high = values.min(), values.max()
    margin = 0.08 * (high - low) or 1
    return Axis(title, low - margin, high + margin)
