"""The ways through the site: chapters, the row of a chapter's views, and the next question."""

from typing import Any
from urllib.parse import urlencode

from dash import get_relative_path
from dash.development.base_component import Component

from components.framework.view import S, View
from components.lessons.library import ALWAYS_BUILT_IN, BUILT_IN, LECTURE, read_file
from components.lessons.shown_step import short_address
from components.ui.elements import menu, site_link, tag, with_small_print
from components.views.catalog import (
    APPENDIX,
    CHAPTERS,
    HOME,
    LESSON_EDITOR,
    STORY,
    Chapter,
    chapter_of,
    view_after,
)


def header() -> Component:
    """A wide screen has a link to each chapter. A narrow one has a menu of all the views."""

    def links(chapters: list[Chapter]) -> Component:
        return tag("div", *map(_chapter_link, chapters))

    def entries(chapter: Chapter) -> Component:
        views = (_view_link(view, *with_small_print(view.label)) for view in chapter.views)
        return tag("div", tag("b", chapter.title), *views)

    return tag(
        "header.site",
        site_link("Ensemble Lab", "", "a.brand"),
        tag("nav.chapters", links(STORY), links(APPENDIX), aria_label="Chapters"),
        tag("nav.contents", menu("Menu", *map(entries, CHAPTERS)), aria_label="All views"),
    )


def _chapter_link(chapter: Chapter) -> Component:
    names = " ".join(view.name for view in chapter.views)
    return _view_link(chapter.views[0], chapter.title, title=chapter.summary, data_views=names)


def row_of_views(view: View[S]) -> Component:
    chapter = chapter_of(view)
    links = (
        _view_link(
            one,
            *with_small_print(one.label),
            title=one.question,
            aria_current="page" if one is view else None,
        )
        for one in chapter.views
    )
    return tag("nav.views", *links, aria_label=chapter.title)


def chapter_map() -> Component:
    def card(chapter: Chapter) -> Component:
        source = get_relative_path(f"/{preview_path(chapter.views[0])}")
        picture = tag("i", style=f"background-image: url({source})")  # fetched only once it shows
        words = tag("b", chapter.title), " ", tag("span", chapter.summary)
        return _view_link(chapter.views[0], picture, *words)

    onward = (chapter for chapter in STORY if HOME not in chapter.views)
    return tag("nav.chapter-map", *map(card, onward), aria_label="Map of the chapters")


def preview_path(view: View[S]) -> str:
    """Of the picture that stands for a view, from the site's root."""
    return f"previews/{view.name}.jpg"


def next_question(view: View[S], settings: S) -> Component | None:
    """A lesson has its own Next, and a slide or an embedded plot stands alone."""
    if view is LESSON_EDITOR and not settings.lesson:  # where a clicker also leads from here
        lecture = read_file(BUILT_IN[LECTURE])
        words = _promise("Next: the lecture", lecture.title)
        first_step = get_relative_path(f"/{short_address(ALWAYS_BUILT_IN + LECTURE, 1)}")
        return tag("div.next-question", tag("a", *words, href=first_step, rel="next"))
    if settings.mode or settings.lesson:
        return None
    onward = view_after(view)
    place = "Back to the beginning" if onward is HOME else f"Next: {chapter_of(onward).title}"
    return tag(
        "div.next-question",
        tag("p.lead-in", onward.lead_in) if chapter_of(view) in STORY else None,
        _view_link(onward, *_promise(place, onward.question), rel="next"),
    )


def _promise(place: str, question: str) -> list[Any]:
    return [tag("small", place), " ", tag("b", question)]


def _view_link(view: View[S], *content: Any, **attributes: Any) -> Component:
    """It opens the view on its point, and the user's changes follow it."""
    query = urlencode({p.key: p.write(value) for p, value in view.opens_with.items()})
    target = get_relative_path(f"/{view.name}?{query}".removesuffix("?"))
    return tag("a", *content, href=target, data_inherits="", **attributes)
