"""The error against the amount of data and the number of students, and what it is made of."""

import math
from dataclasses import replace

import numpy as np

import theory
from components.calculations.kinds import has_plain_students
from components.calculations.tables import Array, Curves
from components.charts import styles
from components.framework import blocks, linear
from components.framework.results import Axis, Frame, Result
from components.framework.settings import Changes
from components.framework.traces import Trace
from components.framework.view import Calculation, Panel, Section, Slot, View
from components.jobs import straying
from components.jobs.trials import markers_job, trial_seconds
from components.text import counted, error_of, given, number
from components.views.learning_curves import calculation
from components.views.learning_curves.calculation import SOURCES
from components.views.shared import equations, kinds, plots, shapes, subjects
from components.views.shared.maths import equation

styles.add("unregularized", styles.line("One student, λ = 0", "muted", "dash", 1.5))
styles.add("bias", styles.layer("Bias²", "training", "dash"))
styles.add("input-variance", styles.layer("Variance from inputs", "uniform", "longdash"))
styles.add("noise-variance", styles.layer("From label noise", "members", "dot"))
styles.add("learning-variance", styles.layer("From learning noise", "ambiguity", "dashdot"))
styles.add("correction", styles.line("With the best c", "ambiguity", "longdash", 2))
styles.add("bound", styles.line("Its bound", "training", "dashdot", 2))


class Settings(linear.IdenticalSettings):
    weight_decay = replace(linear.DECAY, default=0.01)
    test_fraction = replace(linear.HELD_OUT, default=0.3)


def compute(s: Settings) -> Result:
    found = calculation.curves(s.ensemble)
    alpha, together = found["error", "ensemble"]
    now = plots.value_at(found["error", "ensemble"], s.alpha)
    parts = [plots.value_at(found["sources", name], s.alpha) for name in SOURCES]
    ticks = {a: f"{a:g}" for a in (0.01, 0.1, 0.3, 1, 3, 10, 100)}
    x = Axis("Examples for each input, α", alpha[0], alpha[-1], log=True, ticks=ticks)
    sizes = Axis("Students K", 1, 1000, log=True)
    if ("training", "training") in found:
        gap = (
            f"At α = {given(s.alpha)} the error is {number(now + s.noise)} on new labels "
            f"and {number(plots.value_at(found['training', 'training'], s.alpha))} on the "
            "whole data set, held-out examples included."
        )
    elif has_plain_students(s.ensemble):
        gap = "For subsets dealt in turns, the training error is shown up to K = 30."
    else:
        gap = (
            "The formula for the training error does not cover bagging, subsets of the "
            "inputs or a spectrum."
        )
    # An empty layer would lend its colour to the edge of the one below it.
    empty = [name for name in SOURCES if not found["sources", name][1].any()]
    no_edge: Trace = {"line": {"width": 0, "color": "var(--muted)"}}
    return Result(
        series=[
            *plots.as_series(found, dict.fromkeys(empty, no_edge)),
            plots.cursor_dot("error", s.alpha, now),
            plots.cursor_dot("size", min(s.size, 1000), now),
        ],
        frames={
            "error": Frame(x, plots.error_axis(0, 2), cursor=Settings.alpha, value=now),
            "size": Frame(sizes, plots.error_axis(0, 1.2), _enough(s, found), cursor=Settings.size),
            "sources": Frame(
                x,
                plots.error_axis(0, 2),
                f"At α = {given(s.alpha)}: bias² {number(parts[0])}, and variance "
                f"{number(parts[1])} from inputs, {number(parts[2])} from label noise, "
                f"{number(parts[3])} from learning noise.",
                cursor=Settings.alpha,
            ),
            "training": Frame(
                x, plots.error_axis(0, 2, plots.BOTH_ERRORS), gap, cursor=Settings.alpha
            ),
        },
        sentence=(
            f"At α = {given(s.alpha)} the ensemble’s error is "
            f"{error_of(now)}. {_trend(alpha, together)}"
        ),
        badges=equations.badges(s, s.ensemble),
        blocks={
            "averaging": [equations.averaging(s, now)],
            "equations": [
                *equations.identical_students(s),
                equation(
                    r"\curve{ensemble}{ε} = \curve{bias}{\text{bias}^2} + \text{variances}",
                    r"{} = \curve{bias}{\value{bias}}",
                    *(rf"{{}} + \curve{{{name}}}{{\value{{{name}}}}}" for name in SOURCES[1:]),
                    r"{} \approx \curve{ensemble}{\value{ε}}",
                    says="The variances come from the inputs, label noise and learning noise.",
                    source="Eq. 5",
                    values={"ε": now, **dict(zip(SOURCES, parts, strict=True))},
                ),
                *_finite_size(s, found),
            ],
        },
    )


def _trend(alpha: Array, errors: Array) -> str:
    if stretch := shapes.divergence(alpha, errors):
        return f"It diverges for every α up to {number(stretch[1])}."
    if not (rise := shapes.climb(errors)):
        return "Over this range more data never hurts it: it has no peak."
    foot, top = rise
    digits = 4 if number(errors[foot]) == number(errors[top]) else 3
    height = error_of(errors[top]) if digits == 3 else number(errors[top], digits)
    return (
        f"More data is not always better: it climbs from {number(errors[foot], digits)} to "
        f"{height} at α = {number(alpha[top])}."
    )


def _enough(s: Settings, found: Curves) -> str:
    """How many students come within 1% of K = ∞."""
    sizes, errors = found["size", "ensemble"]
    endless = plots.value_at(found["size", "endless"], 1)
    if endless == math.inf:
        return "Here the error diverges for any number of students. Raise c or λ."
    if errors[0] == math.inf or endless == 0 < errors[0]:
        return "No finite number of students comes within 1% of K = ∞ here."
    if s.sampling != "rotated":
        needed = max(1, math.ceil(100 * (errors[0] / endless - 1) - 1e-9)) if endless else 1
        return (
            f"To come within 1% of K = ∞ ({number(endless)}) you need {counted(needed, 'student')}."
        )
    beyond = np.flatnonzero(np.abs(errors - endless) > 0.01 * endless)
    if beyond.size and beyond[-1] == sizes.size - 1:
        return "Even 1,000 students do not come within 1% of K = ∞ here."
    needed = sizes[beyond[-1] + 1] if beyond.size else 1
    return (
        f"Of the sizes drawn, all from K = {needed:.0f} on are within 1% of K = ∞ "
        f"({number(endless)})."
    )


def _finite_size(s: Settings, found: Curves) -> list[blocks.Block]:
    if ("size", "bound") not in found:
        scope = (
            "The formulas for the cost of having few students need the paper’s own kind of "
            "ensemble, and 0 < λ ≤ σ²."
        )
        return [blocks.Text(scope, "quiet")]
    finite = theory.finite_size_correction(s.ensemble)
    return [
        equation(
            r"ρ = σ^2 G(α, σ^2) = \value{ρ at the best c},\quad",
            r"\curve{correction}{ε} = ρ + \frac{ρ}{K}"
            r"\left[\frac{(1 - ρ)(σ^2 - λ)}{ρ^2 + λ} + \frac{T}{λ}\right]",
            r"{} = \curve{correction}{\value{ε at the best c}}",
            says="With the hold-out that is best for infinitely many students, having only K of "
            "them costs this much.",
            source="Section IV",
            values={"ρ at the best c": float(finite.limit), "ε at the best c": float(finite.error)},
        ),
        equation(
            r"\curve{correction}{ε} \le "
            r"ρ \left[1 + \frac{1}{K} \left(\frac{σ^2 + T}{λ} - 1\right)\right]",
            r"{} = \curve{bound}{\value{Its bound}}",
            says="That error has a simple bound.",
            source="Section IV",
            values={"Its bound": float(finite.bound)},
        ),
    ]


def _preset(decay: float, held_out: float, size: float) -> Changes:
    return {Settings.weight_decay: decay, Settings.test_fraction: held_out, Settings.size: size}


CALCULATION: Calculation[Settings] = Calculation(
    calculation.curves,
    calculation.samples,
    lambda s: trial_seconds(s.updated({Settings.alpha: 8}), 4),
    copy_options=lambda s: {"x": calculation.alpha_grid(s.ensemble)},
)


VIEW = View(
    name="learning-curves",
    label="More data",
    question="Is more data always better?",
    explanation="[One student](single), a single model, can get worse with more examples of the "
    "true rule. [An average](ensemble) of many can smooth that peak away.",
    lead_in="That map was for one amount of data. Now let the data grow.",
    settings=Settings,
    shares=subjects.LINEAR,
    compute=compute,
    seconds=kinds.scene_seconds(0.006, 800),
    main=Panel("error", "Error against the amount of data"),
    side=[Panel("size", "How many students do I need?"), Slot("averaging"), straying.SLOT],
    controls=[
        Settings.alpha,
        Settings.weight_decay,
        Settings.test_fraction,
        Settings.size,
        Settings.noise,
        Settings.temperature,
    ],
    more={"Simulation": linear.SIMULATION, "Beyond the paper": linear.EXTENSIONS},
    presets={
        "What if one student has no penalty?": _preset(decay=0, held_out=0, size=1),
        "Does holding out data cure its peak?": _preset(decay=0, held_out=0.6, size=1),
        "Does a ridge penalty?": _preset(decay=Settings.noise.default, held_out=0, size=1),
        "Does averaging?": _preset(decay=0.001, held_out=0.6, size=math.inf),
    },
    outside_presets=linear.SIMULATION,
    jobs=[
        markers_job(
            CALCULATION,
            ignores={Settings.alpha},
            describe=lambda s: f"Markers: simulation with N = {s.n_inputs}",
        )
    ],
    calculation=CALCULATION,
    sections=[
        Section(
            "Double descent, and two cures",
            [
                "A student without a ridge penalty does worst when it has exactly one example for "
                "each input: it can just fit every noisy label, and only with huge parameters. The "
                "error falls, climbs to that peak and falls again, which is now called double "
                "descent. It is all in Krogh and Sollich’s formula, though not in their figures.",
                "The questions to try start at that peak. Holding out data only moves it, to "
                "α = 1/(1 − c). A ridge penalty lowers it, and at λ = σ² removes it, unless the "
                "teacher is aligned. And since the peak is variance, averaging many students who "
                "each saw a part of the data removes it too, with next to no penalty.",
                Panel("sources", "What the error is made of"),
                Panel("training", "Error on the training data, and on new data"),
            ],
        ),
        equations.SECTION,
    ],
)
