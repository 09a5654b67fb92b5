"""The panel on weights that are learned from n rows."""

import math
from dataclasses import replace
from typing import Any

from components.calculations.learned_weights import MOST_ROWS, learning_samples
from components.calculations.tables import Curves
from components.charts import styles
from components.framework import blocks
from components.framework.linear import LinearSettings
from components.framework.results import Axis, Frame
from components.framework.view import Job, Panel, Section, Slot
from components.jobs.trials import affordable_trials, averaging_job, endless_layer, trial_seconds
from components.text import counted, given, number
from components.views.shared import plots

styles.add("uniform-level", styles.STYLES["uniform"])
styles.add("optimal-level", styles.STYLES["optimal"])
styles.add("any-sign-level", styles.line("Best weights of any sign", "muted", "dot", 1.5))
styles.add("learned", styles.line("Learned, of any sign", "ambiguity"))
styles.add("break-even", styles.points("Learning starts to pay", "ambiguity", "diamond", 12))
styles.add("simulation-learned", styles.simulated("learned"))
styles.add(
    "simulation-non-negative", styles.points("Learned, never negative", "ensemble", "square")
)
styles.add(
    "simulation-shrunk", styles.points("Never negative, and shrunk", "training", "circle-open", 14)
)

PANEL = Panel("rows", "Error against the rows that the weights are fitted to, at your σ²")
_STATUS, ONWARD = Slot("rows-status"), Slot("stacking")
TO_BLEND = blocks.Link("Learn the weights of your own models", "blend")
_ROWS = Axis("Rows to learn the weights from, n", 3, 1.2 * MOST_ROWS, log=True)


def frame(s: LinearSettings, found: Curves) -> Frame:
    awaits = ["simulation-non-negative", "simulation-shrunk"] if s.simulate else []
    return Frame(_ROWS, plots.error_axis(0, 1.2), _reading(s, found), awaits=awaits)


def _reading(s: LinearSettings, found: Curves) -> str:
    uniform, optimal = (found["rows", f"{name}-level"][1][0] for name in ("uniform", "optimal"))
    distinct = found["rows", "learned"][0][0] - 1  # the curve starts with one row more than that
    if s.size == 1:
        return "With one student there are no weights to learn: raise K."
    if distinct == 1:
        return "The students are too alike to tell apart, so there are no weights to learn."
    if ("rows", "break-even") not in found:
        return (
            f"No weights do measurably better than the plain average ({number(uniform)}) here, so "
            "learning them does not pay."
        )
    enough = found["rows", "break-even"][0][0]
    rows = counted(enough, "row") if enough < 1e6 else f"about {number(enough)} rows"
    words = (
        f"At σ² = {given(s.noise)}, learned weights of any sign beat the plain average "
        f"({number(uniform)}) from {rows} on{' (off the plot)' if enough > _ROWS.high else ''}, "
        "on average."
    )
    if level := found.get(("rows", "any-sign-level")):
        words += (
            f" With ever more rows they approach {number(level[1][0])}, below the optimal weights "
            f"({number(optimal)}), which are never negative."
        )
    if distinct < s.size:
        words += f" The {s.size} students are so alike that they count as {distinct:.0f}."
    return words


def _trial_seconds(s: LinearSettings) -> float:
    """The exported script simulates both plots or neither, so the page does too."""
    return 1.5e-3 + 1e-5 * s.size**2 if affordable_trials(s, trial_seconds(s, 2)) else math.inf


def trials(s: LinearSettings) -> int:
    return affordable_trials(s, _trial_seconds(s))


def job() -> Job[Any]:
    markers: Job[LinearSettings] = averaging_job(
        lambda s, trials: learning_samples(s.ensemble, trials, s.seed),
        _trial_seconds,
        lambda _: "Markers: weights fitted to n simulated rows",
        slot=_STATUS.id,
        obstacle=endless_layer,
    )
    return replace(markers, shown_in=[PANEL.id])


SECTION = Section(
    "How many rows does it take to learn the weights?",
    [
        PANEL,
        _STATUS,
        "This goes beyond the paper, whose optimal weights need the students’ true errors. In "
        "practice the weights are fitted to n rows: labelled examples that no student was trained "
        "on. That is called stacking. A fit to few rows follows their noise, and can lose to the "
        "plain average, which has uniform weights.",
        "The curve is exact for Gaussian errors and weights of any sign that add up to 1. The "
        "markers do not use its formula: each trial draws rows of such errors, fits weights to "
        "them, and takes those weights’ true error. Weights that are never negative have no "
        "formula, and usually need far fewer rows. Shrinking them towards uniform ones, as far as "
        "held-out rows advise, helps most where the students are about equally good.",
        ONWARD,
    ],
)
