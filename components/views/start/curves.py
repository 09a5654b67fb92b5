"""Overfitted curves and their average: the whole picture, and its parts for the story."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from components.framework import blocks
from components.framework.parameters import by_ratio
from components.framework.point_edits import Edits
from components.framework.results import Axis, Frame, Result, Series
from components.framework.view import STATUS
from components.text import counted, listed, moves, number
from components.views.shared import dots, plots
from components.views.start.settings import Settings
from theory.simulation.curve_fits import GRID, POINTS, NoisyCurve, errors, stacked_errors
from theory.types import Array

COUNTS = np.arange(POINTS, 2, -1)
SHARES = 1 - COUNTS / POINTS
PENALTIES = np.array(by_ratio(0.001, 10)[::3])
ERROR = plots.error_axis(0, 0.6)
DISAGREEMENT = "How much the students disagree"


@dataclass(frozen=True)
class Students:
    """All that the fits depend on, as a key for caches."""

    learner: str
    noise: float
    size: int
    seed: int
    weight_decay: float
    edits: Edits
    n_seen: int

    @property
    def dealt(self) -> dots.Dots:
        return dots.dealt(self.noise, self.seed, self.edits, self.size)

    @property
    def data(self) -> NoisyCurve:
        return self.dealt.data

    @property
    def seen(self) -> np.ndarray:
        return self.data.seen(self.n_seen)

    @cached_property
    def fits(self) -> Array:
        return self.data.fits(self.n_seen, self.weight_decay, self.learner)

    @cached_property
    def errors_by_count(self) -> Array:
        return stacked_errors(self.data.fits_by_count(COUNTS, self.weight_decay, self.learner))


_cached = lru_cache(maxsize=128)(Students)


def _students(s: Settings, **changes: Any) -> Students:
    n_seen = dots.count_seen(s.test_fraction)
    usual = Students(s.learner, s.noise, s.size, s.seed, s.weight_decay, s.edits, n_seen)
    return _cached(**vars(usual) | changes)


def _errors_by_count(s: Settings) -> Array:
    """It is the same at every c, so dragging c, the usual first move, costs one fit."""
    return _students(s, n_seen=POINTS).errors_by_count


def _noun(s: Settings) -> str:
    return "tree" if s.learner == "trees" else "student"


def _fits(s: Settings, shown: int, lit: int = 0, average: bool = True, title: str = "") -> Result:
    """The main plot, with the first `shown` students."""
    students, who = _students(s), _noun(s).capitalize()
    fits = students.fits[:shown]
    points = students.dealt.points
    samples = dots.spotlight(students.seen[:shown], resting=lit - 1 if lit else None)
    thin = dots.thin_curves(fits, f"{who}s")
    if not (average or (lit and shown > 1)):
        thin = [
            replace(one, label=f"{who} {one.member}", style=f"fit-{one.member}") for one in thin
        ]
    mean = dots.average(fits)
    if average and np.ptp(fits, axis=0).max() < 1e-9:  # the thick curve hides all the others
        mean = replace(mean, label=who)
        thin = [replace(one, extra={"showlegend": False}) for one in thin]
    series = [
        dots.TEACHER,
        *thin,
        dots.lit_curve(fits[lit - 1] if lit else None),
        *([mean] if average else []),
        *dots.examples(points),
    ]
    result = Result(series, {"fit": dots.frame(points, samples, title)})
    if s.edits and average:
        before = _students(s, edits=()).fits
        series.insert(1, Series("fit", "unedited", GRID, before.mean(axis=0)))
        swing, shift = (number(abs(by).max()) for by in (fits - before, (fits - before).mean(0)))
        said = f"Your edits swing a {_noun(s)} by up to {swing}, the average by {shift}"
        result.blocks[STATUS] = [blocks.Text(f"{said} (dashed: before).")]
    return result


def _add_errors(shown: Result, s: Settings, x: Array, curves: Array, at: float) -> None:
    """The side plot's two curves, and the cursor's dot."""
    shown.series += [
        Series("error", "members", x, curves[0], label=f"{_noun(s).capitalize()}s"),
        Series("error", "ensemble", x, curves[1], label="Their average"),
        plots.cursor_dot("error", at, parts(s)[0]),
    ]


def whole_picture(s: Settings, title: str = "") -> Result:
    students, who, curves = _students(s), _noun(s), _errors_by_count(s)
    shown, (alone, together) = _fits(s, s.size, s.student, title=title), errors(students.fits)
    _add_errors(shown, s, SHARES, curves, 1 - students.n_seen / POINTS)
    seen, count = students.seen.sum(axis=1), len(students.data.x)
    best = students.data.seen(COUNTS[curves[1].argmin()]).sum(axis=1)
    shown.frames["error"] = Frame(
        plots.held_out_share(0.9),
        ERROR,
        f"The average does best when each {who} sees {_about(best)} dots.",
        cursor=Settings.test_fraction,
    )
    if students.n_seen == POINTS or s.size == 1:
        shown.sentence = (
            f"{f'There is only one {who}' if s.size == 1 else f'Every {who} sees all the dots'}, "
            "so there is only one curve and averaging changes nothing: its error is "
            f"{number(alone)}."
        )
    else:
        shown.sentence = (
            f"Each of {counted(s.size, who)} fits only {_about(seen)} of the {count} dots. Their "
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
    alone, together = errors(_students(s).fits)
    is_rounding = alone - together < 1e-12 * alone
    return together, alone, 0 if is_rounding else alone - together


def opening(s: Settings) -> Result:
    shown, (together, alone, _) = whole_picture(s), parts(s)
    if number(together) != number(alone):
        shown.sentence = (
            f"The {counted(s.size, _noun(s))} here miss the true rule with a typical error of "
            f"{number(alone)}. The error of their average is {number(together)}."
        )
    return shown


def one_student(s: Settings) -> Result:
    shown = _fits(s, 1, 1, average=False, title=f"One {_noun(s)} and the dots that it saw")
    seen, error = _students(s).seen[0], errors(_students(s).fits[:1])[0]
    shown.sentence = (
        f"This {_noun(s)} saw {seen.sum()} of the {len(seen)} dots. Its error, the mean squared "
        f"gap between its curve and the teacher’s, is {number(error)}."
    )
    return shown


def three_students(s: Settings) -> Result:
    title = f"Several {_noun(s)}s and the dots that they saw"
    shown = _fits(s, 3, s.student if s.student <= 3 else 0, average=False, title=title)
    each = [number(errors(fit[None])[0]) for fit in _students(s).fits[:3]]
    have = "has an error" if len(each) == 1 else "have errors"
    shown.sentence = f"The {counted(len(each), _noun(s))} here {have} of {listed(each)}."
    return shown


def against_size(s: Settings) -> Result:
    shown, most = _fits(s, s.size), int(Settings.size.high)
    fits = _students(s, size=most).fits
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
    shown, seen = whole_picture(s), _about(_students(s).seen.sum(axis=0))
    shown.sentence = f"Each dot is shown to {seen} of {counted(s.size, _noun(s))}."
    if not s.edits:
        return shown
    # The dot is named by its place, since removing an added dot leaves no edit to tell of.
    edit = s.edits[-1]
    holder = _students(s, edits=() if edit.verb == "remove" else s.edits)
    index = holder.dealt.points.ids.tolist().index(edit.point)
    count = holder.seen[:, index].sum()
    did = {"add": "added at", "move": "moved to", "remove": "removed at"}[edit.verb]
    dot = f"dot that you {did} input {holder.data.x[index]:.2g}"
    shown.sentence = (
        f"The {dot} was shown to {count} of {counted(s.size, _noun(s))}. Only they react."
        if count
        else f"No {_noun(s)} was shown the {dot}. Try another."
    )
    return shown


def with_ambiguity(s: Settings) -> Result:
    shown, (together, alone, ambiguity) = whole_picture(s, DISAGREEMENT), parts(s)
    shown.series[:0] = _bands(s, SHARES, _errors_by_count(s))
    shown.sentence = (
        f"The {_noun(s)}s’ error is {number(alone)} on average and their disagreement is "
        f"{number(ambiguity)}, which leaves {number(together)} for the ensemble."
    )
    return shown


def against_penalty(s: Settings) -> Result:
    shown, (together, alone, _) = _fits(s, s.size, title=DISAGREEMENT), parts(s)
    penalties = np.union1d(PENALTIES, [np.clip(s.weight_decay, 0.001, 10)])
    curves = np.array([errors(_students(s, weight_decay=one).fits) for one in penalties]).T
    *single, rival = (
        errors(_students(s, weight_decay=one, size=1, n_seen=POINTS).fits)[0]
        for one in (*penalties, s.weight_decay)
    )
    with_all_dots = Series("error", "single", penalties, single, style="all-the-dots")
    shown.series[:0] = [*_bands(s, penalties, curves), with_all_dots]
    _add_errors(shown, s, penalties, curves, s.weight_decay)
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
    return shown


def _bands(s: Settings, x: Array, curves: Array) -> list[Series]:
    """The ambiguity in each plot: around the average curve, and between the two errors."""
    mean, deviation = _students(s).fits.mean(axis=0), _students(s).fits.std(axis=0)
    spread = dots.band("fit", "spread", GRID, mean + deviation, mean - deviation)
    return [spread, dots.band("error", "gap", x, *curves)]
