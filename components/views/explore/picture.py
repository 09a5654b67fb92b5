"""The explorer's plot, and the sentence that reads it."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import reduce
from urllib.parse import urlencode

import numpy as np
from numpy.typing import NDArray

import theory
from components.calculations.kinds import best_single_error
from components.calculations.tables import Array, Curves
from components.charts.styles import FAMILY_LINES, style_of
from components.charts.traces import PER_CENT
from components.framework import blocks
from components.framework.parameters import MAX_STUDENTS, SMALLEST, BadValue, Choice, by_ratio
from components.framework.results import Axis, Frame, Note, Result, Series
from components.framework.settings import Changes
from components.framework.spelling import write_number
from components.framework.traces import Trace
from components.text import Rounded, error_of, given, listed, number, percent, precise
from components.views.explore import calculation, findings
from components.views.explore.calculation import LAWS, LEVEL
from components.views.explore.settings import (
    PROMISED,
    QUANTITIES,
    RANGES,
    TEACHERS,
    TIED,
    TUNED,
    VARIABLES,
    Settings,
    plot,
    span,
)
from components.views.shared import equations, plots, subsets
from theory.exact import has_hidden_layer

PANEL = "plot"
TIE = 1e-4  # a gain this near 1 is a tie
HONEST = 5e-4  # a coverage this near its level reads the same
LEVELS = {"gain": 1, "coverage": LEVEL}  # what these are read against


def compute(s: Settings) -> Result:
    found = plot(s)(s.ensemble)
    point = calculation.prepared(s.ensemble, s.sharing, s.total, s.tuned, s.spread_in_effect)
    now = float(calculation.quantity(point, s.show, spread=s.spread_in_effect))
    result = _map(s, found, now) if s.is_map else _curves(s, found, now)
    _, name, *_ = QUANTITIES[s.show]
    verdict = _verdict(point, now) if s.show == "coverage" else ""
    result.sentence = f"{_conditions(s)} {name} is {_value(s, now)}{verdict}. {result.sentence}"
    result.badges = equations.badges(s, point)
    if "lambda" in TUNED[s.tune]:  # a tuned λ is right, however small
        result.badges = [badge for badge in result.badges if badge != "overfitting"]
    if s.show in TEACHERS:
        result.badges = [*(b for b in result.badges if b == "overfitting"), "beyond the papers"]
    result.blocks["point"] = _readouts(s, point)
    result.blocks["paper"] = findings.citation(s, found, now)
    computed = dict.fromkeys(TUNED[s.tune], "Tuned at each point, for the least squared error")
    if s.sharing:
        computed[TIED[s.budget]] = "Set by the budget"
    result.computed = {key: (given(_at(point, key)), why) for key, why in computed.items()}
    result.unused = [] if s.sharing else [Settings.total.key]
    if not s.has_feature_subsets:
        result.unused += [Settings.spread.key]
    if not s.y:
        result.unused += [p.key for p in (Settings.plot, *RANGES[Settings.y])]
    return result


def _at(point: theory.Ensemble, key: str) -> float:
    value = float(np.mean(getattr(point, VARIABLES[key].argument)))
    return math.inf if value > 1e90 else value


def _value(s: Settings, value: float) -> str:
    if s.show in TEACHERS:
        return percent(round(value, 5))
    return number(value) if s.show in ("lambda", "c") else error_of(value)


def _place(values: Mapping[str, float]) -> str:
    symbols = {VARIABLES[key].parameter.symbol: float(f"{v:.3g}") for key, v in values.items()}
    words = ", ".join(f"{symbol} = {v:g}" for symbol, v in symbols.items())
    return words.replace("inf", "∞").replace("= -", "= −")


def _grid_place(s: Settings, axes: list[Array], found: NDArray[np.bool_]) -> str:
    """The first point at which `found` is true."""
    at = np.argwhere(found)[0][::-1]
    return _place({key: axis[k] for key, axis, k in zip(s.axes, axes, at, strict=False)})


def _constraints(s: Settings, aim: str = "") -> list[str]:
    shared = {"width": "Kψ", "features": "Kf", "data": "K(1 − c)"}
    symbols = " and ".join(VARIABLES[key].parameter.symbol for key in TUNED[s.tune])
    found = [f"{shared[s.budget]} = {given(s.total)}"] if s.budget in shared else []
    if s.spread_in_effect:
        found.append("unequal subsets")
    return [*found, f"{symbols} tuned{aim}"] if symbols else found


def _in_words(s: Settings, axis: Choice[str]) -> str:
    """The cursor's place on this axis, to follow "with"."""
    key, (_, low, high, _, at) = s[axis], span(s, axis)
    name, place = s.title_of(key).rpartition(" ")[0].lower(), _place({key: at})
    own = {
        "K": f"{place} student{'' if at == 1 else 's'}",
        "features": f"a share {place} of the inputs seen",
    }
    return own.get(key, f"{name} {place}") + ("" if low <= at <= high else " (off the plot)")


def _conditions(s: Settings) -> str:
    terms = [_in_words(s, axis) for axis in RANGES if s[axis]]
    terms += _constraints(s, " for squared error" if s.show in TEACHERS else "")
    if s.show == "gain":  # who wins depends above all on these two
        fixed = (key for key in ("lambda", "T") if key not in (*s.axes, *TUNED[s.tune]))
        terms += [_place({key: s.by_key[key]}) for key in fixed]
    return f"With {listed(terms)},"


def _where(s: Settings) -> str:
    return "the map" if s.is_map else "the bold curve" if s.y else "the curve"


def _axis(s: Settings, axis: Choice[str]) -> Axis:
    _, low, high, logarithmic, _ = span(s, axis)
    ticks = {}
    if logarithmic and 5 < high / low <= 500:  # powers of ten alone would be too few
        ticks = {at: f"{at:g}" for at in by_ratio(low, high) if f"{at:e}"[:3] in ("1.0", "3.0")}
    title = s.title_of(s[axis])
    return Axis(title, low, high, log=logarithmic, ticks=ticks or None, share=s[axis] == "c")


def _reading(s: Settings, axes: list[Array], values: Array) -> str:
    """`axes` are x and, for a map, y."""
    if s.show == "gain":
        return _wins(s, axes, values)
    if _value(s, values.min()) == _value(s, values.max()):
        return f"It is {_value(s, values.min())} over all of {_where(s)}."
    return (_honesty if s.show == "coverage" else _extremes)(s, axes, values)


def _verdict(point: theory.Ensemble, coverage: float) -> str:
    if coverage in (0, 1) and not calculation.quantity(point, "ambiguity"):
        return f", since the students {'are exactly right' if coverage else 'all agree'}"
    if abs(coverage - LEVEL) < HONEST:
        return ", as promised"
    return f", so the band is too {'narrow' if coverage < LEVEL else 'wide'}"


def _crosses_level(coverages: Array) -> bool:
    return bool(coverages.min() < LEVEL - HONEST and coverages.max() > LEVEL + HONEST)


def _honesty(s: Settings, axes: list[Array], coverages: Array) -> str:
    """The best coverage is neither the least nor the greatest, but the one that is promised."""
    where, gaps = f"On {'the map’s grid' if s.is_map else _where(s)} it", coverages - LEVEL
    if not _crosses_level(coverages):
        nearest = np.abs(gaps) <= np.abs(gaps).min() + 1e-9
        value, place = _value(s, coverages[nearest][0]), _grid_place(s, axes, nearest)
        return f"{where} comes closest to {PROMISED} at {place}, with {value}."
    if s.is_map:
        ends = f"from {_value(s, coverages.min())} to {_value(s, coverages.max())}"
        return f"{where} runs {ends}, and crosses {PROMISED} along the line."
    (x,), before = axes, np.flatnonzero(np.diff(gaps > 0))
    at = x[before] + np.diff(x)[before] * gaps[before] / -np.diff(gaps)[before]
    places = [_place({s.x: round(one) if s.x == "K" else one}) for one in at]
    return f"{where} crosses {PROMISED} near {listed([*dict.fromkeys(places)])}."


def _extremes(s: Settings, axes: list[Array], values: Array) -> str:
    """Where the quantity is least and greatest."""
    where = _where(s)
    # One student can take any number of hidden units, but no more than all the inputs or data.
    spendable = s.budget == "width" or (s.budget != "none" and s.total <= 1)
    if spendable and s.axes == ["K"] and s.show == "error" and axes[0][0] == 1:
        best, rival = axes[0][values.argmin()], f"one large student ({error_of(values[0])})"
        if number(values.min()) == number(values[0]):
            return f"No split into smaller students on the curve beats {rival}."
        least = number(values.min())
        return f"The best split on the curve, into {best:.0f}, beats {rival} with {least}."
    ends = []
    for extreme in (values.min(), values.max()):
        # Where it is level, rounding should not choose the place.
        place = _grid_place(s, axes, np.isclose(values, extreme, rtol=1e-6, atol=0))
        ends.append(f"{_value(s, extreme)}, at {place}")
    lowest = f"On {'the map’s grid' if s.is_map else where} it is lowest, {ends[0]}"
    if s.is_map and values.max() < math.inf and (pole := _pole(s)):
        return f"{lowest}. Between its points it diverges, as at {pole}."
    return f"{lowest}, and highest, {ends[1]}."


def _pole(s: Settings) -> str:
    """A place on the map's edge where it diverges. Any line of such places reaches the edge."""
    if "lambda" in TUNED[s.tune] or (s.weight_decay and "lambda" not in s.axes):
        return ""
    for along, other in ((Settings.x, Settings.y), (Settings.y, Settings.x)):
        for end in span(s, other)[1:3]:
            edge = s.updated({VARIABLES[s[other]].parameter: end})
            found = plot(edge)(edge.ensemble, x_span=span(s, along), y_span=None, points=(2, 1))
            at, values = found[PANEL, s.show]
            if np.isinf(values).any():
                place = {s[along]: at[values.argmax()], s[other]: end}
                return _place({key: place[key] for key in s.axes})
    return ""


def _wins(s: Settings, axes: list[Array], gains: Array) -> str:
    where = _where(s)
    if gains.min() >= 1 - TIE:
        verb = "only ties with" if gains.max() <= 1 + TIE else "never beats"
        return f"On {where} the ensemble {verb} the best single student."
    lowest = gains.min()
    wins = gains < 1 - TIE
    # Whole numbers of students are not evenly spaced, so each point counts by the room it takes.
    rooms = (_room(_axis(s, axis), points) for axis, points in zip(RANGES, axes, strict=False))
    share = float(np.average(wins, weights=reduce(np.multiply.outer, [*rooms][::-1])))
    least = number(lowest, 4 if number(lowest) == number(1) else 3)
    part = "all" if wins.all() else f"about {percent(min(max(round(share, 2), 0.01), 0.99))}"
    return (
        f"The ensemble wins (below 1) on {part} of {where}, and "
        f"by most, with {least}, at {_grid_place(s, axes, gains == lowest)}."
    )


def _room(axis: Axis, points: Array) -> Array:
    along = np.log(points) if axis.log else points
    if np.allclose(np.diff(along), along[1] - along[0]):
        return np.ones(points.size)
    return np.diff([along[0], *(along[1:] + along[:-1]) / 2, along[-1]])


def _quantity(s: Settings) -> tuple[str, str, str, float]:
    name, in_sentence, title, top = QUANTITIES[s.show]
    if s.show == "c" and subsets.is_bagging(s):
        name = title = Settings.show.named_at(s).shown("c")
    return name, in_sentence, title, top


def _curves(s: Settings, found: Curves, now: float) -> Result:
    shown, _, title, top = _quantity(s)
    style = s.show if s.show in ("members", "ambiguity", "training") else "ensemble"
    x, (across, values) = _axis(s, Settings.x), found[PANEL, s.show]
    series = [plots.level(PANEL, x, LEVELS[s.show])] if s.show in LEVELS else []
    symbol, looks = VARIABLES[s.y].parameter.symbol if s.y else "", iter(FAMILY_LINES)
    covered: list[Series] = []  # by the bold curve, which has their entry in the key
    for one in plots.as_series(found):
        if one.name == "equal":
            series.append(replace(one, style="equal-subsets"))
        elif one.member:
            name = given(float(one.member))
            (covered if name == given(s.by_key[s.y]) else series).append(
                replace(one, label=f"{symbol} = {name}", extra={"line": next(looks)})
            )
        else:
            label = f"{symbol} = {given(s.by_key[s.y])}, as set" if s.y else shown
            series.append(replace(one, style=style, label=", ".join([label, *_constraints(s)])))
    cursor = s.by_key[s.x]
    if x.low <= cursor <= x.high:
        series.append(plots.cursor_dot(PANEL, cursor, now))
    low = s.show_min or 0
    y = Axis(title, low, s.show_max or low + top, scalable=True, chosen=(s.show_min, s.show_max))
    y = replace(y, share=s.show in TEACHERS)
    heading = f"{shown} against {x.title.lower()[:1]}{x.title[1:]}"
    frame = Frame(x, y, cursor=VARIABLES[s.x].parameter, value=now, title=heading)
    if s.show == "coverage" and not s.y and y.low < LEVEL < y.high:  # a family leaves no room
        frame = replace(frame, notes=[Note(x.low, LEVEL, f"{PROMISED}, as promised")])
    return Result(series, {PANEL: frame}, _reading(s, [across], values), tabulated=covered)


def _map(s: Settings, found: Curves, now: float) -> Result:
    across, up, values = found[PANEL, s.show]
    x, y = _axis(s, Settings.x), _axis(s, Settings.y)
    name, _, title, _ = _quantity(s)
    if s.show == "members":  # a map has no curve whose name would say so
        title = f"Students’ {title.lower()}"
    elif s.show in TEACHERS:
        title = name
    gain, low = s.show == "gain", s.show_min or 0
    high = s.show_max or low + (2 if gain else _round_top(values))
    style, outline, look, key = "value-map", (low + high) / 2, Trace(zmin=low, zmax=high), ""
    if gain:
        style, outline, look = "gain-map", 1 - TIE, plots.gain_colours(low, high)
        key = "Blue: the ensemble wins. Orange: it loses. "
    elif s.show == "coverage":
        high = s.show_max or (1 if low < 1 else low + 1)
        outline, look = LEVEL, plots.colours_around(LEVEL, low, high, "zero", "one")
        key = f"Orange: below the promised {PROMISED}. Blue: above it. "
    if s.show in TEACHERS:
        look["colorbar"] = {**style_of(style).trace["colorbar"], "tickformat": PER_CENT}
    (drawn,) = plots.as_series(found)
    series = [replace(drawn, style=style, label=name, outline=outline, extra=look)]
    if gain and values.min() < 1 - TIE < values.max():
        series.append(Series(PANEL, "tie", across, up, z=values.clip(max=10), decoration=True))
    if s.show == "coverage" and _crosses_level(values):
        series.append(Series(PANEL, "honest", across, up, z=values, decoration=True))
    if findings.trades_data_for_penalty(s, found, now):
        level = Trace(
            contours={**style_of("same-error").trace["contours"], "start": now, "end": now}
        )
        series.append(
            Series(PANEL, "same-error", across, up, z=values, decoration=True, extra=level)
        )
    dot = (min(max(s.by_key[key], axis.low), axis.high) for key, axis in ((s.x, x), (s.y, y)))
    series.append(plots.cursor_dot(PANEL, next(dot), next(dot)))
    cursor, cursor_y = (VARIABLES[key].parameter for key in s.axes)
    frame = Frame(x, y, cursor=cursor, cursor_y=cursor_y, title=title, z=s.show)
    if values.max() > 1.001 * high:
        key += f"Colours stop at {(percent if s.show in TEACHERS else given)(high)}. "
    key += "Click or tap to read a point."
    return Result(
        series,
        {PANEL: frame},
        _reading(s, [across, up], values),
        blocks={"simulation": [blocks.Text(key, "quiet")]},
    )


def _round_top(values: Array) -> float:
    """Where the colours end: a round number that a few huge values do not set."""
    finite = values[np.isfinite(values)]
    most = max(float(np.quantile(finite, 0.95)), 1e-6) if finite.size else 1
    decade = 10.0 ** math.floor(math.log10(most))
    return next(step * decade for step in (1, 1.5, 2, 3, 5, 10) if step * decade >= most * 0.999)


def _readouts(s: Settings, point: theory.Ensemble) -> list[blocks.Block]:
    if s.show in TEACHERS:
        return [*_shares(s, point), _onward(s, point)]
    shows = "error", "members", "ambiguity"
    split = (float(calculation.quantity(point, show, spread=s.spread_in_effect)) for show in shows)
    rival = "Best linear student alone" if has_hidden_layer(point) else "Best single student"
    return [
        equations.decomposition_readouts(*split, curves=("ensemble error", *shows[1:])),
        blocks.Readouts([(rival, precise(best_single_error(point)))]),
        _onward(s, point),
    ]


def _shares(s: Settings, point: theory.Ensemble) -> list[blocks.Block]:
    """What a mistake or the band is, in place of the parts of the squared error."""
    advice = ""
    if not (s.spread_in_effect or calculation.quantity(point.replace(size=2), "ambiguity")):
        advice = (
            " These students all agree. They differ if they hold out data (c), see fewer inputs "
            "(f) or have learning noise (T)."
        )
    if s.show == "coverage":
        words = (
            "The band spans the students’ average ± 1.96 of their standard deviations. Its "
            "coverage is how often it holds the teacher."
        )
        return [blocks.Text(words + advice, "quiet")]
    alone = point.replace(size=1, feature_fraction=point.feature_fraction.reshape(-1, 1))
    who = "Students, on average" if s.spread_in_effect else "Each student"
    rates = {who: np.asarray(theory.mistake_rate(alone).mean())}
    rates["Their average"] = theory.mistake_rate(point)
    if s.sampling != "rotated" and not s.spread_in_effect:
        rates["Their vote"] = theory.mistake_rate(point, "vote")
    words = "The teacher says yes or no here. A mistake is the other answer, at a new input."
    rows = [(name, _readout(s, float(rate))) for name, rate in rates.items()]
    return [blocks.Readouts(rows), blocks.Text(words + advice, "quiet")]


def _readout(s: Settings, value: float) -> Rounded:
    return precise(value, _value(s, value))


def _onward(s: Settings, point: theory.Ensemble) -> blocks.Block:
    """The point in a view of its own, if its tuned and shared values can be typed there."""
    values = {key: _at(point, key) for key in VARIABLES if key not in LAWS}
    texts = {key: write_number(0 if value < SMALLEST else value) for key, value in values.items()}
    try:
        for key, text in texts.items():
            VARIABLES[key].parameter.read(text)
        if s.spread_in_effect:
            shares = [f"{share:.12g}" for share in point.feature_fraction]
            Settings.feature_fraction.read(shares[0])  # the least
            texts["features"] = ",".join(shares)
    except BadValue as problem:
        return blocks.Text(f"This point cannot be opened elsewhere. {problem}", "quiet")
    others = (
        Settings.sampling,
        Settings.spectrum,
        Settings.alignment,
        Settings.teacher,
        Settings.activation,
    )
    changed: Changes = {p: s[p] for p in (*others, Settings.n_inputs) if s[p] != p.default}
    query = urlencode(texts | {p.key: p.write(value) for p, value in changed.items()})
    if s.size > MAX_STUDENTS:  # more than the builder holds
        return blocks.Link("Open this point against the hold-out", f"large-ensemble?{query}")
    return blocks.Link("Open this point in the builder", f"builder?{query}&weights=uniform")
