"""Fig. 1: the ensemble's error, its members' and their ambiguity, against the hold-out."""

import math
from dataclasses import replace

import numpy as np

import theory
from components import blocks
from components.compute import equations, plots
from components.compute.recipes import (
    best_possible,
    drawable_shares,
    ensemble,
    error,
    held_out_axis,
    is_extension,
    refined_minima,
)
from components.compute.trials import averaging_job, trial_seconds
from components.compute.words import (
    error_of,
    given,
    moves,
    number,
    percent,
    precise,
    theory_badges,
)
from components.contract import Curves, Panel, Recipe, Samples, Section, Slot, Trials, View
from components.results import Block, Frame, Note, Result, Series, Target
from components.state import parameters as p
from components.state.kinds import Settings
from components.state.spelling import write_number
from theory.checks import Array


def ambiguity(members: Array, together: Array) -> Array:
    """Eq. 3. Where the members diverge their spread does too, unless they are all the same."""
    return np.maximum(members - np.where(np.isinf(together), 0, together), 0)


def curves(s: Settings) -> Curves:
    c = held_out_axis(s)
    together = error(s, test_fraction=c[:, None])
    members = error(s, test_fraction=c[:, None], size=1)
    alike = (c == 0) & (s["T"] == 0 and s["features"] == 1 and s["sampling"] != "bootstrap")
    spread = np.where(alike | (s["K"] == 1), 0, ambiguity(members, together))
    floor = best_possible(s)
    paper = not is_extension(s)
    if paper and s["K"] == np.inf and s["lambda"] < s["sigma2"]:
        best, least = theory.optimal_test_fraction(s["alpha"], s["sigma2"], s["lambda"]), floor
    else:
        best, least = refined_minima(lambda at: error(s, test_fraction=at[:, None]), c, together)
    return {
        ("error", "best-possible"): ([0, 1], [floor, floor]),
        ("error", "ambiguity"): (c, spread),
        ("error", "members"): (c, members),
        ("error", "ensemble"): (c, together),
        ("error", "optimum"): ([best], [least]),
    }


def samples(s: Settings, first: int, count: int) -> Samples:
    c = drawable_shares(s, 0.9)
    students = ensemble(s, test_fraction=c[:, None])
    run = theory.simulate(students, s["N"], count, s["seed"], first_trial=first)
    members = np.diagonal(run.error_matrices, axis1=-2, axis2=-1).mean(axis=-1)
    return {
        ("error", "simulation-ambiguity"): (c, ambiguity(members, run.errors)),
        ("error", "simulation-members"): (c, members),
        ("error", "simulation-ensemble"): (c, run.errors),
    }


def compute(s: Settings) -> Result:
    found = curves(s)
    c, together = map(np.asarray, found["error", "ensemble"])
    now, members, spread = (
        plots.value_at(found["error", name], s["c"])
        for name in ("ensemble", "members", "ambiguity")
    )
    best, least = map(plots.only, found["error", "optimum"])
    floor = plots.only(found["error", "best-possible"][1])
    go_to_best = {"c": write_number(min(best, p.HELD_OUT.high))}

    x = plots.held_out_share(1)
    outline = np.append(together, np.asarray(found["error", "members"][1])[::-1]).clip(max=12)
    gap = (
        []
        if s["fit"]
        else [Series("error", "gap", np.append(c, c[::-1]), outline, decoration=True)]
    )
    nothing = float(together[-1]) if s["T"] == 0 or s["K"] == math.inf else 1.0
    notes = (
        [Note(0.42, nothing, "knows nothing", below=True)]
        if s["teacher"] in ("linear", "sign")
        else []
    )
    return Result(
        series=[
            *gap,
            *(plots.level("error", x, note.y) for note in notes),
            *plots.as_series(found),
            plots.cursor_dot("error", s["c"], now),
        ],
        frames={
            "error": Frame(
                x,
                plots.error_axis(0, 1.05),
                cursor="c",
                targets=[Target(best, least, go_to_best)],
                notes=notes,
            )
        },
        sentence=_sentence(s, float(together[0]), now, best, least, floor),
        badges=theory_badges(s, s["lambda"]),
        blocks={
            "readouts": [
                blocks.readouts(
                    ("Members ε̄", precise(members)),
                    ("− Ambiguity ā", precise(spread)),
                    ("= Ensemble ε", precise(now)),
                ),
                blocks.readouts(
                    ("Best hold-out c", given(best)),
                    ("Error there", precise(least)),
                    ("Best possible", precise(floor)),
                ),
                *(
                    [blocks.button("Go to the best hold-out", go_to_best)]
                    if least < math.inf
                    else []
                ),
                *([equations.CANCELLING] if now < members == math.inf else []),
            ],
            "equations": [
                equations.decomposition(now, members, spread),
                *equations.identical_students(s),
                _best_hold_out(s),
            ],
        },
    )


def _sentence(
    s: Settings, start: float, now: float, best: float, least: float, floor: float
) -> str:
    if s["c"] == 0:
        opening = f"With nothing held out the error is {error_of(now)}"
    else:
        opening = f"Holding out {percent(s['c'])} of the data from each student {moves(start, now)}"
    learner = "learner" if s["teacher"] == "linear" else "linear learner"
    limit = f", the least that any {learner} can reach"
    if number(now) == number(floor):
        nearly = limit.replace("the least", "nearly the least")
        return f"{opening}{limit if now <= 1.0001 * floor else nearly}."
    if least == math.inf:
        return f"{opening}. It diverges at every hold-out."
    if number(now) == number(least) or now < least:
        return f"{opening}. No other hold-out does noticeably better."
    if number(start) == number(least):
        best = 0
    advice = f"Holding out {percent(best) if best else 'nothing'} would give {number(least)}"
    return f"{opening}. {advice}{limit if number(least) == number(floor) else ''}."


def _best_hold_out(s: Settings) -> Block:
    if is_extension(s):
        return blocks.text(
            "Eq. 23 does not cover these settings, so the optimum is found numerically."
        )
    best = precise(theory.optimal_test_fraction(s["alpha"], s["sigma2"], s["lambda"]))
    formula = f"c* = (1 − λ/σ²)/(1 + G(α, σ²)), or 0 if λ ≥ σ². For K = ∞ that is {best}"
    return blocks.equation(formula, "Eq. 23")


MARKERS = Trials(samples, lambda s: trial_seconds(s, 10))

VIEW = View(
    name="large-ensemble",
    label="Hold-out",
    question="Can less data for each student make the ensemble better?",
    compute=compute,
    main=Panel("error", "Error against the held-out share"),
    side=[Slot("readouts")],
    controls=[
        replace(p.HELD_OUT, default=0.1),
        p.DECAY,
        p.NOISE,
        p.ALPHA,
        replace(p.SIZE, default=math.inf),
        p.TEMPERATURE,
    ],
    more={"Simulation": p.SIMULATION, "Beyond the paper": p.EXTENSIONS},
    presets={"Fig. 1a": {}, "Fig. 1b": {"lambda": 0.3}},
    jobs=[averaging_job(MARKERS, ignores={"c"})],
    recipe=Recipe(curves, MARKERS),
    sections=[
        Section(
            "What you are seeing",
            [
                "A teacher (the true rule) labels some examples, with noise. Each student (a "
                "linear model) learns from its own random part of them, and the ensemble averages "
                "the students’ predictions.",
                "Hide more data from a student and it usually gets worse. But the students also "
                "grow apart, and the ensemble’s error is exactly their mean error less their "
                "ambiguity (disagreement): the shaded gap. While they overfit, which they do when "
                "the weight decay (ridge penalty) λ is below the label noise σ², the gap at first "
                "opens faster than they worsen.",
                "The markers are really trained students. All of them share the same random data "
                "sets, so they stray from the curves together, and by more when T is large. Raise "
                "Trials or N under More to tighten them.",
            ],
        ),
        Section(
            "Why not just tune λ?",
            [
                "One student with λ = σ² reaches the best possible error too, so a large ensemble "
                "only ties with it. But tuning λ means knowing σ², or setting data aside to "
                "estimate the error. The ensemble gets that estimate free: each student can be "
                "tested on what it held out, while every example still trains some students.",
            ],
        ),
        Section("The equations (Krogh and Sollich, 1997)", [Slot("equations")]),
    ],
)
