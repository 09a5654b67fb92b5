"""Fits to noisy dots in one dimension, which the user can edit, beside the true rule."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from components.framework.parameters import Parameter
from components.framework.point_edits import Edits, PointEdits, Points, apply_edits
from components.framework.results import Axis, Frame, Series, Spotlight
from components.views.shared import edited_points
from theory.simulation.curve_fits import (
    GRID,
    POINTS,
    TRUTH,
    NoisyCurve,
    added_ranks,
    draw_noisy_curve,
)
from theory.types import Array

PANEL = "fit"
TEACHER = Series(PANEL, "truth", GRID, TRUTH, label="Teacher")


def edits(*drawn_with: Parameter[Any]) -> PointEdits:
    """The parameter for a view's settings, given its label noise and its seed."""
    return PointEdits(
        x=(0, 1), y=(-10, 10), drawn=POINTS, drawn_with=drawn_with, least=5, noun="dot"
    )


def count_seen(test_fraction: float, dots: int = POINTS) -> int:
    """How many of the unedited dots a student sees."""
    return dots - int(test_fraction * dots + 0.5)


@dataclass(frozen=True)
class Dots:
    points: Points
    data: NoisyCurve  # the same dots, with the order in which each student is shown them


@lru_cache(maxsize=128)
def dealt(noise: float, seed: int, edits: Edits, students: int = 1) -> Dots:
    drawn = draw_noisy_curve(noise, students, seed)
    points = apply_edits(edits, np.column_stack([drawn.x, drawn.y]))
    rows = points.rows  # the added ones come last
    added = (added_ranks(row, students, seed) for row in rows[rows >= POINTS])
    ranks = np.column_stack([drawn.ranks[:, rows[rows < POINTS]], *added])
    return Dots(points, NoisyCurve(points.at[:, 0], points.at[:, 1], ranks))


def thin_curves(
    fits: Array, label: str = "Students", style: str = "", step: int = 1
) -> list[Series]:
    """They are most of a reply, so a `step` through GRID makes a drag much cheaper."""
    return [
        Series(PANEL, "fits", GRID[::step], y[::step], member=str(k), style=style, label=label)
        for k, y in enumerate(fits, 1)
    ]


def average(fits: Array) -> Series:
    return Series(PANEL, "ensemble", GRID, fits.mean(axis=0), label="Their average")


def lit_curve(fit: Array | None = None, step: int = 1) -> Series:
    """The page redraws it as the thin curve that the user points at."""
    y = np.empty(0) if fit is None else fit[::step]
    return Series(PANEL, "spotlight", GRID[::step], y, decoration=True)


def examples(points: Points) -> list[Series]:
    """The dots, and the marks of the edits."""
    x, y = points.at.T
    marks = edited_points.marks(PANEL, points)
    return [Series(PANEL, "data", x, y, label="Examples"), *marks]


def spotlight(
    counts: NDArray[Any], bootstrap: bool = False, resting: int | None = None
) -> Spotlight:
    """`counts` has a row for each thin curve: how often its student drew each dot."""
    rows = counts.astype(int).tolist()
    return Spotlight(["data"], rows, bootstrap, "fits", "spotlight", resting)


def frame(points: Points, samples: Spotlight | None = None, title: str = "") -> Frame:
    """With `samples`, from `spotlight`, the plot needs a `lit_curve`."""
    return Frame(
        Axis("Input", 0, 1),
        Axis("Output", -2.5, 2.5, scalable=True),
        title=title,
        spotlight=samples,
        handles=edited_points.handles(points),
    )


def band(panel: str, name: str, x: Array, one: Array, other: Array) -> Series:
    """The area between two curves."""
    return Series(panel, name, np.append(x, x[::-1]), np.append(one, other[::-1]), decoration=True)
