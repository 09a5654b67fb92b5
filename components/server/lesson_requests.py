"""What /lessons asks for. A lecturer's draft lives in their browser, and is never stored here."""

from functools import partial

from pydantic import TypeAdapter

from components.lessons.draft import Draft, draft_in
from components.lessons.file import packed, read_lesson, write_lesson
from components.lessons.lesson import (
    MAX_BYTES,
    MAX_OTHER_LINKS,
    MAX_STEPS,
    LessonError,
    Title,
    Words,
)
from components.lessons.library import BUILT_IN, IN_LINK
from components.lessons.review import review
from components.server.lesson_steps import cached_readouts
from components.server.protocol import LessonReply, LessonRequest, ListedLesson, Listing
from components.server.services import Services
from components.server.workers import FILES

_LIMITS = (
    f"A lesson can have {MAX_STEPS} steps and {MAX_BYTES:,} bytes. A title can have "
    f"{TypeAdapter(Title).json_schema()['maxLength']} characters and any other text "
    f"{TypeAdapter(Words).json_schema()['maxLength']:,}, and a step can compare with "
    f"{MAX_OTHER_LINKS} other links."
)


def lesson(services: Services, request: LessonRequest) -> LessonReply:
    match request.task:
        case "list":
            names = [IN_LINK] if request.packed else [*services.lessons.files()]
            lessons = [_listed(services, name, request.packed) for name in names]
            return LessonReply(Listing(lessons, _LIMITS, MAX_BYTES))
        case "open":
            return _opened(services, request)
        case "write":
            return _written(request.draft)
        case "review":
            computed = partial(cached_readouts, services, FILES)
            return LessonReply(review=review(request.step, computed, request.readouts))


def _listed(services: Services, name: str, in_link: str) -> ListedLesson:
    try:
        found = services.lessons.find(name, in_link)
    except LessonError as problem:
        return ListedLesson(name, name, problem=str(problem))
    steps = [
        (step.title, "exercise" if step.check else "prediction" if step.asks else "")
        for step in found.step
    ]
    minutes = sum(step.minutes for step in found.step)
    return ListedLesson(name, found.title, name in BUILT_IN, found.about, minutes, steps)


def _opened(services: Services, request: LessonRequest) -> LessonReply:
    try:
        if request.file is None:
            found = services.lessons.find(request.name, request.packed)
        else:
            found = read_lesson(request.file)
    except LessonError as problem:
        return LessonReply(draft=draft_in(request.file or b""), refusal=str(problem))
    return LessonReply(draft=Draft.of(found), file=write_lesson(found))


def _written(draft: Draft) -> LessonReply:
    file = write_lesson(draft.unchecked())
    try:
        return LessonReply(file=file, packed=packed(draft.previewed()), refusal=draft.problem())
    except LessonError as too_large:
        return LessonReply(file=file, refusal=str(too_large))
