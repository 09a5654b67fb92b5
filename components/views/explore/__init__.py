"""A question of one's own: any quantity against any one or two parameters."""

import math

from components.charts import styles
from components.framework import blocks, linear
from components.framework.results import Result
from components.framework.settings import Changes
from components.framework.view import PRESETS, Calculation, Panel, Section, Slot, View
from components.jobs import straying
from components.views.explore import calculation, markers, picture, settings
from components.views.explore.settings import RANGES, Settings
from components.views.shared import subjects

styles.add("value-map", styles.heatmap("Value", "band-0", "band-2", "band-4", "band-6", "one-ink"))
styles.add("gain-map", styles.heatmap("Error ratio", "one", "half", "zero"))


def _contour(label: str, level: float) -> styles.Style:
    return styles.Style(
        {
            "type": "contour",
            "name": label,
            "contours": {"start": level, "end": level, "size": 1, "coloring": "none"},
            "line": {"color": styles.colour("map-ink"), "width": 2},
            "showscale": False,
            "hoverinfo": "skip",
        },
        "map-ink",
    )


styles.add("tie", _contour("Ratio 1: a tie", 1 - picture.TIE))
styles.add("honest", _contour(f"{settings.PROMISED}, as promised", calculation.LEVEL))
styles.add("same-error", _contour("Same error as at the dot", 0))  # each map sets its level
styles.add("equal-subsets", styles.line("Equal subsets", "uniform", "dash"))


_BUDGET: Changes = {
    Settings.x: "K",
    Settings.x_max: 32,
    Settings.show_max: 2.5,
    Settings.budget: "width",
    Settings.total: 4,
    Settings.activation: "relu",
    Settings.alpha: 2,
    Settings.weight_decay: 0.001,
    Settings.size: 4,
}
QUESTIONS: dict[str, Changes] = {
    "Can hiding inputs help?": {},
    "Many small students, or one large?": _BUDGET,
    "And if each has its best penalty?": {
        **_BUDGET,
        Settings.tune: "lambda",
        Settings.show_max: None,
    },
    "Where does an ensemble win?": {
        Settings.x: "alpha",
        Settings.y: "sigma2",
        Settings.show: "gain",
        Settings.tune: "c",
        Settings.weight_decay: 0.05,
        Settings.temperature: 0.1,
    },
    "How much should it hold out?": {
        Settings.x: "sigma2",
        Settings.y: "alpha",
        Settings.plot: "curves",
        Settings.show: "c",
        Settings.tune: "c",
        Settings.size: math.inf,
    },
    # Results of later papers, which `findings.py` cites.
    "Is subsampling a ridge penalty?": {
        Settings.x: "c",
        Settings.x_max: 0.8,
        Settings.y: "lambda",
        Settings.y_min: 0,
        Settings.y_max: 1,
        Settings.show_min: 0.1,
        Settings.show_max: 0.7,
        Settings.size: math.inf,
        Settings.alpha: 2,
        Settings.test_fraction: 0.3,
        Settings.weight_decay: 0.5,
    },
    "Do unequal subsets soften the peak?": {
        Settings.x: "alpha",
        Settings.x_max: 3,
        Settings.show_max: 2,
        Settings.feature_fraction: 0.5,
        Settings.spread: 0.8,
        Settings.alpha: 0.5,
        Settings.weight_decay: 0.001,
    },
    "Is one large best on a power law too?": {
        Settings.x: "K",
        Settings.x_max: 16,
        Settings.show_max: 0.5,
        Settings.budget: "width",
        Settings.total: 2,
        Settings.tune: "lambda",
        Settings.spectrum: 1,
        Settings.alignment: 0.5,
        Settings.alpha: 2,
        Settings.size: 4,
    },
}
# These need students who differ, which other views have.
ELSEWHERE = [
    blocks.Link(
        "Do optimal weights pay with bagging?",
        "weights?sampling=bootstrap&c=0",
    ),
    blocks.Link(
        "And with unequal subsets of the inputs?",
        "builder?lambda=0.05&T=0&c=0&features=0.2,0.4,0.7,1",
    ),
]


def compute(s: Settings) -> Result:
    result = picture.compute(s)
    result.blocks["elsewhere"] = [*ELSEWHERE]
    return result


CALCULATION = Calculation(
    calculation.curves,
    calculation.samples,
    markers.seconds,
    options=lambda s: settings.plot(s).keywords,
    sample_options=markers.options,
    copy_options=settings.copy_options,
)
_SIMULATION = (Settings.simulate, Settings.n_inputs, Settings.trials, Settings.seed)


VIEW = View(
    name="explore",
    label="Your question",
    question="What would happen if…?",
    explanation="Each student is one model of a true rule, and the ensemble averages them. Plot "
    "the exact theory against any one or two settings.",
    lead_in="Those were our questions. The exact theory can answer yours, with any setting on an "
    "axis.",
    settings=Settings,
    shares=subjects.LINEAR,
    compute=compute,
    seconds=lambda s: 0.005 + settings.seconds(s, settings.resolution(s)),
    main=Panel(picture.PANEL, "Your question"),
    side=[Slot("point"), PRESETS, Slot("paper"), Slot("elsewhere"), straying.SLOT],
    controls=[
        Settings.show,
        Settings.x,
        Settings.y,
        Settings.plot,
        Settings.tune,
        Settings.budget,
        Settings.total,
    ],
    more={
        "The students": [
            Settings.feature_fraction,
            Settings.spread,
            Settings.size,
            Settings.weight_decay,
            Settings.test_fraction,
            Settings.temperature,
            *linear.HIDDEN_LAYER,
            Settings.sampling,
        ],
        "The task": [
            Settings.alpha,
            Settings.noise,
            Settings.spectrum,
            Settings.alignment,
            Settings.teacher,
        ],
        "Ranges": [*RANGES[Settings.x], *RANGES[Settings.y], Settings.show_min, Settings.show_max],
        "Simulation": _SIMULATION,
    },
    presets=QUESTIONS,
    outside_presets=_SIMULATION,
    complete=settings.complete,
    check=settings.check,
    jobs=[markers.job(CALCULATION)],
    calculation=CALCULATION,
    sections=[
        Section(
            "How to ask",
            [
                "Choose what to show, and against which one or two parameters. Every point is the "
                "exact theory of an ensemble of like students with a plain average, and "
                "the other parameters are as their sliders say. Click the plot to read a point. "
                "Kinds of ensemble beyond the paper agree with simulation, but are not proved.",
                "Tuning finds the ridge penalty λ or the held-out share c with the "
                "least squared error, anew at every point, whatever is shown. With both tuned, "
                "like students hold out nothing: the penalty can do all that holding out does, "
                "with less variance.",
                "A budget keeps the whole ensemble’s cost fixed, so that more students means "
                "smaller ones. They share a total of hidden units (Kψ, counted for each input), of "
                "inputs (Kf) or of data (K(1 − c)); no student gets more than all the inputs or "
                "all the data.",
                "The spread of f makes the students unlike in one way. Their shares of the inputs "
                "are then evenly spaced around f, and at a spread of 1 they fill all the room up "
                "to the nearer of 0 and 1. A single curve has equal subsets beside it, dashed.",
                "The error ratio is the ensemble’s error divided by that of the best single "
                "student: one linear model with all the data, all the inputs, the best ridge "
                "penalty and the same learning noise T. Below 1, the ensemble wins. Without "
                "learning noise, and at alignment 0, nothing can, so a tie is then the most that "
                "there is to hope for. With an aligned teacher, the best single student is no "
                "longer the best possible learner.",
                "The mistake rate and the coverage go beyond the two papers. For mistakes, the "
                "teacher says yes or no, and the ensemble answers with the sign of its average or "
                "by a majority vote, in which a tie counts as half a mistake. The coverage is how "
                "often the students’ 95% band holds a linear teacher. It is best at 95%: below "
                "that the band is too narrow, and above it too wide. Choosing one of these sets "
                "the teacher that it needs.",
                "Under “Share and save”, “Save figure” makes a clean figure, and “Copy as Python” "
                "gives the few lines that recompute this plot.",
            ],
        ),
    ],
)
