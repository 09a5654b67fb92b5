"""An ensemble on the plane as a classifier: its mistakes, log loss and calibration in the test."""

from functools import lru_cache

import numpy as np

from components.calculations import two_classes
from components.charts import styles
from components.framework import blocks
from components.framework.parameters import Number
from components.framework.results import Axis, Frame, Result, Series
from components.framework.view import Panel, Section, Slot
from components.text import counted, number, percent
from components.views.shared import plane, plots
from theory import networks
from theory.types import Array

styles.add("member-mistakes", styles.line("A typical student", "members", "dot"))
styles.add("average-mistakes", styles.line("Their average", "ensemble", width=3.5))
styles.add("vote-mistakes", styles.line("Their vote", "uniform"))
styles.add("best-mistakes", styles.STYLES["best-possible"])
for _rule, _hue in (("average", "ensemble"), ("vote", "uniform")):
    _dots = styles.line("Test points", _hue, width=1, mode="lines+markers", showlegend=False)
    styles.add(f"{_rule}-calibration", _dots)

# One title for both rules, so that a pin of one can stand beside the other.
_PREDICTED = Axis("Predicted chance of label 1", -0.03, 1.03, share=True)
_OBSERVED = Axis("Share that have label 1", -0.03, 1.03, share=True)


def section(member: str, *remarks: str) -> Section:
    """`member` is the word for one student."""
    return Section(
        "Mistakes, votes and calibration",
        [
            f"A {member} answers 1 where its output is above ½, and a mistake is a wrong answer. "
            f"The ensemble can average the outputs and then answer, or let each {member} answer "
            "and take a majority vote. A tie counts as half a mistake. The identity ε = ε̄ − ā is "
            "about the squared error of the average, whichever you choose. Mistakes have no such "
            f"identity, and an ensemble can make more than its {member}s do on average. Votes, "
            "calibration and log loss go beyond the two papers.",
            *remarks,
            Slot("scores"),
            Slot("combine"),
            Panel("votes", f"Mistakes against the number of {member}s"),
            Panel("calibration", "Calibration: the diagonal is ideal"),
            "The ensemble’s predicted chance is its average output, or its share of votes. "
            "Where a calibrated ensemble says 80%, the label is 1 at 80% of the points, so its "
            f"dots lie on the diagonal. Each dot is one of {two_classes.BINS} equal bins of what "
            "it says. The bars are one standard error, and are long where a bin has few points. "
            "The log loss is the mean of −ln p, where p is the probability given to the true "
            "label. A sure answer that is wrong would make it infinite, so p is kept between "
            f"{two_classes.FLOOR} and {1 - two_classes.FLOOR}.",
            f"All of this is measured on {networks.TEST_POINTS:,} test points that no {member} "
            "trains on, whatever c is. They are not on the map, whose rings mark training points. "
            "Your edits never change them, so the ensemble is still judged by the rule and the "
            "label noise that the data were drawn with.",
        ],
    )


def add_scores(
    result: Result,
    s: plane.PlaneSettings,
    member: str,
    test: Array,
    squared: tuple[float, float],
    size: Number[int],
    across: Axis,
) -> None:
    """Fill the section and end the sentence, from every student's outputs on the `test` points.

    The ensemble is the first `size` of them, which is the cursor on the axis `across`.
    `squared` has its ε and ε̄ as the rest of the page shows them, to the last digit.
    """
    labels, k, used = s.data.test_labels, s[size], test[: s[size]]
    curves = two_classes.mistake_rates(test, labels)
    rates = {who: float(curve[k - 1]) for who, curve in curves.items()}
    said = {"member": used} | {r: two_classes.combined(used, r) for r in ("average", "vote")}
    sure = plane.all_sure(used)
    errors = {"average": squared[0], "member": squared[1]}
    errors["vote"] = squared[0] if sure else float(np.mean((said["vote"] - labels) ** 2))
    losses = {who: two_classes.log_loss(outputs, labels) for who, outputs in said.items()}
    errors["best"] = plane.least_error(s.task)
    rates["best"], losses["best"] = _best(s.task)

    names = {
        "member": f"A typical {member}",
        "average": "Their average",
        "vote": "Their vote",
        "best": "Best possible",
    }
    table = blocks.Table(
        f"{counted(k, member)} on the test points",
        ["Answers from", "Squared error", "Mistakes", "Log loss"],
        [[names[w], number(errors[w]), percent(rates[w]), number(losses[w])] for w in names],
    )
    note = (
        f"A typical {member} has the mean of their scores. The vote’s squared error and log loss "
        "are those of the share of votes for label 1. Only luck can beat the best possible."
    )
    result.blocks["scores"] = [table, blocks.Text(note, "quiet")]
    result.tabulated += [
        Series("votes", "vote-error", [k], [errors["vote"]]),
        *(Series("votes", f"{who}-log-loss", [k], [loss]) for who, loss in losses.items()),
    ]

    sizes, best = np.arange(len(test)) + 1, rates["best"]
    result.series += [
        Series("votes", "best-mistakes", [across.low, across.high], [best, best]),
        *(Series("votes", f"{w}-mistakes", sizes, y, label=names[w]) for w, y in curves.items()),
        plots.cursor_dot("votes", k, rates[s.combine]),
    ]
    # A student that repeats the noise of one label errs at 2b(1 − b), where the best has b.
    # Both ends follow the task alone, so they hold still while the students change.
    top = max(0.3, np.ceil(40 * best * (1 - best) + 0.5) / 20) + 0.015  # clear of the cursor
    bottom = max(0, np.floor(50 * best - 1) / 50)
    up = Axis("Mistakes on test points", bottom, top, share=True, scalable=True)
    result.frames["votes"] = Frame(across, up, _compared(member, k, sure, rates), cursor=size)
    _add_calibration(result, s, said[s.combine], rates[s.combine], losses[s.combine])
    result.sentence += f" {_verdict(member, s.combine, k, rates)}"


@lru_cache(maxsize=64)
def _best(task: networks.Task) -> tuple[float, float]:
    """The mistake rate and the log loss of the true probabilities."""
    outputs, labels = plane.best_in_test(task)
    rate = two_classes.mistakes(outputs, labels).mean()
    return float(rate), two_classes.log_loss(outputs, labels)


def _verdict(member: str, rule: str, size: int, rates: dict[str, float]) -> str:
    alone, together = percent(rates["member"]), percent(rates[rule])
    if size == 1:
        return f"The {member}’s mistake rate is {alone}."
    doing = "Voting" if rule == "vote" else "Averaging"
    if alone == together:
        return f"{doing} leaves mistakes at {alone}."
    verb = "cuts" if rates[rule] < rates["member"] else "raises"
    return f"{doing} {verb} mistakes from {alone} to {together}."


def _compared(member: str, size: int, sure: bool, rates: dict[str, float]) -> str:
    average, vote = percent(rates["average"]), percent(rates["vote"])
    if size == 1:
        return f"One {member} is its own vote and its own average, with {vote} mistakes."
    if sure:
        return f"Every {member} outputs 0 or 1 here, so the vote is the average: {vote} mistakes."
    if average == vote:
        return f"The average and the vote both make {vote} mistakes."
    return f"The average makes {average} mistakes, and the vote {vote}."


def _add_calibration(
    result: Result, s: plane.PlaneSettings, said: Array, rate: float, loss: float
) -> None:
    bins = two_classes.calibration(said, s.data.test_labels)
    counts = [counted(count, "test point") for count in bins.counts]
    result.series += [
        Series("calibration", "level", [0, 1], [0, 1], decoration=True),
        Series("calibration", f"{s.combine}-calibration", *bins[:3], extra={"hovertext": counts}),
    ]
    result.tabulated.append(Series("calibration", "count", bins.predicted, bins.counts))
    # Were it calibrated, each answer would be wrong with this chance.
    doubt = np.minimum(said, 1 - said)
    luck = 2 * np.sqrt(np.sum(doubt * (1 - doubt))) / doubt.size
    expected, made = percent(round(doubt.mean(), 4)), percent(rate)
    if abs(rate - doubt.mean()) <= luck or expected == made:
        verdict = "which agrees within chance"
    else:
        verdict = f"so it is too {'sure' if rate > doubt.mean() else 'unsure'}"
    reading = (
        f"The {s.combine} expects {expected} mistakes and makes {made}, {verdict}. "
        f"Its log loss is {number(loss)}."
    )
    title = f"Calibration of the {s.combine}: the diagonal is ideal"
    result.frames["calibration"] = Frame(_PREDICTED, _OBSERVED, reading, title=title)
