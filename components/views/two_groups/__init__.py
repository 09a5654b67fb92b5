"""Fig. 4: two groups of students with similar ridge penalties, against the label noise."""

from dataclasses import replace

import numpy as np

from components.calculations.grids import noise_grid
from components.charts import styles
from components.framework import linear
from components.framework.parameters import evenly
from components.framework.results import Axis, Frame, Result
from components.framework.view import Calculation, Panel, Section, Slot, View
from components.jobs import straying
from components.jobs.trials import markers_job, trial_seconds
from components.text import compared, error_of, given, in_effect, percent
from components.views.shared import equations, kinds, plots, subjects
from components.views.shared.maths import equation
from components.views.two_groups import calculation
from theory.types import Array

styles.add("wide", styles.line("Wide range of λ", "muted", "longdash", 2))
styles.add(
    "group-weight", styles.line("First group’s weight", "uniform", "dashdot", showlegend=False)
)


class Settings(linear.LinearSettings):
    noise = replace(linear.NOISE_AXIS, default=0.5)
    temperature = replace(linear.TEMPERATURE, default=0.1)
    size = replace(linear.FINITE_SIZE, low=2, stops=evenly(2, 50, 2))
    first_decay = replace(
        linear.DECAY,
        key="lambda1",
        name="First group",
        symbol="λ_{1}",
        default=0.005,
        help="Ridge penalty of half the students.",
    )
    second_decay = replace(
        linear.DECAY,
        key="lambda2",
        name="Second group",
        symbol="λ_{2}",
        help="Ridge penalty of the other half.",
    )

    @property
    def decays(self) -> Array:
        return np.where(np.arange(self.size) < self.size / 2, self.first_decay, self.second_decay)


def compute(s: Settings) -> Result:
    found = calculation.curves(s.ensemble)
    now, wide, single = (
        plots.value_at(found["error", name], s.noise) for name in ("optimal", "wide", "best-single")
    )
    share = plots.value_at(found["group", "group-weight"], s.noise)
    weights = found["weights", "weights"][1]
    x, first = plots.label_noise(s), (s.size + 1) // 2
    places = [(k >= first, k % first) for k in range(s.size)]  # the group, and the place in it
    return Result(
        series=[
            *plots.as_series(found),
            plots.decay_marks(s, [s.first_decay, s.second_decay], plots.error_axis(0, 1.2)),
            plots.cursor_dot("error", max(s.noise, x.low), now),
            plots.cursor_dot("group", max(s.noise, x.low), share),
        ],
        frames={
            "error": Frame(x, plots.error_axis(0, 1.2), cursor=Settings.noise, value=now),
            "group": Frame(
                x,
                Axis("Weight ω", -0.05, 1.05),
                f"At your σ² it is {percent(round(share, 6))}.",
                cursor=Settings.noise,
            ),
            "weights": Frame(
                plots.numbered("Student", s.size, places),
                Axis("Weight ω", 0, min(1, 2.2 / (s.size - s.size % 2))),
                f"The weights use {in_effect(weights)} in effect.",
            ),
        },
        sentence=(
            f"At σ² = {given(s.noise)}, optimal weights give error {error_of(now)}, "
            f"{compared(now, single, 'the best single student')} and "
            f"{compared(now, wide, 'a wide range of λ')}."
        ),
        badges=equations.badges(s, s.ensemble),
        blocks={
            "weighting": [equations.weighting(now)],
            "equations": [
                *equations.error_matrix(s),
                equation(
                    r"\curve{weights}{ω_1 = \value{ω in the first group}},\quad",
                    r"\curve{weights}{ω_K = \value{ω in the second group}}",
                    says="The optimal weight of a student in the first group, and in the second.",
                    source="Eq. 15",
                    values={
                        "ω in the first group": weights[0],
                        "ω in the second group": weights[-1],
                    },
                ),
            ],
        },
    )


CALCULATION: Calculation[Settings] = Calculation(
    calculation.curves,
    calculation.samples,
    lambda s: trial_seconds(s, 2),
    copy_options=lambda s: {"x": noise_grid(s.ensemble)},
)


VIEW = View(
    name="two-groups",
    label="Two groups (Fig. 4)",
    question="Are two kinds of student enough?",
    explanation="In place of [a wide range](wide) of ridge penalties, the students (models) have "
    "just two. [Optimal weights](optimal) can only shift trust between them.",
    lead_in="That ensemble spread its students over a whole range of ridge penalties.",
    settings=Settings,
    shares=subjects.LINEAR,
    compute=compute,
    seconds=kinds.weighted_scene_seconds,
    main=Panel("error", "Error against label noise"),
    side=[
        Panel("weights", "Each student’s weight, at your σ²"),
        Slot("weighting"),
        Panel("group", "The first group’s total weight"),
        straying.SLOT,
    ],
    controls=[
        Settings.noise,
        Settings.temperature,
        Settings.test_fraction,
        Settings.first_decay,
        Settings.second_decay,
        Settings.size,
    ],
    more={"Data": [linear.ALPHA], **kinds.MORE},
    presets={
        "What if training is exact? (Fig. 4a)": {Settings.temperature: 0},
        "What if training is noisy? (Fig. 4b)": {},
    },
    outside_presets=linear.SIMULATION,
    check=kinds.check_kind,
    jobs=[markers_job(CALCULATION, ignores={Settings.noise}, curve=lambda _: "optimal")],
    calculation=CALCULATION,
    sections=[
        Section(
            "What you are seeing",
            [
                "Here the students have only two ridge penalties, the stars on the axis. The "
                "weights can shift trust from one group to the other, but cannot make up a student "
                "that is not there. At first both penalties are small, so with much label "
                "noise everyone overfits, and students with a wide range of penalties, from 0.001 "
                "to 1, do much better.",
                "With the paper’s teacher and exact training, T = 0, clean labels switch the more "
                "cautious group off entirely. With noisy training it keeps some weight at every "
                "σ², since more students average more of the learning noise away.",
            ],
        ),
        equations.SECTION,
    ],
)
