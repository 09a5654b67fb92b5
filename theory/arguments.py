"""Declare an argument of a class once, as a field with its type, check and default."""

from collections.abc import Callable
from dataclasses import MISSING, dataclass, field
from functools import partial
from typing import Any, Literal, Protocol, TypeVar, dataclass_transform

T = TypeVar("T")
Given = TypeVar("Given", contravariant=True)
Stored = TypeVar("Stored", covariant=True)


class Checked(Protocol[Given, Stored]):
    """Tells a type checker that an argument is passed as `Given`, and read back as `Stored`."""

    def __get__(self, instance: object, owner: type) -> Stored: ...

    def __set__(self, instance: object, value: Given) -> None: ...


def argument(
    check: Callable[..., object],
    *,
    default: object = MISSING,
    axes: Literal["sweep", "students"] | None = None,
    **limits: object,
) -> Any:
    """A field that stores `check(name, value, **limits)`.

    With `axes="sweep"` all axes of an array are a sweep. With `axes="students"` the last one runs
    over the students. Without `axes` the argument cannot be swept.
    """
    return field(default=default, metadata={"check": partial(check, **limits), "axes": axes})


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(argument, field))
def with_arguments(cls: type[T]) -> type[T]:
    """A frozen dataclass, whose signature shows `Given` in place of `Checked[Given, Stored]`."""
    made = dataclass(frozen=True, eq=False)(cls)
    shown = made.__init__.__annotations__
    for name, written in cls.__annotations__.items():
        if written.startswith("Checked["):
            shown[name] = written.removeprefix("Checked[").partition(",")[0]
    return made
