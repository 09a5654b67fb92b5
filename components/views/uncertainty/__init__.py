"""The students' scatter as an error bar: where it fails, and how often it holds."""

import math
from functools import partial

from components.framework import linear
from components.framework.point_edits import Edit
from components.framework.results import Result
from components.framework.settings import Changes
from components.framework.view import Panel, Section, View
from components.jobs import straying
from components.views.shared import dots, kinds, subjects
from components.views.uncertainty import exact, picture
from components.views.uncertainty.settings import Settings, check

GAP: Changes = {Settings.edits: tuple(Edit("remove", dot) for dot in picture.DRAWN_IN_GAP)}
POSTERIOR: Changes = {
    Settings.test_fraction: 0.0,
    Settings.weight_decay: Settings.noise.default,
    Settings.temperature: Settings.noise.default,
    Settings.noise: Settings.noise.default,
    Settings.size: math.inf,
    Settings.against: "K",
}


def compute(s: Settings) -> Result:
    curves, theory = picture.draw(s), exact.draw(s)
    return Result(
        curves.series + theory.series,
        curves.frames | theory.frames,
        curves.sentence,
        ["beyond the papers"],
        curves.blocks | theory.blocks,
        tabulated=curves.tabulated,
    )


VIEW = View(
    name="uncertainty",
    label="Error bars",
    question="Can disagreement tell you when you are wrong?",
    explanation="The scatter of [the students](fits) makes [a band](students-band) around [their "
    "average](ensemble). It promises to hold [the teacher](truth), the true rule, 95% of the time.",
    lead_in="A split vote is a warning. For students who answer with numbers, the warning is their "
    "scatter.",
    settings=Settings,
    shares=subjects.LINEAR,
    compute=compute,
    seconds=kinds.scene_seconds(0.004, 400),
    main=Panel(dots.PANEL, "Curves through dots, and their band"),
    side=[
        Panel(exact.PANEL, "Another task: linear students, exactly"),
        exact.BUTTON,
        exact.FORMULA,
        exact.MARKERS,
        straying.SLOT,
    ],
    controls=[
        Settings.test_fraction,
        Settings.temperature,
        Settings.size,
        Settings.weight_decay,
        Settings.noise,
        Settings.against,
    ],
    more={
        "Both plots": [Settings.sampling, Settings.seed, Settings.edits],
        "Only the linear students": [
            Settings.alpha,
            Settings.feature_fraction,
            Settings.spectrum,
            Settings.alignment,
            Settings.teacher,
            *linear.HIDDEN_LAYER,
        ],
        "Simulation": [Settings.simulate, Settings.n_inputs, Settings.trials],
    },
    presets={
        "What happens where there are no dots?": GAP,
        "Can students be Bayesian in the gap?": {**GAP, **POSTERIOR},
        "Can more students make it honest?": {Settings.alpha: 0.5, Settings.against: "K"},
    },
    commands={
        "gap": picture.clear_gap,
        "fill": picture.fill_gap,
        **{name: partial(exact.go_to, name) for name in exact.HONEST_POINTS},
    },
    outside_presets=[Settings.simulate, Settings.n_inputs, Settings.trials],
    check=check,
    jobs=[exact.JOB],
    calculation=exact.CALCULATION,
    sections=[
        Section(
            "What you are seeing",
            [
                "An ensemble seems to come with a free error bar: where its students disagree, "
                "doubt their average. The green band reaches 1.96 of their standard deviations to "
                "each side, so it promises to hold the teacher at 95% of the inputs. The share "
                "that it does hold is its coverage. Orange marks where it misses.",
                "But scatter shows only the mistakes in which the students differ. At T = 0, each "
                "curve falls back to zero far from the dots, whichever it saw. So in a gap the "
                "band closes, just where the students know least. The Bayesian band comes from "
                "a Gaussian process with the same kind of curves, all the dots and the true label "
                "noise. It counts every curve that the dots allow, and so it widens there.",
                "Learning noise T gives students that kind of doubt, since it shakes them most "
                "where no dot holds them. At c = 0 and λ = T = σ², they are samples of the "
                "Bayesian posterior, and with enough of them the two bands are the same.",
            ],
        ),
        Section(
            "How often is the band right?",
            [
                "The dots are one data set, so luck has a part in their numbers. The second plot "
                "has none: it gives the coverage exactly, for the linear students of the earlier "
                "chapters with the same settings. To them all new inputs are alike, so their "
                "scatter says how wrong the average is, but not where.",
                "At a new input, the students’ outputs scatter with a variance d, and their "
                "average misses the teacher with a mean square ε. The two are independent and "
                "Gaussian, which gives the formula under that plot. F is the t distribution with "
                "K − 1 degrees of freedom, which allows for measuring the scatter on only K "
                "students. Infinitely many are honest where d = ε: where their disagreement equals "
                "their average’s error. Nothing in training makes that so, and more students "
                "cannot reveal a mistake that they all share.",
                "At c = 0 and λ = T = σ², infinitely many of the paper’s students are honest, as "
                "samples of the Bayesian posterior. With an aligned teacher they are no such "
                "samples: their penalty treats all inputs alike, and the teacher does not.",
                "These results go beyond the two papers. The rings check them on really trained "
                "students, with no use of the formula.",
            ],
        ),
    ],
)
