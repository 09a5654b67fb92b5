"""The kinds of parameter. Each reads a text into a value, and writes it back."""

import math
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from components.state.spelling import quoted, read_number, write_number

Settings = dict[str, Any]

MAX_STUDENTS = 20
MAX_NUMBER_LENGTH = 64
SMALLEST = 1e-16


class BadValue(ValueError):
    """Its message names the key, the value and what is allowed."""


@dataclass(frozen=True, kw_only=True)
class Parameter:
    """Free text, and the base of the other kinds."""

    key: str
    name: str
    default: Any
    symbol: str = ""
    help: str = ""

    @property
    def plain_symbol(self) -> str:
        """Without subscript markup, for places that take only text."""
        return self.symbol.replace("_{", " ").replace("}", "")

    def read(self, text: str) -> Any:
        return text.strip()

    def write(self, value: Any) -> str:
        return str(value)

    def refuse(self, text: str, allowed: str) -> BadValue:
        return BadValue(f"{self.name} ({self.key}) must be {allowed}, not {quoted(text)}.")


@dataclass(frozen=True, kw_only=True)
class Choice(Parameter):
    options: Mapping[str, str]  # value → label

    def read(self, text: str) -> str:
        if (value := text.strip().lower()) not in self.options:
            raise self.refuse(text, f"one of {', '.join(filter(None, self.options))}")
        return value


@dataclass(frozen=True, kw_only=True)
class Switch(Parameter):
    def read(self, text: str) -> bool:
        word = text.strip().lower()
        if word not in ("on", "1", "true", "yes", "off", "0", "false", "no"):
            raise self.refuse(text, "on or off")
        return word in ("on", "1", "true", "yes")

    def write(self, value: bool) -> str:
        return "on" if value else "off"


@dataclass(frozen=True, kw_only=True)
class Number(Parameter):
    """Any value from `low` to `high` can be typed; the slider moves over `stops`."""

    low: float
    high: float
    stops: tuple[float, ...] = ()
    ticks: tuple[float, ...] = ()
    whole: bool = False
    follows: str = ""  # the key whose value this takes when a link leaves it out
    capped: bool = False  # it cannot exceed the key that it follows, and rides along at its end
    button: str = ""  # the label of a button that adds 1, for a seed

    def read(self, text: str) -> Any:
        value = read_number(text, whole=self.whole) if len(text) <= MAX_NUMBER_LENGTH else None
        endless = math.inf in self.stops[-1:]
        if value == math.inf and endless:
            return value
        if value is None or not self.low <= value <= self.high or (self.whole and value % 1):
            kind = "a whole number" if self.whole else "a number"
            span = f"from {write_number(self.low)} to {write_number(self.high)}"
            raise self.refuse(text, f"{kind} {span}{', or inf' if endless else ''}")
        if 0 < value < SMALLEST:
            raise self.refuse(text, f"0, or from {SMALLEST} to {write_number(self.high)}")
        return int(value) if self.whole else value

    def write(self, value: Any) -> str:
        return write_number(value)

    def position(self, value: float) -> int:
        """The slider's stop nearest to `value`."""
        above = min(bisect_left(self.stops, value), len(self.stops) - 1)
        closer_below = above > 0 and value - self.stops[above - 1] < self.stops[above] - value
        return above - closer_below


@dataclass(frozen=True, kw_only=True)
class PerStudent(Number):
    """A list with one number for each student. Here a comma always separates."""

    @classmethod
    def of(cls, number: Number, default: tuple[float, ...]) -> "PerStudent":
        fields: dict[str, Any] = {**vars(number), "default": default}
        return cls(**fields)

    def read(self, text: str) -> tuple[float, ...]:
        if text.count(",") >= MAX_STUDENTS:
            raise self.refuse(text, f"a list of 1 to {MAX_STUDENTS} numbers")
        return tuple(Number.read(self, item) for item in text.split(","))

    def write(self, value: tuple[float, ...]) -> str:
        return ",".join(map(write_number, value))


def evenly(low: float, high: float, step: float) -> tuple[float, ...]:
    return tuple(round(low + index * step, 10) for index in range(round((high - low) / step) + 1))


def by_ratio(low: float, high: float, *, whole: bool = False) -> tuple[float, ...]:
    """Round numbers that are about evenly spaced on a log scale."""
    leading = (
        10,
        11,
        12,
        13,
        15,
        16,
        18,
        20,
        22,
        25,
        27,
        30,
        33,
        36,
        40,
        45,
        50,
        55,
        60,
        70,
        80,
        90,
    )
    stops = (float(f"{digits}e{power}") for power in range(-12, 6) for digits in leading)
    return tuple(stop for stop in stops if low <= stop <= high and not (whole and stop % 1))
