"""A pin keeps the curves of other settings on the same axes."""

from functools import lru_cache

from components.charts.traces import can_be_pinned
from components.compute.words import given
from components.contract import View
from components.results import Result, Series
from components.state.kinds import Settings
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
            if isinstance(then[key], tuple):
                differences.append(f"other {symbol}")
            else:
                text = given(then[key]) if type(then[key]) is float else parameter.write(then[key])
                differences.append(f"{symbol} = {text}")
    more = ", …" if len(differences) > 3 else ""
    return f"Pinned: {', '.join(differences[:3]) or 'these settings'}{more}"
