"""Fig. 4: two groups of students with similar weight decays, against the label noise."""

from dataclasses import replace

import numpy as np

import theory
from components import blocks
from components.compute import equations, plots
from components.compute.recipes import ensemble, noise_axis, weighted
from components.compute.trials import averaging_job, trial_seconds
from components.compute.words import compared, error_of, given, number, percent, precise
from components.contract import Curves, Panel, Recipe, Samples, Section, Slot, Trials, View
from components.results import Axis, Frame, Result
from components.state import parameters as p
from components.state.kinds import Settings, evenly
from theory.checks import Array


def in_first_group(s: Settings) -> Array:
    return np.where(np.arange(s["K"]) < s["K"] / 2, 1.0, 0.0)


def students(s: Settings, noise: Array) -> theory.Ensemble:
    decays = np.where(in_first_group(s), s["lambda1"], s["lambda2"])
    return ensemble(s, noise=noise, weight_decay=decays)


def curves(s: Settings) -> Curves:
    noise = noise_axis(s)
    narrow = theory.error_matrix(students(s, noise))
    wide = theory.error_matrix(ensemble(s, noise=noise, weight_decay=np.logspace(-3, 0, s["K"])))
    weights = theory.optimal_weights(narrow)
    cursor = np.searchsorted(noise, s["sigma2"])
    return {
        ("error", "best-single"): (
            noise,
            theory.best_single_student(s["alpha"], noise, s["T"]).error,
        ),
        ("error", "wide"): (noise, weighted(wide, theory.optimal_weights(wide))),
        ("error", "optimal"): (noise, weighted(narrow, weights)),
        ("group", "group-weight"): (noise, weights @ in_first_group(s)),
        ("weights", "weights"): (np.arange(1, s["K"] + 1), weights[cursor]),
    }


def samples(s: Settings, first: int, count: int) -> Samples:
    noise = np.logspace(-2.8, -0.1, 10)
    e = students(s, noise)
    found = theory.simulate(e, s["N"], count, s["seed"], first_trial=first).error_matrices
    weights = theory.optimal_weights(theory.error_matrix(e))
    return {("error", "simulation"): (noise, weighted(found, weights))}


def compute(s: Settings) -> Result:
    found = curves(s)
    now, wide, single = (
        plots.value_at(found["error", name], s["sigma2"])
        for name in ("optimal", "wide", "best-single")
    )
    share = plots.value_at(found["group", "group-weight"], s["sigma2"])
    weights = np.asarray(found["weights", "weights"][1])
    x = plots.label_noise(s)
    return Result(
        series=[
            *plots.as_series(found),
            plots.decay_marks(s, [s["lambda1"], s["lambda2"]], plots.error_axis(0, 1.2)),
            plots.cursor_dot("error", max(s["sigma2"], x.low), now),
            plots.cursor_dot("group", max(s["sigma2"], x.low), share),
        ],
        frames={
            "error": Frame(x, plots.error_axis(0, 1.2), cursor="sigma2"),
            "group": Frame(
                x,
                Axis("Weight", -0.05, 1.05),
                f"Here the first group has {percent(round(share, 4))} of the weight.",
                cursor="sigma2",
            ),
            "weights": Frame(
                plots.numbered("Student", s["K"]),
                Axis("Weight ω", 0, min(1, 2.2 / (s["K"] - s["K"] % 2))),
                f"In effect {number(1 / (weights @ weights), 2)} students are used.",
            ),
        },
        sentence=(
            f"At σ² = {given(s['sigma2'])}, the two groups reach error {error_of(now)} with "
            f"optimal weights, {compared(now, single, 'the best single student')} and "
            f"{compared(now, wide, 'the wide range of Fig. 3')}."
        ),
        badges=["overfitting: both λ < σ²"] * (max(s["lambda1"], s["lambda2"]) < s["sigma2"]),
        blocks={
            "equations": [
                equations.ERROR_MATRIX,
                blocks.equation(
                    f"ε = Σ ω_{{k}}ω_{{l}} ε_{{kl}} is least, {precise(now)}, with "
                    f"ω = {precise(weights[0])} in the first group and {precise(weights[-1])} in "
                    "the second",
                    "Eq. 15",
                ),
            ]
        },
    )


MARKERS = Trials(samples, lambda s: trial_seconds(s, 2))

VIEW = View(
    name="two-groups",
    label="Groups",
    question="Does a narrow range of weight decays suffice?",
    compute=compute,
    main=Panel("error", "Error against label noise"),
    side=[
        Panel("group", "The first group’s total weight"),
        Panel("weights", "Weights at the cursor"),
    ],
    controls=[
        replace(p.NOISE_AXIS, default=0.5),
        replace(
            p.DECAY,
            key="lambda1",
            name="First group",
            symbol="λ_{1}",
            default=0.005,
            help="Weight decay of half the students.",
        ),
        replace(
            p.DECAY,
            key="lambda2",
            name="Second group",
            symbol="λ_{2}",
            help="Weight decay of the other half.",
        ),
        replace(p.TEMPERATURE, default=0.1),
        p.HELD_OUT,
        replace(p.FINITE_SIZE, low=2, stops=evenly(2, 50, 2), ticks=(2, 10, 30, 50)),
    ],
    more={"Data": [p.ALPHA], "Simulation": p.SIMULATION},
    presets={"Fig. 4a": {"T": 0.0}, "Fig. 4b": {}},
    jobs=[averaging_job(MARKERS, ignores={"sigma2"})],
    recipe=Recipe(curves, MARKERS),
    sections=[
        Section(
            "What you are seeing",
            [
                "Here the students (models) have only two weight decays (ridge penalties), the "
                "stars on the axis. The weights can shift trust from one group to the other, but "
                "cannot make up a student that is not there. Once the label noise is far above "
                "both decays, everyone overfits, and the wide range of Fig. 3 does much better.",
                "Without learning noise (Fig. 4a) and with clean labels, the more cautious group "
                "is switched off entirely. With learning noise (Fig. 4b) it always keeps some "
                "weight, since more students average more of that noise away.",
            ],
        ),
        Section("The equations (Krogh and Sollich, 1997)", [Slot("equations")]),
    ],
)
