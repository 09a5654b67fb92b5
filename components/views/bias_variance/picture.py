"""The main plot: a fit for each data set, or the students inside the newest bagged fit."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from components.charts import styles
from components.framework import blocks
from components.framework.intents import Run
from components.framework.point_edits import apply_edits
from components.framework.results import Result, Series
from components.framework.view import STATUS
from components.text import number
from components.views.bias_variance import parts
from components.views.bias_variance.settings import Settings
from components.views.shared import dots
from theory.simulation.curve_fits import GRID, POINTS, TRUTH
from theory.simulation.repeated_fits import (
    MOST_SETS,
    PENALTIES,
    STUDENTS,
    draw_data_set,
    students_of,
)

styles.add("mean-fit", styles.line("Their mean", "training", width=3.5))
styles.add("newest-fit", styles.line("Newest fit", "uniform"))
styles.add("newest-dots", styles.points("Newest dots", "uniform"))
styles.add("each-fit", styles.line("Fits", "members", width=1, opacity=0.3))
_SHADE = styles.FILLED | {"fillcolor": styles.colour("training-soft"), "opacity": 0.6}
styles.add("bias-area", styles.line("", "training", width=0, **_SHADE))


def draw(s: Settings) -> Result:
    data, level = draw_data_set(s.noise, s.seed, s.sets - 1), s.flexibility - 1
    fits = parts.fitted(s, s.bagging).outputs[:, level]
    points = apply_edits((), np.column_stack([data.x, data.y]))
    examples = replace(dots.examples(points)[0], style="newest-dots", label=None)
    newest = Series(dots.PANEL, "newest-fit", GRID, fits[-1])
    if s.bagging and s.inside:
        students = students_of(s.learner, s.noise, s.seed, s.sets - 1)[:, level]
        series = [
            dots.TEACHER,
            *dots.thin_curves(students, style="each-fit"),
            dots.lit_curve(students[s.student - 1] if s.student else None),
            replace(newest, label="Their average"),
            replace(examples, label="Dots"),
        ]
        samples = dots.spotlight(data.counts, True, s.student - 1 if s.student else None)
        frame = dots.frame(points, samples, f"Inside bagged fit {s.sets}")
        sentence = _of_samples(data.counts, s.student)
    else:
        mean = fits.mean(axis=0)
        # In a crowd, no one curve's corners show. A tree's jumps always need every point.
        step = 2 if s.learner == "curves" and s.sets > 30 else 1
        series = [
            dots.band(dots.PANEL, "bias-area", GRID, mean, TRUTH),
            *dots.thin_curves(fits, "Fits", "each-fit", step),
            dots.TEACHER,
            newest,
            Series(dots.PANEL, "mean-fit", GRID, mean),
            examples,
        ]
        frame, sentence = dots.frame(points, title=f"{parts.noun(s)}, {_model(s)}"), ""
    frames = {dots.PANEL: replace(frame, handles=None)}
    counts = {"students": STUDENTS} if s.bagging else {}
    if s.bagging and s.inside and s.student:
        counts["left-out"] = int(np.sum(data.counts[s.student - 1] == 0))
    quotable = [Series(dots.PANEL, name, [s.student], [n]) for name, n in counts.items()]
    return Result(series, frames, sentence, blocks={STATUS: _buttons(s)}, tabulated=quotable)


def _of_samples(counts: NDArray[np.intp], student: int) -> str:
    if student:
        never, once, more = np.bincount(counts[student - 1].clip(max=2), minlength=3)
        return (
            f"Student {student}’s bootstrap sample has {more} of the dots twice or more (large) "
            f"and {once} once. The other {never} are left out (hollow): they are out-of-bag."
        )
    return (
        f"Each of {STUDENTS} students draws {POINTS} dots with repeats: a bootstrap sample. On "
        f"average, {np.mean(counts == 0):.0%} of the dots are left out, or out-of-bag. "
        "Point at a thin curve, or tap it."
    )


def _model(s: Settings) -> str:
    if s.learner == "curves":
        return f"λ = {number(PENALTIES[s.flexibility - 1])}"
    return f"up to {s.flexibility} leaves" if s.flexibility > 1 else "1 leaf"


def _buttons(s: Settings) -> list[blocks.Block]:
    inside = s.bagging and s.inside
    return [
        blocks.Button("New data" if s.sets < MOST_SETS else "Start again", Run("new")),
        blocks.Button("Show all fits" if inside else "See a bootstrap", Run("inside")),
    ]
