"""Bias and variance: one model on many data sets, and what bagging does to each part."""

from components.framework.results import Result
from components.framework.settings import Changes
from components.framework.view import Panel, Section, Slot, View
from components.views.bias_variance import parts, picture, translation
from components.views.bias_variance.settings import Settings
from components.views.shared import dots
from theory.simulation.repeated_fits import MOST_SETS, STUDENTS

CODE = Slot("code")
TREES: Changes = {Settings.learner: "trees", Settings.bagging: True}


def compute(s: Settings) -> Result:
    fits, errors = picture.draw(s), parts.draw(s)
    used = {Settings.inside.key: s.bagging, Settings.student.key: s.bagging and s.inside}
    return Result(
        fits.series + errors.series,
        fits.frames | errors.frames,
        fits.sentence or errors.sentence,
        ["beyond the papers"],
        fits.blocks | errors.blocks | {CODE.id: [translation.code(s)]},
        unused=[key for key, is_used in used.items() if not is_used],
        tabulated=fits.tabulated,
    )


def refitting_seconds(s: Settings, moved: str) -> float:
    """Curves are linear in the labels, so only trees are fitted again for another σ²."""
    return 0.003 * s.sets if moved == Settings.noise.key and s.learner == "trees" else 0


def new_data(s: Settings) -> Changes:
    if s.sets < MOST_SETS:
        return {Settings.sets: s.sets + 1}
    return {Settings.sets: 1, Settings.seed: (s.seed + 1) % int(Settings.seed.high + 1)}


def look_inside(s: Settings) -> Changes:
    return {Settings.bagging: True, Settings.inside: not (s.bagging and s.inside)}


VIEW = View(
    name="bias-variance",
    label="Bias and variance",
    question="Why does a flexible model go wrong?",
    explanation="Each data set gives [one fit](each-fit). Their scatter is "
    "[variance](part-variance). The gap from [their mean](mean-fit) to [the teacher](truth), the "
    "true rule, is [bias](part-bias).",
    lead_in="An average cancels some mistakes and keeps others. Fresh data show which is which.",
    settings=Settings,
    compute=compute,
    seconds=lambda s: 0.002 + 0.0003 * s.sets,
    uncached_seconds=refitting_seconds,
    main=Panel(dots.PANEL, "One model, fitted to many data sets"),
    side=[Panel(parts.PANEL, "The error and its two parts"), parts.READOUTS],
    controls=[
        Settings.flexibility,
        Settings.bagging,
        Settings.learner,
        Settings.noise,
        Settings.sets,
    ],
    more={"Picture": [Settings.inside, Settings.student], "Data": [Settings.seed]},
    presets={
        "What if the model is too stiff?": {Settings.flexibility: 4},
        "What does bagging do for deep trees?": TREES,
        "Can bagging cure a stiff model?": {Settings.flexibility: 4, Settings.bagging: True},
        "What does one student see?": {
            Settings.bagging: True,
            Settings.inside: True,
            Settings.student: 1,
        },
        "What if I add data sets one by one?": {Settings.sets: 1},
    },
    commands={"new": new_data, "inside": look_inside},
    outside_presets=[Settings.seed],
    sections=[
        Section(
            "What you are seeing",
            [
                "In real life you get one data set. Here you get many: each has 30 fresh dots "
                "around the same true rule, and the same model is fitted to each. Only the newest "
                "one’s dots are drawn. “New data” adds another, with its fit.",
                "A stiff model draws much the same curve whatever the dots, and that curve is "
                "wrong. This is bias, the shaded gap between the mean fit and the teacher. A "
                "flexible model is right on average, but each fit chases the noise in its own "
                "dots. This is variance, the fits’ scatter around their mean. The fits’ mean "
                "squared error is exactly the squared bias plus the variance. Against noisy test "
                "labels it would be higher by σ², which no model can remove.",
                "The second plot measures those very fits, at every flexibility. A mean of few "
                "fits keeps some of their scatter, so with n data sets about 1/n of the true "
                "variance is counted as bias². Add data sets to see the curves settle.",
            ],
        ),
        Section(
            "What bagging can cure",
            [
                "The mean of the fits has no variance, but it took many data sets. Bagging "
                f"imitates it with one. Each of {STUDENTS} students draws 30 dots from the 30, "
                "with repeats: a bootstrap sample. Some dots come twice or more, and about 36% "
                "never. Those are out-of-bag for that student, and can test it for free. The "
                "bagged fit is the students’ average. Press “See a bootstrap”, and point at one.",
                "Where the variance is large, bagging lowers it and leaves the bias nearly as it "
                "was. Too much flexibility then costs far less, and the best amount can move. "
                "Compare with the faint, unbagged curves. Bagging cannot remove all the variance, "
                "since the students share one data set and its noise. And it does nothing for a "
                "stiff curve, whose students all make the same mistake. Boosting, in the chapter "
                "on trees, is the cure for that.",
                "Bagging can also move the bias, either way. Each student misses some dots, and a "
                "cautious curve sags in those gaps, which raises it. With few data sets it can "
                "fall, since there is less variance to be counted as bias².",
            ],
        ),
        Section(
            "In scikit-learn",
            [
                "This code makes the very fits on this page, and prints the three numbers at the "
                "cursor. A smooth curve is kernel ridge regression, as in the story, and its "
                "flexibility sets the ridge penalty λ. A tree’s flexibility is its most leaves.",
                CODE,
            ],
        ),
    ],
)
