"""Fig. 3: ways to weight students whose ridge penalties differ, against the label noise."""

from dataclasses import replace

import numpy as np

from components.calculations.grids import noise_grid
from components.calculations.kinds import has_plain_students
from components.charts import styles
from components.framework import blocks, linear
from components.framework.parameters import SMALLEST, by_ratio
from components.framework.results import Axis, Frame, Result
from components.framework.view import Calculation, Panel, Refusal, Section, Slot, View
from components.jobs import straying
from components.jobs.trials import markers_job, trial_seconds
from components.text import compared, error_of, given, in_effect, number
from components.views.shared import equations, kinds, plots, subjects
from components.views.shared.maths import equation
from components.views.weights import calculation, learning
from theory.types import Array

styles.add("train-optimal", styles.line("Weights from training error", "training", "dashdot"))
styles.add("best-member", styles.line("All weight on one", "members", "dot", 2))
styles.add("train-weights", styles.bars("From training error", "training", "/"))
styles.add("simulation-train-optimal", styles.simulated("train-optimal"))


class Settings(linear.LinearSettings):
    noise = replace(linear.NOISE_AXIS, default=0.1)
    temperature = replace(linear.TEMPERATURE, default=0.1)
    size = linear.FINITE_SIZE
    least_decay = replace(
        linear.DECAY,
        key="lambda_min",
        name="Least penalty",
        symbol="λ_{min}",
        default=0.001,
        low=SMALLEST,
        stops=by_ratio(1e-4, 10),
        between=("", "lambda_max"),
        help="Ridge penalty of the first student.",
    )
    most_decay = replace(
        least_decay,
        key="lambda_max",
        name="Most penalty",
        symbol="λ_{max}",
        default=1.0,
        between=("lambda_min", ""),
        help="The last one’s. The rest lie between.",
    )

    @property
    def decays(self) -> Array:
        return np.geomspace(self.least_decay, self.most_decay, self.size)


def compute(s: Settings) -> Result:
    found = calculation.curves(s.ensemble)
    at = {name: plots.value_at(xy, s.noise) for (on, name), xy in found.items() if on == "error"}
    optimal = found["weights", "weights"][1]
    reading = f"The optimal weights use {in_effect(optimal)} in effect"
    rivals = f"Uniform weights give {number(at['uniform'])}"
    if has_plain_students(s.ensemble):
        trained = found["weights", "train-weights"][1]
        reading += f"; those from the training error use {in_effect(trained)}."
        rivals += f", and weights from training error {number(at['train-optimal'])}."
        training: blocks.Block = equation(
            r"(ε_{kl} + σ^2) \left[1 - \frac{2 - ρ_k - ρ_l - γ_{kl}}{α}\right]\quad",
            r"\text{gives}\quad \curve{train-optimal train-weights}{ε = \value{ε by training}}",
            says="Choosing the weights by the training error means using this, taken at T = 0, in "
            "place of the shared error.",
            source="Eqs. 19, 20",
            values={"ε by training": at["train-optimal"]},
        )
    else:
        left_out = (
            "Weights from the training error are left out: the theory does not give that error for "
            "this kind of ensemble."
        )
        reading, rivals, training = f"{reading}. {left_out}", f"{rivals}.", blocks.Text(left_out)
    if s.size == 1:
        rivals = "With one student there is nothing to weight: raise K."
    decays = s.ensemble.weight_decay
    ticks = {k + 1.0: f"{decays[k]:.2g}" for k in (0, (s.size - 1) // 2, s.size - 1)}
    places = [(f"{decay:.12g}", np.sum(decays[:k] == decay)) for k, decay in enumerate(decays)]
    all_seen = s.test_fraction == 0 and s.sampling != "bootstrap"
    limit = " With c = 0 nothing is left to choose them on: this is the limit c → 0."
    x, y = plots.label_noise(s), plots.error_axis(0, 1.2)
    return Result(
        series=[
            *plots.as_series(found),
            plots.decay_marks(s, decays, y),
            plots.cursor_dot("error", max(s.noise, x.low), at["optimal"]),
        ],
        frames={
            "error": Frame(x, y, cursor=Settings.noise, value=at["optimal"]),
            "weights": Frame(
                replace(plots.numbered("Student’s ridge penalty λ", s.size, places), ticks=ticks),
                Axis("Weight ω", 0, 1),
                reading,
            ),
            learning.PANEL.id: learning.frame(s, found),
        },
        sentence=(
            f"At σ² = {given(s.noise)}, optimal weights give error {error_of(at['optimal'])}, "
            f"{compared(at['optimal'], at['best-single'], 'the best single student')}. {rivals}"
        ),
        badges=equations.badges(s, s.ensemble),
        blocks={
            learning.ONWARD.id: [learning.TO_BLEND],
            "effective": [equations.weighting(at["optimal"])],
            "equations": [
                *equations.error_matrix(s),
                training,
                equations.effective_size(optimal),
                blocks.Text(
                    "Weights are never negative, and add up to 1. In practice the optimal ones can "
                    "be found from each student’s error on its held-out examples (Eq. 8)."
                    + (limit if all_seen else "")
                ),
            ],
        },
    )


def check(s: Settings) -> Refusal | None:
    if s.least_decay <= s.most_decay:
        return kinds.check_kind(s)
    return Refusal(
        (Settings.least_decay, Settings.most_decay),
        f"The least penalty, {given(s.least_decay)}, is above the most, {given(s.most_decay)}.",
    )


CALCULATION: Calculation[Settings] = Calculation(
    calculation.curves,
    calculation.samples,
    lambda s: trial_seconds(s, 2),
    sample_options=lambda s: {"fits": learning.trials(s)},
    copy_options=lambda s: {
        "x": noise_grid(s.ensemble),
        "by_training": has_plain_students(s.ensemble),
    },
)


VIEW = View(
    name="weights",
    label="Weighting (Fig. 3)",
    question="How should students be weighted?",
    explanation="Each student, one model, has its own ridge penalty. [Optimal weights](optimal) "
    "choose whom to trust, and never lose to [uniform ones](uniform).",
    lead_in="So far the students were all of one kind, and each had an equal say in the average.",
    settings=Settings,
    shares=subjects.LINEAR,
    compute=compute,
    seconds=kinds.weighted_scene_seconds,
    main=Panel("error", "Error against label noise"),
    side=[Panel("weights", "Each student’s weight, at your σ²"), Slot("effective"), straying.SLOT],
    controls=[
        Settings.noise,
        Settings.temperature,
        Settings.test_fraction,
        Settings.least_decay,
        Settings.most_decay,
        Settings.size,
    ],
    more={"Data": [linear.ALPHA], **kinds.MORE},
    presets={
        "What if training is exact? (Fig. 3a)": {Settings.temperature: 0},
        "What if training is noisy? (Fig. 3b)": {},
        "Exact, and on the same data? (Fig. 3c)": {
            Settings.temperature: 0,
            Settings.test_fraction: 0,
        },
        "Noisy, and on the same data? (Fig. 3d)": {Settings.test_fraction: 0},
    },
    outside_presets=linear.SIMULATION,
    check=check,
    jobs=[
        markers_job(
            replace(CALCULATION, samples=calculation.error_samples, sample_options=lambda _: {}),
            ignores={Settings.noise},
        ),
        learning.job(),
    ],
    calculation=CALCULATION,
    sections=[
        Section(
            "What you are seeing",
            [
                "The right ridge penalty depends on the label noise σ², which you rarely know. So "
                "train students with a wide range of penalties, the stars on the axis, and let the "
                "weights of the average decide whom to trust. Drag σ² and watch the weight pass to "
                "the more cautious students. For the paper’s teacher, a student is the best "
                "single one where σ² is at its star and T = 0. An aligned teacher moves that "
                "place, but the stars still mark the penalties.",
                "Optimal weights never lose to putting all weight on one student, even the best of "
                "them. (“Best single student” is not one of them: its penalty is tuned to each "
                "σ².) With learning noise they can do much better, because they also average that "
                "noise away. Choosing the weights by the training error favours the students that "
                "overfit most, and can fail badly when the labels are noisy and all students see "
                "the same data.",
                "The markers apply the theory’s weights to students that were really trained. The "
                "theory assumes very many inputs, which matters most at the least penalty, so "
                "markers can sit a little off their curve.",
            ],
        ),
        learning.SECTION,
        equations.SECTION,
    ],
)
