"""Fig. 1 for trees: the job that grows the same forest at every held-out share."""

import numpy as np

from components.framework import blocks
from components.framework.results import Frame, Result, Series
from components.framework.view import Job, Progress, Step
from components.jobs.rows import rows_done
from components.text import given, number
from components.views.forests.settings import Settings, error_axis, forest_seconds, grow_in_slices
from components.views.shared import plane, plots
from theory.types import Array

STEP_SECONDS = 0.05
SHARES = np.array(Settings.test_fraction.stops)
LABELS = {"members": "Trees ε̄", "ambiguity": "Disagreement ā", "ensemble": "Forest ε"}


def frame(s: Settings) -> Frame:
    """The view draws this itself, so that the cursor moves while the curves stay."""
    across, title = plots.held_out_share(1, s), plots.against_c(s)
    return Frame(across, error_axis(s), cursor=Settings.test_fraction, title=title)


def advance(s: Settings, progress: Progress | None) -> Step:
    rows, seconds = rows_done(progress, SHARES.size, len(LABELS)), 0.0
    while len(rows) < SHARES.size and seconds < STEP_SECONDS:
        there = s.updated({Settings.test_fraction: SHARES[len(rows)]})
        outputs = grow_in_slices(there, s.data.test_inputs).outputs
        error, members, ambiguity = plane.errors(outputs, s.data.test_labels)
        rows.append([members, ambiguity, error])
        seconds += forest_seconds(there, outputs.shape[1])

    table, done = np.array(rows), len(rows) == SHARES.size
    series = [
        Series("hold-out", name, SHARES[: len(rows)], values, label=label)
        for (name, label), values in zip(LABELS.items(), table.T, strict=True)
    ]
    reading = f"Growing the forest at each c: {len(rows)} of {SHARES.size}."
    if done:
        errors, reading = table[:, -1], _reading(table[:, -1])
        best = [errors.argmin()]
        series.append(Series("hold-out", "optimum", SHARES[best], errors[best], label="Lowest"))
    result = Result(series, blocks={"valley": [blocks.Text(reading, "quiet")]})
    return Step(result, Progress(len(rows), table.ravel()), done)


def _reading(errors: Array) -> str:
    """A valley is only as deep as its lower side."""
    best = errors.argmin()
    whole, least, beyond = errors[0], errors[best], errors[best:].max()
    if least >= 0.99 * whole:
        return f"No gain: holding out takes less than 1% off the {number(whole)} at c = 0."
    fall = (
        f"the forest’s error falls from {number(whole)} at c = 0 "
        f"to {number(least)} at c = {given(SHARES[best])}"
    )
    if least >= 0.99 * beyond:
        return f"No rise at the end: {fall}."
    return f"{'A valley' if least < 0.9 * min(whole, beyond) else 'Hardly a valley'}: {fall}."


def _seconds(s: Settings) -> float:
    return 1.3 * SHARES.size * forest_seconds(s.updated({Settings.test_fraction: 0.5}), 1000)


JOB = Job(
    "hold-out",
    advance,
    _seconds,
    ignores={Settings.test_fraction, Settings.map, Settings.combine},
    always_offline=True,
    pinnable=True,
)
