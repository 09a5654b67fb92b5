"""Boosting beside bagging: trees on editable dots, and linear students exactly."""

from functools import partial

from components.framework.point_edits import Edit
from components.framework.results import Result
from components.framework.view import Job, Panel, Section, Slot, View
from components.jobs import straying
from components.views.boosting import exact, picture, translation, trees
from components.views.boosting.settings import Settings, step
from components.views.shared import dots, subjects

CODE = Slot("translation")
SIMULATION = [Settings.simulate, Settings.n_inputs, Settings.trials]


def compute(s: Settings) -> Result:
    """All that needs no tree. A job grows those, so a drag never waits for scikit-learn."""
    fit, theory = picture.without_trees(s), exact.draw(s)
    return Result(
        fit.series + theory.series,
        fit.frames | theory.frames,
        badges=["beyond the papers"],
        blocks=theory.blocks | {CODE.id: [translation.code(s)]},
    )


VIEW = View(
    name="boosting",
    label="Boosting",
    question="Average them, or let each correct the last?",
    explanation="[Bagging](bagged) averages trees grown apart. [Boosting](boosted) adds up trees, "
    "fitting [each new one](new-tree) to what is still unexplained.",
    lead_in="Averaging cures variance, but not bias. For trees that are too simple, there is "
    "another way to combine them.",
    settings=Settings,
    shares=subjects.LINEAR,
    compute=compute,
    main=Panel(dots.PANEL, "Boosted and bagged trees"),
    side=[
        Panel(picture.RESIDUALS, "What is still unexplained", above=True),
        Panel(picture.ERRORS, "The trees’ errors"),
        exact.SUMMARY,
    ],
    controls=[
        Settings.rounds,
        Settings.depth,
        Settings.rate,
        Settings.noise,
        Settings.weight_decay,
    ],
    more={
        "Data": [Settings.seed, Settings.edits],
        "Only the linear students": [Settings.alpha],
        "Simulation": SIMULATION,
    },
    presets={
        "What helps trees that are too simple?": {},
        "What helps trees that overfit?": {Settings.depth: 6},
        "What does one wild dot do?": {
            Settings.edits: (Edit("add", -1, (0.75, 2.0)),),
            Settings.depth: 2,
            Settings.rounds: 50,
        },
        "What helps cautious linear students?": {Settings.rate: 1.0, Settings.rounds: 10},
        "And linear students who overfit?": {Settings.rate: 1.0, Settings.weight_decay: 0.05},
    },
    commands={"step": partial(step, 1), "step-back": partial(step, -1)},
    outside_presets=SIMULATION,
    jobs=[
        Job(
            "trees",
            picture.advance,
            trees.seconds,
            ignores=[Settings.alpha, Settings.weight_decay, *SIMULATION],
            redraws_for=[Settings.rounds],
            until=Settings.rounds,
            essential=True,
        ),
        exact.JOB,
    ],
    calculation=exact.CALCULATION,
    sections=[
        Section(
            "Which cure suits which student?",
            [
                Panel(exact.PANEL, "Another task: linear students, exactly"),
                exact.MARKERS,
                straying.SLOT,
                "The dots are one data set, so luck has a part in their numbers. The curves of the "
                "linear students have none. Each boosted student is fitted to the residuals of all "
                "the examples, starting from a prediction of zero. Beside them, as many students "
                "are averaged, each hiding the share of the data that is best for their number.",
                "Move the ridge penalty λ. Below σ² the students overfit, and hiding data helps. "
                "Above σ² they are too cautious, and no hold-out can help (Fig. 1b). Well above "
                "it, boosting does: each round takes away bias but fits more of the label "
                "noise, so the error falls into a valley, near the best possible, and then rises. "
                "A low learning rate, stopped early, also acts like a larger ridge penalty, and so "
                "it can help students who overfit too.",
                exact.FORMULA,
                "Boosting goes beyond the two papers: Krogh and Sollich only name it. This kind is "
                "called L₂ boosting, and one round at ν = 1 is their student. The rings check the "
                "formula on students that were really boosted.",
            ],
        ),
        Section(
            "How the trees correct each other",
            [
                "Boosting starts from the mean label. In each round it takes the residuals, which "
                "are the labels less the sum so far, and fits one small tree to them. It adds a "
                "share ν of that tree, the learning rate, and goes on to the next round. Press "
                "Replay, or Step, and watch the residuals shrink. Bagging grows as many trees of "
                "the same depth, each on its own bootstrap sample of the dots, and averages them.",
                "A stump, a tree of depth 1, is too simple for this teacher. All the bagged stumps "
                "make much the same mistake, so their average keeps it: that is bias. Each boosted "
                "stump works on what the others missed, so the bias shrinks. A deep tree has the "
                "opposite fault, variance: it repeats the noise of every dot. Averaging softens "
                "that, while boosting only fits the noise more exactly.",
                "Drag one dot far away. It now has the largest residual, so tree after tree goes "
                "after it. About 36% of the bagged trees never see it. Boosting’s training error "
                "can only fall, so its test error must tell you when to stop. Here that is the "
                "mean squared distance from the teacher, plus the label noise σ².",
            ],
        ),
        Section(
            "In scikit-learn",
            ["This code fits the very trees on this page, and prints their errors.", CODE],
        ),
    ],
)
