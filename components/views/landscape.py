"""The error over weight decay and hold-out, as a map."""

import math
from dataclasses import replace

import numpy as np

import theory
from components import blocks
from components.charts.styles import colour
from components.compute import equations, plots
from components.compute.recipes import (
    best_possible,
    error,
    ideal_decay,
    is_extension,
)
from components.compute.words import (
    error_of,
    given,
    number,
    percent,
    precise,
    theory_badges,
)
from components.contract import Curves, Panel, Recipe, Section, Slot, View
from components.results import Axis, Frame, Result, Series
from components.state import parameters as p
from components.state.kinds import Settings, evenly
from theory.checks import Array

BANDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1)  # excess over the best possible error
_TOP = 1.25  # where the colour scale ends


def valley(c: Array, errors: Array) -> Array:
    """The best c in each column, from a parabola through its three lowest points."""
    lowest = errors.argmin(axis=0)
    inner = lowest.clip(1, c.size - 2)
    below, at, above = np.take_along_axis(errors.clip(max=1e30), inner + np.c_[-1:2], axis=0)
    shift = (below - above) / (2 * np.maximum(below - 2 * at + above, 1e-30))
    between: Array = c[inner] + shift.clip(-1, 1) * (c[1] - c[0])
    return np.where(inner == lowest, between, c[lowest])


def curves(s: Settings) -> Curves:
    paper = not is_extension(s)
    # These kinds need a root or a sum at every point, so they get a coarser map.
    costly = (
        s["spectrum"]
        or s["sampling"] == "bootstrap"
        or (s["sampling"] == "rotated" and s["K"] > 50)
    )
    side = (20 if s["spectrum"] and s["N"] > 100 else 40) if costly else 100
    lam, c = np.linspace(0, 2 * ideal_decay(s) or 0.1, side), np.linspace(0, 0.95, side)
    errors = error(s, weight_decay=lam[:, None], test_fraction=c[:, None, None])
    found: Curves = {("map", "landscape"): (lam, c, errors)}
    if paper:
        ends = np.array([0, s["sigma2"]])
        found["map", "optima"] = (ends, theory.optimal_test_fraction(s["alpha"], s["sigma2"], ends))
    if not paper or s["K"] < np.inf:
        finite = errors.min(axis=0) < np.inf
        found["map", "valley"] = (lam[finite], valley(c, errors)[finite])
    return found


def equivalent_decay(s: Settings) -> float:
    """λ_e: one student with it, on all the data, has the same ρ, and the error of K = ∞."""
    rho = equations.undetermined_share(s)
    return float((s["lambda"] + rho * s["c"]) / (1 - s["c"]))


def compute(s: Settings) -> Result:
    found = curves(s)
    series = plots.as_series(found)
    lam = np.asarray(series[0].x)
    now, floor = float(error(s)), float(best_possible(s))
    lowest = float(np.min(series[0].z))  # type: ignore[arg-type]
    # Far from the best possible error, the usual bands would paint everything one colour.
    distant = 1.5 * floor < lowest < math.inf and lowest > 1e-9
    zero = lowest if distant else floor
    unit = zero if zero > 1e-9 else 1.0
    series[0].extra = {"zmin": zero, "zmax": zero + _TOP * unit, "colorscale": _STEPS}
    series[0].outline = zero + 0.1 * unit
    learner = "error" if s["teacher"] == "linear" else "linear error"
    if now == math.inf:
        excess = ""
    elif floor <= 1e-9:
        excess = ", where the best possible is 0"
    elif now < floor * 1.0005:
        excess = f", the best possible {learner}"
    else:
        excess = f", {percent(round(now / floor - 1, 4))} above the best possible {learner}"
    sentence = (
        f"Weight decay {given(s['lambda'])} with {percent(s['c'])} held out gives "
        f"{error_of(now)}{excess}."
    )
    lines = [] if is_extension(s) else [_disguise(s, series)]
    if lines:
        who = "It acts" if s["K"] == math.inf else "An infinite ensemble would act"
        sentence += (
            f" {who} like one student with weight decay {number(equivalent_decay(s))} on all the "
            "data."
        )
    base = f"the {'lowest error on this map' if distant else 'best possible error'}, {number(zero)}"
    key = f"Colours: excess over {base}." if zero > 1e-9 else "Colours: the error, where 100% is 1."
    key += " A pin outlines 10%." * bool(s["pin"]) + " Your λ is off the map." * bool(
        s["lambda"] > lam[-1]
    )
    return Result(
        series=[
            *series,
            *_KEY,
            plots.cursor_dot("map", min(s["lambda"], lam[-1]), min(s["c"], 0.95)),
        ],
        frames={
            "map": Frame(
                Axis("Weight decay λ", 0, lam[-1]),
                Axis("Share of the data held out, c", 0, 0.95),
                cursor="lambda",
                cursor_y="c",
            )
        },
        sentence=sentence,
        badges=theory_badges(s, s["lambda"]),
        blocks={
            "simulation": [blocks.text(key, "quiet")],
            "equations": [*lines, *equations.identical_students(s)],
        },
    )


def _disguise(s: Settings, series: list[Series]) -> dict[str, object]:
    """Draw the straight contour through the cursor, and state its equation."""
    decay = equivalent_decay(s)
    if s["K"] == math.inf and decay > 0:
        reach = 1 / (1 + float(theory.response(s["alpha"], decay)))
        series.append(Series("map", "contour", [decay, 0], [0, reach], decoration=True))
    return blocks.equation(
        f"λ = λ_{{e}} [1 − c (1 + G(α, λ_{{e}}))], so here λ_{{e}} = {precise(decay)}. "
        "The line λ_{e} = σ² holds the optima",
        "Eq. 23",
    )


_EDGES = (0, *(band / _TOP for band in BANDS), 1)
_STEPS = [[edge, colour(f"band-{k}")] for k in range(len(BANDS) + 1) for edge in _EDGES[k : k + 2]]
_KEY = [
    Series(
        "map",
        "band",
        [math.inf],
        [math.inf],
        label=label,
        decoration=True,
        extra={"marker": {"color": colour(f"band-{k}"), "symbol": "square", "size": 14}},
    )
    for k, label in enumerate([*(f"< {percent(band)}" for band in BANDS), "more"])
]

VIEW = View(
    name="landscape",
    label="Landscape",
    question="Is holding out data just weight decay?",
    compute=compute,
    main=Panel("map", "Error over weight decay and hold-out"),
    controls=[
        p.DECAY,
        replace(
            p.HELD_OUT, default=0.27, stops=evenly(0, 0.95, 0.01), ticks=(0, 0.25, 0.5, 0.75, 0.95)
        ),
        replace(p.SIZE, default=math.inf),
        p.NOISE,
        p.ALPHA,
        p.TEMPERATURE,
    ],
    more={
        "Beyond the paper": [
            *p.EXTENSIONS,
            replace(p.INPUTS, help="How many make up the spectrum."),
        ]
    },
    recipe=Recipe(curves),
    sections=[
        Section(
            "What you are seeing",
            [
                "There are two ways to stop students (models) from overfitting: give each more "
                "weight decay (ridge penalty), or give each less data and average them. For an "
                "infinite ensemble the borders between the colours are straight lines, and along "
                "each one the two trade off exactly. Click the map to try a point. Holding out "
                "data is weight decay in disguise.",
                "The paper’s Eq. 23 is one of these lines, the valley floor. That every other "
                "contour is straight too follows from its Eq. 21, and was rediscovered decades "
                "later as the equivalence of subsampled bagging and ridge regression. Lower K and "
                "the lines bend: a finite ensemble cannot average away all the variance that "
                "holding out adds, so real weight decay does a little better.",
            ],
        ),
        Section("The equations (Krogh and Sollich, 1997)", [Slot("equations")]),
    ],
)
