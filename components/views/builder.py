"""An ensemble of one's own, with a weight decay, learning noise and hold-out for each student."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

import theory
from components import blocks
from components.compute import equations, plots
from components.compute.recipes import ensemble, has_plain_students, is_extension, weighted
from components.compute.trials import averaging_job, trial_seconds
from components.compute.words import (
    compared,
    counted,
    error_of,
    number,
    percent,
    precise,
    theory_badges,
)
from components.contract import Curves, Panel, Recipe, Samples, Section, Slot, Trials, View
from components.results import Axis, Block, Frame, Result
from components.state import parameters as p
from components.state.kinds import MAX_STUDENTS, Choice, Number, PerStudent, Settings, evenly

DECAYS = PerStudent.of(p.DECAY, (0.01, 0.05, 0.15, 0.5))
TEMPERATURES = PerStudent.of(p.TEMPERATURE, (0.02,) * 4)
HELD_OUT = PerStudent.of(p.HELD_OUT, (0.2,) * 4)
SWEPT = {
    parameter.key: parameter for parameter in (p.NOISE, p.ALPHA, DECAYS, TEMPERATURES, HELD_OUT)
}


def sweep(s: Settings) -> Curves:
    """Both errors along one parameter; λ, T and c vary for one student only."""
    key, student = s["sweep"], s["student"] - 1
    argument, x = {
        "sigma2": ("noise", np.logspace(-3, 0, 31)),
        "alpha": ("alpha", np.logspace(-1, 1, 41)),
        "lambda": ("weight_decay", np.logspace(-3, 1, 41)),
        "T": ("temperature", np.linspace(0, 1, 41)),
        "c": ("test_fraction", np.linspace(0, 1, 41)),
    }[key]
    values = x = np.unique(np.append(x, np.ravel(s[key])[student if np.ndim(s[key]) else 0]))
    if np.ndim(s[key]):
        values = np.where(np.arange(s["K"]) == student, x[:, None], s[key])
    matrices = theory.error_matrix(ensemble(s, **{argument: values}))
    return {
        ("sweep", "uniform"): (x, matrices.mean(axis=(1, 2))),
        ("sweep", "optimal"): (x, weighted(matrices, theory.optimal_weights(matrices))),
    }


def curves(s: Settings) -> Curves:
    matrix = theory.error_matrix(ensemble(s))
    k, optimal = np.arange(1, s["K"] + 1), theory.optimal_weights(matrix)
    found: Curves = {
        ("weights", "weights"): (k, optimal if s["weights"] == "optimal" else 0 * k + 1 / k.size),
        ("errors", "errors"): (k, np.diagonal(matrix)),
        ("errors", "uniform"): ([0, k.size + 1], [weighted(matrix)] * 2),
        ("errors", "optimal"): ([0, k.size + 1], [weighted(matrix, optimal)] * 2),
        ("matrix", "matrix"): (k, k, matrix),
    }
    if has_plain_students(s):
        seen = s["alpha"] * (1 - np.array(s["c"]))
        found["shares", "shares"] = (
            k,
            seen / (1 + 1 / theory.response(seen, s["lambda"])),
        )  # 1 − ρ
    return found | sweep(s)


def samples(s: Settings, first: int, count: int) -> Samples:
    run = theory.simulate(ensemble(s), s["N"], count, s["seed"], first_trial=first)
    found, weights = run.error_matrices, theory.optimal_weights(theory.error_matrix(ensemble(s)))
    # The two ensembles' markers stand clear of the bars, at the ends of their lines.
    return {
        ("errors", "simulation-members"): (np.arange(1, s["K"] + 1), found.diagonal(0, 1, 2)),
        ("errors", "simulation-uniform"): ([0.25], run.errors[:, None]),
        ("errors", "simulation-optimal"): ([s["K"] + 0.75], weighted(found, weights)[:, None]),
    }


def compute(s: Settings) -> Result:
    found = curves(s)
    matrix, weights = (
        np.asarray(found["matrix", "matrix"][2]),
        np.asarray(found["weights", "weights"][1]),
    )
    parts = theory.decompose(matrix, weights)
    now, alone = float(parts.error), np.diagonal(matrix)
    uniform, optimal = (plots.only(found["errors", name][1]) for name in ("uniform", "optimal"))
    optimized = s["weights"] == "optimal"
    students, swept = plots.numbered("Student", s["K"]), SWEPT[s["sweep"]]
    whose = f" of student {s['student']}" if isinstance(swept, PerStudent) else ""
    span = {"sigma2": (1e-3, 1), "alpha": (0.1, 10), "lambda": (1e-3, 10)}.get(swept.key, (0, 1))
    series = plots.as_series(found)
    series[0].label = "Optimal" if optimized else "Uniform"
    series[0].extra = {"texttemplate": "%{y:.2f}" if s["K"] <= 6 else "", "textposition": "outside"}
    ceiling = float(matrix.max(initial=1e-9, where=np.isfinite(matrix)))
    series[4].extra = {"zmin": 0, "zmax": ceiling}
    return Result(
        series=series,
        frames={
            "weights": Frame(
                students,
                Axis("Weight ω", 0, 1.2),
                f"In effect {number(1 / (weights @ weights), 2)} students are used.",
            ),
            "errors": Frame(
                replace(students, low=0, high=s["K"] + 1),
                plots.error_axis(0, 1.5),
            ),
            "shares": Frame(students, Axis("1 − ρ", 0, 1), _shares_in_words(found)),
            "matrix": Frame(
                students,
                replace(students, low=students.high, high=students.low),
                f"From 0 (pale) to {number(ceiling)}. The diagonal holds the students’ own errors; "
                "the rest is the part that two students share, which averaging cannot remove.",
                square=True,
            ),
            "sweep": Frame(
                Axis(f"{swept.name} {swept.symbol}{whose}", *span, log=span[0] > 0),
                plots.error_axis(0, 1.2),
                f"Both errors as {swept.symbol}{whose} varies, with the weights optimized anew at "
                "each point. Choose the parameter under More.",
                cursor="" if whose else swept.key,
            ),
        },
        sentence=(
            f"With {s['weights']} weights, your ensemble of {counted(s['K'], 'student')} has error "
            f"{error_of(now)}, {compared(now, alone.min(), 'its best member')}. "
            f"{'Uniform' if optimized else 'Optimal'} weights would give "
            f"{number(uniform if optimized else optimal)}."
        ),
        badges=theory_badges(s, max(s["lambda"])),
        blocks={
            "readouts": [
                blocks.readouts(
                    ("Members ε̄", precise(parts.mean_error)),
                    ("− Ambiguity ā", precise(parts.ambiguity)),
                    ("= Ensemble ε", precise(now)),
                ),
                _equalizer(s),
            ],
            "equations": [
                equations.decomposition(now, float(parts.mean_error), float(parts.ambiguity)),
                *(equations.EXTENDED if is_extension(s) else [equations.ERROR_MATRIX]),
                blocks.equation(
                    f"K_{{eff}} = 1/Σ ω_{{k}}² = {precise(1 / (weights @ weights))}", "§IV"
                ),
            ],
        },
    )


def _shares_in_words(found: Curves) -> str:
    if ("shares", "shares") not in found:
        return "The paper defines this share for plain subsets of equal inputs only."
    shares = np.asarray(found["shares", "shares"][1])
    low, high = percent(shares.min()), percent(shares.max())
    span = low if low == high else f"between {low} and {high}"
    return f"The data fix {span} of each student’s parameters; weight decay decides the rest."


def _equalizer(s: Settings) -> Block:
    if is_extension(s):
        return blocks.text("Eq. 23 for the best hold-outs does not cover these settings.", "quiet")
    best = theory.optimal_test_fraction(s["alpha"], s["sigma2"], s["lambda"])
    changes = {"c": HELD_OUT.write(tuple(best.clip(max=HELD_OUT.high)))}
    return blocks.button("Set each c by Eq. 23", changes)


def tidy(s: Settings, previous: Settings, given: Collection[str]) -> dict[str, str]:
    """The longest list given sets K, and one value serves all students."""
    lists = (DECAYS.key, TEMPERATURES.key, HELD_OUT.key)
    longest = max((len(s[key]) for key in lists if key in given), default=0)
    if longest > 1 or ("lambda" in given and "K" not in given):
        s["K"] = longest
    messages = {}
    for key in lists:
        if key in given and len(s[key]) not in (1, s["K"]):
            messages[key] = (
                f"{key} lists {len(s[key])} values, but there are {s['K']} students: "
                f"give 1 or {s['K']}."
            )
            s[key] = previous[key]
        s[key] = (s[key] + s[key][-1:] * s["K"])[: s["K"]]
    s["student"] = min(s["student"], s["K"])
    return messages


MARKERS = Trials(samples, trial_seconds)

VIEW = View(
    name="builder",
    label="Builder",
    question="What does my own ensemble do?",
    compute=compute,
    main=Panel("errors", "Each student’s error, and the ensemble’s"),
    side=[Panel("weights", "Each student’s weight"), Slot("readouts")],
    controls=[
        p.NOISE,
        p.ALPHA,
        Choice(
            key="weights",
            name="Weights",
            default="optimal",
            options={"optimal": "Optimized", "uniform": "Uniform"},
        ),
        replace(
            p.SIZE,
            default=4,
            high=MAX_STUDENTS,
            stops=evenly(1, MAX_STUDENTS, 1),
            ticks=(1, 10, MAX_STUDENTS),
        ),
        DECAYS,
        TEMPERATURES,
        HELD_OUT,
    ],
    more={
        "Sweep": [
            Choice(
                key="sweep",
                name="Sweep over",
                default="sigma2",
                options={key: f"{swept.name} {swept.symbol}" for key, swept in SWEPT.items()},
            ),
            Number(
                key="student",
                name="Of student",
                default=1,
                low=1,
                high=MAX_STUDENTS,
                whole=True,
                help="Whose λ, T or c is swept.",
            ),
        ],
        "Simulation": p.SIMULATION,
        "Beyond the paper": p.EXTENSIONS,
    },
    tidy=tidy,
    jobs=[averaging_job(MARKERS, ignores={"weights", "sweep", "student"})],
    recipe=Recipe(curves, MARKERS),
    sections=[
        Section(
            "Who is determined by the data?",
            [
                "Each student (a linear model) has its own weight decay λ (ridge penalty), "
                "learning noise T and held-out share c. A large ensemble does best when the data "
                "fix the same share of every student’s parameters, so more cautious students "
                "should see more data. The button for Eq. 23 makes the shares equal for all "
                "students with λ below σ²; the others hold out nothing.",
                Panel("shares", "Share of parameters fixed by the data"),
            ],
        ),
        Section(
            "More: the error matrix, and a sweep",
            [Panel("matrix", "The error matrix"), Panel("sweep", "Sweep over one parameter")],
        ),
        Section("The equations (Krogh and Sollich, 1997)", [Slot("equations")]),
    ],
)
