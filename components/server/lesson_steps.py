"""Which step of which lesson an address names."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode

from pydantic import TypeAdapter

from components.framework.links import MAX_LINK_LENGTH
from components.framework.old_links import upgraded
from components.framework.parameters import BadValue
from components.framework.settings import BaseSettings
from components.lessons.lesson import Lesson, LessonError
from components.lessons.shown_step import ShownStep, full_link, show_step
from components.server.services import Services, to_json
from components.server.workers import LESSON_VALUES
from components.views.catalog import view_at

_SHOWN = TypeAdapter(ShownStep)


@dataclass(frozen=True)
class Destination:
    path: str
    query: str
    step: ShownStep | None = None
    problem: str = ""  # with the lesson; the view still opens


def destination(services: Services, path: str, query: str, packed: str) -> Destination:
    """An address with a lesson and no settings leads to the step's own view and settings."""
    texts = dict(parse_qsl(query[:MAX_LINK_LENGTH].removeprefix("?")))
    view, name = view_at(path), BaseSettings.lesson.read(texts.get("lesson", ""))
    if not (view and name):
        return Destination(path, query)
    try:
        lesson = services.lessons.find(name, packed)
        number = _step_number(texts.get("step", "1"), lesson)
        given = upgraded(view, texts) if path else texts
        # A view that has no settings needs none in its address.
        if view.own and given.keys().isdisjoint(view.own):
            path, own = full_link(name, lesson, number)
            query = f"{own}&{urlencode(texts)}"
        return Destination(path, query, _shown(services, name, lesson, number))
    except LessonError as problem:
        return Destination(path, query, problem=str(problem))


def _step_number(text: str, lesson: Lesson) -> int:
    with suppress(BadValue):
        if (number := BaseSettings.step.read(text)) <= len(lesson.step):
            return number
    raise LessonError(str(BaseSettings.step.refuse(text, f"from 1 to {len(lesson.step)}")))


def _shown(services: Services, name: str, lesson: Lesson, number: int) -> ShownStep:
    key = hashlib.sha256(ascii((name, lesson, number)).encode()).digest()
    words = services.background.run_long(
        key, lambda: to_json(show_step(name, lesson, number)), LESSON_VALUES
    )
    return _SHOWN.validate_json(words)
