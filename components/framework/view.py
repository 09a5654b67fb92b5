"""What a view declares. The rest of the dashboard turns this into a page, a link and exports."""

import math
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from components.calculations.tables import Curves, Samples
from components.framework.parameters import Number, Parameter, PerStudent
from components.framework.point_edits import PointEdits
from components.framework.results import Result
from components.framework.settings import BaseSettings, Changes, declared_in

S = TypeVar("S", bound=BaseSettings)

Messages = dict[str, str]  # by query key
STATUS = "simulation"  # the slot under the main plot


class Notice(str):
    """A message about a link that still draws, so that exports and pins accept it."""


def refusals(messages: Messages) -> list[str]:
    return [text for text in messages.values() if not isinstance(text, Notice)]


def explanation_parts(text: str) -> list[tuple[str, str, str]]:
    """In turn: plain words, and then words that name a series with that series."""
    return re.findall(r"([^[]*)(?:\[(.+?)\]\((.+?)\))?", text)


class ViewError(Exception):
    """A mistake in a view's code. Its message names what is missing."""


@dataclass(frozen=True)
class Progress:
    """How far a job has come. The browser holds it between requests, so it may be anything."""

    position: int  # trials or epochs done
    values: NDArray[np.floating]


@dataclass(frozen=True)
class Step:
    drawing: Result | Callable[[], Result]  # a function, if it is costly: many steps are never seen
    progress: Progress | None = None
    done: bool = True

    @cached_property
    def result(self) -> Result:
        return self.drawing() if callable(self.drawing) else self.drawing


@dataclass(frozen=True)
class Job(Generic[S]):
    """Slow work, in short steps that the browser chains."""

    name: str
    advance: Callable[[S, Progress | None], Step]
    seconds: Callable[[S], float]  # a rough cost of the whole, on one core
    first_seconds: Callable[[S], float] = lambda _: math.inf  # a quick first step goes first
    ignores: Collection[Parameter[Any]] = ()  # these do not change its result
    redraws_for: Collection[Parameter[Any]] = ()  # these change its result, but not its progress
    cursor: Callable[[S], str] = lambda _: ""  # one more key to ignore, if the user picks the axis
    switch: Parameter[bool] | None = None  # turns it off
    until: Number[int] | None = None  # the position to stop at, which Play moves up to its cap
    essential: bool = False  # it draws the view itself, not markers over it
    always_offline: bool = False  # an offline file has it at every position, whatever it costs
    pinnable: bool = False  # it draws lines, so it also runs for a pin
    shown_in: Collection[str] = ()  # if set, it waits until one of these panels scrolls into view


@dataclass(frozen=True)
class Calculation(Generic[S]):
    """The functions that compute a view's numbers. The exports in Python repeat their text."""

    curves: Callable[..., Curves]  # of the settings' ensemble, and the `options` as keywords
    samples: Callable[..., Samples] | None = None  # of it, N, the trials, the seed and its options
    seconds: Callable[[S], float] = lambda _: 0  # a rough cost of one trial
    options: Callable[[S], Mapping[str, object]] = lambda _: {}
    sample_options: Callable[[S], Mapping[str, object]] = lambda _: {}
    # The variables that the paragraph of `curves` for "Copy as Python" takes from before it.
    copy_options: Callable[[S], Mapping[str, object]] = lambda _: {}
    panel: str = ""  # the only plot that it computes, if the main plot is not one of the theory


@dataclass(frozen=True)
class Refusal:
    """Why settings do not go together. `causes` lists all that matter, the likeliest first."""

    causes: Sequence[Parameter[Any]]
    reason: str
    ways_out: Sequence[Changes] = ()  # each would be enough; the first that fits is advised


@dataclass(frozen=True)
class Roster:
    """For a view with a list of students: their number, and the one that is singled out."""

    size: Number[int]
    chosen: Number[int]  # counted from 1


@dataclass(frozen=True)
class Panel:
    id: str
    title: str
    above: bool = False  # one panel of a view's `side` may stand above its main plot instead


@dataclass(frozen=True)
class Slot:
    """A place for a result's blocks."""

    id: str
    scripted: bool = False  # the view's own script fills it instead


CHAPTER_MAP = Slot("chapters", scripted=True)  # a picture for each chapter, which the page draws
# Slots that the page places itself, when a view lists them in its `side`.
NARRATION = Slot("story")  # above the controls
PRESETS = Slot("presets")  # the questions to try, which otherwise end the rail
THUMBNAILS = Slot("members")  # they work on the view's own main plot, and stay beside it


@dataclass(frozen=True)
class Section:
    """Strings are paragraphs. Neighbouring panels share a row."""

    heading: str
    items: Sequence[str | Panel | Slot]
    folded: bool = False  # closed until its heading is pressed; `Job.shown_in` waits for that
    topic: str = ""  # its label in a row of neighbouring topics, of which one shows at a time


@dataclass(frozen=True, eq=False, kw_only=True)
class View(Generic[S]):
    name: str  # its path, without the slash
    label: str  # in its chapter's row; a figure's number in brackets becomes small print
    question: str
    explanation: str = ""  # beside the plot; in [these words](series), they take its colour
    lead_in: str = ""  # the line that leads to it, at the end of the view before
    settings: type[S]
    # Query keys by subject. A user's changes to them follow to the other views of that subject.
    shares: Mapping[str, Collection[str]] = field(default_factory=dict)
    compute: Callable[[S], Result]
    seconds: Callable[[S], float] = lambda _: 0.005  # a rough cost of that
    # What it costs beyond that while the slider with this key moves, if that defeats a cache.
    uncached_seconds: Callable[[S, str], float] = lambda *_: 0
    main: Panel | None = None
    side: Sequence[Panel | Slot] = ()
    sections: Sequence[Section] = ()
    # Only a parameter with a control is in the link; the others keep their defaults.
    controls: Sequence[Parameter[Any]] = ()
    more: Mapping[str, Sequence[Parameter[Any]]] = field(default_factory=dict)  # by heading
    # By their questions, which can end in small print: their differences from the defaults.
    presets: Mapping[str, Changes] = field(default_factory=dict)
    opens_with: Changes = field(default_factory=dict)  # in the navigation's link to it
    outside_presets: Collection[Parameter[Any]] = ()  # how the model is measured, not what it is
    # For `Run`. One that is named "reset" says what Reset sets in place of the defaults.
    commands: Mapping[str, Callable[[S], Changes]] = field(default_factory=dict)
    jobs: Sequence[Job[S]] = ()
    calculation: Calculation[S] | None = None
    # Makes new settings consistent, given the previous ones and the keys that were set.
    complete: Callable[[S, S, Collection[str]], tuple[S, Messages]] | None = None
    check: Callable[[S], Refusal | None] | None = None
    exports: bool = True  # and pins; both need the link to hold all that is drawn

    @cached_property
    def folder(self) -> str:
        return f"components/views/{self.name.replace('-', '_')}"

    @cached_property
    def script(self) -> str:
        """The path of `script.js` in its folder, if it has one. The page calls its `start`."""
        path = f"{self.folder}/script.js"
        return path if (Path(__file__).parents[2] / path).exists() else ""

    @cached_property
    def own(self) -> dict[str, Parameter[Any]]:
        groups = (self.controls, *self.more.values())
        return {parameter.key: parameter for group in groups for parameter in group}

    @cached_property
    def parameters(self) -> dict[str, Parameter[Any]]:
        return self.own | {parameter.key: parameter for parameter in declared_in(BaseSettings)}

    @cached_property
    def panels(self) -> dict[str, Panel]:
        items = (self.main, *self.side, *(item for one in self.sections for item in one.items))
        return {item.id: item for item in items if isinstance(item, Panel)}

    @cached_property
    def timeline(self) -> Number[int] | None:
        return next((job.until for job in self.jobs if job.until), None)

    @cached_property
    def student_lists(self) -> list[PerStudent]:
        return [parameter for parameter in self.own.values() if isinstance(parameter, PerStudent)]

    @cached_property
    def roster(self) -> Roster | None:
        """Beside lists of students, a number that ends at another is the chosen one of them."""
        numbers = {key: p for key, p in self.own.items() if isinstance(p, Number)}
        chosen = next((p for p in numbers.values() if p.cap), None)
        return Roster(numbers[chosen.cap], chosen) if self.student_lists and chosen else None

    @cached_property
    def shared_names(self) -> dict[str, str]:
        """By query key, a name that is the same on every view where the key means the same."""
        pairs = ((subject, key) for subject, keys in self.shares.items() for key in keys)
        return {key: f"{subject}.{key}" for subject, key in pairs if key in self.own}

    @cached_property
    def more_is_open(self) -> bool:
        """Where the first controls are nearly all menus, the other sliders show at once."""
        return sum(isinstance(p, Number) for p in self.controls) < 2

    @cached_property
    def defaults(self) -> S:
        return self.settings({key: parameter.default for key, parameter in self.parameters.items()})

    def preset(self, name: str) -> Changes:
        """Every value that the preset sets. Without a name, the defaults.

        Points that can be edited are the user's, so they stay, with all that they were drawn with.
        """
        edits = [p for p in self.own.values() if isinstance(p, PointEdits)]
        kept = {*self.outside_presets, *edits, *(p for one in edits for p in one.drawn_with)}
        usual = {p: p.default for p in self.own.values() if p not in kept}
        return usual | dict(self.presets[name] if name else {})

    @cached_property
    def _preset_values(self) -> dict[str, list[tuple[Parameter[Any], Any]]]:
        """With a preset's own changes first, since those most often rule it out."""
        return {
            name: list({**self.presets.get(name, {}), **self.preset(name)}.items())
            for name in [*self.presets, ""]
        }

    def preset_in_use(self, settings: S) -> str | None:
        for name, wanted in self._preset_values.items():
            if all(
                p.is_default(settings[p]) if v == p.default else settings[p] == v for p, v in wanted
            ):
                return name
        return None
