"""The idea a step at a time. A step is a way of drawing the view's own settings.

The words must hold at any setting that a step's slider reaches; the live sentence has the numbers.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from components.model import blocks
from components.model.narration import Narration
from components.model.parameters import Parameter
from components.model.results import Result
from components.model.settings import AXES_AND_PIN, Changes
from components.views.shared import equations
from components.views.start import curves, lines
from components.views.start.settings import Settings

C, K, PENALTY, DOTS = Settings.test_fraction, Settings.size, Settings.weight_decay, Settings.edits
LINES: Changes = {C: 0.7, K: 30, PENALTY: 0.3}


@dataclass(frozen=True)
class StoryStep:
    title: str
    draw: Callable[[Settings], Result]
    words: Sequence[str | Callable[[Settings], blocks.Block]]
    controls: Sequence[Parameter[Any]] = ()
    opens_with: Changes = field(default_factory=dict)
    side: bool = False


STEPS = [
    StoryStep(
        "Many bad fits, one good average",
        curves.whole_picture,
        [
            "The dots are noisy examples of a true rule, the yellow wave. Each thin line is one "
            "attempt to learn that rule from the dots. The thick line is their plain average.",
            "Averaging can turn bad fits into a good one. Random forests and ensembles of neural "
            "networks rely on it. Why does it work, and when does it not?",
        ],
    ),
    StoryStep(
        "One student chases the noise",
        curves.one_student,
        [
            "Call the true rule the teacher, and whatever tries to learn it a student.",
            "This student was shown only the large dots. It bends to pass through them, noise and "
            "all, and so it strays from the teacher. That is overfitting.",
            "Drag a large dot and watch the student follow it.",
        ],
        [DOTS],
    ),
    StoryStep(
        "Others go wrong elsewhere",
        curves.three_students,
        [
            "Add a second student, and a third. Each is shown its own random part of the dots, so "
            "each chases different noise.",
            "All three are bad, but not in the same way: where one is too high, another is often "
            "too low. Point at a curve to see the dots that it was shown.",
        ],
    ),
    StoryStep(
        "Their mistakes cancel",
        curves.against_size,
        [
            "Now average the curves. Too high and too low partly cancel, so the average, called "
            "the ensemble, is closer to the teacher than a typical student is.",
            "Try one student, then many. The first few help the most.",
        ],
        [K],
        {K: 3},
        side=True,
    ),
    StoryStep(
        "Hiding data can help",
        curves.whole_picture,
        [
            "Why not show every student all the dots? Because then they all draw the same curve, "
            "make the same mistakes, and nothing cancels.",
            "Drag the slider to hide some dots from each. The students get worse, yet their "
            "average gets better, until they see too little to learn from.",
        ],
        [C],
        {C: 0},
        side=True,
    ),
    StoryStep(
        "No one dot rules the average",
        curves.pulled,
        [
            "Drag any dot far up or down, or add one. The students who see it swing after it. "
            "The others never notice, so the average moves much less.",
            "Noise does just that to every dot, and the average shrugs it off in the same way.",
        ],
        [C, DOTS],
        {C: 0.7},
    ),
    StoryStep(
        "Disagreement is the gain",
        curves.with_ambiguity,
        [
            "The green band shows how much the students disagree, their ambiguity ā. Take it from "
            "their mean error ε̄, and you have exactly the ensemble’s error ε:",
            lambda s: equations.decomposition_readouts(*curves.parts(s)),
            "So it pays to make students worse, as long as their ambiguity grows by more.",
        ],
        [C],
        side=True,
    ),
    StoryStep(
        "When averaging does not help",
        curves.against_penalty,
        [
            "A large ridge penalty makes students cautious. They stop chasing noise, and all make "
            "the same mistake instead: they are too flat.",
            "A shared mistake does not cancel, and hiding data from such students only hurts. "
            "Lower the penalty to bring the gain back.",
        ],
        [PENALTY],
        {PENALTY: 2},
        side=True,
    ),
    StoryStep(
        "A linear student is a point",
        lines.as_lines,
        [
            "To work out the gain exactly, take the simplest students: straight lines, fitted to "
            "a few dots each.",
            "A line has just two parameters, a height and a slope. So we can also draw each "
            "student as one point on a map, with the teacher as a star.",
        ],
        [C],
        LINES,
        side=True,
    ),
    StoryStep(
        "Errors are distances",
        lines.as_points,
        [
            "On this map an error is a squared distance from the teacher, and the ensemble is the "
            "centre of the cloud. The typical distances make a right triangle, so our formula is "
            "Pythagoras’s theorem:",
            lambda s: equations.decomposition_readouts(*lines.parts(s)),
            "With thousands of parameters the picture is the same, and it can be solved exactly.",
        ],
        [C],
        LINES,
        side=True,
    ),
]


def told(s: Settings) -> Result:
    step = STEPS[s.story - 1]
    shown = step.draw(s)
    words = [blocks.Text(one) if isinstance(one, str) else one(s) for one in step.words]
    shown.blocks["story"] = [narration(s), *words]
    return shown


def narration(s: Settings) -> Narration:
    step = STEPS[s.story - 1] if s.story else None
    controls = [p.key for p in step.controls] if step else []
    controls += [DOTS.key] if s.edits else []  # so that they can be undone at any step
    titles = [one.title for one in STEPS]
    return Narration(s.story, titles, controls, step.side if step else True, "large-ensemble")


def open_step(number: int, s: Settings) -> Changes:
    """Each step opens on its point. The reader's own dots stay."""
    number = min(max(number, 1), len(STEPS))
    usual: Changes = {p: p.default for p in (C, K, PENALTY, Settings.student, *AXES_AND_PIN)}
    return {**usual, **STEPS[number - 1].opens_with, Settings.story: number}


def skip(s: Settings) -> Changes:
    """What a step set to make its point is taken back; what the reader set stays."""
    opening = STEPS[s.story - 1].opens_with if s.story else {}
    return {p: p.default for p, value in opening.items() if s[p] == value} | {Settings.story: 0}


COMMANDS: dict[str, Callable[[Settings], Changes]] = {
    "next": lambda s: open_step(s.story + 1, s),
    "back": lambda s: open_step(s.story - 1, s),
    "skip": skip,
    **{f"story-{n}": partial(open_step, n) for n in range(1, len(STEPS) + 1)},
}
