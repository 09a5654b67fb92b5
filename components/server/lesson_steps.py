"""Which step of which lesson an address names."""

import json
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import parse_qsl, urlencode

from components.framework.links import MAX_LINK_LENGTH, to_link
from components.framework.old_links import upgraded
from components.framework.parameters import BadValue
from components.framework.settings import BaseSettings
from components.framework.view import View
from components.lessons.lesson import Lesson, LessonError
from components.lessons.readouts import ViewValues, values_key, view_values
from components.lessons.shown_step import ShownStep, pages_of, show_step, step_settings
from components.server.services import Services
from components.server.workers import LESSON_VALUES, Limit
from components.views.catalog import LESSON_EDITOR, SLIDE, view_at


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
    if view is SLIDE:  # which is nothing without its step
        path = LESSON_EDITOR.name
    if not (view and name):
        return Destination(path, query)
    try:
        lesson = services.lessons.find(name, packed)
        number = _step_number(texts.get("step", "1"), lesson)
        given = upgraded(view, texts) if path else texts
        # A view that has no settings needs none in its address.
        if (view.own or view is SLIDE) and given.keys().isdisjoint(view.own):
            view, settings = step_settings(name, lesson, number)
            path, query = view.name, f"{to_link(view, settings)}&{urlencode(texts)}"
        step = show_step(name, lesson, number, partial(cached_values, services, LESSON_VALUES))
        return Destination(path, query, step)
    except LessonError as problem:
        return Destination(path, query, problem=str(problem))


def _step_number(text: str, lesson: Lesson) -> int:
    with suppress(BadValue):
        if (number := BaseSettings.step.read(text)) <= len(pages_of(lesson)):
            return number
    raise LessonError(str(BaseSettings.step.refuse(text, f"from 1 to {len(lesson.step)}")))


def cached_values(
    services: Services, limit: Limit, view: View[Any], settings: BaseSettings
) -> ViewValues:
    """By link, so that other words for a step do not train its networks again."""
    key = values_key(view, settings)
    # Python's own JSON keeps infinity, which a readout may be.
    text = services.background.run_long(
        key, lambda: json.dumps(view_values(view, settings)).encode(), limit
    )
    return ViewValues(*json.loads(text))
