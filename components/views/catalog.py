"""Every view, in reading order and in its chapter."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any
from urllib.parse import parse_qsl

from components.framework.links import MAX_LINK_LENGTH
from components.framework.view import NARRATION, Messages, Notice, View
from components.text import listed


@dataclass(frozen=True)
class Chapter:
    title: str
    summary: str
    views: Sequence[View[Any]]


def _views_in(*folders: str) -> list[View[Any]]:
    return [import_module(f"components.views.{folder}").VIEW for folder in folders]


STORY = [
    Chapter("The idea", "Why an average beats its students.", _views_in("start", "bias_variance")),
    Chapter(
        "Hiding data",
        "Why students who each see less can know more together.",
        _views_in(
            "large_ensemble",
            "learning_noise",
            "landscape",
            "learning_curves",
            "simulator",
            "derivation",
        ),
    ),
    Chapter("Weights", "Whom to trust when students differ.", _views_in("weights", "two_groups")),
    Chapter(
        "Votes and doubt",
        "What a majority knows, and how sure it may be.",
        _views_in("vote", "uncertainty"),
    ),
    Chapter(
        "Networks",
        "How a random start makes networks disagree.",
        _views_in("networks", "xor", "width"),
    ),
    Chapter("Trees", "Random forests, and boosting.", _views_in("forests", "boosting")),
    Chapter(
        "Your turn",
        "Your own questions, ensemble, data and models.",
        _views_in("explore", "builder", "data", "blend"),
    ),
]
APPENDIX = [
    Chapter("Teach", "Lessons to give, and an editor for your own.", _views_in("lessons")),
    Chapter("Reference", "The words, and the papers’ claims.", _views_in("glossary", "claims")),
]
CHAPTERS = [*STORY, *APPENDIX]
VIEWS = {view.name: view for chapter in CHAPTERS for view in chapter.views}
HOME = STORY[0].views[0]
LESSON_EDITOR = VIEWS["lessons"]  # where a lesson ends, and where a view is added as a step
(SLIDE,) = _views_in("slide")  # only a lesson leads there, so no list has it


def chapter_of(view: View[Any]) -> Chapter:
    return next(chapter for chapter in CHAPTERS if view in chapter.views)


def view_after(view: View[Any]) -> View[Any]:
    """The story's last view, and the appendix, lead back to its first."""
    story = [one for chapter in STORY for one in chapter.views]
    return dict(zip((one.name for one in story), story[1:], strict=False)).get(view.name, story[0])


def view_at(path: str) -> View[Any] | None:
    name = path.strip("/") or HOME.name
    return SLIDE if name == SLIDE.name else VIEWS.get(name)


def query_on_arrival(view: View[Any], query: str) -> str:
    """A link without settings begins the view's story, if it has one. It draws the same plot."""
    keys = {key for key, _ in parse_qsl(query[:MAX_LINK_LENGTH].removeprefix("?"))}
    if NARRATION not in view.side or keys & view.parameters.keys():
        return query
    return "&".join([query, *(f"{p.key}={p.write(value)}" for p, value in view.opens_with.items())])


def keys_of_other_views(view: View[Any], query: str) -> Messages:
    """Other unknown keys, such as a mail program's, pass without a word."""
    keys = (key.strip() for key, _ in parse_qsl(query[:MAX_LINK_LENGTH].removeprefix("?")))
    owners = {key: [f"/{v.name}" for v in VIEWS.values() if key in v.own] for key in keys}
    return {
        key: Notice(
            f"This view has no setting {key}, so it was left out. It works on {listed(at, 4)}."
        )
        for key, at in owners.items()
        if at and key not in view.parameters
    }
