"""Linear students as points around the teacher, where ε = ε̄ − ā is Pythagoras's theorem."""

import math
from functools import lru_cache

import numpy as np

from components.framework.results import Axis, Frame, Note, Result, Series

TITLE = "The students around the teacher"
MOST_DRAWN = 40
_CIRCLE = np.exp(1j * np.linspace(0, 2 * np.pi, 49))

# Points of the plane are complex numbers here, since a quarter turn is then a product with i.
Points = np.typing.NDArray[np.complex128]


def _series(panel: str, name: str, points: Points | list[complex]) -> Series:
    at = np.asarray(points)
    return Series(panel, name, at.real, at.imag, decoration=True)


def points(panel: str, students: Points, teacher: complex) -> list[Series]:
    return [
        _series(panel, "cloud-students", students),
        _series(panel, "cloud-teacher", [teacher]),
        _series(panel, "cloud-average", [students.mean()]),
    ]


def triangle(
    panel: str, students: Points, teacher: complex, shortest: float
) -> tuple[list[Series], list[Note]]:
    """The three root-mean-square distances, with a label on each side longer than `shortest`."""
    average = complex(students.mean())
    spread = float(np.linalg.norm(students - average)) / math.sqrt(len(students))
    away = (average - teacher) / abs(average - teacher) if average != teacher else 1
    typical = average + 1j * away * spread
    sides = {
        "members": (teacher, typical, "√ε̄"),
        "ambiguity": (typical, average, "√ā"),
        "ensemble": (average, teacher, "√ε"),
    }
    series = [_series(panel, "cloud-spread", average + spread * _CIRCLE)]
    notes = []
    for name, (start, end, label) in sides.items():
        series.append(_series(panel, f"cloud-{name}", [start, end]))
        # Without a spread, the other two sides are one line.
        if abs(end - start) > shortest and (name == "ensemble" or spread > shortest / 10):
            middle, outward = (start + end) / 2, 1j * (end - start) / abs(end - start)
            middle += outward * shortest / 8
            anchor = "left" if outward.real > 0.3 else "right" if outward.real < -0.3 else "center"
            notes.append(
                Note(middle.real, middle.imag, f"<b>{label}</b>", anchor, outward.imag < 0, name)
            )
    return series, notes


@lru_cache(maxsize=MOST_DRAWN)
def _scatter(count: int) -> Points:
    """Random points in a disc, with a mean of exactly 0 and a mean square of exactly 1."""
    area, turn = np.random.default_rng(3).random((count, 2)).T
    offsets: Points = np.sqrt(area) * np.exp(2j * np.pi * turn)
    offsets -= offsets.mean()
    return offsets / np.std(offsets) if count > 1 else offsets


def to_scale(panel: str, error: float, ambiguity: float, size: float) -> Result:
    """A flat picture of students in many dimensions, which keeps the theory's three distances."""
    if not math.isfinite(error + ambiguity):
        reading = "The students’ error diverges here, so they are infinitely far from the teacher."
        return Result([_series(panel, "cloud-teacher", [0j])], {panel: _frame(1, reading, [])})
    count = int(min(size, MOST_DRAWN))
    students = math.sqrt(error) + math.sqrt(ambiguity) * _scatter(count)
    # The frame holds still unless a student would leave it.
    x, y = students.real.tolist(), abs(students.imag).tolist()
    zoom = max(1, max(x) / 1.4, -min(x) / 0.3, max(y) / 0.56)
    sides, notes = triangle(panel, students, 0, 0.15 * zoom)
    dots, *marks = points(panel, students, 0)
    shown = f"Of the students, {count} are drawn" if count < size else "Each point is a student"
    reading = f"{shown}. The triangle is exact; the scatter is a sketch."
    if ambiguity <= 1e-9 * error:
        reading = "There is no disagreement, so every student sits at the average."
    return Result([dots, *sides, *marks], {panel: _frame(zoom, reading, notes)})


def _frame(zoom: float, reading: str, notes: list[Note]) -> Frame:
    x = Axis("Towards the average", -0.35 * zoom, 1.45 * zoom)
    y = Axis("Any other direction", -0.6 * zoom, 0.6 * zoom)
    return Frame(x, y, reading, title=TITLE, square=True, bare=True, notes=notes)
