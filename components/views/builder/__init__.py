"""An ensemble of one's own, with a ridge penalty, learning noise and hold-out for each student."""

import math
from collections.abc import Collection
from dataclasses import replace

import numpy as np

import theory
from components.calculations.kinds import extensions
from components.calculations.tables import Curves
from components.charts import styles
from components.framework import blocks, linear
from components.framework.intents import Run
from components.framework.parameters import MAX_STUDENTS, Choice, Number, PerStudent, evenly
from components.framework.results import Axis, Frame, Result
from components.framework.settings import Changes
from components.framework.traces import Trace
from components.framework.view import Calculation, Messages, Panel, Refusal, Section, Slot, View
from components.jobs import straying
from components.jobs.trials import markers_job, trial_seconds
from components.text import compared, counted, error_of, in_effect, number, percent
from components.views.builder import calculation
from components.views.shared import equations, kinds, plots, subjects, subsets

styles.add("shares", styles.bars("Fixed by the data", "ambiguity-soft"))


# By query key: the parameter, and its name in `theory.Ensemble` and in the settings.
_NAMED = {getattr(linear.LinearSettings, name): name for name in calculation.SWEEPS}
SWEPT = {parameter.key: (parameter, name) for parameter, name in _NAMED.items()}


class Settings(linear.LinearSettings):
    weight_decay: PerStudent = PerStudent.of(linear.DECAY, (0.01, 0.05, 0.15, 0.5))
    temperature: PerStudent = PerStudent.of(linear.TEMPERATURE, (0.02,) * 4)
    test_fraction: PerStudent = PerStudent.of(linear.HELD_OUT, (0.2,) * 4)
    feature_fraction: PerStudent = PerStudent.of(linear.FEATURES, (1.0,) * 4, brief=True)
    width: PerStudent = PerStudent.of(linear.WIDTH, (math.inf,) * 4, brief=True)
    size: Number[int] = replace(
        linear.FINITE_SIZE,
        default=4,
        high=MAX_STUDENTS,
        stops=evenly(1, MAX_STUDENTS, 1),
    )
    weights = Choice(
        key="weights",
        name="Weights",
        default="optimal",
        options={"optimal": "Optimal", "uniform": "Uniform"},
    )
    sweep = subsets.menu_with_c(
        Choice(
            key="sweep",
            name="Sweep over",
            default="sigma2",
            options={key: f"{swept.name} {swept.symbol}" for key, (swept, _) in SWEPT.items()},
        )
    )
    student = replace(
        size,
        key="student",
        name="Of student",
        symbol="",
        default=1,
        stops=(),
        cap="K",
        help="Whose own parameter is swept.",
    )


FIRST_LISTS = (Settings.weight_decay, Settings.temperature, Settings.test_fraction)
LISTS = (*FIRST_LISTS, Settings.feature_fraction, Settings.width)


def options(s: Settings) -> dict[str, object]:
    return {"weights": s.weights, "sweep_over": SWEPT[s.sweep][1], "student": s.student}


def compute(s: Settings) -> Result:
    varied, argument = SWEPT[s.sweep]
    found = calculation.curves(s.ensemble, s.weights, argument, s.student)
    matrix, weights = found["matrix", "matrix"][2], found["weights", "weights"][1]
    parts = theory.decompose(matrix, weights)
    now, alone = float(parts.error), np.diagonal(matrix)
    split = now, float(parts.mean_error), float(parts.ambiguity)
    other = "uniform" if s.weights == "optimal" else "optimal"
    students = plots.numbered("Student", s.size, range(1, s.size + 1))
    whose = f" of student {s.student}" if varied.key in {each.key for each in LISTS} else ""
    low, high = calculation.SWEEPS[argument][[0, -1]].tolist()
    name = subsets.name_of_c(s).capitalize() if varied.key == "c" else varied.name
    title, subject = f"{name} {varied.symbol}{whose}", [s.student] if whose else []
    ceiling = float(matrix.max(initial=1e-9, where=np.isfinite(matrix)))
    values: Trace = {"texttemplate": "%{y:.2f}" if s.size <= 6 else "", "textposition": "outside"}
    values["name"] = s.weights.title()
    return Result(
        series=plots.as_series(found, {"weights": values, "matrix": {"zmin": 0, "zmax": ceiling}}),
        frames={
            "weights": Frame(
                students,
                Axis("Weight ω", 0, 1.2),
                f"The weights use {in_effect(weights)} in effect.",
            ),
            "errors": Frame(
                replace(students, low=0, high=s.size + 1),
                plots.error_axis(0, 1.5),
                value=now,
            ),
            "shares": Frame(students, Axis("Share 1 − ρ", 0, 1), _shares_in_words(found)),
            "matrix": Frame(
                students,
                replace(students, low=students.high, high=students.low),
                "The diagonal holds the students’ own errors; "
                "the rest is the part that two students share, which averaging cannot remove.",
                square=True,
            ),
            "sweep": Frame(
                Axis(title, low, high, log=0 < 50 * low < high, subjects=subject),
                plots.error_axis(0, 1.2),
                f"Both errors as {varied.symbol}{whose} varies, with the weights optimized anew at "
                "each point. Choose the parameter under More settings.",
                cursor=None if whose else varied,
            ),
        },
        sentence=(
            f"With {s.weights} weights, your ensemble of {counted(s.size, 'student')} has error "
            f"{error_of(now)}, {compared(now, alone.min(), 'its best student')}. "
            f"{other.title()} weights would give {number(found['errors', other][1][0])}."
        ),
        badges=equations.badges(s, s.ensemble),
        blocks={
            "readouts": [
                equations.decomposition_readouts(
                    *split, curves=(s.weights, "errors members", "ambiguity")
                ),
                _equalizer(s),
            ],
            "equations": [*equations.error_matrix(s), equations.effective_size(weights)],
        },
    )


def _shares_in_words(found: Curves) -> str:
    if ("shares", "shares") not in found:
        return "This share is known only for plain subsets of equal inputs."
    shares = found["shares", "shares"][1]
    low, high = percent(shares.min()), percent(shares.max())
    span = low if low == high else f"between {low} and {high}"
    return f"The data fix {span} of each student’s parameters; the penalty decides the rest."


def _equalizer(s: Settings) -> blocks.Block:
    if extensions(s.ensemble):
        return blocks.Text("No formula gives the best hold-outs for these settings.", "quiet")
    return blocks.Button("Give each its best hold-out", Run("equalize"), solves=True)


def equalize(s: Settings) -> Changes:
    best = theory.optimal_test_fraction(s.alpha, s.noise, s.weight_decay)
    return {Settings.test_fraction: tuple(best.clip(max=linear.HELD_OUT.high))}


def complete(s: Settings, previous: Settings, given: Collection[str]) -> tuple[Settings, Messages]:
    """The longest list given sets K, and one value serves all students."""
    size, messages = s.size, {}
    longest = max((len(s[each]) for each in LISTS if each.key in given), default=0)
    if longest > 1 or (Settings.weight_decay.key in given and Settings.size.key not in given):
        size = longest
    for each in LISTS:
        values = s[each]
        if each.key in given and len(values) not in (1, size):
            messages[each.key] = (
                f"{each.key} lists {len(values)} values, but there are {size} students: "
                f"give 1 or {size}."
            )
            values = previous[each]
        s = s.updated({each: (values + values[-1:] * size)[:size]})
    return s.updated({Settings.size: size}), messages


def check(s: Settings) -> Refusal | None:
    if refusal := kinds.check_kind(s):
        return refusal
    refusal = kinds.check_kind(s, _swept, {Settings.sweep: "sigma2"})
    return refusal and replace(refusal, reason=f"{refusal.reason} The sweep would make one.")


def _swept(s: Settings) -> list[theory.Ensemble]:
    argument = SWEPT[s.sweep][1]
    return [calculation.swept(s.ensemble, argument, calculation.SWEEPS[argument][:1], s.student)]


CALCULATION = Calculation(calculation.curves, calculation.samples, trial_seconds, options)


VIEW = View(
    name="builder",
    label="Build an ensemble",
    question="What does my own ensemble do?",
    explanation="Give [each student](errors), one model, its own settings. [Optimal "
    "weights](optimal) never lose to [uniform ones](uniform), or to any one student.",
    lead_in="There the students were all of one kind. Now give each its own settings.",
    settings=Settings,
    shares=subjects.TASK | subjects.SIMULATION,
    compute=compute,
    seconds=kinds.scene_seconds(0.008, 200),
    main=Panel("errors", "Each student’s error, and the ensemble’s"),
    side=[Panel("weights", "Each student’s weight"), Slot("readouts"), straying.SLOT],
    controls=[Settings.noise, Settings.alpha, Settings.weights, Settings.size, *FIRST_LISTS],
    more={
        "Inputs and hidden layers": [Settings.feature_fraction, Settings.width],
        "Sweep": [Settings.sweep, Settings.student],
        "Simulation": linear.SIMULATION,
        "Beyond the paper": [
            Settings.sampling,
            Settings.spectrum,
            Settings.alignment,
            Settings.teacher,
            Settings.activation,
        ],
    },
    outside_presets=linear.SIMULATION,
    commands={"equalize": equalize},
    complete=complete,
    check=check,
    jobs=[
        markers_job(
            CALCULATION,
            ignores={Settings.weights, Settings.sweep, Settings.student},
            curve=lambda _: "errors",
        )
    ],
    calculation=CALCULATION,
    sections=[
        Section(
            "How much should each student hold out?",
            [
                "Each student has its own ridge penalty λ, learning noise T and held-out share c. "
                "A large ensemble of the paper’s kind does best when the data fix the same share "
                "of every student’s parameters, so more cautious students should see more data. "
                "“Give each its best hold-out” makes the shares equal for all students with λ "
                "below σ², and the others hold out nothing (Eq. 23). With few students that is "
                "only a guide.",
                Panel("shares", "Share of parameters fixed by the data"),
            ],
        ),
        Section(
            "Which errors do they share, and what if one setting changes?",
            [
                Panel("matrix", "The error matrix: what they share"),
                Panel("sweep", "Sweep over one parameter"),
            ],
        ),
        equations.SECTION,
    ],
)
