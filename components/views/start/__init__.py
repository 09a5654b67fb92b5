"""The idea in one picture, for someone who has read neither paper."""

from components.charts import styles
from components.framework import blocks
from components.framework.results import Result
from components.framework.view import CHAPTER_MAP, NARRATION, Panel, Section, Slot, View
from components.views.shared import equations
from components.views.start import curves, story
from components.views.start.settings import Settings

styles.add("unedited", styles.line("Before your edits", "muted", "dash", 2, showlegend=False))
styles.add("fit-1", styles.line("", "members", width=2))
styles.add("fit-2", styles.line("", "members", "dash", 2))
styles.add("fit-3", styles.line("", "members", "dot", 2))
_PALE = styles.FILLED | {"fillcolor": styles.colour("ambiguity-soft")}
styles.add("spread", styles.line("", "ambiguity", width=0, **_PALE))
styles.add("all-the-dots", styles.line("One, with all dots", "uniform", "dash", 2))


def compute(s: Settings) -> Result:
    shown = story.draw(s)
    shown.blocks["equations"] = [equations.decomposition(*curves.parts(s))]
    shown.blocks["onward"] = [
        blocks.Link("See the exact theory", "large-ensemble"),
        *([blocks.Link("Grow a random forest", "forests")] if s.learner == "trees" else []),
    ]
    return shown


def seconds(s: Settings) -> float:
    """With no fit cached, as when λ or σ² moves."""
    if story.step_of(s).draw is curves.against_penalty:  # it fits at several penalties
        return 0.045
    return 0.004 + s.size * (0.0006 if s.learner == "trees" else 0.00035)


VIEW = View(
    name="start",
    label="The idea, step by step",
    question="How can bad fits average to a good one?",
    explanation="[Each student](fits), one model, fits noisy dots from [the teacher](truth), the "
    "true rule. Where they err differently, [their average](ensemble) cancels it.",
    lead_in="That is the whole story. With what you know now, its first picture may read "
    "differently.",
    settings=Settings,
    compute=compute,
    seconds=seconds,
    main=Panel("fit", "Overfitted curves and their average"),
    side=[NARRATION, Panel("error", "Error against the held-out share"), Slot("onward")],
    controls=[
        Settings.test_fraction,
        Settings.size,
        Settings.learner,
        Settings.weight_decay,
        Settings.noise,
        Settings.seed,
    ],
    more={"Look closer": [Settings.student, Settings.story, Settings.edits]},
    opens_with={Settings.story: 1},
    outside_presets=[Settings.story],
    commands=story.COMMANDS,
    sections=[
        Section(
            "What you are seeing",
            [
                "The dots come from a true rule (the teacher), plus noise. Each student is a "
                "flexible model that sees only some of the dots and chases their noise: it "
                "overfits. Point at a thin curve to see which dots it was given, and drag a dot to "
                "see who follows it.",
                "Because the students see different dots, they go wrong in different places, and "
                "much of their error cancels in the average, which is called the ensemble. Exactly "
                "how much? The ensemble’s error ε is the students’ mean error ε̄ less their "
                "disagreement (ambiguity) ā:",
                Slot("equations"),
                "So it can pay to make each student worse, if that makes them disagree even more. "
                "Raise the ridge penalty far enough and the gain disappears: cautious students "
                "have little to cancel. This picture is an illustration, made by kernel ridge "
                "regression. The other views solve the same question exactly, for linear students "
                "(Krogh and Sollich, 1997), and try it on neural networks (Pearlmutter and "
                "Rosenfeld, 1990).",
                "Nothing here depends on smooth curves. Make the students trees, and each becomes "
                "a staircase with a step for every dot that it saw, which the penalty pulls "
                "towards zero. The average of many has many small steps, and with a little "
                "more randomness it would be called a random forest.",
            ],
        ),
        Section("Where to go from here", [CHAPTER_MAP]),
    ],
)
