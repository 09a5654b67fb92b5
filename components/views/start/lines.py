"""What a linear student is: a straight line, and equally a point among the other students."""

from dataclasses import replace

import numpy as np

from components.framework.results import Axis, Frame, Result, Series
from components.text import counted, number
from components.views.shared import cloud
from components.views.shared.dots import count_seen, spotlight
from components.views.start.settings import Settings
from theory.simulation.line_fits import ENDS, POINTS, TEACHER, draw_noisy_line, outputs
from theory.types import Array

# The ridge penalty pulls students towards 0, so the teacher is off centre.
HEIGHT, SLOPE = Axis("Height of the line", -0.35, 1.15), Axis("Slope of the line", -0.05, 1.15)


def _n_seen(s: Settings) -> int:
    return count_seen(s.test_fraction, POINTS)


def _fits(s: Settings) -> Array:
    return draw_noisy_line(s.noise, s.size, s.seed).fits(_n_seen(s), s.weight_decay)


def parts(s: Settings) -> tuple[float, float, float]:
    """ε, ε̄ and ā, each measured as a mean squared distance between points."""
    fits = _fits(s)
    pairs = (fits.mean(axis=0, keepdims=True), TEACHER), (fits, TEACHER), (fits, fits.mean(axis=0))
    error, mean_error, ambiguity = (round(np.square(a - b).sum(1).mean(), 20) for a, b in pairs)
    return error, mean_error, ambiguity


def _as_lines(s: Settings, panel: str, reading: str) -> Result:
    data, fits = draw_noisy_line(s.noise, s.size, s.seed), _fits(s)
    x = np.linspace(ENDS[0], ENDS[1], 25)  # enough points to hover over
    series = [
        Series(panel, "truth", x, outputs(TEACHER, x), label="Teacher"),
        *(Series(panel, "fits", x, y, member=str(k)) for k, y in enumerate(outputs(fits, x), 1)),
        Series(panel, "spotlight", x, [], decoration=True),
        Series(panel, "ensemble", x, outputs(fits.mean(axis=0), x), label="Their average"),
        Series(panel, "data", data.x, data.y, label="Examples"),
    ]
    seen = data.order.argsort(axis=1) < _n_seen(s)
    frame = Frame(
        Axis("Input", ENDS[0], ENDS[1]),
        Axis("Output", -2.5, 3.5, scalable=True),
        reading,
        title="Linear students as lines",
        spotlight=spotlight(seen),
    )
    return Result(series, {panel: frame})


def _as_points(s: Settings, panel: str, reading: str, distances: bool) -> Result:
    students, teacher = _fits(s) @ np.array([1, 1j]), complex(*TEACHER)
    dots, *marks = cloud.points(panel, students, teacher)
    sides, notes = cloud.triangle(panel, students, teacher, 0.1) if distances else ([], [])
    inside = (HEIGHT.low < students.real) & (students.real < HEIGHT.high)
    inside &= (SLOPE.low < students.imag) & (students.imag < SLOPE.high)
    title = "Students as points" + ("" if inside.all() else f" ({np.sum(~inside)} out of frame)")
    series = [replace(dots, decoration=False), *sides, *marks]
    return Result(
        series, {panel: Frame(HEIGHT, SLOPE, reading, title=title, square=True, notes=notes)}
    )


def _together(main: Result, side: Result, sentence: str) -> Result:
    return Result(main.series + side.series, main.frames | side.frames, sentence)


def as_lines(s: Settings) -> Result:
    error, mean_error, _ = parts(s)
    return _together(
        _as_lines(s, "fit", ""),
        _as_points(s, "error", "Each point is one of the lines.", distances=False),
        f"With {counted(s.size, 'linear student')} fitting {_n_seen(s)} of the {POINTS} "
        f"dots each, the error is {number(mean_error)} on average, and that of the average line "
        f"is {number(error)}.",
    )


def as_points(s: Settings) -> Result:
    error, mean_error, ambiguity = map(number, parts(s))
    return _together(
        _as_points(s, "fit", "", distances=True),
        _as_lines(s, "error", "Each line is one of the points."),
        f"In squared distance, a typical student is {mean_error} from the teacher and {ambiguity} "
        f"from the centre, which is {error} from the teacher.",
    )
