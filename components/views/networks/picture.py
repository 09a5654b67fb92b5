"""The training job: maps, error curves and mistakes at the current epoch."""

import numpy as np

import theory
from components.jobs.training import Run, continue_run, epoch_axis, grid, scores
from components.model import blocks
from components.model.results import Axis, Frame, Result, Series
from components.model.traces import Trace
from components.model.view import Progress, Step
from components.text import counted, number, percent
from components.views.networks.settings import Settings, data_of, recipe, task
from components.views.networks.tables import add_tables
from components.views.shared import equations, plots
from theory import networks
from theory.checks import Array

LINE, PIXELS = grid(3, 64)
COARSE = grid(3, 24)[1]  # enough for a mean over the map
CURVES = ("members-training", "ensemble-training", "members", "ensemble")


def advance(s: Settings, progress: Progress | None) -> Step:
    plan, data = recipe(s), data_of(task(s))
    seen = networks.seen(plan, s.points)
    everywhere = np.concatenate([data.train_inputs, data.test_inputs, COARSE])

    def outputs_of(state: networks.State) -> list[Array]:
        return np.split(networks.outputs(plan, state, everywhere), [s.points, -len(COARSE)], axis=1)

    def measure(state: networks.State) -> list[np.floating | float]:
        train, test, coarse = outputs_of(state)
        return [
            np.mean((train - data.train_labels) ** 2, where=seen),
            np.mean((train.mean(axis=0) - data.train_labels) ** 2),
            np.mean((test - data.test_labels) ** 2),
            np.mean((test.mean(axis=0) - data.test_labels) ** 2),
            networks.label_entropy(coarse),
        ]

    run = continue_run(plan, data.train_inputs, data.train_labels, measure, progress, s.epoch)
    train, test, _ = outputs_of(run.state)
    wrong = ((train > 0.5) != data.train_labels) & seen
    result = Result()
    _add_maps(result, s, networks.outputs(plan, run.state, PIXELS), train, wrong, run.state.epoch)
    _add_curves(result, s, run)
    _add_mistakes(result, wrong)
    _add_verdict(result, s, test[: s.average], run.state.epoch)
    add_tables(result, s, train, test, seen)
    return Step(result, run.progress, run.state.epoch == s.epoch)


def _add_maps(
    result: Result, s: Settings, maps: Array, train: Array, wrong: Array, epoch: int
) -> None:
    data, k = data_of(task(s)), s.average
    points, labels = data.train_inputs, data.train_labels
    average = s.map == "average"
    shown = (maps[:k].mean(axis=0) if average else maps[:k].std(axis=0)).reshape(LINE.size, -1)
    missed = (train[:k].mean(axis=0) > 0.5) != labels
    result.series += [
        Series(
            "map",
            "ensemble-map" if average else "disagreement-map",
            LINE,
            LINE,
            z=shown,
            outline=0.5 if average else 0.25,
        ),
        *(Series("map", f"label-{label}", *points[labels == label].T) for label in (0, 1)),
        Series("map", "wrong", *points[missed].T),
    ]
    scale = (
        "Orange is output 0, grey ½ and blue 1."
        if average
        else "Green is where the networks disagree: their standard deviation, up to ½."
    )
    if average and np.ptp(shown) < 0.05:
        cause = "the networks have barely started" if epoch < 10 else "they found nothing to learn"
        scale = f"The output is about {shown.mean():.2f} everywhere: "
        scale += (
            "weight decay has flattened it."
            if s.weight_decay >= 0.01 and epoch >= 10
            else f"{cause}."
        )
    result.frames["map"] = Frame(Axis("x₁", -3, 3), Axis("x₂", -3, 3), square=True)
    titles = [
        f"Network {n + 1}: {counted(row.sum(), 'training point')} wrong"
        for n, row in enumerate(wrong)
    ]
    marks = [points[row].round(4).tolist() for row in wrong]
    result.blocks |= {
        "simulation": [blocks.Text(scale, "quiet")],
        "members": [
            blocks.Thumbnails(blocks.as_pixels(maps), titles, marks, averaged=k),
            blocks.Text("The members. Point at one to enlarge it.", "quiet"),
        ],
    }


def _add_curves(result: Result, s: Settings, run: Run) -> None:
    labels = {"members": "Members, test", "ensemble": "Ensemble, test"}
    result.series += [
        Series("errors", name, run.epochs, values, label=labels.get(name))
        for name, values in zip(CURVES, run.history.T, strict=False)
    ]
    entropy = run.history[:, -1]
    result.series.append(
        Series("entropy-epochs", "entropy", run.epochs, entropy, extra={"mode": "lines"})
    )
    members, together = run.history[-1, 2:4]
    result.frames |= {
        "errors": Frame(
            epoch_axis(s.epochs),
            Axis("MSE (with noise)", 0, 0.35, scalable=True),
            f"On test points: members {number(members)}, ensemble {number(together)}.",
            cursor=Settings.epoch,
        ),
        "entropy-epochs": Frame(
            epoch_axis(s.epochs),
            Axis("Entropy (bits a pixel)", 0, 1),
            f"In this run it was lowest, {number(entropy.min(), 2)}, at epoch "
            f"{run.epochs[entropy.argmin()]:,} and is now {number(entropy[-1], 2)}.",
        ),
    }


def _add_mistakes(result: Result, wrong: Array) -> None:
    often = wrong.sum(axis=0)
    order = np.argsort(-often, kind="stable")[: np.count_nonzero(often)]
    network, column = np.nonzero(wrong[:, order[:60]])
    size: Trace = {
        "marker": {"color": "var(--members)", "symbol": "square", "size": min(9, 190 / len(wrong))}
    }
    result.series.append(Series("mistakes", "mistakes", column + 1, network + 1, extra=size))
    reading = (
        f"{counted(order.size, 'point')} wrong in at least one network, "
        f"{np.sum(often > len(wrong) / 2)} in most and {np.sum(often == len(wrong))} in all."
        f"{' The first 60 are shown.' if order.size > 60 else ''}"
    )
    result.frames["mistakes"] = Frame(
        plots.numbered("Training point, most often wrong first", max(min(order.size, 60), 10)),
        plots.numbered("Network", len(wrong)),
        reading,
    )


def _add_verdict(result: Result, s: Settings, test: Array, epoch: int) -> None:
    labels = data_of(task(s)).test_labels
    miss = test - labels
    parts = theory.decompose(miss @ miss.T / labels.size)
    error, members = float(parts.error), float(parts.mean_error)
    opening = f"After {counted(epoch, 'epoch')},"
    if len(test) == 1:
        result.sentence = f"{opening} one network has test error {number(error)} (mean squared)."
    else:
        beaten = int(np.sum(scores(test, labels)[:, 0] > error + 5e-4))
        gain = (
            f"{percent(round(1 - error / members, 2))} less"
            if error < 0.99 * members
            else "about the same"
        )
        result.sentence = (
            f"{opening} {len(test)} networks have a mean squared test error of {number(members)}. "
            f"Their average has {number(error)}, {gain}, and beats "
            f"{'all' if beaten == len(test) else beaten or 'none'} of them on that measure."
        )
    # The ambiguity is measured from the outputs alone, so the equation is a real check.
    result.blocks["equations"] = [
        equations.decomposition(error, members, float(test.var(axis=0).mean()))
    ]
