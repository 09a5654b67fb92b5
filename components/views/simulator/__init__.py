"""Where theory meets practice. This draws the theory; the experiments add what they measure."""

from dataclasses import replace

import numpy as np

from components.calculations.grids import held_out_shares
from components.charts import styles
from components.framework import blocks, linear
from components.framework.intents import UsePreset
from components.framework.results import Axis, Frame, Result, Series
from components.framework.settings import Changes
from components.framework.view import Panel, Section, Slot, View
from components.text import error_of, number
from components.views.shared import equations, kinds, plots, subjects, subsets
from components.views.shared.maths import equation
from components.views.simulator import agreement, convergence, dynamics, practice
from components.views.simulator.settings import Settings
from theory import generalization_error

styles.add("theory", styles.line("Theory", "best-soft", width=7))
styles.add("gibbs-ensemble", styles.line("Theory: ensemble ε", "ensemble-soft", width=7))
styles.add("gibbs-members", styles.line("Theory: one student ε̄", "members-soft", width=7))
styles.add("minimum", styles.line("Their minima", "muted", "dot", 1))
styles.add(
    "estimate", styles.line("Out-of-bag estimate", "training", "dashdot", mode="lines+markers")
)
styles.add("stop", styles.points("Where the recipe stops", "training", "diamond", 14))
styles.add(
    "flattery", styles.points("True error − estimate", "training", size=10, showlegend=False)
)


# These students overfit badly, so the recipe has much to gain.
_OVERFITTING: Changes = {Settings.weight_decay: 0.01, Settings.temperature: 0.01}
MANY, FEW = "Does it work with 200 examples?", "Does it work with only 25?"
PRESETS: dict[str, Changes] = {
    MANY: {**_OVERFITTING, Settings.n_inputs: 200, Settings.trials: 40},
    FEW: {**_OVERFITTING, Settings.n_inputs: 25},
}
ESTIMATE = equation(
    r"\curve{estimate stop}{\text{estimate}} = \sum_k \curve{weights}{ω_k} e_k - \bar{a}",
    says="The students’ test errors e, averaged with the weights ω, less their disagreement ā.",
    source="Eq. 8",
)
TRAINING = equation(
    r"dw = \left( \frac{X^⊤ y}{\sqrt{N}} - \frac{X^⊤ X}{N} w - λ w \right) dt",
    r"{} + \sqrt{2 T} \, dW",
    says="The parameters w move to fit the inputs X to the labels y, shrink by the ridge penalty, "
    "and get random kicks dW.",
    source="§III A",
)


def _jitter_in_words(s: Settings) -> str:
    if s.size == 1:
        return "One test input, and one student: there is nothing to average."
    most = dynamics.SHOWN_MEMBERS
    shown = f"the first {most}" if s.size > most else f"all {s.size}"
    effect = "At T = 0 there are no kicks, so they do not jitter."
    if s.temperature:
        effect = f"Averaging {s.size} divides the jitter by about {number(s.size**0.5, 2)}."
    return f"One test input, and {shown} students. {effect}"


def compute(s: Settings) -> Result:
    together = float(generalization_error(s.ensemble))
    members = float(generalization_error(s.ensemble.replace(size=1)))
    c, times = np.linspace(0, 0.75, 76), dynamics.TIMES[[0, -1]]
    held_out = generalization_error(s.ensemble.replace(test_fraction=c[:, None]))
    shares = held_out_shares(s.ensemble)
    swept = s.ensemble.replace(test_fraction=shares[:, None])
    alone, averaged = generalization_error(swept.replace(size=1)), generalization_error(swept)
    sizes = Axis(
        "Number of inputs, N",
        min(4, s.n_inputs / 1.2),
        max(200, s.n_inputs * 1.2),
        log=True,
        ticks={n: str(n) for n in (*convergence.SIZES, 320, 640)},
    )
    stages = Axis("What is chosen from the estimate", 0.5, 3.5, ticks=practice.STAGES)
    with_noise = plots.error_axis(0, 2, plots.NOISY_TEST_ERROR)
    return Result(
        series=[
            Series("agreement", "members", shares, alone, style="gibbs-members"),
            Series("agreement", "ensemble", shares, averaged, style="gibbs-ensemble"),
            Series("convergence", "theory", [sizes.low, sizes.high], [0, 0]),
            Series("settling", "gibbs-members", times, [members] * 2),
            Series("settling", "gibbs-ensemble", times, [together] * 2),
            Series("recipe", "theory", c, held_out + s.noise),
            plots.level("flattery", stages, 0),
        ],
        frames={
            "agreement": Frame(
                replace(plots.held_out_share(1, s), low=-0.02),
                plots.error_axis(0, 2.1),
                cursor=Settings.test_fraction,
                value=together,
            ),
            "convergence": Frame(
                sizes,
                Axis("Test error: simulation − theory", -0.05, 0.15, scalable=True),
                "At zero, the simulated ensemble has exactly the theory’s error.",
                cursor=Settings.n_inputs,
            ),
            "jitter": Frame(
                Axis("Training time", 0, dynamics.WATCHED[-1]),
                Axis("Prediction − truth", -4, 4, scalable=True),
                _jitter_in_words(s),
                awaits=("minimum", "fits", "average"),
            ),
            "settling": Frame(
                Axis("Training time", times[0] / 1.3, times[1] * 1.3, log=True),
                plots.error_axis(0, 1.6),
                f"In equilibrium the theory gives {number(members)} for a student and "
                f"{number(together)} for the ensemble. Settling takes a time of up to 1/λ.",
            ),
            "recipe": Frame(
                plots.held_out_share(0.75, s),
                with_noise,
                "You could compute the estimate yourself. Only a simulation knows the true error, "
                "which here includes the label noise σ².",
                awaits=("held-out", "estimate", "stop"),
            ),
            "chosen": Frame(
                plots.numbered("Student", s.size),
                Axis("Weight ω", 0, 1),
                "The students are alike in theory, so any differences come from chance.",
            ),
            "flattery": Frame(
                stages,
                Axis("Test error: truth − estimate", -0.1, 1, scalable=True),
                "Above zero, the estimate is too hopeful.",
            ),
            "outcome": Frame(stages, with_noise, "What each choice really gives."),
        },
        sentence=f"With {subsets.described(s, s.test_fraction)}, the theory gives the ensemble "
        f"an error of {error_of(together)}. It is exact for infinitely many inputs.",
        badges=equations.badges(s, s.ensemble),
        blocks={
            "sizes": [blocks.Button(name, UsePreset(name)) for name in PRESETS],
            "estimate": [ESTIMATE],
            "training": [TRAINING],
            "equations": equations.identical_students(s),
        },
    )


VIEW = View(
    name="simulator",
    label="Simulator",
    question="Does the theory hold at my size, and could I use it?",
    explanation="The bands are the theory for [one student](gibbs-members), a model, and for "
    "[their average](gibbs-ensemble). The rings are students that were really trained.",
    lead_in="These curves assume infinitely many inputs and a known level of noise. In practice "
    "you have neither.",
    settings=Settings,
    shares=subjects.LINEAR,
    compute=compute,
    seconds=kinds.scene_seconds(0.005, 1300),
    main=Panel("agreement", "Simulation beside the exact theory"),
    controls=[
        Settings.n_inputs,
        Settings.weight_decay,
        Settings.temperature,
        Settings.test_fraction,
        Settings.trials,
        Settings.seed,
    ],
    more={
        "Students and data": [Settings.size, Settings.noise, Settings.alpha],
        "Beyond the paper": linear.EXTENSIONS,
    },
    presets=PRESETS,
    outside_presets=[Settings.seed],
    opens_with=PRESETS[MANY],
    jobs=[agreement.MARKERS, *dynamics.JOBS, agreement.SENTENCE, *practice.JOBS, convergence.JOB],
    sections=[
        Section(
            "Use it yourself: the out-of-bag estimate",
            [
                "The simulation above shares no formula with the theory: it draws a teacher and "
                "examples, trains each student, and measures the error. In practice you have one "
                "data set and no teacher, but you can still look for a good held-out share.",
                "The recipe is to hold out more and more, until the out-of-bag estimate stops "
                "falling. It needs no test set: each student is tested on the examples that it "
                "never saw, and their disagreement needs only inputs without labels.",
                Slot("estimate"),
                Slot("sizes"),
                Panel("recipe", "The out-of-bag estimate and the truth, on one data set"),
                Slot("recipe"),
                Slot("reliability"),
                "Each student is at first tested on only a few examples, so the estimate is partly "
                "luck, and one lucky value can stop the recipe too soon. The fewer the examples, "
                "the more often that happens. Press New data to see other data sets.",
            ],
            topic="Out-of-bag estimate",
        ),
        Section(
            "Can the estimate choose the weights too?",
            [
                "Be careful. An estimate that has been minimized is too low, since the choices "
                "also fit its noise, and the more it chooses the more it flatters itself. Krogh "
                "and Sollich expected this effect to be small. Raise N to watch it shrink.",
                Panel("chosen", "The weights that it chooses"),
                Panel("flattery", "Optimism of the estimate"),
                Panel("outcome", "True error"),
                Slot("chosen"),
                Slot("optimism"),
            ],
            topic="Choosing weights",
        ),
        Section(
            "What does learning noise look like?",
            [
                "Learning noise is gradient descent with random kicks (Langevin dynamics). A "
                "student never comes to rest, but jitters around its minimum. The students jitter "
                "independently, so their average is much quieter, and the errors settle on the "
                "theory’s equilibrium (Gibbs) values.",
                Panel("jitter", "Predictions during training"),
                Panel("settling", "Errors during training"),
                Slot("langevin"),
                Slot("training"),
            ],
            topic="Noisy training",
        ),
        Section(
            "How many inputs does the theory need?",
            [
                "The theory is exact for infinitely many inputs. Its gap to the simulation shrinks "
                "as N grows, and is widest for students with a small ridge penalty.",
                Panel("convergence", "Simulation minus theory, against size"),
                Slot("convergence"),
            ],
            topic="Number of inputs",
        ),
        equations.SECTION,
    ],
)
