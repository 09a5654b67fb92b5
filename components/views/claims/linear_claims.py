"""Krogh and Sollich's claims, recomputed. Where they give no range, σ² runs from 0.001 to 1."""

import math
from collections.abc import Iterator
from dataclasses import astuple
from threading import Condition

import numpy as np
from cachetools import cached
from numpy.typing import ArrayLike

import theory
from components.views.claims.trace_claims import trace_claims
from components.views.claims.verdicts import Claim
from theory.types import Array

NOISE = np.logspace(-3, 0, 601)
SHARES = np.linspace(0, 0.9, 901)
WIDE, NARROW = np.logspace(-3, 0, 10), np.repeat([0.005, 0.05], 5)
FLOOR = float(theory.best_single_student(1, 0.2).error)


def _error(lam: ArrayLike, c: ArrayLike, size: float, T: float = 0, **kind: str) -> Array:
    return theory.generalization_error(theory.Ensemble(1, 0.2, lam, T, c, size=size, **kind))  # type: ignore[arg-type]


def _weighted(decays: Array, T: float, c: float) -> dict[str, Array]:
    """Each way of weighting along NOISE, as a multiple of the best single student's error."""
    e = theory.Ensemble(1, NOISE, decays, T, c, size=10)
    matrices, single = theory.error_matrix(e), theory.best_single_student(1, NOISE, T).error
    weights = theory.optimal_weights(matrices)
    trained = theory.optimal_weights(theory.training_error_matrix(e))
    return {
        "uniform": theory.decompose(matrices).error / single,
        "optimal": theory.decompose(matrices, weights).error / single,
        "trained": theory.decompose(matrices, trained).error / single,
        "member": matrices.diagonal(0, 1, 2).min(axis=1) / single,
        "first group": weights[:, :5].sum(axis=1),
    }


def _last_win(ratio: Array) -> float:
    """The σ² at which a ratio that starts below 1 rises through it."""
    wins = np.flatnonzero(ratio < 1)
    if not wins.size or wins[-1] == NOISE.size - 1:
        return float(NOISE[-1] if wins.size else 0)
    around = slice(wins[-1], wins[-1] + 2)
    return float(np.interp(1, ratio[around], NOISE[around]))


def _general() -> Iterator[Claim]:
    e = theory.Ensemble(1, 0.2, 0.05, 0.1, 0.3, size=10)
    error, members, ambiguity = map(float, astuple(theory.decompose(theory.error_matrix(e))))
    yield Claim(
        "ambiguity",
        "Eq. 3",
        "The ensemble’s error is its students’ mean error less their disagreement (ambiguity).",
        "large-ensemble?c=0.3&K=10&T=0.1",
        "Students {members:.6f}, less disagreement {ambiguity:.6f}, is the ensemble’s "
        "{ensemble:.6f}.",
        {"members": members, "ambiguity": ambiguity, "ensemble": error},
        [math.isclose(members - ambiguity, error)],
    )
    run = theory.simulate(e, 50, 200)
    yield Claim(
        "small-sizes",
        "§III A, Eq. 16",
        "The exact result is a good approximation at a few tens of inputs.",
        "simulator?c=0.3&T=0.1",
        "Theory {theory:.3f}; simulation with N = 50, {simulated:.3f} ± {stderr:.3f}. We ask for "
        "5%.",
        {"theory": error, "simulated": float(run.error), "stderr": float(run.standard_error)},
        [abs(run.error / error - 1) < 0.05],
    )
    decays = np.round(np.linspace(0.01, 1, 100), 2)
    best = decays[_error(decays[:, None], 0, 1).argmin()]
    yield Claim(
        "best-decay",
        "§III A",
        "Without learning noise, one student does best with λ = σ².",
        "landscape?K=1&c=0&lambda=0.2",
        "At σ² = 0.2 a search finds λ = {decay:g}.",
        {"decay": best},
        [math.isclose(best, 0.2)],
    )
    training = float(theory.decompose(theory.training_error_matrix(e)).error)
    yield Claim(
        "training",
        "Eqs. 19, 20",
        "The training error is below the error on new noisy labels.",
        "learning-curves?lambda=0.05&T=0.1&panel=training",
        "{training:.3f} against {new:.3f}.",
        {"training": training, "new": error + 0.2},
        [training < error + 0.2],
    )
    sizes = (5, 10, 100)
    random = [float(_error(0.05, 0.2, size)) for size in sizes]
    rotated = [float(_error(0.05, 0.2, size, sampling="rotated")) for size in sizes]
    yield Claim(
        "overlap",
        "After Eq. 17",
        "A finite ensemble does slightly better with less overlap than chance gives.",
        "large-ensemble?c=0.2&K=5&sampling=rotated",
        "Subsets taken in turns give {rotated_5:.4f} against {random_5:.4f} at K = 5, and also win "
        "at K = 10. At K = 100 they lose, {rotated_100:.4f} against {random_100:.4f}.",
        {
            "rotated_5": rotated[0],
            "random_5": random[0],
            "rotated_100": rotated[2],
            "random_100": random[2],
        },
        np.less(rotated, random),
    )


def _large() -> Iterator[Claim]:
    under, over = (_error(lam, SHARES[:, None], math.inf) for lam in (0.05, 0.3))
    best = float(theory.optimal_test_fraction(1, 0.2, 0.05))
    yield Claim(
        "fig-1a",
        "Fig. 1a, Eq. 23",
        "A large ensemble of overfitting students reaches the best possible error at the right "
        "hold-out.",
        "large-ensemble",
        "The error falls from {start:.6f} to {least:.6f} at c = {c:.3f}. Eq. 23 gives c = "
        "{eq_23:.6f}, and the best possible error is {floor:.6f}.",
        {
            "start": under[0],
            "least": under.min(),
            "c": SHARES[under.argmin()],
            "eq_23": best,
            "floor": FLOOR,
        },
        [abs(under.min() - FLOOR) < 1e-6 and abs(SHARES[under.argmin()] - best) < 1e-3],
    )
    yield Claim(
        "fig-1b",
        "Fig. 1b",
        "With too large a ridge penalty, holding out only hurts, and the best is never reached.",
        "large-ensemble?lambda=0.3",
        "The error is least at c = {c:g}: {least:.4f}, against {floor:.4f}.",
        {"c": SHARES[over.argmin()], "least": over.min(), "floor": FLOOR},
        [bool((np.diff(over) > 0).all() and over.min() > FLOOR)],
    )
    cold, hot = (float(_error(0.05, 0.3, 10**9, T)) for T in (0, 1))
    yield Claim(
        "noise-averages-out",
        "§IV",
        "Learning noise has no effect on a large ensemble.",
        "large-ensemble?c=0.3&T=1",
        "With a billion students, {cold:.6f} at T = 0 and {hot:.6f} at T = 1.",
        {"cold": cold, "hot": hot},
        [abs(hot - cold) < 1e-6],
    )
    e = theory.Ensemble(1, 0.2, 0.05, 0.1, best, size=10)
    finite, exact = theory.finite_size_correction(e), float(theory.generalization_error(e))
    yield Claim(
        "finite-size",
        "§IV",
        "The printed correction gives a finite ensemble’s error, below the printed bound.",
        f"learning-curves?lambda=0.05&T=0.1&c={best:.6f}&panel=size",
        "At K = 10 the correction gives {correction:.6f}, Eq. 16 {exact:.6f} and the bound "
        "{bound:.6f}.",
        {"correction": float(finite.error), "exact": exact, "bound": float(finite.bound)},
        [math.isclose(finite.error, exact) and exact <= finite.bound],
    )


def _learning_noise() -> Iterator[Claim]:
    T = np.arange(11) / 10
    errors = np.array([_error(0.05, SHARES[:, None], 10, t) for t in T])
    best, single = SHARES[errors.argmin(axis=1)], theory.best_single_student(1, 0.2, T).error
    yield Claim(
        "fig-2-minimum",
        "Fig. 2",
        "The minimum at c > 0 survives a little learning noise, but not a lot.",
        "learning-noise",
        "The best c is {cold:.3f} at T = 0, {mild:.3f} at T = 0.1, and 0 from T = {gone:g} on.",
        {"cold": best[0], "mild": best[1], "gone": T[np.argmax(best == 0)]},
        [best[1] > 0, best[-1] == 0],
    )
    least, crossings = errors.min(axis=1), np.count_nonzero(np.diff(errors[1] > single[1]))
    yield Claim(
        "fig-2-stars",
        "Fig. 2",
        "Ten students beat the best single one when T > 0, but never at T = 0.",
        "learning-noise",
        "At T = 0, {cold:.4f} against {cold_single:.4f}. At T = 0.1, {mild:.4f} against "
        "{mild_single:.4f}; that curve crosses its level {crossings:d} times.",
        {
            "cold": least[0],
            "cold_single": single[0],
            "mild": least[1],
            "mild_single": single[1],
            "crossings": int(crossings),
        },
        [least[0] > single[0], *(least[1:] < single[1:])],
    )


def _weights() -> Iterator[Claim]:
    a, b, c, d = (_weighted(WIDE, T, share) for share in (0.2, 0) for T in (0, 0.1))
    yield Claim(
        "fig-3-uniform",
        "Figs. 3a, 3b",
        "With uniform weights the ensemble is worse than the best single student.",
        "weights",
        "Its error is at least {cold:.2f} times as large at T = 0, and {hot:.2f} at T = 0.1.",
        {"cold": a["uniform"].min(), "hot": b["uniform"].min()},
        [*(a["uniform"] > 1), *(b["uniform"] > 1)],
    )
    yield Claim(
        "fig-3a",
        "Fig. 3a",
        "At T = 0, optimal weights approach the best single student.",
        "weights?T=0",
        "Within 10% only from σ² = {from:.3f} up. At σ² = 0.001 the error is {ratio:.1f} times as "
        "large.",
        {"from": NOISE[np.flatnonzero(a["optimal"] > 1.1).max() + 1], "ratio": a["optimal"][0]},
        a["optimal"] <= 1.1,
    )
    yield Claim(
        "fig-3b",
        "Fig. 3b",
        "At T = 0.1, optimal weights beat the best single student at every σ² shown.",
        "weights?sigma2=1",
        "They win up to σ² = {until:.3f}, and at σ² = 1 lose by {loss:.1%}.",
        {"until": _last_win(b["optimal"]), "loss": b["optimal"][-1] - 1},
        b["optimal"] < 1,
    )
    gain = 1 - b["optimal"] / b["member"]
    yield Claim(
        "best-member",
        "§V B",
        "A weighted average is better than picking the best student.",
        "weights",
        "At T = 0.1 its error is {least:.0%} to {most:.0%} lower.",
        {"least": gain.min(), "most": gain.max()},
        gain > 0,
    )
    yield Claim(
        "fig-3c",
        "Fig. 3c",
        "At T = 0 and c → 0, the optimal ensemble looks the same as the best single student.",
        "weights?T=0&c=0",
        "They differ by at most {gap:.2%}. We ask for 1%.",
        {"gap": c["optimal"].max() - 1},
        c["optimal"] < 1.01,
    )
    cost_a, cost_b, cost_c, cost_d = (one["trained"] / one["optimal"] for one in (a, b, c, d))
    yield Claim(
        "fig-3-training",
        "Figs. 3a–3d",
        "Weights fitted to the training error do well with little noise and c = 0.2, and overfit "
        "badly at c = 0.",
        "weights?c=0",
        "At σ² = 0.001 and c = 0.2 they cost {a:.1%} (T = 0) and {b:.1%} (T = 0.1). At σ² = 1 and "
        "c = 0 they multiply the error by {c:.1f} and {d:.1f}.",
        {"a": cost_a[0] - 1, "b": cost_b[0] - 1, "c": cost_c[-1], "d": cost_d[-1]},
        [cost_a[0] < 1.05, cost_b[0] < 1.05, cost_c[-1] > 2, cost_d[-1] > 2],
    )

    cold, hot = _weighted(NARROW, 0, 0.2), _weighted(NARROW, 0.1, 0.2)
    narrow, wide = _last_win(hot["optimal"]), _last_win(b["optimal"])
    yield Claim(
        "fig-4-range",
        "Fig. 4",
        "With similar ridge penalties, the ensemble wins over a smaller range of σ².",
        "two-groups",
        "In Fig. 4b it wins up to σ² = {narrow:.3f}, against {wide:.3f} in Fig. 3b. In Fig. 4a it "
        "wins at {cold_wins:d} of the noise levels tried.",
        {"narrow": narrow, "wide": wide, "cold_wins": int((cold["optimal"] < 1).sum())},
        [narrow < wide],
    )
    yield Claim(
        "fig-4-weights",
        "Figs. 4a, 4b",
        "With little noise the cautious group is switched off at T = 0, but never at T = 0.1.",
        "two-groups?T=0&sigma2=0.01&panel=group",
        "The first group’s weight is {cold:.0%} at σ² = 0.001 and T = 0, and at most {hot:.0%} at "
        "T = 0.1.",
        {"cold": cold["first group"][0], "hot": hot["first group"].max()},
        [cold["first group"][0] > 1 - 1e-9, hot["first group"].max() < 1 - 1e-9],
    )


@cached({}, condition=Condition())  # those who come meanwhile wait for it
def linear_claims() -> tuple[Claim, ...]:
    return (*_general(), *_large(), *_learning_noise(), *_weights(), *trace_claims())
