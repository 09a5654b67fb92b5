"""Link ⇄ settings. A bad value gets a message and leaves the other settings alone."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl, quote

from components.framework.old_links import upgraded
from components.framework.parameters import BadValue, Choice, Number, Parameter, Values
from components.framework.point_edits import PointEdits
from components.framework.settings import BaseSettings
from components.framework.view import Messages, Notice, Refusal, S, View, refusals
from components.text import listed, quoted

MAX_LINK_LENGTH = 8000
MAX_PINS = 4
HIDEABLE = ("heading", "sentence")


def from_link(view: View[S], query: str) -> tuple[S, Messages]:
    """Keys that the view does not know are ignored."""
    if len(query) > MAX_LINK_LENGTH:
        too_long = f"The link has {len(query):,} characters; the limit is {MAX_LINK_LENGTH:,}."
        return view.defaults, {"link": too_long}
    pairs = parse_qsl(query.removeprefix("?"), keep_blank_values=True)
    return _from_texts(view, {key.strip(): text for key, text in pairs})


def from_pin(view: View[S], pin: str) -> tuple[S, Messages]:
    """A pin is a link inside the link, with only the view's own keys."""
    texts = {key: text for key, text in parse_qsl(pin[:MAX_LINK_LENGTH]) if key in view.own}
    if not texts:
        return view.defaults, {"pin": f"pin must hold a query, not {quoted(pin)}."}
    return _from_texts(view, texts)


def _from_texts(view: View[S], texts: Mapping[str, str]) -> tuple[S, Messages]:
    return changed(view, view.defaults, upgraded(view, texts), fresh=True)


def changed(
    view: View[S], previous: S, texts: Mapping[str, str], *, fresh: bool = False
) -> tuple[S, Messages]:
    """`previous`, which must be valid, with each of `texts` that is acceptable."""
    given: dict[str, Any] = {}
    messages: Messages = {}
    wanted = Values({**previous.by_key, **texts})  # for the names of the controls
    for key, text in texts.items():
        if key in view.parameters:
            try:
                given[key] = _read(view, key, text, wanted)
            except BadValue as problem:
                messages[key] = str(problem)
    notices = _sort_ranges(view, given) if fresh else {}

    while True:
        settings = replace(previous, by_key={**previous.by_key, **given})
        settings, notes = (
            view.complete(settings, previous, given) if view.complete else (settings, {})
        )
        settings, capped = _follow(view, settings, previous, given, fresh)
        notes |= capped
        refusal = _too_few_points(view, settings) or (view.check(settings) if view.check else None)
        if refusal is None:
            for key in messages:  # the range that is allowed now, not the widest
                if isinstance(p := view.parameters[key], Number) and p.cap:
                    notes[key] = _beyond_cap(p, texts[key], settings)
            return settings, messages | notes | notices
        altered = [key for key, value in given.items() if value != previous.by_key[key]]
        cause = next((p.key for p in refusal.causes if p.key in altered), altered[-1])
        refused = view.parameters[cause].named_at(settings)
        named = f"{refused.name} ({cause})"
        text = refused.shown(given[cause]) if isinstance(refused, Choice) else texts[cause]
        messages[cause] = f"{quoted(text)} is refused for {named}: {refusal.reason}"
        implied = {k for k, new in settings.by_key.items() if new != previous.by_key[k]} - {*given}
        messages[cause] += _advice(refusal, {cause, *implied}, settings)
        del given[cause]


def _sort_ranges(view: View[S], given: dict[str, Any]) -> Messages:
    """Swap, in `given`, the ends of each range that a link has the wrong way round."""
    notices: Messages = {}
    values = {**view.defaults.by_key, **given}
    for low, parameter in view.own.items():
        high = parameter.between[1] if isinstance(parameter, Number) else ""
        if high and values[low] > values[high]:
            given[low], given[high] = values[high], values[low]
            ends = " and ".join(f"{key} = {parameter.write(given[key])}" for key in (low, high))
            notices[low] = Notice(f"The link has {low} above {high}. The view shows {ends}.")
    return notices


def _advice(refusal: Refusal, wanted: Collection[str], settings: Values) -> str:
    """A way out that leaves alone the refused setting, and those that it implies."""
    for changes in refusal.ways_out:
        if all(p.key not in wanted for p in changes):
            named = ((p.named_at(settings), value) for p, value in changes.items())
            steps = [f"“{p.name}” to {p.shown(value)}" for p, value in named]
            return f" First set {listed(steps)}."
    return ""


def edits_of(view: View[S]) -> PointEdits | None:
    """The parameter that holds the edits, in a view whose points can be edited."""
    return next((p for p in view.own.values() if isinstance(p, PointEdits)), None)


def _too_few_points(view: View[S], settings: S) -> Refusal | None:
    edits = edits_of(view)
    if not edits or not (reason := edits.shortage(settings.by_key)):
        return None
    return Refusal([edits, edits.drawn] if isinstance(edits.drawn, Number) else [edits], reason)


def _read(view: View[S], key: str, text: str, wanted: Values) -> object:
    """Also checks the values that refer to the view's other parameters, or to its parts."""
    parameter = view.parameters[key]
    value = parameter.named_at(wanted).read(text)
    if parameter is view.settings.pin:
        if len(pins := view.settings({key: value}).pins) > MAX_PINS:
            raise BadValue(f"A view holds at most {MAX_PINS} pins. Pin, under ⋯, takes them away.")
        if len(pins) > 1 and len(quote(value, errors="replace")) > MAX_LINK_LENGTH - 2500:
            raise BadValue(f"Another pin would take the link past {MAX_LINK_LENGTH:,} characters.")
        if problems := [text for pin in pins for text in refusals(from_pin(view, pin)[1])]:
            raise BadValue(f"The pin is unusable. {' '.join(problems)}")
    if parameter is view.settings.controls:
        allowed = ["all", "none", *view.own]
        if unknown := view.settings({key: value}).picked_controls - {*allowed}:
            raise BadValue(
                f"controls must list some of {', '.join(allowed)}, not {quoted(min(unknown))}."
            )
    if parameter is view.settings.panel and value and value not in view.panels:
        if not view.panels:
            raise BadValue(f"panel cannot be {quoted(text)}, since this view has no plots.")
        raise BadValue(f"panel must be one of {', '.join(view.panels)}, not {quoted(text)}.")
    if parameter is view.settings.hide and (
        unknown := view.settings({key: value}).hidden_parts - {*HIDEABLE}
    ):
        raise BadValue(f"hide must list some of {', '.join(HIDEABLE)}, not {quoted(min(unknown))}.")
    return value


def _follow(
    view: View[S], settings: S, previous: S, given: Collection[str], fresh: bool
) -> tuple[S, Messages]:
    """Settle the parameters that follow another, or cannot exceed it."""
    messages: Messages = {}
    now, before = settings.by_key, previous.by_key
    for key, p in view.own.items():
        if not (isinstance(p, Number) and (leader := p.follows or p.cap)):
            continue
        was_at_cap = p.cap and before[key] == before[leader]
        follows = p.follows and key not in given and (fresh or was_at_cap)
        if follows or (p.cap and now[key] > now[leader]):
            settings = settings.updated({p: now[leader]})
            if key in given:
                problem = _beyond_cap(p, str(now[key]), settings)
                messages[key] = problem if p.follows else Notice(problem)
    return settings, messages


def _beyond_cap(parameter: Number[float], text: str, settings: BaseSettings) -> str:
    most = settings.by_key[parameter.cap]
    span = f"a whole number from {parameter.low:g} to {most}, the value of {parameter.cap}"
    return str(parameter.refuse(text, span))


def students_left(pin: str, size: int) -> list[int]:
    """Which of a pin's students have not been removed since, by their numbers in the pin."""
    left = list(range(1, size + 1))
    for key, number in parse_qsl(pin):
        if key == "removed" and number in map(str, range(1, len(left) + 1)):
            del left[int(number) - 1]
    return left


def to_texts(view: View[S], settings: S, keys: Iterable[str]) -> dict[str, str]:
    return {key: _spelt(view.parameters[key], settings.by_key[key])[0] for key in keys}


def to_link(view: View[S], settings: S, keys: Iterable[str] | None = None) -> str:
    """The query: the first controls always, the rest where they differ from their defaults."""
    pairs, values = [], settings.by_key
    for key in view.parameters if keys is None else keys:
        parameter = view.parameters[key]
        follows = parameter.follows if isinstance(parameter, Number) else ""
        usual = values[key] == values[follows] if follows else parameter.is_default(values[key])
        if not usual or (not follows and parameter in view.controls):
            pairs.append(f"{key}={_spelt(parameter, values[key])[1]}")
    return "&".join(pairs)


@lru_cache(maxsize=256)  # a reply spells its settings several times, and one of them has changed
def _spelt(parameter: Parameter[Any], value: Hashable) -> tuple[str, str]:
    """For a control, and for a link."""
    text = parameter.write(value)
    return text, quote(text, safe=",", errors="replace")
