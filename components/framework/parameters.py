"""The kinds of parameter. Each reads a text into a value, and writes it back."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar, cast, overload

from components.framework.spelling import read_number, write_number
from components.text import quoted

MAX_STUDENTS = 20
MAX_NUMBER_LENGTH = 64
SMALLEST = 1e-16

T = TypeVar("T", covariant=True)
N = TypeVar("N", bound=float, covariant=True)
W = TypeVar("W", bound=str, covariant=True)


class BadValue(ValueError):
    """Its message names the key, the value and what is allowed."""


@dataclass(frozen=True)
class Values:
    """The values of some parameters, by query key."""

    by_key: Mapping[str, Any]


@dataclass(frozen=True)
class Renaming:
    """A control's name, help and options while the menu `key` has this `value`."""

    key: str
    value: str
    name: str
    help: str
    options: Sequence[tuple[str, str]] = ()  # of a menu: value, label


@dataclass(frozen=True, kw_only=True, eq=False)
class Parameter(Generic[T]):
    """One setting of a view: its query key, its control and its default. This kind is free text.

    It is declared as an attribute of a settings class. On the class that attribute is the
    parameter, as in `Settings.noise`, and on an instance it is the value, as in `s.noise`.
    """

    key: str
    name: str
    default: T
    symbol: str = ""  # x_{kl} is a subscript
    help: str = ""
    renaming: Renaming | None = None
    in_rail: bool = True  # otherwise the view offers its own way to change it

    @overload
    def __get__(self, settings: Values, owner: type) -> T: ...
    @overload
    def __get__(self, settings: object, owner: type) -> Self: ...
    def __get__(self, settings: object, owner: type) -> Any:
        return settings.by_key.get(self.key, self.default) if isinstance(settings, Values) else self

    @property
    def plain_symbol(self) -> str:
        """Without subscript markup, for places that take only text."""
        return self.symbol.replace("_{", " ").replace("}", "")

    def read(self, text: str) -> T:
        return cast(T, text.strip())

    def write(self, value: Any) -> str:
        return str(value)

    def shown(self, value: Any) -> str:
        """As its control shows the value."""
        return self.write(value)

    def named_at(self, settings: Values) -> Self:
        """With the words that its control has at these settings. It is for texts, not a key."""
        other = self.renaming
        applies = other and settings.by_key.get(other.key) == other.value
        return self._renamed(other) if other and applies else self

    def _renamed(self, other: Renaming) -> Self:
        return replace(self, name=other.name)

    def implied_by(self, text: str) -> Mapping[str, str]:
        return {}

    def is_default(self, value: object) -> bool:
        return value == self.default

    def refuse(self, text: str, allowed: str) -> BadValue:
        return BadValue(f"{self.name} ({self.key}) must be {allowed}, not {quoted(text)}.")


@dataclass(frozen=True, kw_only=True, eq=False)
class Choice(Parameter[W]):
    options: Mapping[str, str]  # value → label
    # By value: the texts that other keys get when it is chosen on the page, but not in a link.
    implies: Mapping[str, Mapping[str, str]] = field(default_factory=dict)

    def read(self, text: str) -> W:
        for value in self.options:
            if value.lower() == text.strip().lower():
                return cast(W, value)
        raise self.refuse(text, f"one of {', '.join(filter(None, self.options))}")

    def shown(self, value: str) -> str:
        return self.options[value]

    def _renamed(self, other: Renaming) -> Self:
        return replace(self, name=other.name, options=dict(other.options))

    def implied_by(self, text: str) -> Mapping[str, str]:
        return self.implies.get(text, {})


@dataclass(frozen=True, kw_only=True, eq=False)
class Name(Parameter[str]):
    """Free text in which case does not matter."""

    def read(self, text: str) -> str:
        return text.strip().lower()


@dataclass(frozen=True, kw_only=True, eq=False)
class Switch(Parameter[bool]):
    def read(self, text: str) -> bool:
        word = text.strip().lower()
        if word not in ("on", "1", "true", "yes", "off", "0", "false", "no"):
            raise self.refuse(text, "on or off")
        return word in ("on", "1", "true", "yes")

    def write(self, value: bool) -> str:
        return "on" if value else "off"


@dataclass(frozen=True, kw_only=True, eq=False)
class Number(Parameter[N]):
    """Any value from `low` to `high` can be typed; the slider moves over `stops`."""

    low: float
    high: float
    stops: tuple[float, ...] = ()
    whole: bool = False
    follows: str = ""  # the key whose value this takes when a link leaves it out
    cap: str = ""  # the key whose value it cannot exceed; with `follows`, it stays at that limit
    between: tuple[str, str] = ("", "")  # the keys at whose values its thumb stops, below and above
    button: str = ""  # the label of a button that adds 1, for a seed

    def read(self, text: str) -> N:
        value = read_number(text, whole=self.whole) if len(text) <= MAX_NUMBER_LENGTH else None
        endless = math.inf in self.stops[-1:]
        if value == math.inf and endless:
            return cast(N, value)
        if value is None or not self.low <= value <= self.high or (self.whole and value % 1):
            kind = "a whole number" if self.whole else "a number"
            span = f"from {write_number(self.low)} to {write_number(self.high)}"
            raise self.refuse(text, f"{kind} {span}{', or inf' if endless else ''}")
        if 0 < value < SMALLEST:
            raise self.refuse(text, f"0, or from {SMALLEST} to {write_number(self.high)}")
        return cast(N, int(value) if self.whole else value)

    def write(self, value: float) -> str:
        return write_number(value)


@dataclass(frozen=True, kw_only=True, eq=False)
class PerStudent(Parameter[tuple[float, ...]]):
    """A list with one number for each student. Here a comma always separates."""

    each: Number[float]
    brief: bool = False  # one value is written for students who are alike

    @classmethod
    def of(cls, each: Number[float], default: tuple[float, ...], brief: bool = False) -> Self:
        return cls(
            key=each.key,
            name=each.name,
            symbol=each.symbol,
            renaming=each.renaming,
            default=default,
            each=each,
            brief=brief,
        )

    def _renamed(self, other: Renaming) -> Self:
        return replace(self, name=other.name, each=self.each._renamed(other))

    def read(self, text: str) -> tuple[float, ...]:
        if text.count(",") >= MAX_STUDENTS:
            raise self.refuse(text, f"a list of 1 to {MAX_STUDENTS} numbers")
        return tuple(map(self.each.read, text.split(",")))

    def write(self, value: tuple[float, ...]) -> str:
        return ",".join(
            map(write_number, value[:1] if self.brief and len({*value}) == 1 else value)
        )

    def is_default(self, value: Any) -> bool:
        return self.write(value) == self.write(self.default)


@dataclass(frozen=True, kw_only=True, eq=False)
class Limit(Parameter[float | None]):
    """An end of a range, which is None where the view chooses it."""

    default: float | None = None
    signed: bool = False

    def read(self, text: str) -> float | None:
        if text.strip().lower() in ("", "auto"):
            return None
        value = read_number(text) if len(text) <= MAX_NUMBER_LENGTH else None
        size = abs(value) if value and self.signed else value
        if size is None or not (size == 0 or SMALLEST <= size <= 1e6):
            sign = ", of either sign" if self.signed else ""
            raise self.refuse(text, f"auto, 0, or a number from {SMALLEST} to 1,000,000{sign}")
        return value

    def write(self, value: float | None) -> str:
        return "auto" if value is None else write_number(value)


def evenly(low: float, high: float, step: float) -> tuple[float, ...]:
    return tuple(round(low + index * step, 10) for index in range(round((high - low) / step) + 1))


def by_ratio(low: float, high: float, *, whole: bool = False) -> tuple[float, ...]:
    """Round numbers that are about evenly spaced on a log scale."""
    leading = 10, 11, 12, 13, 15, 16, 18, 20, 22, 25, 27, 30, 33, 36, 40, 45, 50, 55, 60, 70, 80, 90
    stops = (float(f"{digits}e{power}") for power in range(-12, 6) for digits in leading)
    return tuple(stop for stop in stops if low <= stop <= high and not (whole and stop % 1))
