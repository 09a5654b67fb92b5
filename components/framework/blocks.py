"""Live text beside the plots. The browser builds these from text nodes, never from markup."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from components.framework.intents import Intent
from components.framework.narration import Narration
from components.framework.thumbnails import Thumbnails as Thumbnails
from components.framework.thumbnails import as_pixels as as_pixels
from components.text import Rounded

MathML = Sequence[Any]  # a tag, its attributes, and then its children: text, or more of these


@dataclass(frozen=True)
class Text:
    text: str
    tone: Literal["", "quiet", "warning", "when-enlarged"] = (
        ""  # the last shows with a student's map
    )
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
    type: Literal["button"] = "button"


Block = Text | Items | Equation | Code | Readouts | Link | Table | Button | Thumbnails | Narration


def _all_digits(named: Iterable[tuple[str, str]]) -> dict[str, str]:
    return {name: text.exact for name, text in named if isinstance(text, Rounded)}
