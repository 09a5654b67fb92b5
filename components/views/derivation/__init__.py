"""From a student's weights to Eq. 16, with each step checked on real random matrices."""

import math
from dataclasses import replace

import numpy as np

from components.calculations.tables import Curves
from components.charts import styles
from components.framework import blocks
from components.framework.results import Axis, Frame, Result
from components.framework.view import Calculation, Panel, Slot, View
from components.text import given, number, percent, precise
from components.views.derivation import article, calculation, markers
from components.views.derivation.settings import Settings
from components.views.shared import equations, plots, subjects

styles.add("shared-error", styles.line("Shared error", "ensemble", width=3.5))
styles.add("direction-error", styles.line("Formula", "ensemble"))
styles.add("marchenko-pastur", styles.line("Marchenko–Pastur law", "ensemble"))
styles.add("one-data-set", replace(styles.bars("One data set", "members-soft"), pinnable=False))
styles.add("left-side", styles.line("Left side", "muted", "dash", 2))
styles.add("right-side", styles.line("Right side", "ensemble"))
styles.add("solution", styles.points("Solution", "ensemble", "diamond", 17))
styles.add("response-variance", styles.line("Formula", "ensemble"))
styles.add("response-product", styles.line("Formula", "training", "dash"))
styles.add("noise-product", styles.line("Formula", "uniform", "dashdot"))
styles.add("teacher-term", styles.line("Missed teacher", "training", "dash"))
styles.add("noise-term", styles.line("Fitted noise", "uniform", "dashdot"))
styles.add("own-error", styles.points("k = l, with T", "members", "diamond", 17))
styles.add("measured", styles.rings("Measured", "ensemble"))
styles.add("measured-error", styles.simulated("shared-error"))
styles.add("measured-teacher", styles.rings("Measured", "training"))
styles.add("measured-noise", styles.rings("Measured", "uniform"))
styles.add("measured-own", styles.simulated("own-error"))

OVERLAP = Axis("Overlap q: share of examples in common", -0.02, 1.03, share=True)


def _up_to(title: str, largest: float) -> Axis:
    """It ends at one of a few round numbers, so that it seldom moves with a slider."""
    wanted = max(1.1 * largest, 1e-12)
    decade = 10.0 ** math.floor(math.log10(wanted))
    high = next(step * decade for step in (1, 1.5, 3, 6, 10, 15) if step * decade >= wanted)
    return Axis(title, 0, high, scalable=True)


def _errors_up_to(largest: float) -> Axis:
    return _up_to(plots.TEST_ERROR, max(largest, 0.1))


def _holding_out(s: Settings, best: float, least: float, possible: float) -> str:
    if s.weight_decay < s.noise:
        return f"Holding out {percent(best)} gives {number(least)}, the best possible error."
    return (
        f"Here λ ≥ σ², so it is best to hold out nothing. That gives {number(least)}, and the "
        f"best possible error is {number(possible)}."
    )


def _one_student_frames(s: Settings, found: Curves, G: float, variance: float) -> dict[str, Frame]:
    a, errors = found["directions", "direction-error"]
    guess, _ = found["crossing", "left-side"]
    sizes, variances = found["scatter", "response-variance"]
    low, high = calculation.spectrum_ends(s.alpha)
    zeros = f" The other {percent(1 - s.alpha)} are zero." if s.alpha < 1 else ""
    nonzero = f"{percent(s.alpha)} of them" if s.alpha < 1 else "they"
    least, most = 10 ** np.floor(np.log10(variances[1])), 10 ** np.ceil(np.log10(variances[0]))
    return {
        "directions": Frame(
            Axis("Eigenvalue a", a[0], a[-1], log=True),
            _errors_up_to(1.3 * errors.max()),
            f"Over all directions, the mean is {number(found['shared', 'shared-error'][1][-1])}.",
        ),
        "eigenvalues": Frame(
            Axis("Eigenvalue a", 0, max(6, 2 * math.ceil(0.57 * high))),
            Axis("Density p(a)", 0, 1, scalable=True),
            f"For large N, {nonzero} lie between {number(low)} and {number(high)}.{zeros}",
            awaits=("one-data-set",) if s.simulate else (),
        ),
        "crossing": Frame(
            Axis("A guess for G", guess[0], guess[-1], log=True),
            Axis("Each side’s value", guess[0], guess[-1], log=True),
            f"They cross at G = {number(G)}, so the data leave the share ρ = "
            f"{number(s.weight_decay * G)} of the parameters undetermined.",
        ),
        "scatter": Frame(
            Axis("Number of inputs, N", sizes[0], sizes[1], log=True),
            Axis("Variance of G, over G²", min(least, 1e-6), max(most, 1), log=True),
            f"At N = {s.n_inputs}, the line puts the scatter at {percent(variance**0.5)} of G.",
            cursor=Settings.n_inputs,
        ),
    }


def compute(s: Settings) -> Result:
    found = calculation.curves(s.ensemble, s.overlap, s.n_inputs)
    now, teacher, noise = (
        plots.value_at(found["terms", name], s.overlap)
        for name in ("shared-error", "teacher-term", "noise-term")
    )
    responses, noises = found["responses", "response-product"], found["noises", "noise-product"]
    G, own = found["crossing", "solution"][0][0], found["terms", "own-error"][1][0]
    apart, alone = found["shared", "shared-error"][1][[0, -1]]
    sizes, variances = found["scatter", "response-variance"]
    variance = variances[0] * (sizes[0] / s.n_inputs) ** 2
    (best,), (least,) = found["hold-out", "optimum"]
    gamma = s.overlap * s.alpha * (G / (1 + G)) ** 2

    def against_overlap(y: Axis, reading: str = "") -> Frame:
        return Frame(OVERLAP, y, reading, cursor=Settings.overlap)

    terms = _errors_up_to(own)
    at = f"At an overlap of {percent(s.overlap)}"
    frames = {
        "shared": replace(against_overlap(_errors_up_to(alone)), value=now),
        **_one_student_frames(s, found, G, variance),
        "responses": against_overlap(
            _up_to("First trace", responses[1][-1]),
            f"{at} it is {number(plots.value_at(responses, s.overlap))}.",
        ),
        "noises": against_overlap(
            _up_to("Second trace", noises[1][-1]),
            f"{at} it is {number(plots.value_at(noises, s.overlap))}.",
        ),
        "terms": against_overlap(
            replace(terms, low=-terms.high / 20),  # a measured term can be just below zero
            f"{at}, the teacher gives {number(teacher)} and the noise {number(noise)}, together "
            f"{number(now)}. A student’s own error, with T = {given(s.temperature)}, is "
            f"{number(own)}.",
        ),
        "hold-out": Frame(
            replace(plots.held_out_share(1), low=-0.02),
            _errors_up_to(0.9 * found["hold-out", "ensemble"][1].max()),
            _holding_out(s, best, least, found["hold-out", "best-possible"][1][0]),
        ),
    }
    readouts = [
        equations.sum_readouts(
            equations.Term("shared", "ε_{kl}", "Shared error", now, "shared-error"),
            equations.Term("teacher", r"\frac{ρ^2}{1 - γ}", "From the teacher", teacher),
            "+",
            equations.Term("noise", r"\frac{σ^2 γ}{1 - γ}", "From the noise", noise),
        ),
        blocks.Readouts(
            [
                ("Response G", precise(G)),
                ("Undetermined share ρ", precise(s.weight_decay * G)),
                ("Coupling γ", precise(gamma)),
            ]
        ),
        blocks.Text(
            "This is the formula behind the other views (Eq. 16). The seven steps below derive "
            "it, and check each step on real random matrices."
        ),
    ]
    extent, contrast = ("none", apart) if s.overlap == 1 else ("all", alone)
    values = {"G": G, "variance": variance, "γ": gamma, "c": best}
    return Result(
        [*plots.as_series(found), plots.cursor_dot("shared", s.overlap, now)],
        frames,
        f"Two students with {percent(s.overlap)} of their examples in common share an error of "
        f"{number(now)}. With {extent} in common, it is {number(contrast)}.",
        blocks={"readouts": readouts, **article.equations(values)},
    )


CALCULATION: Calculation[Settings] = Calculation(
    calculation.curves,
    calculation.samples,
    markers.trial_seconds,
    options=lambda s: {"overlap": s.overlap, "n_inputs": s.n_inputs},
    copy_options=lambda _: {"x": np.linspace(0, 1, 51)},
)

VIEW = View(
    name="derivation",
    label="Derivation",
    question="Where does the formula come from?",
    explanation="Averaging cannot remove [the error that students share](shared-error). The "
    "line is its formula, and the rings are real students (models).",
    lead_in="Real students land on the theory’s curves. Seven short steps show why.",
    settings=Settings,
    shares=subjects.LINEAR,
    compute=compute,
    main=Panel("shared", "The error that two students share"),
    side=[Slot("readouts")],
    controls=[
        Settings.n_inputs,
        Settings.alpha,
        Settings.weight_decay,
        Settings.overlap,
        Settings.noise,
    ],
    more={
        "Students": [Settings.temperature],
        "Simulation": [Settings.simulate, Settings.trials, Settings.seed],
    },
    presets={
        "What if there are only ten inputs?": {Settings.n_inputs: 10},
        "What if examples are fewer than inputs?": {Settings.alpha: 0.5},
    },
    outside_presets=[Settings.simulate, Settings.trials, Settings.seed],
    jobs=[markers.JOB],
    calculation=CALCULATION,
    sections=[*article.STEPS, article.SOURCES],
)
