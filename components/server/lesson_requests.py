"""What /lessons asks for. A lecturer's draft lives in their browser, and is never stored here."""

from dataclasses import asdict
from functools import partial

from pydantic import TypeAdapter

from components.lessons.draft import Draft, draft_in
from components.lessons.file import checked, packed, read_lesson, write_lesson
from components.lessons.labels import with_labels
from components.lessons.lesson import (
    MAX_BYTES,
    MAX_OTHER_LINKS,
    MAX_STEPS,
    Lesson,
    LessonError,
    LessonStep,
    Title,
    Words,
)
from components.lessons.library import IN_LINK
from components.lessons.questions import digest
from components.lessons.review import review
from components.lessons.student_copy import student_copy
from components.marking.answer_key import answer_key
from components.server.lesson_steps import cached_values
from components.server.protocol import LessonReply, LessonRequest, ListedLesson, Listing
from components.server.services import Services
from components.server.workers import FILES

_QUESTIONS = {
    "": "prediction",
    "number": "exercise",
    "choice": "multiple choice",
    "text": "free text",
}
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
        case "student_copy":
            return _student_copy(services, request)
        case "answer_key":
            return _answer_key(services, request)
        case "review":
            compute = partial(cached_values, services, FILES)
            return LessonReply(review=review(request.step, compute, request.readouts))


def _listed(services: Services, name: str, in_link: str) -> ListedLesson:
    try:
        found = services.lessons.find(name, in_link)
    except LessonError as problem:
        return ListedLesson(name, name, problem=str(problem))
    steps = [(step.title, _kind(step)) for step in found.step]
    minutes = sum(step.minutes for step in found.step)
    is_checked = any(step.is_checked for step in found.step)
    return ListedLesson(
        name, found.title, found.about, minutes, steps, is_checked=is_checked, digest=digest(found)
    )


def _kind(step: LessonStep) -> str:
    asked = _QUESTIONS[step.answer_kind] if step.asks else ""
    return ", ".join(filter(None, ("" if step.link else "slide", asked)))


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
        return LessonReply(file=file, refusal=with_labels(too_large))


def _given(services: Services, request: LessonRequest) -> Lesson:
    """Always one that the asker has, or that "open" would give them whole."""
    if request.file is not None:
        return read_lesson(request.file)
    if request.name:
        return services.lessons.find(request.name, request.packed)
    return checked(asdict(request.draft))


def _is_draft(request: LessonRequest) -> bool:
    return request.file is None and not request.name


def _refused(request: LessonRequest, problem: LessonError) -> LessonReply:
    return LessonReply(refusal=with_labels(problem) if _is_draft(request) else str(problem))


def _answer_key(services: Services, request: LessonRequest) -> LessonReply:
    if _is_draft(request) and digest(request.draft.unchecked()) not in request.digests:
        return LessonReply()  # what is wrong with an unrelated draft does not matter here
    try:
        if digest(found := _given(services, request)) not in request.digests:
            return LessonReply()
        return LessonReply(key=answer_key(found, partial(cached_values, services, FILES)))
    except LessonError as problem:
        return _refused(request, problem)


def _student_copy(services: Services, request: LessonRequest) -> LessonReply:
    try:
        copy = student_copy(_given(services, request), partial(cached_values, services, FILES))
        return LessonReply(file=write_lesson(copy), packed=packed(copy))
    except LessonError as problem:
        return _refused(request, problem)
