"""What a view computes: plain tables, axes and words. Nothing here is drawn yet."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from numpy.typing import ArrayLike

Block = dict[str, Any]  # made by `components.blocks`
Changes = Mapping[str, str]  # query keys and their new texts


@dataclass
class Series:
    """One trace, and the rows that it gives to an export.

    The first word of `name` picks the style; the rest tells the members of a family apart.
    """

    panel: str
    name: str
    x: ArrayLike
    y: ArrayLike
    stderr: ArrayLike | None = None
    z: ArrayLike | None = None  # (len(y), len(x)), for maps
    outline: float | None = None  # the contour of a map that a pin keeps
    label: str | None = None  # instead of the style's own
    decoration: bool = False  # drawn, but neither exported nor pinned
    extra: Mapping[str, Any] = field(default_factory=dict)  # Plotly attributes


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    log: bool = False
    ticks: Mapping[float, str] | None = None
    scalable: bool = False  # obeys the "Log y" and "Fit axes" switches

    def place(self, value: float) -> float:
        """Where Plotly wants `value`: its logarithm, on a log axis."""
        return math.log10(max(value, 1e-300)) if self.log else float(value)

    def share(self, value: float) -> float:
        """How far along the axis `value` lies, from 0 to 1."""
        return (self.place(value) - self.place(self.low)) / (
            self.place(self.high) - self.place(self.low)
        )

    def on_log_scale(self) -> "Axis":
        return replace(self, log=True, low=self.high / 100, high=self.high * 10)


@dataclass(frozen=True)
class Target:
    """A point that, when clicked, changes the settings."""

    x: float
    y: float
    changes: Changes


@dataclass(frozen=True)
class Note:
    """A short label at a point of the plot."""

    x: float
    y: float
    text: str
    anchor: str = "left"
    below: bool = False


@dataclass
class Frame:
    """A panel's axes, and what happens inside them."""

    x: Axis
    y: Axis
    reading: str = ""  # the plot in words; the main plot has the view's sentence
    cursor: str = ""  # the parameter on the x axis
    cursor_y: str = ""
    title: str = ""  # instead of the panel's own
    square: bool = False
    targets: Sequence[Target] = ()
    notes: Sequence[Note] = ()
    awaits: Sequence[str] = ()  # series that a job will add; listed now so the key holds still
    spotlight: Sequence[Sequence[int]] = ()  # for each `fits` line, the `data` points that it saw


@dataclass
class Result:
    series: list[Series] = field(default_factory=list)
    frames: dict[str, Frame] = field(default_factory=dict)
    sentence: str = ""
    badges: list[str] = field(default_factory=list)
    blocks: dict[str, list[Block]] = field(default_factory=dict)  # by slot
    tabulated: list[Series] = field(default_factory=list)  # exported, but not drawn
