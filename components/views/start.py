"""The idea in one picture, for someone who has read neither paper."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from components.model import blocks, linear
from components.model.parameters import Choice, Number, evenly
from components.model.results import Axis, Frame, Result, Series, Spotlight
from components.model.settings import BaseSettings
from components.model.traces import Trace
from components.model.view import Panel, Section, Slot, View
from components.teaching.tours import address
from components.text import counted, number
from components.views.shared import equations, plots
from theory.checks import Array
from theory.simulation.curve_fits import GRID, POINTS, TRUTH, TYPICAL_SEED, draw_noisy_curve

KEPT = np.arange(POINTS, 2, -1)


class Settings(BaseSettings):
    test_fraction = replace(
        linear.HELD_OUT,
        default=0.5,
        high=0.9,
        stops=evenly(0, 0.9, 0.01),
        ticks=(0, 0.3, 0.6, 0.9),
        help="Drag me: dots hidden from a student.",
    )
    size = replace(linear.FINITE_SIZE, default=20)
    weight_decay = replace(linear.DECAY, default=0.01, help="More of it makes the fits cautious.")
    noise = replace(linear.NOISE, help="How far the dots scatter (their variance).")
    seed = replace(linear.SEED, default=TYPICAL_SEED)
    learner = Choice(
        key="learner",
        name="Kind of student",
        default="curves",
        options={"curves": "Curves", "trees": "Trees"},
    )
    student = Number(
        key="student",
        name="Light up student",
        default=0,
        low=0,
        high=50,
        whole=True,
        stops=evenly(0, 50, 1),
        cap="K",
        help="Shows the dots that it saw; 0 for none.",
    )


@lru_cache(maxsize=64)  # dragging c, the usual first move, then costs one fit
def _errors(
    learner: str, noise: float, students: int, seed: int, weight_decay: float
) -> tuple[Array, Array]:
    """The members' mean error and the ensemble's, for each number of points in KEPT."""
    data = draw_noisy_curve(noise, students, seed)
    members, together = np.array([data.errors(int(n), weight_decay, learner) for n in KEPT]).T
    return members, together


def compute(s: Settings) -> Result:
    data = draw_noisy_curve(s.noise, s.size, s.seed)
    hidden = int(s.test_fraction * POINTS + 0.5)
    kept = POINTS - hidden
    fits, seen = data.fits(kept, s.weight_decay, s.learner), data.order[:, :kept]
    members, together = _errors(s.learner, s.noise, s.size, s.seed, s.weight_decay)
    shares, alone, averaged = 1 - KEPT / POINTS, members[hidden], together[hidden]

    who, lit = "tree" if s.learner == "trees" else "student", s.student
    dots: Trace = {
        "selectedpoints": seen[lit - 1].tolist() if lit else None,
        "selected": {"marker": {"size": 12}},
        "unselected": {"marker": {"opacity": 0.15}},
    }
    if hidden == 0 or s.size == 1:
        sentence = (
            f"{f'There is only one {who}' if s.size == 1 else f'Every {who} sees all the dots'}, "
            "so there is only one curve and averaging changes nothing: its error is "
            f"{number(alone)}."
        )
    else:
        sentence = (
            f"Each of {counted(s.size, who)} fits only {kept} of the {POINTS} dots. Their "
            f"error is {number(alone)} on average, but the error of their average curve is "
            f"{number(averaged)}. One {who} with all the dots has {number(together[0])}."
        )
    onward: list[blocks.Block] = [blocks.Link("See the exact theory", "large-ensemble")]
    if s.learner == "trees":
        onward.append(blocks.Link("Grow a random forest", "forests"))
    return Result(
        series=[
            Series("fit", "truth", GRID, TRUTH),
            *(
                Series("fit", "fits", GRID, fit, member=str(k), label=f"{who.capitalize()}s")
                for k, fit in enumerate(fits, 1)
            ),
            Series("fit", "spotlight", GRID, fits[lit - 1] if lit else [], decoration=True),
            Series("fit", "ensemble", GRID, fits.mean(axis=0), label="Their average (ensemble)"),
            Series("fit", "data", data.x, data.y, extra=dots),
            Series("error", "members", shares, members, label=f"{who.capitalize()}s"),
            Series("error", "ensemble", shares, together, label="Their average"),
            plots.cursor_dot("error", shares[hidden], averaged),
        ],
        frames={
            "fit": Frame(
                Axis("Input", 0, 1),
                Axis("Output", -2.2, 2.2, scalable=True),
                spotlight=Spotlight("fits", "spotlight", "data", seen.tolist()),
            ),
            "error": Frame(
                Axis("Share held out, c", 0, 0.9),
                Axis("Error against the true rule", 0, 0.6, scalable=True),
                f"The average does best when each {who} sees {KEPT[together.argmin()]} dots.",
                cursor=Settings.test_fraction,
            ),
        },
        sentence=sentence,
        blocks={
            "simulation": [blocks.Link("Take the five-minute tour", address("quick", 1))],
            "onward": onward,
            "equations": [equations.decomposition(averaged, alone, max(alone - averaged, 0))],
        },
    )


VIEW = View(
    name="start",
    label="Start",
    question="How can bad fits average to a good one?",
    settings=Settings,
    compute=compute,
    main=Panel("fit", "Overfitted curves and their average"),
    side=[Panel("error", "Error against the held-out share"), Slot("onward")],
    controls=[
        Settings.test_fraction,
        Settings.size,
        Settings.learner,
        Settings.weight_decay,
        Settings.noise,
        Settings.seed,
    ],
    more={"Look closer": [Settings.student]},
    sections=[
        Section(
            "What you are seeing",
            [
                "The dots come from a true rule (the teacher), plus noise. Each student is a "
                "flexible model that sees only some of the dots and chases their noise: it "
                "overfits. Point at a thin curve to see which dots it was given.",
                "Because the students see different dots, they go wrong in different places, and "
                "much of their error cancels in the average, which is called the ensemble. Exactly "
                "how much? The ensemble’s error ε is the students’ mean error ε̄ less their "
                "ambiguity ā, the amount by which they disagree:",
                Slot("equations"),
                "So it can pay to make each student worse, if that makes them disagree even more. "
                "Raise the weight decay to 1 and the gain all but disappears: cautious students "
                "have little to cancel. This picture is an illustration, made by kernel ridge "
                "regression. The other views solve the same question exactly, for linear students "
                "(Krogh and Sollich, 1997), and try it on neural networks (Pearlmutter and "
                "Rosenfeld, 1990).",
                "Nothing here depends on smooth curves. Make the students trees, and each becomes "
                "a staircase with a step for every dot that it saw, which weight decay pulls "
                "towards zero. Their average is far smoother than any of them, and with a little "
                "more randomness it would be called a random forest.",
            ],
        ),
    ],
)
