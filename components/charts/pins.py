"""A pin keeps the curves of other settings on the same axes."""

from functools import lru_cache

from components.charts.styles import style_of
from components.model.links import from_pin
from components.model.parameters import Number, PerStudent
from components.model.results import Result, Series
from components.model.view import S, View
from components.text import given


@lru_cache(maxsize=32)  # a pin stays put while the sliders move
def pinned_curves(view: View[S], pin: str) -> tuple[S, list[Series]]:
    settings = from_pin(view, pin)[0]
    return settings, pinnable(view.compute(settings))


def pinnable(result: Result) -> list[Series]:
    # A family's crowd of thin lines would hide the live ones.
    single = (one for one in result.series if not (one.decoration or one.member))
    return [one for one in single if one.outline is not None or style_of(one.name).pinnable]


def pin_label(view: View[S], now: S, then: S) -> str:
    """Names what differs, such as "Pinned: λ = 0.05"."""
    differences = []
    for parameter in (p for p in view.own.values() if now[p] != then[p]):
        symbol, value = parameter.plain_symbol or parameter.name, then[parameter]
        if isinstance(parameter, PerStudent):
            differences.append(f"other {symbol}")
        else:
            rounded = isinstance(parameter, Number) and isinstance(value, float)
            differences.append(f"{symbol} = {given(value) if rounded else parameter.write(value)}")
    more = ", …" if len(differences) > 3 else ""
    return f"Pinned: {', '.join(differences[:3]) or 'these settings'}{more}"
