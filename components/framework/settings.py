"""The base of every view's settings."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from components.framework.parameters import Choice, Name, Number, Parameter, Switch, T, Values

Changes = Mapping[Parameter[Any], Any]  # parameters and their new values


@dataclass(frozen=True)
class BaseSettings(Values):
    """How any view is presented; none of these changes a result. A view adds its own."""

    # What the browser holds beside the link and sends with each update. It cannot be trusted.
    attachment: object = None

    log_y = Switch(key="logy", name="Log y axis", default=False)
    fit_axes = Switch(key="fit", name="Fit axes", default=False)
    mode = Choice(
        key="mode", name="Mode", default="", options=dict.fromkeys(("", "present", "embed"), "")
    )
    controls = Parameter(key="controls", name="Controls", default="all")
    panel = Parameter(key="panel", name="Panel", default="")
    hide = Parameter(key="hide", name="Hidden parts", default="")
    pin = Parameter(key="pin", name="Pin", default="")
    lesson = Name(key="lesson", name="Lesson", default="")
    step = Number(key="step", name="Lesson step", default=1, low=1, high=99, whole=True)

    def __getitem__(self, parameter: Parameter[T]) -> T:
        """The value of a parameter that is only known at run time."""
        return parameter.__get__(self, type(self))

    def updated(self, changes: Changes) -> Self:
        """A copy with other values, which are not checked."""
        return replace(self, by_key={**self.by_key, **{p.key: new for p, new in changes.items()}})

    @property
    def unused(self) -> tuple[str, ...]:
        """The keys that have no effect now in any view. `Result.unused` has a view's own."""
        return ()

    @property
    def pins(self) -> list[str]:
        return self.pin.split("|") if self.pin else []

    @property
    def picked_controls(self) -> set[str]:
        return _names_in(self.controls)

    @property
    def hidden_parts(self) -> set[str]:
        return _names_in(self.hide)


def _names_in(text: str) -> set[str]:
    return {name.strip() for name in text.split(",")} - {""}


AXES_AND_PIN = (BaseSettings.log_y, BaseSettings.fit_axes, BaseSettings.pin)


def declared_in(settings: type[BaseSettings]) -> list[Parameter[Any]]:
    """The parameters that this class declares itself."""
    return [value for value in vars(settings).values() if isinstance(value, Parameter)]
