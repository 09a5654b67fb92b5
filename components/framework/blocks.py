"""Live text beside the plots. The browser builds these from text nodes, never from markup."""

import base64
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from components.framework.intents import Intent
from components.text import Rounded

MathML = Sequence[Any]  # a tag, its attributes, and then its children: text, or more of these


@dataclass(frozen=True)
class Text:
    text: str
    # A text that is "when-enlarged" shows only while a student's map takes the main plot.
    tone: Literal["", "quiet", "warning", "when-enlarged"] = ""
    type: Literal["text"] = "text"


@dataclass(frozen=True)
class Items:
    lines: Sequence[str]
    type: Literal["items"] = "items"


@dataclass
class Equation:
    """Made from LaTeX by `views.shared.maths.equation`."""

    formula: Sequence[MathML]  # a line may break between these
    source: str = ""
    says: str = ""
    values: Mapping[str, str] = field(default_factory=dict)
    exact: Mapping[str, str] = field(init=False)
    type: Literal["equation"] = "equation"

    def __post_init__(self) -> None:
        self.exact = _all_digits(self.values.items())


@dataclass(frozen=True)
class Code:
    text: str
    label: str  # for a screen reader
    type: Literal["code"] = "code"


@dataclass
class Readouts:
    rows: Sequence[tuple[str, str]]
    curves: Mapping[str, str] = field(default_factory=dict)  # by a row's name: the series it lights
    exact: Mapping[str, str] = field(init=False)
    type: Literal["readouts"] = "readouts"

    def __post_init__(self) -> None:
        self.exact = _all_digits(self.rows)


@dataclass(frozen=True)
class Link:
    label: str
    address: str  # relative to the site's root, such as "weights?T=0"
    type: Literal["link"] = "link"


@dataclass(frozen=True)
class Table:
    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str | Link]]
    type: Literal["table"] = "table"


@dataclass(frozen=True)
class Button:
    label: str
    intent: Intent
    solves: bool = False  # it finds a setting that a lesson may ask the student to find
    type: Literal["button"] = "button"


@dataclass(frozen=True)
class Thumbnails:
    """Students' square maps, each with the [x, y] of the points that it gets wrong."""

    pixels: str  # from `as_pixels`
    titles: Sequence[str]  # a name, and after a colon the result, which a lesson may hide
    wrong: Sequence[Sequence[Sequence[float]]]
    averaged: int  # the first so many are in the ensemble
    tags: Sequence[str] = ()  # a word or two on each map
    outlined: Sequence[int] = ()  # the indices of those to single out
    spot: tuple[float, float] | None = None  # marked on all, as shares of the width and height
    type: Literal["maps"] = "maps"


@dataclass(frozen=True)
class Narration:
    """A story step's heading and the ways to move. Its words follow as ordinary blocks."""

    step: int  # from 1, or 0 while the sliders show instead
    titles: Sequence[str]  # of all steps
    controls: Sequence[str]  # the keys of those that the step is about
    side: bool  # whether it has a second plot
    onward: str  # the address that the last step hands over to
    type: Literal["narration"] = "narration"


Block = Text | Items | Equation | Code | Readouts | Link | Table | Button | Thumbnails | Narration


def as_pixels(outputs: NDArray[np.float64]) -> str:
    """Outputs in 0…1, at a byte each."""
    return base64.b64encode(np.rint(255 * outputs).astype(np.uint8).tobytes()).decode()


def _all_digits(named: Iterable[tuple[str, str]]) -> dict[str, str]:
    return {name: text.exact for name, text in named if isinstance(text, Rounded)}
