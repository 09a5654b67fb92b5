"""Students that vote, beside Condorcet's jury. This goes beyond the two papers."""

import math
from dataclasses import replace

from components.calculations.kinds import overfitting_decay
from components.charts import styles
from components.framework import blocks, linear
from components.framework.results import Axis, Frame, Note, Result, Series
from components.framework.traces import Trace
from components.framework.view import Calculation, Panel, Section, Slot, View
from components.jobs import straying
from components.jobs.trials import averaging_job, endless_layer, markers_job, trial_seconds
from components.views.shared import kinds, plots, subjects, subsets
from components.views.shared.maths import equation
from components.views.vote import calculation, readings
from components.views.vote.calculation import CASES, JURORS, MAJORITY_ROW, MOST_VOTERS
from components.views.vote.settings import Settings, check

styles.add("vote", styles.line("Majority vote", "uniform", width=2.5))
styles.add("independent", styles.line("Condorcet’s independent jury", "training", "dashdot", 2))
styles.add("floor", styles.line("Floor", "best-soft", width=7))
styles.add("floor-all-data", styles.line("Floor, no data hidden", "best", "dash", 1.5))
styles.add("calibration", styles.line("The vote", "uniform", showlegend=False))
styles.add("calibrated", styles.line("If calibrated", "muted", "dot", 1.5, hoverinfo="skip"))
_ON_A_CASE: Trace = {"hovertemplate": "%{fullData.name} on case %{x}<extra></extra>"}
_UNLISTED: Trace = {**_ON_A_CASE, "showlegend": False}
styles.add("juror-right", styles.points("Right", "ensemble-soft", size=7, **_ON_A_CASE))
styles.add("juror-wrong", styles.points("Wrong", "members", "x", 10, **_ON_A_CASE))
styles.add("majority-right", styles.points("Majority right", "uniform", size=11, **_UNLISTED))
styles.add("majority-wrong", styles.points("Majority wrong", "members", "x", 14, **_UNLISTED))
styles.add("simulation-vote", styles.simulated("vote"))
styles.add("simulation-average", styles.simulated("average"))
styles.add("simulation-calibration", styles.simulated("calibration"))

_LABELS = {"members": "One student"}
_RULES = {"Majority vote": "vote", "Their average": "average", "Condorcet’s jury": "independent"}
_AS_POINTS = styles.points("The vote", "uniform", size=12).trace
_NAMED_BY_NOTE: dict[str, Trace] = {"average": {"showlegend": False}}
_MISTAKES = Axis("Mistake rate", 0, 0.52, share=True, scalable=True)
_SIZES = Axis(
    "Students K", 0.93, 1070, log=True, ticks={k: str(k) for k in (1, 3, 10, 30, 100, 300, 1000)}
)
_CASES = Axis("", 0.3, CASES + 0.7, ticks={})
_ROWS = Axis(
    "",
    MAJORITY_ROW - 0.8,
    JURORS + 0.6,
    ticks={MAJORITY_ROW: "Majority", (JURORS + 1) / 2: "Jurors"},
)
_QUARTERS = {share / 4: f"{25 * share}%" for share in range(5)}
_VOTES = Axis("Students who say yes", -0.03, 1.03, share=True, ticks=_QUARTERS)
_CHANCE = replace(_VOTES, title="How often it is yes")
_GUIDES = [
    plots.level("jury", _CASES, (MAJORITY_ROW + 1) / 2 + 0.05),
    Series("calibration", "calibrated", [0, 1], [0, 1], decoration=True),
]
_EQUATIONS: list[blocks.Block] = [
    equation(
        r"\curve{average}{\text{average}} = \frac{1}{π} \, \arccos \, "
        r"\frac{R}{\sqrt{q + (Q - q)/K}}",
        says="The mistake rate is the angle between the average and the teacher, as a share of "
        "180°. R is a student’s overlap with the teacher, Q that with itself, and q that with "
        "another student. More students shrink only the part that they do not share.",
    ),
    equation(
        r"\curve{vote}{\text{vote}} = 2 \, \mathrm{E} [Φ({-κ} z) \, P(n > K/2)],\quad",
        r"n \; ∼ \; \text{Binomial}(K, Φ(b z))",
        says="The part z that the outputs share is a standard Gaussian, whose distribution "
        "function is Φ. Given z, each student says yes with probability Φ(bz), so that n of them "
        "do, and the teacher with probability Φ(κz).",
    ),
    equation(
        r"b = \sqrt{\frac{q}{Q - q}},\quad",
        r"κ = \frac{R}{\sqrt{q - R^2}},\quad",
        r"\curve{calibration}{P(\text{yes})} = Φ \left( \frac{κ}{b} Φ^{-1}(v) \right)",
        says="How often it is yes when a share v of infinitely many students say so. "
        "They are calibrated if κ = b, and overconfident if κ is less.",
    ),
]


def compute(s: Settings) -> Result:
    found = calculation.curves(s.ensemble, s.alike, s.yes)
    at, share = readings.rates_at_cursor(s, found), readings.share_read(s, found)
    # With no data hidden the two floors are one, and votes that never split give no curve.
    labels = _LABELS | ({"floor-all-data": ""} if readings.sees_all_data(s) else {})
    splits = found["calibration", "calibration"][0].size > 2
    lines = plots.as_series(found, _NAMED_BY_NOTE | ({} if splits else {"calibration": _AS_POINTS}))
    # The average is named at K = 2, where it runs alone: two voters do no better than one.
    name = Note(2, plots.value_at(found["mistakes", "average"], 2), "Their average", "right", True)
    chance = plots.value_at(found["calibration", "calibration"], share)
    return Result(
        series=[
            *_GUIDES,
            *(replace(one, label=labels[one.name]) if one.name in labels else one for one in lines),
            _dot_on_the_vote(s, at["vote"]),
            plots.cursor_dot("calibration", share, chance),
            plots.cursor_dot("hiding", s.test_fraction, at["floor"]),
        ],
        frames={
            "mistakes": Frame(
                _SIZES,
                _MISTAKES,
                cursor=Settings.size,
                value=at["vote"],
                notes=[replace(name, hue="ensemble")],
            ),
            "jury": Frame(_CASES, _ROWS, readings.of_jury(found)),
            "calibration": Frame(
                _VOTES,
                _CHANCE,
                readings.of_calibration(s, found, at),
                cursor=Settings.yes,
            ),
            "hiding": Frame(
                plots.held_out_share(1, s),
                _MISTAKES,
                readings.of_hiding(s, found),
                cursor=Settings.test_fraction,
                title=f"The floor against the {subsets.name_of_c(s)}",
            ),
        },
        sentence=readings.sentence(s, at),
        badges=["overfitting"] * (s.weight_decay < overfitting_decay(s.ensemble))
        + ["beyond the papers"],
        blocks={
            "floor": [
                blocks.Readouts(
                    [(row, readings.readout(at[n])) for row, n in _RULES.items()], _RULES
                ),
                equation(
                    r"\curve{floor}{\text{floor}} = \frac{\arccos(\value{Correlation})}{π}",
                    r"{} = \curve{floor}{\value{Floor}}",
                    says="The floor follows from how well the average of infinitely many students "
                    "correlates with the teacher’s weighted sum.",
                    values={
                        "Correlation": math.sin(math.pi * (0.5 - at["floor"])),
                        "Floor": readings.readout(at["floor"]),
                    },
                ),
            ],
            "equations": _EQUATIONS,
        },
    )


def _dot_on_the_vote(s: Settings, rate: float) -> Series:
    """Beyond the axis it waits at the end, under another name: lessons read at the "cursor"."""
    dot = plots.cursor_dot("mistakes", min(s.size, calculation.SIZES[-1]), rate)
    return dot if s.size < math.inf else replace(dot, name="limit", style="cursor")


def _trial_seconds(s: Settings) -> float:
    """The same at any K, so that the markers of both plots come from as many trials."""
    return trial_seconds(s.updated({Settings.size: MOST_VOTERS}))


def _no_calibration_markers(s: Settings) -> str:
    too_many = f"For markers here, lower K to {MOST_VOTERS} or less."
    return endless_layer(s) or (too_many if s.size > MOST_VOTERS else "")


CALCULATION: Calculation[Settings] = Calculation(
    calculation.curves,
    calculation.samples,
    _trial_seconds,
    options=lambda s: {"alike": s.alike, "yes": s.yes},
    copy_options=lambda s: {"x": calculation.SIZES},
)
_NOT_THE_MODEL = {Settings.alike, Settings.yes}
_CALIBRATION_STATUS = Slot("calibration-markers")


VIEW = View(
    name="vote",
    label="Majority vote",
    question="Is a majority wiser than its members?",
    explanation="Voters who [err independently](independent) get ever wiser. [Real students’ "
    "vote](vote), like [their average](average), stops at a [floor](floor).",
    lead_in="So far the students gave numbers, which were averaged. Now they say yes or no.",
    settings=Settings,
    shares=subjects.LINEAR,
    compute=compute,
    seconds=kinds.scene_seconds(0.005, 500),
    main=Panel("mistakes", "Real students"),
    side=[
        Panel("jury", f"A made-up jury of {JURORS}, case by case", above=True),
        Panel("calibration", "Can you trust the vote’s margin?"),
        _CALIBRATION_STATUS,
        Slot("floor"),
        straying.SLOT,
    ],
    controls=[
        Settings.alike,
        Settings.size,
        Settings.test_fraction,
        Settings.weight_decay,
        Settings.noise,
        Settings.alpha,
    ],
    more={
        "Students and their vote": [Settings.temperature, Settings.yes],
        "Simulation": linear.SIMULATION,
        "Other kinds of student": [
            *(Settings.sampling, Settings.feature_fraction, Settings.spectrum, Settings.alignment),
            *linear.HIDDEN_LAYER,
        ],
    },
    presets={
        "What if all are alike?": {Settings.alike: 1, Settings.test_fraction: 0},
        "What if they do not overfit?": {Settings.weight_decay: 1},
        "When is a vote overconfident?": {Settings.test_fraction: 0.1},
        "And when is it too cautious?": {
            Settings.alpha: 4,
            Settings.test_fraction: 0.75,
            Settings.size: 45,
        },
    },
    outside_presets=linear.SIMULATION,
    check=check,
    jobs=[
        markers_job(
            replace(CALCULATION, samples=calculation.mistake_samples),
            ignores={*_NOT_THE_MODEL, Settings.size},
        ),
        averaging_job(
            lambda s, trials: calculation.calibration_samples(
                s.ensemble, s.n_inputs, trials, s.seed
            ),
            _trial_seconds,
            lambda s: f"Markers: N = {s.n_inputs}",
            slot=_CALIBRATION_STATUS.id,
            ignores=_NOT_THE_MODEL,
            obstacle=_no_calibration_markers,
            sparse=True,
        ),
    ],
    calculation=CALCULATION,
    sections=[
        Section(
            "From the jury to the students",
            [
                "The jury is made up, and only its own slider changes it. It has a row for each "
                "juror and a column for each case, and every juror always makes the same number of "
                "mistakes. At likeness 0 they are scattered, and most are outvoted. At 1 they fall "
                "on the same cases, and the majority is just one juror again.",
                "Real students lie between these two ends, and their likeness comes from how they "
                "are trained. The teacher says yes where a weighted sum of the inputs is positive, "
                "and so does a student, with the parameters that it has learned from noisy labels. "
                "A mistake is an answer that is not the teacher’s. Condorcet’s jury shows what K "
                "voters would do if each erred as often as a student, but independently.",
                "The curves of a vote have steps, because a tie counts as half a mistake: an even "
                "number of voters does no better than one fewer. Averaging the outputs before "
                "taking the sign also uses how sure each student is, so it nears the same floor "
                "sooner.",
            ],
        ),
        Section(
            "Hiding data can lower the floor",
            [
                "Students that overfit follow the same noisy labels into the same mistakes, and no "
                "vote can cancel those. Hide a different part of the data from each, and they "
                "share fewer mistakes. It then takes more of them to come near the floor. Students "
                "with a large enough ridge penalty have nothing to gain from this.",
                Panel("hiding", "The floor against the held-out share"),
            ],
        ),
        Section(
            "When 80% say yes, is it yes 80% of the time?",
            [
                "Only if the vote is calibrated, and nothing makes it so. Students who are much "
                "alike agree even where they are wrong, so they are overconfident, and the "
                "calibration curve is flatter than the diagonal. Students who scatter widely "
                "split even on easy cases, and their curve is steeper. Click that plot to read it "
                "at another share.",
            ],
        ),
        Section(
            "The equations (beyond the two papers)",
            [
                "Neither paper treats votes. These results follow from Krogh and Sollich’s shared "
                "errors, because with infinitely many inputs the students’ outputs are jointly "
                "Gaussian. The markers check them on students that were really trained.",
                Slot("equations"),
            ],
        ),
    ],
)
