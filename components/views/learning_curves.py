"""The error against the amount of data and the number of students, and what it is made of."""

import math
from dataclasses import replace

import numpy as np

import theory
from components import blocks
from components.compute import equations, plots
from components.compute.recipes import (
    best_possible,
    ensemble,
    error,
    has_plain_students,
    is_extension,
    lone_error,
)
from components.compute.trials import averaging_job, trial_seconds
from components.compute.words import counted, error_of, given, number, precise, theory_badges
from components.contract import Curves, Panel, Recipe, Samples, Section, Slot, Trials, View
from components.results import Axis, Block, Frame, Result
from components.state import parameters as p
from components.state.kinds import Settings
from theory.checks import Array

SOURCES = ("bias", "input-variance", "noise-variance", "learning-variance")


def training_error(s: Settings, alpha: Array) -> Array | None:
    """None where Eq. 19 does not apply, or would need too large a matrix."""
    if not has_plain_students(s):
        return None
    if s["sampling"] == "rotated":
        matrix = theory.training_error_matrix(ensemble(s, alpha=alpha)) if s["K"] <= 30 else None
        return None if matrix is None else matrix.mean(axis=(1, 2))
    pair = theory.training_error_matrix(ensemble(s, alpha=alpha, size=2))
    return mixture(pair[:, 0, 0], pair[:, 0, 1], s["K"])


def mixture(own: Array, shared: Array, size: float) -> Array:
    """Eq. 15 for K students who are alike and paired alike."""
    return own if size == 1 else shared if size == np.inf else own / size + shared * (1 - 1 / size)


def against_size(s: Settings) -> Curves:
    sizes = np.unique(np.append(np.geomspace(1, 1000, 25).round(), min(s["K"], 1000)))
    alone, endless = error(s, size=1), error(s, size=np.inf)
    rotated = s["sampling"] == "rotated"
    errors = [error(s, size=k) if rotated else mixture(alone, endless, k) for k in sizes]
    found: Curves = {
        ("size", "endless"): ([1, 1000], [endless] * 2),
        ("size", "ensemble"): (sizes, np.array(errors)),
    }
    paper = not is_extension(s)
    if paper and 0 < s["lambda"] <= s["sigma2"]:
        one = theory.finite_size_correction(ensemble(s, size=1))
        found["size", "correction"] = (sizes, one.limit + (one.error - one.limit) / sizes)
        found["size", "bound"] = (sizes, one.limit + (one.bound - one.limit) / sizes)
    return found


def curves(s: Settings) -> Curves:
    low, high = min(s["alpha"], 0.1), max(s["alpha"], 10)
    distinct = -np.expm1(s["c"] - 1) if s["sampling"] == "bootstrap" else 1 - s["c"]
    peaks = np.outer([1, s["features"] / distinct], 1 + np.linspace(-0.1, 0.1, 11).round(2))
    alpha = np.append(np.geomspace(low, high, 81), [*peaks.ravel(), s["alpha"]])
    alpha = np.unique(alpha[(alpha >= low) & (alpha <= high)])
    parts = theory.error_sources(ensemble(s, alpha=alpha))
    together = parts.bias + parts.input_variance + parts.noise_variance + parts.learning_variance
    found: Curves = {
        ("error", "best-possible"): (alpha, best_possible(s, alpha=alpha)),
        ("error", "unregularized"): (
            alpha,
            lone_error(s, alpha=alpha, weight_decay=0, temperature=0),
        ),
        ("error", "single"): (alpha, lone_error(s, alpha=alpha)),
        ("error", "ensemble"): (alpha, together),
        ("sources", "bias"): (alpha, parts.bias),
        ("sources", "input-variance"): (alpha, parts.input_variance),
        ("sources", "noise-variance"): (alpha, parts.noise_variance),
        ("sources", "learning-variance"): (alpha, parts.learning_variance),
        ("training", "held-out"): (alpha, together + s["sigma2"]),
    }
    if (training := training_error(s, alpha)) is not None:
        found["training", "training"] = (alpha, training)
    return found | against_size(s)


def samples(s: Settings, first: int, count: int) -> Samples:
    alpha = np.unique(np.ceil(np.geomspace(0.12, 8, 10) * s["N"])) / s["N"]
    run = theory.simulate(ensemble(s, alpha=alpha), s["N"], count, s["seed"], first_trial=first)
    return {("error", "simulation"): (alpha, run.errors)}


def compute(s: Settings) -> Result:
    found = curves(s)
    alpha, together = map(np.asarray, found["error", "ensemble"])
    now = plots.value_at(found["error", "ensemble"], s["alpha"])
    parts = [plots.value_at(found["sources", name], s["alpha"]) for name in SOURCES]
    series = plots.as_series(found)
    for layer in series:
        if layer.panel == "sources":  # Plotly would stack a gap as zero
            layer.extra = {"y": np.minimum(layer.y, 1e3).astype(np.float32)}
    x = Axis(
        "Examples for each input, α",
        alpha[0],
        alpha[-1],
        log=True,
        ticks={a: f"{a:g}" for a in (0.01, 0.1, 0.3, 1, 3, 10, 100)},
    )
    sizes = Axis("Students K", 1, 1000, log=True)
    if ("training", "training") in found:
        gap = (
            f"At α = {given(s['alpha'])} the error is {number(now + s['sigma2'])} on new labels "
            f"and {number(plots.value_at(found['training', 'training'], s['alpha']))} on the "
            "whole data set, held-out examples included."
        )
    elif has_plain_students(s):
        gap = "For rotated blocks the training error is shown up to K = 30."
    else:
        gap = (
            "Eq. 19 for the training error does not cover the bootstrap, input subsets or a "
            "spectrum."
        )
    return Result(
        series=[
            *series,
            plots.cursor_dot("error", s["alpha"], now),
            plots.cursor_dot("size", min(s["K"], 1000), now),
        ],
        frames={
            "error": Frame(x, plots.error_axis(0, 2), cursor="alpha"),
            "size": Frame(sizes, plots.error_axis(0, 1.2), _enough(s, found), cursor="K"),
            "sources": Frame(
                x,
                plots.error_axis(0, 2),
                f"At α = {given(s['alpha'])}: bias² {number(parts[0])}, and variance "
                f"{number(parts[1])} from inputs, {number(parts[2])} from label noise, "
                f"{number(parts[3])} from learning noise.",
                cursor="alpha",
            ),
            "training": Frame(x, Axis("Error (with σ²)", 0, 2, scalable=True), gap, cursor="alpha"),
        },
        sentence=(
            f"At α = {given(s['alpha'])} the ensemble’s error is "
            f"{error_of(now)}. {_trend(alpha, together)}"
        ),
        badges=theory_badges(s, s["lambda"]),
        blocks={
            "equations": [
                *equations.identical_students(s),
                blocks.equation(
                    f"ε = bias² + variances = {' + '.join(map(precise, parts))} = {precise(now)}",
                    "Eq. 5",
                ),
                *_finite_size(s, found),
            ]
        },
    )


def _trend(alpha: Array, errors: Array) -> str:
    if np.isinf(errors).sum() > 2:
        return f"It diverges for every α up to {number(alpha[np.isinf(errors)][-1])}."
    climb = errors - np.minimum.accumulate(errors)
    if climb.max() < 1e-3 * errors[0]:
        return "Over this range more data never hurts it: it has no peak."
    peak = int(climb.argmax())
    return (
        f"More data is not always better: it climbs from {number(errors[:peak].min())} to "
        f"{error_of(errors[peak])} at α = {number(alpha[peak])}."
    )


def _enough(s: Settings, found: Curves) -> str:
    """How many students come within 1% of K = ∞."""
    sizes, errors = map(np.asarray, found["size", "ensemble"])
    endless = plots.only(found["size", "endless"][1])
    if endless == math.inf:
        return "Here the error diverges for any number of students. Raise c or λ."
    if errors[0] == math.inf or endless == 0 < errors[0]:
        return "No finite number of students comes within 1% of K = ∞ here."
    if s["sampling"] != "rotated":
        needed = max(1, math.ceil(100 * (errors[0] / endless - 1) - 1e-9)) if endless else 1
        return (
            f"To come within 1% of K = ∞ ({number(endless)}) you need {counted(needed, 'student')}."
        )
    beyond = np.flatnonzero(errors > 1.01 * endless)
    if beyond.size and beyond[-1] == sizes.size - 1:
        return "Even 1,000 students do not come within 1% of K = ∞ here."
    needed = sizes[beyond[-1] + 1] if beyond.size else 1
    return (
        f"Of the sizes drawn, all from K = {needed:.0f} on are within 1% of K = ∞ "
        f"({number(endless)})."
    )


def _finite_size(s: Settings, found: Curves) -> list[Block]:
    if ("size", "bound") not in found:
        scope = (
            "The paper’s finite-K correction and bound need its own kind of ensemble and 0 < λ ≤ "
            "σ²."
        )
        return [blocks.text(scope, "quiet")]
    finite = theory.finite_size_correction(ensemble(s))
    return [
        blocks.equation(
            "With the c of Eq. 23, ε = ρ + (ρ/K)[(1 − ρ)(σ² − λ)/(ρ² + λ) + T/λ] = "
            f"{precise(finite.error)}, where ρ = σ²G(α, σ²) = {precise(finite.limit)}",
            "§IV",
        ),
        blocks.equation(f"ε ≤ ρ[1 + ((σ² + T)/λ − 1)/K] = {precise(finite.bound)}", "§IV"),
    ]


MARKERS = Trials(samples, lambda s: trial_seconds(s, 4, alpha=8))

VIEW = View(
    name="learning-curves",
    label="Curves",
    question="Is more data always better?",
    compute=compute,
    main=Panel("error", "Error against the amount of data"),
    side=[Panel("size", "How many students do I need?")],
    controls=[
        p.ALPHA,
        replace(p.DECAY, default=0.01),
        replace(p.HELD_OUT, default=0.3),
        p.SIZE,
        p.NOISE,
        p.TEMPERATURE,
    ],
    more={"Simulation": p.SIMULATION, "Beyond the paper": p.EXTENSIONS},
    presets={
        "Ensemble": {},
        "Bare student": {"lambda": 0.0, "c": 0.0, "K": 1},
        "Moved peak": {"lambda": 0.0, "c": 0.5, "K": 1},
        "K = ∞": {"lambda": 0.0, "c": 0.5, "K": math.inf},
    },
    jobs=[
        averaging_job(
            MARKERS, ignores={"alpha"}, describe=lambda s: f"Markers: simulation with N = {s['N']}"
        )
    ],
    recipe=Recipe(curves, MARKERS),
    sections=[
        Section(
            "Double descent, and three cures",
            [
                "A student (a linear model) without weight decay (ridge penalty) does worst when "
                "it has exactly one example for each input: it can just fit every noisy label, "
                "and only with huge weights. The error falls, climbs to that peak and falls "
                "again, which is now called double descent. It is all in the paper’s formula, "
                "though not in its figures.",
                "Holding out data only moves the peak, to α = 1/(1 − c). Weight decay lowers it, "
                "and at λ = σ² removes it. And since the peak is variance, averaging students who "
                "saw different data divides most of it by K. The presets go through these in turn.",
                Panel("sources", "What the error is made of"),
                Panel("training", "Training against generalization error"),
            ],
        ),
        Section("The equations (Krogh and Sollich, 1997)", [Slot("equations")]),
    ],
)
