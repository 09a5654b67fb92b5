"""What a blend says and advises, in plain sentences for the page and the terminal."""

from collections.abc import Callable, Sequence

import numpy as np

from components.table_import.preparation import Prepared
from components.table_report.summary import comparison, in_percent, makes, with_error
from components.text import counted, named, number, quoted
from theory.tabular import Blend, Estimate, Scores
from theory.types import Array

SCORES = {"numbers": "mean squared error", "probabilities": "Brier score", "labels": "mistake rate"}


def describe_blend(blend: Blend, data: Prepared) -> list[str]:
    """All that was found. The last sentence says what to use."""
    return [*background(blend, data), *evidence(blend, data.inputs), advice(blend, data.inputs)]


def deciding(blend: Blend) -> Scores:
    """A vote gives only its winner, so it is judged by its mistakes."""
    return blend.mistakes if blend.mistakes and blend.kind == "labels" else blend


def writer(blend: Blend) -> Callable[[Estimate], str]:
    """Writes an estimate of the deciding score."""
    return in_percent if blend.kind == "labels" else with_error


def plain(blend: Blend) -> str:
    return "plain vote" if blend.kind == "labels" else "plain average"


def own_scores(blend: Blend) -> Array:
    """A wrong label misses by 1 in two classes' columns, unless two classes share one column."""
    twice = blend.kind == "labels" and blend.classes is not None and len(blend.classes) > 2
    return blend.error_matrix.diagonal() / (2 if twice else 1)


def background(blend: Blend, data: Prepared) -> list[str]:
    """The score, the plain average, the best model, and how the weights were chosen."""
    split, models, weights = blend.uniform_split, data.inputs, blend.advised_weights
    words = [
        f"The plain average of {counted(len(models), 'model')} has a {SCORES[blend.kind]} of "
        f"{number(split.error)} on all rows: the models’ own {number(split.mean_error)}, less "
        f"{number(split.ambiguity)} for their disagreement."
    ]
    if blend.kind == "labels":
        words = [
            "The models give only labels, so they vote, and a vote is judged by its mistakes. "
            "Classes that tie share a mistake."
        ]
    elif blend.kind == "probabilities" and data.X.ndim == 2:
        words.append(
            "The Brier score here is the squared error of the one probability that each model "
            "gives, which is half of the sum over both classes."
        )
    elif blend.kind == "probabilities":
        words.append(
            "The Brier score here is the squared error of the probabilities, summed over the "
            f"{data.X.shape[2]} classes."
        )
    best = f"The best single model is {quoted(models[blend.best_model])}."
    if heaviest := [
        m for m, w in zip(models, weights, strict=True) if w > weights.max() - 1e-9 > weights.min()
    ]:
        each = " each" if len(heaviest) > 1 else ""
        best += (
            f" The advised weights give the most, {weights.max():.0%}{each}, to {named(heaviest)}."
        )
    return [*words, best, shrinking(blend)]


def shrinking(blend: Blend) -> str:
    score = "squared error" if blend.kind == "numbers" else "Brier score"
    score += " of the votes’ shares" if blend.kind == "labels" else ""
    if blend.shrinkage == 0:
        return (
            "The advised weights are the optimal ones: shrinking them towards equal weights did "
            f"not lower the {score} on held-out rows."
        )
    if blend.shrinkage == 1:
        return (
            "The advised weights are equal: no step towards the optimal weights lowered the "
            f"{score} on held-out rows. Stacking’s own score can still differ, since "
            "each held-out part gets weights that were chosen and shrunk without it."
        )
    share = f"{blend.shrinkage:.0%}"
    share = {"0%": "under 1%", "100%": "over 99%"}.get(share, share)
    return (
        "Optimal weights also fit the chance in the rows that chose them. So the advised ones are "
        f"shrunk {share} of the way to equal weights, where the {score} on held-out rows was least."
    )


def headline(blend: Blend) -> str:
    """The gain over equal weights, with its uncertainty."""
    scores, write = deciding(blend), writer(blend)
    gain = scores.advised_over_uniform
    size = write(Estimate(abs(gain.value), gain.standard_error)).replace(" ", "\N{NBSP}")
    return (
        f"On held-out rows, stacking has a {SCORES[blend.kind]} of {_value(write, scores.advised)} "
        f"and the {plain(blend)} {_value(write, scores.uniform)}: "
        f"a {'loss' if gain.value < 0 else 'gain'} of {size}."
    )


def _value(write: Callable[[Estimate], str], estimate: Estimate) -> str:
    return write(estimate).partition(" ±")[0]


def evidence(blend: Blend, models: Sequence[str]) -> list[str]:
    """The held-out score, two rivals, any other scores, and how few models will do."""
    scores, write = deciding(blend), writer(blend)
    judged, others = "rows that", "other"
    if blend.judged_rows < blend.rows:
        judged, others = f"the latest {counted(blend.judged_rows, 'row')}, which", "earlier"
    subject = "The weighted vote" if blend.kind == "labels" else "The advised blend"
    picked = f"the single model that was best on the {others} rows"
    words = [
        f"On {judged} did not choose the weights, {subject.lower()} has a {SCORES[blend.kind]} of "
        f"{write(scores.advised)} (± one standard error).",
        comparison(
            subject, f"the {plain(blend)}", scores.uniform, scores.advised_over_uniform, write
        ),
        comparison(subject, picked, scores.best_single, scores.advised_over_best_single, write),
    ]
    if blend.log_loss and blend.mistakes:
        floor = ", with each probability taken as at least 1e-15"
        words.append(_other_score("log loss", floor, blend.log_loss, with_error))
        words.append(_other_score("mistake rate", "", blend.mistakes, in_percent))
    # The shortlist keeps a gain in squared error, which says nothing sure about a vote's mistakes.
    if (
        blend.kind != "labels"
        and not blend.outlier
        and blend.advised_over_best_single.clearly_positive
    ):
        kept = "95% of the gain over the best single model"
        few = [models[model] for model in blend.shortlist]
        words.append(
            f"A blend of only {len(few)} of the {len(models)} models keeps {kept}: {named(few)}."
            if len(few) < len(models)
            else f"It takes {'both' if len(few) == 2 else f'all {len(few)}'} models to keep {kept}."
        )
    return words


def _other_score(name: str, remark: str, scores: Scores, write: Callable[[Estimate], str]) -> str:
    rival = comparison(
        "By that score it", "the plain average", scores.uniform, scores.advised_over_uniform, write
    )
    return f"Its {name} is {write(scores.advised)}{remark}. {rival}"


def applied(blend: Blend, models: Sequence[str]) -> tuple[str, Array]:
    """The name and the weights of what new rows get, which is what `advice` says to use."""
    scores, count = deciding(blend), len(models)
    if not blend.outlier:
        if scores.advised_over_best_single.clearly_negative:
            return f"{quoted(models[blend.best_model])} alone", np.eye(count)[blend.best_model]
        if blend.shrinkage == 1 or not scores.advised_over_uniform.clearly_positive:
            return f"the {plain(blend)}", np.full(count, 1 / count)
    return "the advised weights", blend.advised_weights


def advice(blend: Blend, models: Sequence[str]) -> str:
    scores, best, equal = deciding(blend), quoted(models[blend.best_model]), f"the {plain(blend)}"
    over_best = scores.advised_over_best_single
    if blend.outlier:
        return f"The weights are inconclusive: {makes(blend.outlier)} of the error."
    if over_best.clearly_negative:
        return f"The weights lose to the best single model, so use {best} alone."
    if blend.shrinkage == 1:
        return f"Held-out rows favour equal weights, so use {equal}."
    if not scores.advised_over_uniform.clearly_positive:
        return f"The weights do not clearly beat {equal}, so use {equal}."
    if not over_best.clearly_positive:
        return f"The weights beat {equal}, but {best} alone does about as well."
    others = {"log loss": blend.log_loss, "mistakes": blend.mistakes}
    worse = [
        name
        for name, by in others.items()
        if by
        and (
            by.advised_over_uniform.clearly_negative or by.advised_over_best_single.clearly_negative
        )
    ]
    unless = f", unless you are judged by {' or '.join(worse)}" if worse else ""
    return f"The weights beat both {equal} and the best single model, so use them{unless}."
