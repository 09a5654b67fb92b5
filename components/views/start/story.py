"""The idea a step at a time. A step is a way of drawing the view's own settings.

The words must hold at any setting that a step's slider reaches; the live sentence has the numbers.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from components.model import blocks
from components.model.intents import Set
from components.model.narration import Narration
from components.model.parameters import Parameter
from components.model.results import Result
from components.model.settings import AXES_AND_PIN, Changes
from components.views.shared import equations
from components.views.start import curves, exact, lines
from components.views.start.settings import Settings

C, K, PENALTY, DOTS = Settings.test_fraction, Settings.size, Settings.weight_decay, Settings.edits
LINES: Changes = {C: 0.7, K: 30, PENALTY: 0.3}


@dataclass(frozen=True)
class StoryStep:
    title: str
    draw: Callable[[Settings], Result]
    words: Sequence[str | blocks.Button | Callable[[Settings], blocks.Block]]
    controls: Sequence[Parameter[Any]] = ()
    opens_with: Changes = field(default_factory=dict)
    side: bool = False


STEPS = [
    StoryStep(
        "Many bad fits, one good average",
        curves.opening,
        [
            "The dots are noisy examples of a true rule, the yellow wave. Each thin curve is one "
            "attempt to learn that rule from the dots, and we call it a student. The thick curve "
            "is their plain average.",
            "Averaging can turn bad fits into a good one. Random forests and ensembles of neural "
            "networks rely on it. Why does it work, and when does it not?",
        ],
    ),
    StoryStep(
        "One student chases the noise",
        curves.one_student,
        [
            "The true rule is the teacher. This student was shown only the large dots. It bends "
            "to pass through them, noise and all, and so it strays from the teacher. That is "
            "overfitting.",
            "Drag a large dot and watch the student follow it.",
        ],
        [DOTS],
    ),
    StoryStep(
        "Others go wrong elsewhere",
        curves.three_students,
        [
            "Here are a second and a third. Each was shown its own random half of the dots, so "
            "each chases different noise. Where one is too high, another is often too low.",
            "Pick one to see the dots that it was shown:",
            *(blocks.Button(f"Student {n}", Set(Settings.student.key, str(n))) for n in (1, 2, 3)),
        ],
    ),
    StoryStep(
        "Their mistakes cancel",
        curves.against_size,
        [
            "Now average the curves. Too high and too low partly cancel, so the average, called "
            "the ensemble, is closer to the teacher than a typical student is.",
            "Try one student, then many. The first few help the most; after that it is luck "
            "whether the next one does.",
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
            "Drag the slider to hide some dots from each. The students tend to get worse, yet "
            "their average gets better, until they see too little.",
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
        [DOTS],
        {C: 0.7},
    ),
    StoryStep(
        "Disagreement is the gain",
        curves.with_ambiguity,
        [
            "The green band shows how much the students disagree: their ambiguity. That is the "
            "part of their error that cancels, and the ensemble keeps exactly the rest:",
            lambda s: equations.decomposition_readouts(*curves.parts(s)),
            "So it pays to make students worse, if they then disagree by more.",
        ],
        [C],
        side=True,
    ),
    StoryStep(
        "When averaging hardly helps",
        curves.against_penalty,
        [
            "A ridge penalty charges a student for every swing of its curve. With a large one, "
            "the students ignore the noise, but all share one mistake: they are too flat. A "
            "shared mistake does not cancel.",
            "Lower it. One student needs just the right penalty, which we rarely know. The "
            "ensemble does well with any small one.",
        ],
        [PENALTY],
        {PENALTY: 2},
        side=True,
    ),
    StoryStep(
        "The simplest students",
        lines.as_lines,
        [
            "To work out the gain exactly, we need a simpler task. Here the teacher is a straight "
            "line, with new dots, and each linear student fits a straight line to a few of them.",
            "A line has just two parameters: a height and a slope. So each student is also one "
            "point on a map of heights and slopes.",
        ],
        [C],
        LINES,
        side=True,
    ),
    StoryStep(
        "Errors are distances",
        lines.as_points,
        [
            "On that map an error is a squared distance from the teacher. The ensemble is the "
            "cloud’s centre, and the circle is a typical student’s distance from it.",
            "Students stray towards the teacher as much as away, so on balance they stray "
            "sideways. That makes a right triangle, and our formula is Pythagoras:",
            lambda s: equations.decomposition_readouts(*lines.parts(s)),
        ],
        [C],
        LINES,
        side=True,
    ),
    StoryStep(
        "From two parameters to thousands",
        exact.solved,
        [
            "Give a linear student thousands of inputs, such as the pixels of an image, with a "
            "slope for each. Then luck evens out, and its errors can be calculated exactly.",
            "This is the first figure of Krogh and Sollich’s paper, and it has the same valley: "
            "hiding some data helps. The next page lets you change everything in it.",
        ],
        [C],
        {C: 0.27, PENALTY: 0.05},
        side=True,
    ),
]


def told(s: Settings) -> Result:
    step = STEPS[s.story - 1]
    shown = step.draw(s)
    words = [one(s) if callable(one) else one for one in step.words]
    shown.blocks["story"] = [
        narration(s),
        *(blocks.Text(w) if isinstance(w, str) else w for w in words),
    ]
    return shown


def narration(s: Settings) -> Narration:
    step = STEPS[s.story - 1] if s.story else None
    controls = [p.key for p in step.controls] if step else []
    controls += [DOTS.key] if s.edits else []  # so that they can be undone at any step
    titles = [one.title for one in STEPS]
    return Narration(s.story, titles, controls, step.side if step else True, "large-ensemble")


def open_step(number: int, s: Settings) -> Changes:
    """Each step opens on its point. Undo brings the reader's own dots back."""
    number = min(max(number, 1), len(STEPS))
    usual: Changes = {p: p.default for p in (C, K, PENALTY, DOTS, Settings.student, *AXES_AND_PIN)}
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
