"""What the explorer can be asked, and which questions it refuses."""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, cast

import numpy as np

from components.calculations.grids import FLANKS, sweep_shape
from components.calculations.kinds import has_plain_students
from components.calculations.tables import Curves
from components.framework import linear
from components.framework.parameters import (
    MAX_STUDENTS,
    Choice,
    Limit,
    Number,
    Parameter,
    by_ratio,
    evenly,
)
from components.framework.settings import Changes
from components.framework.view import Messages, Refusal
from components.text import given, percent
from components.views.explore import calculation
from components.views.explore.calculation import LAWS, Span, Tuned, at_powers, grid, shared
from components.views.shared import plots
from components.views.shared.kinds import MAX_UPDATE_SECONDS, check_kind, point_seconds
from components.views.shared.subsets import menu_with_c
from theory import Ensemble

COMFORTABLE_SECONDS = 0.04  # a costlier plot gets fewer points
FAMILY_SIZE = 5
_VOTE_SECONDS = 5e-6  # for its integral, at one point


@dataclass(frozen=True)
class Variable:
    """A parameter for an axis, with its name in `theory.Ensemble` and its usual range."""

    parameter: Number[float]
    argument: str
    low: float
    high: float
    logarithmic: bool = False

    @property
    def title(self) -> str:
        return f"{self.parameter.name} {self.parameter.symbol}"


_DECAY = replace(linear.DECAY, default=0.01)
_HELD_OUT = replace(linear.HELD_OUT, default=0.0)
VARIABLES = {
    variable.parameter.key: variable
    for variable in (
        Variable(linear.ALPHA, "alpha", 0.1, 10, True),
        Variable(linear.NOISE, "noise", 0.01, 3, True),
        Variable(_DECAY, "weight_decay", 0.001, 10, True),
        Variable(linear.TEMPERATURE, "temperature", 0, 1),
        Variable(_HELD_OUT, "test_fraction", 0, 0.95),
        Variable(linear.SIZE, "size", 1, 100, True),
        Variable(linear.FEATURES, "feature_fraction", 0.05, 1),
        Variable(linear.WIDTH, "width", 0.1, 30, True),
        Variable(linear.SPECTRUM, "spectrum", 0, 3),
        Variable(linear.ALIGNMENT, "alignment", -2, 2),
    )
}
PROMISED = percent(calculation.LEVEL)
_MISTAKES, _COVERAGE = "Mistake rate, without label noise", f"Coverage of a {PROMISED} band"
# Each quantity's name in the menu and in a sentence, and its axis's title and usual top.
QUANTITIES = {
    "error": ("Error ε", "the error", plots.TEST_ERROR, 1.2),
    "members": ("Students’ error ε̄", "the students’ error", plots.TEST_ERROR, 2),
    "ambiguity": ("Disagreement ā", "the disagreement", "Disagreement ā", 1),
    "bias": ("Bias²", "the bias²", "Bias²", 1),
    "variance": ("Variance", "the variance", "Variance", 1),
    "training": ("Training error", "the training error", plots.TRAINING_ERROR, 1.2),
    "gain": ("Error ratio", "the error ratio", "Error ÷ best single’s (lower is better)", 2),
    "mistakes": ("Mistakes of the average", "the average’s mistake rate", _MISTAKES, 0.55),
    "vote": ("Mistakes of the vote", "the majority vote’s mistake rate", _MISTAKES, 0.55),
    "coverage": (_COVERAGE, f"the coverage of the {PROMISED} band", _COVERAGE, 1.1),
    "lambda": ("Best penalty λ", "the best λ", "Best ridge penalty λ", 1),
    "c": ("Best hold-out c", "the best c", "Best held-out share c", 1),
}
# The quantities that are shares of new inputs, and the teacher that each needs.
TEACHERS = {"mistakes": "sign", "vote": "sign", "coverage": "linear"}
TUNED: dict[str, tuple[str, ...]] = {
    "none": (),
    "lambda": ("lambda",),
    "c": ("c",),
    "both": ("lambda", "c"),
}
TIED = {"width": "width", "features": "features", "data": "c"}  # the key that each budget sets
# What cannot stay on an axis under it: no student has both a layer and a share of the inputs.
_DISPLACED = {"width": ("width", "features"), "features": ("width", "features"), "data": ("c",)}
_SHOWN = {key: label for key, (label, *_) in QUANTITIES.items()}
_AXES = {key: variable.title for key, variable in VARIABLES.items()}
_TUNINGS = {
    "none": "Nothing",
    "lambda": "Ridge penalty λ",
    "c": "Hold-out c",
    "both": "Both λ and c",
}


def _range(axis: str) -> tuple[Limit, Limit, Choice[str]]:
    options = {"auto": "Usual", "linear": "Linear", "log": "Logarithmic"}
    return (
        Limit(key=f"{axis}_min", name=f"{axis} from", signed=True),
        Limit(key=f"{axis}_max", name=f"{axis} to", signed=True),
        Choice(key=f"{axis}_scale", name=f"{axis} scale", default="auto", options=options),
    )


class Settings(linear.IdenticalSettings):
    weight_decay, test_fraction = _DECAY, _HELD_OUT
    trials = replace(linear.TRIALS, default=50)
    show = menu_with_c(
        Choice(key="show", name="Show", default="error", options=_SHOWN), "Best cut in draws c"
    )
    x = menu_with_c(Choice(key="x", name="Against", default="features", options=_AXES))
    y = menu_with_c(Choice(key="y", name="And", default="", options={"": "Nothing", **_AXES}))
    plot = Choice(
        key="plot",
        name="Drawn as",
        default="map",
        options={"map": "A map", "curves": "Curves"},
    )
    tune = menu_with_c(Choice(key="tune", name="Tune", default="none", options=_TUNINGS))
    budget = Choice(
        key="budget",
        name="Budget",
        default="none",
        options={"none": "None", "width": "Hidden units", "features": "Inputs", "data": "Data"},
    )
    total = Number(
        key="total",
        name="Total to share",
        default=1.0,
        low=0.01,
        high=100,
        help="Each of the K students gets 1/K of it.",
        stops=by_ratio(0.5, 30),
    )
    spread = Number(
        key="spread",
        name="Spread of f",
        default=0.0,
        low=0,
        high=1,
        help="How unequal the shares are; f is their mean.",
        stops=evenly(0, 1, 0.05),
    )
    x_min, x_max, x_scale = _range("x")
    y_min, y_max, y_scale = _range("y")
    show_min = Limit(key="show_min", name="Values from")
    show_max = Limit(key="show_max", name="Values to")

    @property
    def axes(self) -> list[str]:
        return [key for key in (self.x, self.y) if key]

    @property
    def unused(self) -> tuple[str, ...]:
        return () if "spectrum" in self.axes else super().unused

    def title_of(self, key: str) -> str:
        """Of a variable, as the menus have it."""
        return Settings.x.named_at(self).shown(key)

    @property
    def is_map(self) -> bool:
        return bool(self.y) and self.plot == "map"

    @property
    def tuned(self) -> Tuned:
        return cast(Tuned, tuple(VARIABLES[key].argument for key in TUNED[self.tune]))

    @property
    def has_feature_subsets(self) -> bool:
        if self.budget == "features":
            return "K" in self.axes or self.total < self.size
        return self.feature_fraction < 1 or "features" in self.axes

    @property
    def spread_in_effect(self) -> float:
        """It takes several students with subsets of the inputs for those to be unequal."""
        return (
            self.spread if self.has_feature_subsets and (self.size > 1 or "K" in self.axes) else 0
        )

    @property
    def sharing(self) -> str:
        """The budget, which is empty if there is none."""
        return "" if self.budget == "none" else self.budget


RANGES = {
    Settings.x: (Settings.x_min, Settings.x_max, Settings.x_scale),
    Settings.y: (Settings.y_min, Settings.y_max, Settings.y_scale),
}
_COSTLY = (Settings.n_inputs, Settings.spectrum, Settings.size, Settings.spread)


def span(s: Settings, axis: Choice[str]) -> Span:
    variable, (least, most, scale) = VARIABLES[s[axis]], RANGES[axis]
    low = variable.low if (one := s[least]) is None else one
    if s[axis] == "K" and s.show == "coverage" and one is None:
        low = 2  # one student has no band
    high = variable.high if (one := s[most]) is None else one
    logarithmic = s[scale] == "log" or (s[scale] == "auto" and variable.logarithmic and low > 0)
    low = high / 100 if logarithmic and s[least] is None and low <= 0 else low
    return variable.argument, low, high, logarithmic, s[variable.parameter]


def seconds(s: Settings, points: tuple[int, int]) -> float:
    """A rough cost of the plot."""
    spans = {s[axis]: span(s, axis) for axis in RANGES if s[axis]}
    size = spans["K"][2] if "K" in spans else s.size
    spectrum = bool(s.spectrum) or "spectrum" in spans
    tuning = 60 + 2 * min(size, 256) if s.tune == "c" and s.sampling == "rotated" else 60
    rounds = tuning if s.tuned else 4 if s.show in ("bias", "variance") else 2
    if s.show == "gain" and (spectrum or s.teacher != "linear"):
        rounds += 30
    looped = [count for key, count in zip(s.axes, points, strict=False) if key in LAWS]
    calls = math.prod(looped) if looped else 0
    once = math.prod(points) * point_seconds(s, size, spectrum) + calls * 2e-4
    if s.spread_in_effect:
        drawn = 1 if s.y else 2  # a single curve has equal subsets beside it
        return drawn * rounds * once + _unequal_seconds(s, points, spectrum)
    return rounds * once + (math.prod(points) * _VOTE_SECONDS if s.show == "vote" else 0)


def _unequal_seconds(s: Settings, points: tuple[int, int], spectrum: bool) -> float:
    """Students who differ need a K×K matrix, a slower search, and points for each one's peak."""
    across, up = points
    if not s.is_map and s.x in ("alpha", "c", "features"):
        diverges = not s.weight_decay or (s.y == "lambda" and not span(s, Settings.y)[1])
        across += int(s.size) * (FLANKS.size if diverges else 1) * up
    rounds = {"none": 2, "lambda": 30, "c": 100, "both": 3000}[s.tune]
    each = 1e-5 + s.size * (5e-7 + 4e-8 * s.n_inputs * spectrum)
    return rounds * across * up * each * (3 if s.sampling == "bootstrap" else 1)


def resolution(s: Settings) -> tuple[int, int]:
    """Points along x and y: as many as keep a drag smooth, but enough to read."""
    counts = (60, 40, 30, 20, 14) if s.is_map else (120, 60, 30)
    choices = [(n, n if s.is_map else FAMILY_SIZE if s.y else 1) for n in counts]
    return next((one for one in choices if seconds(s, one) <= COMFORTABLE_SECONDS), choices[-1])


def plot(s: Settings) -> partial[Curves]:
    """The calculation with all its options, as a function of the ensemble."""
    return partial(
        calculation.curves,
        show=s.show,
        x_span=span(s, Settings.x),
        y_span=span(s, Settings.y) if s.y else None,
        points=resolution(s),
        family=bool(s.y) and not s.is_map,
        budget=s.sharing,
        total=s.total,
        tune=s.tuned,
        n_inputs=s.n_inputs,
        powers=(s.spectrum, s.alignment),
        spread=s.spread_in_effect,
        compared=bool(s.spread_in_effect) and not s.y,
    )


def copy_options(s: Settings) -> dict[str, object]:
    """For "Copy as Python", the values of x are evenly spaced."""
    options = plot(s).keywords
    x, y, points = options["x_span"], options["y_span"], options["points"]
    found = options | calculation.layout(x, y, options["powers"]) | {"x": grid(x, points[0])}
    if s.is_map:
        found["y"] = grid(y, points[1])
    elif y:
        others = [v for v in calculation.levels(y, points[1]) if given(v) != given(y[4])]
        found["y"] = np.array([*others, y[4]])
    return found


def complete(s: Settings, previous: Settings, given: Collection[str]) -> tuple[Settings, Messages]:
    """Do what a choice plainly implies, so that the menus can be used in any order."""
    implied: dict[Parameter[Any], object] = {}
    if s.show in ("lambda", "c") and s.show not in TUNED[s.tune]:
        if "show" in given:
            implied[Settings.tune] = s.show if s.tune == "none" else "both"
        else:
            implied[Settings.show] = "error"
    if s.show != previous.show and (s.show in TEACHERS or previous.show in TEACHERS):
        implied[Settings.teacher] = TEACHERS.get(s.show, Settings.teacher.default)
        if s.show == "coverage":
            implied |= _several(s)
    if "budget" in given and "K" not in s.axes:
        implied |= {_axis_of(s, key): "K" for key in s.axes if key in _DISPLACED.get(s.budget, ())}
    if "alignment" in s.axes and "alignment" not in previous.axes and s.unused:
        implied[Settings.spectrum] = 1.0
    if s.x == s.y and "x" in given:
        implied[Settings.y] = previous.x
    s = s.updated({p: value for p, value in implied.items() if p.key not in given})
    ranges = {**RANGES, Settings.show: (Settings.show_min, Settings.show_max)}
    stale: Changes = {
        p: p.default
        for axis, own in ranges.items()
        if s[axis] != previous[axis]
        for p in own
        if p.key not in given
    }
    return s.updated(stale), {}


def _several(s: Settings) -> Changes:
    """What it takes to have at least two students everywhere on the plot."""
    sizes = (Settings.size, *(own[0] for axis, own in RANGES.items() if s[axis] == "K"))
    return {p: p.default for p in sizes if s[p] == 1}


def check(s: Settings) -> Refusal | None:
    if refusal := _senseless(s) or _bad_range(s) or _unmet_need(s) or _needs_like_students(s):
        return refusal
    menus = {**_without(s, "features", "width", *LAWS), Settings.budget: "none"}
    if refusal := check_kind(
        s, lambda s: [_corners(s), shared(s.ensemble, s.sharing, s.total)], menus
    ):
        return refusal
    if s.show == "training" and (s.sampling == "rotated" or not has_plain_students(_corners(s))):
        return Refusal(
            (Settings.show, Settings.y, Settings.x, Settings.budget),
            "The training error is known only for students with random subsets of the examples, "
            "all of the equal inputs and no hidden layer.",
        )
    if (cost := seconds(s, resolution(s))) > MAX_UPDATE_SECONDS:
        savings = {
            "tune nothing": bool(s.tuned),
            "draw one curve": bool(s.y),
            "lower N, the length of the spectrum": bool(s.spectrum) or "spectrum" in s.axes,
            "lower K": s.sampling == "rotated",
            "set the spread of f to 0": bool(s.spread_in_effect),
        }
        return Refusal(
            (Settings.tune, Settings.y, *_COSTLY),
            f"This plot would take about {cost:.1f} s, and the limit is {MAX_UPDATE_SECONDS} s. "
            f"To save time, {' or '.join(how for how, applies in savings.items() if applies)}.",
        )
    return None


def _unmet_need(s: Settings) -> Refusal | None:
    """Refuses what the theory of mistakes and of coverage does not cover."""
    if s.show not in TEACHERS:
        return None
    name, band = QUANTITIES[s.show][1].capitalize(), s.show == "coverage"
    error: Changes = {Settings.show: "error"}
    if s.teacher != TEACHERS[s.show]:
        why = "is known only for a linear teacher" if band else "needs a teacher who says yes or no"
        return Refusal(
            (Settings.teacher, Settings.show),
            f"{name} {why}.",
            ways_out=[{Settings.teacher: TEACHERS[s.show]}, error],
        )
    if s.sampling == "rotated" and s.show != "mistakes":
        return Refusal(
            (Settings.sampling, Settings.show),
            f"{name} is known only for students who draw their examples independently.",
            ways_out=[
                {Settings.sampling: "random"},
                error if band else {Settings.show: "mistakes"},
            ],
        )
    if band and (several := _several(s)):
        return Refusal(
            (*several, Settings.show, Settings.x, Settings.y),
            "One student has no band: the coverage needs K of at least 2.",
            ways_out=[several, error],
        )
    return None


def _needs_like_students(s: Settings) -> Refusal | None:
    """Refuses what unequal subsets of the inputs cannot go with."""
    if not s.spread_in_effect:
        return None
    equal: Changes = {Settings.spread: 0.0}
    subsets = (Settings.spread, Settings.feature_fraction, Settings.x, Settings.y, Settings.budget)
    if "K" in s.axes:
        return Refusal(
            subsets,
            "Unequal subsets need a fixed number of students, so K cannot be on an axis.",
            ways_out=[equal, _without(s, "K")],
        )
    if s.size > MAX_STUDENTS:
        return Refusal(
            (*subsets, Settings.size),
            f"Unequal subsets are computed one by one, for at most {MAX_STUDENTS} students.",
            ways_out=[equal, {Settings.size: MAX_STUDENTS}],
        )
    if s.show in ("vote", "coverage"):
        return Refusal(
            (*subsets, Settings.show),
            f"{QUANTITIES[s.show][1].capitalize()} is known only for students with equal subsets.",
            ways_out=[equal, {Settings.show: "error"}],
        )
    return None


def _corners(s: Settings) -> Ensemble:
    """The ensembles at the corners of the plot."""
    e = s.ensemble
    for number, axis in enumerate(axis for axis in RANGES if s[axis]):
        name, low, high, *_ = span(s, axis)
        # A way out is tried with the range of the axis that it replaces.
        ends = np.maximum([low, high], VARIABLES[s[axis]].parameter.low)
        if name in LAWS:
            e = at_powers(e, 1, 0, s.n_inputs)
        else:
            e = e.replace(**{name: ends.reshape(sweep_shape(name, number))})
    return shared(e, s.sharing, s.total)


def _without(s: Settings, *keys: str) -> Changes:
    """Takes these parameters off the axes."""
    free = next(key for key in ("alpha", "sigma2") if key != s.y)
    return {
        axis: other for axis, other in ((Settings.x, free), (Settings.y, "")) if s[axis] in keys
    }


def _senseless(s: Settings) -> Refusal | None:
    tied, axes = TIED.get(s.budget), (Settings.y, Settings.x)
    no_budget: Changes = {Settings.budget: "none"}
    untuned: Changes = {Settings.tune: "none"}
    if s.x == s.y:
        return Refusal(axes, f"{s.title_of(s.x)} is on the other axis already.")
    if "alignment" in s.axes and s.unused:
        return Refusal(
            (Settings.spectrum, *axes),
            "The alignment needs a spectrum: among equal inputs, the teacher has none to favour.",
            ways_out=[{Settings.spectrum: 1.0}, _without(s, "alignment")],
        )
    if s.show in ("lambda", "c") and s.show not in TUNED[s.tune]:
        return Refusal(
            [Settings.show], f"A best {VARIABLES[s.show].parameter.symbol} needs it to be tuned."
        )
    for key in TUNED[s.tune]:
        title = s.title_of(key)
        if key in s.axes:
            return Refusal(
                (Settings.tune, *axes),
                f"{title} cannot be both on an axis and tuned.",
                ways_out=[untuned, _without(s, *TUNED[s.tune])],
            )
        if key == tied:
            return Refusal(
                (Settings.tune, Settings.budget),
                f"{title} cannot be both tuned and set by the budget.",
                ways_out=[untuned, no_budget],
            )
    if tied in s.axes:
        return Refusal(
            (Settings.budget, *axes),
            f"{s.title_of(tied)} cannot be both on an axis and set by the budget.",
            ways_out=[no_budget, _without(s, tied) if "K" in s.axes else {_axis_of(s, tied): "K"}],
        )
    if tied and s.size == math.inf:
        return Refusal(
            (Settings.budget, Settings.size),
            "Infinitely many students cannot share a budget.",
            ways_out=[no_budget, {Settings.size: Settings.size.default}],
        )
    return None


def _axis_of(s: Settings, key: str) -> Choice[str]:
    return Settings.x if s.x == key else Settings.y


def _bad_range(s: Settings) -> Refusal | None:
    for axis in (axis for axis in RANGES if s[axis]):
        (_, low, high, logarithmic, _), p = span(s, axis), VARIABLES[s[axis]].parameter
        if not p.low <= low < high <= p.high or (p.whole and (low % 1 or high % 1)):
            kind = "whole numbers" if p.whole else "numbers"
            return Refusal(
                RANGES[axis],
                f"The range of {p.symbol} must rise, within the {kind} from {given(p.low)} to "
                f"{given(p.high)}, not run from {given(low)} to {given(high)}.",
            )
        if logarithmic and low <= 0:
            return Refusal(RANGES[axis], f"A logarithmic axis cannot start at {given(low)}.")
    if s.show_max is not None and (s.show_min or 0) >= s.show_max:
        return Refusal((Settings.show_min, Settings.show_max), "The range of values must rise.")
    return None
