"""The training job: maps, error curves and mistakes at the current epoch."""

import numpy as np

from components.calculations.two_classes import mistakes
from components.framework.results import Axis, Frame, Result, Series
from components.framework.traces import Trace
from components.framework.view import Progress, Step
from components.jobs import training
from components.text import counted, number
from components.views.networks.settings import Settings, averaged
from components.views.networks.tables import add_tables, beaten_in_table
from components.views.shared import classifying, plane, plots
from theory import networks
from theory.types import Array

COARSE = training.grid(3, 24)[1]  # enough for a mean over the map
BITS = Axis("Entropy (bits a pixel)", 0, 1)
CURVES = {
    "members-training": "Networks, training",
    "ensemble-training": "Ensemble, training",
    "members": "Networks, test",
    "ensemble": "Ensemble, test",
}


def seconds(s: Settings) -> float:
    plan = s.recipe
    checkpoints = sum(epoch <= s.epoch for epoch in training.CHECKPOINTS)
    work = s.epoch * networks.epoch_cost(plan, s.point_count)
    work += checkpoints * networks.outputs_cost(plan, 2000)
    steps = 1 + work / training.STEP_SECONDS  # each of which draws
    return work + steps * training.drawing_seconds(plan)


def advance(s: Settings, progress: Progress | None) -> Step:
    plan, data = s.recipe, s.data
    seen = networks.seen(plan, s.point_count)
    everywhere = np.concatenate([data.train_inputs, data.test_inputs, COARSE])

    def outputs_of(state: networks.State) -> list[Array]:
        outputs = networks.outputs(plan, state, everywhere)
        return np.split(outputs, [s.point_count, -len(COARSE)], axis=1)

    def measure(state: networks.State) -> Array:
        """The CURVES and the entropy for every value of `average`, which then needs no training."""
        train, test, coarse = outputs_of(state)
        misses, k = (train - data.train_labels, test - data.test_labels), np.arange(1, s.size + 1)
        together = [np.mean(miss.cumsum(axis=0) ** 2, axis=1) / k**2 for miss in misses]
        trained = np.sum(misses[0] ** 2, axis=1, where=seen).cumsum() / seen.sum(axis=1).cumsum()
        tested = np.mean(misses[1] ** 2, axis=1).cumsum() / k
        entropies = networks.label_entropies(coarse)
        return np.ravel([trained, together[0], tested, together[1], entropies])

    run = training.continue_run(
        plan, data.train_inputs, data.train_labels, measure, len(everywhere), progress, s.epoch
    )
    done = run.state.epoch == s.epoch
    return Step(lambda: _result(s, run, seen, *outputs_of(run.state)[:2]), run.progress, done)


def _result(s: Settings, run: training.Run, seen: np.ndarray, train: Array, test: Array) -> Result:
    wrong, k = mistakes(train, s.data.train_labels) * seen, s.average
    result = Result()
    maps = networks.outputs(s.recipe, run.state, plane.PIXELS)
    _add_maps(result, s, maps, train, seen, run.state.epoch)
    _add_curves(result, s, run.epochs, run.history.reshape(run.epochs.size, -1, s.size)[..., k - 1])
    _add_mistakes(result, s, wrong[:k])
    _add_verdict(result, s, test, run.state.epoch)
    add_tables(result, s, train[:k], test[:k], seen[:k])
    return result


def _add_maps(
    result: Result, s: Settings, maps: Array, train: Array, seen: np.ndarray, epoch: int
) -> None:
    k = s.average
    if epoch < 10:
        flat = "training has barely started"
    elif s.weight_decay >= 0.01:
        flat = "with this ridge penalty, training found no pattern"
    else:
        flat = "training found no pattern"
    who = averaged(s).capitalize() if k < s.size or k == 1 else ""
    plane.add_map(result, s, "network", maps[:k], train[:k], flat, who)
    result.blocks["members"] = plane.gallery(s, "network", maps, train, seen, k)


def _add_curves(result: Result, s: Settings, epochs: Array, history: Array) -> None:
    *errors, entropy = history.T
    for (name, label), values in zip(CURVES.items(), errors, strict=True):
        result.series.append(Series("errors", name, epochs, values, label=label))
    result.series.append(
        Series("entropy-epochs", "entropy", epochs, entropy, extra={"mode": "lines"})
    )
    lowest = f", and was lowest, {number(entropy.min(), 2)}, at epoch {epochs[entropy.argmin()]:,}"
    lowest = "" if number(entropy.min(), 2) == number(entropy[-1], 2) else lowest
    members, together = history[-1, 2:4]
    x, y = training.epoch_axis(s.epochs), plots.error_axis(0, 0.35, plots.BOTH_ERRORS)
    reading = f"On test points: networks {number(members)}, ensemble {number(together)}."
    result.frames["errors"] = Frame(x, y, reading, cursor=Settings.epoch)
    reading = f"In this run it is now {number(entropy[-1], 2)}{lowest}."
    result.frames["entropy-epochs"] = Frame(x, BITS, reading)


def _add_mistakes(result: Result, s: Settings, missed: Array) -> None:
    wrong, how = missed > 0, "wrong or tied" if 0.5 in missed else "wrong"
    often = wrong.sum(axis=0)
    order = np.argsort(-often, kind="stable")[: np.count_nonzero(often)]
    network, column = np.nonzero(wrong[:, order[:60]])
    size: Trace = {
        "marker": {"color": "var(--members)", "symbol": "square", "size": min(9, 190 / len(wrong))}
    }
    result.series.append(Series("mistakes", "mistakes", column + 1, network + 1, extra=size))
    reading = (
        f"{counted(order.size, 'point')} {how} in at least one of {averaged(s)}, "
        f"{np.sum(often > len(wrong) / 2)} in most and {np.sum(often == len(wrong))} in all."
    )
    if len(wrong) == 1:
        reading = f"{averaged(s).capitalize()} gets {counted(order.size, 'point')} {how}."
    result.frames["mistakes"] = Frame(
        plots.numbered("Training point, most often wrong first", max(min(order.size, 60), 10)),
        plots.numbered("Network", len(wrong)),
        f"{reading} The first 60 are shown." if order.size > 60 else reading,
    )


def _add_verdict(result: Result, s: Settings, everyone: Array, epoch: int) -> None:
    test, labels = everyone[: s.average], s.data.test_labels
    error, members, ambiguity = plane.errors(test, labels)
    opening = f"After {counted(epoch, 'epoch')},"
    if len(test) == 1:
        result.sentence = f"{opening} {averaged(s)} has test error {number(error)} (mean squared)."
    else:
        beaten = beaten_in_table(test, labels)
        gain = plane.gain(error, members)
        result.sentence = (
            f"{opening} {averaged(s)} have a mean squared test error of {number(members)}. "
            f"Their average has {number(error)}, {gain}, and beats "
            f"{'all' if beaten == len(test) else beaten or 'none'} of them on that measure."
        )
    result.blocks["equations"] = plane.decomposition(s, error, members, ambiguity)
    result.tabulated.append(Series("errors", "current-ambiguity", [epoch], [ambiguity]))
    across = plots.numbered("Networks combined, k", s.size)
    classifying.add_scores(
        result, s, "network", everyone, (error, members), Settings.average, across
    )
