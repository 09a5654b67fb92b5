"""Fig. 2: the error against the hold-out, for several amounts of learning noise."""

import math
from dataclasses import replace

import numpy as np

import theory
from components.calculations.kinds import best_single_decay, extensions
from components.charts import styles
from components.framework import blocks, linear
from components.framework.parameters import evenly
from components.framework.results import Frame, Note, Result, Target
from components.framework.view import Calculation, Panel, Refusal, Section, Slot, View
from components.jobs import straying
from components.jobs.trials import markers_job, trial_seconds
from components.text import compared, counted, error_of, given, percent, precise
from components.views.learning_noise import calculation
from components.views.shared import equations, kinds, plots, subjects, subsets
from components.views.shared.maths import equation

styles.add("minima", styles.points("Each T’s optimum", "muted", size=7))
styles.add("crossings", styles.points("Ties the best single student", "best", "star", 13))
styles.add("unreached", styles.points("Best single, not reached", "best", "star-open", 12))


POINTS = 10_000  # about how many errors the family, its minima and its crossings take


class Settings(linear.IdenticalSettings):
    temperature = replace(linear.TEMPERATURE, default=0.1)
    test_fraction = replace(linear.HELD_OUT, stops=evenly(0, 0.6, 0.01))


def compute(s: Settings) -> Result:
    found = calculation.curves(s.ensemble)
    now = plots.value_at(found["error", "ensemble"], s.test_fraction)
    (best,), (least,) = found["error", "optimum"]
    single = plots.value_at(found["error", "best-single"], 0)
    decay = best_single_decay(s.ensemble)
    rival = ("Best single student", precise(single)), ("Its ridge penalty", precise(decay))
    series = [
        replace(one, extra={"hovertext": one.member}) if one.member else one
        for one in plots.as_series(found)
    ]
    # The top of the family is labelled, if it is apart from the bottom and in the frame.
    bottom, top = (plots.value_at(found["error", "family", T], 0.05) for T in ("T=0", "T=1"))
    notes = [Note(0.05, top, "T = 1", "center")] if bottom + 0.1 < top < 1.02 else []

    if least == np.inf:
        advice = "Without a ridge penalty, learning noise drives the students to infinity."
    elif subsets.is_bagging(s):
        advice = f"The best is {subsets.described(s, best)}."
    elif best:
        advice = f"The best hold-out is {percent(best)}."
    else:
        advice = "It is best to hold out nothing."
    who = "one student" if s.size == 1 else f"the average of {counted(s.size, 'student')}"
    verdict = f", {compared(now, single, 'the best single student')}" if least < np.inf else ""
    lone = equation(
        r"ε = (σ^2 + T) G + λ (σ^2 - λ) \frac{\partial G}{\partial λ},\quad",
        r"\min_λ ε = \curve{best-single}{\value{Best single student}}",
        says="The error of one student with all the data, and the least that it can be.",
        source="Eq. 10",
        values={"Best single student": single},
    )
    frame = Frame(
        plots.held_out_share(0.6 if s.test_fraction <= 0.6 else 1, s),
        plots.error_axis(0, 1.05),
        cursor=Settings.test_fraction,
        targets=[Target(best, least, plots.BEST.intent)],
        notes=notes,
        value=now,
        title=plots.against_c(s),
    )
    return Result(
        series=[*series, plots.cursor_dot("error", s.test_fraction, now)],
        frames={"error": frame},
        sentence=(
            f"With T = {given(s.temperature)} and "
            f"{subsets.described(s, s.test_fraction)}, {who} has error {error_of(now)}{verdict}. "
            f"{advice}"
        ),
        badges=equations.badges(s, s.ensemble),
        blocks={
            "readouts": [_cost_of_noise(s, now), *plots.best_hold_out(s, best, least, *rival)],
            "equations": [
                *equations.identical_students(s),
                equations.averaging(s, now),
                *([] if extensions(s.ensemble) else [lone]),
            ],
        },
    )


def _cost_of_noise(s: Settings, now: float) -> blocks.Block:
    calm = float(theory.generalization_error(s.ensemble.replace(temperature=0)))
    if math.isclose(now, calm, rel_tol=1e-12):
        cost = np.inf if now == np.inf and s.temperature else 0.0
    else:
        cost = now - calm
    return equations.sum_readouts(
        equations.Term("ensemble", "ε", "ε", now, "ensemble"),
        equations.Term("at T = 0", "ε_0", "ε₀", calm),
        "+",
        equations.Term("from T", r"\frac{T G}{K}", "TG/K", cost),
    )


def check(s: Settings) -> Refusal | None:
    seconds = POINTS * kinds.point_seconds(s, s.size, bool(s.spectrum))
    if seconds <= kinds.MAX_UPDATE_SECONDS:
        return kinds.check_kind(s)
    return Refusal(
        (Settings.n_inputs, Settings.size, Settings.spectrum, Settings.sampling),
        f"These curves would take about {seconds:.1f} s, and the limit is "
        f"{kinds.MAX_UPDATE_SECONDS} s. Lower N first, which sets the length of the spectrum.",
    )


CALCULATION: Calculation[Settings] = Calculation(
    calculation.curves,
    calculation.samples,
    lambda s: trial_seconds(s, 10),
    copy_options=lambda _: {"x": np.linspace(0, 0.6, 61)},
)


VIEW = View(
    name="learning-noise",
    label="Learning noise (Fig. 2)",
    question="What if training itself is noisy?",
    explanation="Hiding data makes students (models) disagree, and so does [noise in "
    "training](family). [The average](ensemble) of K students keeps only 1/K of its cost.",
    lead_in="Seeing different data is one way for students to differ. Chance in training is "
    "another.",
    settings=Settings,
    shares=subjects.LINEAR,
    compute=compute,
    seconds=kinds.scene_seconds(0.004, POINTS),
    main=Panel("error", "Error against the held-out share"),
    side=[Slot("readouts"), straying.SLOT],
    controls=[
        Settings.temperature,
        Settings.test_fraction,
        Settings.weight_decay,
        Settings.noise,
        Settings.alpha,
        Settings.size,
    ],
    more=kinds.MORE,
    presets={
        "What if training is much noisier?": {Settings.temperature: 0.5},
        "Can enough students cancel that?": {Settings.temperature: 0.5, Settings.size: np.inf},
    },
    commands={"best": lambda s: plots.go_to_best(calculation.curves(s.ensemble))},
    outside_presets=linear.SIMULATION,
    check=check,
    jobs=[markers_job(CALCULATION, ignores={Settings.test_fraction})],
    calculation=CALCULATION,
    sections=[
        Section(
            "What you are seeing",
            [
                "Real training is random: it depends on the random start and on the order of the "
                "examples. The learning noise T stands for that. It shakes each student "
                "around its best fit, independently of the others, so averaging K of them leaves "
                "only 1/K of its cost. A single student has no such defence, even with the best "
                "ridge penalty. The thin curves are for T from 0 to 1, and the bold one is yours.",
                "Noisy students already disagree, so making them more different by hiding data "
                "pays less: at the opening settings, the minimum slides towards c = 0 as T grows. "
                "A filled star marks where a curve ties with the best single student at the same "
                "T. An open star is that student’s error where the curve never gets so low.",
            ],
        ),
        equations.SECTION,
    ],
)
