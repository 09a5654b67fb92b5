"""A lesson, as format 1 of the lesson file holds it. Every later release must read these keys."""

import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import ConfigDict, Field

FORMAT = 1
MAX_BYTES = 100_000
MAX_STEPS = 60
MAX_OTHER_LINKS = 4
MAX_CHOICES = 8
MAX_WORDS = 1000  # characters in a text
# How a step's words name a value: {{ensemble}}, {{other.ensemble}}, or {{c%}} as a percentage.
QUOTE = re.compile(r"\{\{\s*(?:([\w-]+)\.)?([A-Za-z][\w-]*)\s*(%?)\s*}}")

Title = Annotated[str, Field(min_length=1, max_length=120, pattern=r"\S")]
Words = Annotated[str, Field(max_length=MAX_WORDS)]
Choice = Annotated[str, Field(min_length=1, max_length=300, pattern=r"\S")]
Address = Annotated[str, Field(max_length=7000)]
OtherAddress = Annotated[Address, Field(min_length=1)]
Name = Annotated[str, Field(max_length=80)]
Switch = Annotated[bool, Field(strict=True)]
AnswerKind = Literal["", "number", "choice", "text"]  # none for a plain prediction


class Problem(NamedTuple):
    key: str
    text: str


class LessonError(ValueError):
    """Its message names the step and the key, where there is one."""

    def __init__(self, message: str, in_editor: Problem | None = None, step: int = 0) -> None:
        super().__init__(message)
        self.step = step  # its number, if the problem lies in one
        # For an author who sees fields and no keys. Its key says which field is meant.
        self.in_editor = in_editor or Problem("", message)


@dataclass(frozen=True)
class LessonStep:
    __pydantic_config__ = ConfigDict(extra="forbid")

    title: Title
    link: Address = ""  # a view and its query, such as "large-ensemble?c=0.3"; a slide has none
    markdown: Switch = False  # for says, asks, choices and answer, which are otherwise plain
    says: Words = ""
    asks: Words = ""  # a prediction, unless the keys below let the student answer
    takes: Literal["", "number", "text"] = ""  # a box for an answer, even with nothing to check
    choices: Annotated[list[Choice], Field(max_length=MAX_CHOICES)] = field(default_factory=list)
    correct: Annotated[int, Field(ge=1, strict=True)] | None = None  # the first choice is 1
    answer: Words = ""
    check: Name = ""  # the readout that a typed answer is compared with
    expected: Annotated[float, Field(strict=True, allow_inf_nan=False)] | None = None  # or this
    within: Annotated[float, Field(ge=0, le=1e6, strict=True)] | None = None
    within_percent: Annotated[float, Field(ge=0, le=100, strict=True)] | None = None  # else 2
    show_plot: Switch = False  # before the reveal; a question for a number always shows it
    hide_readouts: Switch | None = None  # until the reveal; else only if they give the answer away
    panel: Name = ""  # the plot to show large
    controls: Annotated[list[Name], Field(max_length=30)] | None = None  # only these
    action: Literal["", "play"] = ""
    minutes: Annotated[float, Field(ge=0, le=600, strict=True)] = 0
    # Other links by name, so that {{name.readout}} can quote them.
    compare: Annotated[dict[Name, OtherAddress], Field(max_length=MAX_OTHER_LINKS)] = field(
        default_factory=dict
    )

    @property
    def answer_kind(self) -> AnswerKind:
        if self.choices:
            return "choice"
        return "number" if self.check or self.expected is not None else self.takes

    @property
    def is_checked(self) -> bool:
        """Whether an answer to it can be scored."""
        return bool(self.check) or self.expected is not None or self.correct is not None

    def given(self) -> dict[str, Any]:
        """The keys that a file needs for it."""
        unset = asdict(LessonStep(""))
        return {key: value for key, value in asdict(self).items() if value != unset[key]}

    def texts(self) -> list[tuple[str, str]]:
        """Those that can quote values and be Markdown, each with its key."""
        texts = [(key, getattr(self, key)) for key in ("says", "asks", "answer")]
        return [*texts, *(("choices", choice) for choice in self.choices)]

    def quotes(self) -> Iterator[tuple[str, str, str]]:
        """Each value that it names: under which key, of which other link if any, which readout."""
        for key, text in self.texts():
            for other, name, _ in QUOTE.findall(text):
                yield key, other, name
        if self.check:
            other, _, name = self.check.strip("{ }").rpartition(".")
            yield "check", other, name


@dataclass(frozen=True)
class Lesson:
    __pydantic_config__ = ConfigDict(extra="forbid")

    title: Title
    step: Annotated[list[LessonStep], Field(min_length=1, max_length=MAX_STEPS)]
    about: Words = ""


def in_step(number: int, key: str, problem: str, in_editor: Problem | None = None) -> LessonError:
    """A problem that names other keys, or TOML, needs other words `in_editor`."""
    message = f"Step {number}, {key}: {problem}"
    return LessonError(message, in_editor or Problem(key, problem), number)
