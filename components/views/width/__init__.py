"""Networks that differ only in their random first layer, solved exactly."""

import math
from dataclasses import replace

import numpy as np

import theory
from components.calculations.tables import Curves
from components.charts import styles
from components.framework import blocks, linear
from components.framework.parameters import Number, by_ratio
from components.framework.results import Axis, Frame, Result
from components.framework.view import Calculation, Panel, Refusal, Section, Slot, View
from components.jobs import straying
from components.jobs.trials import markers_job, trial_seconds
from components.text import counted, error_of, given, moves, number
from components.views.shared import equations, kinds, plots, shapes, subjects
from components.views.width import calculation

styles.add("split", styles.line("At your λ", "ensemble", mode="lines+markers"))
styles.add("tuned-split", styles.line("With λ tuned", "uniform", "dash"))


MOST_MARKER_SECONDS = 0.03  # for one trial at one width
_SIZE_TICKS: dict[float, str] = {k: str(k) for k in (1, 2, 4, 8, 16, 32)}


class Settings(linear.IdenticalSettings):
    width: Number[float] = replace(linear.WIDTH, default=2.0)
    activation = replace(linear.ACTIVATION, default="relu")
    size = replace(
        linear.SIZE, name="Networks", default=17, help="They differ in their random start."
    )
    alpha = replace(linear.ALPHA, default=2.0)
    weight_decay = replace(linear.DECAY, default=0.001, help="Ridge penalty on the last layer.")
    test_fraction = replace(linear.HELD_OUT, default=0.0)
    trials = replace(linear.TRIALS, default=30)
    total = Number(
        key="total",
        name="Budget",
        symbol="Kψ",
        default=4.0,
        low=0.1,
        high=100,
        help="Hidden units to split, for each input.",
        stops=by_ratio(0.5, 30),
    )


def compute(s: Settings) -> Result:
    found = calculation.curves(s.ensemble, s.total)
    alone_and_together = s.ensemble.replace(size=1), s.ensemble
    one, now = (float(theory.generalization_error(e)) for e in alone_and_together)
    own, left = (float(theory.error_sources(e).layer_variance) for e in alone_and_together)
    x = Axis("Width ψ: hidden units for each input", *calculation.span(s.ensemble), log=True)
    average = f"Average of {given(s.size)}"
    labels = {"members": "One network", "ensemble": average, "endless": "Average of ∞"}
    series = [replace(line, label=labels.get(line.name)) for line in plots.as_series(found)]
    sentence = f"At width {given(s.width)}, one network has error {error_of(one)}"
    if s.size > 1:
        sentence += f", and the average of {counted(s.size, 'network')} has {error_of(now)}"
    return Result(
        series=[*series, plots.cursor_dot("error", min(s.width, x.high), now)],
        frames={
            "error": Frame(x, plots.error_axis(0, 2), cursor=Settings.width, value=now),
            "budget": Frame(
                Axis("Networks that share the budget", 1, 32, log=True, ticks=_SIZE_TICKS),
                plots.error_axis(0, 1.2),
                _best_split(found),
                title=f"Splitting a budget of Kψ = {given(s.total)}",
            ),
            "variance": Frame(
                x,
                Axis("Variance", 0, 1, scalable=True),
                f"At width {given(s.width)} it is {error_of(own)} for one network"
                + (f", and {error_of(left)} for the average." if s.size > 1 else "."),
                cursor=Settings.width,
            ),
        },
        sentence=f"{sentence}. {_shape(s, found, x)}",
        badges=["beyond the papers"],
        blocks={
            "onward": [
                equations.averaging(s, now, "network"),
                blocks.Link("Watch networks that train all their layers", "networks"),
            ],
            "equations": equations.EXTENDED,
        },
    )


def _shape(s: Settings, found: Curves, x: Axis) -> str:
    width, alone = found["error", "members"]
    together, endless = (found["error", name][1] for name in ("ensemble", "endless"))

    def place(at: float) -> str:
        aside = "" if x.low <= at <= x.high else " (off the plot)"
        return f"width {given(float(f'{at:.2g}'))}{aside}"

    if stretch := shapes.divergence(width, alone):
        start = "" if stretch[0] <= x.low else f" from {place(stretch[0])} on"
        return f"Without a ridge penalty, one network diverges{start}."
    if (peak := shapes.peak(alone)) is None:
        if rise := shapes.climb(alone[width <= x.high]):
            return f"Here one network has no peak, but past {place(width[rise[0]])} it gets worse."
        return "Here one network has no peak: on this plot a wider one is never worse."
    if alone[peak] == math.inf:
        words, what = f"One network diverges at {place(width[peak])}", "the divergence"
    else:
        words, what = f"One network peaks near {place(width[peak])}", "the peak"
    if (alone[peak:][width[peak:] <= x.high] > alone[peak]).any():
        words += " and later climbs higher still"
    if s.size == 1:
        cure = f"average {what} away" if shapes.peak(endless) is None else "see what averaging does"
        return f"{words}. Raise K to {cure}."
    if (left := shapes.peak(together)) is None:
        return f"{words}, and averaging removes {what}."
    if together[left] == math.inf:
        return f"{words}, where their average diverges too."
    return f"{words}; averaging {moves(alone[peak], together[left], 'the peak')}."


def _best_split(found: Curves) -> str:
    def best(name: str) -> str:
        sizes, errors = found["budget", name]
        if errors.min() == math.inf:
            return "none, as all diverge"
        size = sizes[np.isclose(errors, errors.min(), rtol=1e-6, atol=0).argmax()]
        at_end = ", the most drawn" if size == sizes[-1] else ""
        return f"{counted(size, 'network')}{at_end} ({number(errors.min())})"

    return f"Best at your λ: {best('split')}. With λ tuned: {best('tuned-split')}."


def _marked(s: Settings) -> dict[float, float]:
    """The widths that get a marker, with whole numbers of units, and a trial's seconds at each."""
    widths = np.unique(np.ceil(np.geomspace(0.2, 8, 8) * s.n_inputs)) / s.n_inputs
    costs = {width: trial_seconds(s.updated({Settings.width: width})) for width in widths.tolist()}
    return {width: cost for width, cost in costs.items() if cost <= MOST_MARKER_SECONDS}


def check(s: Settings) -> Refusal | None:
    return kinds.check_kind(s, lambda s: [s.ensemble.replace(width=1)])


CALCULATION: Calculation[Settings] = Calculation(
    calculation.curves,
    calculation.samples,
    seconds=lambda s: sum(_marked(s).values()) or math.inf,
    options=lambda s: {"total": s.total},
    sample_options=lambda s: {"at": [*_marked(s)]},
    copy_options=lambda s: {"x": np.geomspace(*calculation.span(s.ensemble), 80)},
)
_SIMULATION = (Settings.simulate, Settings.n_inputs, Settings.trials, Settings.seed)


VIEW = View(
    name="width",
    label="Network width",
    question="Many small networks or one large?",
    explanation="[One network](members) owes part of its error to its random start. [The "
    "average](ensemble) of K networks keeps only 1/K of that part, at any width.",
    lead_in="Averaging cancels what a random start adds. A wider network may do that by itself.",
    settings=Settings,
    shares=subjects.LINEAR,
    compute=compute,
    seconds=kinds.scene_seconds(0.025, 1000),
    main=Panel("error", "Error against width"),
    side=[Panel("budget", "Splitting a budget"), Slot("onward"), straying.SLOT],
    controls=[
        Settings.width,
        Settings.size,
        Settings.weight_decay,
        Settings.total,
        Settings.alpha,
        Settings.activation,
    ],
    more={
        "The model": [Settings.noise, Settings.temperature, Settings.test_fraction],
        "Simulation": _SIMULATION,
        "Beyond the paper": [
            Settings.sampling,
            Settings.spectrum,
            Settings.alignment,
            Settings.teacher,
        ],
    },
    presets={
        "What if there is only one network?": {Settings.size: 1},
        "What if there are infinitely many?": {Settings.size: math.inf},
    },
    outside_presets=_SIMULATION,
    check=check,
    jobs=[
        markers_job(
            CALCULATION,
            {Settings.width, Settings.total},
            lambda s: f"Markers: really trained networks with N = {s.n_inputs}",
        )
    ],
    calculation=CALCULATION,
    sections=[
        Section(
            "What you are seeing",
            [
                "Each student here is a network with one hidden layer. That layer stays at its "
                "random start, and only the last layer is trained (a random-feature model). The "
                "networks see the same data unless you hold some out, so they differ in their "
                "random start alone, as Pearlmutter and Rosenfeld’s do. Yet their error follows "
                "from Krogh and Sollich’s formula: this is where the two papers meet.",
                "With a small ridge penalty, the error of one ReLU or tanh network peaks where it "
                "has one hidden unit for each example that it sees: at ψ = α, if it sees them all. "
                "It can then just fit every noisy label, and only with huge parameters: the peak "
                "of double descent. Most of that peak is variance that comes from the random "
                "start. It is different in every network, so averaging K divides it by K.",
                "The curves are for infinitely many inputs. Real ReLU networks with few inputs do "
                "a little worse, so their markers tend to lie above the curves, most of all when "
                "they are wide. Doubling N about halves that gap.",
                Panel("variance", "The variance that comes from the random start"),
            ],
        ),
        Section(
            "So which is better?",
            [
                "Give the ensemble a fixed number of hidden units in all, and split them among K "
                "networks. With too small a ridge penalty, several small networks can beat one "
                "large one, because they keep away from the peak. Once the penalty is tuned for "
                "each split, the single large network usually wins.",
            ],
        ),
        equations.SECTION,
    ],
)
