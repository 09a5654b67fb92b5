"""Pictures of the complexity bound (§2), from further networks trained on the same data."""

from dataclasses import replace

import numpy as np

from components.framework import blocks
from components.framework.results import Axis, Frame, Result, Series
from components.framework.view import Progress, Step
from components.jobs.training import continue_run
from components.text import counted, given, number
from components.views.networks.picture import BITS, COARSE
from components.views.networks.settings import Settings
from theory import networks
from theory.types import Array

DECAYS = (0, 1e-6, 1e-5, 1e-4, 1e-3)
HIDDEN = (0, 2, 5, 10, 20, 40)
SIZES = (1, 2, 4, 8, 16, 32)
MEMBERS = 17
MAX_SECONDS = 10

_STRIDE = 10_000  # the position is experiment × _STRIDE + epoch


def _experiments(s: Settings) -> list[networks.Recipe]:
    usual = replace(s.recipe, networks=MEMBERS)
    return [
        *(replace(usual, weight_decay=decay) for decay in DECAYS),
        *(replace(usual, hidden=hidden) for hidden in HIDDEN),
        replace(usual, networks=2 * SIZES[-1]),
    ]


def _epoch_seconds(s: Settings) -> float:
    return sum(networks.epoch_cost(plan, s.point_count) for plan in _experiments(s))


def seconds(s: Settings) -> float:
    return min(s.epochs * _epoch_seconds(s), MAX_SECONDS)


def advance(s: Settings, progress: Progress | None) -> Step:
    plans, (inputs, labels, *_) = _experiments(s), s.data
    epochs = min(s.epochs, max(1, int(MAX_SECONDS / _epoch_seconds(s))))
    found, training = np.zeros(0, np.float32), None  # the entropies so far, and the next's progress
    if progress and progress.values.dtype == np.float32:
        done, epoch = divmod(progress.position, _STRIDE)
        if done < len(plans) and done <= progress.values.size:
            found, training = progress.values[:done], Progress(epoch, progress.values[done:])

    plan = plans[found.size]
    run = continue_run(plan, inputs, labels, lambda _: np.zeros(0), 1, training, epochs)
    reached = Progress(
        found.size * _STRIDE + run.state.epoch, np.append(found, run.progress.values)
    )
    if run.state.epoch == epochs:
        maps = networks.outputs(plan, run.state, COARSE)
        if plan is plans[-1]:
            apart = np.array([networks.ensemble_disagreement(maps, size) for size in SIZES])
            return Step(_result(found, epochs, apart))
        found = np.append(found, np.float32(networks.label_entropy(maps)))
        reached = Progress(found.size * _STRIDE, found)
    return Step(_result(found, epochs, np.zeros(0)), reached, False)


def _result(entropy: np.ndarray, epochs: int, apart: Array) -> Result:
    """`apart` is the last experiment's, and empty until that is done."""
    by_decay, by_hidden = entropy[: len(DECAYS)], entropy[len(DECAYS) :]
    positions = np.arange(len(DECAYS))
    series = [
        Series("entropy-decay", "entropy", positions[: by_decay.size], by_decay, decoration=True),
        Series("entropy-hidden", "entropy", HIDDEN[: by_hidden.size], by_hidden),
    ]
    slope_in_words = "Training…"
    if apart.size and apart.min() > 1e-12:
        slope = np.polyfit(np.log(SIZES), np.log(apart), 1)[0]
        slope_in_words = f"The measured slope is {number(slope)}; 1/K would be −1."
        series += [
            Series("disagreement", "slope", SIZES, apart[0] / np.array(SIZES), decoration=True),
            Series("disagreement", "disagreement", SIZES, apart),
        ]
    elif apart.size:
        slope_in_words = "These networks all learn the same function, so they never disagree."
    top = 10 ** np.ceil(np.log10(max(apart[0], 1e-12) * 1.5)) if apart.size else 1
    ticks: dict[float, str] = dict(enumerate(map(given, DECAYS)))
    decays = Axis("Ridge penalty λ", -0.3, positions[-1] + 0.3, ticks=ticks)
    units = Axis("Hidden units", -2, 42)
    sizes = Axis(
        "Networks in each ensemble, K", 0.8, 40, log=True, ticks={k: str(k) for k in SIZES}
    )
    differences = Axis("Mean squared difference", top / 1000, top, log=True)
    frames = {
        "entropy-decay": Frame(decays, BITS, _ends(by_decay, DECAYS, "λ = {}")),
        "entropy-hidden": Frame(units, BITS, _ends(by_hidden, HIDDEN, "{} units")),
        "disagreement": Frame(sizes, differences, slope_in_words),
    }
    so_far = "" if apart.size else f" ({entropy.size} of {len(DECAYS) + len(HIDDEN) + 1} done)"
    status = (
        f"Each point trains {MEMBERS} more networks on this data for {counted(epochs, 'epoch')}, "
        f"and the plot below uses {2 * SIZES[-1]} more{so_far}."
    )
    return Result(
        series,
        frames,
        blocks={"bound": [blocks.Text(status, "quiet")]},
        # The plot spaces the decays evenly, to include 0; an export needs their values.
        tabulated=[Series("entropy-decay", "entropy", DECAYS[: by_decay.size], by_decay)],
    )


def _ends(values: np.ndarray, settings: tuple[float, ...], where: str) -> str:
    if values.size < len(settings):
        return "Training…"
    if number(values[0], 2) == number(values[-1], 2):
        return f"It is {number(values[0], 2)} at both ends."
    first, last = (f"{number(values[k], 2)} at {where.format(given(settings[k]))}" for k in (0, -1))
    return f"From {first} to {last}."
