"""The exact curves that are integrals, against SciPy's `quad` at each point."""

import math
from collections.abc import Callable, Iterator

import numpy as np
from scipy.integrate import quad
from scipy.special import bdtrc, ndtr

import theory
from benchmarks.timing import Target, fastest, versus

TOLERANCE = 1e-7


def against_quad(name: str, ours: Callable, loop: Callable) -> Iterator[Target]:
    quick, slow = fastest(ours, loop, rounds=25)
    yield Target(f"{name}, faster than a loop of quad", slow / quick, versus(quick, slow), 50)
    apart = np.abs(ours() - loop()).max()
    yield Target("their difference", apart, "the worst point", at_most=TOLERANCE)


def vote() -> Iterator[Target]:
    """K from 1 to 100. The loop is given b and κ, and only integrates."""
    sizes = np.arange(1, 101)
    e = theory.Ensemble(2, 0.2, 0.01, test_fraction=0.4, size=2, teacher="sign")
    gain = math.sqrt(2 / math.pi)
    overlap = gain * (1 - 0.01 * theory.response(2 * 0.6, 0.01))
    own, shared = theory.error_matrix(e)[0] - 1 + 2 * gain * overlap
    b, kappa = math.sqrt(shared / (own - shared)), overlap / math.sqrt(shared - overlap**2)

    def wrong_at(z: float, size: int) -> float:
        yes = ndtr(b * z)
        majority = (bdtrc(size // 2, size, yes) + bdtrc((size - 1) // 2, size, yes)) / 2
        return ndtr(-kappa * z) * majority * math.exp(-z * z / 2) * gain

    yield from against_quad(
        "a 100-point curve of the vote",
        lambda: theory.mistake_rate(e.replace(size=sizes), "vote"),
        lambda: [quad(wrong_at, -8, 8, (k,), epsabs=TOLERANCE)[0] for k in sizes.tolist()],
    )


def boosting() -> Iterator[Target]:
    """At α = 1, in the angle that takes the singularity out of the eigenvalues' density."""
    rounds = np.arange(1, 201)

    def error_at(angle: float, done: int) -> float:
        x = 2 + 2 * math.cos(angle)
        r = (3 / (x + 3)) ** done
        return 2 * math.sin(angle) ** 2 / (math.pi * x) * (r * r + 0.2 * (1 - r) ** 2 / x)

    yield from against_quad(
        "200 rounds of boosting",
        lambda: theory.boosting_error(1, 0.2, 3, rounds),
        lambda: [quad(error_at, 0, math.pi, (m,), epsabs=TOLERANCE)[0] for m in rounds.tolist()],
    )


def run() -> Iterator[Target]:
    yield from vote()
    yield from boosting()
