"""What a view declares. The shell turns this into a page, a link, pins and exports."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from components.results import Result
from components.state.kinds import Parameter, Settings
from components.state.parameters import PRESENTATION

# (panel, series) → (x, y), or (x, y, z) for a map
Curves = dict[tuple[str, str], tuple[ArrayLike, ...]]
# (panel, series) → x, and one row of y for each trial
Samples = dict[tuple[str, str], tuple[ArrayLike, NDArray[np.float64]]]


@dataclass(frozen=True)
class Carry:
    """A job's progress. The browser holds it between requests, so it may be anything."""

    position: int  # trials or epochs done
    values: NDArray[np.floating]


@dataclass(frozen=True)
class Step:
    result: Result
    carry: Carry | None = None
    done: bool = True


@dataclass(frozen=True)
class Job:
    """Slow work, in short steps that the browser chains."""

    name: str
    advance: Callable[[Settings, Carry | None], Step]
    ignores: Collection[str] = ()  # keys that do not change its result
    redraws_for: Collection[str] = ()  # keys that change its result but leave its carry valid
    switch: str = ""  # the key that turns it off
    essential: bool = False  # it draws the view itself, not markers over it
    pinnable: bool = False  # it draws lines, so it also runs for a pin
    shown_in: str = ""  # if set, it waits until this panel scrolls into view


@dataclass(frozen=True)
class Trials:
    samples: Callable[[Settings, int, int], Samples]  # of settings, the first trial and a count
    seconds: Callable[[Settings], float]  # a rough cost of one trial


@dataclass(frozen=True)
class Recipe:
    """`curves` and `samples` use only NumPy and the public API: a script is their source."""

    curves: Callable[[Settings], Curves]
    markers: Trials | None = None


@dataclass(frozen=True)
class Refusal:
    """Why settings do not go together. `keys` lists all that matter, the likeliest cause first."""

    keys: Sequence[str]
    reason: str


@dataclass(frozen=True)
class Panel:
    id: str
    title: str


@dataclass(frozen=True)
class Slot:
    """A place for a result's blocks."""

    id: str


@dataclass(frozen=True)
class Section:
    """Strings are paragraphs. Neighbouring panels share a row."""

    heading: str
    items: Sequence[str | Panel | Slot]


@dataclass(frozen=True, eq=False, kw_only=True)
class View:
    name: str  # its path, without the slash
    label: str  # in the navigation
    question: str
    compute: Callable[[Settings], Result]
    main: Panel | None = None
    side: Sequence[Panel | Slot] = ()
    sections: Sequence[Section] = ()
    controls: Sequence[Parameter] = ()
    more: Mapping[str, Sequence[Parameter]] = field(default_factory=dict)  # by heading
    presets: Mapping[str, Settings] = field(default_factory=dict)  # differences from the defaults
    jobs: Sequence[Job] = ()
    recipe: Recipe | None = None
    # Completes new settings in place, given the previous ones and the keys that were set.
    tidy: Callable[[Settings, Settings, Collection[str]], dict[str, str]] | None = None
    check: Callable[[Settings], Refusal | None] | None = None
    timeline: bool = False  # it plays through `epoch`, up to `epochs`
    script: str = ""  # a browser module that only this view needs
    exports: bool = True
    pins: bool = True

    @cached_property
    def own(self) -> dict[str, Parameter]:
        groups = (self.controls, *self.more.values())
        return {parameter.key: parameter for group in groups for parameter in group}

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        return self.own | {parameter.key: parameter for parameter in PRESENTATION}

    @cached_property
    def simulation_keys(self) -> set[str]:
        """These say how the model is measured, not what it is, so presets leave them alone."""
        return {parameter.key for parameter in self.more.get("Simulation", ())}

    @cached_property
    def defaults(self) -> Mapping[str, Any]:
        return {key: parameter.default for key, parameter in self.parameters.items()}
