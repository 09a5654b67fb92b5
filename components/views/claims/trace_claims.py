"""The two averages over inputs in Krogh and Sollich's Appendix A, against real matrices."""

from collections.abc import Iterator

import numpy as np

import theory
from components.calculations.random_matrices import draw_inputs, pair_traces, response_matrix
from components.calculations.trace_averages import pair_averages
from components.views.claims.verdicts import Claim
from theory.types import Array

N, TRIALS = 100, 20
# The students differ, so that a k printed for an l would show.
EXAMPLES, DECAYS = np.array([100, 60]), np.array([0.2, 0.05])
SHARED = np.array([20, 40, 60])


def _traces(trial: int) -> Array:
    """Both, for each number of shared examples."""
    inputs, (p_k, p_l) = draw_inputs(np.random.default_rng(trial), EXAMPLES.sum(), N), EXAMPLES
    g_k = response_matrix(inputs[:p_k], DECAYS[0])
    found = [
        pair_traces(g_k, response_matrix(inputs[first:][:p_l], DECAYS[1]), inputs[first:p_k])
        for first in p_k - SHARED
    ]
    return np.transpose(found)


def trace_claims() -> Iterator[Claim]:
    G_k, G_l = theory.response(EXAMPLES / N, DECAYS)
    printed = pair_averages(G_k, G_l, SHARED / N)
    measured = np.mean([_traces(trial) for trial in range(TRIALS)], axis=0)
    rows = (
        ("A8", "miss the same part of the teacher", "responses"),
        ("A9", "fit the same noise", "noises"),
    )
    for (name, what, panel), exact, real in zip(rows, printed, measured, strict=True):
        gaps = np.abs(real / exact - 1)
        yield Claim(
            f"eq-{name.lower()}",
            f"Eq. {name}",
            f"How far two students {what} follows from their responses and their overlap.",
            f"derivation?alpha=1&lambda=0.2#{panel}",
            f"For two unlike students of our choice, the formula gives {{formula:.3f}}, and "
            f"{TRIALS} real data sets with N = {N} give {{measured:.3f}}. Over {SHARED.size} "
            "overlaps they differ by at most {gap:.1%}. We ask for 5%.",
            {"formula": exact[-1], "measured": real[-1], "gap": gaps.max()},
            gaps < 0.05,
        )
