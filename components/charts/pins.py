"""A pin keeps the curves of other settings, wherever the axes still mean the same."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from components.charts.styles import style_of
from components.framework.links import from_pin, students_left
from components.framework.parameters import Choice, Number, PerStudent
from components.framework.point_edits import PointEdits
from components.framework.results import Axis, Frame, Result, Series
from components.framework.view import S, View
from components.text import counted, given


@dataclass(frozen=True)
class PinnedSeries:
    """A pinned series where it belongs now."""

    series: Series
    points: list[int] | None = None  # if it has moved, which of its points are left


@lru_cache(maxsize=32)  # a pin stays put while the sliders move
def pinned_result(view: View[S], pin: str) -> tuple[S, Result]:
    settings = from_pin(view, pin)[0]
    return settings, view.compute(settings)


def pinnable(result: Result) -> list[Series]:
    # A family's crowd of thin lines would hide the live ones.
    single = (one for one in result.series if not (one.decoration or one.member))
    return [one for one in single if one.outline is not None or style_of(one).pinnable]


def pinned_series(view: View[S], pin: str, now: Result) -> list[PinnedSeries]:
    """What a pin shows beside the result `now`."""
    then_settings, then = pinned_result(view, pin)
    left = students_left(pin, then_settings[view.roster.size]) if view.roster else None
    placed = (
        _placed(one, then.frames[one.panel], now.frames[one.panel], left)
        for one in pinnable(then)
        if one.panel in now.frames
    )
    return [one for one in placed if one]


def _placed(series: Series, then: Frame, now: Frame, left: list[int] | None) -> PinnedSeries | None:
    def subjects(axis: Axis) -> Sequence[Hashable]:
        """Pinned students go by the numbers that they have now, or by none if they were removed."""
        if left is None:
            return axis.subjects
        return [left.index(k) + 1 if k in left else None for k in axis.subjects]

    if (then.x.title, then.y.title, then.z) != (now.x.title, now.y.title, now.z):
        return None
    if (before := list(subjects(then.x))) == list(now.x.subjects):
        return PinnedSeries(series)
    if now.x.ticks is None:  # the whole curve is another student's
        return None
    if style_of(series).trace["type"] != "bar":  # a level across all of them
        return PinnedSeries(replace(series, x=[now.x.low, now.x.high]), [0, 1])
    points = [k for k, subject in enumerate(before) if subject in now.x.subjects]
    x = [now.x.subjects.index(before[k]) + 1 for k in points]
    return (
        PinnedSeries(replace(series, x=x, y=np.asarray(series.y)[points]), points)
        if points
        else None
    )


def pin_label(view: View[S], now: S, then: S) -> str:
    """Names what differs, such as "Pinned: λ = 0.05"."""
    differences = []
    for parameter in (p for p in view.own.values() if p.write(now[p]) != p.write(then[p])):
        symbol, value = parameter.plain_symbol or parameter.name, then[parameter]
        if isinstance(parameter, PerStudent):
            # With another K, lists that have only gained or lost students need no mention.
            shorter, longer = sorted([value, now[parameter]], key=len)
            if len(shorter) == len(longer) or not {*shorter} <= {*longer}:
                differences.append(f"other {symbol}")
        elif isinstance(parameter, PointEdits):
            other = "other edits" if len(value) == len(now[parameter]) else ""
            differences.append(other or (counted(len(value), "edit") if value else "no edits"))
        elif isinstance(parameter, Choice):
            differences.append(f"{symbol} = {parameter.named_at(then).shown(value)}")
        else:
            rounded = isinstance(parameter, Number) and isinstance(value, float)
            differences.append(f"{symbol} = {given(value) if rounded else parameter.write(value)}")
    more = ", …" if len(differences) > 5 else ""
    return f"Pinned: {', '.join(differences[:5]) or 'these settings'}{more}"
