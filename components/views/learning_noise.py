"""Fig. 2: the error against the hold-out, for several amounts of learning noise."""

from dataclasses import replace

import numpy as np

import theory
from components import blocks
from components.compute import equations, plots
from components.compute.recipes import (
    drawable_shares,
    ensemble,
    error,
    held_out_axis,
    refined_minima,
)
from components.compute.trials import averaging_job, trial_seconds
from components.compute.words import (
    compared,
    counted,
    error_of,
    given,
    percent,
    precise,
    theory_badges,
)
from components.contract import Curves, Panel, Recipe, Samples, Section, Slot, Trials, View
from components.results import Frame, Note, Result, Target
from components.state import parameters as p
from components.state.kinds import Settings, evenly
from components.state.spelling import write_number
from theory.checks import Array


def crossings(s: Settings, T: Array, c: Array, errors: Array, single: Array) -> tuple[Array, Array]:
    """Where each row of `errors` meets its level in `single`, by narrowing each bracket."""
    above = errors > single[:, None] * (1 + 1e-12)
    row, left = np.nonzero((above[:, 1:] != above[:, :-1]) & (c[1:] < 1))
    low, width = c[left], np.diff(c)[left]
    for _ in range(3 if row.size else 0):
        width = width / 64
        inside = low[:, None] + width[:, None] * np.arange(1, 65)
        finer = error(s, temperature=T[row, None, None], test_fraction=inside[..., None])
        low = low + width * ((finer > single[row, None]) == above[row, left, None]).sum(axis=1)
    return low, single[row]


def curves(s: Settings) -> Curves:
    c, T = held_out_axis(s), np.unique(np.append(np.arange(11) / 10, s["T"]))

    def errors_at(at: Array) -> Array:
        return error(s, temperature=T[:, None, None], test_fraction=at[..., None])

    errors, chosen = errors_at(c), int(np.searchsorted(T, s["T"]))
    single = theory.best_single_student(s["alpha"], s["sigma2"], T).error
    best, least = refined_minima(errors_at, c, errors)
    unreached = (least > single) & np.isin(T, [0, s["T"]])
    family = {
        ("error", f"family T={t:g}"): (c, row)
        for t, row in zip(T, errors, strict=True)
        if t == round(t, 1) and t <= 1
    }
    return {
        ("error", "best-single"): ([0, 1], [single[chosen]] * 2),
        **family,
        ("error", "ensemble"): (c, errors[chosen]),
        ("error", "minima"): (best, least),
        ("error", "crossings"): crossings(s, T, c, errors, single),
        ("error", "optimum"): ([best[chosen]], [least[chosen]]),
        # Where a curve never reaches its best single student, the paper puts the star below it.
        ("error", "unreached"): (best[unreached], single[unreached]),
    }


def samples(s: Settings, first: int, count: int) -> Samples:
    c = drawable_shares(s, 0.6)
    students = ensemble(s, test_fraction=c[:, None])
    run = theory.simulate(students, s["N"], count, s["seed"], first_trial=first)
    return {("error", "simulation"): (c, run.errors)}


def compute(s: Settings) -> Result:
    found = curves(s)
    now = plots.value_at(found["error", "ensemble"], s["c"])
    best, least = map(plots.only, found["error", "optimum"])
    single = theory.best_single_student(s["alpha"], s["sigma2"], s["T"])
    go_to_best = {"c": write_number(best)}
    series = plots.as_series(found)
    for line in series:
        if line.name.startswith("family"):
            line.label, line.extra = "T = 0, 0.1, …, 1", {"hovertext": line.name.split()[1]}
    # Only the ends of the family are labelled, and only where they are apart and in the frame.
    ends = {T: plots.value_at(found["error", f"family T={T}"], 0.05) for T in (0, 1)}
    notes = [
        Note(0.05, y, f"T = {T}", "center")
        for T, y in ends.items()
        if T and ends[0] + 0.1 < y < 1.05
    ]

    if least == np.inf:
        advice = "Without weight decay, learning noise drives the students to infinity."
    else:
        advice = (
            f"The best hold-out is {percent(best)}." if best else "It is best to hold out nothing."
        )
    if not (s["fit"] or s["logy"] or 0.3 <= now <= 1.1 or now == np.inf):
        advice += " Press Fit axes to see the curve."
    frame = Frame(
        plots.held_out_share(0.6 if s["c"] <= 0.6 else 1),
        plots.error_axis(0.3, 1.1),
        cursor="c",
        targets=[Target(best, least, go_to_best)],
        notes=notes,
    )
    return Result(
        series=[*series, plots.cursor_dot("error", s["c"], now)],
        frames={"error": frame},
        sentence=(
            f"With learning noise T = {given(s['T'])} and {percent(s['c'])} held out, the average "
            f"of {counted(s['K'], 'student')} has error {error_of(now)}, "
            f"{compared(now, float(single.error), 'the best single student')}. {advice}"
        ),
        badges=theory_badges(s, s["lambda"]),
        blocks={
            "readouts": [
                blocks.readouts(
                    ("Ensemble ε", precise(now)),
                    ("Best single student", precise(single.error)),
                    ("Its weight decay", precise(single.weight_decay)),
                ),
                blocks.readouts(("Best hold-out c", given(best)), ("Error there", precise(least))),
                *([blocks.button("Go to the best hold-out", go_to_best)] if least < np.inf else []),
            ],
            "equations": [
                *equations.identical_students(s),
                blocks.equation(f"ε = ε_{{kk}}/K + (1 − 1/K) ε_{{kl}} = {precise(now)}", "Eq. 15"),
                blocks.equation(
                    "One student: ε = (σ² + T)G + λ(σ² − λ) ∂G/∂λ, which at the best λ is "
                    f"{precise(single.error)}",
                    "Eq. 10",
                ),
            ],
        },
    )


MARKERS = Trials(samples, lambda s: trial_seconds(s, 10))

VIEW = View(
    name="learning-noise",
    label="Noise",
    question="What if training itself is noisy?",
    compute=compute,
    main=Panel("error", "Error against the held-out share, for several T"),
    side=[Slot("readouts")],
    controls=[
        replace(p.TEMPERATURE, default=0.1),
        replace(p.HELD_OUT, stops=evenly(0, 0.6, 0.01), ticks=(0, 0.2, 0.4, 0.6)),
        p.SIZE,
        p.DECAY,
        p.NOISE,
        p.ALPHA,
    ],
    more={"Simulation": p.SIMULATION},
    presets={"Fig. 2": {}},
    jobs=[averaging_job(MARKERS, ignores={"c"})],
    recipe=Recipe(curves, MARKERS),
    sections=[
        Section(
            "What you are seeing",
            [
                "Real training is random: it depends on the starting point and on the order of the "
                "examples. The learning noise T stands for that. It shakes each student (model) "
                "around its best fit, independently of the others, so averaging K of them leaves "
                "only 1/K of its cost. A single student has no such defence, even with the best "
                "weight decay (ridge penalty).",
                "Noisy students already disagree, so making them more different by hiding data "
                "pays less: as T grows the minimum slides towards c = 0. A filled star marks where "
                "a curve ties with the best single student at the same T. An open star is that "
                "student’s error where the curve never gets so low.",
            ],
        ),
        Section("The equations (Krogh and Sollich, 1997)", [Slot("equations")]),
    ],
)
