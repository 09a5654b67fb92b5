"""A pin keeps the curves of other settings on the same axes."""

from functools import lru_cache

from components.charts.traces import can_be_pinned
from components.contract import View
from components.results import Result, Series
from components.state.kinds import Number, Settings
from components.state.link import pinned


@lru_cache(maxsize=32)  # a pin stays put while the sliders move
def pinned_curves(view: View, pin: str) -> tuple[Settings, list[Series]]:
    settings = pinned(view, pin)[0]
    return settings, pinnable(view.compute(settings))


def pinnable(result: Result) -> list[Series]:
    return [series for series in result.series if can_be_pinned(series)]


def pin_label(view: View, now: Settings, then: Settings) -> str:
    """Names what differs, such as "Pinned: λ = 0.05"."""
    differences = []
    for key, parameter in view.own.items():
        if now[key] != then[key]:
            symbol = parameter.plain_symbol or parameter.name
            text = parameter.write(then[key])
            text = text.replace("inf", "∞") if isinstance(parameter, Number) else text
            differences.append(f"{symbol} = {text[:14]}{'…' if len(text) > 14 else ''}")
    more = ", …" if len(differences) > 3 else ""
    return f"Pinned: {', '.join(differences[:3]) or 'these settings'}{more}"
