"""The idea a step at a time. A step is a way of drawing the view's own settings.

A link can open a step at any settings. Words that depend on them are in `readings.py`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from components.framework import blocks
from components.framework.blocks import Narration
from components.framework.intents import Set
from components.framework.parameters import Parameter
from components.framework.results import Result
from components.framework.settings import AXES_AND_PIN, Changes
from components.framework.view import NARRATION
from components.views.shared import equations
from components.views.start import curves, exact, lines, readings
from components.views.start.settings import Settings

C, K, PENALTY, DOTS = Settings.test_fraction, Settings.size, Settings.weight_decay, Settings.edits
LINES: Changes = {C: 0.7, K: 30, PENALTY: 0.3}
FIGURE: Changes = {C: 0.27, PENALTY: 0.05}

Paragraph = str | blocks.Block


@dataclass(frozen=True)
class StoryStep:
    title: str
    draw: Callable[[Settings], Result]
    words: Sequence[Paragraph | Callable[[Settings, Result], Paragraph | list[Paragraph]]]
    controls: Sequence[Parameter[Any]] = ()
    opens_with: Changes = field(default_factory=dict)
    side: bool = True  # whether the second plot shows


def _student_buttons(s: Settings, shown: Result) -> list[Paragraph]:
    numbers = range(1, min(s.size, 3) + 1)
    return [blocks.Button(f"Student {n}", Set(Settings.student.key, str(n))) for n in numbers]


def _first_figure(s: Settings, shown: Result) -> str:
    papers = s.noise == Settings.noise.default and s.weight_decay == FIGURE[PENALTY]
    return (
        "This is the first figure of Krogh and Sollich’s paper"
        f"{'' if papers else ', at your settings'}. {readings.exact_valley(s, shown)}"
    )


STEPS = [
    StoryStep(
        "Many bad fits, one good average",
        curves.opening,
        [
            lambda s, _: (
                f"The dots are {'noisy ' if s.noise else ''}examples of a true rule, the teacher "
                "(yellow). Each thin curve is a student: one model that tries to learn that rule "
                "from the dots. The thick curve is their plain average."
            ),
            "Averaging can turn bad fits into a good one. Random forests and ensembles of neural "
            "networks rely on it. Why does it work, and when does it not?",
        ],
        side=False,
    ),
    StoryStep(
        "One student chases the noise",
        curves.one_student,
        [
            readings.overfitting,
            "Drag a large dot and watch the student follow it.",
        ],
        [DOTS],
        side=False,
    ),
    StoryStep(
        "Others go wrong elsewhere",
        curves.three_students,
        [
            readings.opposite_mistakes,
            "Pick one to see the dots that it was shown:",
            _student_buttons,
        ],
        side=False,
    ),
    StoryStep(
        "Their mistakes cancel",
        curves.against_size,
        [
            "Now average the curves. Their differences cancel, so if they differ at all, the "
            "average, called the ensemble, is closer to the teacher than a typical student is.",
            readings.more_students,
        ],
        [K],
        {K: 3},
    ),
    StoryStep(
        "Hiding data can help",
        curves.whole_picture,
        [
            "Why not show every student all the dots? Because then they all draw the same curve, "
            "make the same mistakes, and nothing cancels.",
            readings.hiding,
        ],
        [C],
        {C: 0},
    ),
    StoryStep(
        "No one dot rules the average",
        curves.pulled,
        [
            "Drag any dot far up or down, or add one. The students who see it swing after it. "
            "Any others never notice, and they hold the average back.",
            "Noise does just that to every dot, and the average damps it in the same way.",
        ],
        [DOTS],
        {C: 0.7},
        side=False,
    ),
    StoryStep(
        "Disagreement is the gain",
        curves.with_ambiguity,
        [
            "The green band shows the students’ disagreement (ambiguity). That is the "
            "part of their error that cancels, and the ensemble keeps exactly the rest:",
            lambda s, _: equations.decomposition_readouts(*curves.parts(s)),
            "So it pays to make students worse, if they then disagree by more.",
        ],
        [C],
    ),
    StoryStep(
        "When does averaging hardly help?",
        curves.against_penalty,
        [
            "A ridge penalty charges a student for every swing of its curve. A large one "
            "flattens all the students alike. They chase less of the noise, but a mistake that "
            "they share does not cancel.",
            readings.penalties,
        ],
        [PENALTY],
        {PENALTY: 2},
    ),
    StoryStep(
        "The simplest students",
        lines.as_lines,
        [
            "To work out the gain exactly, we need a simpler task. Here the teacher is a straight "
            "line, with new dots, and each linear student fits a straight line to those it sees.",
            "A line has just two parameters: a height and a slope. So each student is also one "
            "point on a map of heights and slopes.",
        ],
        [C],
        LINES,
    ),
    StoryStep(
        "Errors are distances",
        lines.as_points,
        [
            "On that map an error is a squared distance from the teacher. The ensemble is the "
            "cloud’s centre, and the circle is a typical student’s distance from it.",
            "Students who stray from the centre go towards the teacher as much as away, so on "
            "balance sideways. Any cloud thus makes a right triangle, and our formula is "
            "Pythagoras:",
            lambda s, _: equations.decomposition_readouts(*lines.parts(s)),
        ],
        [C],
        LINES,
    ),
    StoryStep(
        "From two parameters to thousands",
        exact.solved,
        [
            "Give a linear student thousands of inputs, such as the pixels of an image, with a "
            "slope for each. Then luck evens out, and its errors can be calculated exactly.",
            _first_figure,
        ],
        [C],
        FIGURE,
    ),
    StoryStep(
        "Where next?",
        exact.solved,
        [
            "That is the whole idea: students who go wrong in different ways are better together. "
            "Each chapter takes it further.",
            "First, see which mistakes an average can cancel. The next chapter then starts from "
            "the figure that you have just seen, and lets you change everything in it.",
        ],
        opens_with=FIGURE,
    ),
]
SLIDERS = StoryStep("", curves.whole_picture, [])  # step 0


def step_of(s: Settings) -> StoryStep:
    return STEPS[s.story - 1] if s.story else SLIDERS


def draw(s: Settings) -> Result:
    step = step_of(s)
    shown = step.draw(s)
    controls = [p.key for p in step.controls]
    if s.edits:  # so that they can be undone at any step
        controls.append(DOTS.key)
    titles = [one.title for one in STEPS]
    words: list[Paragraph] = [Narration(s.story, titles, controls, step.side, "bias-variance")]
    for one in step.words:
        said = one(s, shown) if callable(one) else one
        words += said if isinstance(said, list) else [said]
    shown.blocks[NARRATION.id] = [blocks.Text(w) if isinstance(w, str) else w for w in words]
    return shown


def open_step(number: int, s: Settings) -> Changes:
    """Each step opens on its point. Undo brings the reader's own dots back."""
    number = min(max(number, 1), len(STEPS))
    usual: Changes = {p: p.default for p in (C, K, PENALTY, DOTS, Settings.student, *AXES_AND_PIN)}
    return {**usual, **STEPS[number - 1].opens_with, Settings.story: number}


def skip(s: Settings) -> Changes:
    """What a step set to make its point is taken back; what the reader set stays."""
    opening = step_of(s).opens_with
    return {p: p.default for p, value in opening.items() if s[p] == value} | {Settings.story: 0}


COMMANDS: dict[str, Callable[[Settings], Changes]] = {
    "next": lambda s: open_step(s.story + 1, s),
    "back": lambda s: open_step(s.story - 1, s),
    "skip": skip,
    **{f"story-{n}": partial(open_step, n) for n in range(1, len(STEPS) + 1)},
}
