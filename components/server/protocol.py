"""What the browser and the server say to each other, over seven channels.

`make protocol` writes these types out for the browser, as `assets/scripts/protocol.d.ts`.
"""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Base64Bytes, Field

from components.charts.scenes import Scene
from components.framework.editing import Student
from components.framework.intents import Intent
from components.framework.links import MAX_LINK_LENGTH, MAX_PINS
from components.framework.parameters import MAX_STUDENTS, BadValue
from components.framework.remembered import Amendments, InheritedSetting
from components.framework.view import Messages, Progress
from components.lessons.draft import Draft, DraftStep
from components.lessons.lesson import MAX_BYTES as MAX_LESSON_BYTES
from components.lessons.review import Review
from components.lessons.shown_step import ShownStep
from components.marking.answer_key import AnswerKey
from components.marking.handed_in import Refused
from components.server.differences import Change
from components.table_import.questions import Question, TableOptions
from components.ui.controls import Control
from components.ui.snapshot import Snapshot
from theory.tabular import MAX_MODELS

MAX_INTENTS = 32
MAX_STOPS_AHEAD = 32
MAX_REMEMBERED = 64
MAX_PROGRESS_LENGTH = 900_000  # base64 characters


@dataclass(frozen=True)
class State(Snapshot):
    """A snapshot, and what the user's edits add to it."""

    own_link: str  # without how it is presented
    hidden_students: Sequence[Student]
    messages: Messages
    amendments: Amendments  # to the user's changes, which the browser remembers


@dataclass(frozen=True)
class OpenRequest:
    path: str
    query: str
    # Only "inherit" alters the settings. A "link" is one of the site's that names its own, and an
    # "address" was typed, shared, reloaded or in the history.
    via: Literal["inherit", "link", "address"] = "address"
    remembered: Annotated[
        dict[str, Annotated[str, Field(max_length=MAX_LINK_LENGTH)]],
        Field(max_length=MAX_REMEMBERED),
    ] = field(default_factory=dict)
    packed_lesson: Annotated[str, Field(max_length=2 * MAX_LESSON_BYTES)] = ""  # after the #


@dataclass(frozen=True)
class ViewInfo:
    name: str
    script: str
    controls: Mapping[str, Control]
    timeline: str  # the key that Play moves
    main: str  # the panel


@dataclass(frozen=True)
class OpenReply:
    layout: Any  # Dash components
    title: str
    view: ViewInfo | None = None  # None if there is no such page
    state: State | None = None
    inherited: Sequence[InheritedSetting] = ()
    lesson: ShownStep | None = None


@dataclass(frozen=True)
class UpdateRequest:
    """Its reply is the `State` after the intents."""

    view: str
    link: str
    intents: Annotated[
        list[Annotated[Intent, Field(discriminator="type")]], Field(max_length=MAX_INTENTS)
    ]
    hidden_students: Annotated[list[dict[str, str]], Field(max_length=MAX_STUDENTS)]
    attachment: Any = None


@dataclass(frozen=True)
class AheadRequest:
    """For the `State` at each of some stops of one slider, the most urgent first."""

    view: str
    link: str
    hidden_students: Annotated[list[dict[str, str]], Field(max_length=MAX_STUDENTS)]
    key: str
    stops: Annotated[list[str], Field(max_length=MAX_STOPS_AHEAD)]
    student: int | None = None


@dataclass(frozen=True)
class AheadReply:
    """As many as the server could spare the time for, each as its differences from the last."""

    snapshots: Sequence[Sequence[Change]]


@dataclass(frozen=True)
class PackedProgress:
    position: Annotated[int, Field(ge=0, le=1_000_000)]
    single: bool  # the precision
    data: Annotated[str, Field(max_length=MAX_PROGRESS_LENGTH)]  # empty for one of a crowd

    @classmethod
    def of(cls, progress: Progress) -> "PackedProgress":
        single = progress.values.dtype == np.float32
        data = base64.b64encode(progress.values.astype("<f4" if single else "<f8").tobytes())
        return cls(progress.position, single, data.decode())

    def unpacked(self) -> Progress:
        try:
            values = np.frombuffer(base64.b64decode(self.data), "<f4" if self.single else "<f8")
        except ValueError:
            raise BadValue("The request’s progress is not an array in base64.") from None
        if not np.isfinite(values).all() or float(np.abs(values).max(initial=0)) > 1e100:
            raise BadValue("The request’s progress holds numbers out of range.")
        return Progress(self.position, values)


@dataclass(frozen=True)
class WorkRequest:
    view: str
    link: str
    job: str
    pinned: Annotated[int, Field(ge=0, le=MAX_PINS)] = 0
    progress: PackedProgress | None = None


@dataclass(frozen=True)
class WorkReply:
    scene: Scene
    progress: PackedProgress | None
    done: bool


@dataclass(frozen=True)
class TableFile:
    file: str  # in base64
    filename: str


@dataclass(frozen=True)
class TableSource(TableOptions):
    """A table, and how to read it."""

    file: str | None = None  # in base64; None for the sample
    filename: str = ""
    more_files: Annotated[Sequence[TableFile], Field(max_length=MAX_MODELS)] = ()  # of a blend


@dataclass(frozen=True)
class TableRequest:
    link: str
    task: Literal["read", "check", "curves", "apply"]
    holds: Literal["forecast", "blend"] = "forecast"  # inputs and a target, or predictions
    source: TableSource | None = None  # "curves" needs only the attachment
    new_rows: TableSource | None = None  # to apply a blend to
    attachment: Any = None


@dataclass(frozen=True)
class TableColumn:
    name: str
    kind: str
    can_be_target: bool
    numeric: bool
    cells: Sequence[str]  # the first few, as they were read; empty where missing


@dataclass(frozen=True)
class TableReading:
    target: str
    inputs: Sequence[str]
    columns: Sequence[TableColumn]
    rows: Sequence[int]  # the numbers that those cells' rows have in the file
    header_row: int
    sheet: str
    gaps: Sequence[str]  # the usual codes for a missing value that occur in it
    description: str
    notes: Sequence[str]


@dataclass(frozen=True)
class TableReply:
    reading: TableReading | None = None
    attachment: Any = None  # the forecast's summary, for updates to draw from
    is_sample: bool = False  # then the server has that summary, and updates need not send it
    sheets: Sequence[str] = ()
    scene: Scene | None = None  # of a check or a blend
    csv: str = ""
    note: str = ""  # on a CSV of blended rows
    refusal: str = ""
    questions: Sequence[Question] = ()  # if there are any, they are why it is refused
    ordered: bool = False  # its rows are in time order, so a check takes the forecast's place


@dataclass(frozen=True)
class LessonRequest:
    """To list a link's lesson or the site's, open one, write a draft's file, or review a step.

    A student's copy or an answer key is made of the file, the named lesson, or else the draft.
    """

    task: Literal["list", "open", "write", "review", "student_copy", "answer_key"]
    name: str = ""  # of one of the site's lessons
    packed: Annotated[str, Field(max_length=2 * MAX_LESSON_BYTES)] = ""  # a link's lesson
    file: Base64Bytes | None = None
    draft: Draft = field(default_factory=Draft)
    step: DraftStep = field(default_factory=DraftStep)
    readouts: bool = False  # list them even if the step names none, which can be slow
    digests: Sequence[str] = ()  # a lesson that has none of these gives no answer key


@dataclass(frozen=True)
class ListedLesson:
    name: str
    title: str
    about: str = ""
    minutes: float = 0
    steps: Sequence[tuple[str, str]] = ()  # the title, and if it is a slide or asks something
    problem: str = ""  # why its file cannot be opened
    is_checked: bool = False  # it has answers that can be scored
    digest: str = ""


@dataclass(frozen=True)
class Listing:
    lessons: Sequence[ListedLesson]
    limits: str  # in words
    most_bytes: int


@dataclass(frozen=True)
class LessonReply:
    listing: Listing | None = None
    draft: Draft | None = None  # beside a refusal, if the editor could mend the file
    file: str = ""
    packed: str = ""  # with a stand-in for whatever is unfinished, so that the rest can be seen
    review: Review | None = None
    key: AnswerKey | None = None
    refusal: str = ""  # of a draft, only what is wrong beyond its steps


@dataclass(frozen=True)
class HandedFile:
    name: Annotated[str, Field(max_length=1000)]
    content: Base64Bytes = b""
    problem: Annotated[str, Field(max_length=200)] = ""  # why the page has left the content out


@dataclass(frozen=True)
class MarksRequest:
    """Without a key, it asks which lessons the sheets name."""

    files: Annotated[list[HandedFile], Field(fail_fast=True)]
    key: AnswerKey | None = None


@dataclass(frozen=True)
class MarkedRow:
    name: str
    score: int
    marks: Sequence[int | None]
    note: str


@dataclass(frozen=True)
class MarksReply:
    named: Sequence[tuple[str, str]] = ()  # each digest and its lesson's title, the commonest first
    lessons: Sequence[str] = ()  # the files that are lessons
    rows: Sequence[MarkedRow] = ()
    refused: Sequence[Refused] = ()
    warnings: Sequence[str] = ()
    summary: str = ""
    csv: str = ""
    refusal: str = ""  # of all the files together
