"""The ways through the story: the header's menus, and the next question at the end of a view."""

from typing import Any
from urllib.parse import urlencode

from dash import get_relative_path
from dash.development.base_component import Component

from components.framework.view import S, View
from components.lessons.library import BUILT_IN, read_file
from components.lessons.shown_step import short_address
from components.ui.elements import button, site_link, tag
from components.views.catalog import (
    APPENDIX,
    CHAPTERS,
    HOME,
    LESSON_EDITOR,
    STORY,
    Chapter,
    view_after,
)


def header() -> Component:
    """A wide screen has a button for each chapter. A narrow one has one that opens them all."""
    return tag(
        "header.site",
        site_link("Ensemble Lab", "", "a.brand"),
        button("Menu", "menu", aria_expanded="false", aria_controls="contents"),
        tag("nav", *map(_menu, CHAPTERS), id="contents", aria_label="Views"),
    )


def _menu(chapter: Chapter) -> Component:
    number = CHAPTERS.index(chapter) + 1
    title = [tag("span.number", str(number)) if chapter in STORY else None, " ", chapter.title]
    entries = (
        tag("li", _view_link(view, tag("b", view.question), " ", tag("span", view.label)))
        for view in chapter.views
    )
    return tag(
        "div.chapter" if chapter in STORY else "div.chapter.appendix",
        tag(
            "button",
            *title,
            type="button",
            data_action="menu",
            aria_expanded="false",
            aria_controls=f"chapter-{number}",
        ),
        tag(
            "div.entries",
            tag("p.chapter-title", *title),
            tag("p.summary", chapter.summary),
            tag("ul", *entries),
            id=f"chapter-{number}",
        ),
    )


def next_question(view: View[S], settings: S) -> Component | None:
    """A lesson has its own Next, and a slide or an embedded plot stands alone."""
    if view is LESSON_EDITOR and not settings.lesson:  # where a clicker also leads from here
        lecture = read_file(BUILT_IN["tour"])
        words = _card("Next", lecture.title, f"Step 1 · {lecture.step[0].title}")
        first_step = get_relative_path(f"/{short_address('tour', 1)}")
        return tag("div.next-question", tag("a", *words, href=first_step, rel="next"))
    if settings.mode or settings.lesson:
        return None
    onward = view_after(view)
    chapter = next(chapter for chapter in STORY if onward in chapter.views)
    starts_over = onward is HOME
    words = _card(
        "Back to the beginning" if starts_over else "Next question",
        onward.question,
        f"{chapter.title} · {onward.label}",
    )
    in_story = view not in APPENDIX.views
    behind = (_view_link(one, one.label) for one in APPENDIX.views if one.name != view.name)
    return tag(
        "div.next-question",
        tag("p.lead-in", onward.lead_in) if in_story else None,
        _view_link(onward, *words, rel="next"),
        tag("p.behind", "Behind the story:", *behind) if starts_over else None,
    )


def _card(kind: str, question: str, place: str) -> list[Any]:
    return [tag("small", kind), " ", tag("b", question), " ", tag("span", place)]


def _view_link(view: View[S], *content: Any, **attributes: Any) -> Component:
    """It opens the view on its point, and the user's changes follow it."""
    query = urlencode({p.key: p.write(value) for p, value in view.opens_with.items()})
    target = get_relative_path(f"/{view.name}?{query}".removesuffix("?"))
    return tag("a", *content, href=target, data_inherits="", **attributes)
