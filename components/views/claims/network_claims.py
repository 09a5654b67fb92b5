"""Pearlmutter and Rosenfeld's claims, tried on freshly trained networks for several seeds."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from threading import Condition

import numpy as np
from cachetools import cached

from components.jobs.scheduler import pause
from components.jobs.training import grid, scores
from components.views.claims.verdicts import Claim
from components.views.shared import plane, printed
from theory import networks
from theory.networks import XOR_EPOCHS, XOR_LABELS
from theory.types import Array

SEEDS = 8
REMEDIES, REMEDY_SEEDS = ("early", "small", "decay"), 3  # nine cases of one claim
# What each run changes in the paper's recipe, and for how many epochs it trains.
RUNS: dict[str, tuple[dict[str, float], int]] = {
    "paper": ({}, 1500),
    "early": ({}, 100),
    "decay": ({"weight_decay": 1e-4}, 1500),
    "small": ({"hidden": 2}, 1500),
    "linear": ({"hidden": 0, "networks": 1}, 300),
    "held out": ({"test_fraction": 0.4}, 1500),
}
# The paper's own runs come first, since they settle most of the claims.
SCHEDULE = [
    *((run, seed) for run in ("paper", "linear", "held out") for seed in range(SEEDS)),
    *((run, seed) for run in REMEDIES for seed in range(REMEDY_SEEDS)),
]
MEASURES = (
    "members’ training errors",
    "members’ MSE",
    "members’ errors",
    "best member’s MSE",
    "best member’s errors",
    "MSE",
    "errors",
    "entropy",
    "wrong in all",
    "wrong in some",
    "better in training",
)

# By place in the SCHEDULE. The runs depend on no setting, so a process trains each only once.
MEASURED: dict[int, Array] = {}


def _recipe(index: int) -> tuple[networks.Recipe, int]:
    """With its epochs."""
    run, seed = SCHEDULE[index]
    changes, epochs = RUNS[run]
    return replace(networks.Recipe(init_seed=seed), **changes), epochs  # type: ignore[arg-type]


def work_left(index: int) -> float:
    """Roughly, as a multiple of one of the paper's runs."""
    if index in MEASURED:
        return 0
    plans = map(_recipe, (index, 0))
    own, papers = (plan.hidden * (1 - plan.test_fraction) * epochs for plan, epochs in plans)
    return own / papers


@cached(MEASURED, key=lambda index: index, condition=Condition())
def measure(index: int) -> Array:
    """The MEASURES of one run of the SCHEDULE."""
    (plan, epochs), seed = _recipe(index), SCHEDULE[index][1]
    inputs, labels, test_inputs, test_labels = networks.draw_data(networks.Task(seed=seed))
    state = networks.train(plan, inputs, labels, networks.start(plan), epochs, pause)
    everywhere = inputs, test_inputs, grid(3, 24)[1]
    train, test, coarse = (networks.outputs(plan, state, points) for points in everywhere)
    members, wrong = scores(test, test_labels), (train > 0.5) != labels
    trained = scores(train, labels)[:, 0]
    return np.array(
        [
            wrong.sum(axis=1).mean(),
            *members.mean(axis=0),
            *members.min(axis=0),
            *scores(test.mean(axis=0), test_labels),
            networks.label_entropy(coarse),
            wrong.all(axis=0).sum(),
            wrong.any(axis=0).sum(),
            (trained < scores(train.mean(axis=0), labels)[0]).sum(),
        ]
    )


@cache
def _xor_outputs(hidden: int) -> Array:
    plan, corners = networks.xor_recipe(100, hidden=hidden), networks.XOR_INPUTS
    state = networks.train(plan, corners, XOR_LABELS, networks.start(plan), XOR_EPOCHS, pause)
    return networks.outputs(plan, state, corners)


def _xor(started: bool) -> Iterator[Claim]:
    single, outputs = map(_xor_outputs, (0, 1)) if started else np.full((2, 1, 4), np.nan)
    alone = scores(single, XOR_LABELS)[:, 0]
    ensemble, members, _ = plane.errors(outputs, XOR_LABELS)
    yield Claim(
        "xor-single",
        "§1, Fig. 1",
        "A single unit trained on XOR falls off its saddle to an MSE of 1/6.",
        "xor?hidden=0&panel=errors",
        "The best of 100 single logistic units has MSE {best:.4f}: they stay at output ½.",
        {"best": alone.min()},
        alone < 0.2,
    )
    found = np.unique(networks.xor_solutions(np.nan_to_num(outputs)))
    yield Claim(
        "xor-split",
        "§1, Fig. 1",
        "Chance picks one of several solutions with errors 0, ⅓, ⅓ and ⅔.",
        "xor?panel=frequencies",
        "With one hidden unit, 100 networks find {solutions:d} of them, at MSE {members:.4f}. "
        "Their average has {ensemble:.4f}.",
        {"solutions": int((found >= 0).sum()), "members": members, "ensemble": ensemble},
        [found.tolist() == [0, 1, 2, 3]],
    )


def _seeds(wins: np.ndarray) -> dict[str, int]:
    return {"seeds": int(wins.sum()), "total": SEEDS}


def network_claims(measured: Array) -> Iterator[Claim]:
    """From the MEASURES of the runs so far. Claims that need later ones are pending."""
    table = np.full((len(SCHEDULE), len(MEASURES)), np.nan)
    table.flat[: measured.size] = measured
    names = np.array([run for run, _ in SCHEDULE])
    runs = {run: dict(zip(MEASURES, table[names == run].T, strict=True)) for run in RUNS}
    ours, linear, theirs = runs["paper"], runs["linear"], printed.MEMBERS.mean(axis=0)
    yield from _xor(started=measured.size > 0)

    entropy = {run: runs[run]["entropy"][:REMEDY_SEEDS] for run in ("paper", *REMEDIES)}
    yield Claim(
        "entropy",
        "§2",
        "A ridge penalty, early stopping and fewer hidden units leave less to chance.",
        "networks#entropy-epochs",
        f"For the first {REMEDY_SEEDS} seeds, "
        "the labels’ entropy is {paper:.2f} bits a pixel; {decay:.2f} with λ = 0.0001, "
        "{early:.2f} after 100 epochs and {small:.2f} with 2 hidden units. Complexity itself "
        "cannot be computed.",
        {run: bits.mean() for run, bits in entropy.items()},
        [case for run in REMEDIES for case in entropy[run] < entropy["paper"]],
    )
    yield Claim(
        "outliers",
        "§5, Fig. 3",
        "Each network gives up on different training points.",
        "networks?panel=mistakes",
        "On average {some:.1f} points are wrong in some network, and {every:.1f} in all.",
        {"some": ours["wrong in some"].mean(), "every": ours["wrong in all"].mean()},
        ours["wrong in all"] < ours["wrong in some"] / 2,
    )
    errors, spread = ours["members’ training errors"].mean(), printed.MEMBERS[:, 1].std()
    yield Claim(
        "table-1",
        "Tables 1, 3",
        f"Networks get {theirs[1]:.1f} ± {spread:.1f} of 200 training points wrong.",
        "networks?panel=histogram",
        "{errors:.1f} on average.",
        {"errors": errors},
        [abs(errors - theirs[1]) < spread],
    )
    better = ours["better in training"]
    yield Claim(
        "table-1-ensemble",
        "Table 1",
        "In training, the ensemble’s MSE is below all but one network’s.",
        "networks#tables",
        "That is so for {seeds:d} of {total} seeds; on average {better:.1f} networks do better.",
        {**_seeds(better <= 1), "better": better.mean()},
        better <= 1,
    )
    wins = ours["MSE"] < ours["best member’s MSE"]
    yield Claim(
        "table-2-mse",
        "Table 2",
        f"The ensemble’s test MSE ({printed.ENSEMBLE[2]:.3f}) is below every network’s (mean "
        f"{theirs[2]:.3f}).",
        "networks#tables",
        "{ensemble:.3f} against a mean of {members:.3f}; below every network for {seeds:d} "
        "of {total} seeds.",
        {"ensemble": ours["MSE"].mean(), "members": ours["members’ MSE"].mean(), **_seeds(wins)},
        wins,
    )
    wins = ours["errors"] < ours["best member’s errors"]
    yield Claim(
        "table-2-errors",
        "Table 2",
        f"The ensemble gets fewer test labels wrong ({printed.ENSEMBLE[3]:.0f}) than every network "
        f"(mean {theirs[3]:.0f}).",
        "networks#tables",
        "{ensemble:.0f} against a mean of {members:.0f}; fewer than every network for {seeds:d} "
        "of {total} seeds.",
        {
            "ensemble": ours["errors"].mean(),
            "members": ours["members’ errors"].mean(),
            **_seeds(wins),
        },
        wins,
    )
    best = 1000 * (0.1 + 0.8 * math.atan(0.25) / math.pi)
    yield Claim(
        "no-hidden-errors",
        "Table 2",
        f"Without hidden units a network gets {printed.NO_HIDDEN[3]:.0f} wrong, about as few as a "
        "perfect classifier.",
        "networks?hidden=0#tables",
        "{errors:.0f}, where the best possible is {best:.0f} on average. It beats the ensemble "
        "for {seeds:d} of {total} seeds.",
        {"errors": linear["errors"].mean(), "best": best, **_seeds(linear["MSE"] < ours["MSE"])},
        [abs(linear["errors"].mean() / best - 1) < 0.1],
    )
    x = np.linspace(-8, 8, 4001)
    chance = networks.best_possible(networks.Task(), np.stack([x, 0 * x], axis=1))
    floor = np.average(chance * (1 - chance), weights=np.exp(-x * x / (2 * (1 + 0.25**2))))
    yield Claim(
        "no-hidden-mse",
        "Table 2",
        f"That network’s test MSE is {printed.NO_HIDDEN[2]}.",
        "networks?hidden=0#tables",
        "{mse:.3f}. No classifier can go below {floor:.4f}, so the printed value is probably half "
        "the MSE.",
        {"mse": linear["MSE"].mean(), "floor": floor},
        np.abs(linear["MSE"] / printed.NO_HIDDEN[2] - 1) < 0.2,
    )
    wins = runs["held out"]["MSE"] < ours["MSE"]
    yield Claim(
        "carries-over",
        "Krogh and Sollich, §VI",
        "The linear theory’s lessons carry over to nonlinear models.",
        "networks?c=0.4&panel=errors",
        "Holding out 40% takes the ensemble’s test MSE from {whole:.3f} to {part:.3f}, "
        "and helps for {seeds:d} of {total} seeds.",
        {"whole": ours["MSE"].mean(), "part": runs["held out"]["MSE"].mean(), **_seeds(wins)},
        wins,
    )
