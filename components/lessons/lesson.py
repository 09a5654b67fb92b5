"""A lesson, as format 1 of the lesson file holds it. Every later release must read these keys."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

FORMAT = 1
MAX_BYTES = 100_000
MAX_STEPS = 60
MAX_OTHER_LINKS = 4
# How a step's words name a value: {{ensemble}}, {{other.ensemble}}, or {{c%}} as a percentage.
QUOTE = re.compile(r"\{\{\s*(?:([\w-]+)\.)?([A-Za-z][\w-]*)\s*(%?)\s*}}")

Title = Annotated[str, Field(min_length=1, max_length=120, pattern=r"\S")]
Words = Annotated[str, Field(max_length=1000)]
Address = Annotated[str, Field(min_length=1, max_length=7000)]
Name = Annotated[str, Field(max_length=80)]


class LessonError(ValueError):
    """Its message names the step and the key, where there is one."""


@dataclass(frozen=True)
class LessonStep:
    __pydantic_config__ = ConfigDict(extra="forbid")

    title: Title
    link: Address  # a view and its query, such as "large-ensemble?c=0.3"
    says: Words = ""
    asks: Words = ""  # a prediction or, with `check`, an exercise
    answer: Words = ""
    check: Name = ""  # the readout that a typed answer is compared with
    within: Annotated[float, Field(ge=0, le=1e6, strict=True)] | None = None  # else 2% of it
    panel: Name = ""  # the plot to show large
    controls: Annotated[list[Name], Field(max_length=30)] | None = None  # only these
    action: Literal["", "play"] = ""
    minutes: Annotated[float, Field(ge=0, le=600, strict=True)] = 0
    # Other links by name, so that {{name.readout}} can quote them.
    compare: Annotated[dict[Name, Address], Field(max_length=MAX_OTHER_LINKS)] = field(
        default_factory=dict
    )

    def quotes(self) -> Iterator[tuple[str, str, str]]:
        """Each value that it names: under which key, of which other link if any, which readout."""
        for key in ("says", "asks", "answer"):
            for other, name, _ in QUOTE.findall(getattr(self, key)):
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


def in_step(number: int, key: str, problem: str) -> LessonError:
    return LessonError(f"Step {number}, {key}: {problem}")
