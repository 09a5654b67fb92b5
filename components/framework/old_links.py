"""Rewrite a stored link's old form into today's. Nothing else knows of those forms."""

from collections.abc import Callable, Mapping
from typing import Any

from components.framework.parameters import BadValue, PerStudent
from components.framework.view import View


def upgraded(view: View[Any], texts: Mapping[str, str]) -> dict[str, str]:
    """The same settings, for a link whose path names `view`."""
    texts = dict(texts)
    # A list whose students are alike may be one number with a decimal comma, as in features=0,5.
    for key, text in texts.items():
        p = view.own.get(key)
        if isinstance(p, PerStudent) and p.brief and not _reads(p.read, text):
            texts[key] = text.replace(",", ".") if _reads(p.each.read, text) else text
    # With these two lessons, no settings means the view's defaults. Stating one of them says so.
    lesson = view.settings.lesson.read(texts.get("lesson", ""))
    if lesson in ("quick", "tour") and view.own and texts.keys().isdisjoint(view.own):
        first = next(iter(view.own.values()))
        texts[first.key] = first.write(first.default)
    return texts


def _reads(read: Callable[[str], object], text: str) -> bool:
    try:
        read(text)
    except BadValue:
        return False
    return True
