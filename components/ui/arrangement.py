"""Which of a view's parts a page shows, and where."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeGuard

from components.framework.view import NARRATION, THUMBNAILS, Panel, S, Section, Slot, View


@dataclass(frozen=True)
class Arrangement:
    main: Panel | None
    side: Sequence[Panel | Slot]
    sections: Sequence[Section]
    unseen: Sequence[Slot] = ()  # left out, but the view's script expects to find them
    alone: bool = False  # one plot fills the screen
    topic: str = ""  # the one that shows at first
    above: Panel | None = None


def arrange(view: View[S], settings: S) -> Arrangement:
    """A chosen panel takes the main place, and the view's own main plot stands beside it."""
    main = view.panels.get(settings.panel, view.main)
    side = [item for item in view.side if item not in (main, NARRATION)]
    if view.main and main != view.main:
        rest = [item for item in side if item != THUMBNAILS and not _is_scripted(item)]
        side = [*filter(_is_scripted, side), view.main, *rest]  # a form stays at the top
    projected = settings.mode == "present" and settings.lesson
    if main and (projected or (settings.mode == "embed" and settings.panel)):
        items = [*side, *(item for section in view.sections for item in section.items)]
        unseen = [item for item in items if _is_scripted(item)]
        beside = [item for item in side if projected and item == THUMBNAILS]
        return Arrangement(main, beside, (), unseen, alone=True)
    sections = [
        replace(section, items=[item for item in section.items if item != main])
        for section in view.sections
    ]
    topics = {one.topic: main in one.items for one in view.sections if one.topic}
    topic = max(topics, key=topics.__getitem__, default="")  # the chosen panel's, or the first
    raised = (item for item in side if isinstance(item, Panel) and item.above)
    above = next(raised, None) if main == view.main else None
    side = [item for item in side if item != above]
    return Arrangement(main, side, [one for one in sections if one.items], topic=topic, above=above)


def _is_scripted(item: str | Panel | Slot) -> TypeGuard[Slot]:
    return isinstance(item, Slot) and item.scripted
