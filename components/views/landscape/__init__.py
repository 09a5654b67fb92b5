"""The error over ridge penalty and hold-out, as a map."""

import math
from dataclasses import replace

import theory
from components.calculations.kinds import best_possible, extensions
from components.charts import styles
from components.charts.styles import colour
from components.framework import blocks, linear
from components.framework.parameters import evenly
from components.framework.results import Axis, Frame, Result, Series
from components.framework.traces import Trace
from components.framework.view import Calculation, Panel, Section, Slot, View
from components.text import error_of, given, number, percent, precise
from components.views.landscape import calculation
from components.views.shared import equations, kinds, plots, subjects, subsets
from components.views.shared.maths import equation

styles.add(
    "landscape", styles.heatmap("Error ε", "panel", "ensemble", zsmooth="best", showscale=False)
)
styles.add("optima", styles.line("Optima for K = ∞", "map-line", "dash", 3))
styles.add("valley", styles.line("Best c for each λ", "map-ink", width=2))
styles.add("contour", styles.line("Same error as here", "map-ink", "dot", 2))
styles.add("band", styles.points("", "panel", "square", 14, hoverinfo="skip"))


BANDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1)  # excess over the best possible error
_TOP = 1.25  # where the colour scale ends


class Settings(linear.IdenticalSettings):
    test_fraction = replace(linear.HELD_OUT, default=0.27, stops=evenly(0, 0.95, 0.01))
    size = replace(linear.SIZE, default=math.inf)
    n_inputs = replace(linear.INPUTS, help="How many make up the spectrum.")


def equivalent_decay(s: Settings) -> float:
    """λ_e: one student with it, on all the data, has the same ρ, and the error of K = ∞."""
    rho = equations.undetermined_share(s)
    return float((s.weight_decay + rho * s.test_fraction) / (1 - s.test_fraction))


def compute(s: Settings) -> Result:
    found = calculation.curves(s.ensemble)
    lam, c, errors = found["map", "landscape"]
    now, floor = float(theory.generalization_error(s.ensemble)), float(best_possible(s.ensemble))
    lowest = float(errors.min())
    # Far from the best possible error, the usual bands would paint everything one colour.
    distant = 1.5 * floor < lowest < math.inf and lowest > 1e-9
    zero = lowest if distant else floor
    unit = zero if zero > 1e-9 else 1.0
    bands: Trace = {"zmin": zero, "zmax": zero + _TOP * unit, "colorscale": _STEPS}
    series = plots.as_series(found)
    series[0] = replace(series[0], extra=bands, outline=zero + 0.1 * unit)
    learner = "error" if s.teacher == "linear" else "linear error"
    if now == math.inf:
        excess = ""
    elif floor <= 1e-9:
        excess = ", where the best possible is 0"
    elif now < floor * 1.0005:
        excess = f", the best possible {learner}"
    else:
        excess = f", {percent(now / floor - 1)} above the best possible {learner}"
    sentence = (
        f"Ridge penalty {given(s.weight_decay)} with {subsets.described(s, s.test_fraction)} gives "
        f"{error_of(now)}{excess}."
    )
    readouts: list[blocks.Block] = [
        blocks.Readouts([("Ensemble ε", precise(now)), ("Best possible", precise(floor))])
    ]
    if not extensions(s.ensemble):
        readouts.append(_disguise(s, series))
        who = "It acts" if s.size == math.inf else "K = ∞ would act"
        sentence += (
            f" {who} like one student with ridge penalty {number(equivalent_decay(s))} on all the "
            f"data{', without learning noise' if s.temperature else ''}."
        )
    base = f"the {'lowest error on this map' if distant else 'best possible error'}, {number(zero)}"
    key = f"Colours: excess over {base}." if zero > 1e-9 else "Colours: the error, where 100% is 1."
    if s.pin:
        key += " A pin outlines 10%."
    for symbol, value, end in (("λ", s.weight_decay, lam[-1]), ("c", s.test_fraction, c[-1])):
        if value > end:
            key += f" Your {symbol} is off the map."
    return Result(
        series=[
            *series,
            *_KEY,
            plots.cursor_dot("map", min(s.weight_decay, lam[-1]), min(s.test_fraction, 0.95)),
        ],
        frames={
            "map": Frame(
                Axis("Ridge penalty λ", 0, lam[-1]),
                plots.held_out_share(0.95, s),
                cursor=Settings.weight_decay,
                cursor_y=Settings.test_fraction,
            )
        },
        sentence=sentence,
        badges=equations.badges(s, s.ensemble),
        blocks={
            "simulation": [blocks.Text(key, "quiet")],
            "readouts": readouts,
            "equations": equations.identical_students(s),
        },
    )


def _disguise(s: Settings, series: list[Series]) -> blocks.Block:
    """Draw the straight contour through the cursor, and state its equation."""
    decay = equivalent_decay(s)
    if s.size == math.inf and decay > 0:
        reach = 1 / (1 + float(theory.response(s.alpha, decay)))
        series.append(Series("map", "contour", [decay, 0], [0, reach], decoration=True))
    return equation(
        r"λ = \curve{contour}{λ_e} \left[1 - c (1 + G(α, \curve{contour}{λ_e}))\right]",
        r"\curve{contour}{λ_e = \value{λ_e}},\quad "
        r"\text{best at}\ \curve{optima}{λ_e = σ^2}",
        says="Infinitely many students with this penalty and hold-out act like one student with "
        "all the data and a larger, effective penalty (Eq. 23).",
        values={"λ_e": decay},
    )


_EDGES = (0, *(band / _TOP for band in BANDS), 1)
_STEPS = [(edge, colour(f"band-{k}")) for k in range(len(BANDS) + 1) for edge in _EDGES[k : k + 2]]


def _key_entry(band: int, label: str) -> Series:
    look: Trace = {"marker": {"color": colour(f"band-{band}"), "symbol": "square", "size": 14}}
    return Series("map", "band", [math.inf], [math.inf], label=label, decoration=True, extra=look)


_KEY = [_key_entry(k, f"< {percent(band)}") for k, band in enumerate(BANDS)]
_KEY.append(_key_entry(len(BANDS), "more"))


VIEW = View(
    name="landscape",
    label="Penalty or hold-out?",
    question="Is holding out data just a ridge penalty?",
    explanation="A ridge penalty and hiding data both keep an average of students (models) from "
    "chasing noise. The map shows its error for each mix of the two.",
    lead_in="Hiding data pays when students overfit. The usual cure for that is a ridge penalty.",
    settings=Settings,
    shares=subjects.LINEAR,
    compute=compute,
    seconds=kinds.scene_seconds(0.004, 2500),
    main=Panel("map", "Error over ridge penalty and hold-out"),
    side=[Slot("readouts")],
    controls=[
        Settings.weight_decay,
        Settings.test_fraction,
        Settings.size,
        Settings.noise,
        Settings.alpha,
        Settings.temperature,
    ],
    more={"Beyond the paper": [*linear.EXTENSIONS, Settings.n_inputs]},
    calculation=Calculation(
        calculation.curves, copy_options=lambda s: calculation.grids(s.ensemble)
    ),
    sections=[
        Section(
            "What you are seeing",
            [
                "There are two ways to stop students from overfitting: give each a larger ridge "
                "penalty, or give each less data and average them. For an infinite ensemble of "
                "the paper’s kind, the borders between the colours are straight lines, and along "
                "each one the two trade off exactly. Click the map to try a point. Holding out "
                "data is a ridge penalty in disguise.",
                "The best hold-outs lie on one of these lines, the valley floor (Eq. 23). That "
                "every other contour is straight too follows from Krogh and Sollich’s theory "
                "(Eq. 21), and was rediscovered decades later as the equivalence of subsampled "
                "bagging and ridge regression. Lower K and the lines bend: a finite ensemble "
                "cannot average away all the variance that holding out adds, so a real penalty "
                "does a little better.",
                "With an aligned teacher, the valley no longer ends at λ = σ², and its floor "
                "usually lies above the best possible error. To reach that, each input needs a "
                "penalty of its own.",
            ],
        ),
        equations.SECTION,
    ],
)
