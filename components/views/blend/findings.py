"""A blend's plots, readouts and words, for a sample and for a user's files alike."""

from collections.abc import Sequence

import numpy as np

from components.framework import blocks
from components.framework.results import Axis, Frame, Result, Series
from components.table_import.preparation import Prepared
from components.table_report import blend_words as words
from components.table_report.download import csv_text
from components.table_report.summary import in_percent, with_error
from components.text import number, percent, shortened
from components.views.shared import plots
from theory.tabular import CLEAR, Blend, Estimate

MOST_NAMED = 6  # more models than this have only their numbers on an axis


def shown(blend: Blend, data: Prepared, reach: float | None = None) -> Result:
    """`reach` holds the axis of the gains still, at that distance from zero."""
    models = data.inputs
    result = Result(sentence=f"{words.headline(blend)} {words.advice(blend, models)}")
    _add_weights(result, blend, models)
    _add_matrix(result, blend, models)
    _add_gains(result, blend, reach)
    _add_scores(result, blend)
    result.blocks["summary"] = [blocks.Items(words.describe_blend(blend, data))]
    header = ["Model", "Advised weight", "Optimal weight", f"Own {words.SCORES[blend.kind]}"]
    write = percent if blend.kind == "labels" else number
    rows = zip(models, blend.advised_weights, blend.weights, words.own_scores(blend), strict=True)
    cells = [
        [f"{k}. {shortened(name, 60)}", f"{advised:.1%}", f"{optimal:.1%}", write(own)]
        for k, (name, advised, optimal, own) in enumerate(rows, 1)
    ]
    result.blocks["models"] = [blocks.Table("The models, on all rows", header, cells)]
    return result


def weights_csv(blend: Blend, data: Prepared) -> str:
    columns = data.inputs, blend.weights, blend.error_matrix.diagonal(), blend.advised_weights
    rows = [
        (name, optimal, own, data.target, advised)
        for name, optimal, own, advised in zip(*columns, strict=True)
    ]
    return csv_text(["model", "weight", "mean_squared_error", "target", "advised_weight"], rows)


def _add_weights(result: Result, blend: Blend, models: Sequence[str]) -> None:
    k, x = np.arange(1, len(models) + 1), plots.numbered("Model", len(models))
    if k.size <= MOST_NAMED:
        room = 54 // k.size  # letters that fit under a bar
        ticks = {float(n): shortened(name, room) for n, name in enumerate(models, 1)}
        x = Axis("Model", x.low, x.high, ticks=ticks)
    result.series += [
        Series("weights", "weights", k, blend.advised_weights, label="Advised"),
        Series("weights", "unshrunk", k, blend.weights),
        Series("weights", "uniform", [x.low, x.high], [1 / k.size] * 2, label="Equal"),
    ]
    result.frames["weights"] = Frame(x, Axis("Weight ω", 0, 1, share=True))


def _add_matrix(result: Result, blend: Blend, models: Sequence[str]) -> None:
    k, x = np.arange(1, len(models) + 1), plots.numbered("Model", len(models))
    ticks = x.ticks
    if k.size <= MOST_NAMED:
        ticks = {float(n): f"{shortened(name, 9)}\N{NBSP}{n}" for n, name in enumerate(models, 1)}
    result.series.append(Series("matrix", "matrix", k, k, z=blend.error_matrix))
    result.frames["matrix"] = Frame(
        Axis("Model", 0.5, k.size + 0.5, ticks=x.ticks),
        Axis("Model", k.size + 0.5, 0.5, ticks=ticks),
        "Paler pairs share less error, so they blend better.",
    )


def _add_gains(result: Result, blend: Blend, reach: float | None) -> None:
    scores = words.deciding(blend)
    gains = scores.advised_over_uniform, scores.advised_over_best_single
    values = np.array([gain.value for gain in gains])
    bars = CLEAR * np.array([gain.standard_error for gain in gains])
    low, high = min(0, (values - bars).min()), max(0, (values + bars).max())
    margin = 0.15 * (high - low) or 1
    low, high = (-reach / 2, reach) if reach else (low - margin, high + margin)
    x = Axis("", 0.4, 2.6, ticks={1: words.plain(blend).capitalize(), 2: "Best model"})
    result.series += [plots.level("gain", x, 0), Series("gain", "gains", [1, 2], values, bars)]
    result.frames["gain"] = Frame(
        x,
        Axis("Gain on held-out rows", low, high, share=blend.kind == "labels", scalable=True),
        "Bars: two standard errors each way.",
    )


def _add_scores(result: Result, blend: Blend) -> None:
    """The held-out scores as a table, and as values that a lesson can quote."""
    scores = words.deciding(blend)
    columns = {words.SCORES[blend.kind].capitalize(): (scores, words.writer(blend))}
    if blend.log_loss and blend.mistakes:
        columns["Log loss"] = blend.log_loss, with_error
        columns["Mistake rate"] = blend.mistakes, in_percent
    rivals = {
        "advised": "Advised weights",
        "weighted": "Optimal weights",
        "uniform": words.plain(blend).capitalize(),
        "best_single": "Best single model",
    }
    cells = [
        [label, *(write(getattr(by, rival)) for by, write in columns.values())]
        for rival, label in rivals.items()
    ]
    caption = "On held-out rows, ± one standard error"
    result.blocks["scores"] = [blocks.Table(caption, ["Blend", *columns], cells)]
    estimates: dict[str, Estimate] = {
        "advised": scores.advised,
        "optimal": scores.weighted,
        "uniform": scores.uniform,
        "best-single": scores.best_single,
        "gain": scores.advised_over_uniform,
    }
    values = {name: one.value for name, one in estimates.items()} | {
        "gain-stderr": estimates["gain"].standard_error,
        "shrinkage": blend.shrinkage,
        "shortlist": len(blend.shortlist),
    }
    result.tabulated += [Series("gain", name, [blend.rows], [y]) for name, y in values.items()]
