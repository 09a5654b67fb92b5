"""The paper's equations for identical students, with the current values filled in."""

from collections.abc import Sequence
from decimal import Decimal

import numpy as np

import theory
from components.calculations.kinds import is_extension
from components.model import blocks
from components.model.linear import IdenticalSettings, LinearSettings
from components.model.view import Section, Slot
from components.text import number
from components.views.shared.maths import equation
from theory.checks import Array
from theory.exact.response import roots

EXTENSION = "beyond the paper"
SECTION = Section("The equations (Krogh and Sollich, 1997)", [Slot("equations")])
CURVES = ("ensemble average", "members fits", "ambiguity gap")  # what ε, ε̄ and ā light
_SYMBOLS = ("ε", r"\bar{ε}", r"\bar{a}")
_VALUES = (r"\value{ε}", r"\value{ε̄}", r"\value{ā}")
_SHARED_ERROR = "The error that students k and l share. With k = l it is one student’s own error."
_OWN_NOISE = r"{} + δ_{kl} \slider{T}{T_k} G_k"
ERROR_MATRIX = equation(
    r"ε_{kl} = \frac{ρ_k ρ_l + σ^2 γ_{kl}}{1 - γ_{kl}}" + _OWN_NOISE + r",\quad",
    r"γ_{kl} = (1 - ρ_k)(1 - ρ_l) \frac{α_{kl}}{α_k α_l}",
    says=_SHARED_ERROR,
    source="Eq. 16",
)
SYMBOLS = blocks.Text(
    "G measures how strongly a student responds to noise, and ρ is the share of its parameters "
    "that the data leave undetermined. α with one index is the data that a student sees, and with "
    "two the data that two students share. δ is 1 if k = l, and otherwise 0.",
    "quiet",
)
CANCELLING = blocks.Text(
    "Each student diverges, but in its own direction, so infinitely many have a finite average.",
    "quiet",
)
EXTENDED: list[blocks.Block] = [
    equation(
        r"ε_{kl} = \frac{B_{kl} + σ^2 γ_{kl}}{1 - γ_{kl}}" + _OWN_NOISE,
        says=_SHARED_ERROR,
        source="extends Eq. 16",
    ),
    blocks.Text(
        "These settings go beyond the paper. Its formula keeps this form, with a bias B, an "
        "overlap γ and a response G that allow for them. That agrees with simulation but is not "
        "proved."
    ),
]


def undetermined_share(s: IdenticalSettings) -> float:
    """ρ = λG, with its limit at λ = 0."""
    return float(roots(np.asarray(s.alpha * (1 - s.test_fraction)), np.asarray(s.weight_decay))[0])


def identical_students(s: IdenticalSettings) -> list[blocks.Block]:
    if is_extension(s.ensemble):
        return EXTENDED
    seen, rho = s.alpha * (1 - s.test_fraction), undetermined_share(s)
    G = theory.response(seen, s.weight_decay)
    return [
        equation(
            r"α_k = (1 - c) α = \value{α_k},\quad",
            r"\frac{1}{G} = \frac{α_k}{1 + G} + λ,\quad",
            r"G = \value{G},\quad ρ = λ G = \value{ρ}",
            says="The data that one student sees, and its ridge penalty, fix how it learns.",
            source="Eq. 13",
            values={"α_k": seen, "G": float(G), "ρ": rho},
        ),
        ERROR_MATRIX,
        SYMBOLS,
    ]


def averaging(error: float) -> blocks.Block:
    return equation(
        r"\curve{ensemble}{ε} = \frac{1}{K} \curve{members}{ε_{kk}}",
        r"{} + \left(1 - \frac{1}{K}\right) ε_{kl}",
        r"{} = \curve{ensemble}{\value{ε}}",
        says="Averaging cannot remove what students share, but it divides the rest by K.",
        source="Eq. 15",
        values={"ε": error},
    )


def effective_size(weights: Array) -> blocks.Block:
    return equation(
        r"K_\text{eff} = \frac{1}{\sum_k \curve{weights}{ω_k^2}} = \value{K_eff}",
        says="How many students the weights amount to.",
        source="§IV",
        values={"K_eff": float(1 / (weights @ weights))},
    )


def decomposition(
    error: float, mean_error: float, ambiguity: float, *, curves: Sequence[str] = CURVES
) -> blocks.Block:
    """On one line, for a section below the plot."""
    left, _, *right = _signed(curves, _VALUES, "", "-")
    return equation(
        " ".join(_signed(curves, _SYMBOLS, "=", "-")),
        " ".join(["{} =", *right, _sign(error, mean_error, ambiguity), left]),
        says="The ensemble’s error is the mean error of those it averages, less their ambiguity.",
        source="Eq. 3",
        values={"ε": error, "ε̄": mean_error, "ā": ambiguity},
    )


def decomposition_readouts(
    error: float,
    mean_error: float,
    ambiguity: float,
    *,
    curves: Sequence[str] = CURVES,
    who: str = "students",
) -> blocks.Block:
    """For the side of a plot: each symbol has its name above it and its value below."""
    names = [rf"\text{{{name}}}" for name in ("ensemble", who, "ambiguity")]
    rows = [
        (names, "", ""),
        (_SYMBOLS, "=", "-"),
        (_VALUES, _sign(error, mean_error, ambiguity), "-"),
    ]
    lines = ["{} & {} & {} & {} & {}".format(*_signed(curves, *row)) for row in rows]
    return equation(
        r"\begin{matrix}" + r" \\ ".join(lines) + r"\end{matrix}",
        values={"ε": error, "ε̄": mean_error, "ā": ambiguity},
    )


def _signed(curves: Sequence[str], terms: Sequence[str], equals: str, minus: str) -> list[str]:
    error, mean, spread = (rf"\curve{{{c}}}{{{t}}}" for c, t in zip(curves, terms, strict=True))
    return [error, equals, mean, minus, spread]


def _sign(error: float, mean_error: float, ambiguity: float) -> str:
    """≈ where rounding spoils the sum, as in 0.358 ≈ 1.23 − 0.876."""
    if not np.isfinite([error, mean_error, ambiguity]).all():
        return "="
    left, mean, spread = (
        Decimal(number(value).replace(",", "").replace("−", "-"))
        for value in (error, mean_error, ambiguity)
    )
    return "=" if left == mean - spread else r"\approx"


def badges(s: LinearSettings, ensemble: theory.Ensemble) -> list[str]:
    overfitting = ["overfitting"] if ensemble.weight_decay.max() < s.noise else []
    return overfitting + [EXTENSION] * is_extension(ensemble)


def error_matrix(s: LinearSettings) -> list[blocks.Block]:
    return EXTENDED if is_extension(s.ensemble) else [ERROR_MATRIX, SYMBOLS]
