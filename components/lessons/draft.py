"""A lesson that is being written. It has format 1's keys, and may break any of its other rules."""

from dataclasses import asdict, dataclass, field, replace
from typing import Annotated

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from components.lessons.file import check_markup, checked, percentage_in, table_in
from components.lessons.labels import step_label, with_labels
from components.lessons.lesson import MAX_STEPS, Lesson, LessonError, LessonStep
from components.text import shortened

Typed = Annotated[float, Field(strict=True, allow_inf_nan=False)] | str  # text if it is no number

_STAND_IN = LessonStep("Unfinished step", "start")


@dataclass(frozen=True)
class DraftStep:
    __pydantic_config__ = ConfigDict(extra="forbid")

    title: str = ""
    link: str = ""
    markdown: bool = False
    says: str = ""
    asks: str = ""
    takes: str = ""
    choices: list[str] = field(default_factory=list)
    correct: int | None = None
    answer: str = ""
    check: str = ""
    expected: Typed | None = None
    within: Typed | None = None
    within_percent: Typed | None = None
    show_plot: bool = False
    hide_readouts: bool | None = None
    panel: str = ""
    controls: list[str] | None = None
    action: str = ""
    minutes: Typed = 0
    compare: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # The editor has one box for the allowed difference, and a file has two keys.
        if self.within_percent is None and percentage_in(self.within) is not None:
            object.__setattr__(self, "within_percent", self.within)
            object.__setattr__(self, "within", None)
        if (share := percentage_in(self.within_percent)) is not None:
            object.__setattr__(self, "within_percent", share)

    def unchecked(self) -> LessonStep:
        return LessonStep(**asdict(self))

    def problem(self) -> dict[str, str]:
        """The first that would keep it from opening, by its key and in the editor's words."""
        try:
            checked({"title": _STAND_IN.title, "step": [asdict(self)]})
        except LessonError as problem:
            return dict([problem.in_editor])
        return {}


@dataclass(frozen=True)
class Draft:
    __pydantic_config__ = ConfigDict(extra="forbid")

    title: str = ""
    about: str = ""
    step: list[DraftStep] = field(default_factory=list)

    @classmethod
    def of(cls, lesson: Lesson) -> "Draft":
        return cls(lesson.title, lesson.about, [DraftStep(**asdict(one)) for one in lesson.step])

    def unchecked(self) -> Lesson:
        return Lesson(self.title, [step.unchecked() for step in self.step], self.about)

    def problem(self) -> str:
        """With its title, its description or its number of steps."""
        steps = [asdict(_STAND_IN)] * max(1, len(self.step))
        try:
            checked({"title": self.title, "about": self.about, "step": steps})
        except LessonError as problem:
            return with_labels(problem)
        return ""

    def previewed(self) -> Lesson:
        """The lesson itself if nothing is wrong. Otherwise a step says what is wrong with it."""
        check_markup(self.unchecked().step[:MAX_STEPS])
        lesson = replace(self.unchecked(), step=[_previewed(one) for one in self.step[:MAX_STEPS]])
        return replace(lesson, title="Unfinished lesson", about="") if self.problem() else lesson


def _previewed(step: DraftStep) -> LessonStep:
    for key, text in step.problem().items():
        link = _STAND_IN.link if DraftStep(_STAND_IN.title, step.link).problem() else step.link
        says = shortened(
            f"Mend this in the editor. {step_label(key)}: {text}".replace("{{", "{ {"), 500
        )
        return replace(_STAND_IN, link=link, says=says)
    return step.unchecked()


_DRAFT = TypeAdapter(Draft)


def draft_in(content: bytes) -> Draft | None:
    """A refused file, if the editor can hold all that it says."""
    try:
        draft = _DRAFT.validate_python(table_in(content))
    except (LessonError, ValidationError):
        return None
    return draft if len(draft.step) <= 2 * MAX_STEPS else None
