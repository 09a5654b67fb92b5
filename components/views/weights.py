"""Fig. 3: ways to weight students whose weight decays differ, against the label noise."""

from dataclasses import replace

import numpy as np

import theory
from components import blocks
from components.compute import equations, plots
from components.compute.recipes import ensemble, noise_axis, weighted
from components.compute.trials import averaging_job, trial_seconds
from components.compute.words import compared, error_of, given, number, precise
from components.contract import Curves, Panel, Recipe, Samples, Section, Slot, Trials, View
from components.results import Axis, Frame, Result
from components.state import parameters as p
from components.state.kinds import SMALLEST, Settings, by_ratio
from theory.checks import Array


def students(s: Settings, noise: Array) -> theory.Ensemble:
    decays = np.geomspace(s["lambda_min"], s["lambda_max"], s["K"])
    return ensemble(s, noise=noise, weight_decay=decays)


def curves(s: Settings) -> Curves:
    noise = noise_axis(s)
    e = students(s, noise)
    matrices = theory.error_matrix(e)
    optimal, trained = theory.optimal_weights([matrices, theory.training_error_matrix(e)])
    k, cursor = np.arange(1, s["K"] + 1), np.searchsorted(noise, s["sigma2"])
    return {
        ("error", "best-single"): (
            noise,
            theory.best_single_student(s["alpha"], noise, s["T"]).error,
        ),
        ("error", "best-member"): (noise, np.diagonal(matrices, axis1=1, axis2=2).min(axis=1)),
        ("error", "uniform"): (noise, matrices.mean(axis=(1, 2))),
        ("error", "train-optimal"): (noise, weighted(matrices, trained)),
        ("error", "optimal"): (noise, weighted(matrices, optimal)),
        ("weights", "weights"): (k, optimal[cursor]),
        ("weights", "train-weights"): (k, trained[cursor]),
    }


def samples(s: Settings, first: int, count: int) -> Samples:
    """The theory's weights on simulated errors: optimizing in each trial would flatter them."""
    noise = np.logspace(-2.8, -0.1, 10)
    e = students(s, noise)
    found = theory.simulate(e, s["N"], count, s["seed"], first_trial=first).error_matrices
    optimal = theory.optimal_weights(theory.error_matrix(e))
    trained = theory.optimal_weights(theory.training_error_matrix(e))
    return {
        ("error", "simulation-uniform"): (noise, weighted(found)),
        ("error", "simulation-train-optimal"): (noise, weighted(found, trained)),
        ("error", "simulation-optimal"): (noise, weighted(found, optimal)),
    }


def compute(s: Settings) -> Result:
    found = curves(s)
    at = {
        name: plots.value_at(xy, s["sigma2"]) for (on, name), xy in found.items() if on == "error"
    }
    optimal, trained = (
        np.asarray(found["weights", name][1]) for name in ("weights", "train-weights")
    )
    effective, trained_effective = 1 / (optimal @ optimal), 1 / (trained @ trained)
    decays = np.geomspace(s["lambda_min"], s["lambda_max"], s["K"])
    ticks = {k + 1.0: f"{decays[k]:.2g}" for k in (0, (s["K"] - 1) // 2, s["K"] - 1)}
    limit = " With c = 0 nothing is left to choose them on: this is the limit c → 0."
    return Result(
        series=[
            *plots.as_series(found),
            plots.decay_marks(s, decays, plots.error_axis(0, 1.2)),
            plots.cursor_dot("error", max(s["sigma2"], plots.label_noise(s).low), at["optimal"]),
        ],
        frames={
            "error": Frame(plots.label_noise(s), plots.error_axis(0, 1.2), cursor="sigma2"),
            "weights": Frame(
                replace(plots.numbered("Student’s weight decay λ", s["K"]), ticks=ticks),
                Axis("Weight ω", 0, 1),
                f"The optimal weights use {number(effective, 2)} students in effect; those "
                f"from the training error use {number(trained_effective, 2)}.",
            ),
        },
        sentence=(
            f"At σ² = {given(s['sigma2'])}, optimal weights give error {error_of(at['optimal'])}, "
            f"{compared(at['optimal'], at['best-single'], 'the best single student')}. Uniform "
            f"weights give {number(at['uniform'])}, and weights fitted to the training error "
            f"{number(at['train-optimal'])}."
        ),
        badges=["overfitting: every λ < σ²"] if decays.max() < s["sigma2"] else [],
        blocks={
            "effective": [blocks.equation(f"K_{{eff}} = 1/Σ ω_{{k}}² = {number(effective)}")],
            "equations": [
                equations.ERROR_MATRIX,
                blocks.equation(
                    f"ε = Σ ω_{{k}}ω_{{l}} ε_{{kl}} with ω_{{k}} ≥ 0 and Σ ω_{{k}} = 1. "
                    f"Its minimum is {precise(at['optimal'])}",
                    "Eq. 15",
                ),
                blocks.equation(
                    "Training error at T = 0: (ε_{kl} + σ²)[1 − (2 − ρ_{k} − ρ_{l} − γ_{kl})/α]. "
                    f"The weights that minimize it give ε = {precise(at['train-optimal'])}",
                    "Eqs. 19, 20",
                ),
                blocks.equation(f"K_{{eff}} = 1/Σ ω_{{k}}² = {precise(effective)}", "§IV"),
                blocks.text(
                    "The optimal weights can be found in practice from each student’s error on "
                    f"its held-out examples (Eq. 8).{limit if s['c'] == 0 else ''}"
                ),
            ],
        },
    )


_RANGE = replace(p.DECAY, low=SMALLEST, stops=by_ratio(1e-4, 10), ticks=(0.001, 0.1, 10))

MARKERS = Trials(samples, lambda s: trial_seconds(s, 2))

VIEW = View(
    name="weights",
    label="Weights",
    question="How should students be weighted?",
    compute=compute,
    main=Panel("error", "Error against label noise, for each way of weighting"),
    side=[Panel("weights", "Weights at the cursor"), Slot("effective")],
    controls=[
        replace(p.NOISE_AXIS, default=0.1),
        replace(p.TEMPERATURE, default=0.1),
        p.HELD_OUT,
        replace(
            _RANGE,
            key="lambda_min",
            name="Least decay",
            symbol="λ_{min}",
            default=0.001,
            help="Ridge penalty of the first student.",
        ),
        replace(
            _RANGE,
            key="lambda_max",
            name="Most decay",
            symbol="λ_{max}",
            default=1.0,
            help="The last one’s. The rest lie between.",
        ),
        p.FINITE_SIZE,
    ],
    more={"Data": [p.ALPHA], "Simulation": p.SIMULATION},
    presets={
        "Fig. 3a": {"T": 0.0},
        "Fig. 3b": {},
        "Fig. 3c": {"T": 0.0, "c": 0.0},
        "Fig. 3d": {"c": 0.0},
    },
    jobs=[averaging_job(MARKERS, ignores={"sigma2"})],
    recipe=Recipe(curves, MARKERS),
    sections=[
        Section(
            "What you are seeing",
            [
                "The right weight decay (ridge penalty) depends on the label noise σ², which you "
                "rarely know. So train students (models) with a wide range of decays, the stars on "
                "the axis, and let the weights of the average decide whom to trust. Drag σ² and "
                "watch the weight pass to the more cautious students.",
                "With learning noise, a weighted average beats picking the best member, because "
                "it also averages that noise away. Choosing the weights by the training error "
                "favours the students that overfit most, and fails badly when nothing is held out "
                "(Figs. 3c and 3d).",
                "The markers apply the theory’s weights to really trained students. Those with the "
                "least decay feel the finite N most, so markers can sit a little off their curve.",
            ],
        ),
        Section("The equations (Krogh and Sollich, 1997)", [Slot("equations")]),
    ],
)
