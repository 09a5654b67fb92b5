"""Live text beside the plots. The browser builds these from text nodes, never from markup."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from components.model.intents import Intent
from components.model.thumbnails import Thumbnails as Thumbnails
from components.model.thumbnails import as_pixels as as_pixels


@dataclass(frozen=True)
class Text:
    text: str
    tone: Literal["", "quiet", "warning", "when-enlarged"] = (
        ""  # the last shows with a member's map
    )
    type: Literal["text"] = "text"


@dataclass(frozen=True)
class Items:
    lines: Sequence[str]
    type: Literal["items"] = "items"


@dataclass(frozen=True)
class Equation:
    formula: str  # x_{kl} is a subscript
    source: str = ""
    type: Literal["equation"] = "equation"


@dataclass(frozen=True)
class Code:
    text: str
    label: str  # for a screen reader
    type: Literal["code"] = "code"


@dataclass(frozen=True)
class Readouts:
    rows: Sequence[tuple[str, str]]
    type: Literal["readouts"] = "readouts"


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


Block = Text | Items | Equation | Code | Readouts | Link | Table | Button | Thumbnails
