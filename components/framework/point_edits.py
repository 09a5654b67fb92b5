"""A user's changes to the data points of a plot, as in `move7_0.35_1.2,remove3,add1_0.5_-1`.

They say how the points differ from those that the seed draws, not how they came to, so dragging
one point again and again stays one edit. The latest comes last.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, Literal, cast

import numpy as np
from numpy.typing import NDArray

from components.framework.intents import EditPoint
from components.framework.parameters import BadValue, Number, Parameter
from components.framework.spelling import read_number, write_number
from components.text import counted, quoted

MAX_EDITS = 40
DECIMALS = 3

Verb = Literal["add", "move", "flip", "remove"]
_ITEM = re.compile(r"(add|move|flip|remove)([1-9]\d{0,3})((?:_[^_]{1,24}){0,3})", re.ASCII)


@dataclass(frozen=True)
class Edit:
    verb: Verb
    point: int  # the drawn points count 1, 2, …, and the added ones −1, −2, …
    at: tuple[float, ...] = ()  # x and y, for "add" and "move"
    label: int | None = None  # of an added point, where points have labels

    def __str__(self) -> str:
        numbers = (*self.at, *([] if self.label is None else [self.label]))
        return "_".join([f"{self.verb}{abs(self.point)}", *map(write_number, numbers)])


Edits = tuple[Edit, ...]


@dataclass(frozen=True, kw_only=True, eq=False)
class PointEdits(Parameter[Edits]):
    """Its control is the main plot itself, whose frame must have `handles`."""

    key: str = "edits"
    name: str = "Edits"
    default: Edits = ()
    in_rail: bool = False
    x: tuple[float, float]  # where a point may be put
    y: tuple[float, float]
    drawn: int | Number[int]  # how many points there are before any edit
    drawn_with: Collection[Parameter[Any]] = ()  # all the settings that those points depend on
    least: int  # how many must be left
    labelled: bool = False  # each point has the label 0 or 1
    noun: str = "point"

    def read(self, text: str) -> Edits:
        items = [item.strip() for item in text.lower().split(",") if item.strip()]
        if len(items) > MAX_EDITS:
            raise self._bad(f"holds {len(items)} edits, and the limit is {MAX_EDITS}")
        edits = tuple(map(self._read_one, items))
        for k, edit in enumerate(edits):
            earlier = {one.verb for one in edits[:k] if one.point == edit.point}
            if earlier and (edit.verb in earlier or "remove" in {edit.verb, *earlier}):
                raise self._bad(f"has {quoted(items[k])}, against an earlier edit of that point")
        return edits

    def write(self, value: Edits) -> str:
        return ",".join(map(str, value))

    def _bad(self, fault: str) -> BadValue:
        return BadValue(f"{self.name} ({self.key}) {fault}.")

    def _read_one(self, item: str) -> Edit:
        counts = {"add": 2, "move": 2, "remove": 0}  # of the numbers that follow each verb
        if self.labelled:
            counts |= {"add": 3, "flip": 0}
        match = _ITEM.fullmatch(item)
        numbers = [read_number(text) for text in match[3].split("_")[1:]] if match else []
        if not match or counts.get(match[1]) != len(numbers) or None in numbers:
            added = "flip5 or add1_0.5_1_0" if self.labelled else "or add1_0.5_1"
            raise self._bad(
                f"must list edits like move7_0.5_1, remove3, {added}, not {quoted(item)}"
            )
        verb, number, values = cast(Verb, match[1]), int(match[2]), cast(list[float], numbers)
        for axis, value, (low, high) in zip("xy", values, (self.x, self.y), strict=False):
            if not low <= value <= high:
                raise self._bad(f"has {quoted(item)}, but {axis} must be from {low:g} to {high:g}")
        if values[2:] not in ([], [0], [1]):
            raise self._bad(f"has {quoted(item)}, but a label must be 0 or 1")
        if verb == "add":
            most = MAX_EDITS
        else:
            most = int(self.drawn.high) if isinstance(self.drawn, Number) else self.drawn
        if number > most:
            raise self._bad(f"has {quoted(item)}, but the number after {verb} is at most {most}")
        at = self._placed(*values[:2]) if values else ()
        label = int(values[2]) if values[2:] else None
        return Edit(verb, -number if verb == "add" else number, at, label)

    def _placed(self, x: float, y: float) -> tuple[float, ...]:
        return tuple(
            round(min(max(value, low), high), DECIMALS) + 0.0
            for value, (low, high) in ((x, self.x), (y, self.y))
        )

    def after(self, edits: Edits, intent: EditPoint) -> Edits:
        """The edits once the user has done one more thing. Raises `BadValue` past the limit."""
        point, at = intent.point, self._placed(intent.x, intent.y)
        if intent.action == "add":
            point = next(n for n in count(-1, -1) if all(one.point != n for one in edits))
        own = {one.verb: one for one in edits if one.point == point}
        added = own.get("add")
        if intent.action == "add":
            own = {"add": Edit("add", point, at, intent.label if self.labelled else None)}
        elif "remove" in own or (point <= 0 and not added):
            return edits  # it is gone already, as after a double click
        elif intent.action == "remove":
            own = {} if added else {"remove": Edit("remove", point)}
        elif added and intent.action == "move":
            own = {"add": replace(added, at=at)}
        elif intent.action == "move":
            own["move"] = Edit("move", point, at)
        elif added and added.label is not None:
            own = {"add": replace(added, label=1 - added.label)}
        elif not own.pop("flip", None):  # a second flip takes the first back
            own["flip"] = Edit("flip", point)
        edits = (*(one for one in edits if one.point != point), *own.values())
        if len(edits) > MAX_EDITS:
            raise BadValue(f"A link holds at most {MAX_EDITS} edits. Undo or clear some first.")
        return edits

    def shortage(self, values: Mapping[str, Any]) -> str:
        """Why these settings leave too few points, if they do."""
        drawn = values[self.drawn.key] if isinstance(self.drawn, Number) else self.drawn
        edits: Edits = values[self.key]
        change = sum({"add": 1, "remove": -1}.get(e.verb, 0) for e in edits if e.point <= drawn)
        if drawn + change >= self.least:
            return ""
        return f"At least {counted(self.least, self.noun)} must be left."


@dataclass(frozen=True)
class Points:
    """The points after the edits: the drawn ones that are left, in order, then the added ones."""

    ids: NDArray[np.int64]  # as in `Edit.point`
    at: NDArray[np.float64]  # (points, 2)
    labels: NDArray[np.int64] | None
    edited: list[int]  # the indices of those that were added, moved or flipped, the latest last
    before: NDArray[np.float64]  # where all the drawn points were
    idle: int  # how many edits name a point beyond the drawn ones

    @property
    def rows(self) -> NDArray[np.int64]:
        """For each point a number below len(before) + MAX_EDITS, which no other edit changes."""
        return np.where(self.ids > 0, self.ids, len(self.before) - self.ids) - 1


def apply_edits(
    edits: Edits, drawn: NDArray[np.float64], labels: NDArray[np.int64] | None = None
) -> Points:
    """`drawn` has the x and y of each point that the seed gave."""
    active = [edit for edit in edits if edit.point <= len(drawn)]
    removed = [edit.point for edit in active if edit.verb == "remove"]
    added = sorted((edit.point for edit in active if edit.verb == "add"), reverse=True)
    left = np.delete(np.arange(len(drawn)), [point - 1 for point in removed])
    ids = np.concatenate([left + 1, np.array(added, np.int64)])
    at = np.concatenate([drawn[left], np.zeros((len(added), 2))])
    classes = np.zeros(len(ids), np.int64)
    classes[: left.size] = 0 if labels is None else labels[left]
    edited: list[int] = []
    for edit in (edit for edit in active if edit.verb != "remove"):
        index = int(np.argmax(ids == edit.point))
        edited = [*(other for other in edited if other != index), index]
        if edit.verb == "flip":
            classes[index] = 1 - classes[index]
        else:
            at[index] = edit.at
        if edit.label is not None:
            classes[index] = edit.label
    idle = len(edits) - len(active)
    return Points(ids, at, None if labels is None else classes, edited, drawn, idle)
