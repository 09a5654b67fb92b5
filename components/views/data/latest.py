"""The view of a table in time order: no forecast, but the error measured on its latest rows."""

from collections.abc import Sequence

import numpy as np

from components.framework import blocks
from components.framework.results import Axis, Frame, Result, Series
from components.table_import.preparation import Prepared
from components.table_report.summary import describe_latest
from components.text import number, shortened
from theory import tabular
from theory.types import Array

MOST_POINTS = 500
TITLES = {
    "error": "The latest rows, and the ensemble’s predictions",
    "decay": "Beside its rivals",
    "size": "Do the misses drift with time?",
}
LATEST = "The latest rows, in time order"


def awaited() -> Result:
    """Only the table itself can be measured, and an update has just its summary."""
    empty = Axis("", 0, 1, ticks={})
    frames = {panel: Frame(empty, empty, title=title) for panel, title in TITLES.items()}
    return Result(frames=frames, sentence="Measuring the ensemble on the latest rows…")


def measured(data: Prepared, check: tabular.Check) -> Result:
    step = -(-len(check.held_out) // MOST_POINTS)
    shown = np.argsort(check.held_out)[::step]
    truth, guesses = data.y[check.held_out[shown]], check.predictions[shown]
    places, target = 1 + step * np.arange(len(shown)), shortened(data.target, 16)
    time = Axis(LATEST, 0, places[-1] + 1)
    rivals = np.sqrt(
        [e.value for e in (check.ensemble, check.one_student, check.single_ridge, check.plain_mean)]
    )
    names: dict[float, str] = {1: "Ensemble", 2: "Single", 3: "Ridge", 4: "Mean"}
    words = describe_latest(check, data.target, data.row_numbers)
    thinned = f" One row in {step} is drawn." if step > 1 else ""
    return Result(
        series=[
            Series("error", "ensemble", places, guesses, label="Ensemble"),
            Series("error", "data", places, truth, label="True values"),
            Series("decay", "errors", list(names), rivals, label="Measured"),
            Series("size", "level", [time.low, time.high], [0, 0]),
            Series("size", "checked", places, guesses - truth, label="Prediction − true value"),
        ],
        frames={
            "error": Frame(time, _around(target, [truth, guesses]), title=TITLES["error"]),
            "decay": Frame(
                Axis("", 0.4, 4.6, ticks=names),
                Axis(f"RMS error in {target}", 0, 1.1 * rivals.max() or 1),
                "They miss by {}, {}, {} and {}.".format(*map(number, rivals)),
                title=TITLES["decay"],
            ),
            "size": Frame(
                time,
                _around(f"Miss in {target}", [guesses - truth, np.zeros(1)]),
                "Misses that lean to one side, or grow, show that the rule changes with time.",
                title=TITLES["size"],
            ),
        },
        sentence=f"{words[0]} {words[-2]}",
        blocks={
            "simulation": [blocks.Text(words[1] + thinned, "quiet")],
            "summary": [blocks.Items([*words[2:-2], words[-1]])],
        },
    )


def _around(title: str, values: Sequence[Array]) -> Axis:
    low, high = min(map(np.min, values)), max(map(np.max, values))
    margin = 0.08 * (high - low) or 1
    return Axis(title, low - margin, high + margin)
