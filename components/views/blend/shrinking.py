"""What weights from few rows are worth on a sample's other rows, averaged over many draws."""

import numpy as np

from components.framework import blocks
from components.framework.results import Axis, Frame, Result, Series
from components.framework.view import Job, Progress, Step
from components.jobs.scheduler import pause
from components.views.blend import samples
from components.views.blend.settings import ROWS, Settings
from components.views.shared import plots
from theory.types import Array

PANEL, SLOT = "shrinking", "draws"
DRAWS, IN_STEP = 60, 2
BLEND_SECONDS = 0.01
CURVES = ("unseen-advised", "unseen-optimal", "unseen-uniform")


def _counts(s: Settings) -> list[int]:
    """At least half of the rows are left to measure on."""
    return [count for count in (10, 20, 40, 80, 160, 320) if 2 * count <= ROWS[s.sample]]


def frame(s: Settings) -> Frame:
    every, counts = samples.whole_blend(s.sample), _counts(s)
    best, plain = float(every.weighted_split.error), float(every.uniform_split.error)
    margin, ticks = 0.6 * (plain - best), {float(count): str(count) for count in counts}
    return Frame(
        Axis("Rows that chose the weights", 8, 1.25 * counts[-1], log=True, ticks=ticks),
        plots.error_axis(best - margin / 2, plain + margin, plots.NOISY_TEST_ERROR),
        "Each point is measured on the sample’s other rows.",
        awaits=CURVES,
    )


def _errors(s: Settings, count: int, draw: int) -> Array:
    pause()
    blend = samples.blend_of(samples.drawn(s.sample, count, draw), draw)
    return samples.on_other_rows(s.sample, blend)


def _advance(s: Settings, progress: Progress | None) -> Step:
    counts = _counts(s)
    done, sums = 0, np.zeros((2, len(counts), len(CURVES)))
    if progress and 0 < progress.position < DRAWS and progress.values.size == sums.size:
        done, sums = progress.position, sums + progress.values.reshape(sums.shape)
    draws = range(done, done := min(done + IN_STEP, DRAWS))
    errors = np.array([[_errors(s, count, draw) for count in counts] for draw in draws])
    sums = sums + np.sum([errors, errors**2], axis=1)
    mean, square = sums / done
    stderr = np.sqrt(np.maximum(square - mean**2, 0) / (done - 1))
    series = [
        Series(PANEL, name, counts, mean[:, k], stderr[:, k]) for k, name in enumerate(CURVES)
    ]
    so_far = f"{done} of {DRAWS}" if done < DRAWS else DRAWS
    status = blocks.Text(f"Means of {so_far} draws of the rows, ± 1 standard error.", "quiet")
    result = Result(series, blocks={SLOT: [status]})
    return Step(result, Progress(done, sums.ravel()), done == DRAWS)


JOB: Job[Settings] = Job(
    SLOT,
    _advance,
    seconds=lambda s: BLEND_SECONDS * DRAWS * len(_counts(s)),
    ignores=[Settings.rows, Settings.seed],
    shown_in=[PANEL],
)
