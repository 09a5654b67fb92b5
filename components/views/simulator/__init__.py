"""Where theory meets practice. This draws the theory; three experiments add what they measure."""

import numpy as np

from components.model import blocks, linear
from components.model.results import Axis, Frame, Result, Series
from components.model.view import Panel, Section, Slot, View
from components.text import error_of, number
from components.views.shared import equations, plots
from components.views.simulator import convergence, dynamics, practice
from components.views.simulator.settings import Settings
from theory import generalization_error


def _jitter_in_words(size: int) -> str:
    if size == 1:
        return "One test input, and one student: there is nothing to average."
    shown = (
        f"the first {dynamics.SHOWN_MEMBERS}" if size > dynamics.SHOWN_MEMBERS else f"all {size}"
    )
    return (
        f"One test input, and {shown} students. Averaging {size} divides the jitter by "
        f"{number(size**0.5, 2)}."
    )


def compute(s: Settings) -> Result:
    together, members = (
        float(generalization_error(s.ensemble.replace(size=k))) for k in (s.size, 1)
    )
    c, times = np.linspace(0, 0.75, 76), dynamics.TIMES[[0, -1]]
    held_out = generalization_error(s.ensemble.replace(test_fraction=c[:, None]))
    sizes = Axis(
        "Number of inputs, N",
        min(4, s.n_inputs / 1.2),
        max(200, s.n_inputs * 1.2),
        log=True,
        ticks={n: str(n) for n in (*convergence.SIZES, 320, 640)},
    )
    stages = Axis("What is chosen from the estimate", 0.5, 3.5, ticks=practice.STAGES)
    with_noise = Axis("Error (with σ²)", 0, 1.5, scalable=True)
    return Result(
        series=[
            Series("convergence", "theory", [sizes.low, sizes.high], [0, 0]),
            Series("settling", "gibbs-members", times, [members] * 2),
            Series("settling", "gibbs-ensemble", times, [together] * 2),
            Series("recipe", "theory", c, held_out + s.noise),
            plots.level("flattery", stages, 0),
        ],
        frames={
            "convergence": Frame(
                sizes,
                Axis("Simulation − theory", -0.05, 0.15, scalable=True),
                cursor=Settings.n_inputs,
            ),
            "jitter": Frame(
                Axis("Training time", 0, dynamics.WATCHED[-1]),
                Axis("Prediction − truth", -4, 4, scalable=True),
                _jitter_in_words(s.size),
                awaits=("minimum", "fits", "average"),
            ),
            "settling": Frame(
                Axis("Training time", times[0] / 1.3, times[1] * 1.3, log=True),
                plots.error_axis(0, 1.6),
                f"In equilibrium the theory gives {number(members)} for the members and "
                f"{number(together)} for the ensemble. The slowest directions take a time of 1/λ.",
            ),
            "recipe": Frame(
                plots.held_out_share(0.75),
                with_noise,
                "The estimate needs no teacher. With few examples it is noisy, and stops too "
                f"soon{': try N = 200' if s.n_inputs < 200 else ''}.",
                awaits=("held-out", "estimate", "stop"),
            ),
            "chosen": Frame(
                plots.numbered("Student", s.size),
                Axis("Weight ω", 0, 1),
                "The students are alike in theory, so these differences come from chance.",
            ),
            "flattery": Frame(
                stages,
                Axis("Truth − estimate", -0.1, 1, scalable=True),
                "Above zero, the estimate is too hopeful.",
            ),
            "outcome": Frame(stages, with_noise, "What each choice really gives."),
        },
        sentence=f"The theory, exact for N → ∞, gives error {error_of(together)}.",
        badges=equations.badges(s, s.ensemble),
        blocks={
            "equations": [
                *equations.identical_students(s),
                blocks.Equation("dw = −(g⁻¹w − Xᵀy/√N) dt + √(2T) dW,   g⁻¹ = λ + XᵀX/N", "§III A"),
                blocks.Equation("estimate = Σ ω_{k} (held-out error of k) − estimated ā", "Eq. 8"),
            ]
        },
    )


VIEW = View(
    name="simulator",
    label="Simulator",
    question="Does the theory hold at my size, and could I use it?",
    settings=Settings,
    compute=compute,
    main=Panel("convergence", "Simulation minus theory, against size"),
    controls=[
        Settings.n_inputs,
        Settings.weight_decay,
        Settings.temperature,
        Settings.test_fraction,
        Settings.size,
        Settings.seed,
    ],
    more={
        "Data": [Settings.noise, Settings.alpha, Settings.trials],
        "Beyond the paper": linear.EXTENSIONS,
    },
    jobs=[convergence.JOB, *dynamics.JOBS, *practice.JOBS],
    sections=[
        Section(
            "What you are seeing",
            [
                "The theory is exact for infinitely many inputs. The simulator shares no formula "
                "with it: it draws a teacher (the true rule) and examples, trains each student (a "
                "linear model) and measures the error. The gap shrinks as N grows, and is widest "
                "for students with little weight decay (ridge penalty).",
            ],
        ),
        Section(
            "Training in time",
            [
                "Learning noise is gradient descent with random kicks (Langevin dynamics). A "
                "student never comes to rest, but jitters around its minimum. The students jitter "
                "independently, so their average is much quieter, and the errors settle on the "
                "theory’s equilibrium (Gibbs) values.",
                Panel("jitter", "Predictions during training"),
                Panel("settling", "Errors during training"),
                Slot("langevin"),
            ],
        ),
        Section(
            "The paper’s recipe, without the teacher",
            [
                "In practice you have one data set and no theory. Test each student on the "
                "examples that it held out, and subtract the ambiguity (disagreement), which "
                "needs only inputs without labels. Remove examples until this estimate stops "
                "falling, then choose the weights that make it least.",
                Panel("recipe", "Estimate, truth and theory on one data set"),
                Panel("chosen", "The weights that it chooses"),
                Slot("recipe"),
            ],
        ),
        Section(
            "How much does the estimate flatter itself?",
            [
                "An estimate that has been minimized is too low, since the choices also fit its "
                "noise. The paper expects that bias to be small and leaves it open. Here it is "
                "measured over many data sets; raise N to watch it shrink.",
                Panel("flattery", "Optimism of the estimate"),
                Panel("outcome", "True error"),
                Slot("flattery"),
            ],
        ),
        equations.SECTION,
    ],
)
