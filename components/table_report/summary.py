"""What a forecast or a check says, in plain sentences for the page and the terminal."""

import math
from collections.abc import Callable
from typing import Literal

from components.table_import.preparation import Prepared, PreparedBlend
from components.table_report.analysis import Summary
from components.table_report.measure import Measure
from components.text import counted, quoted
from theory import tabular
from theory.tabular import CLEAR, Check, Estimate, Outlier

NOTICEABLE = 0.01  # a smaller share of the error is not worth an ensemble
EXACT = 1e-8  # of the plain mean's error; below it, only rounding is left
Outcome = Literal["exact", "unforecast", "inconclusive", "disagree", "agree"]


def describe_table(prepared: Prepared) -> str:
    unit = "model" if isinstance(prepared, PreparedBlend) else "column"
    return (
        f"Predicting {quoted(prepared.target)} from {counted(len(prepared.inputs), unit)} "
        f"in {counted(len(prepared.y), 'row')}. {prepared.judging}"
    ).strip()


def describe_forecast(
    table: Summary, weight_decay: float, test_fraction: float, size: float, brief: bool = False
) -> list[str]:
    """The first sentence gives the error, and the second the verdict. `brief` omits the setting."""
    forecast, measure = table.ridge, table.measure
    error = float(forecast.error(weight_decay, test_fraction, size))
    alone = float(forecast.error(weight_decay, 0, 1))
    best = tabular.best_single_ridge(forecast)
    mean = tabular.plain_mean_error(forecast)
    is_exact = best.error < EXACT * mean
    setting = (
        f"With {counted(size, 'student')}, λ = {weight_decay:g} and c = {test_fraction:g}, the"
    )
    setting = "The" if brief else setting
    if error == math.inf:
        sentences = [f"{setting} error diverges: a student has as many parameters as rows."]
    else:
        sentences = [f"{setting} {_forecast(error, table, None if is_exact else table.outlier)}"]
    if is_exact:
        return [
            *sentences,
            "The inputs fix the target almost exactly, so there is nothing to tune.",
            "On real data that usually means leakage or repeated rows. "
            f"{_ignoring(measure, mean)}.",
        ]
    baseline = f"one student with this λ and all the rows ({_figure(alone)})"
    if error < (1 - NOTICEABLE) * alone:
        that = "That" if measure.classes else "That squared error"
        sentences.append(f"{that} is {_share(1 - error / alone)} below {baseline}.")
    else:
        sentences.append(f"Here an ensemble gains nothing over {baseline}.")

    held = tabular.best_test_fraction(forecast, weight_decay, size)
    if held.error < (1 - NOTICEABLE) * alone:
        sentences.append(
            f"At this λ and K it is best to hold out c = {held.test_fraction:.2g} of the rows from "
            f"each student, for an error of {_figure(held.error)}."
        )
    else:
        sentences.append("At this λ and K, holding out rows does not help, whatever the share.")
    enough = tabular.enough_students(forecast, weight_decay, test_fraction)
    if enough < math.inf:
        sentences.append(
            f"At this λ and c, {counted(enough, 'student')} will do: infinitely many are at most "
            "1% better."
        )
    sentences.append(
        f"The best setting of all is λ = {best.weight_decay:.2g} with c = 0, a single tuned ridge "
        f"fit, with an error of {_figure(best.error)}. An ensemble of ridge students can match it "
        "but not beat it; an ensemble of trees may."
    )
    useless = ", so these inputs tell a linear model next to nothing"
    sentences.append(
        f"{_ignoring(measure, mean)}{useless if best.error > (1 - 2 * NOTICEABLE) * mean else ''}."
    )
    return sentences


def describe_trees(table: Summary, test_fraction: float, size: float) -> list[str]:
    """The first sentence gives the error at this setting, and the second the verdict."""
    trees, ridge = table.trees, table.ridge
    assert trees
    error, alone = float(trees.error(test_fraction, size)), min(trees.members)
    tuned, best = tabular.best_single_ridge(ridge).error, trees.best_fraction(size)
    if math.isnan(error):
        sentences = [
            f"Below c = {trees.fractions[0]:g}, trees leave out too few rows for a forecast.",
            "Raise c, or measure this setting with a check.",
        ]
    else:
        sentences = [
            f"With {counted(size, 'tree')} and c = {test_fraction:g}, the "
            f"{_forecast(error, table, table.outlier)}",
            f"That is {_against(error, alone, 'the best single tree')}, and "
            f"{_against(error, tuned, 'a tuned ridge fit')}.",
        ]
    least = float(trees.error(best, size))
    sentences.append(
        f"At this K it is best to hold out c = {best:g} of the rows from each tree, for an error "
        f"of {_figure(least)}."
    )
    at = best if math.isnan(error) else test_fraction
    if (enough := trees.enough(at)) < math.inf:
        sentences.append(
            f"At c = {at:g}, {counted(enough, 'tree')} will do: infinitely many are at most 1% "
            "better."
        )
    mean, limit = tabular.plain_mean_error(ridge), min(trees.limits)

    def chance(error: float) -> float:
        return max(NOTICEABLE * error, table.measure.spread(error, trees.rows))

    rival = "a tuned ridge fit" if tuned <= alone else "the best single tree"
    if min(limit, tuned) > mean - chance(mean):
        sentences.append("Neither trees nor a ridge fit clearly learn anything from these inputs.")
    elif table.outlier or abs(limit - min(alone, tuned)) <= chance(min(alone, tuned)):
        sentences.append(f"Many trees and {rival} are too close to call on these rows.")
    elif limit < min(alone, tuned):
        sentences.append("An ensemble would help: enough trees beat one tree and a ridge fit.")
    else:
        sentences.append(f"An ensemble would not help: {rival} beats any number of trees.")
    sentences.append(f"{_ignoring(table.measure, mean)}.")
    if trees.rows < ridge.rows:
        sentences.append(
            f"To keep the work short, the trees used a random {trees.rows:,} of the "
            f"{ridge.rows:,} rows, and the ridge fit all. With all rows, trees would do better."
        )
    return sentences


def too_few_for_trees(rows: int) -> str:
    return (
        f"Trees need {tabular.MIN_TREE_ROWS} rows for a forecast, and the table has {rows}. "
        "Choose ridge students."
    )


def verdict(check: Check) -> tuple[Outcome, str]:
    """How the forecast and the measurement compare, in a word and in a sentence."""
    if check.forecast is None:
        return "unforecast", "At this c, trees leave out too few rows for a forecast."
    low, high = sorted([check.ensemble.value, check.forecast.value])
    if high < EXACT * check.plain_mean.value:
        return "exact", "Both are next to zero: the inputs fix the target, and any fit will do."
    if outlier := check.outlier:
        doubt = f"{makes(outlier)} of the error. Correct that row, or judge the table without it"
    elif check.disagrees:
        return "disagree", (
            f"The forecast and the check disagree, by {difference(check)}, so do not rely on the "
            "forecast here. Outliers, or few rows, are the usual cause."
        )
    elif high - low > CLEAR * check.difference.standard_error:
        doubt = f"they differ by {difference(check)}, but so few rows can understate their spread"
    elif high > 2 * low:
        doubt = "one is over twice the other, and both are too uncertain to tell which is right"
    else:
        return "agree", f"The two agree: they differ by {difference(check)}, which chance explains."
    return "inconclusive", f"The comparison is inconclusive: {doubt}."


def describe_latest(check: Check, target: str) -> list[str]:
    """For a time series: the error, how it was found, what was trained, and the rivals."""
    decay = "" if check.weight_decay is None else f", λ = {check.weight_decay:g}"
    measure = Measure.of(check)
    meaning = _meaning(check.ensemble.value, measure, target, check.outlier, "it")
    return [
        f"With {counted(check.trained_size, _member(check))}{decay} and c = "
        f"{check.test_fraction:g}, the {measure.name} on the latest rows is "
        f"{with_error(check.ensemble)}{meaning}.",
        "No formula forecasts rows in time order, so that is measured (± one standard error).",
        *_training(check),
        *_mistakes(check),
        *_rivals(check),
    ]


def _member(check: Check) -> str:
    return "tree" if check.weight_decay is None else "student"


def _training(check: Check) -> list[str]:
    member, judged = _member(check), "later ones" if check.ordered else "others"
    sentences = [
        f"Trained {counted(check.trained_size, member)}, each on {check.student_rows:,} of "
        f"{check.training_rows:,} training rows, and measured on {check.held_out_rows:,} {judged}."
    ]
    if check.unused_rows:
        sentences.append(
            f"To keep the check short, a random {check.unused_rows:,} rows were left out, for the "
            "trees and their rivals alike."
        )
    if check.trained_size < check.size:
        also = (
            f"; the forecast beside it is also for {check.trained_size}" if check.forecast else ""
        )
        sentences.append(
            f"That stands in for {counted(check.size, member)}, to keep the check short{also}."
        )
    return sentences


def describe_check(check: Check) -> list[str]:
    measured = f"{Measure.of(check).name} is {with_error(check.ensemble)} (± one standard error)"
    if check.forecast:
        measured += f", and the forecast from the training rows is {with_error(check.forecast)}"
    outcome, in_words = verdict(check)
    sentences = [*_training(check), f"The ensemble's {measured}.", in_words]
    return [*sentences, *([] if outcome == "exact" else _rivals(check)), *_mistakes(check)]


def difference(check: Check) -> str:
    """The figure that a verdict rests on, so that the reader can see why it was given."""
    return with_error(Estimate(abs(check.difference.value), check.difference.standard_error))


def _rivals(check: Check) -> list[str]:
    mean = "always giving the classes’ shares" if check.mistakes else "the plain mean"
    alone = "a single tree on" if _member(check) == "tree" else "one student with this λ and"
    rivals = (
        (f"{alone} all training rows", check.one_student, check.gain_over_one_student),
        ("a single tuned ridge fit", check.single_ridge, check.gain_over_single_ridge),
        (mean, check.plain_mean, check.gain_over_plain_mean),
    )
    return [comparison("The ensemble", *rival) for rival in rivals]


def _mistakes(check: Check) -> list[str]:
    if not (wrong := check.mistakes):
        return []
    return [
        f"Mistakes: the ensemble’s likeliest class is wrong for {in_percent(wrong.ensemble)} of "
        f"the {check.held_out_rows:,} held-out rows. Always answering the commonest class is wrong "
        f"for {in_percent(wrong.plain_mean)}, a single {_member(check)} for "
        f"{in_percent(wrong.one_student)}, and a tuned ridge fit for "
        f"{in_percent(wrong.single_ridge)}."
    ]


def in_percent(share: Estimate) -> str:
    """Where all rows agree, their spread of 0 is no measure of the doubt, and is left out."""
    value, spread = _figure(100 * share.value), _figure(100 * share.standard_error, 2)
    return f"{value}% ± {spread}%" if share.standard_error > 1e-12 else f"{value}%"


def _ignoring(measure: Measure, error: float) -> str:
    """The error without any input."""
    if measure.classes:
        return f"Always giving the classes’ shares scores {_figure(error)}"
    return f"Always predicting the mean gives {_figure(error)}"


def _forecast(error: float, table: Summary, outlier: Outlier | None) -> str:
    meaning = _meaning(error, table.measure, table.target, outlier, "a tuned ridge fit's error")
    return f"forecast {table.measure.name} is {_figure(error)}{meaning}."


def _meaning(
    error: float, measure: Measure, target: str, outlier: Outlier | None, outlier_in: str
) -> str:
    convention = f", {measure.convention}" if measure.classes else ""
    if outlier:
        return f"{convention}, but that is inconclusive: {makes(outlier)} of {outlier_in}"
    return (
        convention
        or f": predictions of {quoted(target)} typically miss by {_figure(math.sqrt(error))}"
    )


def makes(outlier: Outlier) -> str:
    return f"row {outlier.row} makes {'nearly all' if outlier.share > 0.9 else 'most'}"


def _against(error: float, rival: float, name: str) -> str:
    named = f"{name} ({_figure(rival)})"
    if error < (1 - NOTICEABLE) * rival:
        return f"{_share(1 - error / rival)} below {named}"
    if error > (1 + NOTICEABLE) * rival:
        return f"{'far' if error > 2 * rival else _share(error / rival - 1)} above {named}"
    return f"level with {named}"


def comparison(
    subject: str,
    rival: str,
    error: Estimate,
    gain: Estimate,
    write: Callable[[Estimate], str] | None = None,
) -> str:
    write = write or with_error
    against = f"{rival} ({write(error)})"
    if gain.consistent and abs(gain.value) <= gain.clear * gain.standard_error:
        outcome = "beats" if gain.value > 0 else "loses to"
        return f"{subject} {outcome} {against} row after row, by an amount that a few rows decide."
    if gain.clearly_positive:
        return f"{subject} beats {against} by {write(gain)}."
    if gain.clearly_negative:
        loss = Estimate(-gain.value, gain.standard_error)
        return f"{subject} gains nothing over {against}: it is worse by {write(loss)}."
    if gain.value == 0:
        return f"{subject} gains nothing over {against}: their errors are the same."
    return (
        f"{subject} gains nothing that can be told from chance over {against}: "
        f"the gain is {write(gain)}."
    )


def _share(share: float) -> str:
    return "far" if share > 0.99 else f"{share:.0%}"


def _figure(value: float, digits: int = 3) -> str:
    if value == math.inf:
        return "infinite"
    rounded = float(f"{value:.{digits}g}")
    text = f"{rounded:,.0f}" if 100 <= abs(rounded) < 1e12 else f"{rounded:.{digits}g}"
    return text.replace("-", "−", 1) if value < 0 else text


def with_error(estimate: Estimate) -> str:
    if estimate.value == math.inf:
        return _figure(estimate.value)
    return f"{_figure(estimate.value)} ± {_figure(estimate.standard_error, 2)}"
