"""Random forests: the paper's lessons, tried on scikit-learn's trees."""

from components.charts import styles
from components.framework import blocks
from components.framework.intents import Advance
from components.framework.results import Result
from components.framework.settings import declared_in
from components.framework.view import Job, Panel, Section, Slot, View
from components.views.forests import hold_out, picture, ridge, translation
from components.views.forests.settings import Settings, check
from components.views.shared import classifying, plane, subjects
from components.views.shared.maths import equation

styles.add("out-of-bag", styles.line("Out-of-bag forecast", "training", "dashdot"))
styles.add("out-of-bag-error", styles.line("Out-of-bag error", "uniform"))
styles.add("scikit-learn", styles.points("scikit-learn", "training", size=10))


_PAIRS = equation(
    r"\curve{out-of-bag}{ε} = ε_{kl} + \frac{ε_{kk} - ε_{kl}}{K}",
    says="The error that two trees share stays. The rest of one tree’s error shrinks as 1/K.",
    source="from Eqs. 8 and 15",
)


def compute(s: Settings) -> Result:
    """All that needs no tree. The jobs grow those, so a drag never waits for scikit-learn."""
    result = plane.untrained(s, blocks.Button("New trees", Advance(Settings.tree_seed.key)))
    result.series.insert(0, ridge.exact_curve(s.sampling))
    result.frames |= {"hold-out": hold_out.frame(s), "ridge": ridge.frame(s)}
    result.blocks |= {
        "pairs": [_PAIRS],
        "translation": [translation.dictionary(s), translation.code(s)],
    }
    return result


VIEW = View(
    name="forests",
    label="Random forests",
    question="Is a random forest the same idea?",
    explanation="Each student is [one tree](members). [The forest](ensemble) averages "
    "them, and gains as much as they [disagree](ambiguity).",
    lead_in="The best-known ensemble of all is made of trees, not networks.",
    settings=Settings,
    shares=subjects.PLANE,
    compute=compute,
    main=Panel("map", "The forest"),
    side=[
        Slot("members"),
        Slot("actions"),
        Panel("hold-out", "Error against the held-out share"),
        Slot("valley"),
    ],
    controls=[
        Settings.dataset,
        Settings.test_fraction,
        Settings.size,
        Settings.leaf_size,
        Settings.sampling,
        Settings.split_features,
    ],
    more={
        "Ensemble": [Settings.combine],
        "Data": Settings.DATA,
        "Trees": [Settings.tree_seed],
        "Picture": [Settings.map],
    },
    presets={
        "What if the trees overfit?": {},
        "What if they are cautious?": {Settings.leaf_size: 20},
        "What does a real random forest do?": {
            Settings.size: 40,  # within what `check` allows for any points
            Settings.test_fraction: 0.0,
            Settings.sampling: "bootstrap",
            Settings.split_features: "1",
        },
    },
    outside_presets=[Settings.tree_seed, Settings.map, Settings.combine],
    check=check,
    jobs=[
        Job("forest", picture.advance, picture.seconds, essential=True),
        hold_out.JOB,
        Job(
            "ridge",
            ridge.advance,
            lambda _: 3,
            ignores={*declared_in(plane.PlaneSettings), *declared_in(Settings)}
            - {Settings.sampling},
            shown_in=["ridge"],
        ),
    ],
    sections=[
        Section(
            "The same lessons, with trees",
            [
                "A regression tree cuts the plane into boxes, called leaves, and predicts the mean "
                "label in each. With leaves of one point it repeats every mislabelled point that "
                "it saw: it overfits, like a linear student with too low a ridge penalty. A random "
                "forest averages many such trees, each grown on its own sample of the data. On the "
                "test points, the forest’s error ε is the trees’ mean error ε̄ less their "
                "disagreement (ambiguity) ā:",
                Slot("equations"),
                "Flip a label, or add a point deep inside the other colour. Each deep tree that "
                "drew it builds a box around it, and the others know nothing of it, so the forest "
                "is only partly misled. Every plot of trees here, and the code below, then uses "
                "your points; the 1,000 test points stay as they were. Adding or removing a point "
                "also deals the trees’ samples again, as it does in scikit-learn.",
                "So the lessons of linear students carry over, as Krogh and Sollich conjectured. "
                "On the noisy points that this page opens with, holding out data hardly harms a "
                "deep tree, but makes the trees disagree, so the forest’s error falls into a "
                "valley, as in the exact theory. With cautious trees that valley is far "
                "shallower: large leaves average the noise away by themselves, and leave little to "
                "cancel. The line under the plot against c says what happens with your settings.",
                "A random forest has two sources of disagreement. Bagging draws points with "
                "repeats. Such a draw is a bootstrap sample, and at c = 0 it leaves about 37% of "
                "the points out-of-bag: choose bagging, and point at a small map to see which. "
                "And each split may try "
                "only some of the features, which adds randomness to training itself, like the "
                "learning noise T of linear students.",
            ],
        ),
        Section(
            "How many trees are enough?",
            [
                "The points that a tree did not draw are “out of bag”, and can test it for free. "
                "The usual out-of-bag error, in blue, predicts each point by the trees that missed "
                "it. Those are only some of the trees, so for a small forest it is too high on "
                "average.",
                "A forecast can do better. A tree’s out-of-bag points give its error, and the "
                "points that two trees both missed give the mean product of their errors. Those "
                "two numbers fix the error of any number of trees:",
                Slot("pairs"),
                Panel("size", "Error against the number of trees K"),
                "The forecast uses only the first ten trees, and no test point. It shares the luck "
                "of the training points, so it runs above or below the test error; the number "
                "after ± is its standard error. Press “New data” a few times, or raise the number "
                "of training points, to see that it is right on average. Edits can mislead it, "
                "since they change the training points and not the test points.",
            ],
        ),
        classifying.section(
            "tree",
            "A fully grown tree outputs only 0 or 1, so the vote of such trees is their average. "
            "Raise the leaf size to see the two part.",
        ),
        Section(
            "In scikit-learn",
            [
                "The code below grows the very forest on this page, and needs only scikit-learn. "
                "It gives max_samples and max_features as shares, so that they suit data of any "
                "size. Keep their decimal points: scikit-learn reads 1.0 as all, and 1 as one.",
                Slot("translation"),
                "With Ensemble Lab installed, theory.out_of_bag(model, X, y).error(200) then "
                "forecasts the error of 200 trees, for this forest or one of your own.",
            ],
        ),
        Section(
            "Bagging is what the exact theory solves",
            [
                "Put ridge regression in place of the trees, and scikit-learn’s bagging is the "
                "ensemble that the theory solves. Nothing below is fitted to the markers. Of the "
                "settings, only Subsets applies here, and your edits do not.",
                Panel("ridge", "Not trees: ten ridge students, bagged by scikit-learn"),
                Slot("ridge"),
            ],
        ),
    ],
)
