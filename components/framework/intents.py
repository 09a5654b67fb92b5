"""What a user asks for. An intent holds no computed value, so it suits any settings."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Set:
    """Give a parameter a value as typed; with `student`, counted from 0, one item of its list."""

    key: str
    text: str
    student: int | None = None
    type: Literal["set"] = "set"


@dataclass(frozen=True)
class Advance:
    """Move a parameter to its next value: flip a switch, cycle a choice, or add 1 to a number."""

    key: str
    type: Literal["advance"] = "advance"


@dataclass(frozen=True)
class Run:
    """Run one of the view's commands, such as going to the optimum."""

    command: str
    type: Literal["run"] = "run"


@dataclass(frozen=True)
class UsePreset:
    name: str
    type: Literal["preset"] = "preset"


@dataclass(frozen=True)
class RemoveStudent:
    student: int
    type: Literal["remove-student"] = "remove-student"


@dataclass(frozen=True)
class EditPoint:
    """Change one of the main plot's data points. `point` is one of the frame's handles."""

    action: Literal["add", "move", "flip", "remove"]
    point: int = 0
    x: float = 0.0
    y: float = 0.0
    label: Literal[0, 1] = 0  # of an added point
    type: Literal["edit-point"] = "edit-point"


@dataclass(frozen=True)
class TogglePin:
    """Pin these settings, or take all pins away."""

    type: Literal["pin"] = "pin"


@dataclass(frozen=True)
class AddPin:
    type: Literal["add-pin"] = "add-pin"


@dataclass(frozen=True)
class Reset:
    type: Literal["reset"] = "reset"


Intent = Set | Advance | Run | UsePreset | RemoveStudent | EditPoint | TogglePin | AddPin | Reset
