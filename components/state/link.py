"""Link ⇄ settings. A bad value gets a message and leaves the other settings alone."""

from collections.abc import Iterable, Mapping
from urllib.parse import parse_qsl, quote

from components.contract import View
from components.state.kinds import BadValue, Number, Settings
from components.state.spelling import quoted

MAX_LINK_LENGTH = 8000

Messages = dict[str, str]  # by key


def from_link(view: View, query: str) -> tuple[Settings, Messages]:
    """Keys that the view does not know are ignored."""
    if len(query) > MAX_LINK_LENGTH:
        too_long = f"The link has {len(query):,} characters; the limit is {MAX_LINK_LENGTH:,}."
        return dict(view.defaults), {"link": too_long}
    pairs = parse_qsl(query.removeprefix("?"), keep_blank_values=True)
    return changed(
        view, dict(view.defaults), {key.strip(): text for key, text in pairs}, fresh=True
    )


def changed(
    view: View, previous: Settings, texts: Mapping[str, str], *, fresh: bool = False
) -> tuple[Settings, Messages]:
    """`previous`, which must be valid, with each of `texts` that is acceptable."""
    given: Settings = {}
    messages: Messages = {}
    for key, text in texts.items():
        if key in view.parameters:
            try:
                given[key] = view.parameters[key].read(text)
            except BadValue as problem:
                messages[key] = str(problem)
    for key, problem_text in _misfits(view, given).items():
        messages[key] = problem_text
        del given[key]

    while True:
        settings = previous | given
        notes = _follow(view, settings, previous, given, fresh)
        notes |= view.tidy(settings, previous, given.keys()) if view.tidy else {}
        refusal = view.check(settings) if view.check else None
        if refusal is None:
            return settings, messages | notes
        cause = next(key for key in refusal.keys if given.get(key, previous[key]) != previous[key])
        messages[cause] = f"{cause} = {quoted(texts[cause])} is refused: {refusal.reason}"
        del given[cause]


def _follow(
    view: View, settings: Settings, previous: Settings, given: Settings, fresh: bool
) -> Messages:
    """Settle the parameters that follow another."""
    messages = {}
    for key, parameter in view.own.items():
        if not (isinstance(parameter, Number) and (leader := parameter.follows)):
            continue
        if key not in given and (fresh or (parameter.capped and previous[key] == previous[leader])):
            settings[key] = settings[leader]
        elif parameter.capped and settings[key] > settings[leader]:
            if key in given:
                span = f"from {parameter.low:g} to {settings[leader]}, the value of {leader}"
                messages[key] = str(parameter.refuse(str(given[key]), span))
            settings[key] = settings[leader]
    return messages


def _misfits(view: View, given: Settings) -> Messages:
    """Check the two values that refer to the view's other parameters."""
    messages = {}
    if given.get("pin") and (problems := pinned(view, given["pin"])[1]):
        messages["pin"] = f"The pin is unusable. {' '.join(problems.values())}"
    if unknown := set(listed(given.get("controls", ""))) - {*view.own, "all", "none"}:
        allowed = ", ".join(["all", "none", *view.own])
        messages["controls"] = f"controls must list some of {allowed}, not {quoted(min(unknown))}."
    return messages


def pinned(view: View, pin: str) -> tuple[Settings, Messages]:
    """A pin is a link inside the link, with only the view's own keys."""
    texts = {key: text for key, text in parse_qsl(pin[:MAX_LINK_LENGTH]) if key in view.own}
    if not texts:
        return dict(view.defaults), {"pin": f"pin must hold a query, not {quoted(pin)}."}
    return changed(view, dict(view.defaults), texts, fresh=True)


def listed(text: str) -> list[str]:
    return [key.strip() for key in text.split(",") if key.strip()]


def to_texts(view: View, settings: Settings, keys: Iterable[str]) -> dict[str, str]:
    return {key: view.parameters[key].write(settings[key]) for key in keys}


def to_link(view: View, settings: Settings, keys: Iterable[str] | None = None) -> str:
    """The query: the first controls always, the rest where they differ from their defaults."""
    always = {parameter.key for parameter in view.controls}
    pairs = []
    for key in view.parameters if keys is None else keys:
        parameter = view.parameters[key]
        follows = parameter.follows if isinstance(parameter, Number) else ""
        usual = settings[follows] if follows else parameter.default
        if settings[key] != usual or (key in always and not follows):
            pairs.append(
                f"{key}={quote(parameter.write(settings[key]), safe=',', errors='replace')}"
            )
    return "&".join(pairs)
