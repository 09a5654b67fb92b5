"""What a view computes: plain tables, axes and words. Nothing here is drawn yet."""

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from numpy.typing import ArrayLike

from components.framework.blocks import Block
from components.framework.intents import Intent
from components.framework.parameters import Parameter
from components.framework.traces import Trace


@dataclass(frozen=True)
class Series:
    """One trace, and the rows that it gives to an export. `charts/styles.py` has its look."""

    panel: str
    name: str
    x: ArrayLike
    y: ArrayLike
    stderr: ArrayLike | None = None
    z: ArrayLike | None = None  # (len(y), len(x)), for maps
    member: str = ""  # which one of a family, such as "T=0.3"; a family gets no pin
    style: str = ""  # if it is not the one that goes with the name
    outline: float | None = None  # the contour of a map that a pin keeps
    label: str | None = None  # instead of the style's own
    decoration: bool = False  # drawn, but neither exported nor pinned
    extra: Trace = field(default_factory=Trace)  # laid over the style


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    log: bool = False
    ticks: Mapping[float, str] | None = None
    share: bool = False  # from 0 to 1, and shown in per cent
    scalable: bool = False  # obeys the "Log y" and "Fit axes" switches
    chosen: tuple[float | None, float | None] = (None, None)  # ends that a log scale keeps
    # The students at x = 1, 2, …, by which a pin finds them again. On an axis without ticks, the
    # student whose parameter it sweeps.
    subjects: Sequence[Hashable] = ()

    def place(self, value: float) -> float:
        """Where Plotly wants `value`: its logarithm, on a log axis."""
        return math.log10(max(value, 1e-300)) if self.log else float(value)

    def on_log_scale(self) -> "Axis":
        low, high = self.chosen
        return replace(self, log=True, low=low or self.high / 100, high=high or self.high * 10)


@dataclass(frozen=True)
class Target:
    """A point that, when clicked, changes the settings."""

    x: float
    y: float
    intent: Intent


@dataclass(frozen=True)
class Note:
    """A short label beside a point of the plot. The browser moves it if something is in its way."""

    x: float
    y: float
    text: str
    anchor: str = "left"
    below: bool = False
    hue: str = "muted"
    aside: bool = False  # a remark for the screen, which a saved figure leaves out


@dataclass(frozen=True)
class Spotlight:
    """Pointing at a member, as a curve or a thumbnail, shows its sample on the dots."""

    dots: Sequence[str]  # the series that hold them, in the order in which they are drawn
    counts: Sequence[Sequence[int]]  # for each member, how often it drew each dot
    bootstrap: bool = False  # whether the draws were made with repeats
    curves: str = ""  # the members' series, unless they are thumbnails
    line: str = ""  # the series that is redrawn as the curve pointed at
    resting: int | None = None  # the member whose sample shows while none is pointed at


@dataclass(frozen=True)
class Handles:
    """The data points that a user can take hold of. `views/shared/edited_points.py` makes them."""

    ids: Sequence[int]
    x: Sequence[float]
    y: Sequence[float]
    labels: Sequence[int]  # empty if the points have none


@dataclass(frozen=True)
class Frame:
    """A panel's axes, and what happens inside them."""

    x: Axis
    y: Axis
    reading: str = ""  # the plot in words; the main plot has the view's sentence
    cursor: Parameter[Any] | None = None  # the parameter on the x axis
    cursor_y: Parameter[Any] | None = None
    value: float | None = None  # the height at the cursor, which the view's sentence reads
    title: str = ""  # instead of the panel's own
    z: str = ""  # what a map shows, if that can change
    square: bool = False
    bare: bool = False  # a picture, drawn without its axes
    targets: Sequence[Target] = ()
    notes: Sequence[Note] = ()
    awaits: Sequence[str] = ()  # markers that a job will add; listed now so the key holds still
    spotlight: Spotlight | None = None
    handles: Handles | None = None  # in the main plot of a view with `PointEdits`, from `compute`


@dataclass
class Result:
    series: list[Series] = field(default_factory=list)
    frames: dict[str, Frame] = field(default_factory=dict)
    sentence: str = ""
    badges: list[str] = field(default_factory=list)
    blocks: dict[str, list[Block]] = field(default_factory=dict)  # by slot
    tabulated: list[Series] = field(default_factory=list)  # exported, but not drawn
    # By key: the controls whose value the view works out, each with that value and the reason.
    computed: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    unused: Sequence[str] = ()  # the keys of controls that have no effect now, and are hidden

    def named(self, panel: str, name: str) -> Series:
        return next(one for one in self.series if (one.panel, one.name) == (panel, name))
