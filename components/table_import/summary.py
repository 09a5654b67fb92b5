"""What a forecast, a check or a blend says, in plain sentences for the page and the terminal."""

import math
from collections.abc import Sequence

from components.table_import.preparation import Prepared
from components.text import counted, quoted
from theory import tabular
from theory.tabular import Blend, Check, Estimate, Forecast

NOTICEABLE = 0.01  # a smaller share of the error is not worth an ensemble


def describe_table(prepared: Prepared) -> str:
    return (
        f"Predicting {quoted(prepared.target)} from {counted(len(prepared.inputs), 'column')} "
        f"in {counted(len(prepared.y), 'row')}."
    )


def describe_forecast(
    forecast: Forecast, weight_decay: float, test_fraction: float, size: float, target: str
) -> list[str]:
    """The first sentence gives the error at this setting, and the second the verdict."""
    error = float(forecast.error(weight_decay, test_fraction, size))
    alone = float(forecast.error(weight_decay, 0, 1))
    best = tabular.best_single_ridge(forecast)
    mean = tabular.plain_mean_error(forecast)
    setting = (
        f"With {counted(size, 'student')}, λ = {weight_decay:g} and c = {test_fraction:g}, the"
    )
    if error == math.inf:
        sentences = [f"{setting} error diverges: a student has as many parameters as rows."]
    else:
        sentences = [
            f"{setting} forecast mean squared error is {_figure(error)}: predictions of "
            f"{quoted(target)} typically miss by {_figure(math.sqrt(error))}."
        ]
    baseline = f"one student with this λ and all the rows ({_figure(alone)})"
    if error < (1 - NOTICEABLE) * alone:
        sentences.append(f"That is {_share(1 - error / alone)} below {baseline}.")
    else:
        sentences.append(f"At this setting an ensemble gains nothing over {baseline}.")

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
        "but not beat it."
    )
    useless = ", so these inputs tell a linear model next to nothing"
    sentences.append(
        f"Always predicting the mean gives {_figure(mean)}"
        f"{useless if best.error > (1 - 2 * NOTICEABLE) * mean else ''}."
    )
    return sentences


def is_exact(check: Check) -> bool:
    """Whether the errors are so small that comparing them would only compare rounding."""
    return max(check.ensemble.value, check.forecast.value) < 1e-8 * check.plain_mean.value


def describe_check(check: Check) -> list[str]:
    sentences = [
        f"Trained {counted(check.trained_size, 'student')}, each on {check.student_rows:,} of "
        f"{check.training_rows:,} training rows, and measured on {check.held_out_rows:,} others."
    ]
    if check.trained_size < check.size:
        sentences.append(
            f"That stands in for {counted(check.size, 'student')}, to keep the check short; the "
            f"forecast beside it is also for {check.trained_size}."
        )
    sentences.append(
        f"The ensemble's mean squared error is {_estimate(check.ensemble)} (± one standard error), "
        f"and the forecast from the training rows is {_estimate(check.forecast)}."
    )
    if is_exact(check):
        return [
            *sentences,
            "Both are next to zero: the inputs fix the target, and any fit will do.",
        ]
    sentences.append(
        "The forecast and the check disagree by more than chance explains, so do not rely on "
        "the forecast here. Outliers, or few rows, are the usual cause."
        if check.disagrees
        else "The two agree, within what chance explains."
    )
    rivals = (
        (
            "one student with this λ and all training rows",
            check.one_student,
            check.gain_over_one_student,
        ),
        ("a single tuned ridge fit", check.single_ridge, check.gain_over_single_ridge),
        ("the plain mean", check.plain_mean, check.gain_over_plain_mean),
    )
    return sentences + [_comparison("The ensemble", *rival) for rival in rivals]


def describe_blend(blend: Blend, models: Sequence[str]) -> list[str]:
    split, heaviest = blend.uniform_split, int(blend.weights.argmax())
    subject = "The weighted average"
    return [
        f"The plain average of {counted(len(models), 'model')} has a mean squared error of "
        f"{_figure(float(split.error))}: the models' own {_figure(float(split.mean_error))}, less "
        f"{_figure(float(split.ambiguity))} for their disagreement.",
        f"The best single model is {quoted(models[blend.best_model])}. The optimal weights give "
        f"the most, {blend.weights[heaviest]:.0%}, to {quoted(models[heaviest])}.",
        f"On rows that did not choose the weights, the weighted average has an error of "
        f"{_estimate(blend.weighted)} (± one standard error).",
        _comparison(subject, "the plain average", blend.uniform, blend.gain_over_uniform),
        _comparison(
            subject, "the best single model", blend.best_single, blend.gain_over_best_single
        ),
    ]


def _comparison(subject: str, rival: str, error: Estimate, gain: Estimate) -> str:
    against = f"{rival} ({_estimate(error)})"
    if gain.clearly_positive:
        return f"{subject} beats {against} by {_estimate(gain)}."
    if gain.clearly_negative:
        loss = Estimate(-gain.value, gain.standard_error)
        return f"{subject} gains nothing over {against}: it is worse by {_estimate(loss)}."
    if gain.value == 0:
        return f"{subject} gains nothing over {against}: their errors are the same."
    return (
        f"{subject} gains nothing that can be told from chance over {against}: "
        f"the gain is {_estimate(gain)}."
    )


def _share(share: float) -> str:
    return "far" if share > 0.99 else f"{share:.0%}"


def _figure(value: float, digits: int = 3) -> str:
    if value == math.inf:
        return "infinite"
    rounded = float(f"{value:.{digits}g}")
    text = f"{rounded:,.0f}" if 100 <= abs(rounded) < 1e12 else f"{rounded:.{digits}g}"
    return text.replace("-", "−", 1) if value < 0 else text


def _estimate(estimate: Estimate) -> str:
    if estimate.value == math.inf:
        return _figure(estimate.value)
    return f"{_figure(estimate.value)} ± {_figure(estimate.standard_error, 2)}"
