"""Overfitted curves and their average: the whole picture, and its parts for the story."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from components.framework import blocks
from components.framework.parameters import by_ratio
from components.framework.point_edits import Edits, Points, apply_edits
from components.framework.results import Axis, Frame, Result, Series, Spotlight
from components.framework.traces import Trace
from components.framework.view import STATUS
from components.text import counted, listed, moves, number
from components.views.shared import edited_points, plots
from components.views.start.settings import Settings
from theory.simulation.curve_fits import (
    GRID,
    POINTS,
    TRUTH,
    NoisyCurve,
    added_ranks,
    draw_noisy_curve,
    errors,
    stacked_errors,
)
from theory.types import Array

COUNTS = np.arange(POINTS, 2, -1)
PENALTIES = np.array(by_ratio(0.001, 10)[::3])
ERROR = Axis("Error", 0, 0.6, scalable=True)


@dataclass(frozen=True)
class Students:
    """All that the fits depend on but the held-out share, as a key for caches."""

    learner: str
    noise: float
    size: int
    seed: int
    weight_decay: float
    edits: Edits

    @classmethod
    def of(cls, s: Settings) -> "Students":
        return _shared(cls(s.learner, s.noise, s.size, s.seed, s.weight_decay, s.edits))

    @cached_property
    def _drawn(self) -> NoisyCurve:
        return draw_noisy_curve(self.noise, self.size, self.seed)

    @cached_property
    def points(self) -> Points:
        return apply_edits(self.edits, np.column_stack([self._drawn.x, self._drawn.y]))

    @cached_property
    def data(self) -> NoisyCurve:
        ranks = [
            self._drawn.ranks[:, row] if row < POINTS else added_ranks(row, self.size, self.seed)
            for row in self.points.rows
        ]
        return NoisyCurve(self.points.at[:, 0], self.points.at[:, 1], np.column_stack(ranks))

    def fits(self, n_seen: int) -> Array:
        return self.data.fits(n_seen, self.weight_decay, self.learner)


@lru_cache(maxsize=16)
def _shared(students: Students) -> Students:
    """The first of those that are equal, which has drawn its data already."""
    return students


@lru_cache(maxsize=64)  # dragging c, the usual first move, then costs one fit
def _errors_by_count(students: Students) -> Array:
    return stacked_errors(
        students.data.fits_by_count(COUNTS, students.weight_decay, students.learner)
    )


@lru_cache(maxsize=128)
def _errors(students: Students, n_seen: int) -> tuple[float, float]:
    return errors(students.fits(n_seen))


def _noun(s: Settings) -> str:
    return "tree" if s.learner == "trees" else "student"


def _fits(s: Settings, shown: int, lit: int = 0, average: bool = True) -> Result:
    """The main plot, with the first `shown` students."""
    students, n_seen = Students.of(s), s.points_seen(POINTS)
    data, fits = students.data, students.fits(n_seen)[:shown]
    seen = [np.flatnonzero(row).tolist() for row in data.seen(n_seen)[:shown]]
    dots: Trace = {
        "selectedpoints": seen[lit - 1] if lit else None,
        "selected": {"marker": {"size": 12}},
        "unselected": {"marker": {"opacity": 0.2}},
    }
    label = f"{_noun(s).capitalize()}s"
    thin = [
        Series("fit", "fits", GRID, y, member=str(k), label=label) for k, y in enumerate(fits, 1)
    ]
    mean = Series("fit", "ensemble", GRID, fits.mean(axis=0), label="Their average")
    series = [
        Series("fit", "truth", GRID, TRUTH, label="Teacher"),
        *(thin if average or (lit and shown > 1) else _told_apart(thin, _noun(s))),
        Series("fit", "spotlight", GRID, fits[lit - 1] if lit else [], decoration=True),
        *([mean] if average else []),
        Series("fit", "data", data.x, data.y, label="Examples", extra=dots),
        *edited_points.marks("fit", students.points),
    ]
    frame = Frame(
        Axis("Input", 0, 1),
        Axis("Output", -2.5, 2.5, scalable=True),
        spotlight=Spotlight("fits", "spotlight", "data", seen),
        handles=edited_points.handles(students.points),
    )
    result = Result(series, {"fit": frame})
    if s.edits and average:
        before = replace(students, edits=()).fits(n_seen)
        series.insert(1, Series("fit", "unedited", GRID, before.mean(axis=0)))
        swing, shift = (number(abs(by).max()) for by in (fits - before, (fits - before).mean(0)))
        said = f"Your edits swing a {_noun(s)} by up to {swing}, the average by {shift}"
        result.blocks[STATUS] = [blocks.Text(f"{said} (dashed: before).")]
    return result


def _told_apart(fits: list[Series], noun: str) -> list[Series]:
    return [
        replace(one, label=f"{noun.capitalize()} {one.member}", style=f"fit-{one.member}")
        for one in fits
    ]


def _add_errors(shown: Result, s: Settings, x: Array, curves: Array, at: float) -> None:
    """The side plot's two curves, and the cursor's dot."""
    together = _errors(Students.of(s), s.points_seen(POINTS))[1]
    shown.series += [
        Series("error", "members", x, curves[0], label=f"{_noun(s).capitalize()}s"),
        Series("error", "ensemble", x, curves[1], label="Their average"),
        plots.cursor_dot("error", at, together),
    ]


def _retitled(shown: Result, title: str) -> Result:
    shown.frames["fit"] = replace(shown.frames["fit"], title=title)
    return shown


def whole_picture(s: Settings) -> Result:
    students, n_seen, who = Students.of(s), s.points_seen(POINTS), _noun(s)
    shown, curves = _fits(s, s.size, s.student), _errors_by_count(students)
    alone, together = _errors(students, n_seen)
    _add_errors(shown, s, 1 - COUNTS / POINTS, curves, 1 - n_seen / POINTS)
    seen, dots = students.data.seen(n_seen).sum(axis=1), len(students.data.x)
    best = students.data.seen(COUNTS[curves[1].argmin()]).sum(axis=1)
    shown.frames["error"] = Frame(
        Axis("Share held out, c", 0, 0.9, share=True),
        ERROR,
        f"The average does best when each {who} sees {_about(best)} dots.",
        cursor=Settings.test_fraction,
    )
    if n_seen == POINTS or s.size == 1:
        shown.sentence = (
            f"{f'There is only one {who}' if s.size == 1 else f'Every {who} sees all the dots'}, "
            "so there is only one curve and averaging changes nothing: its error is "
            f"{number(alone)}."
        )
    else:
        shown.sentence = (
            f"Each of {counted(s.size, who)} fits only {_about(seen)} of the {dots} dots. Their "
            f"error is {_against_average(alone, together)}. One {who} with all the dots has "
            f"{number(curves[1, 0])}."
        )
    return shown


def _against_average(alone: float, together: float) -> str:
    if number(alone) == number(together):
        return f"{number(alone)} on average, and so is that of their average curve"
    return f"{number(alone)} on average, but the error of their average curve is {number(together)}"


def _about(counts: Array) -> str:
    return f"{'about ' if np.ptp(counts) else ''}{counts.mean():.0f}"


def parts(s: Settings) -> tuple[float, float, float]:
    """ε, ε̄ and ā."""
    alone, together = _errors(Students.of(s), s.points_seen(POINTS))
    return together, alone, _ambiguity(alone, together)


def _ambiguity(alone: float, together: float) -> float:
    return 0 if alone - together < 1e-12 * alone else alone - together  # not rounding's dust


def opening(s: Settings) -> Result:
    shown, (together, alone, _) = whole_picture(s), parts(s)
    shown.sentence = (
        f"The {counted(s.size, _noun(s))} here miss the true rule with a typical error of "
        f"{number(alone)}. The error of their average is {number(together)}."
        if number(together) != number(alone)
        else shown.sentence
    )
    return shown


def one_student(s: Settings) -> Result:
    students, n_seen, shown = Students.of(s), s.points_seen(POINTS), _fits(s, 1, 1, average=False)
    seen = students.data.seen(n_seen)[0]
    shown.sentence = (
        f"This {_noun(s)} saw {seen.sum()} of the {len(seen)} dots. Its error, the mean squared "
        f"gap between its curve and the teacher’s, is "
        f"{number(errors(students.fits(n_seen)[:1])[0])}."
    )
    return _retitled(shown, f"One {_noun(s)} and the dots that it saw")


def three_students(s: Settings) -> Result:
    shown = _fits(s, 3, s.student if s.student <= 3 else 0, average=False)
    fits = Students.of(s).fits(s.points_seen(POINTS))[:3]
    each = listed([number(errors(fit[None])[0]) for fit in fits])
    have = "has an error" if len(fits) == 1 else "have errors"
    shown.sentence = f"The {counted(len(fits), _noun(s))} here {have} of {each}."
    return _retitled(shown, f"Several {_noun(s)}s and the dots that they saw")


def against_size(s: Settings) -> Result:
    shown, most = _fits(s, s.size), int(Settings.size.high)
    fits = replace(Students.of(s), size=most).fits(s.points_seen(POINTS))
    sizes = np.arange(1.0, most + 1)
    curves = np.array([errors(fits[: int(size)]) for size in sizes]).T
    _add_errors(shown, s, sizes, curves, s.size)
    alone, together = curves[:, s.size - 1]
    shown.frames["error"] = Frame(
        Axis("Students K", 1, most, log=True, ticks={1: "1", 3: "3", 10: "10", most: str(most)}),
        ERROR,
        f"With {most}, the average has an error of {number(curves[1, -1])}.",
        cursor=Settings.size,
        title="Error against the number of students",
    )
    shown.sentence = (
        f"The error of the {counted(s.size, _noun(s))} is {_against_average(alone, together)}."
        if s.size > 1
        else f"One {_noun(s)} is its own average, with an error of {number(alone)}."
    )
    return shown


def pulled(s: Settings) -> Result:
    shown, students = whole_picture(s), Students.of(s)
    seen = students.data.seen(s.points_seen(POINTS))
    shown.sentence = (
        f"Each dot is shown to {_about(seen.sum(axis=0))} of {counted(s.size, _noun(s))}."
    )
    if not s.edits:
        return shown
    # The dot is named by its place, since removing an added dot leaves no edit to tell of.
    edit = s.edits[-1]
    holder = replace(students, edits=()) if edit.verb == "remove" else students
    index = holder.points.ids.tolist().index(edit.point)
    count = holder.data.seen(s.points_seen(POINTS))[:, index].sum()
    did = {"add": "added at", "move": "moved to", "remove": "removed at"}[edit.verb]
    dot = f"dot that you {did} input {holder.data.x[index]:.2g}"
    shown.sentence = (
        f"The {dot} was shown to {count} of {counted(s.size, _noun(s))}. Only they react."
        if count
        else f"No {_noun(s)} was shown the {dot}. Try another."
    )
    return shown


def with_ambiguity(s: Settings) -> Result:
    shown, students, n_seen = whole_picture(s), Students.of(s), s.points_seen(POINTS)
    alone, together = _errors(students, n_seen)
    shown.series[:0] = [
        _spread(students.fits(n_seen)),
        _gap(1 - COUNTS / POINTS, _errors_by_count(students)),
    ]
    shown.sentence = (
        f"The {_noun(s)}s’ error is {number(alone)} on average and their ambiguity is "
        f"{number(_ambiguity(alone, together))}, which leaves {number(together)} for the ensemble."
    )
    return _retitled(shown, "How much the students disagree")


def against_penalty(s: Settings) -> Result:
    shown, students, n_seen = _fits(s, s.size), Students.of(s), s.points_seen(POINTS)
    penalties = np.union1d(PENALTIES, [np.clip(s.weight_decay, 0.001, 10)])
    each = [replace(students, weight_decay=penalty) for penalty in penalties]
    curves = np.array([_errors(one, n_seen) for one in each]).T
    single = [_errors(replace(one, size=1), POINTS)[0] for one in each]
    shown.series[:0] = [
        _spread(students.fits(n_seen)),
        _gap(penalties, curves),
        Series("error", "single", penalties, single, style="all-the-dots"),
    ]
    _add_errors(shown, s, penalties, curves, s.weight_decay)
    alone, together = _errors(students, n_seen)
    rival = _errors(replace(students, size=1), POINTS)[0]
    shown.frames["error"] = Frame(
        Axis("Ridge penalty λ", 0.001, 10, log=True, ticks={0.001: "0.001", 0.1: "0.1", 10: "10"}),
        ERROR,
        f"With the best penalty here, one {_noun(s)} alone gets down to {number(min(single))}.",
        cursor=Settings.weight_decay,
        title="Error against the ridge penalty",
    )
    verdict = "better" if rival < together else "worse"
    shown.sentence = (
        f"Averaging {moves(alone, together)}. One {_noun(s)} "
        f"with all the dots does {'as well' if number(rival) == number(together) else verdict}, "
        f"with {number(rival)}."
    )
    return _retitled(shown, "How much the students disagree")


def _spread(fits: Array) -> Series:
    mean, deviation = fits.mean(axis=0), fits.std(axis=0)
    outline = np.append(mean + deviation, (mean - deviation)[::-1])
    return Series("fit", "spread", np.append(GRID, GRID[::-1]), outline, decoration=True)


def _gap(x: Array, curves: Array) -> Series:
    outline = np.append(curves[0], curves[1, ::-1])
    return Series("error", "gap", np.append(x, x[::-1]), outline, decoration=True)
