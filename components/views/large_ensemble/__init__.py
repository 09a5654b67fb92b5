"""Fig. 1: the ensemble's error, its students' and their ambiguity, against the hold-out."""

import math
from dataclasses import replace

import numpy as np

import theory
from components.calculations.kinds import extensions, overfitting_decay
from components.framework import blocks, linear
from components.framework.results import Frame, Note, Result, Series, Target
from components.framework.view import Calculation, Panel, Section, Slot, View
from components.jobs import straying
from components.jobs.trials import markers_job, trial_seconds
from components.text import error_of, moves, number, percent, precise
from components.views.large_ensemble import calculation
from components.views.shared import cloud, equations, kinds, plots, subjects, subsets
from components.views.shared.maths import equation

BOOSTING = blocks.Link(
    "Too cautious to gain from hiding data? Try boosting", "boosting?panel=exact"
)


class Settings(linear.IdenticalSettings):
    test_fraction = replace(linear.HELD_OUT, default=0.1)
    size = replace(linear.SIZE, default=math.inf)


def compute(s: Settings) -> Result:
    found = calculation.curves(s.ensemble)
    c, together = found["error", "ensemble"]
    now, members, spread = (
        plots.value_at(found["error", name], s.test_fraction)
        for name in ("ensemble", "members", "ambiguity")
    )
    (best,), (least,) = found["error", "optimum"]
    floor = plots.value_at(found["error", "best-possible"], 0)

    cautious = best == 0 and s.weight_decay > overfitting_decay(s.ensemble)

    x = plots.held_out_share(1, s)
    backdrop, notes = [], []
    if not s.fit_axes:
        outline = np.append(together, found["error", "members"][1][::-1]).clip(max=12)
        backdrop.append(Series("error", "gap", np.append(c, c[::-1]), outline, decoration=True))
    if s.teacher in ("linear", "sign"):
        nothing = float(together[-1]) if s.temperature == 0 or s.size == math.inf else 1.0
        backdrop.append(plots.level("error", x, nothing))
        notes.append(Note(0.42, nothing, "knows nothing", below=True, aside=True))
    students = cloud.to_scale("cloud", now, spread, s.size)
    return Result(
        series=[
            *backdrop,
            *plots.as_series(found),
            plots.cursor_dot("error", s.test_fraction, now),
            *students.series,
        ],
        frames={
            "error": Frame(
                x,
                plots.error_axis(0, 1.05),
                cursor=Settings.test_fraction,
                targets=[Target(best, least, plots.BEST.intent)],
                notes=notes,
                value=now,
                title=plots.against_c(s),
            ),
            **students.frames,
        },
        sentence=_sentence(s, float(together[0]), now, best, least, floor),
        badges=equations.badges(s, s.ensemble),
        blocks={
            "readouts": [
                equations.decomposition_readouts(now, members, spread),
                *plots.best_hold_out(s, best, least, ("Best possible", precise(floor))),
                *([equations.CANCELLING] if now < members == math.inf else []),
                *([BOOSTING] if cautious else []),
            ],
            "equations": [*equations.identical_students(s), _best_hold_out(s)],
        },
    )


def _sentence(
    s: Settings, start: float, now: float, best: float, least: float, floor: float
) -> str:
    bagging = subsets.is_bagging(s)
    if bagging:
        opening = (
            f"With {subsets.described(s, s.test_fraction)} each student misses "
            f"{subsets.missed(s.test_fraction)} of the data, and the error is {error_of(now)}"
        )
    elif s.test_fraction == 0:
        opening = f"With nothing held out the error is {error_of(now)}"
    else:
        held_out = percent(s.test_fraction)
        opening = f"Holding out {held_out} of the data from each student {moves(start, now)}"
    learner = "learner" if s.teacher == "linear" else "linear learner"
    limit = f", the least that any {learner} can reach"
    if number(now) == number(floor):
        nearly = limit.replace("the least", "nearly the least")
        return f"{opening}{limit if now <= 1.0001 * floor else nearly}."
    if least == math.inf:
        return f"{opening}. It diverges at every hold-out."
    if number(now) == number(least) or now < least:
        return f"{opening}. No other {'c' if bagging else 'hold-out'} does noticeably better."
    if number(start) == number(least):
        best = 0
    advice = f"Holding out {percent(best) if best else 'nothing'} would give {number(least)}"
    if bagging:
        return f"{opening}. With {subsets.described(s, best)} it would be {number(least)}."
    return f"{opening}. {advice}{limit if number(least) == number(floor) else ''}."


def _best_hold_out(s: Settings) -> blocks.Block:
    if extensions(s.ensemble):
        return blocks.Text(
            "No formula gives the best hold-out for these settings, so it is found numerically."
        )
    best = float(theory.optimal_test_fraction(s.alpha, s.noise, s.weight_decay))
    star = r"\curve{optimum}{c^*}" if s.size == math.inf else r"\slider{c}{c^*}"
    return equation(
        star + r" = \max\left(0, \frac{1 - λ/σ^2}{1 + G(α, σ^2)}\right)",
        r"{} = \value{c* for K = ∞}",
        says="The best hold-out for infinitely many students. It is 0 unless they overfit.",
        source="Eq. 23",
        values={"c* for K = ∞": best},
    )


CALCULATION: Calculation[Settings] = Calculation(
    calculation.curves,
    calculation.samples,
    lambda s: trial_seconds(s, 10),
    copy_options=lambda _: {"x": np.linspace(0, 1, 101)},
)

VIEW = View(
    name="large-ensemble",
    label="Held-out share (Fig. 1)",
    question="Can less data for each student make the ensemble better?",
    explanation="[Each student](members), one model, learns the teacher, a true rule, from its "
    "part of the data. [Their average](ensemble) gains as much as they [disagree](ambiguity).",
    lead_in="Bagging hides some data from each student. For linear students, we can work out "
    "exactly when that pays.",
    settings=Settings,
    shares=subjects.LINEAR,
    compute=compute,
    seconds=kinds.scene_seconds(0.0035, 1200),
    main=Panel("error", "Error against the held-out share"),
    side=[Panel("cloud", cloud.TITLE), Slot("readouts"), straying.SLOT],
    controls=[
        Settings.test_fraction,
        Settings.weight_decay,
        Settings.noise,
        Settings.alpha,
        Settings.size,
        Settings.temperature,
    ],
    more=kinds.MORE,
    presets={
        "What if the students overfit? (Fig. 1a)": {},
        "What if they do not overfit? (Fig. 1b)": {Settings.weight_decay: 0.3},
        "What does bagging do?": {Settings.sampling: "bootstrap", Settings.test_fraction: 0},
    },
    commands={"best": lambda s: plots.go_to_best(calculation.curves(s.ensemble))},
    outside_presets=linear.SIMULATION,
    check=kinds.check_kind,
    jobs=[markers_job(CALCULATION, ignores={Settings.test_fraction})],
    calculation=CALCULATION,
    sections=[
        Section(
            "What you are seeing",
            [
                "A teacher (the true rule) labels some examples, with noise. Each student (a "
                "linear model) learns from its own random part of them, and the ensemble averages "
                "the students’ predictions.",
                "Hide more data from a student and it usually gets worse. But the students also "
                "grow apart, and the ensemble’s error is exactly their mean error less their "
                "disagreement (ambiguity): the shaded gap. Students overfit when the ridge "
                "penalty λ is below its best value, which for the paper’s teacher is the label "
                "noise σ². With infinitely many of them, the gap then at first opens faster than "
                "they worsen.",
                "The markers come from students that were really trained. They all share the same "
                "random data sets, so they stray from the curves together. “Best possible” is a "
                "mean over all data sets, so lucky ones can put a marker below it. Raise Trials or "
                "Inputs under More settings to tighten them.",
            ],
        ),
        Section(
            "Why not just tune the ridge penalty?",
            [
                "With the paper’s teacher and no learning noise, one student with λ = σ² reaches "
                "the best possible error too, so a large ensemble only ties with it. But tuning λ "
                "means knowing σ², or setting data aside to estimate the error. The ensemble gets "
                "that estimate free: each student can be tested on what it held out, while every "
                "example still trains some students.",
                "An aligned teacher, which goes beyond the paper, favours some inputs. The best λ "
                "is then no longer σ², and one penalty for all inputs usually falls short of "
                "“Best possible”. That line is then for a learner who knows how much each input "
                "matters, and penalizes it accordingly.",
            ],
        ),
        equations.SECTION,
    ],
)
